#pragma once

#include "core/level/level.h"
#include "core/storage/yaml/field.h"

#include <glm/vec2.hpp>

namespace waywright {

// How a file spells places and zones in each `PlaceStyle`.

constexpr double widestHeading = 3600;

glm::dvec2 readDegrees(const Field& field);
Data dataOfDegrees(const glm::dvec2& degrees);

glm::dvec2 readFlatPoint(const Field& field);
Data dataOfFlatPoint(const glm::dvec2& point);

/// A place as a level keeps it; see places.h.
glm::dvec3 readPlace(const Field& field, PlaceStyle style);
Data dataOfPlace(const glm::dvec3& place, PlaceStyle style);

std::vector<Zone> readZones(const Field& map, PlaceStyle style);
Data writeZones(const std::vector<Zone>& zones, PlaceStyle style);

std::vector<NamedPlace> readNamedPlaces(const Field& map, PlaceStyle style);
Data writeNamedPlaces(const std::vector<NamedPlace>& places, PlaceStyle style);

/// Fails at the first of `keys` that the map has, with "'key' " and `why`.
void refuseKeys(const Field& map, const std::vector<std::string>& keys, std::string_view why);

} // namespace waywright
