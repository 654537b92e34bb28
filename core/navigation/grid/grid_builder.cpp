#include "core/navigation/grid/nav_grid.h"

#include <bit>
#include <cassert>
#include <set>

namespace waywright {

static_assert(VoxelMap::limits.min.x >= INT16_MIN && VoxelMap::limits.max.x - 1 <= INT16_MAX &&
              VoxelMap::limits.min.z >= INT16_MIN && VoxelMap::limits.max.z - 1 <= INT16_MAX);

/// Makes a grid's tiles in three stages: columns, cells and moves. Each is kept from the earlier grid unless
/// something that it depends on has changed.
class NavGrid::Builder {
public:
    Builder(NavGrid& grid, const NavGrid* earlier) : m_grid(grid), m_body(grid.m_body), m_earlier(earlier)
    {
        for (const Material& material : grid.m_source.materials)
            m_costFactors[material.id] = material.cost;
    }

    /// False if it is cancelled.
    bool build(Progress* progress)
    {
        const NavSource& source = m_grid.m_source;
        std::vector<CellBox> changes;
        if (m_earlier != nullptr) {
            changes = changedBoxes(m_earlier->m_source.voxels, source.voxels);
        } else {
            for (const VoxelMap::Entry& entry : source.voxels.chunks())
                changes.push_back(entry.chunk->bounds().moved(entry.coord.corner()));
        }
        layTiles(changes);
        markStale(changes);

        std::vector<Tile>& tiles = m_grid.m_tiles;
        std::size_t done = 0;
        const auto forEachStale = [&](Stage stage, auto make) {
            for (std::size_t index = 0; index < tiles.size(); ++index, ++done) {
                if (m_stale[index] < stage)
                    continue;
                if (!proceed(progress, done, 3 * tiles.size()))
                    return false;
                make(index);
            }
            return true;
        };
        m_columns.resize(tiles.size());
        if (!forEachStale(Stage::Columns,
                          [&](std::size_t index) {
                              m_columns[index] =
                                  std::make_shared<ColumnTable>(source.voxels, tiles[index].square);
                          }) ||
            !forEachStale(Stage::Cells, [&](std::size_t index) { findCells(index); }))
            return false;
        numberNodes();
        if (!forEachStale(Stage::RimMoves, [&](std::size_t index) { findMoves(index); }))
            return false;
        layPages();
        return true;
    }

private:
    static constexpr int side = ColumnTable::side;
    static constexpr std::ptrdiff_t rowLength = side + 2;

    /// How far back a tile has to be made again. `RimMoves` is for the moves into other tiles.
    enum class Stage : std::uint8_t { Nothing, RimMoves, Moves, Cells, Columns };

    template <typename Visit>
    static void forEachSquareIn(const CellBox& box, Visit visit)
    {
        const CellBox within = box.intersected(VoxelMap::limits);
        if (within.empty())
            return;
        const CellBox squares =
            CellBox::spanning(within.min >> ColumnTable::sideBits, (within.max - 1) >> ColumnTable::sideBits);
        for (int z = squares.min.z; z < squares.max.z; ++z) {
            for (int x = squares.min.x; x < squares.max.x; ++x)
                visit(glm::ivec2(x, z));
        }
    }

    static CellBox boxOf(const Tile& tile)
    {
        const glm::ivec2 corner = tile.square * side;
        return {{corner.x, -ColumnTable::sky, corner.y},
                {corner.x + side, ColumnTable::sky, corner.y + side}};
    }

    /// The cells from which an obstacle may bar a move.
    [[nodiscard]] CellBox reachOf(const Aabb& obstacle) const
    {
        const int aside = static_cast<int>(m_body.radius) + 2;
        const glm::ivec3 margin(aside, m_body.height + std::max(m_body.stepUp, m_body.drop), aside);
        return {obstacle.cells().min - margin, obstacle.cells().max + margin};
    }

