#pragma once

#include "core/simulation/simulation_state.h"
#include "core/simulation/world.h"

namespace waywright {

/// What stops a line.
struct Block {
    double distance = 0;
    glm::ivec3 cell{0};
    const Prop* prop = nullptr; ///< Null for the ground. One stands in for each box of a structure.
};

/// The nearest ground, or prop or structure that blocks this, within one length of the ray.
std::optional<Block> firstBlockIn(const World& world, const Scenery& scenery, const Ray& ray, Blocks blocks);

/// The world as one actor senses it. Sensing changes nothing but its sightings and the dice.
class Outlook : public Host {
public:
    Outlook(const World& world, const SimulationState& state, EntityId self, std::vector<Sighting>& sightings,
            Random& dice)
        : m_world(world), m_state(state), m_self(self), m_sightings(sightings), m_dice(dice)
    {
    }

    void act(const ActionRequest& /*request*/) override {}
    Value sense(int sense, std::span<const Value> arguments) override;
    /// In a game's recording, what the game said; null if it was not asked.
    const Value* gamesAnswerTo(int sense, std::span<const Value> arguments);

    /// A behavior's positions are places, as in places.h, and the standard actions and senses work with
    /// points of the world. The result may refer to `storage`, which must be empty.
    [[nodiscard]] std::span<const Value> withWorldPoints(std::span<const Value> arguments,
                                                         std::vector<Value>& storage) const;

    [[nodiscard]] const World& world() const { return m_world; }
    [[nodiscard]] const Level& level() const { return *m_world.level; }
    [[nodiscard]] const Terrain& terrain() const { return *m_world.terrain; }
    [[nodiscard]] const SimulationState& state() const { return m_state; }
    [[nodiscard]] EntityId self() const { return m_self; }
    [[nodiscard]] const Actor& actor() const { return m_state.actors[m_self]; }
    [[nodiscard]] const Role& role() const { return m_world.roles[m_self]; }
    [[nodiscard]] std::vector<Sighting>& sightings() const { return m_sightings; }
    [[nodiscard]] Random& dice() const { return m_dice; }
    [[nodiscard]] const std::shared_ptr<const Navigator>& navigator() const
    {
        return m_state.scenery->navigators[role().passage];
    }
    [[nodiscard]] double now() const { return static_cast<double>(m_state.tick); }

    /// Where an entity is, or the position itself. Nothing for nobody.
    [[nodiscard]] std::optional<glm::dvec3> placeOf(const Value& place) const;
    [[nodiscard]] double distanceTo(const Value& place) const;

    /// Half of its agent's while it sneaks.
    [[nodiscard]] double heightOf(EntityId entity) const;
    [[nodiscard]] glm::dvec3 eyeOf(EntityId entity) const;

    /// An entity's eye, or just above a position: what sight is traced to.
    [[nodiscard]] std::optional<glm::dvec3> lookoutOf(const Value& place) const;
    [[nodiscard]] bool hasLineTo(const Value& place, Blocks blocks = &Prop::blocksSight) const;

    [[nodiscard]] std::optional<Block> firstBlock(const Ray& ray, Blocks blocks) const
    {
        return firstBlockIn(m_world, *m_state.scenery, ray, blocks);
    }
    [[nodiscard]] bool isClear(const glm::dvec3& from, const glm::dvec3& to,
                               Blocks blocks = &Prop::blocksSight) const
    {
        return !firstBlock({from, to - from}, blocks);
    }
    [[nodiscard]] double healthOf(EntityId entity) const;

private:
    friend class Glance;

    const World& m_world;
    const SimulationState& m_state;
    EntityId m_self;
    std::vector<Sighting>& m_sightings;
    Random& m_dice;
    std::size_t m_answersHeard = 0; ///< Of the actor's beat: a sense that is asked twice may differ.
};

/// A base class only so that it is built before the outlook that refers to it.
struct GlanceMemory {
    std::vector<Sighting> ownSightings;
    Random ownDice;
};

/// An outlook that leaves no trace, so that a debugger can ask without changing the run.
class Glance final : private GlanceMemory, public Outlook {
public:
    Glance(const World& world, const SimulationState& state, EntityId self)
        : Glance(world, state, self, {state.actors[self].sightings, state.random})
    {
    }

    /// With other sightings and dice than the run's.
    Glance(const World& world, const SimulationState& state, EntityId self, GlanceMemory memory)
        : GlanceMemory(std::move(memory)), Outlook(world, state, self, ownSightings, ownDice)
    {
    }
    /// It starts from what `other` has sensed so far.
    static Glance after(const Outlook& other) { return {other, {other.sightings(), other.dice()}}; }

    Glance(const Glance&) = delete;
    Glance& operator=(const Glance&) = delete;

private:
    Glance(const Outlook& other, GlanceMemory memory)
        : Glance(other.world(), other.state(), other.self(), std::move(memory))
    {
        m_answersHeard = other.m_answersHeard;
    }
};

/// How far up its height an actor's eye is.
constexpr double eyeShare = 0.85;

double healthOf(const World& world, const SimulationState& state, EntityId entity);

} // namespace waywright
