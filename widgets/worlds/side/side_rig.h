#pragma once

#include "widgets/map/camera_rig.h"

namespace waywright {

struct Level;

/// A camera that always looks straight at a side view, and only slides and zooms. It refers to both.
std::unique_ptr<CameraRig> rigOfSideView(Camera& camera, const Level& level);

} // namespace waywright
