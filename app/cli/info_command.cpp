#include "app/cli/kind_commands.h"
#include "app/cli/options.h"
#include "core/base/text.h"

#include <fmt/core.h>

namespace waywright {
namespace {

Report describeLevel(const Opened& opened)
{
    const Level& level = *opened.project.findLevel(opened.level);
    Report report = commandsFor(level).describe(level);
    addImportNotes(opened.importNotes, report);
    return report;
}

} // namespace

Command addInfoCommand(CLI::App& app)
{
    auto options = std::make_shared<LevelOptions>();
    CLI::App* parser = app.add_subcommand("info", "Describe a level");
    options->addTo(*parser);
    return {parser, [options] { return options->open().map(describeLevel); }};
}

} // namespace waywright
