#pragma once

#include "core/simulation/loaded_level.h"
#include "core/simulation/world_state.h"

namespace waywright {

class QueryRun;
struct QueryReport;
class TeamIndex;

/// What stops a line.
struct Block {
    double distance = 0;
    glm::ivec3 cell{0};
    const Prop* prop = nullptr; ///< Null for the ground. One stands in for each box of a structure.
    std::optional<std::string> nameInGame; ///< If the game's own ray cast found it.
};

/// The nearest ground, or prop or structure that blocks this, within one length of the ray.
std::optional<Block> firstBlockIn(const LoadedLevel& loaded, const Scenery& scenery, const Ray& ray,
                                  Blocks blocks);

/// The world as one actor senses it. Sensing changes nothing but its sightings and the dice.
class SenseContext : public ValueHost {
public:
    SenseContext(const LoadedLevel& loaded, const WorldState& state, EntityId self,
                 std::vector<Sighting>& sightings, Random& dice, std::size_t& answersUsed)
        : m_loaded(loaded), m_state(state), m_self(self), m_sightings(sightings), m_dice(dice),
          m_answersUsed(answersUsed)
    {
    }

    ActionStatus act(const ActionRequest& /*request*/) override { return ActionStatus::Succeeded; }
    Value sense(int sense, std::span<const Value> arguments, int state) override;
    [[nodiscard]] bool hasPlacesInDegrees() const override
    {
        return level().traits().placeStyle == PlaceStyle::Degrees;
    }
    /// The state whose sense is being answered.
    [[nodiscard]] int asker() const { return m_asker; }
    /// In a game's recording, what the game said; null if it was not asked.
    [[nodiscard]] const GameAnswer* gamesAnswerTo(int sense, std::span<const Value> arguments) const;

    /// What a sense gives if the game has not replaced it.
    Value standardSense(int sense, std::span<const Value> arguments);

    /// Does what one of the game's functions did. Nothing but a sense, unless it is a `Turn`.
    virtual void apply(const Effect& effect, const ActionRequest* request);

    /// Counts the nodes of a search against the query that is running, or in a `Turn` against the tick.
    virtual void charge(std::size_t work);
    /// False once the tick's searches are used up, unless this actor has been put off for long enough.
    [[nodiscard]] bool maySearch() const;

    /// Only a `Turn` remembers a pick. It may take the report, which is null if no query has just run.
    virtual void keep(const Pick& /*pick*/, QueryReport* /*report*/) {}
    /// The one that is asking, or null.
    [[nodiscard]] QueryRun* query() const { return m_query; }

    /// As a behavior has one: where places are in degrees, it is north and east.
    [[nodiscard]] glm::dvec3 asDirection(const glm::dvec3& point, const glm::dvec3& direction) const;

    /// A behavior's positions are places, as in places.h, and the standard actions and senses work with
    /// points of the world. The result may refer to `storage`, which must be empty.
    [[nodiscard]] std::span<const Value> withWorldPoints(std::span<const Value> arguments,
                                                         std::vector<Value>& storage) const;

    [[nodiscard]] const LoadedLevel& loaded() const { return m_loaded; }
    [[nodiscard]] const Level& level() const { return *m_loaded.level; }
    [[nodiscard]] const LevelRules& rules() const { return *m_loaded.rules; }
    [[nodiscard]] const WorldState& state() const { return m_state; }
    [[nodiscard]] EntityId self() const { return m_self; }
    [[nodiscard]] const Actor& actor() const { return m_state.actors[m_self]; }
    [[nodiscard]] const Role& role() const { return m_loaded.roles[m_self]; }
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

    /// Half of its agent's while it crouches.
    [[nodiscard]] double heightOf(EntityId entity) const;
    [[nodiscard]] glm::dvec3 eyeOf(EntityId entity) const;

    /// An entity's eye, or just above a position: what sight is traced to.
    [[nodiscard]] std::optional<glm::dvec3> lookoutOf(const Value& place) const;
    [[nodiscard]] bool hasLineTo(const Value& place, Blocks blocks = &Prop::blocksSight) const;

    [[nodiscard]] std::optional<Block> firstBlock(const Ray& ray, Blocks blocks) const;
    [[nodiscard]] bool isClear(const glm::dvec3& from, const glm::dvec3& to,
                               Blocks blocks = &Prop::blocksSight) const
    {
        return !firstBlock({from, to - from}, blocks);
    }
    [[nodiscard]] double healthOf(EntityId entity) const;

    /// The path of the innermost region that one of its states lies in; empty if there is none.
    [[nodiscard]] Symbol regionOf(int state) const;

    /// Null unless many share one.
    [[nodiscard]] TeamIndex* teams() const { return m_teams; }
    void shareTeams(TeamIndex& teams) { m_teams = &teams; }

private:
    friend class QueryRun;
    friend class SensePreview;

    const LoadedLevel& m_loaded;
    const WorldState& m_state;
    EntityId m_self;
    std::vector<Sighting>& m_sightings;
    Random& m_dice;
    std::size_t& m_answersUsed; ///< Of the game's: a sense that is asked twice may differ.
    TeamIndex* m_teams = nullptr;
    QueryRun* m_query = nullptr;
    int m_asker = Program::global;
};

/// A base class only so that it is built before the context that refers to it.
struct PreviewMemory {
    std::vector<Sighting> ownSightings;
    Random ownDice;
    std::size_t ownAnswersUsed = 0;
};

/// A context that leaves no trace, so that a debugger can ask without changing the run.
class SensePreview final : private PreviewMemory, public SenseContext {
public:
    SensePreview(const LoadedLevel& loaded, const WorldState& state, EntityId self)
        : SensePreview(loaded, state, self, {state.actors[self].sightings, state.random})
    {
    }

    /// With other sightings and dice than the run's.
    SensePreview(const LoadedLevel& loaded, const WorldState& state, EntityId self, PreviewMemory memory)
        : PreviewMemory(std::move(memory)),
          SenseContext(loaded, state, self, ownSightings, ownDice, ownAnswersUsed)
    {
        ownAnswersUsed = state.actors[self].replayed.answersUsed;
    }
    /// It starts from what `other` has sensed so far.
    static SensePreview after(const SenseContext& other)
    {
        return {other, {other.sightings(), other.dice()}};
    }

    SensePreview(const SensePreview&) = delete;
    SensePreview& operator=(const SensePreview&) = delete;

private:
    SensePreview(const SenseContext& other, PreviewMemory memory)
        : SensePreview(other.loaded(), other.state(), other.self(), std::move(memory))
    {
        ownAnswersUsed = other.m_answersUsed;
    }
};

/// How far up its height an actor's eye is.
constexpr double eyeShare = 0.85;
/// How much of its height one who crouches has.
constexpr double crouchShare = 0.5;

/// The nodes that a tick's searches and queries expand before others have to wait.
constexpr std::size_t searchWorkATick = 3000;

/// A file's value, with an entity as whoever of that name is present.
Value valueIn(const LoadedLevel& loaded, const WorldState& state, const Literal& literal);

/// 0 for one who is absent.
double healthOf(const LoadedLevel& loaded, const WorldState& state, EntityId entity);

} // namespace waywright
