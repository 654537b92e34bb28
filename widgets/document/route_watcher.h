#pragma once

#include "core/debugger/checks/route_checks.h"
#include "widgets/document/jobs.h"

#include <QTimer>

namespace waywright {

class Document;

/// Finds how each route will be walked, and the waypoints that cannot be reached. That needs navigation, so
/// it runs in the background, once edits have paused.
class RouteWatcher : public QObject {
    Q_OBJECT

public:
    explicit RouteWatcher(Document& document);

    /// For when another project is opened.
    void forget()
    {
        m_checked = {};
        m_findings.clear();
    }
    /// They may be an edit behind.
    void addProblemsTo(Problems& problems) const;

    /// Null until they have been found for the route as it is.
    [[nodiscard]] const std::vector<RouteLeg>* legsOf(const std::string& level, const Route& route) const;

Q_SIGNALS:
    void found();

private:
    struct Findings {
        Problems problems;
        std::vector<WalkedRoute> routes;
    };
    using FindingsByLevel = std::map<std::string, Findings>;

    void check();

    Document& m_document;
    Project m_checked;
    FindingsByLevel m_findings;
    QTimer m_pause;
    JobSlot m_job;
};

} // namespace waywright
