#include "core/simulation/commands.h"

#include "core/base/named.h"
#include "core/base/text.h"
#include "core/level/input_checks.h"
#include "core/level/places.h"
#include "core/simulation/archived_fields.h"
#include "core/simulation/doors.h"
#include "core/simulation/level_rules.h"
#include "core/simulation/team_sharing.h"
#include "core/simulation/turn.h"

#include <fmt/format.h>

namespace waywright {

namespace {

class CommandRunner {
public:
    CommandRunner(const LoadedLevel& loaded, WorldState& state, Happenings* happenings)
        : m_loaded(loaded), m_state(state), m_happenings(happenings)
    {
    }

    Result<void> operator()(const Arrival& arrival) const
    {
        if (arrival.actor < 0 || arrival.actor >= std::ssize(m_loaded.roles) ||
            m_state.isPresent(arrival.actor))
            return failure({}, "there is nobody to spawn");
        m_state.actors.resize(m_loaded.roles.size());
        if (m_state.scenery->navigators.size() < m_loaded.passages.size())
            rebuild(*m_state.scenery);
        m_state.actors[arrival.actor].isPresent = true;
        initialiseActor(m_loaded, m_state, arrival.actor);
        return {};
    }

    Result<void> operator()(const Departure& departure) const
    {
        return withActor(departure.actor, [&](Actor& actor) {
            actor.isPresent = false;
            m_state.hasDepartures = true;
            if (m_state.player == departure.actor)
                m_state.player = nobody;
        });
    }

    Result<void> operator()(const Release& release) const
    {
        return withActor(release.actor, [&](Actor& actor) {
            if (const auto pose = actor.walker.gamesPose()) {
                actor.walker.setGamesPose({});
                actor.control.sneaks = false;
                actor.crowd = {};
                // Its next tick plans again, from here.
                m_loaded.rules->placeBody(turnOf(release.actor), pose->position);
                actor.walker.halt(Walker::Status::Idle);
                actor.needsFooting = true;
            }
        });
    }

    Result<void> operator()(const PoseChange& change) const
    {
        if (!isPlaceIn(*m_loaded.level, change.place) || !std::isfinite(change.heading))
            return failure({}, "that is no place in the level");
        return withActor(change.actor, [&](Actor& actor) {
            const Level& level = *m_loaded.level;
            const glm::dvec3 point = worldPointOf(level, change.place);
            if (!actor.walker.gamesPose()) {
                // Taking a body over is no step of its own, and what it was doing for want of inputs ends.
                actor.game.positionAtLastTick = actor.walker.position();
                if (!actor.machine)
                    turnOf(change.actor).cancelOrder();
            }
            actor.walker.setGamesPose(
                {{point, directionOfHeadingAt(level, point, std::remainder(change.heading, 360))}});
            actor.control.sneaks = change.sneaks;
        });
    }

    Result<void> operator()(const ThinkRate& rate) const
    {
        if (rate.interval < 1)
            return failure({},
                           fmt::format("an NPC thinks every 1 or more ticks, not every {}", rate.interval));
        return withActor(rate.actor, [&](Actor& actor) { actor.game.thinkInterval = rate.interval; });
    }

    Result<void> operator()(const QueuedInput& queued) const
    {
        const Input& input = queued.input;
        if (!isPlaceIn(*m_loaded.level, input.to) || !std::isfinite(input.heading))
            return failure({}, "that is no place in the level");
        if (auto refusal =
                whyRefused(input, *m_loaded.level,
                           input.isForDoor() ? structureNamesIn(m_state) : std::vector<std::string>()))
            return failure({}, std::move(*refusal));
        if ((input.kind == Input::Kind::Open || input.kind == Input::Kind::Close) &&
            findNamed(m_state.scenery->doors, input.actor) == nullptr)
            return failure({}, fmt::format("there is no door '{}'{}", input.actor,
                                           suggestionFor(input.actor, namesOf(m_state.scenery->doors))));
        if (!input.isForDoor() && !m_state.isPresent(queued.actor))
            return absent();
        m_state.queuedInputs.push_back(queued);
        return {};
    }

