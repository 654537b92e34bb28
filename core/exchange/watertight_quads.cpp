#include "core/exchange/watertight_quads.h"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cstdint>
#include <vector>

namespace waywright {

namespace {

/// All corners, sorted so that those on one line along an axis follow each other.
class CornerLines {
public:
    explicit CornerLines(std::span<const QuadCorners> quads)
    {
        for (int axis = 0; axis < 3; ++axis) {
            std::vector<std::int64_t>& keys = m_keys[axis];
            keys.reserve(4 * quads.size());
            for (const QuadCorners& quad : quads) {
                for (const glm::ivec3& corner : quad)
                    keys.push_back(keyAlong(corner, axis));
            }
            std::ranges::sort(keys);
            keys.erase(std::unique(keys.begin(), keys.end()), keys.end());
            keys.shrink_to_fit();
        }
    }

    /// Adds those after `from`, up to `to` itself.
    void addUpTo(const glm::ivec3& from, const glm::ivec3& to, std::vector<glm::ivec3>& chain) const
    {
        const int axis = from.x != to.x ? 0 : from.y != to.y ? 1 : 2;
        const std::int64_t first = keyAlong(from, axis);
        for (auto key = std::ranges::lower_bound(m_keys[axis], first); *key != keyAlong(to, axis);) {
            key += from[axis] < to[axis] ? 1 : -1;
            chain.emplace_back(from)[axis] += static_cast<int>(*key - first);
        }
    }

private:
    static std::int64_t keyAlong(const glm::ivec3& point, int axis)
    {
        constexpr std::int64_t span = 1 << 20;
        return (point[(axis + 1) % 3] * span + point[(axis + 2) % 3]) * span + point[axis];
    }

    std::array<std::vector<std::int64_t>, 3> m_keys;
};

} // namespace

void forEachWatertightTriangle(
    std::span<const QuadCorners> quads,
    const std::function<void(std::size_t quad, const std::array<glm::ivec3, 3>&)>& visit)
{
    const CornerLines lines(quads);
    std::array<std::vector<glm::ivec3>, 2> chains;
    for (std::size_t quad = 0; quad < quads.size(); ++quad) {
        // Both ways round to the opposite corner. A triangle with corners on both has an area.
        const QuadCorners& corners = quads[quad];
        for (int way = 0; way < 2; ++way) {
            chains[way].clear();
            lines.addUpTo(corners[0], corners[1 + 2 * way], chains[way]);
            lines.addUpTo(corners[1 + 2 * way], corners[2], chains[way]);
        }
        auto one = chains[0].begin();
        auto other = chains[1].begin();
        const auto reachOf = [&](const glm::ivec3& point) {
            return glm::distance(glm::dvec3(point), glm::dvec3(corners[0]));
        };
        visit(quad, {corners[0], *one, *other});
        while (one[1] != corners[2] || other[1] != corners[2]) {
            const bool takesOne =
                other[1] == corners[2] || (one[1] != corners[2] && reachOf(one[1]) < reachOf(other[1]));
            visit(quad, {*one, takesOne ? one[1] : other[1], *other});
            ++(takesOne ? one : other);
        }
        visit(quad, {*one, corners[2], *other});
    }
}

} // namespace waywright
