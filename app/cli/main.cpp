#include "app/cli/command.h"

#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include <iostream>

namespace waywright {
namespace {

enum ExitStatus { Yes = 0, No = 1, BadInput = 2 };

void printJson(const Json& json)
{
    std::cout << json.dump(-1, ' ', false, Json::error_handler_t::replace) << '\n';
}

int refuse(const Error& error, bool asJson)
{
    std::cerr << (error.where.file.empty() ? "waywright: " : "") << error.toString() << '\n';
    if (asJson)
        printJson({{"error", error.message},
                   {"file", error.where.file},
                   {"line", error.where.line},
                   {"column", error.where.column}});
    return BadInput;
}

int runCommandLine(int argc, char** argv)
{
    CLI::App app("Waywright's levels, paths and behaviors, with no display.", "waywright");
    app.set_version_flag("--version", WAYWRIGHT_VERSION);
    app.require_subcommand(0, 1);
    app.footer("Exit status: 0 yes; 1 no (no path, a failed check or test); 2 bad input or usage.");
    const std::vector<Command> commands{
        addInfoCommand(app),  addImportCommand(app), addPathCommand(app),  addBenchCommand(app),
        addAuditCommand(app), addTryCommand(app),    addCheckCommand(app), addSimulateCommand(app),
        addWhyCommand(app),   addQueryCommand(app),  addTestCommand(app),  addPlaytestCommand(app),
        addSweepCommand(app), addExportCommand(app), addAttachCommand(app)};
    // Known before parsing, so that a mistake in the usage is answered in JSON too.
    const bool asJson = std::count(argv + 1, argv + argc, std::string_view("--json")) > 0;
    const std::string jsonHelp = "Print one JSON object and nothing else";
    app.add_flag("--json", jsonHelp);
    for (const Command& command : commands)
        command.parser->add_flag("--json", jsonHelp);

    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        if (error.get_exit_code() == 0)
            return app.exit(error);
        return refuse({{}, std::string(error.what()) + "; see --help"}, asJson);
    }
    const auto chosen =
        std::ranges::find_if(commands, [](const Command& command) { return command.parser->parsed(); });
    if (chosen == commands.end())
        return refuse({{}, "name a command\n\n" + app.help()}, asJson);

    const Result<Report> report = chosen->run();
    if (!report)
        return refuse(report.error(), asJson);
    if (asJson)
        printJson(report->json);
    else
        std::cout << report->text;
    if (!std::cout.flush())
        return refuse({{}, "cannot write to standard output"}, false);
    return report->isYes ? Yes : No;
}

} // namespace

} // namespace waywright

int main(int argc, char** argv)
{
    try {
        return waywright::runCommandLine(argc, argv);
    } catch (const std::exception& error) {
        std::cerr << "waywright: " << error.what() << '\n';
        return waywright::BadInput;
    }
}
