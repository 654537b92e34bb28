#pragma once

#include "core/base/problem.h"
#include "core/behavior/program.h"
#include "core/level/navigator_cache.h"
#include "core/level/project.h"
#include "core/simulation/scenery.h"

namespace waywright {

class SegmentGrid;
class Terrain;
struct Tape;
struct TapeTrack;

/// What stays the same about one spawn for a whole run.
struct Role {
    const Spawn* spawn = nullptr;
    Agent agent;
    std::shared_ptr<const Navigator> navigator; ///< With every door open.
    int passage =
        0; ///< Shared by those whom the same doors stop, and who fit alike. Counted in order of first use.
    std::shared_ptr<const Program> program; ///< Null for one without a behavior, such as the player.
    const Route* route = nullptr;
    const CompiledVariable* health = nullptr; ///< Its behavior's number of that name, if it has one.
    Symbol team = Symbol::Empty;
    const TapeTrack* track = nullptr; ///< Only in a game's recording.

    /// The first and last ticks on which it is there. A game's NPCs come and go.
    [[nodiscard]] std::pair<std::int64_t, std::int64_t> stay() const;
    [[nodiscard]] bool isPresentAt(std::int64_t tick) const
    {
        return tick >= stay().first && tick <= stay().second;
    }

    [[nodiscard]] bool isAdmittedBy(const Prop& door) const
    {
        return std::ranges::count(door.door->admits, spawn->team) > 0;
    }
};

/// A level ready to run: behaviors compiled and navigation built. Simulations share it.
struct World {
    double tickRate = 30;
    std::shared_ptr<const Level> level;
    const Terrain* terrain = nullptr;
    std::vector<Role> roles; ///< An entity's id is its place here, and among the level's spawns.
    std::map<Symbol, const Route*> routes;
    std::map<const Route*, std::vector<glm::dvec3>> waypoints; ///< As points of the world.
    std::map<Symbol, const Zone*> zones;
    std::vector<const Zone*> zonesWithEvents;
    PropSet fixedProps;
    std::shared_ptr<const SegmentGrid> solidEdges; ///< What blocks sight in a side view.
    std::shared_ptr<const Scenery> firstScenery;
    bool areBodiesSolid = true;
    bool usesNavmesh = true; ///< Or else every NPC searches the grid, whatever its agent says.
    std::map<std::string, EntityId, std::less<>> ids;
    Vocabulary vocabulary;
    std::vector<Value> declaredSenses; ///< They follow the standard ones in the vocabulary.
    SymbolTexts texts;
    EntityId player = nobody;
    std::shared_ptr<const Tape> tape; ///< If set, it moves the actors and answers their senses.

    [[nodiscard]] int ticksIn(double seconds) const { return Program::ticksIn(seconds, tickRate); }

    /// `nobody` if no spawn has this name.
    [[nodiscard]] EntityId idOf(std::string_view name) const;
    /// What happens to nobody happens to the level.
    [[nodiscard]] const std::string& nameOf(EntityId entity) const
    {
        return entity == nobody ? level->name : roles[entity].spawn->name;
    }

    /// Between a machine's value and a file's, with entities by name.
    [[nodiscard]] Value valueOf(const Literal& literal) const;
    [[nodiscard]] Literal literalOf(const Value& value) const;
};

/// Fails with the first error in the level or in a behavior that it uses.
Result<std::shared_ptr<const World>> buildWorld(const Project& project, const std::string& levelName,
                                                NavigatorCache& navigators, Progress* progress = nullptr);

/// Resolves and compiles a behavior against the simulation's actions and senses. Null if it has an error.
std::shared_ptr<const Program> compileInProject(const Behavior& behavior, const Project& project,
                                                Problems& problems);

} // namespace waywright
