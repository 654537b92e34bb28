#pragma once

#include "core/behavior/behavior.h"
#include "core/level/arrangement.h"
#include "core/level/ground.h"
#include "core/level/level_source.h"
#include "core/level/prop.h"
#include "core/level/structure.h"
#include "core/navigation/mesh_settings.h"
#include "core/navigation/nav_link.h"
#include "core/voxel/voxel_map.h"
#include "core/voxel/voxel_scale.h"

#include <set>

namespace waywright {

struct Waypoint {
    glm::dvec3 at{0};
    double wait = 0;            ///< Seconds.
    std::optional<double> face; ///< A heading to turn to while waiting.
    std::string event;          ///< Raised to the walker on arrival.
    Origin origin;

    bool operator==(const Waypoint&) const = default;
};

struct Route {
    enum class Mode { Loop, BackAndForth, Once };
    static constexpr std::array<std::string_view, 3> modeNames{"loop", "back_and_forth", "once"};

    std::string name;
    Mode mode = Mode::Loop;
    std::vector<Waypoint> waypoints;
    Data properties;

    bool operator==(const Route&) const = default;
};

/// A named box that conditions can ask about. Where places are in degrees it is a circle, and has no cost.
/// Where they are flat, it reaches from -1 to 1 in z.
struct Zone {
    std::string name;
    CellBox box;
    double cost = 1;           ///< Multiplies the cost of a move into it.
    std::string event;         ///< Raised when someone enters,
    std::string team;          ///< if they are of this team, or this is empty.
    bool tellsEveryone = true; ///< Or else only the one who entered.
    Data properties;
    glm::dvec2 centre{0}; ///< Of a circle: its latitude and longitude,
    double radius = 0;    ///< and its radius at sea level.

    bool operator==(const Zone&) const = default;
};

/// A picture laid over the terrain, to build against. A game never sees it.
struct Plan {
    static constexpr std::size_t largestImage = 64 << 20;

    std::string name;
    std::string file;                         ///< Relative to the folder of the level's YAML.
    std::shared_ptr<const std::string> image; ///< The bytes of that file; null if it could not be read.
    glm::dvec2 corner{0};                     ///< The x and z of its top left.
    glm::dvec2 size{1};
    double opacity = 0.6;
    bool isShown = true;
    Origin origin;

    bool operator==(const Plan&) const = default;
};

/// The spawn of this name is the player. It has no behavior: it walks its route, or where it is sent.
constexpr std::string_view playerName = "player";

struct Spawn {
    std::string name;
    std::string behavior;
    std::string agent; ///< Empty for the level's.
    std::string team;
    glm::dvec3 at{0};
    double facing = 0; ///< A heading.
    std::string route;
    int firstWaypoint = 1;           ///< Counted from 1, as the map shows them.
    std::vector<Variable> variables; ///< Overrides of the behavior's.
    Data properties;
    Origin origin;
    Origin behaviorOrigin;
    Origin routeOrigin;

    [[nodiscard]] bool isPlayer() const { return name == playerName; }
    bool operator==(const Spawn&) const = default;
};

/// A point from which the navmesh is flooded, as it is from the spawns.
struct Seed {
    std::string name;
    glm::dvec3 at{0};
    Origin origin;

    bool operator==(const Seed&) const = default;
};

/// The property in which an importer says how far it has moved a level's ground.
constexpr std::string_view importOffsetKey = "import_offset";

/// Its ground's traits say which of these lists it may have. For what a place means, see places.h.
struct Level {
    std::string name;
    std::string agent = "default"; ///< For spawns and searches that name none.
    Materials materials;
    std::vector<Spawn> spawns; ///< They update in this order.
    std::vector<Route> routes;
    std::vector<Zone> zones;
    std::vector<Prop> props;
    std::vector<NavLink> links;
    std::vector<Seed> seeds;
    MeshSettings navmesh;
    std::vector<Plan> plans; ///< Later ones lie on top.
    Data properties;
    VoxelMap voxels;
    Origin origin;
    AnyGround ground;
    std::vector<Structure> structures;
    VoxelScale scale;
    std::vector<NamedPlace> places;  ///< Without those that its props carry; see level_places.h.
    std::optional<CellBox> airspace; ///< Where flyers may go, if not over its voxels.
    std::optional<LevelSource> source;
    Arrangement arrangement;

    [[nodiscard]] const Ground::Traits& traits() const { return ground->traits(); }

    [[nodiscard]] bool hasVoxels() const { return traits().hasVoxels; }

    [[nodiscard]] const std::string& agentOf(const Spawn& spawn) const
    {
        return spawn.agent.empty() ? agent : spawn.agent;
    }
    /// Those of its spawns, in order of name.
    [[nodiscard]] std::vector<std::string> teams() const
    {
        std::set<std::string> names;
        for (const Spawn& spawn : spawns)
            names.insert(spawn.team);
        names.erase("");
        return {names.begin(), names.end()};
    }
    bool operator==(const Level&) const = default;
};

} // namespace waywright
