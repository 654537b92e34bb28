#include "core/simulation/recording.h"

#include "core/simulation/tape/playback.h"
#include "core/simulation/tape/tape.h"

#include <fmt/core.h>

namespace waywright {
namespace {

std::vector<Recording::Step> transitionsOf(const Run& run)
{
    std::vector<Recording::Step> steps;
    for (const Happening& happening : run.history().all()) {
        if (const TakenTransition* taken = happening.transition()) {
            const Role& role = run.world().roles[happening.actor];
            steps.push_back({happening.tick, role.spawn->name, role.program->statePaths[taken->from],
                             role.program->statePaths[taken->to]});
        }
    }
    return steps;
}

} // namespace

std::shared_ptr<const World> worldFor(const Recording& recording, const World& world)
{
    auto copy = std::make_shared<World>(world);
    copy->areBodiesSolid = recording.areBodiesSolid;
    copy->usesNavmesh = recording.usesNavmesh;
    return copy;
}

Result<std::shared_ptr<const World>> buildWorldFor(const Recording& recording, const Project& project,
                                                   const std::string& level, NavigatorCache& navigators,
                                                   Progress* progress)
{
    if (recording.tape)
        return buildWorldOfTape(recording.tape, project, level, navigators, progress);
    return buildWorld(project, level, navigators, progress)
        .map([&](const std::shared_ptr<const World>& world) { return worldFor(recording, *world); });
}

Recording recordingOf(const Run& run)
{
    Simulation end = run.tick() == run.farthestTick() ? run.now() : run.replayFrom(run.farthestTick());
    end.runTo(run.farthestTick());
    return {.level = {run.world().level->name},
            .seed = run.seed(),
            .ticks = end.tick(),
            .hash = end.state().hash(),
            .areBodiesSolid = run.world().areBodiesSolid,
            .usesNavmesh = run.world().usesNavmesh,
            .inputs = run.inputs(),
            .transitions = transitionsOf(run),
            .listedFrom = run.history().firstTick()};
}

std::optional<Difference> differenceFrom(const Recording& recording, const Run& replay)
{
    if (!recording.tape && replay.state().hash() == recording.hash)
        return std::nullopt;
    std::vector<Recording::Step> was = recording.transitions;
    std::vector<Recording::Step> is = transitionsOf(replay);
    const auto isUnlisted = [&](const Recording::Step& step) {
        return step.tick < std::max(recording.listedFrom, replay.history().firstTick()) ||
               step.tick > recording.listedThrough;
    };
    std::erase_if(was, isUnlisted);
    std::erase_if(is, isUnlisted);
    const auto [old, now] = std::ranges::mismatch(was, is);
    const auto at = [&](const Recording::Step& step, std::string text) {
        if (recording.tape && step.tick <= recording.tape->lastReload)
            text += fmt::format("; the game ran an older export until tick {}", recording.tape->lastReload);
        return Difference{step.tick, step.npc, std::move(text)};
    };
    if (old != was.end() && (now == is.end() || old->tick <= now->tick))
        return at(*old, fmt::format("in the recording, {} went from {} to {}", old->npc, old->from, old->to));
    if (now != is.end())
        return at(*now, fmt::format("{} goes from {} to {}, and in the recording it did not", now->npc,
                                    now->from, now->to));
    if (recording.tape)
        return std::nullopt;
    return Difference{
        recording.ticks, {}, "the transitions are those of the recording, but it ends in another state"};
}

} // namespace waywright
