#pragma once

#include "core/worlds/planet/navigation/globe.h"

namespace waywright {

/// Where an arc leaves a face: so far along one of its half-edges, from 0 to 1.
struct EdgeCrossing {
    Globe::Index edge = 0;
    double share = 0;
};

/// Walks the shorter great circle from `from`, which `face` must hold, to `to`, and gives the face that holds
/// that. Through a vertex or along an edge, it keeps to the faces on the right. Between opposite points it
/// takes any one way.
Globe::Index walkArc(const Globe& globe, Globe::Index face, const glm::dvec3& from, const glm::dvec3& to,
                     std::vector<EdgeCrossing>* crossings = nullptr);

/// A face that holds the direction.
Globe::Index faceUnder(const Globe& globe, const glm::dvec3& direction);

} // namespace waywright
