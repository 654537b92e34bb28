#pragma once

#include <string>

namespace waywright {

/// Only the first. It throws if there is none.
inline std::string withReplaced(std::string text, const std::string& old, const std::string& wanted)
{
    return text.replace(text.find(old), old.size(), wanted);
}

} // namespace waywright
