#pragma once

#include "core/behavior/behavior.h"
#include "core/behavior/program.h"

namespace waywright {

/// The actions and senses that a host must offer, by their places in the vocabulary, each with the names of
/// the behaviors that use it.
struct Needs {
    using Users = std::map<int, std::vector<std::string>>;

    Users actions;
    Users senses;
};

Needs needsOf(const SharedByName<Program>& programs);

} // namespace waywright
