#pragma once

#include "core/exchange/tiled/tiled_labels.h"
#include "core/worlds/side/navigation/side_shape.h"

namespace waywright {

/// What a designer's words say of a layer, a tile or an object.
enum class TiledHint : std::uint8_t {
    None,
    Scenery, ///< It lies behind or before the level.
    Pickup,  ///< Or anything else that an agent passes through.
    Hazard,
    Ladder,
    OneWay,
    Collision,
    Platform, ///< A word that some use for any ground, and others for one-way ground.
    Ground
};

struct TiledMark {
    TiledHint hint = TiledHint::None;
    std::optional<bool> collides; ///< Said by a property, which counts for more than any word.

    /// Takes what it does not say itself.
    void fillFrom(const TiledMark& weaker);

    /// Nothing if it says nothing.
    [[nodiscard]] std::optional<SideShape::Kind> kind() const;
};

/// Properties come before the class, and that before the name. From above, ground is walked on and water is
/// not.
TiledMark markOf(const TiledLabels& labels, bool isTopDown);

} // namespace waywright
