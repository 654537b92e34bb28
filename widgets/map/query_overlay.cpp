#include "widgets/map/query_overlay.h"

#include "core/base/text.h"
#include "widgets/map/entity_overlay.h"
#include "widgets/map/marks.h"
#include "widgets/map/surface.h"
#include "widgets/queries/query_session.h"
#include "widgets/theme/theme.h"

namespace waywright {
namespace {

constexpr QRgb filteredColor = 0xff8d929c;
constexpr QRgb claimedColor = 0xffff9d3c;
constexpr double dotLift = 0.2;

/// Lightness rises all the way, so the order holds for colour-blind eyes.
QColor colorOfScore(double score)
{
    constexpr std::array<glm::vec3, 4> stops{
        {{0.36, 0.2, 0.75}, {0.15, 0.55, 0.85}, {0.25, 0.85, 0.6}, {1.0, 0.98, 0.35}}};
    return colorAlong(stops, score);
}

/// The colours span the scores that there are.
std::vector<QColor> colorsOfCandidates(const std::vector<Candidate>& candidates)
{
    double worst = 1;
    double best = 0;
    for (const Candidate& candidate : candidates) {
        worst = candidate.stands() ? std::min(worst, candidate.score) : worst;
        best = candidate.stands() ? std::max(best, candidate.score) : best;
    }
    std::vector<QColor> colors;
    colors.reserve(candidates.size());
    for (const Candidate& candidate : candidates)
        colors.push_back(candidate.stands()
                             ? colorOfScore(best > worst ? (candidate.score - worst) / (best - worst) : 1)
                         : candidate.fate == Candidate::Fate::Claimed ? QColor(claimedColor)
                         : candidate.fate == Candidate::Fate::NoPath  ? QColor(search_colors::rejected)
                                                                      : QColor(filteredColor));
    return colors;
}

QString outcomeOf(const Candidate& candidate)
{
    constexpr std::array fates{"", "refused", "claimed", "no path", "not tried"};
    return candidate.stands() ? "scores " + qt(formatRounded(candidate.score, 2))
                              : fates[static_cast<std::size_t>(candidate.fate)];
}

void drawCandidate(Overlay& overlay, const Surface& surface, const Candidate& candidate, const QColor& color)
{
    const glm::dvec3 point = surface.raised(surface.settled(candidate.point), dotLift);
    if (const auto& cover = candidate.cover) {
        // A bar on the side that it guards, and a second over that if it is high.
        const glm::dvec3 across = glm::cross(cover->direction, upAt(surface.level(), point)) * 0.35;
        for (int bar = 0; bar < (cover->isHigh ? 2 : 1); ++bar) {
            const glm::dvec3 middle = surface.raised(point + cover->direction * 0.4, 0.3 + 0.8 * bar);
            overlay.lines.push_back({middle - across, middle + across, rgba(color), 3});
        }
    }
    drawDot(overlay, point, color, candidate.stands() ? 10 : 5);
}

void drawEnd(Overlay& overlay, const Surface& surface, const glm::dvec3& point, const QString& name,
             const QString& who, QRgb color)
{
    const glm::dvec3 foot = surface.settled(point);
    surface.drawCircle(overlay, foot, 0.8, rgba(color));
    overlay.pins.push_back(surface.upright(foot, {0.9, 2.4, 0.9}, rgba(color)));
    overlay.labels.push_back({surface.raised(foot, 2.5), name, who, color});
}

void drawSpot(Overlay& overlay, const Surface& surface, const QuerySession& session)
{
    const int chosen = session.chosen();
    const Candidate candidate =
        chosen >= 0 ? session.report()->candidates[chosen] : Candidate{*session.spot()};
    const glm::dvec3 foot = surface.settled(candidate.point);
    surface.drawCircle(overlay, foot, 0.5, glm::vec4(1));
    const QString text = chosen < 0 ? "no candidate" : outcomeOf(candidate);
    if (chosen < 0 || chosen != session.report()->winner)
        overlay.labels.push_back({surface.raised(foot, 0.5), text,
                                  candidate.fate == Candidate::Fate::Filtered
                                      ? QString("by filter %1").arg(candidate.cause + 1)
                                      : "",
                                  Qt::white});
    if (candidate.cover && candidate.cover->peek && candidate.cover->peek != candidate.point) {
        surface.drawLine(overlay, foot, surface.settled(*candidate.cover->peek), glm::vec4(1), 2);
        overlay.labels.push_back(
            {surface.raised(surface.settled(*candidate.cover->peek), 0.4), "peek", {}, Qt::white});
    }
}

} // namespace

Overlay drawQuery(const QuerySession& session, const Surface& surface)
{
    Overlay overlay;
    const QueryReport* report = session.report();
    if (report == nullptr)
        return overlay;
    const std::vector<QColor> colors = colorsOfCandidates(report->candidates);
    for (std::size_t index = 0; index < colors.size(); ++index)
        drawCandidate(overlay, surface, report->candidates[index], colors[index]);
    if (session.spot())
        drawSpot(overlay, surface, session);
    if (report->winner >= 0) {
        const Candidate& winner = report->candidates[report->winner];
        const glm::dvec3 foot = surface.settled(winner.point);
        overlay.pins.push_back(surface.upright(foot, {0.7, 1.5, 0.7}, rgba(colorOfScore(1))));
        overlay.labels.push_back({surface.raised(foot, 1.6), "Best", outcomeOf(winner), colorOfScore(1)});
    }
    drawEnd(overlay, surface, report->askerAt, "Asker", qt(session.loaded().nameOf(report->asker)), npcColor);
    if (const Value& target = report->question.target; report->targetAt)
        drawEnd(overlay, surface, *report->targetAt, "Target",
                target.type == Type::Entity ? qt(session.loaded().nameOf(target.entity())) : "", playerColor);
    for (int index = 0; index < std::ssize(colors); ++index) {
        if (const Candidate& each = report->candidates[index];
            each.place >= 0 && index != report->winner && index != session.chosen())
            overlay.labels.push_back({surface.raised(surface.settled(each.point), 0.5),
                                      qt(session.loaded().places[each.place].source.name), outcomeOf(each),
                                      colors[index].lighter(130)});
    }
    return overlay;
}

Legend legendOfQueries()
{
    return {"Candidates",
            {{colorOfScore(1).rgb(), "best"},
             {colorOfScore(0.5).rgb(), "middling"},
             {colorOfScore(0).rgb(), "worst"},
             {filteredColor, "filtered out"},
             {claimedColor, "claimed"},
             {search_colors::rejected, "no path"}}};
}

} // namespace waywright
