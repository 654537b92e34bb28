#pragma once

#include "core/base/problem.h"

#include <QScrollArea>

namespace waywright {

class Document;
class Form;
class QuerySession;
class RunController;

/// Shows and edits whatever is selected.
class Inspector : public QScrollArea {
public:
    Inspector(Document& document, RunController& runs, QuerySession& query, QWidget* parent = nullptr);

    [[nodiscard]] Form& form() const { return *m_form; }

protected:
    void changeEvent(QEvent* event) override;

private:
    void present();

    Document& m_document;
    RunController& m_runs;
    QuerySession& m_query;
    Form* m_form;
    Subject m_shown;
};

} // namespace waywright
