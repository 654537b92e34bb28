#pragma once

#include "core/behavior/behavior.h"
#include "core/storage/yaml/field.h"

namespace waywright {

// Readers take the name to use if the file gives none. Writers add to `into`, so that the same keys
// serve a file of its own and an entry of the export.

Behavior readBehavior(const Field& root, const std::string& fallbackName);
Data writeBehavior(const Behavior& behavior, Data into);

LibraryState readLibraryState(const Field& root, const std::string& fallbackName);
Data writeLibraryState(const LibraryState& shared, Data into);

} // namespace waywright
