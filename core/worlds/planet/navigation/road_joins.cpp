#include "core/worlds/planet/navigation/road_joins.h"

#include <algorithm>

namespace waywright {

namespace {

/// Where on the arc from `stop` to `next` it is cheapest to come from `outside`. Each length of the arc from
/// `stop` adds `rate`, which is less than 0 if the path then has that much less road to go.
std::pair<glm::dvec3, double> cheapestJoin(const glm::dvec3& outside, const glm::dvec3& stop,
                                           const glm::dvec3& next, double rate)
{
    constexpr int rounds = 32;
    const auto pointAt = [&](double share) {
        return glm::mix(glm::normalize(stop), glm::normalize(next), share);
    };
    const auto costAt = [&](double share) {
        return angleBetween(outside, pointAt(share)) + rate * angleBetween(stop, pointAt(share));
    };
    double low = 0;
    double high = 1;
    for (int round = 0; round < rounds; ++round) {
        const double third = (high - low) / 3;
        if (costAt(low + third) <= costAt(high - third))
            high -= third;
        else
            low += third;
    }
    return {pointAt(low), costAt(0) - costAt(low)};
}

void settleEntries(const CornerGraph& graph, std::vector<PathTurn>& turns)
{
    constexpr double leastSaving = 1e-9;
    const LandMesh& mesh = graph.mesh();
    for (std::size_t i = 1; i + 1 < turns.size(); ++i) {
        const PathTurn turn = turns[i];
        if (turn.stop == noNode || turn.rate < 1 || turns[i + 1].rate >= 1)
            continue;
        double mostSaved = leastSaving;
        std::optional<PathTurn> best;
        const auto consider = [&](const glm::dvec3& next, double rate) {
            const auto [join, saving] =
                cheapestJoin(turns[i - 1].place.direction, turn.place.direction, next, rate);
            if (saving <= mostSaved)
                return;
            if (const auto place = mesh.place(join);
                place && place->point != -turns[i - 1].place.point &&
                mesh.isClear(turns[i - 1].place, *place) &&
                mesh.isClear(*place, rate < 0 ? turns[i + 1].place : turn.place)) {
                mostSaved = saving;
                best = {*place, noNode, rate};
            }
        };
        consider(turns[i + 1].place.direction, -turns[i + 1].rate);
        for (const auto& [next, rate] : graph.roadsFrom(turn.stop))
            consider(graph.nodes()[next].direction, rate);
        if (!best)
            continue;
        if (best->rate < 0) {
            turns[i] = {best->place};
        } else {
            turns[i].rate = best->rate;
            turns.insert(turns.begin() + static_cast<std::ptrdiff_t>(i), {best->place});
        }
    }
}

void turnRound(std::vector<PathTurn>& turns)
{
    for (std::size_t i = 0; i + 1 < turns.size(); ++i)
        turns[i].rate = turns[i + 1].rate;
    turns.back().rate = 1;
    std::ranges::reverse(turns);
}

} // namespace

void settleRoadJoins(const CornerGraph& graph, std::vector<PathTurn>& turns)
{
    // An exit is an entry of the way back.
    for (int way = 0; way < 2; ++way) {
        settleEntries(graph, turns);
        turnRound(turns);
    }
}

} // namespace waywright
