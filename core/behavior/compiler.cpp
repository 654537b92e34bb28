#include "core/behavior/compiler.h"

#include "core/behavior/action_compiler.h"
#include "core/behavior/code_generator.h"
#include "core/behavior/state_path.h"

#include <fmt/core.h>

#include <unordered_map>

namespace waywright {
namespace {

class BehaviorCompiler : Compilation {
public:
    BehaviorCompiler(const Behavior& behavior, const Vocabulary& words, double tickRate, Problems& found)
        : Compilation{declarationsOf(behavior), words, found}
    {
        program.tickRate = tickRate;
        addState(behavior.global, {}, -1, 0);
    }

    Program run() &&
    {
        // A mistake in one of these would come up again wherever it is used.
        if (!checkDeclarations())
            return {};
        for (state = 0; state < countOf(m_sources); ++state)
            compileState(*m_sources[state]);
        return std::move(program);
    }

private:
    /// Gives the lane after the last that it needs.
    int addState(const State& source, const std::string& path, int parent, int lane)
    {
        const int index = countOf(m_sources);
        int region = parent < 0 ? 0 : program.states[parent].region;
        if (parent >= 0 && program.states[parent].isParallel) {
            region = countOf(program.regions);
            program.regions.push_back(index);
        }
        program.states.push_back(
            {.parent = parent, .region = region, .lane = lane, .isParallel = source.hasRegions()});
        program.statePaths.push_back(path);
        m_sources.push_back(&source);
        m_indices[path] = index;
        int nextLane = lane;
        for (const State& child : source.states)
            nextLane = std::max(nextLane, addState(child, childPath(path, child.name), index,
                                                   source.isParallel ? nextLane : lane));
        program.states[index].end = countOf(m_sources);
        return program.laneCount = std::max(nextLane, lane + 1);
    }

    bool checkDeclarations()
    {
        const std::size_t known = problems.size();
        Compilation aside{program, vocabulary, problems};
        for (const Argument& entry : program.perception)
            aside.compileAs(Type::Number, entry.value, "'" + entry.name + "'");
        for (const Argument& entry : program.definitions) {
            if (findNamed(program.variables, entry.name) != nullptr)
                report("duplicate-name", entry.value.origin,
                       fmt::format("'{}' is both a variable and a named expression; rename one", entry.name));
            else
                aside.rootOrReport(compileExpression(entry.value.text, aside.scope()), entry.value);
        }
        return problems.size() == known;
    }

    int compileCondition(const Phrase& phrase)
    {
        return phrase.empty() ? -1 : compileAs(Type::Boolean, phrase, "a condition");
    }

    int findState(const std::string& path, const Phrase& written, bool isTarget)
    {
        if (const auto found = m_indices.find(path); found != m_indices.end() && !path.empty())
            return found->second;
        const std::string group = parentPath(path);
        std::string advice =
            m_indices.contains(group)
                ? suggestionFor(lastNameOf(path), namesOf(m_sources[m_indices.at(group)]->states))
                : "";
        const auto namesake = std::ranges::find(m_sources, lastNameOf(path), &State::name);
        if (isTarget && namesake != m_sources.end() && namesake != m_sources.begin())
            advice = fmt::format("; did you mean '/{}'?", program.statePaths[namesake - m_sources.begin()]);
        report("unknown-state", written.origin,
               fmt::format("there is no state '{}' {}{}", lastNameOf(path),
                           group.empty() ? "at the top level" : fmt::format("inside '{}'", group), advice));
        return -1;
    }

    int findInitial(const State& source)
    {
        if (source.hasRegions())
            return state + 1;
        if (source.chooses()) {
            const auto first =
                std::ranges::find_if(source.states, [](const State& each) { return !each.score.empty(); });
            if (first != source.states.end())
                return m_indices.at(childPath(program.statePaths[state], first->name));
            report("no-score", source.origin,
                   fmt::format("'select' has nothing to choose from; give '{}' a score",
                               source.states.front().name));
        } else if (source.initial.text.find('/') != std::string::npos) {
            report("unknown-state", source.initial.origin,
                   "'initial' names a substate, not a path; give that substate an 'initial' of its own");
        } else if (!source.initial.empty()) {
            return findState(childPath(program.statePaths[state], source.initial.text), source.initial,
                             false);
        } else if (!source.states.empty()) {
            report(
                "no-initial", source.origin,
                fmt::format("no state is marked to start in; add 'initial: {}'", source.states.front().name));
        } else if (state == Program::global) {
            report("no-initial", source.origin, "a behavior needs at least one state");
        }
        return -1;
    }

