#pragma once

#include "core/worlds/side/navigation/side_navigator.h"
#include "widgets/navmesh/stage_overlay.h"

namespace waywright {

constexpr QRgb walkableSpanColor = 0xff2fd6a3;

/// The spans, and the briefest move of each kind from one span to another; for a flyer, the borders of the
/// air. Too slow for the UI thread. It is incomplete if it is cancelled.
MeshPicture drawMoves(const SideNavigator& navigator, const MeshView& view, Progress& progress);

} // namespace waywright
