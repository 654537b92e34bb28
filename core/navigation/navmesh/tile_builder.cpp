#include "core/navigation/navmesh/tile_builder.h"

#include "core/navigation/navmesh/cutouts.h"
#include "core/navigation/navmesh/rectangles.h"
#include "core/navigation/navmesh/wall_margins.h"

namespace waywright {

TileBuilder::TileBuilder(const NavSource& source) : m_source(source), m_body(source.agent)
{
    for (const Obstacle& obstacle : source.obstacles)
        m_propBounds.push_back(obstacle.box.bounds());
}

MeshTile TileBuilder::build(const glm::ivec2& coord)
{
    const glm::ivec2 corner = coord * tileSide;
    const Aabb near =
        Aabb{{corner.x, VoxelMap::limits.min.y, corner.y},
             {corner.x + tileSide, VoxelMap::limits.max.y + Agent::largestReach, corner.y + tileSide}}
            .grown(2 * m_body.span);
    std::vector<Obstacle> props;
    for (std::size_t i = 0; i < m_propBounds.size(); ++i) {
        if (m_propBounds[i].overlaps(near))
            props.push_back(m_source.obstacles[i]);
    }

    MeshTile tile{.origin = corner * latticeUnit};
    m_ground.build(m_source, coord);
    keepFloors(tile);
    const int inset = m_body.isWide() ? 0 : m_body.radius;
    std::vector<std::vector<Border>> borders = traceBorders(m_ground, inset);
    std::vector<std::vector<Border>> margins = m_body.isWide()
                                                   ? findWallMargins(m_ground, m_body.radius)
                                                   : std::vector<std::vector<Border>>(borders.size());
    const std::vector<std::vector<Cutout>> cutouts = findCutouts(m_ground, m_body, corner, props);
    std::vector<std::vector<LatticePoint>> ledgeEnds(m_ground.sheetCount());
    for (const int end : m_source.settings.tolerance > 0 ? m_ground.ledgeEnds() : std::span<const int>()) {
        if (const TileGround::Floor& floor = m_ground.floors()[end]; floor.sheet != TileGround::none)
            ledgeEnds[floor.sheet].push_back(middleOf(floor));
    }
    for (int sheet = 0; sheet < m_ground.sheetCount(); ++sheet) {
        std::vector<Triangulation::Segment> dividers;
        if (m_source.settings.fill == MeshSettings::Fill::Rectangles)
            dividers = sidesOfLargestRectangles(borders[sheet]);
        else
            bevelCorners(borders[sheet], inset);
        if (m_source.settings.tolerance > 0)
            simplifyWalls(m_body.isWide() ? margins[sheet] : borders[sheet], cutouts[sheet], ledgeEnds[sheet],
                          m_source.settings.tolerance * latticeUnit);
        m_filler.fill(borders[sheet], cutouts[sheet], dividers, sheet, tile, margins[sheet]);
    }
    std::ranges::stable_sort(tile.seams, {}, lineOf);
    tile.joins = joinSeams(tile, tile, 0);
    std::ranges::copy(joinSeams(tile, tile, 1), std::back_inserter(tile.joins));
    addLedges(props, tile);
    return tile;
}

LatticePoint TileBuilder::middleOf(const TileGround::Floor& floor) const
{
    // The middle of an even number of columns is a corner of cells. It stops a hair short of that.
    return LatticePoint(floor.x, floor.z) * latticeUnit +
           (m_body.span % 2 == 0 ? latticeUnit - 1 : latticeUnit / 2);
}

void TileBuilder::keepFloors(MeshTile& tile) const
{
    tile.sheets.resize(m_ground.sheetCount());
    tile.firstFloors.resize(tileSide * tileSide + 1);
    tile.floors.reserve(m_ground.floors().size());
    for (int column = 0; column < tileSide * tileSide; ++column) {
        for (const TileGround::Floor& floor : m_ground.floorsAt(column % tileSide, column / tileSide)) {
            if (floor.sheet == TileGround::none)
                continue;
            for (std::size_t under = tile.firstFloors[column]; under < tile.floors.size(); ++under) {
                const std::pair overlap(static_cast<int>(tile.floors[under].sheet), floor.sheet);
                // Few differ, however many columns there are.
                if (const auto place = std::ranges::lower_bound(tile.overlaps, overlap);
                    place == tile.overlaps.end() || *place != overlap)
                    tile.overlaps.insert(place, overlap);
            }
            const auto bitOf = [&](int side) {
                return (floor.beside[side] != TileGround::none ? 1U : 0U) << side;
            };
            MeshTile::Floor& kept = tile.floors.emplace_back();
            kept.y = floor.y;
            kept.sheet = static_cast<std::uint32_t>(floor.sheet) & 0xfffffffU;
            kept.openSides = (bitOf(0) | bitOf(1) | bitOf(2) | bitOf(3)) & 0xfU;
            if (MeshTile::Sheet& sheet = tile.sheets[floor.sheet];
                floor.y < sheet.lowest || floor.y > sheet.highest)
                sheet = {std::min(sheet.lowest, floor.y), std::max(sheet.highest, floor.y)};
        }
        tile.firstFloors[column + 1] = static_cast<std::uint32_t>(tile.floors.size());
    }
    tile.overlaps.shrink_to_fit();
}

void TileBuilder::addLedges(std::span<const Obstacle> props, MeshTile& tile) const
{
    for (const TileGround::Ledge& ledge : m_ground.ledges()) {
        const auto footOn = [&](const TileGround::Floor& floor) {
            return offLattice(tile.origin + middleOf(floor), floor.y);
        };
        const glm::dvec3 from = footOn(m_ground.floors()[ledge.from]);
        const glm::dvec3 to = footOn(m_ground.floors()[ledge.to]);
        const Aabb sweep = m_body.spaceAt(from).united(m_body.spaceAt(to));
        if (std::ranges::any_of(
                props, [&](const Obstacle& prop) { return separatingMove(prop.box, sweep).has_value(); }))
            continue;
        tile.ledges.push_back({from, to, tile.polygonAt(from), tile.polygonAt(to)});
    }
}

} // namespace waywright
