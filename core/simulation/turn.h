#pragma once

#include "core/simulation/simulation_state.h"
#include "core/simulation/world.h"

namespace waywright {

/// One actor's part of one tick: the host of its machine, and the means by which the standard actions
/// and senses reach the world.
class Turn final : public Host {
public:
    Turn(const World& world, SimulationState& state, EntityId self, Happenings& happenings);

    void act(const ActionRequest& request) override;
    Value sense(int sense, std::span<const Value> arguments) override;
    void stateLeft(int state) override;

    [[nodiscard]] const World& world() const { return m_world; }
    [[nodiscard]] SimulationState& state() const { return m_state; }
    [[nodiscard]] EntityId self() const { return m_self; }
    [[nodiscard]] Actor& actor() const { return m_state.actors[m_self]; }
    [[nodiscard]] const Role& role() const { return m_world.roles[m_self]; }
    [[nodiscard]] double now() const { return static_cast<double>(m_state.tick); }

    /// Where an entity is, or the position itself. Nothing for nobody.
    [[nodiscard]] std::optional<glm::dvec3> placeOf(const Value& place) const;
    [[nodiscard]] double distanceTo(const Value& place) const;
    [[nodiscard]] glm::dvec3 eyeOf(EntityId entity) const;

    /// An entity's eye, or just above a position: what sight is traced to.
    [[nodiscard]] std::optional<glm::dvec3> lookoutOf(const Value& place) const;
    [[nodiscard]] bool hasLineOfSightTo(const Value& place) const;

    [[nodiscard]] double healthOf(EntityId entity) const;
    void setHealth(EntityId entity, double health) const;

    /// Tells the actor to walk to a place until `state` is left or another order comes.
    void order(int state, const Value& place, double pace, double within = 0) const;
    void cancelOrder() const;

    /// Whether the present order has ended as `status` at `goal`.
    [[nodiscard]] bool hasEnded(const glm::dvec3& goal, Walker::Status status) const;

    /// Plans if need be, and walks for one tick.
    void walk() const;

    void send(EntityId receiver, Symbol event, double lifetime = 1) const;
    void note(Happening::Kind kind, std::string text) const;

private:
    void plan(const glm::dvec3& goal) const;

    const World& m_world;
    SimulationState& m_state;
    EntityId m_self;
    Happenings& m_happenings;
};

double healthOf(const World& world, const SimulationState& state, EntityId entity);

} // namespace waywright
