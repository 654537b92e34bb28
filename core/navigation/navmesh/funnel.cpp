#include "core/navigation/navmesh/funnel.h"

#include "core/navigation/navmesh/search_aids.h"

namespace waywright {
namespace {

struct Bend {
    glm::dvec2 at;
    std::size_t passed; ///< The gateways before it.
};

/// Portals are pulled in by this many lattice units, or a way round the end of a wall of no width, which
/// comes back along the line that it went, would look straight.
constexpr double portalMargin = 1.0 / 64;

/// The funnel algorithm, from the last of `bends` through the gateways up to `end`.
void pullTight(const NavMesh& mesh, std::span<const Gateway> gateways, const Bend& end,
               std::vector<Bend>& bends)
{
    const std::vector<NavMesh::SearchAids::Side>& sides = mesh.aids().sides;
    std::array<Bend, 2> arms{bends.back(), bends.back()}; // Left, then right.
    for (std::size_t next = bends.back().passed; next <= end.passed; ++next) {
        std::array ends{end.at, end.at};
        const glm::dvec2 apex = bends.back().at;
        if (next < end.passed) {
            const NavMesh::SearchAids::Side& side = sides[gateways[next].entry];
            const glm::dvec2 margin =
                glm::normalize(glm::dvec2(sides[side.next].from - side.from)) * portalMargin;
            ends = {glm::dvec2(side.from) + margin, glm::dvec2(sides[side.next].from) - margin};
            // The apex is on this portal, so it hides nothing.
            if (arms[0].at == apex && arms[1].at == apex &&
                glm::distance(nearestOnSegment(ends[0], ends[1], apex), apex) < 1e-6)
                continue;
        }
        for (const int arm : {0, 1}) {
            const double outward = arm == 0 ? 1 : -1;
            if (outward * crossOf(arms[arm].at - apex, ends[arm] - apex) > 0)
                continue;
            if (outward * crossOf(arms[1 - arm].at - apex, ends[arm] - apex) >= 0) {
                arms[arm] = {ends[arm], next};
                continue;
            }
            bends.push_back(arms[1 - arm]);
            arms = {bends.back(), bends.back()};
            next = bends.back().passed;
            break;
        }
    }
    bends.push_back(end);
}

} // namespace

glm::dvec2 cheapestCrossing(const NavMesh& mesh, EdgeId edge, const glm::dvec2& from, const glm::dvec2& to,
                            double costBefore, double costAfter)
{
    const NavMesh::SearchAids::Side& side = mesh.aids().sides[edge];
    const glm::dvec2 start = side.from;
    const glm::dvec2 along = mesh.aids().sides[side.next].from - side.from;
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
    return start + along * ((low + high) / 2);
}

void pullString(const NavMesh& mesh, const MeshPlace& from, const MeshPlace& to,
                std::vector<Gateway> gateways, MeshRoute& route)
{
    constexpr int roundsOfEasing = 8;
    const auto polygonAfter = [&](std::size_t passed) {
        return passed == 0 ? from.polygon : mesh.aids().sides[gateways[passed - 1].entry].polygon;
    };
    const auto costAfter = [&](std::size_t passed) { return mesh.polygons()[polygonAfter(passed)].cost; };
    std::vector<Bend> bends;
    std::vector<std::size_t> pins;
    for (int round = 0;; ++round) {
        bends = {{onLattice(from.point), 0}};
        pins.clear();
        for (std::size_t i = 0; i < gateways.size(); ++i) {
            if (costAfter(i) == costAfter(i + 1))
                continue;
            pullTight(mesh, gateways, {gateways[i].at, i}, bends);
            ++bends.back().passed;
            pins.push_back(bends.size() - 1);
        }
        pullTight(mesh, gateways, {onLattice(to.point), gateways.size()}, bends);
        if (pins.empty() || round == roundsOfEasing)
            break;
        for (const std::size_t pin : pins) {
            const std::size_t passed = bends[pin].passed;
            gateways[passed - 1].at = bends[pin].at =
                cheapestCrossing(mesh, gateways[passed - 1].entry, bends[pin - 1].at, bends[pin + 1].at,
                                 costAfter(passed - 1), costAfter(passed));
        }
    }
    for (Bend& bend : bends)
        bend.at =
            glm::distance(bend.at, glm::round(bend.at)) < 2 * portalMargin ? glm::round(bend.at) : bend.at;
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
