#include "core/simulation/project_checks.h"

#include "core/behavior/checks/warnings.h"
#include "core/behavior/compiler.h"
#include "core/behavior/inheritance.h"
#include "core/behavior/state_path.h"
#include "core/level/level_checks.h"
#include "core/level/project_edits.h"
#include "core/simulation/scenarios/scenario_checks.h"
#include "core/simulation/side/side_motion.h"
#include "core/simulation/standard_vocabulary.h"

#include <fmt/core.h>

namespace waywright {
namespace {

struct Checked {
    Behavior resolved;
    std::shared_ptr<const Program> program; ///< Null if it has an error.
};

void addTextValues(const std::vector<Variable>& variables, std::set<std::string>& texts)
{
    for (const Variable& variable : variables) {
        if (const auto* text = std::get_if<std::string>(&variable.value))
            texts.insert(*text);
    }
}

/// Generous: any text that an action or a variable holds might be raised, by Waywright or by the game.
std::set<std::string> eventsRaisedIn(const Project& project, const std::vector<Checked>& behaviors)
{
    std::set<std::string> events(project.settings.events.begin(), project.settings.events.end());
    events.insert(std::string(hitEvent));
    for (const auto& [name, level] : project.levels) {
        for (const Spawn& spawn : level->spawns)
            addTextValues(spawn.variables, events);
        if (findNamed(level->spawns, playerName) != nullptr) // Who can throw one.
            events.insert(std::string(noiseEvent));
        if (level->isSideView)
            std::ranges::for_each(mishapEvents, [&](std::string_view event) { events.emplace(event); });
        for (const Zone& zone : level->zones)
            events.insert(zone.event);
        for (const Route& route : level->routes) {
            for (const Waypoint& waypoint : route.waypoints)
                events.insert(waypoint.event);
        }
    }
    const auto addFrom = [&](std::string_view, const Actions& actions) {
        for (const Action& action : actions) {
            if (action.name == "make_noise")
                events.insert(std::string(noiseEvent));
            for (const Argument& argument :
                 action.name == "log" ? std::vector<Argument>() : action.arguments) {
                const std::string& text = argument.value.text;
                events.insert(text.size() > 2 && (text[0] == '\'' || text[0] == '"')
                                  ? text.substr(1, text.size() - 2)
                                  : text);
            }
        }
    };
    for (const Checked& behavior : behaviors) {
        addTextValues(behavior.resolved.variables, events);
        forEachState(behavior.resolved.global,
                     [&](const State& state, const std::string&) { forEachActionList(state, addFrom); });
    }
    return events;
}

Problem unraisedEvent(const std::string& event, const Origin& origin, Subject subject)
{
    return {
        Severity::Warning,
        "unraised-event",
        {origin, fmt::format("nobody raises the event '{}'; raise it somewhere, or list it among the game's "
                             "events in the project's settings",
                             event)},
        std::move(subject)};
}

void warnOfUnraisedEvents(const Level& level, const std::set<std::string>& raised, Problems& problems)
{
    for (const Prop& prop : level.props) {
        const Door door = prop.door.value_or(Door());
        for (const std::string& event : std::set{door.opensOn, door.closesOn}) {
            if (!event.empty() && !raised.contains(event))
                problems.push_back(
                    unraisedEvent(event, prop.origin, {Subject::Kind::Prop, level.name, prop.name}));
        }
    }
}

void warnOfUnraisedEvents(const Behavior& behavior, const std::set<std::string>& raised, Problems& problems)
{
    forEachState(behavior.global, [&](const State& state, const std::string& path) {
        for (int index = 0; index < std::ssize(state.transitions); ++index) {
            const Transition& transition = state.transitions[index];
            if (!transition.event.empty() && !raised.contains(transition.event))
                problems.push_back(unraisedEvent(transition.event, transition.origin,
                                                 {Subject::Kind::Transition, behavior.name, path, index}));
        }
    });
}

/// For each behavior, its own program and those of its heirs.
using ProgramsByAncestor = std::map<std::string, std::vector<const Program*>>;

ProgramsByAncestor programsByAncestor(const Project& project, const std::vector<Checked>& behaviors)
{
    ProgramsByAncestor programs;
    for (const Checked& behavior : behaviors) {
        for (const std::string& ancestor : ancestryOf(project, behavior.resolved.name))
            programs[ancestor].push_back(behavior.program.get());
    }
    return programs;
}

void warnOfUnusedVariables(const Behavior& source, const std::vector<const Program*>& programs,
                           Problems& problems)
{
    std::set<std::string> used{"health"}; // Attacks use it.
    for (const Program* program : programs) {
        if (program == nullptr)
            return;
        used.merge(variablesUsedBy(*program));
    }
    for (const Variable& variable : source.variables) {
        if (!used.contains(variable.name)) {
            problems.push_back(
                {Severity::Warning,
                 "unused-variable",
                 {variable.origin,
                  fmt::format("nothing reads or sets '{}'; use it, or remove it", variable.name)},
                 {Subject::Kind::Behavior, source.name}});
        }
    }
}

void warnOfMissingRoutes(const Level& level, const std::vector<Checked>& behaviors, Problems& problems)
{
    const auto walksOwnRoute = [](const Action& action) {
        return action.name == "follow_route" && !findNamed(action.arguments, "route") &&
               !findNamed(action.arguments, "");
    };
    for (const Checked& behavior : behaviors) {
        bool needsRoute = false;
        forEachState(behavior.resolved.global, [&](const State& state, const std::string&) {
            needsRoute = needsRoute || std::ranges::any_of(state.execute, walksOwnRoute);
        });
        for (const Spawn& spawn : level.spawns) {
            if (needsRoute && spawn.behavior == behavior.resolved.name && spawn.route.empty()) {
                problems.push_back(
                    {Severity::Warning,
                     "no-route",
                     {spawn.origin,
                      fmt::format("{}: its behavior follows a route, but it has none; choose or draw one",
                                  spawn.name)},
                     {Subject::Kind::Spawn, level.name, spawn.name}});
            }
        }
    }
}

/// Routes and zones belong to a level, so a behavior's names for them are checked where it is spawned.
void warnOfUnknownPlaces(const Level& level, const Program& program, const Vocabulary& vocabulary,
                         Problems& problems)
{
    const auto spawn = std::ranges::find(level.spawns, program.name, &Spawn::behavior);
    const auto check = [&](int operand, std::string_view what, const std::vector<std::string>& known) {
        const ExpressionNode& node = program.nodes[program.operands[operand]];
        const std::string name =
            node.op == ExpressionNode::Op::Constant
                ? textOf(Value{node.type, glm::dvec3(node.constant)}.symbol(), program.texts)
                : "";
        if (spawn == level.spawns.end() || name.empty() || std::ranges::count(known, name) > 0)
            return;
        problems.push_back({Severity::Warning,
                            "unknown-place",
                            {spawn->behaviorOrigin,
                             fmt::format("{}: its behavior names the {} '{}', which this level lacks{}",
                                         spawn->name, what, name, suggestionFor(name, known))},
                            {Subject::Kind::Spawn, level.name, spawn->name}});
    };
    for (const CompiledAction& action : program.actions) {
        if (action.action >= 0 && action.action < std::ssize(standardActions()) &&
            vocabulary.actions[action.action].name == "follow_route")
            check(action.operands.begin, "route", namesOf(level.routes));
    }
    for (const ExpressionNode& node : program.nodes) {
        if (node.op == ExpressionNode::Op::Sense && node.left < std::ssize(standardSenses()) &&
            vocabulary.senses[node.left].name == "in_zone")
            check(node.right, "zone", namesOf(level.zones));
        if (node.op == ExpressionNode::Op::Sense && node.left < std::ssize(standardSenses()) &&
            vocabulary.senses[node.left].name == "is_open")
            check(node.right, "door", namesOf(level.props));
    }
}

/// A line that is sound in its own behavior was broken by the heir's overrides, so the heir is where to look.
void blameOnHeir(Problem& problem, const Project& project)
{
    const Behavior& heir = *project.findBehavior(problem.subject.owner);
    const SourceLocation& where = problem.error.where;
    for (const std::string& ancestor : ancestryOf(project, heir.extends.text)) {
        if (problem.code != "cycle" && where.file != heir.global.origin.file &&
            where.file == project.findBehavior(ancestor)->global.origin.file) {
            problem.error = {heir.extends.origin,
                             fmt::format("with the overrides of '{}', on line {} of '{}': {}", heir.name,
                                         where.line, ancestor, problem.error.message)};
            return;
        }
    }
}

/// What a parent has too is the parent's to mend.
void dropInherited(Problems& problems, const Project& project)
{
    std::set<std::array<std::string, 3>> all;
    for (const Problem& problem : problems)
        all.insert({problem.subject.owner, problem.subject.name, problem.error.message});
    std::erase_if(problems, [&](const Problem& problem) {
        const Behavior* owner = problem.subject.kind >= Subject::Kind::Behavior
                                    ? project.findBehavior(problem.subject.owner)
                                    : nullptr;
        return owner != nullptr && problem.code != "cycle" &&
               all.contains({owner->extends.text, problem.subject.name, problem.error.message});
    });
}

/// Only warnings, since a test that is out of date must not stop a run or an export.
void warnOfScenarios(const Project& project, const std::vector<Checked>& behaviors, Problems& problems)
{
    SharedByName<Program> programs;
    for (const Checked& behavior : behaviors)
        programs[behavior.resolved.name] = behavior.program;
    for (const auto& [name, scenario] : project.scenarios) {
        for (Error& fault : faultsIn(*scenario, project, programs))
            problems.push_back(
                {Severity::Warning, "scenario", std::move(fault), {Subject::Kind::Scenario, {}, name}});
    }
}

} // namespace

Problems checkProject(const Project& project)
{
    const Vocabulary vocabulary = vocabularyOf(project.settings);
    Problems problems;
    std::vector<Checked> behaviors;
    for (const auto& [name, source] : project.library.behaviors) {
        const std::size_t known = problems.size();
        Checked& behavior = behaviors.emplace_back(Checked{resolve(*source, project.library, problems)});
        if (problems.size() == known)
            behavior.program = compile(behavior.resolved, vocabulary, project.settings.tickRate, problems);
    }
    const std::set<std::string> raised = eventsRaisedIn(project, behaviors);
    const ProgramsByAncestor families = programsByAncestor(project, behaviors);
    for (const auto& [resolved, program] : behaviors) {
        if (!program)
            continue;
        warnOfStructure(resolved, *program, problems);
        warnOfConditions(resolved, *program, vocabulary, problems);
        warnOfUnraisedEvents(resolved, raised, problems);
        warnOfUnusedVariables(*project.findBehavior(resolved.name), families.at(resolved.name), problems);
    }
    dropInherited(problems, project);
    for (Problem& problem : problems)
        blameOnHeir(problem, project);
    for (const auto& [name, level] : project.levels) {
        checkLevel(*level, project, problems);
        warnOfMissingRoutes(*level, behaviors, problems);
        warnOfUnraisedEvents(*level, raised, problems);
        for (const Checked& behavior : behaviors) {
            if (behavior.program)
                warnOfUnknownPlaces(*level, *behavior.program, vocabulary, problems);
        }
    }
    warnOfScenarios(project, behaviors, problems);
    if (const std::string& start = project.settings.startLevel;
        !start.empty() && !project.levels.contains(start)) {
        problems.push_back(
            {Severity::Error,
             "unknown-name",
             {project.settings.startLevelOrigin, fmt::format("there is no level '{}' to start in{}", start,
                                                             suggestionFor(start, keysOf(project.levels)))},
             {Subject::Kind::Project}});
    }
    std::ranges::stable_sort(problems, {}, &Problem::severity);
    return problems;
}

std::string suggestedFix(const Problem& problem)
{
    static const std::map<std::string, std::string> cures{
        {"unknown-state", "add that state, or name one that exists"},
        {"unknown-name", "declare it, or correct its spelling"},
        {"type-mismatch", "give a value of the type that is needed, such as a comparison for a condition"},
        {"cycle", "remove one 'extends' or 'use' from the circle"},
        {"no-footing", "move it onto walkable ground with room to stand"},
    };
    if (const auto advice = problem.error.message.rfind("; "); advice != std::string::npos)
        return problem.error.message.substr(advice + 2);
    const auto cure = cures.find(problem.code);
    return cure == cures.end() ? "change it as the message says" : cure->second;
}

} // namespace waywright
