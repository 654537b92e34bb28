#include "core/navigation/flight/flight_body.h"

namespace waywright {

CellBox airspaceOf(const NavSource& source)
{
    constexpr double usualHeadroom = 16;
    if (source.airspace)
        return source.scale.voxelsIn(*source.airspace).intersected(VoxelMap::limits);
    const Agent& agent = source.agent;
    CellBox box = source.voxels.bounds();
    const double top =
        std::max({source.scale.toUnits(box.max.y) + usualHeadroom,
                  agent.minHeight.value_or(-HUGE_VAL) + usualHeadroom, agent.maxHeight.value_or(-HUGE_VAL)});
    box.max.y = source.scale.voxelAt({0, top + agent.height, 0}).y + 1;
    return box.intersected(VoxelMap::limits);
}

FlightBody::FlightBody(const NavSource& source) : scale(source.scale)
{
    // So that even a point touches nothing.
    constexpr double leastMargin = 0.01;
    const Agent& agent = source.agent;
    const double width = 2 * std::min(scale.toVoxels(agent.radius), Agent::mostVoxelsInRadius);
    const glm::dvec3 size(width, scale.toVoxels(agent.height), width);
    block = glm::max(glm::ivec3(glm::ceil(size)), 1);
    margin = glm::max(0.5 - (glm::dvec3(block) - size) / 2.0, leastMargin);
    offset = glm::dvec3(0, size.y / 2, 0) - glm::dvec3(block) / 2.0 + 0.5;

    const CellBox airspace = airspaceOf(source);
    cells = {airspace.min, airspace.max - block + 1};
    bounds = {glm::dvec3(cells.min) + margin, glm::dvec3(cells.max) - margin};
    if (agent.minHeight)
        bounds.min.y = std::max(bounds.min.y, scale.toVoxels(*agent.minHeight) + offset.y);
    if (agent.maxHeight)
        bounds.max.y = std::min(bounds.max.y, scale.toVoxels(*agent.maxHeight) + offset.y);
    if (bounds.min.y > bounds.max.y) {
        cells = {};
        return;
    }
    cells.min.y = static_cast<int>(std::ceil(bounds.min.y - 1 + margin.y - slack));
    cells.max.y = std::max(static_cast<int>(std::floor(bounds.max.y - margin.y + slack)), cells.min.y) + 1;
    // Heights that lie between the room of two cells count as the upper's.
    bounds.min.y = std::max(bounds.min.y, cells.min.y + margin.y);
    bounds.max.y = std::max(std::min(bounds.max.y, cells.max.y - margin.y), bounds.min.y);
}

} // namespace waywright
