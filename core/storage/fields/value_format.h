#pragma once

#include "core/storage/yaml/field.h"

namespace waywright {

glm::dvec3 readPointWithin(const Field& field, const glm::dvec3& fallback, double lowest, double highest);
Data dataOfTexts(const std::vector<std::string>& texts);

std::uint32_t readColor(const Field& field, std::uint32_t fallback);
Data writeColor(std::uint32_t color);

} // namespace waywright
