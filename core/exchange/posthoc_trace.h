#pragma once

#include "core/search/trace.h"
#include "core/storage/fields/place_format.h"
#include "core/storage/files/files.h"

namespace waywright {

/// A search as a trace for the Posthoc viewer, seen from above.
/// In degrees it is a map, with the longitude along x and north at the top.
std::string writePosthocTrace(const Trace& trace, PlaceStyle style = PlaceStyle::Coordinates);
/// It replaces only an earlier trace.
Result<void> savePosthocTrace(const Trace& trace, PlaceStyle style, const Path& file);

} // namespace waywright
