#pragma once

#include "core/exchange/settings/import_settings.h"
#include "core/exchange/tiled/tiled_map.h"
#include "core/worlds/side/navigation/side_shape.h"

#include <set>

namespace waywright {

/// What a map's layers, tiles and objects are to an agent, by what the designer has called them.
class TiledRoles {
public:
    /// What the labels of one thing say.
    struct Hint {
        std::optional<SideShape::Kind> kind;
        std::optional<bool> isSolid;  ///< Said by a property, which counts for more than any word.
        bool isFloor = false;         ///< Seen from above, it is walked on.
        bool isPlainPlatform = false; ///< A word that some use for any ground, and others for one-way ground.
    };

    /// It throws an `Error` if the settings name a layer that the map lacks.
    TiledRoles(const TiledMap& map, const ImportSettings& settings);

    /// What is not solid is a backdrop.
    [[nodiscard]] SideShape::Kind kindOf(const TiledLayer& layer, const PlacedTile& tile) const;
    [[nodiscard]] SideShape::Kind kindOf(const TiledLayer& layer, const TiledObject& object) const;

    /// A collision shape can have a class of its own. `whole` is the kind of its tile.
    [[nodiscard]] SideShape::Kind kindOfPart(const TiledObject& part, SideShape::Kind whole) const;

    [[nodiscard]] std::vector<TiledLayerChoice> choices() const;

    /// Which layers are solid, and why.
    void addTo(ImportNotes& notes) const;

private:
    struct LayerRole {
        Hint hint;
        bool isSolid = false;
        bool hasSolidProperties = false; ///< If some of its things say that they are solid, the rest are not.
        bool hasSolidThings = false;     ///< By their properties, classes or collision shapes.
    };

    [[nodiscard]] const LayerRole& roleOf(const TiledLayer& layer) const
    {
        return m_layers[&layer - m_map.layers.data()];
    }
    [[nodiscard]] const Hint& hintOf(const PlacedTile& tile) const;
    [[nodiscard]] Hint hintOf(const TiledObject& object) const;
    [[nodiscard]] SideShape::Kind kindBy(const LayerRole& role, const Hint& own,
                                         const PlacedTile& tile) const;
    [[nodiscard]] LayerRole survey(const TiledLayer& layer) const;
    [[nodiscard]] bool hasGround() const;
    void chooseByDefault();
    void chooseUnmarked();
    void chooseByName(const std::vector<std::string>& names);

    const TiledMap& m_map;
    bool m_isTopDown;
    std::map<const Tileset*, std::map<int, Hint>> m_tileHints; ///< The tileset's own is under -1.
    std::set<const Tileset*> m_fullyShaped; ///< Those that give even a plain block a collision shape.
    std::vector<LayerRole> m_layers;
    std::string m_reason;
};

} // namespace waywright
