#include "core/playtest/find.h"

#include "core/base/text.h"

#include <fmt/core.h>

namespace waywright {

Find findOf(Scenario scenario, const Inputs& added, const std::shared_ptr<const LoadedLevel>& loaded)
{
    scenario.seeds = 1;
    scenario.inputs.insert(scenario.inputs.begin(), added.begin(), added.end());
    std::ranges::stable_sort(scenario.inputs, {}, &Input::tick);
    JudgedRun run(std::make_shared<Scenario>(scenario), loaded, scenario.seed);
    Find find{.scenario = std::move(scenario), .added = added};
    for (Happenings happenings;; run.step(happenings)) {
        if (loaded->player != nobody) {
            const glm::dvec3& point = run.world().state().actors[loaded->player].walker.position();
            if (find.route.empty() || glm::distance(point, find.route.back()) > 0.25)
                find.route.push_back(point);
        }
        if (run.hasFailed() || run.hasPassed())
            break;
    }

    if (run.hasFailed()) {
        const Failure failure = run.failures().front();
        find.tick = failure.tick;
        find.npc = failure.npc;
        find.summary = failure.actual;
        return find;
    }
    const Referee* latest = nullptr;
    for (const JudgedRun::Jury& jury : run.juries()) {
        for (const Referee& referee : jury) {
            if (referee.expectation().isAwaited() && referee.eventTick() && !referee.failure() &&
                (latest == nullptr || referee.eventTick() > latest->eventTick()))
                latest = &referee;
        }
    }
    find.tick = latest != nullptr ? *latest->eventTick() : run.tick();
    find.npc = loaded->nameOf(latest != nullptr ? latest->actor() : loaded->player);
    find.summary =
        fmt::format("at {} s, ", formatRounded(static_cast<double>(find.tick) / loaded->tickRate)) +
        (latest != nullptr
             ? describe(Expectation{find.npc, latest->expectation().kind, latest->expectation().what})
             : "every expectation has held");
    return find;
}

} // namespace waywright
