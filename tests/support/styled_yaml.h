#pragma once

#include "core/base/random.h"

#include <string>

namespace waywright {

/// A valid document in mixed styles, with anchors, aliases, and text that looks like structure.
std::string randomStyledYaml(Random& random);

} // namespace waywright
