#pragma once

#include "widgets/navmesh/mesh_session.h"

class QWidget;

namespace waywright {

class MoveGraph;

/// Null until it is built, for an agent that flies, and for a level of another kind.
const MoveGraph* moveGraphOf(const MeshSession& session);

/// A box for each kind of move, which counts them and shows or hides them on the map.
QWidget* makeMoveKindRows(Document& document, MeshSession& session);

} // namespace waywright
