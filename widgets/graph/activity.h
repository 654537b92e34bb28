#pragma once

#include "core/behavior/machine.h"

namespace waywright {

/// What a machine is doing, by the paths that a diagram knows.
struct Activity {
    struct Score {
        double value = 0;
        double share = 0; ///< Of a full bar, from 0 to 1.

        bool operator==(const Score&) const = default;
    };

    std::vector<std::string> leaves;
    Subject lastTaken;
    std::map<std::string, StepProgress> steps;
    std::map<std::string, Score> scores;

    bool operator==(const Activity&) const = default;
};

/// `lastTransition` may be -1.
Activity activityOf(const Machine& machine, int lastTransition);

} // namespace waywright
