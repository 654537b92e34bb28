#pragma once

#include "core/base/data.h"
#include "core/behavior/behavior.h"
#include "core/behavior/needs.h"
#include "core/behavior/program.h"
#include "core/behavior/vocabulary.h"

namespace waywright {

// What an export says for teams that write a runtime of their own. Waywright itself reads neither.

/// The actions and senses that the behaviors use, with their parameters.
Data writeNeeds(const SharedByName<Program>& programs, const Needs::Users& sensesOfQueries,
                const Vocabulary& vocabulary);

/// A whole document, with every expression as a tree and every default argument filled in.
Data writeParsedExpressions(const SharedByName<Program>& programs, const Vocabulary& vocabulary);

} // namespace waywright
