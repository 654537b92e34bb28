#include "core/behavior/checks/logic.h"
#include "core/behavior/checks/warnings.h"
#include "core/behavior/compiler.h"
#include "core/behavior/state_path.h"

#include <fmt/core.h>

namespace waywright {
namespace {

using Formula = Logic::Formula;

std::string asExample(const std::string& values)
{
    return values.empty() ? "" : ", as with " + values;
}

class ConditionChecker {
public:
    ConditionChecker(const Behavior& behavior, const Program& program, const Vocabulary& vocabulary,
                     Problems& problems)
        : m_behavior(behavior), m_program(program), m_logic(program, vocabulary), m_problems(problems),
          m_arrivals(program.states.size())
    {
        forEachState(behavior.global,
                     [this](const State& state, const std::string&) { m_sources.push_back(&state); });
        for (int index = 0; index < std::ssize(program.transitions); ++index) {
            if (at(index).target >= 0 && !at(index).isOption())
                m_arrivals[at(index).target].push_back(index);
        }
    }

    void run()
    {
        for (int state = 0; state < std::ssize(m_program.states); ++state) {
            const State& source = sourceOf(state);
            if (source.next.empty() && m_logic.isImpossible(m_logic.of(m_program.states[state].criteria)))
                warnNeverTrue(source.criteria,
                              {Subject::Kind::State, m_behavior.name, m_program.statePaths[state]});
        }
        for (int index = 0; index < std::ssize(m_program.transitions); ++index) {
            if (at(index).isOption())
                continue;
            if (m_logic.isImpossible(conditionOf(index))) {
                warnNeverTrue(written(index).when, subjectOf(index));
                continue;
            }
            checkShadowing(index);
            checkPingPong(index);
        }
        for (int state = Program::global + 1; state < std::ssize(m_program.states); ++state)
            checkRingsFrom(state);
    }

private:
    [[nodiscard]] const CompiledTransition& at(int index) const { return m_program.transitions[index]; }
    [[nodiscard]] const State& sourceOf(int state) const { return *m_sources[state]; }
    Formula conditionOf(int index) { return m_logic.of(at(index).when); }

    [[nodiscard]] Transition written(int index) const
    {
        const State& source = sourceOf(at(index).source);
        return at(index).listedAt == Subject::nextEdge ? nextEdgeOf(source)
                                                       : source.transitions[at(index).listedAt];
    }

    [[nodiscard]] Subject subjectOf(int index) const
    {
        return {Subject::Kind::Transition, m_behavior.name, m_program.statePaths[at(index).source],
                at(index).listedAt};
    }

    [[nodiscard]] std::string nameOf(int index) const
    {
        return fmt::format("the {}transition to '{}' ({})",
                           at(index).source == Program::global ? "global " : "", written(index).to.text,
                           m_program.transitionLabels[index]);
    }

    void warnNeverTrue(const Phrase& condition, Subject subject)
    {
        m_problems.push_back(
            {Severity::Warning,
             "never-true",
             {condition.origin,
              fmt::format("no values make '{}' true; check its bounds, and whether an 'and' should be 'or'",
                          condition.text)},
             std::move(subject)});
    }

    /// The transitions that are tested before `index`, in order.
    [[nodiscard]] std::vector<int> rivalsOf(int index) const
    {
        std::vector<int> rivals;
        for (int state = at(index).source; state >= 0; state = m_program.states[state].parent) {
            const IndexRange range = m_program.states[state].transitions;
            for (int rival = std::min(range.end, index) - 1; rival >= range.begin; --rival)
                rivals.push_back(rival);
        }
        std::ranges::reverse(rivals);
        return rivals;
    }

    /// Whether `rival` is a global transition whose target may be active when `index` is tested, so that it
    /// only skips the later global ones.
    [[nodiscard]] bool shields(int rival, int index) const
    {
        return at(rival).source == Program::global && at(index).source != Program::global &&
               at(rival).target >= 0 &&
               (m_program.laneCount > 1 || !m_program.areApart(at(rival).target, at(index).source));
    }

