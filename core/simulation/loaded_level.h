#pragma once

#include "core/base/problem.h"
#include "core/behavior/program.h"
#include "core/level/project.h"
#include "core/simulation/game_calls.h"
#include "core/simulation/navigator_source.h"
#include "core/simulation/scenery.h"

namespace waywright {

class QuerySet;
class Replay;
class LevelRules;

/// What stays the same about one actor for as long as it is there.
struct Role {
    std::shared_ptr<const Spawn> spawn; ///< In a replay its name tells it from earlier ones of the same.
    std::string name;                   ///< As behaviors and the game know it.
    bool isOfLevel = false;             ///< Or else the game has spawned it.
    Agent agent;
    std::shared_ptr<const Navigator> navigator; ///< Of the level as it starts, with every door open.
    int passage = 0;
    std::shared_ptr<const Program> program; ///< Null for one without a behavior, such as the player.
    std::shared_ptr<const QuerySet> queries;
    const Route* route = nullptr;
    const CompiledVariable* health = nullptr; ///< Its behavior's number of that name, if it has one.
    Symbol team = Symbol::Empty;
    std::uint64_t lot = 0;    ///< From its name. It spreads work over ticks, and settles ties.
    double cosineOfTurn = -1; ///< Of the most that it turns in a tick.

    // In a replay of a game, the first and last ticks on which it is there.
    std::int64_t firstTick = 0;
    std::int64_t lastTick = std::numeric_limits<std::int64_t>::max();

    [[nodiscard]] bool isAdmittedBy(const Prop& door) const
    {
        return std::ranges::count(door.door->admits, spawn->team) > 0;
    }
};

/// Shared by the actors that fit alike, and that the same doors stop.
struct Passage {
    std::shared_ptr<const Navigator> navigator;
    std::optional<std::string> team; ///< If a door admits it.

    bool operator==(const Passage&) const = default;
};

struct LoadedPlace {
    NamedPlace source;
    glm::dvec3 point{0};
    Symbol name = Symbol::Empty;
    std::vector<Symbol> tags;

    /// Any place has the empty tag.
    [[nodiscard]] bool hasTag(Symbol tag) const
    {
        return tag == Symbol::Empty || std::ranges::count(tags, tag) > 0;
    }
};

/// A level ready to run: behaviors compiled and navigation built. The editor's runs share it; a game has its
/// own, to which it adds a role for each NPC that it spawns.
struct LoadedLevel {
    static constexpr int mostThreads = 16;

    double tickRate = 30;
    int threads = 1; ///< The most that a tick uses. The run is the same with any number.
    std::shared_ptr<const Level> level;
    const LevelRules* rules = nullptr;
    std::map<Symbol, const Route*> routes;
    std::map<const Route*, std::vector<glm::dvec3>> waypoints; ///< As points of the world.
    std::map<Symbol, const Zone*> zones;
    std::vector<const Zone*> zonesWithEvents;
    BoxTree boundsOfZonesWithEvents;
    std::vector<LoadedPlace> places;
    std::map<Symbol, int> placesByName;
    std::shared_ptr<const PropSet> fixedProps;
    std::shared_ptr<const Scenery> firstScenery;

    Vocabulary vocabulary;
    std::vector<Literal> declaredSenses; ///< They follow the standard ones in the vocabulary.
    SharedByName<Program> programs;
    SharedByName<QuerySet> queries; ///< By behavior.
    SymbolTexts texts;

    std::vector<Role> roles; ///< An entity's id is its place here.
    std::map<std::string, EntityId, std::less<>> ids;
    EntityId player = nobody; ///< The first of that name.
    std::vector<Passage> passages;
    SharedByName<Navigator> navigatorsByAgent;

    Replacements replacements;
    std::vector<bool> isActionReplaced; ///< These two are in the order of the vocabulary.
    std::vector<bool> isSenseReplaced;
    GameHooks* game = nullptr;            ///< While a game plays it.
    std::shared_ptr<const Replay> replay; ///< If it plays a game's recording.
    std::int64_t firstTick = 0; ///< The game's tick at which that begins. The debugger counts from there.

    [[nodiscard]] int ticksIn(double seconds) const { return Program::ticksIn(seconds, tickRate); }

    /// Among `places`, or -1.
    [[nodiscard]] int placeNamed(Symbol name) const
    {
        const auto found = placesByName.find(name);
        return found != placesByName.end() ? found->second : -1;
    }

    /// `nobody` if no spawn has this name.
    [[nodiscard]] EntityId idOf(std::string_view name) const;

    /// What happens to nobody happens to the level.
    [[nodiscard]] const std::string& nameOf(EntityId entity) const
    {
        return entity == nobody ? level->name : roles[entity].spawn->name;
    }

    /// A game with bare machines keeps health to itself, unless it is a variable.
    [[nodiscard]] bool knowsHealthOf(EntityId entity) const
    {
        return !replacements.isEverything || roles[entity].health != nullptr;
    }

    /// Between a machine's value and a file's, with entities by name.
    [[nodiscard]] Value valueOf(const Literal& literal) const;
    [[nodiscard]] Literal literalOf(const Value& value) const;
};

/// With no roles yet.
LoadedLevel loadWithoutRoles(std::shared_ptr<const Level> level, const LevelRules& rules,
                             const Project& project, Replacements replacements = {});

/// Compiles its behavior and builds its agent's navigation, unless an earlier role has. Gives its id.
Result<EntityId> addRole(LoadedLevel& loaded, const std::shared_ptr<const Spawn>& spawn,
                         const Project& project, NavigatorSource& navigators, Progress* progress = nullptr);

/// Those of a project's behaviors that have no error.
SharedByName<Program> compileAll(const Project& project);

/// Resolves and compiles a behavior against the simulation's actions and senses. Null if it has an error.
std::shared_ptr<const Program> compileInProject(const Behavior& behavior, const Project& project,
                                                Problems& problems);

} // namespace waywright
