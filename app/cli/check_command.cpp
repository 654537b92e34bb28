#include "app/cli/options.h"
#include "core/base/text.h"
#include "core/debugger/checks/route_checks.h"
#include "core/level/project_edits.h"
#include "core/project/project_checks.h"

#include <fmt/core.h>

namespace waywright {
namespace {

Result<Problems> findProblems(const Path& path)
{
    const auto opened = openPath(path, OpenScope::WhatIsNeeded);
    if (!opened)
        return failure(opened.error());
    Problems problems = checkProject(opened->project);
    addRouteProblems(opened->project, problems);
    for (const Error& warning : opened->importNotes.warnings)
        problems.push_back({Severity::Warning, "import", warning, {Subject::Kind::Level, opened->level}});
    const bool isOneFile = !isFolder(path) && path.filename() != projectFileName;
    if (!isOneFile)
        addUnreadable(problems, opened->unreadable);
    else if (!opened->scenario.empty())
        std::erase_if(problems, [&](const Problem& problem) {
            return problem.subject != Subject{Subject::Kind::Scenario, {}, opened->scenario};
        });
    else if (!opened->behavior.empty())
        std::erase_if(problems, [&](const Problem& problem) {
            return std::ranges::count(ancestryOf(opened->project, opened->behavior), problem.subject.owner) ==
                   0;
        });
    else // The start level, and what a behavior names, may be in a level that was not read.
        std::erase_if(problems, [](const Problem& problem) {
            return problem.subject.kind == Subject::Kind::Project ||
                   (problem.subject.kind == Subject::Kind::Behavior &&
                    problem.severity == Severity::Warning && problem.code.starts_with("unknown-"));
        });
    addBlanks(problems, opened->blanks);
    return problems;
}

Report reportProblems(const Problems& problems)
{
    Report report{.json = {{"problems", Json::array()}}, .isYes = firstError(problems) == nullptr};
    for (const Problem& problem : problems) {
        const std::string_view severity = problem.severity == Severity::Error ? "error" : "warning";
        const Error& error = problem.error;
        report.text += Error{error.where, fmt::format("{}: {} [{}]\n", severity, error.message, problem.code)}
                           .toString();
        report.json["problems"].push_back({{"severity", severity},
                                           {"code", problem.code},
                                           {"file", error.where.file},
                                           {"line", error.where.line},
                                           {"column", error.where.column},
                                           {"message", error.message},
                                           {"fix", suggestedFix(problem)}});
    }
    report.text += counted(problems.size(), "problem") + "\n";
    return report;
}

} // namespace

Command addCheckCommand(CLI::App& app)
{
    auto path = std::make_shared<std::string>();
    CLI::App* parser = app.add_subcommand("check", "List the problems in a project or one of its files");
    parser->add_option("PROJECT_OR_FILE", *path, "A project's folder, a behavior, a level or a scenario")
        ->required();
    return {parser, [path] { return findProblems(pathOf(*path)).map(reportProblems); }};
}

} // namespace waywright
