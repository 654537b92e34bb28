#include "widgets/worlds/side/strategy_trial.h"

#include <algorithm>

namespace waywright {

namespace {

void addToTraps(std::vector<StrategyTrial::Trap>& traps, const glm::dvec2& end)
{
    constexpr double sameTrap = 2;
    const auto near = std::ranges::find_if(
        traps, [&](const auto& trap) { return glm::distance(trap.point, end) < sameTrap; });
    if (near != traps.end())
        ++near->attempts;
    else
        traps.push_back({end, 1});
}

} // namespace

std::optional<StrategyTrial> tryCheapStrategy(const SideNavigator& navigator, const glm::dvec2& from,
                                              const glm::dvec2& to, const TrialSettings& settings,
                                              Progress& progress)
{
    constexpr int mostDrawn = 10;
    const auto start = navigator.space().place(from);
    const auto goal = navigator.space().place(to);
    const MoveGraph* graph =
        start && goal && !navigator.source().mover.gait.flies ? navigator.graph(&progress) : nullptr;
    if (graph == nullptr)
        return std::nullopt;
    // The attempts are made here, one by one, so that they can be cancelled.
    StrategyTrial trial{compareStrategies(*graph, *start, *goal, settings.pursuit, 0)};
    for (int seed = 1; seed <= settings.seeds; ++seed) {
        if (!proceed(&progress, seed, settings.seeds))
            return std::nullopt;
        std::vector<SidePlan::Leg> legs;
        const auto& attempt = trial.comparison.attempts.emplace_back(
            attemptCheaply(*graph, *start, *goal, settings.pursuit, seed, trial.comparison.patience,
                           seed <= mostDrawn ? &legs : nullptr));
        if (!attempt.hasArrived)
            addToTraps(trial.traps, attempt.end);
        for (SidePlan::Leg& leg : legs) {
            if (std::ranges::count(trial.legs, leg.line) == 0)
                trial.legs.push_back(std::move(leg.line));
        }
    }
    std::ranges::stable_sort(trial.traps, std::greater(), &StrategyTrial::Trap::attempts);
    return trial;
}

} // namespace waywright