    void compileState(const State& source)
    {
        CompiledState& compiled = program.states[state];
        compiled.isFinal = source.isFinal;
        compiled.hasNext = !source.next.empty();
        compiled.initial = findInitial(source);
        compiled.nodes.begin = countOf(program.nodes);
        compileActionLists(source, *this);
        compiled.criteria = compileFinish(source);
        if (!source.score.empty())
            compiled.score = compileAs(Type::Number, source.score, "a score");

        compiled.transitions.begin = countOf(program.transitions);
        for (transition = 0; transition < countOf(source.transitions); ++transition)
            addTransition(source.transitions[transition],
                          compileCondition(source.transitions[transition].when));
        if (compiled.hasNext) {
            transition = Subject::nextEdge;
            if (!source.canFinish())
                report(
                    "next-without-criteria", source.next.origin,
                    "'next' needs a 'criteria' that says when to go there, or steps or regions that finish");
            addTransition(nextEdgeOf(source), compiled.criteria);
        }
        transition = -1;
        compiled.transitions.end = countOf(program.transitions);
        if (source.chooses())
            compileChoice(source);
        compiled.nodes.end = countOf(program.nodes);
        compiled.testsFailure = std::ranges::count(std::span(program.nodes).subspan(compiled.nodes.begin),
                                                   Op::StepFailed, &ExpressionNode::op) > 0;
    }

    /// From nodes, and not from text, since a variable may have taken either name.
    int compileFinish(const State& source)
    {
        int root = compileCondition(source.criteria);
        const auto orElse = [&](Op op, std::string_view name) {
            program.nodes.push_back({.op = op,
                                     .type = Type::Boolean,
                                     .end = static_cast<std::uint16_t>(name.size()),
                                     .source = countOf(program.sources),
                                     .left = state});
            program.sources.emplace_back(name);
            if (root >= 0)
                program.nodes.push_back(
                    {.op = Op::Or, .type = Type::Boolean, .left = root, .right = countOf(program.nodes) - 1});
            root = countOf(program.nodes) - 1;
        };
        if (!source.steps.empty())
            orElse(Op::StepsDone, "steps_done");
        if (source.hasRegions())
            orElse(Op::SubstateFinished, "substate_finished");
        return root;
    }

    void compileChoice(const State& source)
    {
        CompiledState& compiled = program.states[state];
        if (source.isParallel)
            report("parallel-select", source.origin,
                   "a parallel state has all its substates active, so it cannot select one; remove 'select' "
                   "or 'parallel'");
        compiled.selection = source.selection;
        compiled.margin = source.margin.value_or(State::usualMargin);
        compiled.leastTicks =
            Program::ticksIn(source.leastTime.value_or(State::usualLeastTime), program.tickRate);
        if (source.selection == Selection::Random)
            compiled.draw = compileAs(Type::Number, {"random()", source.origin}, "'select: random'");
        compiled.options.begin = countOf(program.transitions);
        for (const int substate : program.substatesOf(state)) {
            if (const Phrase& score = m_sources[substate]->score; !score.empty())
                add({.target = substate,
                     .source = state,
                     .domain = state,
                     .listedAt = CompiledTransition::option},
                    "chosen by " + score.text, score.text);
        }
        compiled.options.end = countOf(program.transitions);
    }

    /// The nearest state that is not parallel and lies strictly above both ends; or else the global one.
    [[nodiscard]] int domainOf(int target) const
    {
        int domain = std::max(program.states[state].parent, Program::global);
        while (domain != Program::global &&
               (program.states[domain].isParallel ||
                (target >= 0 && (domain == target || !program.contains(domain, target)))))
            domain = program.states[domain].parent;
        return domain;
    }

