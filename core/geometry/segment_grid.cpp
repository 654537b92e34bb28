#include "core/geometry/segment_grid.h"

#include "core/geometry/lattice.h"

#include <algorithm>
#include <numeric>

namespace waywright {

SegmentGrid::SegmentGrid(std::vector<FlatSegment> segments) : m_segments(std::move(segments))
{
    if (m_segments.empty())
        return;
    m_low = m_high = m_segments.front().from;
    for (const auto& [from, to] : m_segments) {
        m_low = glm::min(m_low, glm::min(from, to));
        m_high = glm::max(m_high, glm::max(from, to));
    }
    constexpr double cellsASegment = 64;
    const glm::dvec2 size = m_high - m_low + 1.0;
    m_cellsAUnit =
        std::min(1.0, std::sqrt(cellsASegment * static_cast<double>(m_segments.size()) / (size.x * size.y)));
    m_cells = glm::ceil(size * m_cellsAUnit);

    m_firsts.resize(static_cast<std::size_t>(m_cells.x) * m_cells.y + 1);
    for (const FlatSegment& segment : m_segments)
        allCellsAlong(segment, [this](std::size_t cell) { return ++m_firsts[cell] > 0; });
    std::partial_sum(m_firsts.begin(), m_firsts.end(), m_firsts.begin());
    m_numbers.resize(m_firsts.back());
    for (std::uint32_t number = 0; number < m_segments.size(); ++number) {
        allCellsAlong(m_segments[number], [&](std::size_t cell) {
            m_numbers[--m_firsts[cell]] = number;
            return true;
        });
    }
}

bool SegmentGrid::meets(const FlatSegment& line) const
{
    return !allAlong(line, [&](std::uint32_t number) {
        return distanceToSegment(line.from, line.to - line.from, m_segments[number]).value_or(2) > 1;
    });
}

std::optional<SegmentHit> SegmentGrid::firstHit(const FlatSegment& line) const
{
    std::optional<SegmentHit> first;
    allAlong(line, [&](std::uint32_t number) {
        const double distance =
            distanceToSegment(line.from, line.to - line.from, m_segments[number]).value_or(2);
        if (distance <= 1 && (!first || distance < first->distance))
            first = {distance, number};
        return true;
    });
    return first;
}

bool SegmentGrid::encloses(const glm::dvec2& point) const
{
    std::vector<std::uint32_t> above;
    allAlong({point, {point.x, std::max(point.y, m_high.y)}}, [&](std::uint32_t number) {
        const auto& [from, to] = m_segments[number];
        if ((from.x <= point.x) != (to.x <= point.x) &&
            (crossOf(to - from, point - from) < 0) == (from.x < to.x))
            above.push_back(number);
        return true;
    });
    std::ranges::sort(above);
    return (std::ranges::unique(above).begin() - above.begin()) % 2 == 1;
}

} // namespace waywright
