#pragma once

#include "app/cli/options.h"
#include "core/playtest/playtest.h"

namespace waywright {

/// What `playtest` and `sweep` share.
struct PlaytestArguments {
    std::string path;
    std::string find;
    std::vector<std::string> moves;
    std::uint64_t runs = SearchEffort::usualRuns;
    std::uint64_t seed = 1;
    std::uint64_t jobs = 0;
    bool startsFromScratch = false;

    void addTo(CLI::App& parser, const std::string& whatPathIs);

    [[nodiscard]] Result<PlaytestOptions> options() const;

    /// Fails unless all of it can be read.
    [[nodiscard]] Result<Opened> open() const;

    /// The one that `path` names.
    [[nodiscard]] Result<Scenario> scenarioIn(const Opened& opened) const;
};

} // namespace waywright
