#include "core/navigation/grid/nav_grid.h"

#include <cmath>
#include <numbers>

namespace waywright {
namespace {

/// Round the compass, so that each diagonal lies between its two sides.
constexpr std::array<glm::ivec3, 8> compass{
    {{1, 0, 0}, {1, 0, 1}, {0, 0, 1}, {-1, 0, 1}, {-1, 0, 0}, {-1, 0, -1}, {0, 0, -1}, {1, 0, -1}}};

} // namespace

MoveCosts moveCostsOf(double factor)
{
    constexpr double unit = 0x1p-36;
    const double straight = std::ceil(factor / unit) * unit;
    // Coarser, so that a diagonal at cost 3 equals three at cost 1, and likewise for halves and quarters.
    const double diagonal = std::ceil(std::numbers::sqrt2 / 0x1p-30) * 0x1p-30;
    return {straight, std::ceil(straight * diagonal / unit) * unit};
}

NavGrid::NavGrid(NavSource source)
    : m_source(std::move(source)), m_body(m_source.agent), m_directory(std::make_shared<const Directory>())
{
    for (const Material& material : m_source.materials)
        m_walkable[material.id] = material.walkable;
    for (const Obstacle& obstacle : m_source.obstacles)
        m_obstacleBounds.push_back(obstacle.box.bounds());
}

std::vector<NodeId> NavGrid::nodes() const
{
    std::vector<NodeId> all;
    for (const Tile& tile : m_tiles) {
        for (NodeId place = 0; place < tile.ground->cells.size(); ++place)
            all.push_back(tile.firstNode + place);
    }
    return all;
}

int NavGrid::tileAt(const glm::ivec2& square) const
{
    const Directory& directory = *m_directory;
    const glm::ivec2 place = square - directory.low;
    return place.x < 0 || place.y < 0 || place.x >= directory.size.x || place.y >= directory.size.y
               ? -1
               : directory.tiles[place.y * directory.size.x + place.x];
}

NavGrid::Column NavGrid::columnAt(int x, int z) const
{
    const int index = tileAt(glm::ivec2(x, z) >> ColumnTable::sideBits);
    if (index < 0)
        return {};
    const TileCells& ground = *m_tiles[index].ground;
    const std::span<const Run> runs = ground.columns->runsAt(x, z);
    return {runs, runs.empty() ? nullptr : &ground.placesOfRuns[ground.columns->indexOf(runs.front())],
            ground.cells.data(), m_tiles[index].firstNode};
}

const NavGrid::Run* NavGrid::Column::runUnder(int y) const
{
    const auto run = std::ranges::find(runs, y, &Run::top);
    return run != runs.end() ? &*run : nullptr;
}

NodeId NavGrid::nodeAt(const glm::ivec3& cell) const
{
    const Column column = columnAt(cell.x, cell.z);
    const Run* run = column.runUnder(cell.y);
    const Cell* found = run != nullptr ? column.cellOn(*run) : nullptr;
    return found != nullptr ? column.nodeOf(*found) : noNode;
}

void NavGrid::forEachNodeIn(const CellBox& box, const std::function<void(NodeId)>& visit) const
{
    const CellBox within = box.intersected(m_source.voxels.bounds().grown(1));
    for (int z = within.min.z; z < within.max.z; ++z) {
        for (int x = within.min.x; x < within.max.x; ++x) {
            const Column column = columnAt(x, z);
            for (const Run& run : column.runs) {
                if (const Cell* cell = column.cellOn(run); cell != nullptr && box.contains(cell->position))
                    visit(column.nodeOf(*cell));
            }
        }
    }
}

void NavGrid::findWays(const Column* own, std::ptrdiff_t rowLength, int y, std::vector<Way>& ways) const
{
    const auto canStep = [body = std::array{m_body.stepUp, m_body.drop, m_body.height}](const Run& from,
                                                                                        const Run& to) {
        const auto [stepUp, drop, height] = body;
        return to.top - from.top <= stepUp && from.top - to.top <= drop &&
               std::min(from.ceiling, to.ceiling) - std::max(from.top, to.top) >= height;
    };
    const Run& from = *own->runUnder(y);
    const auto leadsThrough = [&](const Column& side, const Run& to) {
        for (const Run& run : side.runs) {
            if (canStep(from, run) && canStep(run, to) && side.cellOn(run) != nullptr)
                return true;
        }
        return false;
    };
    ways.clear();
    for (const glm::ivec3& way : compass) {
        const Column& column = own[way.z * rowLength + way.x];
        const bool isDiagonal = way.x != 0 && way.z != 0;
        for (const Run& to : column.runs) {
            const Cell* cell = column.cellOn(to);
            if (cell != nullptr && canStep(from, to) &&
                (!isDiagonal || (leadsThrough(own[way.x], to) && leadsThrough(own[way.z * rowLength], to))))
                ways.push_back({column.nodeOf(*cell), cell, isDiagonal});
        }
    }
}

bool NavGrid::isBarredBy(std::size_t obstacle, const glm::ivec3& from, const glm::ivec3& to) const
{
    const Aabb sweep = m_body.spaceIn(from).united(m_body.spaceIn(to));
    return sweep.overlaps(m_obstacleBounds[obstacle]) &&
           separatingMove(m_source.obstacles[obstacle].box, sweep);
}

int NavGrid::obstacleBetween(const glm::ivec3& from, const glm::ivec3& to) const
{
    for (int obstacle = 0; obstacle < std::ssize(m_obstacleBounds); ++obstacle) {
        if (isBarredBy(obstacle, from, to))
            return obstacle;
    }
    return -1;
}

std::vector<BlockedMove> NavGrid::blockedMovesFrom(NodeId node) const
{
    const glm::ivec3& here = cellOf(node).position;
    std::array<Column, 9> around;
    for (int place = 0; place < std::ssize(around); ++place)
        around[place] = columnAt(here.x + place % 3 - 1, here.z + place / 3 - 1);
    thread_local std::vector<Way> ways; // A trace asks at every step.
    findWays(&around[4], 3, here.y, ways);

    std::vector<BlockedMove> blocked;
    const int ceiling = around[4].runUnder(here.y)->ceiling;
    for (std::size_t way = 0; way < compass.size(); ++way) {
        const glm::ivec3 beside = here + compass[way];
        const auto leadsBeside = [&](const Way& each) {
            return each.cell->position.x == beside.x && each.cell->position.z == beside.z;
        };
        if (std::ranges::none_of(ways, leadsBeside))
            blocked.push_back(explainBlocked(beside, ceiling, way % 2 == 1));
    }
    if (std::ssize(ways) == patternOf(node)->offset)
        return blocked;
    for (const Way& way : ways) {
        if (const int obstacle = obstacleBetween(here, way.cell->position); obstacle >= 0)
            blocked.push_back({CellShape{way.cell->position}, Rejection::Prop, obstacle});
    }
    return blocked;
}

BlockedMove NavGrid::explainBlocked(const glm::ivec3& beside, int ceiling, bool isDiagonal) const
{
    // The ground that the agent would meet: the highest that starts no higher than it can step.
    const Column column = columnAt(beside.x, beside.z);
    const Run* met = nullptr;
    for (const Run& run : column.runs) {
        if (run.bottom <= beside.y || run.top <= beside.y + m_body.stepUp)
            met = &run;
    }
    if (met == nullptr)
        return {CellShape{beside}, Rejection::NoGround};
    const int rise = met->top - beside.y;
    if (rise > m_body.stepUp)
        return {CellShape{beside},
                rise > m_body.height || column.cellOn(*met) == nullptr ? Rejection::Wall : Rejection::TooHigh,
                rise};
    if (-rise > m_body.drop)
        return {CellShape{beside}, Rejection::TooDeep, -rise};
    const CellShape there{{beside.x, met->top, beside.z}};
    if (!m_walkable[met->surface])
        return {there, Rejection::Unwalkable};
    if (const int opening = std::min(ceiling, met->ceiling) - std::max(beside.y, met->top);
        opening < m_body.height)
        return {there, Rejection::NoHeadroom, std::max(opening, 0)};
    return {there, isDiagonal && column.cellOn(*met) != nullptr ? Rejection::CornerCut : Rejection::NoRoom};
}

} // namespace waywright
