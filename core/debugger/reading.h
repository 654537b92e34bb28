#pragma once

#include "core/debugger/evidence.h"

namespace waywright {

/// One part of what a transition needs, as a designer reads it.
struct ConditionPart {
    std::string text; ///< As it is written; or "all of", "any of" or "not", over its parts.
    bool holds = false;
    std::string value; ///< Such as "34, needs < 25".
    std::vector<std::string> reasons;
    std::vector<ConditionPart> parts; ///< Those that decided it come first.

    // What the map can show of it.
    std::vector<SightLine> lines;
    std::vector<glm::dvec3> points;
    std::string zone;
    double range = 0;

    bool operator==(const ConditionPart&) const = default;
};

/// A condition's value, with the parts that decided it.
struct Reading {
    bool isTrue = false;
    double margin = 1; ///< How far it is from the opposite: up to 1 for each part that must change.
    std::vector<std::string> facts; ///< Such as "health was 34".
    std::vector<SightLine> lines;
    ConditionPart tree;
};

// Nothing in the run changes.
Reading readCondition(const Machine& machine, int root, const SenseContext& context);
/// The same without facts, lines or a tree, which take most of the time.
Reading weighCondition(const Machine& machine, int root, const SenseContext& context);

/// The facts that a number is worked out from.
std::vector<std::string> factsBehind(const Machine& machine, int root, const SenseContext& context);

/// For people: numbers are rounded, and texts are in quotes.
std::string formatValue(const Value& value, const LoadedLevel& loaded, int decimals = 2);

} // namespace waywright
