#pragma once

#include "app/cli/options.h"
#include "core/debugger/replay/recorded_run.h"
#include "core/simulation/loaded_level.h"

namespace waywright {

/// A run, ready to start.
struct RunPlan {
    std::shared_ptr<const LoadedLevel> loaded;
    std::uint64_t seed = 1;
    Inputs inputs;
    std::optional<std::int64_t> ticks;  ///< The length of a recording or a scenario.
    std::optional<Recording> recording; ///< If that is what it replays.
    Path project;
    std::shared_ptr<const Project> content;
    bool isRecordingsOwn = false;

    /// Fails for a tick after the end of a game's recording.
    [[nodiscard]] Result<void> checkTick(std::int64_t tick) const;

    /// Says what a recording is replayed in, and where `run`, which is at its end, parts from it.
    void addComparison(const Run& run, Report& report) const;
};

/// The one of that name who is in the world at a tick: a game may have given it to several in turn.
Result<EntityId> findActor(const std::string& name, std::int64_t tick, const LoadedLevel& loaded);

/// `LEVEL` and `--seed`. In place of a level, a recording or a scenario brings its own seed and inputs.
struct RunOptions {
    LevelOptions level;
    std::uint64_t seed = 1;
    CLI::Option* seedOption = nullptr;

    void addTo(CLI::App& parser);
    [[nodiscard]] Result<RunPlan> plan() const;
};

} // namespace waywright
