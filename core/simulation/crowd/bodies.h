#pragma once

#include "core/simulation/loaded_level.h"
#include "core/simulation/world_state.h"

namespace waywright {

/// An actor as the others find it when a tick's moves begin: an upright cylinder.
struct CrowdBody {
    enum class Kind : std::uint8_t {
        Absent,
        Fixed,   ///< It never makes way, as the standing player.
        Resting, ///< It makes way if asked.
        Walking,
        Driven, ///< Under the keys. It neither asks nor makes way.
        Leaping
    };

    glm::dvec3 position{0};
    glm::dvec3 lastStep{0};
    glm::dvec3 direction{0}; ///< Where it wants to go; 0 if nowhere.
    glm::dvec3 claim{0};     ///< The stretch of its way that those who go after it must keep out of.
    double radius = 0;
    double height = 0;
    double stride = 0;
    double veer = 0;
    Precedence precedence;
    EntityId quarry = nobody;
    Kind kind = Kind::Absent;
    bool isSolid = false; ///< The fallen are not.
    bool isHeldUp = false;
    bool needsRoom = false;
    bool mayLeap = false;
    bool flies = false; ///< Walkers step as if it were fixed. It moves after them, and makes way then.

    [[nodiscard]] bool moves() const { return kind >= Kind::Walking; }
};

/// Below this headway a body is held up.
constexpr double leastHeadway = 0.4;

/// Every actor's body during one tick's moves, and a grid that finds them.
class Bodies {
public:
    Bodies(const LoadedLevel& loaded, const WorldState& state, std::span<const double> strides);

    [[nodiscard]] const CrowdBody& operator[](EntityId id) const { return m_bodies[id]; }
    [[nodiscard]] EntityId count() const { return static_cast<EntityId>(m_bodies.size()); }
    [[nodiscard]] bool hasFlyers() const { return m_hasFlyers; }
    [[nodiscard]] int solidCount() const { return m_solidCount; }
    [[nodiscard]] const WalkSurface& surfaceOf(EntityId id) const { return *navigatorOf(id).surface(); }

    [[nodiscard]] const Navigator& navigatorOf(EntityId id) const
    {
        return *m_state.scenery->navigators[m_loaded.roles[id].passage];
    }

    /// All who are present, with neighbours close together, so that a pass finds them in the cache.
    [[nodiscard]] std::vector<EntityId> inOrderOfPlace() const;

    /// Call it when an actor's errand has changed.
    void update(EntityId id);

    /// The same, when it has begun a leap or has teleported. `runUp` of its stride is spent.
    void updateAfterTakeOff(EntityId id, double runUp);

    /// Between how far below and above one body another could touch it.
    [[nodiscard]] std::pair<double, double> levelRangeOf(const CrowdBody& one, const CrowdBody& other) const
    {
        return {-other.height - m_headroom, one.height + m_headroom};
    }

    [[nodiscard]] bool areLevel(const CrowdBody& one, const CrowdBody& other, double otherAbove) const
    {
        const auto [low, high] = levelRangeOf(one, other);
        return otherAbove > low && otherAbove < high;
    }

    /// Calls `visit(id, position)` for each solid body whose edge may be within `reach` of a point. One in a
    /// leap is at every point that it has yet to pass.
    template <typename Visit>
    void forEachNear(const glm::dvec3& point, double reach, Visit visit) const
    {
        reach += m_largestRadius;
        const auto consider = [&](const Entry& entry) {
            glm::dvec3 offset = entry.position - point;
            offset.y = m_isOnGlobe ? offset.y : 0;
            if (glm::dot(offset, offset) <= reach * reach)
                visit(entry.id, entry.position);
        };
        const glm::ivec3 low = cellOf(point - reach);
        const glm::ivec3 high = cellOf(point + reach);
        const glm::dvec3 cells = high - low + 1;
        if (cells.x * cells.y * cells.z >= static_cast<double>(m_entries.size())) {
            std::ranges::for_each(m_entries, consider);
        } else {
            for (int y = low.y; y <= high.y; ++y) {
                for (int z = low.z; z <= high.z; ++z)
                    forEachInRow({low.x, y, z}, high.x, consider);
            }
        }
        std::ranges::for_each(m_lateEntries, consider);
    }

private:
    struct Entry {
        glm::dvec3 position;
        glm::ivec3 cell;
        EntityId id;
    };

    [[nodiscard]] glm::ivec3 cellOf(const glm::dvec3& point) const
    {
        // Shifted, so that cutting off the fraction rounds down.
        const auto along = [this](double at) {
            constexpr double farthest = 1 << 28;
            return static_cast<int>(std::clamp(at * m_cellsAUnit, -farthest, farthest) + farthest);
        };
        return {along(point.x), m_isOnGlobe ? along(point.y) : 0, along(point.z)};
    }

    /// The cells of a row have buckets that follow each other, and so do the rows.
    [[nodiscard]] std::uint32_t bucketOf(const glm::ivec3& cell) const
    {
        const glm::uvec3 bits = cell;
        return (bits.x + bits.z * m_bucketsARow + (bits.y * 0x85ebca6bU >> 8)) & m_bucketMask;
    }

    template <typename Consider>
    void forEachInRow(const glm::ivec3& first, int lastX, const Consider& consider) const
    {
        const auto scan = [&](std::uint32_t from, std::uint32_t end) {
            for (std::uint32_t index = m_firstEntries[from]; index < m_firstEntries[end]; ++index) {
                if (const Entry& entry = m_entries[index]; entry.cell.z == first.z && entry.cell.y == first.y)
                    consider(entry);
            }
        };
        const std::uint32_t from = bucketOf(first);
        const std::uint32_t end = from + static_cast<std::uint32_t>(lastX - first.x) + 1;
        scan(from, std::min(end, m_bucketMask + 1));
        if (end > m_bucketMask + 1)
            scan(0, end - m_bucketMask - 1);
    }

    void addEntriesOf(EntityId id, std::vector<Entry>& entries) const;
    void fillGrid();

    const LoadedLevel& m_loaded;
    const WorldState& m_state;
    std::span<const double> m_strides;
    std::vector<CrowdBody> m_bodies;
    bool m_isOnGlobe = false;
    bool m_hasFlyers = false;
    double m_headroom = 0; ///< For the step that a body may take within the tick.
    int m_solidCount = 0;
    double m_largestRadius = 0;
    double m_cellsAUnit = 1;
    std::uint32_t m_bucketMask = 0;
    std::uint32_t m_bucketsARow = 1;
    std::vector<std::uint32_t> m_firstEntries; ///< By bucket.
    std::vector<Entry> m_entries;
    std::vector<Entry> m_lateEntries; ///< Of leaps that began after the grid was filled.
};

} // namespace waywright
