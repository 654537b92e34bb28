#pragma once

#include "core/base/problem.h"
#include "core/voxel/ray_cast.h"
#include "widgets/map/scene/camera.h"
#include "widgets/map/scene/drawables.h"

#include <QPolygonF>

class QKeyEvent;

namespace waywright {

class Surface;

/// What the mouse points at.
struct ToolInput {
    Ray ray;
    std::optional<VoxelHit> hit; ///< Its cell is a voxel; off the terrain, air just under the level's lowest
                                 ///< plane. None on a globe.
    Subject entity;
    double pixelSize = 0; ///< In world units, at the hit.
    bool isShiftDown = false;

    /// Where someone put here would stand: on the face pointed at, or at the foot of a wall.
    std::optional<glm::dvec3> ground;

    const Camera* camera = nullptr;
    glm::dvec2 pixel{0};
    int ceiling = VoxelMap::limits.max.y; ///< The lowest voxels that the slice hides.
    std::optional<glm::dvec3> pointed;    ///< On the terrain, or on its sea.
    std::shared_ptr<const Surface> surface;
    bool isForFlyer = false; ///< `ground` may then be in the air.

    /// Whether the slice hides what stands at a point, in the level's units.
    [[nodiscard]] bool hides(const glm::dvec3& foot) const;
};

/// Something to grab, drawn over everything else.
struct Handle {
    enum class Kind { Move, Scale, Turn };

    Kind kind = Kind::Move;
    QRgb color = 0;
    QPolygonF pixels; ///< Its knob, and then its stem or its arc.
};

/// One press of the left button, until its release.
class Drag {
public:
    virtual ~Drag() = default;

    virtual void move(const ToolInput& input) = 0;
    virtual void finish() {}
    virtual void cancel() {}
    virtual void draw(Overlay& /*overlay*/) const {}
};

class Tool {
public:
    virtual ~Tool() = default;

    /// Its rays, cameras and overlays are then in voxels, and not in the level's units.
    [[nodiscard]] virtual bool worksInVoxels() const { return false; }

    /// What a click does now, and the modifier keys.
    [[nodiscard]] virtual QString hint() const = 0;

    /// Null if the press is all there is to it.
    virtual std::unique_ptr<Drag> press(const ToolInput& input) = 0;
    virtual void drawPreview(const ToolInput& /*input*/, Overlay& /*overlay*/) const {}

    [[nodiscard]] virtual std::vector<Handle> handles(const Camera& /*camera*/) const { return {}; }

    /// True if the tool takes the key, which then chooses no other tool.
    virtual bool handleKey(const QKeyEvent& /*event*/, const ToolInput& /*input*/) { return false; }

    /// Or else only while the map has the focus.
    [[nodiscard]] virtual bool takesKeysAnywhere() const { return false; }

    /// No more keys will come for now, so any that are down count as released.
    virtual void letGo() {}

    /// Ends what the tool has under way. False if there was nothing.
    virtual bool escape() { return false; }
};

/// Marks `input.ground`, or the cell that it is in.
void previewGround(const ToolInput& input, const QColor& color, Overlay& overlay);
void previewBoxes(const std::vector<CellBox>& boxes, const QColor& color, Overlay& overlay);
void labelSize(const CellBox& box, Overlay& overlay);

} // namespace waywright
