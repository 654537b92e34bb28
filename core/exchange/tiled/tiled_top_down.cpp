#include "core/exchange/tiled/tiled_top_down.h"

#include "core/exchange/tiled/tiled_outlines.h"

#include <fmt/core.h>

namespace waywright {

namespace {

/// Where two meet in a cell, the later of these wins.
enum class TopDownCell : MaterialId { Nothing, Floor, Hazard, Wall };

TopDownCell topDownCellOf(SideShape::Kind kind)
{
    if (kind == SideShape::Kind::Solid || kind == SideShape::Kind::Platform)
        return TopDownCell::Wall;
    return kind == SideShape::Kind::Hazard ? TopDownCell::Hazard : TopDownCell::Floor;
}

/// The cells of a map, where y is down.
class TopDownGrid {
public:
    /// What lies beyond the map and all its tiles is cut off.
    explicit TopDownGrid(const TiledMap& map) : m_high(map.size)
    {
        constexpr double widest = 8192;
        glm::dvec2 low(map.isInfinite ? HUGE_VAL : 0);
        glm::dvec2 high = map.isInfinite ? glm::dvec2(-HUGE_VAL) : glm::dvec2(map.size);
        for (const TiledLayer& layer : map.layers) {
            const glm::dvec2 shift = glm::round(layer.offset / map.tileSize);
            for (const TiledLayer::Cell& cell : layer.cells) {
                low = glm::min(low, glm::dvec2(cell.at) + shift);
                high = glm::max(high, glm::dvec2(cell.at + 1) + shift);
            }
        }
        const bool hasExtent = low.x <= high.x;
        low = hasExtent ? low : glm::dvec2(0);
        high = hasExtent ? high : glm::dvec2(map.size);
        if (std::max(high.x - low.x, high.y - low.y) > widest ||
            std::min(low.x, low.y) < VoxelMap::limits.min.x ||
            std::max(high.x, high.y) > VoxelMap::limits.max.x)
            throw Error{map.place, fmt::format("as voxels, a map has at most {} tiles a side, from {} to {}",
                                               widest, VoxelMap::limits.min.x, VoxelMap::limits.max.x - 1)};
        m_low = low;
        m_high = high;
        m_cells.assign(static_cast<std::size_t>(m_high.x - m_low.x) * (m_high.y - m_low.y),
                       map.isInfinite && hasExtent ? TopDownCell::Nothing : TopDownCell::Floor);
    }

    /// The cells whose centres it holds. One too thin for that takes the cells along it, so that no wall is
    /// lost.
    void fill(const Ring& ring, TopDownCell what)
    {
        const std::vector<FlatSegment> edges = segmentsOf(std::span(&ring, 1));
        const FlatSegment box = SideShape{.rings = {ring}}.bounds();
        for (int y = std::max(m_low.y, static_cast<int>(std::floor(box.from.y)));
             y < m_high.y && y < box.to.y; ++y) {
            std::vector<double> crossings;
            for (const auto& [a, b] : edges) {
                if ((a.y <= y + 0.5) != (b.y <= y + 0.5))
                    crossings.push_back(a.x + (b.x - a.x) * (y + 0.5 - a.y) / (b.y - a.y));
            }
            std::ranges::sort(crossings);
            for (std::size_t i = 1; i < crossings.size(); i += 2) {
                for (int x = std::max(m_low.x, static_cast<int>(std::ceil(crossings[i - 1] - 0.5)));
                     x < m_high.x && x + 0.5 < crossings[i]; ++x)
                    mark({x, y}, what);
            }
        }
        double length = 0;
        for (const auto& [a, b] : edges)
            length += glm::distance(a, b);
        const double area = signedAreaOf(ring);
        if (std::abs(area) < length / 2 - 1.001 ||
            std::min(box.to.x - box.from.x, box.to.y - box.from.y) < 0.999)
            trace(edges, area > 0 ? 1 : -1, what);
    }