    /// Those of the earlier grid, and one for each square that has voxels for the first time.
    void layTiles(std::span<const CellBox> changes)
    {
        std::vector<Tile>& tiles = m_grid.m_tiles;
        if (m_earlier != nullptr) {
            tiles = m_earlier->m_tiles;
            m_grid.m_directory = m_earlier->m_directory;
        }
        std::set<std::pair<int, int>> added;
        for (const CellBox& box : changes) {
            forEachSquareIn(box, [&](const glm::ivec2& square) {
                if (m_grid.tileAt(square) < 0)
                    added.emplace(square.y, square.x);
            });
        }
        if (added.empty())
            return;
        for (const auto& [z, x] : added)
            tiles.push_back({{x, z}});
        std::ranges::sort(tiles, {},
                          [](const Tile& tile) { return std::pair(tile.square.y, tile.square.x); });
        const auto [west, east] =
            std::ranges::minmax_element(tiles, {}, [](const Tile& tile) { return tile.square.x; });
        Directory directory{{west->square.x, tiles.front().square.y}};
        directory.size = glm::ivec2(east->square.x, tiles.back().square.y) - directory.low + 1;
        directory.tiles.assign(static_cast<std::size_t>(directory.size.x) * directory.size.y, -1);
        for (int index = 0; index < std::ssize(tiles); ++index) {
            const glm::ivec2 place = tiles[index].square - directory.low;
            directory.tiles[place.y * directory.size.x + place.x] = index;
        }
        m_grid.m_directory = std::make_shared<const Directory>(std::move(directory));
    }

    void mark(const CellBox& box, Stage stage)
    {
        const Directory& directory = *m_grid.m_directory;
        const glm::ivec2 low = directory.low * side;
        const glm::ivec2 high = low + directory.size * side;
        forEachSquareIn({{std::max(box.min.x, low.x), 0, std::max(box.min.z, low.y)},
                         {std::min(box.max.x, high.x), 1, std::min(box.max.z, high.y)}},
                        [&](const glm::ivec2& square) {
                            if (const int index = m_grid.tileAt(square); index >= 0)
                                m_stale[index] = std::max(m_stale[index], stage);
                        });
    }

    void markStale(std::span<const CellBox> changes)
    {
        m_stale.assign(m_grid.m_tiles.size(), m_earlier != nullptr ? Stage::Nothing : Stage::Columns);
        if (m_earlier == nullptr)
            return;
        for (const CellBox& box : changes) {
            mark(box, Stage::Columns);
            mark(box.grown(static_cast<int>(std::ceil(m_body.radius))), Stage::Cells);
        }
        forEachDifference(m_earlier->m_source.areas, m_grid.m_source.areas,
                          [&](const CostArea& area) { mark(area.box, Stage::Cells); });
        forEachDifference(
            m_earlier->m_source.obstacles, m_grid.m_source.obstacles,
            [&](const Obstacle& obstacle) { mark(reachOf(obstacle.box.bounds()), Stage::Moves); });
        for (std::size_t index = 0; index < m_stale.size(); ++index) {
            if (m_stale[index] >= Stage::Cells)
                mark(boxOf(m_grid.m_tiles[index]).grown(1), Stage::RimMoves);
        }
    }

    [[nodiscard]] const std::shared_ptr<const ColumnTable>& columnsOf(std::size_t tile) const
    {
        return m_columns[tile] ? m_columns[tile] : m_grid.m_tiles[tile].ground->columns;
    }

    /// The columns of one tile, and those round it that a body may overhang.
    struct Surroundings {
        glm::ivec2 corner{0};
        int reach = 0;
        int width = 0;
        std::vector<std::span<const Run>> columns;
        /// Summed from the corner: how many are unlike the one before them, along x or z.
        std::vector<int> breaks;

        [[nodiscard]] int placeOf(int x, int z) const { return (z - corner.y) * width + x - corner.x; }

        /// Whether all that a body overhangs there are alike, as in the middle of a room.
        [[nodiscard]] bool isEvenAt(int x, int z) const
        {
            const auto sumTo = [&](int alongX, int alongZ) {
                return breaks[placeOf(x + alongX, z + alongZ)];
            };
            return sumTo(reach, reach) + sumTo(-reach - 1, -reach - 1) ==
                   sumTo(reach, -reach - 1) + sumTo(-reach - 1, reach);
        }
    };

