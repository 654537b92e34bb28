#include "widgets/document/route_watcher.h"

#include "core/base/named.h"
#include "core/debugger/checks/route_checks.h"
#include "widgets/document/document.h"

namespace waywright {

RouteWatcher::RouteWatcher(Document& document) : m_document(document), m_job(document.jobs())
{
    constexpr int millisecondsOfPause = 400;
    m_pause.setSingleShot(true);
    m_pause.setInterval(millisecondsOfPause);
    connect(&m_pause, &QTimer::timeout, this, &RouteWatcher::check);
    connect(&document, &Document::projectChanged, this, [this] {
        m_job.abandon();
        m_pause.start();
    });
}

void RouteWatcher::addProblemsTo(Problems& problems) const
{
    for (const auto& [name, found] : m_findings) {
        const Level* level = m_document.project().findLevel(name);
        std::ranges::copy_if(found.problems, std::back_inserter(problems), [&](const Problem& problem) {
            const Route* route = level != nullptr ? findNamed(level->routes, problem.subject.name) : nullptr;
            return route != nullptr && problem.subject.index < std::ssize(route->waypoints);
        });
    }
}

const std::vector<RouteLeg>* RouteWatcher::legsOf(const std::string& level, const Route& route) const
{
    const auto findings = m_findings.find(level);
    if (findings == m_findings.end())
        return nullptr;
    const auto walked = std::ranges::find(findings->second.routes, route, &WalkedRoute::route);
    return walked != findings->second.routes.end() ? &walked->legs : nullptr;
}

void RouteWatcher::check()
{
    const Project& project = m_document.project();
    const bool isRestAlike = project.settings == m_checked.settings && project.library == m_checked.library &&
                             project.scenarios == m_checked.scenarios;
    std::vector<std::string> due;
    for (const auto& [name, level] : project.levels) {
        if (!level->routes.empty() && !(isRestAlike && level.get() == m_checked.findLevel(name)))
            due.push_back(name);
    }
    if (due.empty())
        return;
    m_job.start(
        "Checking routes",
        [project, due, shown = m_document.focus().level,
         navigators = m_document.navigators()](Progress& progress) {
            FindingsByLevel checked;
            for (const std::string& name : due) {
                NavigatorCache others; // The document's holds the level that is shown.
                NavigatorCache& cache = name == shown ? *navigators : others;
                checked[name].problems = checkRoutes(*project.findLevel(name), project, cache, &progress);
                checked[name].routes = walkRoutes(*project.findLevel(name), project, cache, &progress);
            }
            return progress.cancelled() ? std::nullopt : std::optional(std::move(checked));
        },
        [this, project](std::optional<FindingsByLevel> checked) {
            if (!checked)
                return;
            checked->merge(m_findings);
            m_findings = std::move(*checked);
            m_checked = project;
            Q_EMIT found();
        });
}

} // namespace waywright
