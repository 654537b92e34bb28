#pragma once

#include "core/geometry/flat_polygon.h"

#include <algorithm>
#include <cstdint>

namespace waywright {

/// Segments by the square cells that they pass through.
class SegmentGrid {
public:
    SegmentGrid() = default;
    explicit SegmentGrid(std::vector<FlatSegment> segments);

    [[nodiscard]] std::span<const FlatSegment> segments() const { return m_segments; }

    /// Visits the number of each segment that may meet the line, some more than once, until `visit` gives
    /// false. Says whether it never did.
    template <typename Visit>
    bool allAlong(const FlatSegment& line, Visit visit) const
    {
        if (m_segments.empty())
            return true;
        return allCellsAlong(line, [&](std::size_t cell) {
            return std::all_of(m_numbers.begin() + m_firsts[cell], m_numbers.begin() + m_firsts[cell + 1],
                               visit);
        });
    }

    /// Whether a line meets any segment.
    [[nodiscard]] bool meets(const FlatSegment& line) const;

    /// The nearest that a line meets, with its distance as a share of the line.
    [[nodiscard]] std::optional<SegmentHit> firstHit(const FlatSegment& line) const;

    /// For segments that form rings, by the even-odd rule.
    [[nodiscard]] bool encloses(const glm::dvec2& point) const;

private:
    [[nodiscard]] int cellOf(double coordinate, int axis) const
    {
        return static_cast<int>(
            glm::clamp((coordinate - m_low[axis]) * m_cellsAUnit, 0.0, m_cells[axis] - 1.0));
    }

    template <typename Visit>
    bool allCellsAlong(const FlatSegment& line, Visit visit) const
    {
        constexpr double slack = 1e-5;
        const auto& [left, right] = line.from.x <= line.to.x ? line : FlatSegment{line.to, line.from};
        const int first = cellOf(left.x - slack, 0);
        const int last = cellOf(right.x + slack, 0);
        const auto heightBefore = [&, from = left, to = right](int column) {
            const double x = m_low.x + column / m_cellsAUnit;
            return glm::mix(from.y, to.y, glm::clamp((x - from.x) / (to.x - from.x), 0.0, 1.0));
        };
        const bool isUpright = right.x - left.x < 1e-3;
        for (int column = first; column <= last; ++column) {
            const double enter = column == first || isUpright ? left.y : heightBefore(column);
            const double leave = column == last || isUpright ? right.y : heightBefore(column + 1);
            const int top = cellOf(std::max(enter, leave) + slack, 1);
            for (int row = cellOf(std::min(enter, leave) - slack, 1); row <= top; ++row) {
                if (!visit(static_cast<std::size_t>(column) * m_cells.y + row))
                    return false;
            }
        }
        return true;
    }

    std::vector<FlatSegment> m_segments;
    glm::dvec2 m_low{0};
    glm::dvec2 m_high{0};
    glm::ivec2 m_cells{1};
    double m_cellsAUnit = 1;
    std::vector<std::uint32_t> m_firsts; ///< By cell, in `m_numbers`.
    std::vector<std::uint32_t> m_numbers;
};

} // namespace waywright
