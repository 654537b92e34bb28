#pragma once

#include "core/level/level.h"
#include "core/storage/yaml/field.h"

namespace waywright {

std::vector<Prop> readProps(const Field& list);
Data writeProps(const std::vector<Prop>& props);

/// Without their pictures.
std::vector<Plan> readPlans(const Field& map);
Data writePlans(const std::vector<Plan>& plans);

} // namespace waywright
