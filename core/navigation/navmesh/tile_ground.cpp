#include "core/navigation/navmesh/tile_ground.h"

#include <limits>
#include <numeric>

namespace waywright {

void TileGround::build(const NavSource& source, const glm::ivec2& tile)
{
    m_body = MeshBody(source.agent);
    m_margin = m_body.span;
    m_width = tileSide + 2 * m_margin;
    m_costs.clear();
    m_prices.fill(none);
    for (const Material& material : source.materials)
        m_prices[material.id] = material.walkable ? static_cast<int>(priceOf(material.cost)) : none;

    readVoxels(source.voxels, tile * tileSide);
    listFloors();
    applyAreas(source.areas, tile * tileSide);
    m_ledges.clear();
    for (int z = 0; z < m_width; ++z) {
        for (int x = 0, column = z * m_width; x < m_width; ++x, ++column) {
            if (m_firstFloors[column] == m_firstFloors[column + 1])
                continue;
            const auto join = [&](int other, int side) {
                const int here = m_firstFloors[column];
                const int there = m_firstFloors[other];
                // Nearly all ground is one level floor beside another.
                if (here + 1 == m_firstFloors[column + 1] && there + 1 == m_firstFloors[other + 1] &&
                    m_floors[here].y == m_floors[there].y) {
                    m_floors[here].beside[side] = there;
                    m_floors[there].beside[side + 2] = here;
                } else {
                    joinColumns(column, other, side);
                }
            };
            if (x + 1 < m_width)
                join(column + 1, 0);
            if (z + 1 < m_width)
                join(column + m_width, 1);
        }
    }
    if (m_body.isWide())
        widenLedges();
    m_ledgeEnds.clear();
    for (const Ledge& ledge : m_ledges)
        m_ledgeEnds.insert(m_ledgeEnds.end(), {ledge.from, ledge.to});
    std::erase(m_ledgeEnds, none);
    std::erase_if(m_ledges, [this](const Ledge& ledge) {
        return ledge.from == none || ledge.to == none || !isInTile(m_floors[ledge.from]);
    });
    splitIntoSheets();
}

std::uint32_t TileGround::priceOf(double cost)
{
    const auto price = static_cast<std::uint32_t>(std::ranges::find(m_costs, cost) - m_costs.begin());
    if (price == m_costs.size())
        m_costs.push_back(cost);
    return price;
}

void TileGround::readVoxels(const VoxelMap& voxels, const glm::ivec2& corner)
{
    m_tops.assign(static_cast<std::size_t>(m_width) * m_width, {});
    m_roofed.clear();
    const glm::ivec2 low = corner - m_margin;
    const CellBox window{{low.x, voxels.bounds().min.y, low.y},
                         {low.x + m_width, voxels.bounds().max.y, low.y + m_width}};
    forEachChunkIn(window, [&](const ChunkCoord& coord) {
        if (const Chunk* chunk = voxels.chunkAt(coord))
            readNode<Chunk::side>(chunk->octree(), chunk->octree().root(), coord.corner().x - low.x,
                                  coord.corner().y, coord.corner().z - low.y);
    });
}

template <int Size>
void TileGround::readNode(const Octree& octree, Octree::Node node, int x, int y, int z)
{
    if (node == air || x >= m_width || z >= m_width || x + Size <= 0 || z + Size <= 0)
        return;
    const int width = m_width;
    if (Octree::isLeaf(node)) {
        for (int row = std::max(z, 0); row < std::min(z + Size, width); ++row) {
            for (int column = std::max(x, 0); column < std::min(x + Size, width); ++column)
                readSolid(row * width + column, y, y + Size, m_prices[node]);
        }
        return;
    }
    constexpr int half = Size / 2;
    const Octree::Branch children = octree.childrenOf(node);
    const auto readQuarter = [&](Octree::Node under, Octree::Node over, int childX, int childZ) {
        if constexpr (Size > 2) {
            if (under != air)
                readNode<half>(octree, under, childX, y, childZ);
            if (over != air)
                readNode<half>(octree, over, childX, y + half, childZ);
        } else if ((under | over) != air &&
                   std::max<unsigned>(childX, childZ) < static_cast<unsigned>(width)) {
            readSolid(childZ * width + childX, under != air ? y : y + 1, over != air ? y + 2 : y + 1,
                      m_prices[over != air ? over : under]);
        }
    };
    readQuarter(children[0], children[2], x, z);
    readQuarter(children[1], children[3], x + half, z);
    readQuarter(children[4], children[6], x, z + half);
    readQuarter(children[5], children[7], x + half, z + half);
}

inline void TileGround::readSolid(int column, int bottom, int top, int price)
{
    if (bottom - m_tops[column].y >= m_body.height && m_tops[column].price != none) [[unlikely]]
        addRoofedFloor(column, bottom);
    m_tops[column] = {top, price};
}

void TileGround::addRoofedFloor(int column, int ceiling)
{
    // Until it is listed, a floor keeps its column in place of a sheet.
    m_roofed.push_back({.y = m_tops[column].y,
                        .ceiling = ceiling,
                        .sheet = column,
                        .price = static_cast<std::uint32_t>(m_tops[column].price)});
}

void TileGround::listFloors()
{
    constexpr int sky = std::numeric_limits<int>::max() / 2;
    std::ranges::stable_sort(m_roofed, {}, &Floor::sheet);
    m_floors.clear();
    m_firstFloors.resize(m_tops.size() + 1);
    auto roofed = m_roofed.begin();
    int column = 0;
    for (int z = -m_margin; z < tileSide + m_margin; ++z) {
        for (int x = -m_margin; x < tileSide + m_margin; ++x, ++column) {
            const auto add = [&](int y, int ceiling, std::uint32_t price) {
                Floor& floor = m_floors.emplace_back();
                floor.y = y;
                floor.ceiling = ceiling;
                floor.x = static_cast<std::int16_t>(x);
                floor.z = static_cast<std::int16_t>(z);
                floor.price = price;
            };
            m_firstFloors[column] = static_cast<int>(m_floors.size());
            for (; roofed != m_roofed.end() && roofed->sheet == column; ++roofed)
                add(roofed->y, roofed->ceiling, roofed->price);
            if (const int price = m_tops[column].price; price != none)
                add(m_tops[column].y, sky, price);
        }
    }
    m_firstFloors.back() = static_cast<int>(m_floors.size());
}

void TileGround::applyAreas(std::span<const CostArea> areas, const glm::ivec2& corner)
{
    const CellBox tile{{0, VoxelMap::limits.min.y, 0}, {tileSide, VoxelMap::limits.max.y + 1, tileSide}};
    std::vector<double> factors;
    for (const CostArea& area : areas) {
        const CellBox box = area.box.moved({-corner.x, 0, -corner.y}).intersected(tile);
        if (box.empty())
            continue;
        factors.resize(m_floors.size(), 1);
        for (int z = box.min.z; z < box.max.z; ++z) {
            for (int i = m_firstFloors[columnOf(box.min.x, z)]; i < m_firstFloors[columnOf(box.max.x, z)];
                 ++i) {
                if (m_floors[i].y >= box.min.y && m_floors[i].y < box.max.y)
                    factors[i] =
                        std::clamp(factors[i] * area.factor, Material::lowestCost, Material::highestCost);
            }
        }
    }
    for (std::size_t i = 0; i < factors.size(); ++i)
        m_floors[i].price = priceOf(costOf(m_floors[i]) * factors[i]);
}

inline bool TileGround::canStep(const Floor& from, const Floor& to) const
{
    return to.y - from.y <= m_body.stepUp && from.y - to.y <= m_body.drop &&
           std::min(from.ceiling, to.ceiling) - std::max(from.y, to.y) >= m_body.height;
}

inline void TileGround::joinColumns(int one, int other, int side)
{
    for (int here = m_firstFloors[one]; here < m_firstFloors[one + 1]; ++here) {
        for (int there = m_firstFloors[other]; there < m_firstFloors[other + 1]; ++there) {
            Floor& a = m_floors[here];
            Floor& b = m_floors[there];
            const bool leadsThere = canStep(a, b);
            const bool leadsBack = canStep(b, a);
            // A short agent with a long stride can have two floors to choose from. The lower joins the
            // ground.
            if (leadsThere && leadsBack && a.beside[side] == none && b.beside[side + 2] == none) {
                a.beside[side] = there;
                b.beside[side + 2] = here;
                continue;
            }
            if (leadsThere)
                m_ledges.push_back({here, there});
            if (leadsBack)
                m_ledges.push_back({there, here});
        }
    }
}

int TileGround::walked(int floor, int side, int steps) const
{
    for (; steps > 0 && floor != none; --steps)
        floor = m_floors[floor].beside[side];
    return floor;
}

bool TileGround::isWideEnough(const Ledge& ledge, int side) const
{
    for (const int aside : {(side + 1) % 4, (side + 3) % 4}) {
        for (int lane = 1; lane <= (m_body.span - aside / 2) / 2; ++lane) {
            const int from = walked(ledge.from, aside, lane);
            const int to = walked(ledge.to, aside, lane);
            if (from == none || to == none || !canStep(m_floors[from], m_floors[to]))
                return false;
        }
    }
    return true;
}

/// Drops those that are too narrow, and moves the ends of the rest back from the edge.
void TileGround::widenLedges()
{
    for (Ledge& ledge : m_ledges) {
        const glm::ivec2 way(m_floors[ledge.to].x - m_floors[ledge.from].x,
                             m_floors[ledge.to].z - m_floors[ledge.from].z);
        const auto side = static_cast<int>(std::ranges::find(cellSides, way) - cellSides.begin());
        const int before = (m_body.span - side / 2) / 2;
        ledge = {isWideEnough(ledge, side) ? walked(ledge.from, (side + 2) % 4, before) : none,
                 walked(ledge.to, side, m_body.span - 1 - before)};
    }
}

void TileGround::splitIntoSheets()
{
    m_sheetCount = 0;
    m_claims.assign(std::size_t{tileSide} * tileSide, none);
    const auto floodIfFree = [this](int floor) {
        if (m_floors[floor].sheet == none && isInTile(m_floors[floor]))
            floodSheet(floor);
    };
    if (m_roofed.empty()) {
        for (int floor = 0; floor < std::ssize(m_floors); ++floor)
            floodIfFree(floor);
        return;
    }
    std::vector<int> seeds(m_floors.size());
    std::iota(seeds.begin(), seeds.end(), 0);
    std::ranges::stable_sort(seeds, {}, [this](int floor) { return m_floors[floor].y; });
    std::ranges::for_each(seeds, floodIfFree);
}

/// Low ground goes first, so that a storey is whole before the stairs take any of its columns.
void TileGround::floodSheet(int seed)
{
    const int sheet = m_sheetCount++;
    const auto take = [&](int index) {
        Floor& floor = m_floors[index];
        if (floor.sheet != none || m_claims[floor.z * tileSide + floor.x] == sheet)
            return;
        m_claims[floor.z * tileSide + floor.x] = floor.sheet = sheet;
        m_level.push_back(index);
    };
    m_otherLevels = {{0, seed}};
    while (!m_otherLevels.empty()) {
        std::ranges::pop_heap(m_otherLevels, std::greater());
        m_level.clear();
        take(m_otherLevels.back().second);
        m_otherLevels.pop_back();
        for (std::size_t next = 0; next < m_level.size();) {
            const Floor& floor = m_floors[m_level[next++]];
            for (const int other : floor.beside) {
                if (other == none || m_floors[other].sheet != none || !isInTile(m_floors[other]))
                    continue;
                if (m_floors[other].y == floor.y || m_roofed.empty()) {
                    take(other);
                } else {
                    m_otherLevels.emplace_back(m_floors[other].y, other);
                    std::ranges::push_heap(m_otherLevels, std::greater());
                }
            }
        }
    }
}

} // namespace waywright
