#include "core/project/navmesh/detour_areas.h"

#include <algorithm>

namespace waywright {
namespace {

/// At least 1. A teleport may cost nothing, hence the offset.
double ratioOfCosts(double a, double b)
{
    constexpr double offset = 0.001;
    return (std::max(a, b) + offset) / (std::min(a, b) + offset);
}

/// At most `count` of them, none nearer to the one before than it need be.
std::vector<double> spreadOfCosts(const std::set<double>& costs, std::size_t count)
{
    std::vector<double> kept(costs.begin(), costs.end());
    for (double spacing = 1.001; count > 0 && kept.size() > count; spacing += (spacing - 1) / 8) {
        kept.clear();
        for (const double cost : costs) {
            if (kept.empty() || ratioOfCosts(kept.back(), cost) >= spacing)
                kept.push_back(cost);
        }
    }
    kept.resize(std::min(kept.size(), count));
    return kept;
}

} // namespace

DetourAreas::DetourAreas(const DetourMesh& mesh)
{
    std::set<double> ofGround;
    for (const GameMesh::Polygon& polygon : mesh.source.polygons)
        ofGround.insert(polygon.cost);
    std::set<double> ofLinks;
    for (const DetourConnection& connection : mesh.connections) {
        if (!ofGround.contains(connection.cost))
            ofLinks.insert(connection.cost);
    }
    isExact = ofGround.size() + ofLinks.size() <= most;
    // The ground comes first, but leaves links a few areas.
    costs = spreadOfCosts(ofGround, most - std::min(ofLinks.size(), most / 8));
    for (const double cost : spreadOfCosts(ofLinks, most - costs.size()))
        costs.push_back(cost);
    std::ranges::sort(costs);
}

int DetourAreas::areaFor(double cost) const
{
    const auto nearest =
        std::ranges::min_element(costs, {}, [&](double other) { return ratioOfCosts(cost, other); });
    return static_cast<int>(nearest - costs.begin());
}

} // namespace waywright
