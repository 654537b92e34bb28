#pragma once

#include "core/geometry/triangulation.h"
#include "core/navigation/navmesh/borders.h"
#include "core/navigation/navmesh/mesh_tile.h"

namespace waywright {

/// The fourth stage: triangulates a sheet, and merges the triangles into convex polygons.
/// Keep the object between sheets: it then seldom allocates.
class PolygonFiller {
public:
    /// Borders that were rounded to the lattice can cross, and leave a sliver of ground inside out.
    enum class Borders { Exact, Rounded };

    explicit PolygonFiller(Borders borders = Borders::Exact)
        : m_areBordersRounded(borders == Borders::Rounded)
    {
    }

    /// No polygon crosses a divider. With none, the longest edges are merged away first. `margins` are as in
    /// `findWallMargins`.
    void fill(std::span<const Border> borders, std::span<const Cutout> cutouts,
              std::span<const Triangulation::Segment> dividers, int sheet, MeshTile& tile,
              std::span<const Border> margins = {});

private:
    static constexpr int none = Triangulation::none;

    [[nodiscard]] const Border* borderOf(int edge) const;
    [[nodiscard]] bool isPortal(int edge) const;
    [[nodiscard]] bool isSeam(int edge) const;
    void findGround(std::span<const Cutout> cutouts);
    void removeMargins(std::span<const Border> margins);
    void flood(int seed, double cost);
    [[nodiscard]] int largestPending() const;
    [[nodiscard]] glm::dvec2 middleOf(int triangle) const;
    void findDeadEnds();
    void merge();
    void addPolygons(int sheet, MeshTile& tile);

    bool m_areBordersRounded;
    Triangulation m_mesh;
    std::span<const Border> m_borders;
    std::vector<Triangulation::Segment> m_segments;
    int m_firstDivider = 0;
    std::vector<double> m_costs; ///< By triangle; 0 for one that is not ground.
    std::vector<int> m_exits;    ///< By triangle, those that lead anywhere; under 2 in a dead end.
    std::vector<int> m_pending;
    std::vector<int> m_next; ///< By half-edge, round its polygon; `none` once it is merged away.
    std::vector<int> m_previous;
    std::vector<int> m_places;
    std::vector<std::uint64_t> m_byLength;
};

} // namespace waywright