    void survey(const CellBox& box)
    {
        Surroundings& near = m_surroundings;
        near.reach = static_cast<int>(std::ceil(m_body.radius));
        near.corner = glm::ivec2(box.min.x, box.min.z) - near.reach - 1;
        near.width = side + 2 * near.reach + 1;
        near.columns.clear();
        near.breaks.clear();
        const auto isSameRun = [](const Run& a, const Run& b) {
            return a.bottom == b.bottom && a.top == b.top;
        };
        for (int z = 0, place = 0; z < near.width; ++z) {
            for (int x = 0; x < near.width; ++x, ++place) {
                const glm::ivec2 column = near.corner + glm::ivec2(x, z);
                const int tile = m_grid.tileAt(column >> ColumnTable::sideBits);
                near.columns.push_back(tile >= 0 ? columnsOf(tile)->runsAt(column.x, column.y)
                                                 : std::span<const Run>());
                const auto isLike = [&](int other) {
                    return std::ranges::equal(near.columns[place], near.columns[other], isSameRun);
                };
                const int before = place - near.width;
                near.breaks.push_back(x == 0 || z == 0 ? 0
                                                       : near.breaks[place - 1] + near.breaks[before] -
                                                             near.breaks[before - 1] +
                                                             (isLike(place - 1) && isLike(before) ? 0 : 1));
            }
        }
    }

    [[nodiscard]] bool fitsAt(const glm::ivec3& cell) const
    {
        if (m_body.overhang.empty() || m_surroundings.isEvenAt(cell.x, cell.z))
            return true;
        return std::ranges::all_of(m_body.overhang, [&](const glm::ivec3& offset) {
            int bottom = cell.y;
            for (const Run& run :
                 m_surroundings.columns[m_surroundings.placeOf(cell.x + offset.x, cell.z + offset.z)]) {
                if (run.bottom - bottom >= m_body.height)
                    break;
                bottom = std::max(bottom, run.top);
            }
            return bottom <= cell.y + m_body.riseAllowedAt(offset);
        });
    }

    void findCells(std::size_t index)
    {
        const CellBox box = boxOf(m_grid.m_tiles[index]);
        std::vector<CostArea> areas;
        std::ranges::copy_if(m_grid.m_source.areas, std::back_inserter(areas),
                             [&](const CostArea& area) { return !area.box.intersected(box).empty(); });
        if (!m_body.overhang.empty())
            survey(box);
        TileCells ground{columnsOf(index)};
        ground.placesOfRuns.assign(ground.columns->runCount(), noNode);
        ground.cells.reserve(ground.columns->runCount());
        for (int z = box.min.z; z < box.max.z; ++z) {
            for (int x = box.min.x; x < box.max.x; ++x) {
                for (const Run& run : ground.columns->runsAt(x, z)) {
                    const glm::ivec3 cell(x, run.top, z);
                    if (!m_grid.m_walkable[run.surface] || run.ceiling - run.top < m_body.height ||
                        !fitsAt(cell))
                        continue;
                    double surcharge = 1;
                    for (const CostArea& area : areas) {
                        if (area.box.contains(cell))
                            surcharge = std::clamp(surcharge * area.factor, Material::lowestCost,
                                                   Material::highestCost);
                    }
                    ground.placesOfRuns[ground.columns->indexOf(run)] =
                        static_cast<NodeId>(ground.cells.size());
                    ground.cells.push_back({cell, m_costFactors[run.surface] * surcharge});
                    ground.lowestCostFactor =
                        std::min(ground.lowestCostFactor, ground.cells.back().costFactor);
                }
            }
        }
        m_grid.m_tiles[index].ground = std::make_shared<const TileCells>(std::move(ground));
    }

    /// A move holds the difference of two numbers, so it is stale once its tiles' numbers have moved apart.
    void numberNodes()
    {
        std::vector<Tile>& tiles = m_grid.m_tiles;
        std::vector<NodeId> shifts;
        shifts.reserve(tiles.size());
        NodeId next = 0;
        for (Tile& tile : tiles) {
            shifts.push_back(next - std::exchange(tile.firstNode, next));
            next += (static_cast<NodeId>(tile.ground->cells.size()) + pageSize - 1) / pageSize * pageSize;
        }
        m_grid.m_pages.reserve(next / pageSize);
        for (std::size_t index = 0; index < tiles.size() && m_earlier != nullptr; ++index) {
            if (shifts[index] == 0)
                continue;
            forEachSquareIn(boxOf(tiles[index]).grown(1), [&](const glm::ivec2& square) {
                if (const int other = m_grid.tileAt(square); other >= 0 && shifts[other] != shifts[index]) {
                    m_stale[other] = std::max(m_stale[other], Stage::RimMoves);
                    m_stale[index] = std::max(m_stale[index], Stage::RimMoves);
                }
            });
        }
    }

