#include "core/worlds/side/navigation/out_of_reach.h"

#include "core/base/text.h"
#include "core/worlds/side/navigation/reach_trials.h"

#include <fmt/core.h>

#include <numeric>

namespace waywright {

namespace {

/// One of an agent's numbers, which helps as it goes toward `limit`.
struct Ability {
    double& (*of)(Mover&);
    double limit;
    double grain;
    std::string_view sentence; ///< Of what is needed, and what the agent has.
};

/// It goes out in growing strides, and then halves the last.
std::optional<std::string> needOf(const Ability& ability, ReachTrials trials, const SideSource& source)
{
    Mover mover = source.mover;
    const double present = ability.of(mover);
    const double grain = ability.limit > present ? ability.grain : -ability.grain;
    const auto succeedsAt = [&](int grains) {
        ability.of(mover) = grains * grain;
        // One that jumps higher must survive coming down again.
        mover.gait.safeFall =
            std::max(mover.gait.safeFall,
                     source.mover.gait.safeFall + mover.gait.jumpHeight - source.mover.gait.jumpHeight);
        const bool doesSucceed = trials.succeedsOrLearns(source.shapes, mover);
        mover = source.mover;
        return doesSucceed;
    };
    const int last = static_cast<int>(std::floor(ability.limit / grain + 1e-9));
    int failing = static_cast<int>(std::floor(present / grain + 1e-9));
    int trying = failing;
    for (int stride = 8; trying == failing; stride *= 4) {
        if (failing >= last)
            return std::nullopt;
        trying = std::min(last, failing + stride);
        failing = succeedsAt(trying) ? failing : trying;
    }
    while (trying - failing > 1) {
        const int middle = std::midpoint(failing, trying);
        (succeedsAt(middle) ? trying : failing) = middle;
    }
    return fmt::format(fmt::runtime(ability.sentence), formatRounded(trying * grain, 3),
                       formatRounded(present, 3));
}

constexpr double smallest = 0.1;

/// Where not even a flyer of its size gets through, only a smaller body can help.
std::vector<Ability> abilitiesToTry(const Mover& mover, bool canFlyThere, bool isGoalLower)
{
    const Ability height{[](Mover& one) -> double& { return one.height; }, std::min(smallest, mover.height),
                         0.1, "needs a body no taller than {}; this agent's is {}"};
    const Ability width{[](Mover& one) -> double& { return one.width; }, std::min(smallest, mover.width), 0.1,
                        "needs a body no wider than {}; this agent's is {}"};
    if (!canFlyThere)
        return {height, width};
    std::vector<Ability> abilities{{[](Mover& one) -> double& { return one.gait.jumpHeight; },
                                    std::min(Gait::highestJump, std::max(20.0, 4 * mover.gait.jumpHeight)),
                                    0.1, "needs a jump of {}; this agent jumps {}"},
                                   {[](Mover& one) -> double& { return one.gait.safeFall; },
                                    Gait::longestFall, 0.1, "needs a fall of {}; this agent survives {}"},
                                   height,
                                   width,
                                   {[](Mover& one) -> double& { return one.gait.steepestSlope; },
                                    Gait::steepestLimit, 1, "needs a slope of {}°; this agent walks up {}°"},
                                   {[](Mover& one) -> double& { return one.gait.airControl; }, 1, 0.05,
                                    "needs air control of {}; this agent has {}"},
                                   {[](Mover& one) -> double& { return one.speed; }, 4 * mover.speed, 0.1,
                                    "needs a run speed of {}; this agent runs at {}"}};
    if (isGoalLower)
        std::swap(abilities[0], abilities[1]);
    return abilities;
}

std::string firstRemedy(const ReachTrials& trials, const SideSource& source, bool isGoalLower)
{
    if (source.mover.speed <= 0)
        return "the agent's speed is 0";
    Mover flyer = source.mover;
    flyer.gait.flies = true;
    const bool canFlyThere = !source.mover.gait.flies && trials.succeeds(source.shapes, flyer);
    if (Mover climber = source.mover; canFlyThere && climber.gait.climbSpeed <= 0) {
        climber.gait.climbSpeed = 1;
        if (trials.succeeds(source.shapes, climber))
            return "needs a ladder; this agent does not climb";
    }
    for (const Ability& ability : abilitiesToTry(source.mover, canFlyThere, isGoalLower)) {
        if (auto need = needOf(ability, trials, source))
            return *need;
    }
    std::vector<SideShape> safe = source.shapes;
    if (std::erase_if(safe, [](const SideShape& shape) { return shape.kind == SideShape::Kind::Hazard; }) >
            0 &&
        trials.succeeds(safe, source.mover))
        return "every way there touches a hazard";
    return canFlyThere || trials.succeeds(safe, flyer)
               ? "no one change to this agent brings it in reach, short of flying"
               : "it is walled off";
}

} // namespace

std::optional<std::string> whyOutOfReach(const SideNavigator& navigator, const glm::dvec2& from,
                                         const glm::dvec2& to, Progress* progress)
{
    std::string why =
        firstRemedy(ReachTrials(navigator, from, to, progress), navigator.source(), to.y < from.y);
    return proceed(progress, 0, 0) ? std::optional(std::move(why)) : std::nullopt;
}

} // namespace waywright