    void addTransition(const Transition& written, int when)
    {
        CompiledTransition compiled{.when = when,
                                    .event = program.intern(written.event),
                                    .holdTicks = Program::ticksIn(written.holdFor, program.tickRate),
                                    .cooldownTicks = Program::ticksIn(written.cooldown, program.tickRate),
                                    .delayTicks = Program::ticksIn(written.delay, program.tickRate),
                                    .resume = written.resume,
                                    .source = state,
                                    .listedAt = transition};
        const std::string& path = program.statePaths[state];
        if (written.to.text != previousTarget)
            compiled.target = findState(pathOfTarget(path, written.to.text), written.to, true);
        else if (program.states[std::max(program.states[state].parent, Program::global)].isParallel)
            report("unknown-state", written.to.origin,
                   "regions are all active at once, so there is no previous one; name the state to go to");
        compiled.domain = domainOf(compiled.target);
        if (compiled.holdTicks > 0 || compiled.cooldownTicks > 0)
            compiled.timer = program.takeSlots(2).begin;
        if (compiled.holdTicks > 0)
            program.holdingTransitions.push_back(countOf(program.transitions));
        if (compiled.delayTicks > 0 && written.event.empty())
            report("delay-without-event", written.origin,
                   "'delay' counts from an event, and this transition has none; give it one, or use 'for'");
        if (compiled.delayTicks > 1) {
            const std::string key = fmt::format("{} on {} to {}", path, written.event, written.to.text);
            compiled.keeper = symbolOf(fmt::format("{} {}", key, m_keeperCounts[key]++));
            program.delayedTransitions.push_back(countOf(program.transitions));
        }
        add(compiled, describeTrigger(written), written.when.text);
    }

    void add(const CompiledTransition& compiled, std::string label, const std::string& condition)
    {
        program.transitions.push_back(compiled);
        program.transitionLabels.push_back(std::move(label));
        program.conditionTexts.push_back(condition);
    }

    std::vector<const State*> m_sources;
    std::unordered_map<std::string, int> m_indices;
    std::map<std::string, int> m_keeperCounts;
};

} // namespace

std::shared_ptr<const Program> compile(const Behavior& behavior, const Vocabulary& vocabulary,
                                       double tickRate, Problems& problems)
{
    const std::size_t known = problems.size();
    Program program = BehaviorCompiler(behavior, vocabulary, tickRate, problems).run();
    if (problems.size() > known)
        return nullptr;
    generateCode(program);
    return std::make_shared<Program>(std::move(program));
}

Program declarationsOf(const Behavior& behavior)
{
    Program program{
        .name = behavior.name, .definitions = behavior.definitions, .perception = behavior.perception};
    for (const Variable& variable : behavior.variables)
        program.addVariable(variable.name, variable.value);
    return program;
}

const Argument* findArgument(const Action& action, const ActionSpec& spec, const ParameterSpec& parameter)
{
    const Argument* given = findNamed(action.arguments, parameter.name);
    return given == nullptr && &parameter == spec.parameters.data() ? findNamed(action.arguments, "") : given;
}

std::string describeTrigger(const Transition& transition)
{
    std::vector<std::string> parts;
    if (!transition.event.empty())
        parts.push_back((transition.delay > 0 ? formatNumber(transition.delay) + " s after " : "on ") +
                        transition.event);
    if (!transition.when.empty())
        parts.push_back((parts.empty() ? "" : "if ") + transition.when.text);
    if (transition.holdFor > 0)
        parts.push_back(fmt::format("{} {} s", transition.when.empty() ? "after" : "for",
                                    formatNumber(transition.holdFor)));
    return parts.empty() ? "always" : joined(parts, " ");
}

Transition nextEdgeOf(const State& state)
{
    std::vector<std::string> ends;
    if (!state.criteria.empty())
        ends.push_back(state.criteria.text);
    if (!state.steps.empty())
        ends.emplace_back("steps_done");
    if (state.hasRegions())
        ends.emplace_back("substate_finished");
    return {
        .to = state.next,
        .when = {joined(ends, " or "), state.criteria.empty() ? state.next.origin : state.criteria.origin},
        .resume = state.resume,
        .origin = state.next.origin};
}

} // namespace waywright
