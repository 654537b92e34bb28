#include "core/behavior/code_generator.h"

#include "core/behavior/expression_coder.h"

namespace waywright {
namespace {

/// A tick is one run of instructions: the global `execute`, the timers, the tests of the active states, the
/// transitions selected, and the actions of the active states. Tests and actions are each laid out as the
/// states are, so that a state goes on into its active substate, and an innermost one into the next region.
class CodeGenerator {
public:
    explicit CodeGenerator(Program& program) : m_program(program), m_code(program.code), m_coder(program) {}

    void run()
    {
        m_code.states.resize(m_program.states.size());
        m_code.conditions.resize(m_program.transitions.size());
        m_code.tick = m_coder.here();
        addActions(Program::global, m_program.states[Program::global].execute);
        m_code.decision = m_coder.here();
        addTimers();
        const Exits untaken = addPass(Op::TestInside, &StateCode::tests, &CodeGenerator::addTests, Op::Take);
        const int endOfTests = m_coder.here();
        for (const int exit :
             addPass(Op::RunInside, &StateCode::actions, &CodeGenerator::addExecution, Op::End))
            m_code.instructions[exit] = {};
        goStraightToActions(untaken);
        shortenSkips({m_code.decision, endOfTests});
        m_code.opening = routineOf(Program::global, m_program.states[Program::global].execute);
        for (int state = 0; state < std::ssize(m_program.states); ++state)
            addRoutines(state);
    }

private:
    /// Instructions that go to whatever follows a state's part of a pass.
    using Exits = std::vector<int>;
    using AddOwn = void (CodeGenerator::*)(int state, Exits& exits);

    /// Gives the skips that end it after an innermost state.
    Exits addPass(Op inside, int StateCode::*entry, AddOwn addOwn, Op last)
    {
        Exits exits;
        addState(Program::global, inside, entry, addOwn, exits);
        landAll(exits);
        m_coder.emit(last);
        std::erase_if(exits, [this](int exit) { return m_code.instructions[exit].op != Op::Skip; });
        return exits;
    }

    /// With no regions, the end of an innermost state's tests means that nothing was selected, and says which
    /// states are active.
    void goStraightToActions(const Exits& untaken)
    {
        for (const int exit : m_program.laneCount == 1 ? untaken : Exits()) {
            const int leaf = m_code.instructions[exit].a;
            int first = leaf;
            for (int state = leaf; state > Program::global; state = m_program.states[state].parent) {
                if (m_program.states[state].execute.size() > 0 || !m_program.states[state].stepList.empty())
                    first = state;
            }
            m_code.instructions[exit].to = m_code.states[first].actions - exit - 1;
        }
    }

    /// A skip to a skip goes where that one does.
    void shortenSkips(IndexRange range)
    {
        for (int index = range.end - 1; index >= range.begin; --index) {
            Instruction& skip = m_code.instructions[index];
            if (skip.op < Op::Skip || skip.op > Op::SkipIfNoEvent)
                continue;
            if (const Instruction& target = m_code.instructions[index + 1 + skip.to]; target.op == Op::Skip)
                skip.to += 1 + target.to;
        }
    }

    void addState(int state, Op inside, int StateCode::*entry, AddOwn addOwn, Exits& exits)
    {
        m_code.states[state].*entry = m_coder.here();
        (this->*addOwn)(state, exits);
        const std::vector<int> substates = m_program.substatesOf(state);
        const bool isParallel = m_program.states[state].isParallel;
        if (substates.empty())
            exits.push_back(m_coder.emit(Op::Skip, 0, state));
        else if (!isParallel)
            m_coder.emit(inside, 0, state);
        for (const int substate : substates) {
            const bool hasRegionAfter = isParallel && substate != substates.back();
            Exits toNextRegion;
            addState(substate, inside, entry, addOwn, hasRegionAfter ? toNextRegion : exits);
            landAll(toNextRegion);
        }
    }

    void landAll(const Exits& exits)
    {
        for (const int exit : exits) {
            if (Instruction& instruction = m_code.instructions[exit]; instruction.op >= Op::Select)
                instruction.to = m_coder.here();
            else
                m_coder.land(exit);
        }
    }

    /// Apart from the tests, so that a timer runs even on a tick when another transition comes first.
    void addTimers()
    {
        for (const int index : m_program.holdingTransitions) {
            const CompiledTransition& transition = m_program.transitions[index];
            const int skip = m_coder.emit(Op::SkipIfLeft, 0, transition.source);
            m_coder.startOn(transition.source);
            const bool isNegated = transition.when >= 0 && m_program.nodes[transition.when].op == Op::Not;
            const int condition =
                transition.when < 0
                    ? m_coder.constant(1)
                    : m_coder.add(isNegated ? m_program.nodes[transition.when].left : transition.when);
            m_coder.emit(Op::CountHeld, transition.timer, condition, 0, !isNegated);
            m_coder.land(skip);
        }
    }

