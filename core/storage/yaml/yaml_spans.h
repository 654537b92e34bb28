#pragma once

#include "core/base/data.h"

namespace waywright {

/// yaml-cpp says only where a node starts. This fills in the rest of each node's `source`: `begin` moves
/// past anchors and tags, and a block list or map ends with its last line, comment included.
void measureSpans(Data& root, std::string_view text);

/// `~` or `null` as it is spelt at `offset`, or nothing.
std::string_view nullWordAt(std::string_view text, std::size_t offset);

/// Just past the quote that closes the one at `offset`.
std::size_t endOfQuoted(std::string_view text, std::size_t offset);

std::size_t endOfLine(std::string_view text, std::size_t offset);
std::size_t columnOf(std::string_view text, std::size_t offset);

} // namespace waywright
