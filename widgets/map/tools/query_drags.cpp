#include "widgets/map/tools/query_drags.h"

#include "core/geometry/lattice.h"
#include "widgets/map/marks.h"
#include "widgets/map/surface.h"
#include "widgets/queries/query_session.h"

namespace waywright {
namespace {

class QueryEndDrag final : public Drag {
public:
    using End = std::optional<glm::dvec3> QuerySession::Setup::*;

    QueryEndDrag(QuerySession& session, End end) : m_session(session), m_before(session.setup()), m_end(end)
    {
    }

    void move(const ToolInput& input) override
    {
        QuerySession::Setup setup = m_session.setup();
        setup.*m_end = input.ground ? input.ground : setup.*m_end;
        m_session.setSetup(setup);
    }

    void cancel() override { m_session.setSetup(m_before); }

private:
    QuerySession& m_session;
    QuerySession::Setup m_before;
    End m_end;
};

/// In pixels, from an upright line.
double missOfUpright(const ToolInput& input, const glm::dvec3& point, double from, double to)
{
    const glm::dvec3 foot = input.surface->settled(point);
    const auto low = input.camera->pixelOf(input.surface->raised(foot, from));
    const auto high = input.camera->pixelOf(input.surface->raised(foot, to));
    return low && high && !input.hides(point)
               ? glm::distance(input.pixel, nearestOnSegment(*low, *high, input.pixel))
               : HUGE_VAL;
}

/// The dot under the mouse, or else the ground there.
std::optional<glm::dvec3> spotUnder(const ToolInput& input, const QueryReport& report)
{
    const auto missOf = [&](const Candidate& candidate) {
        return missOfUpright(input, candidate.point, 0.1, 0.3);
    };
    const auto nearest = std::ranges::min_element(report.candidates, {}, missOf);
    return nearest != report.candidates.end() && missOf(*nearest) <= pickingReach ? nearest->point
                                                                                  : input.ground;
}

class SpotDrag final : public Drag {
public:
    explicit SpotDrag(QuerySession& session) : m_session(session) {}

    void move(const ToolInput& input) override
    {
        if (const QueryReport* report = m_session.report())
            m_session.chooseSpot(spotUnder(input, *report));
    }

private:
    QuerySession& m_session;
};

} // namespace

std::unique_ptr<Drag> pressOnQuery(const ToolInput& input, QuerySession& session)
{
    const QueryReport& report = *session.report();
    const double toAsker = missOfUpright(input, report.askerAt, 0.3, 2.4);
    const double toTarget = report.targetAt ? missOfUpright(input, *report.targetAt, 0.3, 2.4) : HUGE_VAL;
    if (std::min(toAsker, toTarget) <=
        std::max(pickingReach, input.pixelSize > 0 ? 0.4 / input.pixelSize : 0))
        return std::make_unique<QueryEndDrag>(session, toAsker < toTarget ? &QuerySession::Setup::askerAt
                                                                          : &QuerySession::Setup::targetAt);
    auto drag = std::make_unique<SpotDrag>(session);
    drag->move(input);
    return drag;
}

} // namespace waywright
