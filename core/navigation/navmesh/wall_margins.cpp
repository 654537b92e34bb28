#include "core/navigation/navmesh/wall_margins.h"

#include "core/navigation/navmesh/round_outlines.h"

#include <clipper.hpp>

#include <map>

namespace waywright {

namespace {

class MarginFinder {
public:
    MarginFinder(const TileGround& ground, int radius)
        : m_ground(ground), m_floors(ground.floors()), m_radius(radius), m_lastWallAt(m_floors.size(), -1),
          m_shapes(ground.sheetCount())
    {
    }

    /// If a straight wall starts on that side of the floor.
    void addWallFrom(int first, int side)
    {
        const int along = (side + 1) % 4;
        const auto hasWall = [&](int floor) {
            return floor != TileGround::none && m_floors[floor].beside[side] == TileGround::none;
        };
        if (!hasWall(first) || hasWall(m_floors[first].beside[(along + 2) % 4]))
            return;
        m_reached.clear();
        for (int floor = first; hasWall(floor); floor = m_floors[floor].beside[along])
            m_reached.push_back(floor);
        const std::array ends{middleOf(first) + glm::dvec2(cellSides[side] - cellSides[along]) * halfCell,
                              middleOf(m_reached.back()) +
                                  glm::dvec2(cellSides[side] + cellSides[along]) * halfCell};
        holdBackFrom(ends);
    }

    /// If stairs wind round that corner of the floor. Their axis is a wall of no length.
    void addAxisAt(int floor, int corner)
    {
        const int next = (corner + 1) % 4;
        const TileGround::Floor& own = m_floors[floor];
        if (own.beside[corner] == TileGround::none || own.beside[next] == TileGround::none ||
            m_ground.isClosed(own, corner))
            return;
        m_reached.assign({floor});
        const glm::dvec2 axis = middleOf(floor) + glm::dvec2(cellSides[corner] + cellSides[next]) * halfCell;
        holdBackFrom({axis, axis});
    }

    [[nodiscard]] std::vector<Border> marginsOf(int sheet) const
    {
        ClipperLib::Clipper clipper;
        clipper.AddPaths(m_shapes[sheet], ClipperLib::ptSubject, true);
        ClipperLib::Paths rings;
        clipper.Execute(ClipperLib::ctUnion, rings, ClipperLib::pftNonZero);
        std::vector<Border> margins;
        for (const ClipperLib::Path& ring : rings) {
            for (std::size_t i = 0, before = ring.size() - 1; i < ring.size(); before = i++)
                margins.push_back({{ring[i].X, ring[i].Y}, {ring[before].X, ring[before].Y}});
        }
        return margins;
    }

private:
    static constexpr double halfCell = latticeUnit / 2.0;

    [[nodiscard]] glm::dvec2 middleOf(int floor) const
    {
        return glm::dvec2(m_floors[floor].x, m_floors[floor].z) * double{latticeUnit} + halfCell;
    }

    void holdBackFrom(const std::array<glm::dvec2, 2>& ends)
    {
        const glm::dvec2 low = glm::min(ends[0], ends[1]);
        const glm::dvec2 high = glm::max(ends[0], ends[1]);
        if (std::min(high.x, high.y) + m_radius <= 0 ||
            std::max(low.x, low.y) - m_radius >= tileSide * latticeUnit)
            return;
        spreadFrom(low, high);
        cutFromSheets(roundOutlineOf(ends, m_radius));
    }

    /// A wall holds back only the floors that lead straight away from it, and not those of other storeys.
    void spreadFrom(const glm::dvec2& low, const glm::dvec2& high)
    {
        // As far as the corners of its outline.
        const double reach = 1.02 * m_radius + 2;
        const auto offsetOf = [&](int floor) {
            return glm::abs(middleOf(floor) - glm::clamp(middleOf(floor), low, high));
        };
        ++m_wall;
        for (std::size_t next = 0; next < m_reached.size(); ++next) {
            const int floor = m_reached[next];
            for (const int other : m_floors[floor].beside) {
                if (other == TileGround::none || m_lastWallAt[other] == m_wall ||
                    glm::length(offsetOf(other)) < glm::length(offsetOf(floor)) ||
                    glm::length(glm::max(offsetOf(other) - halfCell, 0.0)) >= reach)
                    continue;
                m_lastWallAt[other] = m_wall;
                m_reached.push_back(other);
            }
        }
    }

    void cutFromSheets(const Cutout& outline)
    {
        std::ranges::sort(m_reached);
        std::map<int, std::vector<PlanBox>> rowsBySheet;
        for (const int index : m_reached) {
            if (const TileGround::Floor& floor = m_floors[index]; floor.sheet != TileGround::none)
                addToRows(rowsBySheet[floor.sheet], {floor.x, floor.z});
        }
        for (auto& [sheet, rows] : rowsBySheet) {
            // On one storey, whatever else the outline covers is as near to some other wall.
            if (!m_ground.hasStoreys())
                rows = {{{0, 0}, {tileSide, tileSide}}};
            for (const PlanBox& row : rows) {
                ClipperLib::Path& shape = m_shapes[sheet].emplace_back();
                for (const LatticePoint& corner : clippedTo(outline, row))
                    shape.emplace_back(corner.x, corner.y);
            }
        }
    }

    const TileGround& m_ground;
    std::span<const TileGround::Floor> m_floors;
    int m_radius;
    int m_wall = 0;
    std::vector<int> m_lastWallAt; ///< By floor.
    std::vector<int> m_reached;
    std::vector<ClipperLib::Paths> m_shapes; ///< By sheet.
};

} // namespace

std::vector<std::vector<Border>> findWallMargins(const TileGround& ground, int radius)
{
    MarginFinder finder(ground, radius);
    for (int floor = 0; floor < std::ssize(ground.floors()); ++floor) {
        for (int side = 0; side < 4; ++side) {
            finder.addWallFrom(floor, side);
            if (ground.hasStoreys())
                finder.addAxisAt(floor, side);
        }
    }
    std::vector<std::vector<Border>> margins(ground.sheetCount());
    for (int sheet = 0; sheet < ground.sheetCount(); ++sheet)
        margins[sheet] = finder.marginsOf(sheet);
    return margins;
}

} // namespace waywright
