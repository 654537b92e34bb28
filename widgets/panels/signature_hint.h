#pragma once

#include "core/behavior/behavior.h"
#include "core/behavior/vocabulary.h"

#include <QString>

namespace waywright {

/// As rich text: the signature of the call that the cursor is in, with the argument being typed in bold.
QString signatureHint(std::string_view text, std::size_t cursor, const Vocabulary& vocabulary,
                      const std::vector<Argument>& perception);

} // namespace waywright
