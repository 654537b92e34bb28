#pragma once

#include "core/worlds/kind/audit.h"
#include "widgets/document/jobs.h"

#include <QTimer>
#include <QWidget>

class QProgressBar;
class QSpinBox;
class QToolButton;

namespace waywright {

class Document;
class Form;
class MeshSession;

/// Runs the audit of `waywright audit` for the navmesh's agent, and lists what it found.
class AuditSection : public QWidget {
    Q_OBJECT

public:
    AuditSection(Document& document, const MeshSession& session);

    /// Takes it for the report of the level as it stands.
    void present(AuditReport report);

Q_SIGNALS:
    /// The audit searches with every door open.
    void failurePicked(const PathQuery& query, const std::string& agent);

    /// After it has been selected.
    void strandedPicked();

private:
    void runOrCancel();
    void refresh();
    void presentReport();
    void pick(const AuditReport::Stranded& stranded);

    Document& m_document;
    const MeshSession& m_session;
    QSpinBox* m_queries;
    QSpinBox* m_seed;
    QToolButton* m_run;
    QProgressBar* m_bar;
    Form* m_form;
    QTimer m_timer;
    std::optional<AuditReport> m_report;
    Agent m_agent;
    bool m_isStale = false;
    JobSlot m_job;
};

} // namespace waywright
