#pragma once

#include "core/runtime/npc_impl.h"

namespace waywright::runtime {

/// A handle on one of a world's machines. It may outlive the NPC, and the world.
class WorldNpc final : public Npc::Impl {
public:
    WorldNpc(const std::shared_ptr<World::Impl>& world, const waywright::Spawn& spawn, EntityId id);

    [[nodiscard]] const Machine* currentMachine() const override;
    [[nodiscard]] Value valueForGame(const waywright::Value& value) const override;
    void start(Npc& /*handle*/) override { refuse("starts"); }
    void tick(Npc& /*handle*/) override { refuse("ticks"); }
    std::string save() override;
    bool restore(Npc& /*handle*/, std::string_view /*saved*/) override { return refuse("restores"); }
    bool assign(const CompiledVariable& variable, const Value& value) override;
    void send(const Event& event) override;

    /// Stands in for its machine, from when an action spawns it until that tick is over.
    std::optional<Machine> awaited;

private:
    bool refuse(const std::string& deed) const { return fault("it is its world that " + deed + " it"); }

    std::weak_ptr<World::Impl> m_world;
};

} // namespace waywright::runtime