    /// Gives the skips past it.
    Exits addTest(int index, Exits& exits)
    {
        const CompiledTransition& transition = m_program.transitions[index];
        Exits skips;
        m_coder.startOn(transition.source);
        if (transition.isPlain() && transition.when >= 0)
            m_coder.addSkips(transition.when, false, skips);
        if (transition.holdTicks > 0)
            skips.push_back(
                m_coder.emit(Op::SkipIfLess, 0, transition.timer, m_coder.constant(transition.holdTicks)));
        exits.push_back(m_coder.emit(transition.isPlain() ? Op::Select : Op::SelectIfDue, 0, 0, index));
        return skips;
    }

    void addTests(int state, Exits& exits)
    {
        const CompiledState& compiled = m_program.states[state];
        Exits pastEvents; // One skip serves all in a row that need an event.
        for (int index = compiled.transitions.begin; index < compiled.transitions.end; ++index) {
            if (m_program.transitions[index].event == Symbol::Empty)
                landAll(std::exchange(pastEvents, {}));
            else if (pastEvents.empty())
                pastEvents.push_back(m_coder.emit(Op::SkipIfNoEvent));
            landAll(addTest(index, exits));
        }
        landAll(pastEvents);
        if (compiled.options.size() > 0)
            exits.push_back(m_coder.emit(Op::Choose, 0, state));
        if (state == Program::global)
            m_code.afterGlobals = m_coder.here();
    }

    void addExecution(int state, Exits& /*exits*/)
    {
        if (state != Program::global)
            addActions(state, m_program.states[state].execute);
        if (!m_program.states[state].stepList.empty())
            m_coder.emit(Op::Step, 0, state);
    }

    void addActions(int state, IndexRange actions, bool isStep = false)
    {
        for (int index = actions.begin; index < actions.end; ++index) {
            const CompiledAction& action = m_program.actions[index];
            const std::vector<int> operands(m_program.operands.begin() + action.operands.begin,
                                            m_program.operands.begin() + action.operands.end);
            m_coder.startOn(state);
            if (action.action != CompiledAction::assignment) {
                const CallSite site{.callee = action.action,
                                    .memory = action.slots,
                                    .isAction = true,
                                    .isStep = isStep,
                                    .data = action.data};
                m_coder.emit(Op::Act, 0, m_coder.addCall(site, operands, action.latch));
                continue;
            }
            m_coder.assign(action.slots.begin, operands[0]);
            const auto variable = std::ranges::lower_bound(m_program.variables, action.slots.begin, {},
                                                           &CompiledVariable::slot);
            if (variable->isOfTeam)
                m_coder.emit(Op::Share, 0, static_cast<int>(variable - m_program.variables.begin()));
        }
    }

    Routine routineOf(int state, IndexRange actions, bool isStep = false)
    {
        if (actions.size() == 0)
            return {};
        const int entry = m_coder.here();
        addActions(state, actions, isStep);
        m_coder.emit(Op::End);
        return {entry};
    }

    Routine routineOfNode(int state, int node, bool keepsResult = false)
    {
        if (node < 0)
            return {};
        m_coder.startOn(state);
        Routine routine{m_coder.here(), m_coder.add(node)};
        if (keepsResult) {
            const int kept = m_program.takeSlots(1).begin;
            m_coder.copy(kept, std::exchange(routine.result, kept), Type::Number);
        }
        m_coder.emit(Op::End);
        return routine;
    }

    void addRoutines(int state)
    {
        const CompiledState& compiled = m_program.states[state];
        StateCode& code = m_code.states[state];
        code.enter = routineOf(state, compiled.enter);
        code.exit = routineOf(state, compiled.exit);
        code.criteria = routineOfNode(state, compiled.criteria);
        code.score = routineOfNode(state, compiled.score, true);
        code.draw = routineOfNode(state, compiled.draw);
        for (const CompiledStep& step : compiled.stepList)
            code.steps.push_back(routineOf(state, step.actions, true));
        for (int index = compiled.transitions.begin; index < compiled.transitions.end; ++index)
            m_code.conditions[index] = routineOfNode(state, m_program.transitions[index].when);
    }

    Program& m_program;
    Code& m_code;
    ExpressionCoder m_coder;
};

} // namespace

void generateCode(Program& program)
{
    program.lastingSlots = static_cast<int>(program.slots.size());
    CodeGenerator(program).run();
}

void generateCodeOf(int root, Program& program)
{
    ExpressionCoder(program).add(root);
}

} // namespace waywright
