#pragma once

#include "core/base/data.h"
#include "core/base/result.h"
#include "core/geometry/obb.h"
#include "core/level/named_place.h"

namespace waywright {

/// What makes a prop come and go. While it is open it blocks nothing.
struct Door {
    bool startsOpen = false;
    std::string opensOn; ///< Events. If the two are the same, it toggles.
    std::string closesOn;
    std::vector<std::string> admits; ///< Teams that pass even while it is closed.

    bool operator==(const Door&) const = default;
};

/// A box that is not made of voxels.
struct Prop {
    static constexpr double thinnest = 0.05;
    static constexpr double largest = 1024;

    std::string name;
    glm::dvec3 at{0}; ///< Its centre.
    glm::dvec3 size{1};
    glm::dvec3 rotation{0};
    std::uint32_t color = 0xb3824f;
    bool blocksMovement = true;
    bool blocksSight = true;
    bool blocksSound = true;
    std::optional<Door> door;
    Data properties;
    Origin origin;
    bool isWalkable = false; ///< NPCs can stand on it. Never a door.
    std::vector<NamedPlace>
        places; ///< From its centre and along its own axes, so that they go where it does.

    [[nodiscard]] Obb box() const { return {at, size / 2.0, rotationOf(rotation)}; }
    bool operator==(const Prop&) const = default;
};

} // namespace waywright
