#pragma once

#include "core/formats/levels/place_format.h"
#include "core/level/level.h"

namespace waywright {

glm::dvec3 readPointWithin(const Field& field, const glm::dvec3& fallback, double lowest, double highest);
Data dataOfTexts(const std::vector<std::string>& texts);

std::uint32_t readColor(const Field& field, std::uint32_t fallback);
Data writeColor(std::uint32_t color);

std::vector<Prop> readProps(const Field& list);
Data writeProps(const std::vector<Prop>& props);

std::vector<Zone> readZones(const Field& map, PlaceStyle style);
Data writeZones(const std::vector<Zone>& zones, PlaceStyle style);

/// Without their pictures.
std::vector<Plan> readPlans(const Field& map);
Data writePlans(const std::vector<Plan>& plans);

} // namespace waywright
