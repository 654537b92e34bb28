#include "core/debugger/replay/recorded_run.h"

#include "core/formats/recordings/tape.h"
#include "core/level/places.h"

#include <fmt/format.h>

namespace waywright {

namespace {

std::optional<Difference> firstOtherTransition(const Recording& recording, const Run& replay)
{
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
    return std::nullopt;
}

std::optional<Difference> otherPlaceIn(const Recording::Sample& was, const Recording::Sample& is,
                                       const Level& level)
{
    const auto [old, now] = std::ranges::mismatch(was.positions, is.positions);
    if (old == was.positions.end())
        return now == is.positions.end()
                   ? std::nullopt
                   : std::optional(Difference{was.tick, now->first, now->first + " is not in the recording"});
    const bool isThere = now != is.positions.end() && now->first == old->first;
    return Difference{was.tick, old->first,
                      fmt::format("in the recording, {} was at {}; here it is {}", old->first,
                                  describePoint(level, old->second),
                                  isThere ? "at " + describePoint(level, now->second) : "missing")};
}

} // namespace

std::vector<Recording::Step> transitionsOf(const Run& run)
{
    std::vector<Recording::Step> steps;
    for (const Happening& happening : run.history().all()) {
        if (const TakenTransition* taken = happening.transition()) {
            const Role& role = run.loaded().roles[happening.actor];
            steps.push_back({happening.tick, role.name, role.program->statePaths[taken->from],
                             role.program->statePaths[taken->to]});
        }
    }
    return steps;
}

Recording recordingOf(const Run& run, std::shared_ptr<const Project> project)
{
    Recording recording{.level = {run.loaded().level->name},
                        .seed = run.seed(),
                        .ticks = run.farthestTick(),
                        .inputs = run.inputs(),
                        .transitions = transitionsOf(run),
                        .listedFrom = run.history().firstTick(),
                        .exported = std::move(project)};
    // From the run's own snapshots, so that nothing has to be played again but its end.
    for (std::int64_t tick = 0; tick < recording.ticks; tick += run.ticksBetweenSnapshots())
        recording.samples.push_back(sampleOf(run.loaded(), run.replayFrom(tick).state(), tick));
    World end = run.tick() == recording.ticks ? run.now() : run.replayFrom(recording.ticks);
    end.runTo(recording.ticks);
    recording.samples.push_back(sampleOf(run.loaded(), end.state(), recording.ticks));
    return recording;
}

std::optional<Difference> differenceFrom(const Recording& recording, const Run& replay)
{
    const bool comparesHashes = recording.revision == simulationRevision;
    const std::optional<Difference> inTransitions = firstOtherTransition(recording, replay);
    const auto& samples = recording.samples;
    if (!inTransitions && comparesHashes && !samples.empty() && samples.back().tick == replay.tick() &&
        samples.back().hash == replay.state().hash())
        return std::nullopt;

    std::optional<Difference> inHashes;
    World again = replay.replayFrom(0);
    for (const Recording::Sample& sample : samples) {
        if (inTransitions && sample.tick >= inTransitions->tick)
            break;
        again.runTo(sample.tick);
        const Recording::Sample now = sampleOf(again.loaded(), again.state(), sample.tick);
        if (auto inPlaces = otherPlaceIn(sample, now, *again.loaded().level))
            return inPlaces;
        if (comparesHashes && !inHashes && now.hash != sample.hash)
            inHashes = {
                sample.tick,
                {},
                "the transitions and places are those of the recording, but a variable or a timer is not"};
    }
    return inTransitions ? inTransitions : inHashes;
}

} // namespace waywright
