#include "core/project/project_checks.h"

#include "core/base/named.h"
#include "core/base/text.h"
#include "core/behavior/checks/warnings.h"
#include "core/behavior/compiler.h"
#include "core/behavior/inheritance.h"
#include "core/behavior/state_path.h"
#include "core/debugger/scenarios/scenario_checks.h"
#include "core/level/project_edits.h"
#include "core/simulation/standard_vocabulary.h"
#include "core/worlds/level_checks.h"

#include <fmt/core.h>

namespace waywright {
namespace {

void appendTo(Problems& problems, const Problems& more)
{
    problems.insert(problems.end(), more.begin(), more.end());
}

/// The library states that a behavior's own file uses, and those that they use in turn.
std::set<std::string> libraryStatesUsedBy(const Behavior& behavior, const BehaviorLibrary& library)
{
    std::set<std::string> used;
    for (std::vector<const State*> pending{&behavior.global}; !pending.empty();) {
        const State& state = *pending.back();
        pending.pop_back();
        for (const State& substate : state.states)
            pending.push_back(&substate);
        if (!state.use.empty() && used.insert(state.use.text).second &&
            library.states.contains(state.use.text))
            pending.push_back(&library.states.at(state.use.text)->state);
    }
    return used;
}

template <typename T>
bool isUntouched(const SharedByName<T>& before, const SharedByName<T>& now, const std::string& name)
{
    const auto find = [&](const SharedByName<T>& items) {
        return items.contains(name) ? items.at(name).get() : nullptr;
    };
    return find(before) == find(now);
}

bool spawnsAny(const Level& level, const std::set<std::string>& behaviors)
{
    return std::ranges::any_of(level.spawns,
                               [&](const Spawn& spawn) { return behaviors.contains(spawn.behavior); });
}

void warnOfUnusedVariables(const Behavior& source, const std::set<std::string>& used, Problems& problems)
{
    for (const Variable& variable : source.variables) {
        if (!used.contains(variable.name) && variable.name != "health") { // Attacks use that.
            problems.push_back(
                {Severity::Warning,
                 "unused-variable",
                 {variable.origin,
                  fmt::format("nothing reads or sets '{}'; use it, or remove it", variable.name)},
                 {Subject::Kind::Behavior, source.name}});
        }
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

} // namespace

struct ProjectChecker::OfBehavior {
    CheckedBehavior behavior;
    Problems errors;
    Problems warnings;
    RaisedEvents raised;
    std::set<std::string> variablesUsed;
    std::set<std::string> libraryStates;
};

Problems ProjectChecker::check(const Project& project)
{
    const Vocabulary vocabulary = vocabularyOf(project);
    // The message for a name that is not there suggests others.
    const bool isAllStale = project.settings != m_project.settings || vocabulary.eventData != m_eventData ||
                            keysOf(project.library.behaviors) != keysOf(m_project.library.behaviors) ||
                            keysOf(project.library.states) != keysOf(m_project.library.states) ||
                            keysOf(project.queries) != keysOf(m_project.queries);
    m_examined.clear();
    const std::set<std::string> changed = checkBehaviors(project, vocabulary, isAllStale);
    checkEvents(project, changed);
    checkQueries(project, vocabulary, changed);
    checkLevelsAndScenarios(project, vocabulary, changed, isAllStale);
    m_project = project;
    m_eventData = vocabulary.eventData;

    Problems problems = problemsOfBehaviors();
    appendTo(problems, problemsOfQueries(project, m_ofQueries, vocabulary));
    for (const auto& [name, level] : project.levels)
        warnOfDoorEvents(*level, m_raised, problems);
    for (const auto list : {&OfLevel::own, &OfLevel::ofNeeds}) {
        for (const auto& [name, found] : m_levels)
            appendTo(problems, found.*list);
    }
    warnOfNamesInNoLevel(project, m_programs, vocabulary, problems);
    for (const auto& [name, found] : m_scenarios)
        appendTo(problems, found);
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

std::set<std::string> ProjectChecker::checkBehaviors(const Project& project, const Vocabulary& vocabulary,
                                                     bool isAllStale)
{
    const SharedByName<OfBehavior> before = std::exchange(m_behaviors, {});
    const auto isAsItWas = [&](const std::string& name) {
        return isUntouched(m_project.library.behaviors, project.library.behaviors, name) &&
               std::ranges::all_of(before.at(name)->libraryStates, [&](const std::string& state) {
                   return isUntouched(m_project.library.states, project.library.states, state);
               });
    };
    std::set<std::string> changed;
    for (const auto& [name, source] : project.library.behaviors) {
        if (!isAllStale && std::ranges::all_of(ancestryOf(project, name), isAsItWas)) {
            m_behaviors[name] = before.at(name);
            continue;
        }
        auto found = std::make_shared<OfBehavior>();
        auto& [resolved, program] = found->behavior;
        resolved = resolve(*source, project.library, found->errors);
        if (found->errors.empty())
            program = compile(resolved, vocabulary, project.settings.tickRate, found->errors);
        if (program) {
            warnOfStructure(resolved, *program, found->warnings);
            warnOfConditions(resolved, *program, vocabulary, found->warnings);
            warnOfOrders(found->behavior, project.settings, found->warnings);
            found->variablesUsed = variablesUsedBy(*program);
        }
        found->raised = eventsRaisedBy(found->behavior);
        found->libraryStates = libraryStatesUsedBy(*source, project.library);
        m_behaviors[name] = std::move(found);
        changed.insert(name);
        m_examined.push_back({Subject::Kind::Behavior, name});
    }
    m_programs.clear();
    for (const auto& [name, found] : m_behaviors) {
        if (found->behavior.program)
            m_programs[name] = found->behavior.program;
    }
    return changed;
}

void ProjectChecker::checkEvents(const Project& project, const std::set<std::string>& changed)
{
    RaisedEvents raised = eventsRaisedOutsideBehaviors(project);
    for (const auto& [name, found] : m_behaviors)
        raised.add(found->raised);
    std::erase_if(m_ofEvents, [&](const auto& entry) {
        return changed.contains(entry.first) || !m_programs.contains(entry.first);
    });
    if (raised != m_raised)
        m_ofEvents.clear();
    m_raised = std::move(raised);
    for (const auto& [name, program] : m_programs) {
        if (!m_ofEvents.contains(name))
            warnOfEvents(m_behaviors.at(name)->behavior, m_raised, m_ofEvents[name]);
    }
}

void ProjectChecker::checkQueries(const Project& project, const Vocabulary& vocabulary,
                                  const std::set<std::string>& changed)
{
    std::erase_if(m_ofQueries, [&](const auto& entry) {
        return project.queries != m_project.queries || changed.contains(entry.first) ||
               !m_programs.contains(entry.first);
    });
    for (const auto& [name, program] : m_programs) {
        if (!m_ofQueries.contains(name))
            m_ofQueries[name] = checkQueriesOf(*program, project, vocabulary);
    }
}

void ProjectChecker::checkLevelsAndScenarios(const Project& project, const Vocabulary& vocabulary,
                                             const std::set<std::string>& changed, bool isAllStale)
{
    const auto isLevelAsItWas = [&](const std::string& name) {
        const Level* level = project.findLevel(name);
        return !isAllStale && level != nullptr && level == m_project.findLevel(name) &&
               !spawnsAny(*level, changed);
    };
    std::erase_if(m_levels, [&](const auto& entry) { return !isLevelAsItWas(entry.first); });
    for (const auto& [name, level] : project.levels) {
        const auto [entry, isNew] = m_levels.try_emplace(name);
        if (isNew) {
            checkLevel(*level, project, entry->second.own);
            m_examined.push_back({Subject::Kind::Level, name});
        }
        // A scenario may put up a wall, which counts as a door.
        if (isNew || project.scenarios != m_project.scenarios || project.queries != m_project.queries)
            warnOfLevelNeeds(*level, project, m_programs, vocabulary, entry->second.ofNeeds = {});
    }
    std::erase_if(m_scenarios, [&](const auto& entry) {
        return !isUntouched(m_project.scenarios, project.scenarios, entry.first) ||
               !isLevelAsItWas(project.findScenario(entry.first)->level.text);
    });
    for (const auto& [name, scenario] : project.scenarios) {
        const auto [entry, isNew] = m_scenarios.try_emplace(name);
        if (!isNew)
            continue;
        m_examined.push_back({Subject::Kind::Scenario, {}, name});
        // Only warnings, since a test that is out of date must not stop a run or an export.
        for (Error& fault : faultsIn(*scenario, project, m_programs))
            entry->second.push_back({Severity::Warning, "scenario", std::move(fault), m_examined.back()});
    }
}

Problems ProjectChecker::problemsOfBehaviors() const
{
    // An heir may be what uses a variable, and one with an error may use any.
    std::map<std::string, std::set<std::string>> variablesUsed;
    std::set<std::string> hasBrokenHeir;
    Problems problems;
    for (const auto& [name, found] : m_behaviors) {
        appendTo(problems, found->errors);
        for (const std::string& ancestor : ancestryOf(m_project, name)) {
            variablesUsed[ancestor].insert(found->variablesUsed.begin(), found->variablesUsed.end());
            if (!found->behavior.program || !m_ofQueries.at(name).errors.empty())
                hasBrokenHeir.insert(ancestor);
            else
                variablesUsed[ancestor].insert(m_ofQueries.at(name).variablesUsed.begin(),
                                               m_ofQueries.at(name).variablesUsed.end());
        }
    }
    for (const auto& [name, found] : m_behaviors) {
        appendTo(problems, found->warnings);
        if (!hasBrokenHeir.contains(name))
            warnOfUnusedVariables(*m_project.findBehavior(name), variablesUsed[name], problems);
    }
    for (const auto& [name, found] : m_ofEvents)
        appendTo(problems, found);
    dropInherited(problems, m_project);
    for (Problem& problem : problems) {
        if (problem.subject.kind >= Subject::Kind::Behavior)
            blameOnHeir(problem, m_project);
    }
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
