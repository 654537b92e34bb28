#include "core/playtest/playtest.h"

#include "core/base/text.h"
#include "core/debugger/scenarios/scenario_checks.h"
#include "core/level/input_checks.h"
#include "core/playtest/shrinking.h"
#include "core/worlds/worlds.h"

#include <fmt/core.h>

namespace waywright {

Scenario withoutPlayersMoves(Scenario scenario)
{
    std::erase_if(scenario.inputs,
                  [](const Input& input) { return input.actor == playerName && isActorsDeed(input); });
    return scenario;
}

Result<std::shared_ptr<const LoadedLevel>> loadForScenario(const Project& project, const Scenario& scenario,
                                                           NavigatorCache& navigators, Progress* progress)
{
    const SharedByName<Program> programs = compileAll(project);
    for (const auto check : {faultsIn, misspellingsUnderTest}) {
        if (const std::vector<Error> faults = check(scenario, project, programs); !faults.empty())
            return failure(faults.front());
    }
    return loadLevel(project, scenario.level.text, navigators, progress);
}

Result<Playtest> playtest(const Project& project, const Scenario& scenario, const PlaytestOptions& options,
                          NavigatorCache& navigators, Progress* progress)
{
    const auto loaded = loadForScenario(project, scenario, navigators, progress);
    if (!loaded)
        return failure(loaded.error());
    if ((*loaded)->player == nobody)
        return failure(scenario.level.origin,
                       fmt::format("the level '{}' has nobody to play; add a spawn named 'player'",
                                   scenario.level.text));
    const Quest quest{{std::make_shared<Scenario>(scenario), *loaded, scenario.seed},
                      options.aim,
                      options.moves,
                      [aim = options.aim](const JudgedRun& run, const Happenings&, std::vector<Clue>& clues) {
                          if (aim == Aim::Pass ? run.hasPassed() : run.hasFailed())
                              clues.emplace_back();
                      }};
    Exploration explored = explore(quest, options.effort, progress);
    Playtest result{.runs = explored.runs, .ticks = explored.ticks, .tracks = std::move(explored.tracks)};
    if (explored.finds.empty())
        return result;
    result.isHinted = result.runs > 1 && result.runs <= 1 + options.effort.hints.size();
    Scenario kept = scenario;
    kept.name += options.aim == Aim::Pass ? "_passed" : "_failed";
    kept.note = fmt::format("{} of {}.", Find::noteOpening, scenario.name);
    result.find =
        findOf(kept, shrink(quest, explored.finds.begin()->second, options.effort.threads, progress).inputs,
               *loaded);
    return result;
}

std::string describe(const Playtest& result, Aim aim)
{
    const std::string_view outcome = aimNames.at(static_cast<std::size_t>(aim));
    if (!result.find)
        return fmt::format("Found no way to {} in {}. That does not prove that there is none.", outcome,
                           counted(result.runs, "run"));
    if (result.find->added.empty())
        return fmt::format("It {} with no input added: {}.", aim == Aim::Pass ? "passes" : "fails",
                           result.find->summary);
    return fmt::format("Found a way to {} in {}, with {}: {}.", outcome, counted(result.runs, "run"),
                       counted(result.find->added.size(), "input"), result.find->summary);
}

} // namespace waywright
