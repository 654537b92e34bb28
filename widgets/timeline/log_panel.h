#pragma once

#include <QWidget>

namespace waywright {

class Document;
class RunController;

/// What has happened in the run so far. It keeps the present tick in view, and a double click goes to a
/// moment.
class LogPanel : public QWidget {
    Q_OBJECT

public:
    LogPanel(Document& document, RunController& runs, QWidget* parent = nullptr);
};

} // namespace waywright
