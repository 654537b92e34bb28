#include "widgets/worlds/side/side_search_overlay.h"

#include "widgets/map/marks.h"
#include "widgets/search/graph_search.h"
#include "widgets/search/search_session.h"
#include "widgets/theme/theme.h"
#include "widgets/worlds/side/side_colors.h"
#include "widgets/worlds/side/trial_session.h"

namespace waywright {

namespace {

/// A landing holds its arc, a walk follows the ground, and a flight is straight.
std::vector<glm::dvec2> edgeBetween(const SideNavigator& navigator, const MeshFigure& from,
                                    const MeshFigure& to)
{
    if (to.kind == MeshFigure::Kind::Arc)
        return {to.outline.begin(), to.outline.end()};
    if (!navigator.source().mover.gait.flies) {
        const auto first = navigator.space().place(from.anchor);
        if (const auto last = navigator.space().place(to.anchor); first && last && first->span == last->span)
            return lineAlong(navigator.space(), *first, *last);
    }
    return {glm::dvec2(from.anchor), glm::dvec2(to.anchor)};
}

void drawTrial(Overlay& overlay, const StrategyTrial& trial)
{
    constexpr std::size_t mostNamed = 4;
    for (const std::vector<glm::dvec2>& leg : trial.legs)
        drawPolyline(overlay, leg, rgba(cheapStrategyColor), 1.5F);
    for (std::size_t rank = 0; rank < trial.traps.size(); ++rank) {
        const auto& [point, attempts] = trial.traps[rank];
        drawDot(overlay, {point, 0}, cheapStrategyColor, 9);
        if (rank < mostNamed)
            overlay.labels.push_back(
                {{point, 0},
                 "Stuck",
                 QString("%L1 of %L2").arg(attempts).arg(trial.comparison.attempts.size()),
                 cheapStrategyColor});
    }
}

} // namespace

void drawSearchInSideView(Overlay& overlay, const SearchSession& session, const Surface& surface)
{
    const auto navigator = sideNavigatorOf(session);
    if (navigator == nullptr)
        return;
    drawGraphSearch(overlay, session, surface,
                    [&](const MeshFigure& from, const MeshFigure& to, const glm::vec4& color, float width) {
                        // Moves leave a span every few steps, so their arcs lie close together.
                        const bool isClosed = glm::vec3(color) == glm::vec3(rgba(search_colors::closed));
                        drawPolyline(overlay, edgeBetween(*navigator, from, to), color, isClosed ? 1 : width);
                    });
    if (!session.searched()->isAtEnd())
        return;
    // Again, since a row of dots would hide a walk.
    drawPolyline(overlay, session.result()->points, rgba(search_colors::path), 2);
    if (const StrategyTrial* trial = TrialSession::of(session).trial())
        drawTrial(overlay, *trial);
}

} // namespace waywright
