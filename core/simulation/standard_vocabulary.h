#pragma once

#include "core/behavior/vocabulary.h"

namespace waywright {

class Turn;

struct StandardAction {
    ActionSpec spec;
    void (*run)(Turn& turn, const ActionRequest& request);
};

struct StandardSense {
    SenseSpec spec;
    Value (*read)(Turn& turn, std::span<const Value> arguments);
};

// Files leave parameters out and rely on their order, so a released fallback or order never changes.
const std::vector<StandardAction>& standardActions();
const std::vector<StandardSense>& standardSenses();

/// The declarations of both, in the same order.
const Vocabulary& standardVocabulary();

} // namespace waywright
