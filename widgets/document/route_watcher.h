#pragma once

#include "core/base/problem.h"
#include "core/level/project.h"
#include "widgets/document/jobs.h"

#include <QTimer>

namespace waywright {

class Document;

/// Looks for waypoints that cannot be reached. That needs navigation, so it runs in the background, once
/// edits have paused.
class RouteWatcher : public QObject {
    Q_OBJECT

public:
    explicit RouteWatcher(Document& document);

    /// For when another project is opened.
    void forget()
    {
        m_checked = {};
        m_problems.clear();
    }
    /// They may be an edit behind.
    void addProblemsTo(Problems& problems) const;

Q_SIGNALS:
    void found();

private:
    using ProblemsByLevel = std::map<std::string, Problems>;

    void check();

    Document& m_document;
    Project m_checked;
    ProblemsByLevel m_problems;
    QTimer m_pause;
    JobSlot m_job;
};

} // namespace waywright