    /// Remembers one pattern for each hash. One that it has forgotten is only stored again.
    std::uint32_t findOrAdd(std::span<const Step> pattern, std::vector<Step>& steps)
    {
        std::uint32_t hash = 0;
        for (const Step& step : pattern)
            hash = (std::rotl(hash, 5) ^ static_cast<std::uint32_t>(step.offset) ^ step.cost << 16) *
                   0x9e3779b1U;
        std::uint32_t& start = m_patternStarts[hash >> (32 - patternHashBits)];
        if (start + pattern.size() > steps.size() ||
            !std::equal(pattern.begin(), pattern.end(), steps.begin() + start)) {
            start = static_cast<std::uint32_t>(steps.size());
            steps.insert(steps.end(), pattern.begin(), pattern.end());
        }
        return start;
    }

    /// Two places follow each other in `costs`: that of a straight move, and that of a diagonal one.
    std::uint32_t placeOfCosts(double factor, std::vector<double>& costs)
    {
        if (factor != m_lastFactor)
            m_lastCosts = moveCostsOf(m_lastFactor = factor);
        std::uint32_t place = 0;
        while (place < costs.size() && costs[place] != m_lastCosts[0])
            place += 2;
        if (place == costs.size())
            costs.insert(costs.end(), m_lastCosts.begin(), m_lastCosts.end());
        return place;
    }

    static std::ptrdiff_t placeAround(const glm::ivec3& cell)
    {
        return ((cell.z & (side - 1)) + 1) * rowLength + (cell.x & (side - 1)) + 1;
    }

    void findPattern(const Cell& cell, NodeId node,
                     std::span<const std::pair<std::size_t, CellBox>> obstacles, std::vector<double>& costs)
    {
        const auto isBarred = [&](const glm::ivec3& to) {
            return std::ranges::any_of(obstacles, [&](const auto& near) {
                return near.second.contains(cell.position) &&
                       m_grid.isBarredBy(near.first, cell.position, to);
            });
        };
        m_grid.findWays(&m_around[placeAround(cell.position)], rowLength, cell.position.y, m_ways);
        m_pattern.assign(1, {0, isBarred(cell.position) ? 1U : 0U});
        for (const Way& way : m_ways) {
            if (obstacles.empty() || !isBarred(way.cell->position))
                m_pattern.push_back({static_cast<std::int32_t>(way.target - node),
                                     placeOfCosts(way.cell->costFactor, costs) + (way.isDiagonal ? 1 : 0)});
        }
        m_pattern.front().offset = static_cast<std::int32_t>(m_pattern.size()) - 1;
    }

    /// How far a column's nodes lie after those of the one before it, if it is just like that one. Or 0.
    static NodeId strideOf(const Column& before, const Column& column)
    {
        if (column.runs.size() != before.runs.size())
            return 0;
        NodeId stride = 0;
        for (std::size_t index = 0; index < column.runs.size(); ++index) {
            const Run& run = column.runs[index];
            const Run& earlier = before.runs[index];
            const Cell* cell = column.cellOn(run);
            const Cell* other = before.cellOn(earlier);
            if (cell == nullptr && other == nullptr)
                continue;
            if (cell == nullptr || other == nullptr || run.top != earlier.top ||
                run.ceiling != earlier.ceiling || cell->costFactor != other->costFactor)
                return 0;
            stride = column.nodeOf(*cell) - before.nodeOf(*other);
        }
        return stride;
    }

    /// How far back in its tile a cell's twin lies, which has the same moves, as on any level floor. Or 0.
    [[nodiscard]] NodeId distanceToTwin(const glm::ivec3& cell) const
    {
        const NodeId* own = &m_strides[placeAround(cell)];
        for (const NodeId* row : {own - rowLength, own, own + rowLength}) {
            if (row[-1] != *own || row[0] != *own || row[1] != *own)
                return 0;
        }
        return *own;
    }

