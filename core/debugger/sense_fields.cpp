#include "core/debugger/sense_fields.h"

#include "core/level/places.h"
#include "core/simulation/level_rules.h"
#include "core/simulation/perception.h"
#include "core/simulation/standard_vocabulary.h"

#include <glm/geometric.hpp>
#include <set>

namespace waywright {
namespace {

void addCone(std::vector<SightCone>& cones, const SightCone& added)
{
    const auto covers = [](const SightCone& a, const SightCone& b) {
        return a.range >= b.range && a.degrees >= b.degrees;
    };
    if (!(added.range > 0 && added.degrees > 0) ||
        std::ranges::any_of(cones, [&](const SightCone& cone) { return covers(cone, added); }))
        return;
    std::erase_if(cones, [&](const SightCone& cone) { return covers(added, cone); });
    cones.push_back(added);
}

void addLastKnown(std::vector<glm::dvec3>& points, const glm::dvec3& place, const SenseContext& context)
{
    // One who knows of none is given where it stands.
    const glm::dvec3 point = worldPointOf(context.level(), place);
    if (glm::distance(point, context.actor().walker.footing()) > 0.05 &&
        std::ranges::count(points, point) == 0)
        points.push_back(point);
}

bool readsOnlyVariables(const Program& program, int index)
{
    const ExpressionNode& node = program.nodes[index];
    const bool isSense = node.op == ExpressionNode::Op::Sense && !node.isFixed;
    return !isSense && std::ranges::all_of(program.operandsOf(index),
                                           [&](int operand) { return readsOnlyVariables(program, operand); });
}

void addParts(std::set<int>& parts, const Program& program, int index)
{
    parts.insert(index);
    for (const int operand : program.operandsOf(index))
        addParts(parts, program, operand);
}

/// The parts of a state that a variable keeps from being asked, as in `is_alert and can_see(player)`. A sense
/// in the variable's place may change as the player moves, so what follows one still counts.
std::set<int> partsSwitchedOff(const Machine& machine, int state, SensePreview& preview)
{
    const Program& program = machine.program();
    std::set<int> parts;
    for (int index = program.states[state].nodes.begin; index < program.states[state].nodes.end; ++index) {
        const ExpressionNode& node = program.nodes[index];
        if (node.op == ExpressionNode::Op::And && readsOnlyVariables(program, node.left) &&
            machine.evaluate(node.left, preview).number() == 0)
            addParts(parts, program, node.right);
    }
    return parts;
}

} // namespace

std::optional<double> awarenessOf(const Actor& actor)
{
    std::optional<double> highest;
    for (const Sighting& sighting : actor.sightings) {
        if (sighting.meter.front() > 0)
            highest = std::max(highest.value_or(0), sighting.awareness);
    }
    return highest;
}

double alertnessOf(const World& world, EntityId npc)
{
    const Actor& actor = world.state().actors[npc];
    const auto isOfPlayerNow = [&](const Sighting& sighting) {
        return sighting.entity == world.state().player && sighting.seenAt == world.state().tick;
    };
    return awarenessOf(actor).value_or(std::ranges::any_of(actor.sightings, isOfPlayerNow) ? 1 : 0);
}

SenseFields senseFieldsOf(const World& world, EntityId npc)
{
    SenseFields fields;
    const std::optional<Machine>& machine = world.state().actors[npc].machine;
    if (!machine || machine->hasStopped() || !world.state().isPresent(npc))
        return fields;
    const Program& program = machine->program();
    SensePreview preview = world.previewOf(npc);
    std::vector<int> states = machine->activeStates();
    std::ranges::reverse(states);
    states.push_back(Program::global);
    for (const int state : states) {
        const std::set<int> switchedOff = partsSwitchedOff(*machine, state, preview);
        for (int index = program.states[state].nodes.begin; index < program.states[state].nodes.end;
             ++index) {
            const ExpressionNode& node = program.nodes[index];
            if (node.op != ExpressionNode::Op::Sense || node.left >= std::ssize(standardSenses()) ||
                switchedOff.contains(index))
                continue;
            const auto argument = [&](int place, double most) {
                return std::fmin(machine->evaluate(program.operands[node.right + place], preview).number(),
                                 most);
            };
            if (const std::string& sense = standardSenses()[node.left].spec.name; sense == "can_hear")
                fields.hearing = std::max(fields.hearing, argument(1, SenseFields::farthest));
            else if (sense == "can_see" || sense == "awareness" || sense.ends_with("_seen"))
                addCone(fields.cones, {argument(1, SenseFields::farthest), argument(2, 360)});
            else if (sense.ends_with("last_known_position"))
                addLastKnown(fields.lastKnown, machine->evaluate(index, preview).position(), preview);
        }
    }
    return fields;
}

std::vector<glm::dvec3> placesSeen(const World& world, EntityId npc, const std::vector<SightCone>& cones,
                                   bool isCrouching)
{
    if (cones.empty())
        return {};
    const LoadedLevel& loaded = world.loaded();
    const Role& seen = loaded.roles[loaded.player != nobody ? loaded.player : npc];
    const SensePreview preview = world.previewOf(npc);
    const Walker& viewer = world.state().actors[npc].walker;
    const glm::dvec3 feet = viewer.position();
    const glm::dvec3 eye = preview.eyeOf(npc);
    const double height = seen.agent.height * (isCrouching ? crouchShare : 1);
    const double range = std::ranges::max(cones, {}, &SightCone::range).range;
    // A cone is drawn through an open door, but not where a run has put up a building.
    const Navigator& navigator = *world.state().scenery->doorless[seen.passage];
    std::vector<glm::dvec3> places = loaded.rules->groundAround(navigator, feet, range);
    std::erase_if(places, [&](const glm::dvec3& place) {
        const auto holds = [&](const SightCone& cone) {
            return distanceBetween(*loaded.level, place, feet) <= cone.range &&
                   faces(viewer, place, cone.degrees);
        };
        return std::ranges::none_of(cones, holds) ||
               !preview.isClear(eye, place + upAt(*loaded.level, place) * (height * eyeShare));
    });
    return places;
}

std::vector<glm::dvec3> rimOf(const SightCone& cone, const World& world, EntityId npc)
{
    constexpr double degreesApart = 2;
    const SensePreview preview = world.previewOf(npc);
    const Walker& viewer = preview.actor().walker;
    const double ahead = headingAt(preview.level(), viewer.position(), viewer.facing());
    const auto gaps = static_cast<int>(std::ceil(cone.degrees / degreesApart));
    std::vector<glm::dvec3> rim;
    for (int i = 0; i <= gaps; ++i) {
        const Ray ray = preview.rules().gazeOf(
            preview, ahead + cone.degrees * (static_cast<double>(i) / gaps - 0.5), cone.range);
        const auto block = preview.firstBlock(ray, &Prop::blocksSight);
        rim.push_back(ray.at(block ? block->distance : 1));
    }
    return rim;
}

void HeatMap::follow(World& world)
{
    world.step();
    const LoadedLevel& loaded = world.loaded();
    const int interval = loaded.ticksIn(0.2);
    if (world.tick() % interval != 0)
        return;
    const Symbol friends = loaded.player != nobody ? loaded.roles[loaded.player].team : Symbol::Empty;
    for (EntityId npc = 0; npc < std::ssize(loaded.roles); ++npc) {
        if (friends != Symbol::Empty && loaded.roles[npc].team == friends)
            continue;
        for (const glm::dvec3& place : placesSeen(world, npc, senseFieldsOf(world, npc).cones)) {
            Cell& cell = cellOf(place);
            if (std::exchange(cell.lastSeenAt, world.tick()) != world.tick())
                m_longest = std::max(m_longest, cell.seconds += interval / loaded.tickRate);
        }
    }
}

HeatMap::Cell& HeatMap::cellOf(const glm::dvec3& place)
{
    const std::uint64_t key = keyOf(cellAt(place));
    for (auto [entry, end] = m_places.equal_range(key); entry != end; ++entry) {
        if (m_cells[entry->second].place == place)
            return m_cells[entry->second];
    }
    m_places.emplace(key, m_cells.size());
    return m_cells.emplace_back(Cell{.cell = cellAt(place), .place = place});
}

double HeatMap::secondsAt(const glm::ivec3& cell) const
{
    double seconds = 0;
    for (auto [entry, end] = m_places.equal_range(keyOf(cell)); entry != end; ++entry)
        seconds = std::max(seconds, m_cells[entry->second].seconds);
    return seconds;
}

} // namespace waywright
