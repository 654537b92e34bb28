#pragma once

#include "core/exchange/surface_mesh.h"
#include "core/formats/export/engine_space.h"

namespace waywright {

/// A group each for a level's spawns, places, routes and zones, if it has any, in the coordinates of glTF.
/// What faces some way is turned as the engine would turn an actor.
std::vector<SurfaceMesh::Object> markersOf(const Level& level, const EngineSpace& space);

/// What a node is, by its true name, which an engine may not let the node have.
Data factsOf(std::string_view kind, const std::string& name);
Data extrasOf(const Data& properties, Data facts);

} // namespace waywright
