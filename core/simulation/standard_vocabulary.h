#pragma once

#include "core/behavior/program.h"
#include "core/level/project.h"

namespace waywright {

class SenseContext;
class Turn;

struct StandardAction {
    ActionSpec spec;
    void (*run)(Turn& turn, const ActionRequest& request);

    /// All but `Free` give an order. `Goes` waits until the NPC has been where the designer sent it, and the
    /// others are skipped meanwhile. One that `Walks` or `Goes` is a step until it arrives.
    enum Legs : std::uint8_t { Free, Goes, Walks, Waits, Stops } legs = Free;
};

struct StandardSense {
    SenseSpec spec;
    Value (*read)(SenseContext& context, std::span<const Value> arguments);
    bool givesDirection = false; ///< And not a point of the world.
};

// Files leave parameters out and rely on their order, so a released fallback or order never changes.
const std::vector<StandardAction>& standardActions();
const std::vector<StandardSense>& standardSenses();

/// By an action's place in a vocabulary. Any that is not standard leaves them free.
StandardAction::Legs legsOf(int action);

inline bool walks(StandardAction::Legs legs)
{
    return legs == StandardAction::Goes || legs == StandardAction::Walks;
}

/// The place of the one of this name, if it takes these arguments; or else -1.
int findStandardAction(Symbol name, std::span<const Value> arguments);
int findStandardSense(Symbol name, std::span<const Value> arguments);

/// The declarations of both, in the same order.
const Vocabulary& standardVocabulary();

/// The standard ones, then those that the project declares. A declared one hides a standard one of its
/// name, so that one added in a later release cannot change what a project means.
Vocabulary vocabularyOf(const ProjectSettings& settings);
/// The same, with its queries and the data that its behaviors give their events.
Vocabulary vocabularyOf(const Project& project);

/// The name of the standard action or sense that is called. Empty for any other, the project's own included.
std::string_view standardNameOf(const CompiledAction& action);
std::string_view standardNameOf(const ExpressionNode& node);

constexpr double usualEventLifetime = 1; ///< Seconds.
constexpr std::string_view hitEvent = "hit";
constexpr std::string_view noiseEvent = "noise";

} // namespace waywright
