#include "core/navigation/navmesh/funnel.h"

#include "core/navigation/navmesh/search_aids.h"

namespace waywright {
namespace {

struct Bend {
    glm::dvec2 at;
    glm::dvec2 nudged;
    std::size_t passed; ///< The gateways before it.
};

/// The left and right ends of a gateway. They are nudged inward and forward, so that no two portals share a
/// point or a line: a way round the end of a wall of no width would otherwise look straight.
std::array<Bend, 2> endsOf(const NavMesh& mesh, std::span<const Gateway> gateways, std::size_t index)
{
    const NavMesh::Edge& side = mesh.edges()[gateways[index].entry];
    const glm::dvec2 left = side.from;
    const glm::dvec2 right = mesh.edges()[side.next].from;
    const glm::dvec2 inward = glm::normalize(right - left) / 64.0;
    const glm::dvec2 forward = glm::dvec2(-inward.y, inward.x) / 64.0;
    return {{{left, left + inward + forward, index}, {right, right - inward + forward, index}}};
}

/// The funnel algorithm, from the last of `bends` through the gateways up to `end`.
void pullTight(const NavMesh& mesh, std::span<const Gateway> gateways, const Bend& end,
               std::vector<Bend>& bends)
{
    std::array<Bend, 2> arms{bends.back(), bends.back()};
    for (std::size_t next = bends.back().passed; next <= end.passed; ++next) {
        const std::array ends = next < end.passed ? endsOf(mesh, gateways, next) : std::array{end, end};
        const glm::dvec2 apex = bends.back().nudged;
        const auto outwardOf = [&](const Bend& tip, int arm) {
            return (arm == 0 ? 1 : -1) * crossOf(tip.nudged - apex, ends[arm].nudged - apex);
        };
        const std::array narrows{outwardOf(arms[0], 0) <= 0, outwardOf(arms[1], 1) <= 0};
        const std::array crosses{narrows[0] && outwardOf(arms[1], 0) < 0,
                                 narrows[1] && outwardOf(arms[0], 1) < 0};
        const auto reachOf = [&](int arm) { return glm::distance(arms[arm].nudged, apex); };
        // An end right over the apex has no direction, but it is a turn of a spiral away.
        const bool hasComeRound = ends[0].nudged == apex && std::min(reachOf(0), reachOf(1)) > 0;
        if (crosses[0] || crosses[1] || hasComeRound) {
            bends.push_back(arms[crosses[0] || (hasComeRound && reachOf(1) < reachOf(0)) ? 1 : 0]);
            arms = {bends.back(), bends.back()};
            next = bends.back().passed;
        } else {
            arms = {narrows[0] ? ends[0] : arms[0], narrows[1] ? ends[1] : arms[1]};
        }
    }
    bends.push_back(end);
}

} // namespace

glm::dvec2 cheapestCrossing(const NavMesh& mesh, EdgeId edge, const glm::dvec2& from, const glm::dvec2& to,
                            double costBefore, double costAfter)
{
    const NavMesh::Edge& side = mesh.edges()[edge];
    const glm::dvec2 start = side.from;
    const glm::dvec2 along = mesh.edges()[side.next].from - side.from;
    const auto shareOf = [&](const glm::dvec2& point) {
        return glm::dot(point - start, along) / glm::dot(along, along);
    };
    if (costBefore == costAfter) {
        const double before = std::abs(crossOf(along, from - start));
        const double after = std::abs(crossOf(along, to - start));
        const double share = glm::mix(shareOf(from), shareOf(to), before > 0 ? before / (before + after) : 0);
        return start + along * std::clamp(share, 0.0, 1.0);
    }
    double low = std::clamp(std::min(shareOf(from), shareOf(to)), 0.0, 1.0);
    double high = std::clamp(std::max(shareOf(from), shareOf(to)), 0.0, 1.0);
    for (int halving = 0; halving < 16; ++halving) {
        const double middle = (low + high) / 2;
        const glm::dvec2 point = start + along * middle;
        const auto slopeFrom = [&](const glm::dvec2& end) {
            return glm::dot(point - end, along) / std::max(glm::distance(point, end), 1e-9);
        };
        (costBefore * slopeFrom(from) + costAfter * slopeFrom(to) > 0 ? high : low) = middle;
    }
    // Cost changes along the sides of cells, so this is still on the edge.
    return glm::round(start + along * ((low + high) / 2));
}

void pullString(const NavMesh& mesh, const MeshPlace& from, const MeshPlace& to,
                std::vector<Gateway> gateways, MeshRoute& route)
{
    constexpr int roundsOfEasing = 8;
    const auto polygonAfter = [&](std::size_t passed) {
        return passed == 0 ? from.polygon : mesh.edges()[gateways[passed - 1].entry].polygon;
    };
    const auto costAfter = [&](std::size_t passed) { return mesh.polygons()[polygonAfter(passed)].cost; };
    std::vector<Bend> bends;
    std::vector<std::size_t> pins;
    for (int round = 0;; ++round) {
        bends = {{onLattice(from.point), onLattice(from.point), 0}};
        pins.clear();
        for (std::size_t i = 0; i < gateways.size(); ++i) {
            if (costAfter(i) == costAfter(i + 1))
                continue;
            const auto [left, right] = endsOf(mesh, gateways, i);
            pullTight(mesh, gateways,
                      {gateways[i].at, nearestOnSegment(left.nudged, right.nudged, gateways[i].at), i},
                      bends);
            ++bends.back().passed;
            pins.push_back(bends.size() - 1);
        }
        pullTight(mesh, gateways, {onLattice(to.point), onLattice(to.point), gateways.size()}, bends);
        if (pins.empty() || round == roundsOfEasing)
            break;
        for (const std::size_t pin : pins) {
            const std::size_t passed = bends[pin].passed;
            gateways[passed - 1].at = bends[pin].at =
                cheapestCrossing(mesh, gateways[passed - 1].entry, bends[pin - 1].at, bends[pin + 1].at,
                                 costAfter(passed - 1), costAfter(passed));
        }
    }
    for (std::size_t i = 1, start = 0; i < bends.size(); ++i) {
        for (std::size_t gateway = bends[i - 1].passed; gateway < bends[i].passed; ++gateway)
            route.entries.push_back(gateways[gateway].entry);
        if (i + 1 < bends.size() && bends[i].at == bends[start].at)
            continue;
        // The leg ends on that gateway, and may run along it, so it does not go through.
        if (std::ranges::binary_search(pins, i))
            route.entries.pop_back();
        route.legs.push_back(
            {bends[i].at, polygonAfter(bends[std::exchange(start, i)].passed), route.entries.size()});
    }
}

} // namespace waywright