    /// When `index` gets its turn, if only the rivals for which `counts` holds can come first.
    template <typename Counts>
    Formula turnOf(int index, bool anyShields, Counts counts)
    {
        const std::vector<int> rivals = rivalsOf(index);
        Formula pastGlobals = Logic::always;
        Formula pastOthers = Logic::always;
        for (const int rival : std::vector<int>(rivals.rbegin(), rivals.rend())) {
            Formula& past = at(rival).source == Program::global ? pastGlobals : pastOthers;
            if (shields(rival, index))
                past = anyShields || at(rival).isPlain() ? m_logic.either(conditionOf(rival), past) : past;
            else if (counts(rival))
                past = m_logic.both(past, m_logic.negated(conditionOf(rival)));
        }
        return m_logic.both(pastGlobals, pastOthers);
    }

    void checkShadowing(int index)
    {
        const auto holdsWheneverItCan = [&](int rival) {
            const CompiledTransition& other = at(rival);
            const bool mayStay =
                other.source == Program::global && other.target == CompiledTransition::previous;
            return other.timer < 0 && !mayStay &&
                   (other.event == Symbol::Empty ||
                    (other.event == at(index).event && other.keeper == at(index).keeper));
        };
        const Formula own = conditionOf(index);
        if (!m_logic.isImpossible(m_logic.both(own, turnOf(index, true, holdsWheneverItCan))))
            return;
        std::vector<std::string> names;
        for (const int rival : rivalsOf(index)) {
            if (holdsWheneverItCan(rival) && !shields(rival, index) &&
                !m_logic.isImpossible(m_logic.both(own, conditionOf(rival))))
                names.push_back(nameOf(rival));
        }
        m_problems.push_back(
            {Severity::Warning,
             "shadowed-transition",
             {written(index).origin, fmt::format("{} is never taken, since {} comes first whenever it "
                                                 "holds{}; test it earlier, or narrow the other",
                                                 nameOf(index), joined(names, " or "),
                                                 asExample(m_logic.exampleOf(own).value_or("")))},
             subjectOf(index)});
    }

    /// `back` leaves a state, and a transition by name brings the NPC straight there again.
    void checkPingPong(int back)
    {
        const int state = at(back).source;
        if (state == Program::global || !at(back).isPlain() || at(back).target == state)
            return;
        for (const int forth : m_arrivals[state]) {
            const bool isGlobal = at(forth).source == Program::global;
            const bool isReturned = at(back).target == CompiledTransition::previous || isGlobal ||
                                    (at(back).target == at(forth).source && forth < back);
            const bool isPair = (joinsSiblings(forth) && joinsSiblings(back)) ||
                                (!isGlobal && at(back).target == at(forth).source && crossesLevels(back));
            if (at(forth).source == state || !at(forth).isPlain() || !isPair || !isReturned)
                continue;
            int other = isGlobal ? at(back).target : at(forth).source;
            if (other == CompiledTransition::previous)
                other = m_program.states[Program::global].initial;
            if (other != state && reportIfEndless(forth, back, other))
                return;
        }
    }

    /// When it is taken, while no event is waiting.
    Formula firingOf(int index)
    {
        const auto needsNoEvent = [&](int rival) { return at(rival).event == Symbol::Empty; };
        return m_logic.both(conditionOf(index), turnOf(index, false, needsNoEvent));
    }

    /// Others restart more states than their own two, which is not reasoned about.
    [[nodiscard]] bool joinsSiblings(int index) const
    {
        const CompiledTransition& transition = at(index);
        return !m_program.states[transition.domain].isParallel &&
               transition.domain == std::max(m_program.states[transition.source].parent, Program::global) &&
               (transition.target < 0 || m_program.states[transition.target].parent == transition.domain);
    }

    /// From one branch to another, within a region.
    [[nodiscard]] bool crossesLevels(int index) const
    {
        const CompiledTransition& transition = at(index);
        return m_program.areApart(transition.source, transition.target) &&
               m_program.states[transition.source].region == m_program.states[transition.target].region;
    }

    [[nodiscard]] bool handsOn(int index) const
    {
        const CompiledTransition& transition = at(index);
        const CompiledState& source = m_program.states[transition.source];
        return transition.isPlain() && joinsSiblings(index) && transition.source != Program::global &&
               transition.target >= 0 && !(source.isFinal && source.parent == Program::global);
    }

    /// A ring of three or more siblings is looked for from the first of them, so that it is found once.
    void checkRingsFrom(int first)
    {
        std::set<int> leadBack;
        for (std::vector<int> pending{first}; !pending.empty() && m_ringBudget > 0;) {
            const int state = pending.back();
            pending.pop_back();
            --m_ringBudget;
            for (const int index : m_arrivals[state]) {
                if (at(index).source > first && handsOn(index) && leadBack.insert(at(index).source).second)
                    pending.push_back(at(index).source);
            }
        }
        std::vector<int> ring;
        if (leadBack.size() >= 2)
            extendRing(ring, first, leadBack, Logic::always, Logic::always);
    }

