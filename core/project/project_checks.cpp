#include "core/project/project_checks.h"

#include "core/base/named.h"
#include "core/base/text.h"
#include "core/behavior/checks/warnings.h"
#include "core/behavior/compiler.h"
#include "core/behavior/inheritance.h"
#include "core/debugger/checks/behavior_warnings.h"
#include "core/debugger/scenarios/scenario_checks.h"
#include "core/level/project_edits.h"
#include "core/simulation/standard_vocabulary.h"
#include "core/worlds/level_checks.h"

#include <fmt/core.h>

namespace waywright {
namespace {

/// For each behavior, its own program and those of its heirs.
using ProgramsByAncestor = std::map<std::string, std::vector<const Program*>>;

ProgramsByAncestor programsByAncestor(const Project& project, const CheckedBehaviors& behaviors)
{
    ProgramsByAncestor programs;
    for (const CheckedBehavior& behavior : behaviors) {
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
void warnOfScenarios(const Project& project, const CheckedBehaviors& behaviors, Problems& problems)
{
    SharedByName<Program> programs;
    for (const CheckedBehavior& behavior : behaviors)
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
    CheckedBehaviors behaviors;
    for (const auto& [name, source] : project.library.behaviors) {
        const std::size_t known = problems.size();
        CheckedBehavior& behavior =
            behaviors.emplace_back(CheckedBehavior{resolve(*source, project.library, problems)});
        if (problems.size() == known)
            behavior.program = compile(behavior.resolved, vocabulary, project.settings.tickRate, problems);
    }
    const ProgramsByAncestor families = programsByAncestor(project, behaviors);
    for (const CheckedBehavior& behavior : behaviors) {
        const auto& [resolved, program] = behavior;
        if (!program)
            continue;
        warnOfStructure(resolved, *program, problems);
        warnOfConditions(resolved, *program, vocabulary, problems);
        warnOfOrders(behavior, project.settings, problems);
        warnOfUnusedVariables(*project.findBehavior(resolved.name), families.at(resolved.name), problems);
    }
    warnOfEvents(project, behaviors, problems);
    dropInherited(problems, project);
    for (Problem& problem : problems) {
        if (problem.subject.kind >= Subject::Kind::Behavior)
            blameOnHeir(problem, project);
    }
    for (const auto& [name, level] : project.levels)
        checkLevel(*level, project, problems);
    warnOfLevelNeeds(project, behaviors, vocabulary, problems);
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
