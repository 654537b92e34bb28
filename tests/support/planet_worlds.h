#pragma once

#include "core/debugger/run.h"
#include "core/worlds/planet/planet_ground.h"

namespace waywright {

/// In degrees, at sea level on the planets below.
constexpr double degreesAUnit = 0.5729577951308232;

/// Sea level is at 100. `heightAt` is given the latitude and longitude of each of 10,242 vertices.
SharedPlanet planetWithHeights(const std::function<double(const glm::dvec2&)>& heightAt);

/// A plain, 1 over the sea, with an NPC (entity 0) at 0°, 0° and the player (entity 1) at 0°, 6°. It has a
/// lake round 0°, 60°, 12° in radius, with an island in its middle, and a ridge along the longitude -30°.
Project plainWith(const std::string& yaml, const std::function<void(Level&)>& change = {});

Structure structureAt(Structure::Kind kind, const std::string& name, std::vector<glm::dvec2> points);

/// The behaviors and inputs of `randomProject`, on generated land with structures. Some inputs build and
/// remove.
std::pair<Project, Inputs> randomVillage(Random& random, std::int64_t ticks);

/// What is wrong with where someone stands, worked out from the faces and from each structure's own numbers.
/// Empty if all is well.
std::string faultInFootings(const World& world);

} // namespace waywright
