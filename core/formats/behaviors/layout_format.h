#pragma once

#include "core/behavior/layout.h"
#include "core/storage/yaml/field.h"

namespace waywright {

Layout readLayout(const Field& map);
Data writeLayout(const Layout& layout);

} // namespace waywright
