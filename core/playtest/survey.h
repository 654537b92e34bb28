#pragma once

#include "core/base/problem.h"
#include "core/playtest/playtest.h"

namespace waywright {

/// What a playtest of a level came upon, with no scenario to go by.
struct Survey {
    static constexpr std::uint64_t usualRuns = 10000;
    static constexpr double seconds = 120;
    static constexpr double longStay = 20;

    struct Finding {
        enum class Kind : std::uint8_t { Stuck, Flicker, Trapped, NeverLeft, Example };
        static constexpr std::array<std::string_view, 5> kindNames{"stuck", "flicker", "trapped",
                                                                   "never_left", "example"};

        Kind kind = Kind::Stuck;
        std::string title; ///< The same in each survey that finds it.
        Find find;         ///< Its scenario fails until the fault is mended. That of an example passes.

        [[nodiscard]] bool isFault() const { return kind != Kind::Example; }
    };

    std::vector<Finding> findings;    ///< Faults first.
    std::vector<std::string> untaken; ///< The transitions that no scenario and no run took.
    std::uint64_t runs = 0;
    Tracks tracks;

    [[nodiscard]] std::size_t faultCount() const
    {
        return std::ranges::count_if(findings, &Finding::isFault);
    }
};

/// Looks for NPCs that get stuck or flicker, states that are never left, and a player who falls out or is
/// trapped; and for an example of each transition that no scenario takes. It heeds no aim.
Result<Survey> surveyLevel(const Project& project, const std::string& level, const PlaytestOptions& options,
                           NavigatorCache& navigators, Progress* progress = nullptr);

std::string describe(const Survey& survey);

} // namespace waywright
