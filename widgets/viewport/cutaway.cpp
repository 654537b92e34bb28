#include "widgets/viewport/cutaway.h"

#include "core/debugger/run.h"
#include "core/voxel/ray_cast.h"
#include "widgets/queries/query_session.h"
#include "widgets/search/search_session.h"

namespace waywright {

namespace {

std::vector<glm::dvec3> pointsOfInterest(const Run& run, const Subject& selection, ToolBox::ToolId tool,
                                         const SearchSession& search, const QuerySession& query)
{
    using Points = std::vector<glm::dvec3>;
    if (const QueryReport* report = query.report())
        return query.openedTick() && report->winner >= 0 ? Points{report->candidates[report->winner].point}
                                                         : Points();
    if (tool == ToolBox::FindPath && !search.origin().isEmpty() && search.start() && search.goal())
        return {*search.start(), *search.goal()};
    const EntityId shown = tool != ToolBox::Drive && selection.kind == Subject::Kind::Spawn
                               ? run.loaded().idOf(selection.name)
                               : run.state().player;
    return run.state().isPresent(shown) &&
                   (tool == ToolBox::Drive || tool == ToolBox::Select || tool == ToolBox::FindPath)
               ? Points{run.state().actors[shown].walker.footing()}
               : Points();
}

} // namespace

std::optional<int> cutawayFor(const Run& run, const Document& document, ToolBox::ToolId tool,
                              const SearchSession& search, const QuerySession& query, EntityId followed)
{
    constexpr double highestRoof = 8;
    const Level& level = *run.loaded().level;
    if (!level.hasVoxels())
        return std::nullopt;
    const double height = document.agentOrLevels({}).height;
    bool isIndoors = false;
    double highest = -HUGE_VAL;
    for (const glm::dvec3& point : followed != nobody
                                       ? std::vector{run.state().actors[followed].walker.footing()}
                                       : pointsOfInterest(run, document.selection(), tool, search, query)) {
        const auto roof =
            castRay(run.state().scenery->voxels,
                    level.scale.toVoxels(Ray{point + glm::dvec3(0, 0.1, 0), {0, highestRoof, 0}}), 1);
        isIndoors |= roof.has_value();
        highest = std::max(highest, std::min(std::ceil((point.y + height) / level.scale.size),
                                             roof ? roof->cell.y : HUGE_VAL));
    }
    return isIndoors ? std::optional(static_cast<int>(highest)) : std::nullopt;
}

std::optional<int> cutawayInPlay(const Run& run, const Camera& camera)
{
    // What is about to hide the player counts too, so that a door behind a house is seen in time.
    constexpr double heightsAhead = 1.75;
    const Level& level = *run.loaded().level;
    if (!level.hasVoxels())
        return std::nullopt;
    const double height = run.loaded().roles[run.state().player].agent.height;
    const glm::dvec3 feet = run.state().actors[run.state().player].walker.footing();
    const glm::dvec3 nearer = glm::cross(camera.right(), glm::dvec3(0, 1, 0));
    for (const double heights : {0.0, heightsAhead}) {
        const glm::dvec3 over = feet + (glm::dvec3(0, 1.5, 0) + nearer * heights) * height;
        if (castRay(run.state().scenery->voxels,
                    level.scale.toVoxels(Ray{over, -camera.forward() * camera.distance}), 1))
            return static_cast<int>(std::ceil((feet.y + height) / level.scale.size));
    }
    return std::nullopt;
}

} // namespace waywright
