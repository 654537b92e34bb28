#pragma once

#include "core/simulation/world.h"

#include <unordered_map>

namespace waywright {

struct SightCone {
    double range = 0;
    double degrees = 360;

    bool operator==(const SightCone&) const = default;
};

/// How far an NPC is sensing, by what its active states ask of `can_see`, `awareness` and `can_hear`.
struct SenseFields {
    /// Larger ranges are cut to this for the map.
    static constexpr double farthest = 64;

    std::vector<SightCone> cones;
    double hearing = 0;
    /// The last known positions that those states ask for, where there are any, as points of the world.
    std::vector<glm::dvec3> lastKnown;
};

SenseFields senseFieldsOf(const World& world, EntityId npc);

/// The highest of its `awareness` meters; nothing if it keeps none.
std::optional<double> awarenessOf(const Actor& actor);

/// From 0 to 1: its awareness, or with no meter, whether it has just seen the player.
double alertnessOf(const World& world, EntityId npc);

/// The places in which the NPC would see the player, upright or crouching: cells, or on curved ground points
/// of the ground that are about one unit apart.
std::vector<glm::dvec3> placesSeen(const World& world, EntityId npc, const std::vector<SightCone>& cones,
                                   bool isCrouching = false);

/// The far edge of a cone at eye height, from one side to the other, cut short where it is blocked.
std::vector<glm::dvec3> rimOf(const SightCone& cone, const World& world, EntityId npc);

/// How long each cell has been in the sight of any NPC that is not on the player's team.
class HeatMap {
public:
    struct Cell {
        glm::ivec3 cell{0};
        double seconds = 0;
        std::int64_t lastSeenAt = -1;
        glm::dvec3 place{0}; ///< As `placesSeen` gives it.
    };

    /// Runs the next tick, and takes note of it. It looks five times a second.
    void follow(World& world);

    [[nodiscard]] const std::vector<Cell>& cells() const { return m_cells; }
    /// On curved ground a cell can hold two places, and this is for the one that was seen longer.
    [[nodiscard]] double secondsAt(const glm::ivec3& cell) const;
    [[nodiscard]] double longest() const { return m_longest; }

private:
    Cell& cellOf(const glm::dvec3& place);
    std::vector<Cell> m_cells;
    std::unordered_multimap<std::uint64_t, std::size_t> m_places; ///< By the key of their cell.
    double m_longest = 0;
};

} // namespace waywright
