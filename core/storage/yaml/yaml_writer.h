#pragma once

#include "core/base/data.h"

namespace waywright {

// yaml-cpp's emitter leaves `no` and `010` unquoted and cannot write a fragment at a given
// indentation, which patching needs.

/// A whole document.
std::string writeYaml(const Data& root);

/// Respells each value that was written without quotes, so that YAML 1.1 and 1.2 both read it as Waywright
/// does: `no` becomes `false`, `012` becomes `12`, and `0x1F`, which is text here, gets quotes.
void spellPortably(Data& tree);

/// Whether a value goes on the line of its key.
bool fitsOnOneLine(const Data& value);

std::string writeKey(const std::string& key);

/// On one line, whatever its style. Inside brackets, more scalars need quotes.
std::string writeInline(const Data& value, bool isInBrackets);

/// `key: value` or `- value` for a block collection at `column`, without the first line's indentation
/// or the last one's end.
std::string writeEntry(const Data& value, Data::Kind parent, std::size_t column);

} // namespace waywright
