#pragma once

#include "core/simulation/happening.h"
#include "core/simulation/sense_context.h"
#include "core/simulation/standard_vocabulary.h"

namespace waywright {

struct Way;

/// One actor's part of one tick: the host of its machine, and the means by which the standard actions
/// reach the world.
class Turn final : public SenseContext {
public:
    /// With no `happenings`, nothing is recorded.
    Turn(const LoadedLevel& loaded, WorldState& state, EntityId self, Happenings* happenings);

    ActionStatus act(const ActionRequest& request) override;
    void share(const CompiledVariable& variable, const Value& value) override;
    void stepFailed(int state, int step) override;
    void stateLeft(int state) override;
    void apply(const Effect& effect, const ActionRequest* request) override;
    void charge(std::size_t work) override;
    void keep(const Pick& pick, QueryReport* report) override;
    void eventSuperseded(const Event& event) override { note(Happening::Kind::EventSuperseded, event); }

    [[nodiscard]] WorldState& state() const { return m_changing; }
    [[nodiscard]] Actor& actor() const { return m_changing.actors[self()]; }

    void setHealth(EntityId entity, double health) const;

    /// How the action that is running stands. One that says nothing has succeeded.
    void report(ActionStatus status, std::string reason = {}) { m_report = {status, std::move(reason)}; }

    /// Turns toward a point. It does so while it walks too, if the walk is another region's.
    void face(int state, const glm::dvec3& point);
    /// Call it once the machine has run.
    void settleGaze() const;

    /// Tells the actor to walk to a place until `state` is left or another order comes.
    void order(int state, const Value& place, double pace, double within = 0,
               IfNoPath ifNoPath = IfNoPath::Stop) const
    {
        order({state, place, pace, within, ifNoPath});
    }
    void order(const GivenOrder& given) const;
    /// One who has been sent somewhere by the designer goes there first.
    void orderOrDefer(const GivenOrder& given) const;
    void cancelOrder() const;

    /// Whether the present order has ended as `status` at `goal`.
    [[nodiscard]] bool hasEnded(const glm::dvec3& goal, Walker::Status status) const;

    /// Searches without setting out. Only a failure is recorded, since an order follows a success.
    [[nodiscard]] Way tryWayTo(const glm::dvec3& goal) const;

    /// Plans if need be, and gives how far it should walk on this tick.
    [[nodiscard]] double prepareToWalk() const;

    /// Searches, and sets out or fails. If it may not search, it stands until it may.
    void plan(const glm::dvec3& goal) const;

    /// Plans again, round bodies that will not make way. It has met the last of them.
    void planRound(std::span<const EntityId> blockers) const;

    /// Hits a target that is in reach with nothing solid between, unless the last blow was too recent.
    /// It is running while it waits for that.
    ActionReport strike(EntityId target, double damage, double cooldown,
                        double range) const; // NOLINT(modernize-use-nodiscard)

    /// An event from this actor, that happens here and now.
    [[nodiscard]] Event eventNamed(Symbol name, double lifetime = usualEventLifetime) const;
    /// Tells the history, and a game that listens. Call it once for each event, however many are sent it.
    void publish(const Event& event, Raising reach) const;

    void send(EntityId receiver, const Event& event) const;

    /// Publishes it, and sends it to this actor and, if `tellsEveryone`, to all whose behavior has a
    /// transition on it.
    void announce(const Event& event, bool tellsEveryone) const;

    template <typename Detail>
    void note(Happening::Kind kind, Detail detail) const
    {
        if (m_happenings != nullptr)
            m_happenings->emplace_back(m_changing.tick, self(), kind, std::move(detail));
    }

private:
    /// It forgets those who have moved since. True if there were any.
    bool forgetMovedBlockers() const; // NOLINT(modernize-use-nodiscard)
    [[nodiscard]] Way wayRoundBlockers(const glm::dvec3& goal) const;
    void noteSearch(const Way& way) const;

    /// For an order whose search has failed. It sets the order's aim.
    [[nodiscard]] Way nextBestWay(const Way& failed) const;
    void runStandardAction(const ActionRequest& request);
    /// False if a region that is listed earlier has them.
    bool takeLegs(int state);
    void reportWalk(const ActionRequest& request);
    /// A step's order ends with it. After a failure, `path_failed` goes on holding.
    void endOrderOfStep(int state) const;
    void noteGamesAction(const ActionRequest& request) const;
    /// Applies the effects of the actor's next recorded action. False if it ran no standard one.
    bool replayNextAction(Symbol name, const ActionRequest* request);

    WorldState& m_changing;
    Happenings* m_happenings;
    ActionReport m_report;
    bool m_hasStepOrdered = false;
    int m_legsTakenBy = MoveOrder::nobodys;           ///< The state that has given an order in this turn.
    std::optional<std::pair<int, glm::dvec3>> m_gaze; ///< A state, and the way that it has turned.
};

} // namespace waywright
