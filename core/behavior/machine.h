#pragma once

#include "core/base/hash.h"
#include "core/behavior/host.h"
#include "core/behavior/program.h"
#include "core/behavior/transition_outcome.h"

#include <memory>
#include <optional>

namespace waywright {

struct MachineMemory;

/// How far a state has got with its steps.
struct StepProgress {
    int step = 0; ///< Past the last once all have succeeded.
    bool hasFailed = false;

    bool operator==(const StepProgress&) const = default;
};

/// One NPC's run of a program, by the rules in docs/behaviors.md. It is a plain value: a copy goes on
/// exactly as the original would.
class Machine {
public:
    /// The most events of one name that wait at once.
    static constexpr std::size_t mostEvents = 64;

    /// Those of one tick, in the order of their regions. They are valid until the next.
    using Taken = std::span<const TakenTransition>;

    /// Entity variables start as nobody, since only the host knows what their names mean.
    explicit Machine(std::shared_ptr<const Program> program);

    /// Runs the global `enter` and enters the initial states. Call it once, before the first tick.
    void start(Host& host);

    Taken tick(Host& host)
    {
        if (advanceClock())
            run(m_program->code.tick, host);
        return m_taken;
    }

    /// The same, and quicker for a host of a final class. It is defined in interpreter.h.
    template <typename AnyHost>
    void tickWith(AnyHost& host);

    /// A tick in two halves, so that a debugger can look between them. The first ends with the global
    /// `execute`.
    void openTick(Host& host);
    Taken finishTick(Host& host);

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
    /// Whether a transition with a delay has a copy of this one.
    [[nodiscard]] bool keepsCopyOf(const Event& event) const;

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

    [[nodiscard]] bool isActive(int state) const { return m_states[state].isActive; }
    /// In the order of the file, without the global state.
    [[nodiscard]] std::vector<int> activeStates() const;
    /// The active states with none inside them: one for each region.
    [[nodiscard]] std::vector<int> leaves() const;
    /// The first of those that lies in `state`.
    [[nodiscard]] int innermostState(int state = Program::global) const;
    /// The paths of all its leaves, with commas between.
    [[nodiscard]] std::string describeState() const;
    /// How long it has been active, or was.
    [[nodiscard]] std::int64_t ticksIn(int state) const;

    /// Of a state that has steps.
    [[nodiscard]] StepProgress progressOf(int state) const;
    /// Of a state that has a score: what it last was.
    [[nodiscard]] double scoreOf(int state) const;

    [[nodiscard]] Value variable(const CompiledVariable& variable) const;
    void setVariable(const CompiledVariable& variable, const Value& value);

    /// The present value of any part of any of the program's expressions.
    [[nodiscard]] Value evaluate(int node, Host& host) const;

    /// Quicker, for a machine that is kept only to work out expressions.
    Value evaluate(const Routine& routine, Type type, Host& host)
    {
        run(routine.entry, host);
        return valueAt({routine.result, type}, m_slots.data());
    }

    void addTo(Hasher& hasher) const;

private:
    struct StateMemory {
        int substate = -1;   ///< The active one, or the one to resume. Of a parallel state, the first.
        int lastLeft = -1;   ///< The front of the list of substates that were left,
        int leftBefore = -1; ///< and this state's successor in its parent's list.
        bool isActive = false;
        std::int64_t ticks = 0; ///< How long it has been active; while it is, less the present tick.
    };

    struct Selected {
        int transition = 0;
        int event = -1; ///< In `m_events`.
        int target = 0;
        int former = 0; ///< The substate of its domain that it leaves.
    };

    /// False once it has stopped.
    bool advanceClock()
    {
        ++m_tick;
        m_taken.clear();
        m_selected.clear(); // If a game's function threw on the last tick.
        if (!m_events.empty() && !m_stopped)
            ageEvents();
        return !m_stopped;
    }

    // machine_code.cpp
    /// Gives the status of the last action that it called.
    template <typename AnyHost>
    ActionStatus interpret(const Instruction* next, double* slots, AnyHost& host);
    ActionStatus run(const Instruction* next, double* slots, Host& host);
    ActionStatus run(int entry, Host& host)
    {
        return run(&m_program->code.instructions[entry], m_slots.data(), host);
    }
    /// Gives its result. One that does not exist does nothing, and gives true.
    double run(const Routine& routine, Host& host);
    void workOut(const Instruction& instruction, double* slots, Host& host);
    [[nodiscard]] bool isFinished(int state, double* slots, Host& host);
    [[nodiscard]] bool isSubstateFinished(int state, double* slots, Host& host);

    // machine_transitions.cpp
    [[nodiscard]] bool holds(int index, Host& host);
    [[nodiscard]] int targetOf(const CompiledTransition& transition) const;
    [[nodiscard]] bool isAlreadyThere(const CompiledTransition& transition) const;
    /// The selected transition that leaves a state which this one would too; or -1.
    [[nodiscard]] int conflictOf(int index) const;
    /// False for a global one that is already there.
    bool select(int index);
    void takeSelected(Host& host);
    void noteLeaves(int end, int domain, int& first, std::vector<int>& others) const;
    void arrive(const Selected& selected, Host& host);
    bool takeOffList(int group, int state);
    void putOnList(int group, int state);
    /// Enters the states on the way to `target` in place of the initial ones.
    void enter(int state, bool resumes, int target, Host& host);
    void enterSubstates(int state, bool resumes, int target, Host& host);
    void leave(int state, Host& host);
    void leaveSubstates(int state, Host& host);

    // machine_steps.cpp
    void runSteps(int state, Host& host);
    [[nodiscard]] bool hasFailedStep(int state) const;
    /// It has a failed step that nothing in it asks about or chooses past.
    [[nodiscard]] bool isStuck(int state) const;
    [[nodiscard]] bool isAnySubstate(int state, bool (Machine::*is)(int) const) const;

    // machine_choices.cpp: these give an option, or -1.
    int choose(int state, Host& host);
    int reconsider(int state, Host& host);
    int pickOption(int state, Host& host);
    void scoreOptions(int state, Host& host);

    // machine_events.cpp
    void ageEvents();
    [[nodiscard]] const Event& eventOf(int state) const;
    /// Null if no event that it can read carried it.
    [[nodiscard]] const Datum* datumOf(int state, Symbol name) const;
    /// Gives, for each selected transition, the events that came before its own.
    std::vector<std::vector<Event>> takeSelectedEvents();
    void dropSupersededEvents(const std::vector<Event>& older, int left, Host& host);
    [[nodiscard]] bool leadsStraightBack(int event, int left, Host& host);
    void dropKeptEvents(int state);

    // machine_examination.cpp
    void examineState(int state, int blocker, std::vector<TransitionTest>& tests, Host& host,
                      const ConditionReader& read);
    [[nodiscard]] TransitionTest testAlone(int index, const ConditionReader& read);
    TransitionTest trySelecting(int index);

    // machine_memory.cpp
    std::vector<bool> recallStates(const MachineMemory& memory);
    void reactivate(const std::vector<bool>& wasActive, Host& host);

    std::shared_ptr<const Program> m_program;
    std::vector<double> m_slots;
    std::vector<StateMemory> m_states;
    std::vector<Event> m_events;
    std::vector<Selected> m_selected;
    std::vector<TakenTransition> m_taken;
    std::int64_t m_tick = 0;
    int m_testedEvent = -1; ///< The one in `m_events` that a `when` is looking at.
    bool m_stopped = false;
    std::vector<Event> m_takenEvents; ///< For each region: the last one, with the data of all so far.
};

} // namespace waywright
