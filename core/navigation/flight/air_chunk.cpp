#include "core/navigation/flight/air_chunk.h"

#include <glm/geometric.hpp>

#include <bit>
#include <numeric>

namespace waywright {

namespace {

/// Visits boxes that together hold every voxel of `region` that an obstacle reaches into.
template <typename Visit>
void forEachVoxelBoxOf(const Obb& obstacle, const CellBox& region, Visit& visit)
{
    const Aabb box = Aabb::of(region).grown(-FlightBody::slack);
    if (region.empty() || !separatingMove(obstacle, box))
        return;
    const auto isInside = [&](const glm::dvec3& corner) {
        return glm::all(
            glm::lessThanEqual(glm::abs((corner - obstacle.centre) * obstacle.axes), obstacle.halfSize));
    };
    const glm::ivec3 size = region.size();
    if (size == glm::ivec3(1) || std::ranges::all_of(Obb::of(box).corners(), isInside)) {
        visit(region);
        return;
    }
    const int axis = size.x >= std::max(size.y, size.z) ? 0 : size.y >= size.z ? 1 : 2;
    CellBox lower = region;
    CellBox upper = region;
    lower.max[axis] = upper.min[axis] = region.min[axis] + size[axis] / 2;
    forEachVoxelBoxOf(obstacle, lower, visit);
    forEachVoxelBoxOf(obstacle, upper, visit);
}

bool isAlongAxes(const Obb& box)
{
    const auto isAxis = [](const glm::dvec3& way) {
        return std::abs(way.x) + std::abs(way.y) + std::abs(way.z) == 1;
    };
    return isAxis(box.axes[0]) && isAxis(box.axes[1]);
}

} // namespace

Stretch::Stretch(const glm::dvec3& from, const glm::dvec3& to, const glm::dvec3& margin)
    : toLow(from + (margin - FlightBody::slack)), toHigh(from - (margin - FlightBody::slack))
{
    for (int axis = 0; axis < 3; ++axis)
        perUnit[axis] = std::abs(to[axis] - from[axis]) > 1e-30 ? 1 / (to[axis] - from[axis]) : 1e30;
}

AirChunk::AirChunk(const ChunkCoord& coord, const FlightBody& body, const VoxelMap& voxels,
                   std::span<const Obb> obstacles)
    : m_extent(body.cells.intersected(coord.box()).moved(-coord.corner()))
{
    const glm::ivec3 corner = coord.corner();
    const CellBox region{corner + m_extent.min, corner + m_extent.max + body.block - 1};
    const auto block = [&](const CellBox& solid) {
        m_blocked.fill(body.cellsTouching(solid).moved(-corner), 1);
    };
    voxels.forEachSolidBox(region, [&](const CellBox& solid, MaterialId) { block(solid); });
    for (const Obb& obstacle : obstacles) {
        const CellBox near = obstacle.bounds().grown(-FlightBody::slack).cells().intersected(region);
        if (!isAlongAxes(obstacle))
            forEachVoxelBoxOf(obstacle, near, block);
        else if (!near.empty())
            block(near);
    }
    m_blocked.compact();
    m_root = numbered(m_blocked.root(), glm::ivec3(0), Octree::side);

    for (const int axis : {0, 2, 1})
        joinOctantsAlong(axis);
}

/// Those that lie end to end and have one cross-section become one. Or every wall would be lined with nodes.
void AirChunk::joinOctantsAlong(int axis)
{
    const auto keyOf = [axis](const Octant& octant) {
        std::uint64_t key = 0;
        for (const int other : {(axis + 1) % 3, (axis + 2) % 3})
            key = (key << 8 | octant.min[other]) << 8 | octant.max[other];
        return key << 8 | octant.min[axis];
    };
    std::vector<std::pair<std::uint64_t, Node>> order(m_octants.size());
    for (Node index = 0; index < std::ssize(order); ++index)
        order[index] = {keyOf(m_octants[index]), index};
    std::ranges::sort(order);
    std::vector<Octant> joined;
    std::vector<Node> numbers(order.size());
    for (const auto& [key, index] : order) {
        const Octant& octant = m_octants[index];
        if (!joined.empty() && keyOf(joined.back()) >> 8 == key >> 8 &&
            joined.back().max[axis] == octant.min[axis])
            joined.back().max = octant.max;
        else
            joined.push_back(octant);
        numbers[index] = static_cast<Node>(joined.size()) - 1;
    }
    m_octants = std::move(joined);
    for (Branch& branch : m_branches) {
        for (Node& child : branch.children)
            child = child >= 0 ? numbers[child] : child;
    }
}

AirChunk::Node AirChunk::numbered(Octree::Node node, const glm::ivec3& corner, int side)
{
    const CellBox box = CellBox{corner, corner + side}.intersected(m_extent);
    if (box.empty())
        return outside;
    if (node == air) {
        m_octants.push_back({box.min, box.max});
        return static_cast<Node>(m_octants.size()) - 1;
    }
    if (Octree::isLeaf(node))
        return blocked;
    Branch branch;
    for (int child = 0; child < 8; ++child) {
        const Node made = branch.children[child] = numbered(
            m_blocked.childrenOf(node)[child], Octree::childCorner(corner, side / 2, child), side / 2);
        branch.withBlocked |= made == blocked || made <= firstBranch ? 1U << child : 0U;
    }
    m_branches.push_back(branch);
    return firstBranch + 1 - static_cast<Node>(m_branches.size());
}

AirChunk::Node AirChunk::nodeAt(const glm::ivec3& cell) const
{
    Node node = m_root;
    for (int bit = std::countr_zero(unsigned{Octree::side}) - 1; node <= firstBranch; --bit)
        node = childOf(node, (cell.x >> bit & 1) | (cell.y >> bit & 1) << 1 | (cell.z >> bit & 1) << 2);
    return node;
}

bool AirChunk::blocks(const Stretch& stretch, const glm::ivec3& corner) const
{
    if (m_root != blocked && m_root > firstBranch)
        return false;
    glm::dvec2 shares(0, 1);
    for (int axis = 0; axis < 3; ++axis) {
        const glm::dvec2 level = stretch.within(axis, corner[axis], corner[axis] + Octree::side);
        shares = {std::max(shares.x, level.x), std::min(shares.y, level.y)};
    }
    return shares.x < shares.y && (m_root == blocked || blocksIn(m_root, stretch, corner, Octree::side));
}

bool AirChunk::blocksIn(Node node, const Stretch& stretch, const glm::ivec3& corner, int side) const
{
    const int half = side / 2;
    std::array<std::array<glm::dvec2, 2>, 3> halves{};
    for (int axis = 0; axis < 3; ++axis)
        halves[axis] = {stretch.within(axis, corner[axis], corner[axis] + half),
                        stretch.within(axis, corner[axis] + half, corner[axis] + side)};
    const Branch& branch = m_branches[firstBranch - node];
    for (unsigned left = branch.withBlocked; left != 0; left &= left - 1) {
        const int child = std::countr_zero(left);
        const glm::dvec2& x = halves[0][child & 1];
        const glm::dvec2& y = halves[1][child >> 1 & 1];
        const glm::dvec2& z = halves[2][child >> 2];
        if (std::max(std::max(x.x, y.x), std::max(z.x, 0.0)) <
                std::min(std::min(x.y, y.y), std::min(z.y, 1.0)) &&
            (branch.children[child] == blocked ||
             blocksIn(branch.children[child], stretch, Octree::childCorner(corner, half, child), half)))
            return true;
    }
    return false;
}

template <typename Visit>
void AirChunk::forEachPairAcross(const AirChunk& lower, Node below, const AirChunk& upper, Node above,
                                 int axis, Visit& visit)
{
    if (below == blocked || below == outside || above == blocked || above == outside)
        return;
    if (below >= 0 && above >= 0) {
        visit(static_cast<std::uint32_t>(below), static_cast<std::uint32_t>(above));
        return;
    }
    for (int child = 0; child < 8; ++child) {
        if ((child >> axis & 1) == 0)
            forEachPairAcross(lower, lower.childOf(below, child | 1 << axis), upper,
                              upper.childOf(above, child), axis, visit);
    }
}

AirChunk::Links AirChunk::linksWith(const Neighbours& neighbours) const
{
    std::vector<std::pair<std::uint32_t, std::uint32_t>> pairs;
    auto bothWays = [&](std::uint32_t below, std::uint32_t above) {
        if (below == above)
            return;
        pairs.emplace_back(below, above);
        pairs.emplace_back(above, below);
    };
    for (int axis = 0; axis < 3; ++axis) {
        for (const Branch& branch : m_branches) {
            for (int child = 0; child < 8; ++child) {
                if ((child >> axis & 1) == 0)
                    forEachPairAcross(*this, branch.children[child], *this,
                                      branch.children[child | 1 << axis], axis, bothWays);
            }
        }
        const auto side = static_cast<std::uint32_t>(2 * axis);
        auto downward = [&](std::uint32_t below, std::uint32_t own) {
            pairs.emplace_back(own, below | (side + 1) << Links::sideShift);
        };
        auto upward = [&](std::uint32_t own, std::uint32_t above) {
            pairs.emplace_back(own, above | (side + 2) << Links::sideShift);
        };
        if (const AirChunk* lower = neighbours[side])
            forEachPairAcross(*lower, lower->m_root, *this, m_root, axis, downward);
        if (const AirChunk* upper = neighbours[side + 1])
            forEachPairAcross(*this, m_root, *upper, upper->m_root, axis, upward);
    }
    std::ranges::sort(pairs);
    pairs.erase(std::unique(pairs.begin(), pairs.end()), pairs.end());
    Links made{std::vector<std::uint32_t>(m_octants.size() + 1)};
    made.links.reserve(pairs.size());
    for (const auto& [own, other] : pairs) {
        ++made.firsts[own + 1];
        made.links.push_back(other);
    }
    std::partial_sum(made.firsts.begin(), made.firsts.end(), made.firsts.begin());
    return made;
}

} // namespace waywright
