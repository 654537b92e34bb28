#pragma once

#include "core/debugger/evidence.h"

namespace waywright {

/// A condition's value, with the parts that decided it.
struct Reading {
    bool isTrue = false;
    double margin = 1; ///< How far it is from the opposite: up to 1 for each part that must change.
    std::vector<std::string> facts; ///< Such as "health was 34".
    std::vector<SightLine> lines;
};

// Nothing in the run changes.
Reading readCondition(const Machine& machine, int root, const SenseContext& context);
/// The same without facts or lines, which take most of the time.
Reading weighCondition(const Machine& machine, int root, const SenseContext& context);

/// The facts that a number is worked out from.
std::vector<std::string> factsBehind(const Machine& machine, int root, const SenseContext& context);

/// For people: numbers are rounded, and texts are in quotes.
std::string formatValue(const Value& value, const LoadedLevel& loaded, int decimals = 2);

} // namespace waywright