    void findMoves(std::size_t index)
    {
        Tile& tile = m_grid.m_tiles[index];
        const CellBox box = boxOf(tile);
        std::vector<std::pair<std::size_t, CellBox>> obstacles;
        if (m_reaches.empty())
            std::ranges::transform(m_grid.m_obstacleBounds, std::back_inserter(m_reaches),
                                   [this](const Aabb& bounds) { return reachOf(bounds); });
        for (std::size_t obstacle = 0; obstacle < m_reaches.size(); ++obstacle) {
            if (!m_reaches[obstacle].intersected(box).empty())
                obstacles.emplace_back(obstacle, m_reaches[obstacle]);
        }

        const TileMoves* kept = m_stale[index] == Stage::RimMoves ? tile.moves.get() : nullptr;
        const bool hasTwins = kept == nullptr && obstacles.empty();
        const CellBox inside = box.grown(-1);
        for (int z = 0; z < rowLength; ++z) {
            for (int x = 0; x < rowLength; ++x) {
                if (kept == nullptr || std::min(x, z) < 3 || std::max(x, z) >= rowLength - 3)
                    m_around[z * rowLength + x] = m_grid.columnAt(box.min.x + x - 1, box.min.z + z - 1);
                if (const std::ptrdiff_t place = z * rowLength + x; hasTwins && x > 0)
                    m_strides[place] = strideOf(m_around[place - 1], m_around[place]);
            }
        }
        const std::vector<Cell>& cells = tile.ground->cells;
        TileMoves moves{.costs = kept != nullptr ? kept->costs : std::vector<double>()};
        moves.sites.reserve(cells.size());
        std::pair lastKept(noNode, 0U); // Its start among the kept steps, and among the new ones.
        for (NodeId place = 0; place < cells.size(); ++place) {
            const glm::ivec3& position = cells[place].position;
            Site site{static_cast<std::int16_t>(position.x), static_cast<std::int16_t>(position.z), 0};
            if (kept != nullptr && inside.contains(position)) {
                if (const std::uint32_t start = kept->sites[place].pattern; start != lastKept.first)
                    lastKept = {
                        start, findOrAdd(std::span(kept->steps).subspan(start, kept->steps[start].offset + 1),
                                         moves.steps)};
                site.pattern = lastKept.second;
            } else if (const NodeId back = hasTwins ? distanceToTwin(position) : 0; back > 0) {
                site.pattern = moves.sites[place - back].pattern;
            } else {
                findPattern(cells[place], tile.firstNode + place, obstacles, moves.costs);
                site.pattern = findOrAdd(m_pattern, moves.steps);
            }
            moves.sites.push_back(site);
        }
        tile.moves = std::make_shared<const TileMoves>(std::move(moves));
    }

    void layPages()
    {
        for (const Tile& tile : m_grid.m_tiles) {
            assert(tile.firstNode == m_grid.nodeLimit() &&
                   tile.moves->sites.size() == tile.ground->cells.size());
            for (std::size_t first = 0; first < tile.ground->cells.size(); first += pageSize)
                m_grid.m_pages.push_back({&tile.moves->sites[first], tile.moves->steps.data(),
                                          tile.moves->costs.data(), &tile.ground->cells[first]});
            m_grid.m_lowestCostFactor = std::min(m_grid.m_lowestCostFactor, tile.ground->lowestCostFactor);
        }
    }

    static constexpr int patternHashBits = 10;

    NavGrid& m_grid;
    const GridBody& m_body;
    const NavGrid* m_earlier;
    std::array<double, mostMaterials + 1> m_costFactors{};
    std::vector<Stage> m_stale;                                ///< These two are by tile.
    std::vector<std::shared_ptr<const ColumnTable>> m_columns; ///< Null where the earlier ones hold.
    std::vector<CellBox> m_reaches;                            ///< By obstacle.
    std::array<std::uint32_t, 1 << patternHashBits> m_patternStarts{};
    std::vector<Column> m_around = std::vector<Column>(rowLength * rowLength); ///< One tile's, and a rim.
    std::vector<NodeId> m_strides = std::vector<NodeId>(rowLength * rowLength);
    Surroundings m_surroundings;
    std::vector<Way> m_ways;
    std::vector<Step> m_pattern;
    double m_lastFactor = 0;
    MoveCosts m_lastCosts{};
};

std::shared_ptr<const NavGrid> NavGrid::build(NavSource source, const NavGrid* earlier, Progress* progress)
{
    const auto grid = std::make_shared<NavGrid>(std::move(source));
    const bool isEarlierOfUse = earlier != nullptr && earlier->m_source.walksLike(grid->m_source);
    return Builder(*grid, isEarlierOfUse ? earlier : nullptr).build(progress) ? grid : nullptr;
}

} // namespace waywright
