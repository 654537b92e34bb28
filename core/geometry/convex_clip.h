#pragma once

#include <glm/common.hpp>

#include <utility>
#include <vector>

namespace waywright {

/// The part of a convex shape where `beyond`, a linear function of its points, is not positive.
template <typename Point, typename Beyond>
std::vector<Point> clipConvex(const std::vector<Point>& shape, Beyond beyond)
{
    std::vector<Point> kept;
    for (std::size_t i = 0; i < shape.size(); ++i) {
        const Point& from = shape[i];
        const Point& to = shape[(i + 1) % shape.size()];
        const bool isInside = beyond(from) <= 0;
        if (isInside)
            kept.push_back(from);
        // From the inner end, so that two shapes that share an edge are cut at the very same point.
        if (const auto [inner, outer] = isInside ? std::pair(from, to) : std::pair(to, from);
            isInside != (beyond(to) <= 0))
            kept.push_back(glm::mix(inner, outer, beyond(inner) / (beyond(inner) - beyond(outer))));
    }
    return kept;
}

} // namespace waywright
