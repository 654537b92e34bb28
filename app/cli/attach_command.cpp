#include "app/cli/options.h"
#include "core/base/named.h"
#include "core/base/text.h"
#include "core/debugger/replay/attached_game.h"

#include <fmt/core.h>

#include <csignal>

namespace waywright {
namespace {

struct AttachOptions {
    std::string game;
    std::string record;
    std::uint64_t ticks = 0;
};

volatile std::sig_atomic_t isInterrupted = 0;

Report listGames(const std::vector<RunningGame>& games)
{
    Report report{games.empty() ? "No game is listening\n" : "", {{"games", Json::array()}}, !games.empty()};
    for (const RunningGame& game : games) {
        report.text += fmt::format("{}, in {}: {}\n", game.name, game.level, textOf(game.file));
        report.json["games"].push_back(
            {{"name", game.name}, {"level", game.level}, {"file", textOf(game.file)}});
    }
    return report;
}

Result<RunningGame> chosenGame(const std::string& wanted)
{
    std::vector<RunningGame> games = runningGames();
    if (!wanted.empty() && findNamed(games, wanted) == nullptr)
        return isFile(pathOf(wanted)) ? readRunningGame(pathOf(wanted))
                                      : failure({}, fmt::format("no game '{}' is listening{}", wanted,
                                                                suggestionFor(wanted, namesOf(games))));
    std::erase_if(games, [&](const RunningGame& game) { return !wanted.empty() && game.name != wanted; });
    if (games.size() == 1)
        return games.front();
    return failure({}, games.empty()
                           ? "no game is listening; a game starts to with World::listen"
                           : "several games are listening; name one, or its file:\n" + listGames(games).text);
}

Result<Report> runAttach(const AttachOptions& options)
{
    if (options.record.empty())
        return listGames(runningGames());
    const auto game = chosenGame(options.game);
    if (!game)
        return failure(game.error());
    std::signal(SIGINT, [](int) { isInterrupted = 1; });
    AttachedGame attached(*game, pathOf(options.record));
    const auto hasEnough = [&] {
        return options.ticks > 0 && std::cmp_greater_equal(attached.ticksOfAllParts(), options.ticks);
    };
    while (!attached.end() && isInterrupted == 0 && !hasEnough())
        attached.poll(std::chrono::milliseconds(100));
    const std::string end = attached.end().value_or(hasEnough() ? "it had enough" : "it was interrupted");
    if (!attached.recording() || attached.hasFailed())
        return failure({}, fmt::format("cannot record {}: {}", game->name, end));
    return Report{
        fmt::format("Recorded {} of {} in {}, until {}\n",
                    counted(static_cast<std::size_t>(attached.ticksOfAllParts()), "tick"), game->name,
                    options.record, end),
        {{"ticks", attached.ticksOfAllParts()}, {"parts", attached.recording()->part}, {"end", end}}};
}

} // namespace

Command addAttachCommand(CLI::App& app)
{
    auto options = std::make_shared<AttachOptions>();
    CLI::App* parser = app.add_subcommand("attach", "List the running games, or record one");
    CLI::Option* record = parser->add_option("--record", options->record,
                                             "Record it to this .wwrun file, until it ends or Ctrl+C");
    parser->add_option("GAME", options->game, "Its name or its file, if several are running")->needs(record);
    addCountOption(*parser, "--ticks", options->ticks, lastTick, "Stop after at least so many")
        ->needs(record);
    return {parser, [options] { return runAttach(*options); }};
}

} // namespace waywright