    /// `open` has the states that may still join. True once a ring has been reported.
    bool extendRing(std::vector<int>& ring, int state, std::set<int>& open, Formula triggers, Formula endless)
    {
        const IndexRange range = m_program.states[state].transitions;
        for (int index = range.begin; index < range.end && m_ringBudget > 0; ++index) {
            const int target = at(index).target;
            const bool closes = ring.size() >= 2 && target == at(ring.front()).source;
            if (!handsOn(index) || !(closes || open.contains(target)))
                continue;
            m_ringBudget -= static_cast<int>(ring.size()) + 1;
            const Formula moreTriggers = m_logic.both(triggers, conditionOf(index));
            if (!m_logic.isSteady(moreTriggers))
                continue;
            const Formula moreEndless = m_logic.both(endless, firingOf(index));
            if (m_logic.isImpossible(moreEndless))
                continue;
            ring.push_back(index);
            open.erase(target);
            if (closes ? reportRing(ring, moreEndless)
                       : extendRing(ring, target, open, moreTriggers, moreEndless))
                return true;
            if (!closes)
                open.insert(target);
            ring.pop_back();
        }
        return false;
    }

    bool reportRing(const std::vector<int>& ring, Formula endless)
    {
        const auto example = m_logic.exampleOf(endless);
        const std::set<std::string> variables = m_logic.variablesIn(endless);
        std::vector<std::string> names;
        for (const int index : ring) {
            if (!example || changesAny(at(index).source, variables))
                return false;
            names.push_back("'" + m_program.statePaths[at(index).source] + "'");
        }
        m_problems.push_back(
            {Severity::Warning,
             "ping-pong",
             {written(ring.back()).origin,
              fmt::format("{} and {} hand round on every tick{}; narrow one of their conditions, "
                          "or add a hold time or a cooldown",
                          joined({names.begin(), names.end() - 1}, ", "), names.back(), asExample(*example))},
             subjectOf(ring.back())});
        return true;
    }

    bool reportIfEndless(int forth, int back, int other)
    {
        const int state = at(back).source;
        const Formula triggers = m_logic.both(conditionOf(forth), conditionOf(back));
        const int left = m_program.substateToward(at(back).domain, state);
        const int entered = m_program.substateToward(at(back).domain, other);
        const bool stops = at(back).domain == Program::global &&
                           (m_program.states[left].isFinal || m_program.states[entered].isFinal);
        if (stops || !m_logic.isSteady(triggers))
            return false;
        const Formula endless = m_logic.both(firingOf(forth), firingOf(back));
        const auto example = m_logic.exampleOf(endless);
        if (!example || changesAny(left, m_logic.variablesIn(endless)) ||
            changesAny(entered, m_logic.variablesIn(endless)))
            return false;
        m_problems.push_back(
            {Severity::Warning,
             "ping-pong",
             {written(back).origin,
              fmt::format("'{}' and '{}' hand over to each other on every tick{}; leave a gap between '{}' "
                          "and '{}', or add a hold time or a cooldown",
                          m_program.statePaths[other], m_program.statePaths[state], asExample(*example),
                          m_program.transitionLabels[forth], m_program.transitionLabels[back])},
             subjectOf(back)});
        return true;
    }

    [[nodiscard]] bool changesAny(int state, const std::set<std::string>& variables) const
    {
        for (int inner = state; inner < m_program.states[state].end; ++inner) {
            if (std::ranges::any_of(variablesSetBy(m_program.states[inner], m_program),
                                    [&](const std::string& name) { return variables.contains(name); }))
                return true;
        }
        return false;
    }

    const Behavior& m_behavior;
    const Program& m_program;
    Logic m_logic;
    Problems& m_problems;
    std::vector<const State*> m_sources;
    std::vector<std::vector<int>> m_arrivals; ///< For each state, the transitions that name it.
    /// A dense graph has too many rings to try them all on every edit.
    std::ptrdiff_t m_ringBudget = 20000 + 2 * std::ssize(m_program.states);
};

} // namespace

void warnOfConditions(const Behavior& behavior, const Program& program, const Vocabulary& vocabulary,
                      Problems& problems)
{
    ConditionChecker(behavior, program, vocabulary, problems).run();
}

} // namespace waywright
