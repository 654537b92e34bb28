#include "core/debugger/observers.h"

#include "core/simulation/perception.h"
#include "core/simulation/standard_vocabulary.h"

#include <cassert>

namespace waywright {
namespace {

std::vector<int> callsWithMemoryIn(const Probe& probe)
{
    std::vector<int> calls;
    for (int node = probe.firstNode(); node <= probe.root(); ++node) {
        if (const std::string_view sense = standardNameOf(probe.program().nodes[node]);
            sense == "awareness" || sense == "last_known_position")
            calls.push_back(node);
    }
    return calls;
}

/// Whether anything in the actor's behavior could notice where `entity` is.
bool looksOrListensFor(EntityId entity, const SenseContext& context)
{
    const Program* program = context.role().program.get();
    return program != nullptr && std::ranges::any_of(program->nodes, [&](const ExpressionNode& node) {
               const std::string_view sense = standardNameOf(node);
               if (sense != "can_see" && sense != "awareness" && sense != "can_hear")
                   return sense.ends_with("_seen");
               const ExpressionNode& target = program->nodes[program->operands[node.right]];
               if (target.op == ExpressionNode::Op::Variable && target.type == Type::Entity) {
                   const auto variable =
                       std::ranges::find(program->variables, target.left, &CompiledVariable::slot);
                   return context.actor().machine->variable(*variable).entity() == entity;
               }
               return target.type == Type::Entity &&
                      (standardNameOf(target) != playerName || entity == context.loaded().player);
           });
}

void updateLastKnown(Sighting& sighting, std::optional<glm::dvec3>& npcsOwn, const SenseContext& context)
{
    const auto& known = context.actor().sightings;
    if (const auto own = std::ranges::find(known, sighting.entity, &Sighting::entity);
        own != known.end() && own->position != npcsOwn)
        sighting.position = npcsOwn = own->position;
    if (looksOrListensFor(sighting.entity, context))
        return;
    const SensePreview preview(context.loaded(), context.state(), context.self(), {{}, context.dice()});
    if (sees(preview, Value::ofEntity(sighting.entity), usualSightRange, 360) ||
        hears(preview, sighting.entity, usualHearingRange))
        sighting.position = preview.sightings().front().position;
}

} // namespace

std::vector<Sighting> Observers::Observer::perceive(const SenseContext& context, bool isTick)
{
    const Machine machine = probe.machineFor(context);
    std::vector<Sighting> all;
    // Inner calls come first, so an argument that is itself such a call is up to date.
    for (CallMemory& call : calls) {
        const ExpressionNode& node = probe.program().nodes[call.node];
        SensePreview preview(context.loaded(), context.state(), context.self(), {all, context.dice()});
        const auto operand = [&](int place) { return probe.program().operands[node.right + place]; };
        if (call.sightings.empty()) {
            const bool isFixed = probe.isFixedEntity(operand(0));
            for (EntityId entity = 0; entity < std::ssize(context.loaded().roles); ++entity) {
                if (!isFixed || entity == machine.evaluate(operand(0), preview).entity())
                    call.sightings.push_back({entity});
            }
            call.npcsOwn.resize(call.sightings.size());
        }
        if (standardNameOf(node) == "last_known_position") {
            for (std::size_t i = 0; i < call.sightings.size(); ++i)
                updateLastKnown(call.sightings[i], call.npcsOwn[i], context);
            // The sense reads an entity's first sighting.
            all.insert(all.begin(), call.sightings.begin(), call.sightings.end());
            continue;
        }
        Sighting::Meter meter;
        for (int i = 0; i < std::ssize(meter); ++i)
            meter[i] = machine.evaluate(operand(i + 1), preview).number();
        for (Sighting& sighting : call.sightings) {
            sighting.meter = meter;
            if (isTick)
                updateAwareness(context, sighting);
        }
        all.insert(all.end(), call.sightings.begin(), call.sightings.end());
    }
    return all;
}

void Observers::add(const Probe& probe, EntityId actor)
{
    Observer observer{probe};
    for (const int node : callsWithMemoryIn(probe))
        observer.calls.push_back({node});
    if (!observer.calls.empty())
        m_observers[actor].try_emplace(probe.text(), std::move(observer));
}

bool Observers::covers(const Observers& other) const
{
    return std::ranges::all_of(other.m_observers, [this](const auto& ofActor) {
        return std::ranges::all_of(ofActor.second, [&](const auto& entry) {
            return canEvaluate(entry.second.probe, ofActor.first);
        });
    });
}

bool Observers::canEvaluate(const Probe& probe, EntityId actor) const
{
    const auto ofActor = m_observers.find(actor);
    return (ofActor != m_observers.end() && ofActor->second.contains(probe.text())) ||
           callsWithMemoryIn(probe).empty();
}

void Observers::step(World& world, Happenings* happenings)
{
    Witness witness;
    if (!m_observers.empty())
        witness.perceive = [this](const SenseContext& context) {
            const auto ofActor = m_observers.find(context.self());
            if (ofActor == m_observers.end())
                return;
            // A behavior first asks on tick 1, so its meter moves from tick 2. The two must agree.
            for (auto& [text, observer] : ofActor->second)
                observer.perceive(context, context.state().tick > context.loaded().firstTick + 1);
        };
    world.step(happenings, witness);
}

SensePreview Observers::previewFor(const Probe& probe, EntityId actor, const World& world) const
{
    assert(canEvaluate(probe, actor));
    // Dice of its own, or `chance` would give one answer for as long as the run draws nothing.
    PreviewMemory memory{{},
                         Random(Hasher()
                                    .addInteger(static_cast<std::int64_t>(world.state().random.state()))
                                    .addInteger(world.tick())
                                    .addInteger(actor)
                                    .value())};
    if (const auto ofActor = m_observers.find(actor);
        ofActor != m_observers.end() && ofActor->second.contains(probe.text()))
        memory.ownSightings =
            Observer(ofActor->second.at(probe.text())).perceive(world.previewOf(actor), false);
    return {world.loaded(), world.state(), actor, std::move(memory)};
}

Value Observers::valueOf(const Probe& probe, EntityId actor, const World& world) const
{
    SensePreview preview = previewFor(probe, actor, world);
    return probe.machineFor(preview).evaluate(probe.root(), preview);
}

double Observers::marginOf(const Probe& probe, EntityId actor, const World& world) const
{
    const SensePreview preview = previewFor(probe, actor, world);
    return weighCondition(probe.machineFor(preview), probe.root(), preview).margin;
}

Reading Observers::readingOf(const Probe& probe, EntityId actor, const World& world) const
{
    const SensePreview preview = previewFor(probe, actor, world);
    return readCondition(probe.machineFor(preview), probe.root(), preview);
}

} // namespace waywright
