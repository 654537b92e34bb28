#include "core/debugger/player_noise.h"

#include "core/debugger/player_standing.h"
#include "core/debugger/sense_fields.h"
#include "core/simulation/perception.h"
#include "core/simulation/standard_vocabulary.h"
#include "core/simulation/steering.h"

namespace waywright {

std::vector<Earshot> earshotsOfSteps(const World& world)
{
    const EntityId player = world.state().player;
    const SensePreview preview = world.previewOf(player);
    std::vector<Earshot> earshots;
    for (EntityId id = 0; id < std::ssize(world.state().actors); ++id) {
        if (id == player || !world.state().isPresent(id) || isAllyOfPlayer(world, id) ||
            preview.distanceTo(Value::ofEntity(id)) > SenseFields::farthest)
            continue;
        if (const double carry = carryOfSteps(preview.actor(), senseFieldsOf(world, id).hearing); carry > 0)
            earshots.push_back({id, isMuffled(preview, Value::ofEntity(player), id) ? carry / 2 : carry});
    }
    return earshots;
}

std::vector<EntityId> hearersOfThrow(const World& world, const glm::dvec3& point)
{
    const SensePreview preview = world.previewOf(world.state().player);
    std::vector<EntityId> hearers;
    for (EntityId id = 0; id < std::ssize(world.state().actors); ++id) {
        const std::optional<Machine>& machine = world.state().actors[id].machine;
        if (id != world.state().player && machine && !machine->hasStopped() &&
            machine->awaits(symbolOf(noiseEvent)) &&
            reaches(preview, Value::ofPosition(point), id, by_hand::noiseRadius))
            hearers.push_back(id);
    }
    return hearers;
}

} // namespace waywright
