#include "core/navigation/grid/nav_grid.h"

namespace waywright {
namespace {

/// Round the compass, so that each diagonal lies between its two sides.
constexpr std::array<glm::ivec3, 8> compass{
    {{1, 0, 0}, {1, 0, 1}, {0, 0, 1}, {-1, 0, 1}, {-1, 0, 0}, {-1, 0, -1}, {0, 0, -1}, {1, 0, -1}}};

static_assert(VoxelMap::limits.min.x >= INT16_MIN && VoxelMap::limits.max.x - 1 <= INT16_MAX &&
              VoxelMap::limits.min.z >= INT16_MIN && VoxelMap::limits.max.z - 1 <= INT16_MAX);

/// Remembers one pattern for each hash. One that it has forgotten is only stored again.
class PatternIndex {
public:
    std::uint32_t findOrAdd(std::span<const std::int32_t> pattern, std::vector<std::int32_t>& patterns)
    {
        std::uint32_t hash = 0;
        for (const std::int32_t step : pattern)
            hash = (std::rotl(hash, 5) ^ static_cast<std::uint32_t>(step)) * 0x9e3779b1U;
        std::uint32_t& start = m_starts[hash >> (32 - hashBits)];
        if (start + pattern.size() > patterns.size() ||
            !std::equal(pattern.begin(), pattern.end(), patterns.begin() + start)) {
            start = static_cast<std::uint32_t>(patterns.size());
            patterns.insert(patterns.end(), pattern.begin(), pattern.end());
        }
        return start;
    }

private:
    static constexpr int hashBits = 16;
    std::vector<std::uint32_t> m_starts = std::vector<std::uint32_t>(std::size_t{1} << hashBits);
};

} // namespace

std::optional<NavGrid> NavGrid::build(const VoxelMap& voxels, const Materials& materials, const Agent& agent,
                                      Progress* progress)
{
    auto columns = ColumnTable::build(voxels, progress);
    if (!columns)
        return std::nullopt;
    NavGrid grid(std::move(*columns), agent);
    for (const Material& material : materials)
        grid.m_walkable[material.id] = material.walkable;
    grid.findCells();
    grid.m_plan = {voxels.bounds().min * glm::ivec3(1, 0, 1),
                   {voxels.bounds().max.x, 1, voxels.bounds().max.z}};

    const std::size_t count = grid.m_cells.size();
    grid.m_sites.reserve(count);
    grid.m_grounds.reserve(count);
    PatternIndex index;
    Pattern pattern;
    for (NodeId node = 0; node < count; ++node) {
        if (!proceed(progress, count + node, 2 * count))
            return std::nullopt;
        const glm::ivec3& cell = grid.m_cells[node].position;
        grid.findMovesFrom(node, pattern);
        grid.m_sites.push_back({static_cast<std::int16_t>(cell.x), static_cast<std::int16_t>(cell.z),
                                index.findOrAdd(pattern, grid.m_patterns)});
        grid.m_grounds.push_back(grid.m_cells[node].ground);
    }
    return grid;
}

void NavGrid::findCells()
{
    m_nodesOfRuns.assign(m_columns.runCount(), noNode);
    m_columns.forEachColumn([this](int x, int z) {
        for (const Run& run : m_columns.runsAt(x, z)) {
            const glm::ivec3 cell(x, run.top, z);
            if (m_walkable[run.surface] && run.ceiling - run.top >= m_body.height && fitsAt(cell)) {
                m_nodesOfRuns[m_columns.indexOf(run)] = static_cast<NodeId>(m_cells.size());
                m_cells.push_back({cell, run.surface});
            }
        }
    });
}

bool NavGrid::fitsAt(const glm::ivec3& cell) const
{
    return std::ranges::all_of(m_body.overhang, [&](const glm::ivec3& offset) {
        int bottom = cell.y;
        for (const Run& run : m_columns.runsAt(cell.x + offset.x, cell.z + offset.z)) {
            if (run.top > bottom && run.bottom - bottom < m_body.height)
                bottom = run.top;
        }
        return bottom <= cell.y + m_body.riseAllowedAt(offset);
    });
}

bool NavGrid::canStep(const Run& from, const Run& to) const
{
    const int opening = std::min(from.ceiling, to.ceiling) - std::max(from.top, to.top);
    return to.top - from.top <= m_body.stepUp && from.top - to.top <= m_body.drop &&
           opening >= m_body.height && nodeOn(to) != noNode;
}

void NavGrid::findMovesFrom(NodeId node, Pattern& pattern) const
{
    const glm::ivec3& cell = m_cells[node].position;
    const Run& from = *std::ranges::find(m_columns.runsAt(cell.x, cell.z), cell.y, &Run::top);
    std::array<std::span<const Run>, compass.size()> around;
    for (std::size_t way = 0; way < compass.size(); ++way)
        around[way] = m_columns.runsAt(cell.x + compass[way].x, cell.z + compass[way].z);

    pattern.assign(1, 0);
    for (std::size_t way = 0; way < compass.size(); ++way) {
        const bool isDiagonal = way % 2 == 1;
        for (const Run& to : around[way]) {
            const auto leadsThere = [&](const Run& side) { return canStep(from, side) && canStep(side, to); };
            if (!canStep(from, to))
                continue;
            if (isDiagonal && !(std::ranges::any_of(around[way - 1], leadsThere) &&
                                std::ranges::any_of(around[(way + 1) % compass.size()], leadsThere)))
                continue;
            pattern.push_back(static_cast<std::int32_t>(2 * (nodeOn(to) - node) + (isDiagonal ? 1 : 0)));
            ++pattern.front();
        }
    }
}

NodeId NavGrid::nodeAt(const glm::ivec3& cell) const
{
    const auto runs = m_columns.runsAt(cell.x, cell.z);
    const auto run = std::ranges::find(runs, cell.y, &Run::top);
    return run == runs.end() ? noNode : nodeOn(*run);
}

std::vector<BlockedMove> NavGrid::blockedMovesFrom(NodeId node) const
{
    std::vector<BlockedMove> blocked;
    const glm::ivec3& here = m_cells[node].position;
    const int ceiling = std::ranges::find(m_columns.runsAt(here.x, here.z), here.y, &Run::top)->ceiling;
    for (std::size_t way = 0; way < compass.size(); ++way) {
        const glm::ivec3 beside = here + compass[way];
        bool isOffered = false;
        for (const Move move : movesFrom(node))
            isOffered = isOffered || columnOf(move.target) == beside * glm::ivec3(1, 0, 1);
        if (!isOffered)
            blocked.push_back(explainBlocked(beside, ceiling, way % 2 == 1));
    }
    return blocked;
}

BlockedMove NavGrid::explainBlocked(const glm::ivec3& beside, int ceiling, bool isDiagonal) const
{
    // The ground that the agent would meet: the highest that starts no higher than it can step.
    const Run* met = nullptr;
    for (const Run& run : m_columns.runsAt(beside.x, beside.z)) {
        if (run.bottom <= beside.y || run.top <= beside.y + m_body.stepUp)
            met = &run;
    }
    if (met == nullptr)
        return {CellShape{beside}, Rejection::NoGround};
    const int rise = met->top - beside.y;
    if (rise > m_body.stepUp)
        return {CellShape{beside},
                rise > m_body.height || nodeOn(*met) == noNode ? Rejection::Wall : Rejection::TooHigh, rise};
    if (-rise > m_body.drop)
        return {CellShape{beside}, Rejection::TooDeep, -rise};
    const CellShape there{{beside.x, met->top, beside.z}};
    if (!m_walkable[met->surface])
        return {there, Rejection::Unwalkable};
    if (const int opening = std::min(ceiling, met->ceiling) - std::max(beside.y, met->top);
        opening < m_body.height)
        return {there, Rejection::NoHeadroom, std::max(opening, 0)};
    return {there, isDiagonal && nodeOn(*met) != noNode ? Rejection::CornerCut : Rejection::NoRoom};
}

} // namespace waywright
