#pragma once

#include "core/exchange/settings/import_settings.h"
#include "core/exchange/tiled/tiled_hints.h"
#include "core/exchange/tiled/tiled_map.h"

#include <set>

namespace waywright {

/// What a map's layers, tiles and objects are to an agent. The rules are in docs/formats/tiled.md.
class TiledRoles {
public:
    using Kind = SideShape::Kind;

    /// It throws an `Error` if the settings name a layer that the map lacks.
    TiledRoles(const TiledMap& map, const ImportSettings& settings);

    [[nodiscard]] Kind kindOf(const TiledLayer& layer, const PlacedTile& tile) const;
    [[nodiscard]] Kind kindOf(const TiledLayer& layer, const TiledObject& object) const;

    /// A collision shape can have a class of its own. `whole` is the kind of its tile.
    [[nodiscard]] Kind kindOfPart(const TiledObject& part, Kind whole) const;

    /// Each layer's role, and why.
    void addTo(ImportNotes& notes) const;

private:
    struct Role {
        const TiledLayer* layer;
        TiledMark mark;
        Kind kind = Kind::Backdrop; ///< Of the things in it that say nothing themselves.
        Kind firmest = Kind::Solid; ///< The most that one which does can be; see `isFirmer`.
        bool isChosen = false;
        bool onlyMarkedCollide = false;
        double footing = 0; ///< The length of its tops that are two tiles long or more.
        std::string reason;
        bool isGuess = false;

        void guess(Kind guessed, std::string why);
    };

    [[nodiscard]] const Role& roleOf(const TiledLayer& layer) const
    {
        return m_roles[&layer - m_map.layers.data()];
    }
    [[nodiscard]] const TiledMark& markOfTile(const PlacedTile& tile) const;
    [[nodiscard]] TiledMark markOfObject(const TiledObject& object) const;
    [[nodiscard]] static Kind kindBy(const Role& role, const TiledMark& own, const PlacedTile& tile);
    [[nodiscard]] std::set<Kind> kindsIn(const TiledLayer& layer) const;
    [[nodiscard]] Role roleByWords(const TiledLayer& layer) const;
    void weighNamesTogether();
    void guessGround();
    /// A group's name stands for all its layers.
    [[nodiscard]] std::vector<Role*> rolesNamed(const std::string& name, bool mayBeGone);
    void takeChoices(const ImportSettings& settings);

    const TiledMap& m_map;
    bool m_isTopDown;
    std::map<const Tileset*, std::map<int, TiledMark>> m_tileMarks; ///< The tileset's own is under -1.
    std::vector<Role> m_roles;
    std::vector<Error> m_warnings;
};

} // namespace waywright