    Result<void> operator()(const Assignment& assignment) const
    {
        // A recording of bare machines sets variables of those that it has not placed yet.
        if (assignment.actor == nobody || assignment.actor >= std::ssize(m_state.actors))
            return absent();
        Actor& actor = m_state.actors[assignment.actor];
        for (const CompiledVariable& variable : actor.machine ? std::span(actor.machine->program().variables)
                                                              : std::span<const CompiledVariable>()) {
            if (symbolOf(variable.name) == assignment.variable &&
                typeOf(variable.initial) == assignment.value.type) {
                assignVariable(m_loaded, m_state, assignment.actor, variable, assignment.value);
                return {};
            }
        }
        if (assignment.variable != symbolOf("health") || assignment.value.type != Type::Number)
            return failure({}, "it has no such variable");
        actor.health = assignment.value.number();
        return {};
    }

    Result<void> operator()(const Delivery& delivery) const
    {
        return withActor(delivery.receiver, [&](Actor& actor) {
            // In the middle of a tick, one whose turn is still to come sees it on the next like all others.
            const std::int64_t now = m_state.tick;
            if (actor.machine)
                turnOf(delivery.receiver)
                    .send(delivery.receiver,
                          {delivery.name, m_state.isPresent(delivery.sender) ? delivery.sender : nobody,
                           delivery.place, now, now + std::max(1, m_loaded.ticksIn(delivery.lifetime)),
                           delivery.data});
            announceToDoors(m_state, delivery.name);
        });
    }

    Result<void> operator()(const VoxelFill& fill) const
    {
        const Level& level = *m_loaded.level;
        if (!level.hasVoxels())
            return failure({}, "this kind of level has no voxels");
        if (fill.box.empty() || fill.box.intersected(VoxelMap::limits) != fill.box ||
            fill.box.volume() > mostVoxelsFilled)
            return failure({}, fmt::format("a box of voxels lies within {} of the origin, and holds 1 to {}",
                                           VoxelMap::limits.max.x, mostVoxelsFilled));
        if (fill.material != air && findMaterial(level.materials, fill.material) == nullptr)
            return failure({}, fmt::format("this level has no material with the id {}", fill.material));
        Scenery draft = *m_state.scenery;
        VoxelEdit edit(draft.voxels);
        edit.fill(fill.box, fill.material);
        draft.voxels = std::move(edit).finish();
        if (draft.voxels != m_state.scenery->voxels) {
            rebuild(std::move(draft));
            unsettleThoseNear(fill.box);
        }
        return {};
    }

    Result<void> operator()(const Prop& obstacle) const
    {
        if (!m_loaded.level->hasVoxels())
            return failure({}, "only a voxel level takes obstacles");
        if (obstacle.name.empty() || findNamed(m_state.scenery->doors, obstacle.name) != nullptr)
            return failure({}, fmt::format("an obstacle needs a name that no door or obstacle has, not '{}'",
                                           obstacle.name));
        if (!isWithinAnyLevel(obstacle.rotation) || !VoxelMap::limits.contains(cellAt(obstacle.at)) ||
            !isWithinAnyLevel(obstacle.size) ||
            glm::clamp(obstacle.size, Prop::thinnest, Prop::largest) != obstacle.size)
            return failure({},
                           fmt::format("an obstacle lies within the level, and each side is {} to {} long",
                                       Prop::thinnest, Prop::largest));
        addDoor(m_loaded, m_state, obstacle);
        m_state.isDoorWantedOpen.back() = false;
        return {};
    }

    Result<void> operator()(const ObstacleRemoval& removal) const
    {
        Scenery draft = *m_state.scenery;
        const int index = indexOfNamed(draft.doors, removal.name);
        if (index < std::ssize(m_loaded.firstScenery->doors))
            return failure({}, fmt::format("the game has added no obstacle '{}'", removal.name));
        draft.doors.erase(draft.doors.begin() + index);
        draft.isOpen.erase(draft.isOpen.begin() + index);
        m_state.isDoorWantedOpen.erase(m_state.isDoorWantedOpen.begin() + index);
        rebuild(std::move(draft));
        unsettleThoseNear({});
        return {};
    }

