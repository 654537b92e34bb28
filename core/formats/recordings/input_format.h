#pragma once

#include "core/level/input.h"
#include "core/storage/fields/place_format.h"

namespace waywright {

/// In the order of the file, which must be that of their ticks. `pairs` is the style of a place of two
/// numbers.
Inputs readInputs(const Field& list, PlaceStyle pairs = PlaceStyle::Degrees);
Data writeInputs(const Inputs& inputs);

/// A seed has more digits than a double holds.
std::uint64_t readSeed(const Field& field);
Data writeSeed(std::uint64_t seed);

/// Which of `keys` a map has: it must have exactly one.
std::size_t chooseByKey(const Field& map, std::span<const std::string_view> keys);

} // namespace waywright
