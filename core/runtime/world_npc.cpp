#include "core/runtime/world_npc.h"

#include "core/runtime/world_impl.h"

namespace waywright::runtime {

WorldNpc::WorldNpc(const std::shared_ptr<World::Impl>& world, const waywright::Spawn& spawn, EntityId id)
    : Impl(world->game, spawn, id), m_world(world)
{
}

const Machine* WorldNpc::currentMachine() const
{
    const auto world = m_world.lock();
    const World::Impl::Member* member = world ? world->memberOf({entity}) : nullptr;
    if (member == nullptr || member->npc.get() != this) {
        fault("it is no longer in its world");
        return nullptr;
    }
    const std::optional<Machine>& machine =
        member->id != nobody ? world->state().actors[member->id].machine : awaited;
    return machine ? &*machine : nullptr;
}

Value WorldNpc::valueForGame(const waywright::Value& value) const
{
    const auto world = m_world.lock();
    return world ? world->toGame(value) : Value();
}

std::string WorldNpc::save()
{
    refuse("saves");
    return {};
}

bool WorldNpc::assign(const CompiledVariable& variable, const Value& value)
{
    const auto world = m_world.lock();
    return world && world->assign({entity}, symbolOf(variable.name), value);
}

void WorldNpc::send(const Event& event)
{
    if (currentMachine() != nullptr)
        m_world.lock()->deliver({entity}, event);
}

} // namespace waywright::runtime
