#pragma once

#include "core/level/prop.h"
#include "widgets/map/tool.h"

#include <functional>

namespace waywright {

/// A box as its handles see it.
struct Placement {
    glm::dvec3 at{0};
    glm::dvec3 size{1};
    glm::dvec3 rotation{0};

    static Placement of(const CellBox& box) { return {Aabb::of(box).centre(), box.size()}; }
    [[nodiscard]] CellBox cells() const { return {glm::round(at - size / 2.0), glm::round(at + size / 2.0)}; }
};

/// The handles of a box: an arrow along each axis, a square on each face, and a knob on an arc round each
/// axis.
struct Gizmo {
    Placement placement;
    double snap = 1; ///< 0 for none. With any, angles go in steps of 15 degrees.
    double thinnest = 1;
    double largest = Prop::largest;
    bool turns = false;

    using Change = std::function<void(const Placement&, Handle::Kind)>;

    [[nodiscard]] std::vector<Handle> handles(const Camera& camera) const;

    /// Null unless the mouse is on a handle.
    [[nodiscard]] std::unique_ptr<Drag> grab(const ToolInput& input, Change change,
                                             std::function<void()> cancel) const;

    /// Moves the box over the level plane through the point of it that is under the mouse; null if there is
    /// none.
    [[nodiscard]] std::unique_ptr<Drag> grabBody(const ToolInput& input, Change change,
                                                 std::function<void()> cancel) const;
};

} // namespace waywright
