#include "app/cli/playtest_options.h"

namespace waywright {

void PlaytestArguments::addTo(CLI::App& parser, const std::string& whatPathIs)
{
    constexpr std::uint64_t mostJobs = 1024;
    constexpr std::uint64_t mostRuns = 1000000000;
    parser.add_option("SCENARIO", path, whatPathIs)->required();
    parser.add_option("--find", find, "pass or fail: search the player's inputs for a run that does so");
    parser.add_option("--moves", moves, "What the player may do: some of walk,sneak,throw,attack")
        ->delimiter(',')
        ->allow_extra_args(false);
    addCountOption(parser, "--runs", runs, mostRuns, "How many runs a search may take");
    parser
        .add_flag("--from-scratch", startsFromScratch,
                  "Leave out the moves that the scenario gives the player")
        ->needs("--find");
    addCountOption(parser, "--seed", seed, std::numeric_limits<std::uint64_t>::max(),
                   "The search's seed; the runs keep the scenario's");
    addCountOption(parser, "--jobs", jobs, mostJobs, "How many threads; one a core by default");
}

Result<PlaytestOptions> PlaytestArguments::options() const
{
    PlaytestOptions options{.effort = {.runs = runs, .seed = seed, .threads = static_cast<int>(jobs)}};
    if (runs == 0)
        return failure({}, "--runs needs at least 1");
    if (!find.empty()) {
        const auto aim = choose("outcome", find, aimNames);
        if (!aim)
            return failure(aim.error());
        options.aim = static_cast<Aim>(*aim);
    }
    if (!moves.empty())
        options.moves = {false, false, false, false};
    for (const std::string& name : moves) {
        // It may always stand.
        if (name == "stand")
            continue;
        const auto move = choose("move", name, MoveSet::names);
        if (!move)
            return failure(move.error());
        options.moves.*MoveSet::members.at(*move) = true;
    }
    return options;
}

Result<Opened> PlaytestArguments::open() const
{
    auto opened = openPath(pathOf(path), OpenScope::WholeProject);
    if (opened && !opened->unreadable.empty())
        return failure(opened->unreadable.front().error);
    if (opened)
        printWarnings(opened->blanks);
    return opened;
}

Result<Scenario> PlaytestArguments::scenarioIn(const Opened& opened) const
{
    if (opened.scenario.empty())
        return failure({path}, "this is not a scenario; expected a file in a project's scenarios folder");
    const Scenario& scenario = *opened.project.findScenario(opened.scenario);
    return startsFromScratch ? withoutPlayersMoves(scenario) : scenario;
}

} // namespace waywright
