#pragma once

#include "core/voxel/material.h"
#include "core/voxel/sculpting/ground_stroke.h"

namespace waywright {

/// The options of the building tools.
struct Brush {
    enum class Shape { Flat, Cube, Sphere, Box, HollowBox, Line, Stairs, Face, Fill };
    enum class PropKind { Crate, Glass, Bush, Door };
    enum class LandMode { Raise, Lower, Flatten };

    MaterialId material = 1;
    Shape shape = Shape::Flat;
    int width = 1; ///< Across the face that it is used on.
    int depth = 1; ///< Out from that face when adding; otherwise into it.

    GroundStroke::Mode groundMode = GroundStroke::Mode::Raise;
    int groundWidth = 11;
    int strength = 2;

    LandMode landMode = LandMode::Raise;
    int landDegrees = 12;  ///< The brush's width, as seen from the globe's centre.
    int landStrength = 10; ///< In thousandths of the sea's radius.

    PropKind propKind = PropKind::Crate;
    double snap = 0.5; ///< Of a prop's handles; 0 for none, which also frees its angles.

    double shapeSnap = 0.5; ///< Of a shape's vertices; 0 for none.

    int linkKind = 0; ///< A `NavLink::Kind`.
    bool isLinkTwoWay = true;

    bool isPlayView = true; ///< Whether the Drive tool shows the run as a game.
};

} // namespace waywright
