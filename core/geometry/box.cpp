#include "core/geometry/box.h"

#include <algorithm>
#include <cmath>

namespace waywright {

std::int64_t CellBox::volume() const
{
    const glm::ivec3 extent = size();
    return std::int64_t{extent.x} * extent.y * extent.z;
}

CellBox CellBox::united(const CellBox& other) const
{
    if (empty())
        return other;
    if (other.empty())
        return *this;
    return {glm::min(min, other.min), glm::max(max, other.max)};
}

glm::ivec3 cellAt(const glm::dvec3& point)
{
    const auto index = [](double value) {
        constexpr double far = 1e9;
        return static_cast<int>(std::isnan(value) ? far : std::floor(std::clamp(value, -far, far)));
    };
    return {index(point.x), index(point.y), index(point.z)};
}

} // namespace waywright
