#pragma once

#include "core/base/hash.h"
#include "core/behavior/program.h"
#include "core/behavior/transition_outcome.h"
#include "core/behavior/vocabulary.h"

#include <memory>
#include <optional>

namespace waywright {

struct MachineMemory;

struct Event {
    Symbol name = Symbol::Empty;
    EntityId sender = nobody;
    glm::dvec3 position{0};
    std::int64_t raisedAt = 0;   ///< It is seen from the tick after this one,
    std::int64_t lastSeenAt = 0; ///< until a transition takes it or this tick has passed.
};

/// One NPC's run of a program, by the rules in docs/behaviors.md. It is a plain value: a copy goes on
/// exactly as the original would.
class Machine {
public:
    /// The most events of one name that wait at once.
    static constexpr std::size_t mostEvents = 64;

    /// Entity variables start as nobody, since only the host knows what their names mean.
    explicit Machine(std::shared_ptr<const Program> program);

    /// Runs the global `enter` and enters the initial states. Call it once, before the first tick.
    void start(Host& host);
    /// The transition taken, valid until the next tick; or null. Returning it by value took a third of a
    /// tick.
    const TakenTransition* tick(Host& host);
    /// A tick in two halves, so that a debugger can look between them. The first ends with the global
    /// `execute`.
    void openTick(Host& host);
    const TakenTransition* finishTick(Host& host);

    /// A tick on which it runs its actions and its timers, but tests no transition. Events wait for one that
    /// does.
    void coast(Host& host);

    /// Before it starts, so that it counts the same ticks as the world that it joins.
    void setClock(std::int64_t tick) { m_tick = tick; }

    /// Replaces each entity in its variables and events.
    void mapEntities(const std::function<EntityId(EntityId)>& replacementOf);

    /// Gives the truth of a transition's condition at the moment that it is called, and changes nothing.
    using ConditionReader = std::function<bool(int transition)>;

    /// In place of `finishTick`, and on a copy: how each of the program's transitions fares.
    std::vector<TransitionTest> examine(Host& host, const ConditionReader& read);

    /// An event that it does not await is dropped. Gives the oldest of its name, if that had to make room.
    std::optional<Event> deliver(const Event& event);
    [[nodiscard]] bool awaits(Symbol event) const;
    [[nodiscard]] std::span<const Event> events() const { return m_events; }

    /// A copy that runs `program`, which is this one's with more variables and expressions at the end.
    [[nodiscard]] Machine extendedTo(std::shared_ptr<const Program> program) const;

    // To go on under an edited behavior, a machine leaves the states that are gone, and a new one recalls its
    // memory. Each `vocabulary` is the one that the machine's own program was compiled against.
    void leaveStatesMissingFrom(const Program& program, Host& host);
    [[nodiscard]] MachineMemory memory(const Vocabulary& vocabulary) const;
    /// On a machine that has not started. What the program has no place for is dropped. An active state that
    /// is left with no active substate enters its initial one.
    void recall(const MachineMemory& memory, const Vocabulary& vocabulary, Host& host);

    [[nodiscard]] const Program& program() const { return *m_program; }
    [[nodiscard]] bool hasStarted() const { return isActive(Program::global); }
    [[nodiscard]] std::int64_t tickCount() const { return m_tick; }
    [[nodiscard]] bool hasStopped() const { return m_stopped; }

    /// Outermost first, without the global state.
    [[nodiscard]] std::vector<int> activeStates() const;
    [[nodiscard]] int innermostState() const { return m_innermost; }
    [[nodiscard]] bool isActive(int state) const { return m_states[state].isActive; }

    [[nodiscard]] Value variable(const CompiledVariable& variable) const;
    void setVariable(const CompiledVariable& variable, const Value& value);

    /// The present value of any part of any of the program's expressions.
    [[nodiscard]] Value evaluate(int node, Host& host) const;

    void addTo(Hasher& hasher) const;

private:
    struct StateMemory {
        int substate = -1;   ///< The active one, or the one to resume.
        int lastLeft = -1;   ///< The front of the list of substates that were left,
        int leftBefore = -1; ///< and this state's successor in its parent's list.
        bool isActive = false;
        std::int64_t ticks = 0; ///< How long it has been active; while it is, less the present tick.
    };

    [[nodiscard]] double scalar(int index, Host& host) const;
    [[nodiscard]] double compute(const ExpressionNode& node, Host& host) const;
    [[nodiscard]] glm::dvec3 position(int index, Host& host) const;
    [[nodiscard]] Value sense(const ExpressionNode& node, Host& host) const;
    [[nodiscard]] bool isSubstateFinished(int state, Host& host) const;

    void run(IndexRange actions, int state, Host& host);
    void runInFull(const CompiledAction& action, int state, Host& host);
    void advanceClock(Host& host);
    void executeActiveStates(Host& host);
    const TakenTransition* decideAndExecute(Host& host);
    void countHeldTick(const CompiledTransition& transition, Host& host);
    [[nodiscard]] TransitionTest testAlone(int index, const ConditionReader& read);
    [[nodiscard]] bool mayLeave() const;
    [[nodiscard]] int pick(Host& host);
    [[nodiscard]] bool holds(const CompiledTransition& transition, Host& host);
    [[nodiscard]] int targetOf(const CompiledTransition& transition, int group) const;
    void take(const CompiledTransition& transition, Host& host);
    void dropSupersededEvents(int count, int left, Host& host);
    [[nodiscard]] bool leadsStraightBack(int event, int left, Host& host);
    bool takeOffList(int group, int state);
    void enter(int state, bool resumes, Host& host);
    void leave(int state, Host& host);
    bool recallStates(const MachineMemory& memory);
    void reactivate(Host& host);

    std::shared_ptr<const Program> m_program;
    std::vector<double> m_slots;
    std::vector<StateMemory> m_states;
    std::vector<Event> m_events;
    std::int64_t m_tick = 0;
    int m_testedEvent = -1; ///< The one in `m_events` that a `when` is looking at.
    int m_innermost = Program::global;
    bool m_stopped = false;
    TakenTransition m_taken;
    Event m_takenEvent;
};

} // namespace waywright
