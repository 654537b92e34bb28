#include "widgets/map/playtest_overlay.h"

#include "widgets/map/marks.h"
#include "widgets/map/surface.h"
#include "widgets/playtest/playtest_session.h"
#include "widgets/theme/theme.h"

namespace waywright {
namespace {

constexpr QRgb caughtColor = 0xffff4d4d;

QColor colorOfVisits(double share)
{
    constexpr std::array<glm::vec3, 2> stops{{{0.3, 0.35, 0.8}, {0.65, 0.9, 1.0}}};
    return colorAlong(stops, share);
}

/// Gives each spot with its count as a share of the greatest, on a scale of ratios.
template <typename Draw>
void forEachSpot(const std::map<std::uint64_t, Tracks::Spot>& spots, const Draw& draw)
{
    std::size_t most = 2;
    for (const auto& [key, spot] : spots)
        most = std::max(most, spot.count);
    for (const auto& [key, spot] : spots)
        draw(spot.point, std::log(spot.count) / std::log(most));
}

} // namespace

QColor colorOfRoute(std::size_t entry)
{
    constexpr std::array<QRgb, 6> colors{0xffffe14d, 0xff4dffb8, 0xffff9de1,
                                         0xffffa64d, 0xffc7ff5e, 0xffd2b3ff};
    return colors[entry % colors.size()];
}

Overlay drawPlaytest(const PlaytestSession& session, const Surface& surface)
{
    constexpr double lift = 0.25;
    Overlay overlay;
    if (!session.isOnMap())
        return overlay;
    const InquiryAnswer& answer = session.answer();
    if (session.shown().visited)
        forEachSpot(answer.tracks.visited, [&](const glm::dvec3& point, double share) {
            const glm::dvec3 at = surface.raised(point, lift / 2);
            overlay.lines.push_back({at, at, rgba(colorOfVisits(share)), 4});
        });
    if (session.shown().caught)
        forEachSpot(answer.tracks.caught, [&](const glm::dvec3& point, double share) {
            drawDot(overlay, surface.raised(point, lift), caughtColor, static_cast<float>(3 + 9 * share));
        });
    for (int index = 0; session.shown().routes && index < std::ssize(answer.entries); ++index) {
        const bool isChosen = index == session.chosen();
        if (answer.entries[index].tone == InquiryAnswer::Entry::Tone::Example && !isChosen)
            continue;
        std::vector<glm::dvec3> route = answer.entries[index].find.route;
        for (glm::dvec3& point : route)
            point = surface.raised(point, lift);
        drawPolyline(overlay, route, rgba(colorOfRoute(index), isChosen || session.chosen() < 0 ? 1 : 0.55F),
                     isChosen ? 4 : 2);
    }
    return overlay;
}

Legend legendOfPlaytest(const PlaytestSession& session)
{
    Legend legend{"Playtest"};
    if (session.shown().visited)
        legend.rows = {{colorOfVisits(0).rgb(), "seldom tried"}, {colorOfVisits(1).rgb(), "often tried"}};
    if (session.shown().caught && !session.answer().tracks.caught.empty())
        legend.rows.emplace_back(caughtColor, "caught here");
    return legend;
}

} // namespace waywright
