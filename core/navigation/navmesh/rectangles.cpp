#include "core/navigation/navmesh/rectangles.h"

namespace waywright {
namespace {

/// The sheet cut along every border's line. Between each two columns stands one of no width, which a border
/// closes: at radius 0, ground can lie on both sides of a wall.
class RectangleFinder {
public:
    explicit RectangleFinder(std::span<const Border> borders)
    {
        for (const Border& border : borders) {
            m_xs.push_back(border.from.x);
            m_zs.push_back(border.from.y);
        }
        for (std::vector<int>* lines : {&m_xs, &m_zs}) {
            std::ranges::sort(*lines);
            lines->erase(std::unique(lines->begin(), lines->end()), lines->end());
        }
        m_columns = 2 * static_cast<int>(m_xs.size());
        m_cells.resize(m_columns * m_zs.size());
        m_bestEndingIn.resize(m_zs.size());
        std::ranges::for_each(borders, [this](const Border& border) { mark(border); });
        for (int row = 0; row < std::ssize(m_zs); ++row) {
            bool isFree = false;
            for (int column = 0; column < m_columns; ++column) {
                Cell& cell = cellAt(column, row);
                isFree = cell.opens || (isFree && !cell.closes);
                cell.isFree = isFree && !cell.opens && !cell.closes;
            }
            updateRow(row, 0, m_columns);
        }
    }

    /// False once the sheet is covered.
    bool takeLargest(std::vector<Triangulation::Segment>& sides)
    {
        const auto best = std::ranges::max_element(m_bestEndingIn, {}, &Candidate::area);
        if (best == m_bestEndingIn.end() || best->area == 0)
            return false;
        const Candidate taken = *best;
        const int lastRow = static_cast<int>(best - m_bestEndingIn.begin());
        const int firstRow = lastRow + 1 - taken.rows;
        const std::array<LatticePoint, 4> corners{{{xOf(taken.first), m_zs[firstRow]},
                                                   {xOf(taken.end), m_zs[firstRow]},
                                                   {xOf(taken.end), m_zs[lastRow + 1]},
                                                   {xOf(taken.first), m_zs[lastRow + 1]}}};
        for (std::size_t i = 0; i < corners.size(); ++i)
            sides.push_back({corners[i], corners[(i + 1) % corners.size()]});
        for (int row = firstRow; row < std::ssize(m_zs); ++row) {
            for (int column = taken.first | 1; column < taken.end / 2 * 2 && row <= lastRow; ++column)
                cellAt(column, row).isFree = false;
            if (!updateRow(row, taken.first, taken.end))
                break;
        }
        return true;
    }

private:
    struct Cell {
        bool opens = false;
        bool closes = false;
        bool isCutFromLastRow = false;
        bool isFree = false;
        int rows = 0; ///< Free ones, from this one back.
    };

    struct Candidate {
        std::int64_t area = 0;
        int first = 0;
        int end = 0;
        int rows = 0;
    };

    Cell& cellAt(int column, int row) { return m_cells[row * m_columns + column]; }
    [[nodiscard]] int xOf(int column) const { return m_xs[column / 2]; }

    void mark(const Border& border)
    {
        const auto placeOf = [this](const LatticePoint& point) {
            return glm::ivec2(2 * (std::ranges::lower_bound(m_xs, point.x) - m_xs.begin()),
                              std::ranges::lower_bound(m_zs, point.y) - m_zs.begin());
        };
        const glm::ivec2 low = placeOf(glm::min(border.from, border.to));
        const glm::ivec2 high = placeOf(glm::max(border.from, border.to));
        for (int column = low.x + 1; column < high.x; ++column)
            cellAt(column, low.y).isCutFromLastRow = true;
        for (int row = low.y; row < high.y; ++row)
            (border.to.y < border.from.y ? cellAt(low.x, row).opens : cellAt(low.x, row).closes) = true;
    }

    /// Whether anything in the row changed.
    bool updateRow(int row, int first, int end)
    {
        bool hasChanged = false;
        for (int column = first; column < end; ++column) {
            Cell& cell = cellAt(column, row);
            const int before = row == 0 || cell.isCutFromLastRow ? 0 : cellAt(column, row - 1).rows;
            const int rows = cell.isFree ? before + 1 : 0;
            hasChanged |= std::exchange(cell.rows, rows) != rows;
        }
        if (!hasChanged)
            return false;
        Candidate& best = m_bestEndingIn[row] = {};
        for (int column = 0; column < m_columns; ++column) {
            const int rows = cellAt(column, row).rows;
            int start = column;
            for (; !m_rising.empty() && m_rising.back().rows >= rows; m_rising.pop_back()) {
                const Candidate& open = m_rising.back();
                const std::int64_t area =
                    std::int64_t{xOf(column) - xOf(open.first)} * (m_zs[row + 1] - m_zs[row + 1 - open.rows]);
                if (area > best.area)
                    best = {area, open.first, column, open.rows};
                start = open.first;
            }
            if (rows > 0)
                m_rising.push_back({.first = start, .rows = rows});
        }
        return true;
    }

    std::vector<int> m_xs;
    std::vector<int> m_zs;
    int m_columns = 0;
    std::vector<Cell> m_cells;
    std::vector<Candidate> m_bestEndingIn;
    std::vector<Candidate> m_rising;
};

} // namespace

std::vector<Triangulation::Segment> sidesOfLargestRectangles(std::span<const Border> borders)
{
    std::vector<Triangulation::Segment> sides;
    RectangleFinder finder(borders);
    while (finder.takeLargest(sides)) {
    }
    return sides;
}

} // namespace waywright