    [[nodiscard]] VoxelMap voxels(Progress* progress) const
    {
        constexpr int wallHeight = 4;
        VoxelEdit edit;
        for (int z = m_low.y; z < m_high.y; ++z) {
            reportTiledProgress(progress, static_cast<double>(z - m_low.y) / (m_high.y - m_low.y));
            for (int first = m_low.x, end = first; first < m_high.x; first = end) {
                const TopDownCell what = m_cells[indexOf({first, z})];
                while (end < m_high.x && m_cells[indexOf({end, z})] == what)
                    ++end;
                if (what != TopDownCell::Nothing)
                    edit.fill({{first, 0, z}, {end, 1, z + 1}},
                              static_cast<MaterialId>(what == TopDownCell::Wall ? TopDownCell::Floor : what));
                if (what == TopDownCell::Wall)
                    edit.fill({{first, 1, z}, {end, 1 + wallHeight, z + 1}}, static_cast<MaterialId>(what));
            }
        }
        return std::move(edit).finish();
    }

private:
    [[nodiscard]] std::size_t indexOf(const glm::ivec2& cell) const
    {
        return static_cast<std::size_t>(cell.y - m_low.y) * (m_high.x - m_low.x) + (cell.x - m_low.x);
    }

    void mark(const glm::ivec2& cell, TopDownCell what)
    {
        if (glm::all(glm::greaterThanEqual(cell, m_low)) && glm::all(glm::lessThan(cell, m_high)))
            m_cells[indexOf(cell)] = std::max(m_cells[indexOf(cell)], what);
    }

    /// A little inside each edge, so that one on a line of the grid takes only its own side.
    void trace(const std::vector<FlatSegment>& edges, double turn, TopDownCell what)
    {
        for (const auto& [a, b] : edges) {
            const int steps = static_cast<int>(std::ceil(4 * glm::distance(a, b)));
            for (int i = 0; i < steps; ++i) {
                const glm::dvec2 inward = glm::normalize(glm::dvec2(a.y - b.y, b.x - a.x)) * turn * 0.01;
                mark(glm::floor(glm::mix(a, b, (i + 0.5) / steps) + inward), what);
            }
        }
    }

    glm::ivec2 m_low{0};
    glm::ivec2 m_high;
    std::vector<TopDownCell> m_cells;
};

} // namespace

Level topDownLevelOf(const TiledMap& map, const TiledRoles& roles, Progress* progress)
{
    TopDownGrid grid(map);
    for (const TiledLayer& layer : map.layers) {
        reportTiledProgress(progress, -1);
        const TiledFrame toCells = TiledFrame{{0, map.size.y}, {1, 0, 0, -1}} * frameOfLayer(map, layer);
        const auto fillObject = [&](const TiledObject& object, const TiledFrame& frame,
                                    SideShape::Kind kind) {
            for (const Ring& outline : outlinesOf(object, frame))
                grid.fill(outline, topDownCellOf(kind));
        };
        const auto fillTile = [&](const PlacedTile& tile, const TiledFrame& frame, SideShape::Kind kind) {
            const std::vector<TiledObject>& parts = tile.tileset->tile(tile.id).collision;
            grid.fill(outlineOfBox(tile.tileset->sizeOf(tile.id), frame, layer.place),
                      parts.empty() ? topDownCellOf(kind) : TopDownCell::Floor);
            for (const TiledObject& part : parts)
                fillObject(part, frame,
                           kind == SideShape::Kind::Backdrop ? kind : roles.kindOfPart(part, kind));
        };
        for (const TiledLayer::Cell& cell : layer.cells)
            fillTile(cell.tile, toCells * frameOfCell(map, cell), roles.kindOf(layer, cell.tile));
        for (const TiledObject& object : layer.objects) {
            const SideShape::Kind kind = roles.kindOf(layer, object);
            if (topDownCellOf(kind) == TopDownCell::Floor)
                continue;
            if (object.form == TiledObject::Form::Tile)
                fillTile(object.tile, toCells * frameOfTileObject(object), kind);
            else
                fillObject(object, toCells, kind);
        }
    }
    const auto idOf = [](TopDownCell cell) { return static_cast<MaterialId>(cell); };
    return {.materials = {{"ground", idOf(TopDownCell::Floor), 0x8f8b7d},
                          {"hazard", idOf(TopDownCell::Hazard), 0xd55e3a, false},
                          {"wall", idOf(TopDownCell::Wall), 0x565b66, false}},
            .voxels = grid.voxels(progress)};
}

} // namespace waywright
