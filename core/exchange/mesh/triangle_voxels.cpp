#include "core/exchange/mesh/triangle_voxels.h"

#include <glm/geometric.hpp>

#include <cmath>

namespace waywright {
namespace {

/// What is left of a triangle after up to four cuts.
class TrianglePiece {
public:
    TrianglePiece() = default;
    explicit TrianglePiece(const TriangleCorners& corners)
    {
        for (const glm::dvec3& corner : corners)
            add(corner);
    }

    [[nodiscard]] bool empty() const { return m_count == 0; }

    [[nodiscard]] TrianglePiece inLayer(int axis, int layer) const
    {
        return cut(axis, layer, 1).cut(axis, layer + 1, -1);
    }

    /// The first layer that it enters and the one after the last. They are equal if it lies between two.
    [[nodiscard]] std::pair<int, int> layersAlong(int axis) const
    {
        constexpr double roundingError = 1e-9;
        double lowest = m_corners[0][axis];
        double highest = lowest;
        for (std::size_t i = 1; i < m_count; ++i) {
            lowest = std::min(lowest, m_corners[i][axis]);
            highest = std::max(highest, m_corners[i][axis]);
        }
        return {static_cast<int>(std::floor(lowest + roundingError)),
                static_cast<int>(std::ceil(highest - roundingError))};
    }

private:
    void add(const glm::dvec3& corner)
    {
        if (m_count < m_corners.size())
            m_corners[m_count++] = corner;
    }

    [[nodiscard]] TrianglePiece cut(int axis, double plane, double keptSide) const
    {
        TrianglePiece kept;
        for (std::size_t i = 0; i < m_count; ++i) {
            const glm::dvec3& from = m_corners[i];
            const glm::dvec3& to = m_corners[i + 1 == m_count ? 0 : i + 1];
            const double before = (from[axis] - plane) * keptSide;
            const double after = (to[axis] - plane) * keptSide;
            if (before >= 0)
                kept.add(from);
            if (before * after < 0) {
                glm::dvec3 crossing = from + (to - from) * (before / (before - after));
                crossing[axis] = plane;
                kept.add(crossing);
            }
        }
        return kept;
    }

    std::array<glm::dvec3, 8> m_corners{};
    std::size_t m_count = 0;
};

} // namespace

glm::dvec3 doubledAreaOf(const TriangleCorners& corners)
{
    return glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
}

void forEachVoxelRun(const TriangleCorners& corners, const CellBox& within,
                     const std::function<void(const CellBox&)>& visit)
{
    const glm::dvec3 normal = doubledAreaOf(corners);
    if (normal == glm::dvec3(0))
        return;
    // Columns run along the axis that it faces most, so each holds only a few of its voxels.
    int w = 0;
    for (const int axis : {1, 2})
        w = std::abs(normal[axis]) > std::abs(normal[w]) ? axis : w;
    const int u = (w + 1) % 3;
    const int v = (w + 2) % 3;

    const auto layersOf = [&](const TrianglePiece& piece) {
        const auto [bottom, top] = piece.layersAlong(w);
        return bottom < top    ? std::pair(bottom, top)
               : normal[w] > 0 ? std::pair(bottom - 1, top)
                               : std::pair(bottom, top + 1);
    };
    const auto rangeOf = [&](const TrianglePiece& piece, int axis) {
        const auto [first, end] = piece.layersAlong(axis);
        return std::pair(std::max(first, within.min[axis]), std::min(end, within.max[axis]));
    };
    CellBox run;
    const auto visitRun = [&] {
        if (const CellBox part = run.intersected(within); !part.empty())
            visit(part);
    };
    const TrianglePiece whole(corners);
    const auto [firstRow, endRow] = rangeOf(whole, u);
    for (int row = firstRow; row < endRow; ++row) {
        const TrianglePiece strip = whole.inLayer(u, row);
        std::tie(run.min[u], run.max[u]) = std::pair(row, row + 1);
        std::tie(run.min[v], run.max[v]) = rangeOf(strip, v);
        std::tie(run.min[w], run.max[w]) = layersOf(strip);
        // Most of a building is level or upright, and needs no cut for each voxel.
        if (run.max[w] - run.min[w] == 1) {
            visitRun();
            continue;
        }
        for (int column = run.min[v], end = run.max[v]; column < end; ++column) {
            const TrianglePiece piece = strip.inLayer(v, column);
            if (piece.empty())
                continue;
            std::tie(run.min[v], run.max[v]) = std::pair(column, column + 1);
            std::tie(run.min[w], run.max[w]) = layersOf(piece);
            visitRun();
        }
    }
}

} // namespace waywright
