#include "core/worlds/kind/audit_query.h"

#include <chrono>

namespace waywright {

void auditQuery(const PathQuery& query, const AuditSteps& steps, AuditReport& report)
{
    constexpr double patientMilliseconds = 1000;
    const auto start = std::chrono::steady_clock::now();
    const PathResult path = steps.search();
    const double taken =
        std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
    ++report.queries;
    report.meanMilliseconds += (taken - report.meanMilliseconds) / static_cast<double>(report.queries);
    report.maxMilliseconds = std::max(report.maxMilliseconds, taken);

    const auto fail = [&](std::size_t& count, std::string what) {
        ++count;
        if (report.failures.size() < AuditReport::mostListed)
            report.failures.push_back({query.from, query.to, std::move(what)});
    };
    if (taken > patientMilliseconds)
        fail(report.timedOut, "the search took more than a second");
    else if (!path.found)
        fail(report.noPath, path.reason);
    else if (!steps.isAt(path.points.front(), query.from) || !steps.isAt(path.points.back(), query.to))
        fail(report.noPath, "the path does not join the start and the goal");
    else if (auto fault = steps.faultIn(path))
        fail(report.leftSurface, std::move(*fault));
    else
        ++report.succeeded;
}

} // namespace waywright
