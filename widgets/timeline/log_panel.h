#pragma once

#include <QTreeView>

namespace waywright {

class Document;
class RunController;

/// What has happened in the run so far. A double click goes to that moment.
class LogPanel : public QTreeView {
public:
    LogPanel(Document& document, RunController& runs, QWidget* parent = nullptr);

protected:
    void paintEvent(QPaintEvent* event) override;
};

} // namespace waywright
