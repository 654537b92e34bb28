#pragma once

#include <functional>
#include <map>
#include <string>

namespace waywright {

/// The binary files that hold a level's ground, by path. Their names say what they hold, so a save makes the
/// bytes of only those that are new.
using GroundFiles = std::map<std::string, std::function<std::string()>>;

} // namespace waywright
