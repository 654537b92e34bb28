#pragma once

#include "core/level/arrangement.h"
#include "core/storage/yaml/field.h"

namespace waywright {

Arrangement readArrangement(const Field& map);
Data writeArrangement(const Arrangement& arrangement);

} // namespace waywright