    Result<void> operator()(const Structure& structure) const
    {
        if (const auto fault = m_loaded.rules->faultInStructure(structure))
            return failure({}, fmt::format("{} cannot be built: {}", structure.name, *fault));
        if (structure.name.empty() || std::ranges::count(structureNamesIn(m_state), structure.name) > 0)
            return failure(
                {}, fmt::format("a structure needs a name that no other has, not '{}'", structure.name));
        m_state.waitingStructures.push_back(structure);
        return {};
    }

private:
    static constexpr std::int64_t mostVoxelsFilled = std::int64_t{1} << 27;

    static tl::unexpected<Error> absent() { return failure({}, "it is not in this world"); }

    [[nodiscard]] Turn turnOf(EntityId id) const { return {m_loaded, m_state, id, m_happenings}; }

    template <typename Change>
    Result<void> withActor(EntityId id, Change change) const
    {
        if (!m_state.isPresent(id))
            return absent();
        change(m_state.actors[id]);
        return {};
    }

    void rebuild(Scenery draft) const
    {
        m_state.scenery = m_loaded.rules->rebuilt(m_loaded, std::move(draft));
    }

    /// And those who had no path, since they may have one now.
    void unsettleThoseNear(const CellBox& changed) const
    {
        for (EntityId id = 0; id < std::ssize(m_state.actors); ++id) {
            Actor& actor = m_state.actors[id];
            const Agent& agent = m_loaded.roles[id].agent;
            const Aabb near =
                m_loaded.level->scale.toUnits(changed.grown(2)).grown(std::max(agent.radius, agent.height));
            const auto passesNear = [&](const FollowedPath& path) {
                glm::dvec3 from = actor.walker.footing();
                return std::ranges::any_of(path.ahead(), [&](const glm::dvec3& to) {
                    const Ray leg{from, to - from};
                    const auto span = clipToBox(leg, near.min, near.max);
                    from = to;
                    return span && span->enter <= 1;
                });
            };
            const glm::dvec3& at = actor.walker.position();
            actor.needsFooting |=
                actor.fallsShort() ||
                (!changed.empty() &&
                 (near.encloses({at, at}) || passesNear(actor.ownPath()) || passesNear(actor.activePath())));
        }
    }

    const LoadedLevel& m_loaded;
    WorldState& m_state;
    Happenings* m_happenings;
};

} // namespace

Result<void> applyCommand(const LoadedLevel& loaded, WorldState& state, const GameCommand& command,
                          Happenings* happenings)
{
    return std::visit(CommandRunner(loaded, state, happenings), command);
}

bool isPlaceIn(const Level& level, const glm::dvec3& place)
{
    return isWithinAnyLevel(place) &&
           (level.traits().placeStyle != PlaceStyle::Degrees || std::abs(place.x) <= 90);
}

std::vector<std::string> structureNamesIn(const WorldState& state)
{
    std::vector<std::string> names = namesOf(state.waitingStructures);
    std::ranges::copy(namesOf(*state.scenery->structures), std::back_inserter(names));
    return names;
}

Value startingValueOf(const CompiledVariable& variable, const LoadedLevel& loaded, const WorldState& state,
                      EntityId actor)
{
    const Variable* own = findNamed(loaded.roles[actor].spawn->variables, variable.name);
    return valueIn(loaded, state,
                   own != nullptr && typeOf(own->value) == typeOf(variable.initial) ? own->value
                                                                                    : variable.initial);
}

void initialiseActor(const LoadedLevel& loaded, WorldState& state, EntityId id)
{
    const Role& role = loaded.roles[id];
    Actor& actor = state.actors[id];
    const glm::dvec3 point = worldPointOf(*loaded.level, role.spawn->at);
    loaded.rules->createBody(actor, *loaded.level, role,
                             state.scenery->doorless[role.passage]->standingPoint(point).value_or(point),
                             directionOfHeadingAt(*loaded.level, point, role.spawn->facing));
    if (role.name == playerName && actor.isPresent)
        state.player = id;
    if (!role.program) {
        const Variable* health = findNamed(role.spawn->variables, "health");
        if (health != nullptr && typeOf(health->value) == Type::Number)
            actor.health = std::get<double>(health->value);
        return;
    }
    actor.machine.emplace(role.program).setClock(state.tick);
    for (const CompiledVariable& variable : role.program->variables)
        actor.machine->setVariable(variable, startingValueOf(variable, loaded, state, id));
    takeTeamVariables(loaded, state, id);
}

} // namespace waywright
