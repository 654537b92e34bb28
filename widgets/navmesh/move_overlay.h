#pragma once

#include "core/navigation/platform/side_navigator.h"
#include "widgets/navmesh/stage_overlay.h"

namespace waywright {

/// In the order of `SideMove::Kind`.
constexpr std::array<QRgb, SideMove::kindNames.size()> moveKindColors{0xffd9dde3, 0xff56b4e9, 0xffcc79a7,
                                                                      0xfff0e442, 0xffe69f00};
constexpr QRgb walkableSpanColor = 0xff2fd6a3;

/// The spans, and the briefest move of each kind from one span to another; for a flyer, the borders of the
/// air. Too slow for the UI thread. It is incomplete if it is cancelled.
MeshPicture drawMoves(const SideNavigator& navigator, const MeshView& view, Progress& progress);

} // namespace waywright
