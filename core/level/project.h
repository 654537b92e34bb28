#pragma once

#include "core/behavior/queries/query.h"
#include "core/behavior/vocabulary.h"
#include "core/level/level.h"
#include "core/level/scenario.h"
#include "core/navigation/agent.h"

namespace waywright {

/// A sense of the game's own.
struct DeclaredSense {
    std::string name;
    std::string summary;
    std::vector<ParameterSpec> parameters;
    Literal value; ///< What it gives in the simulation, and so also its type.
    Origin origin;

    bool operator==(const DeclaredSense&) const = default;
};

struct ProjectSettings {
    static constexpr double highestTickRate = 1000;

    std::string name;
    double tickRate = 30; ///< Ticks a second, 1 to `highestTickRate`.
    std::string startLevel;
    Origin startLevelOrigin;
    std::vector<Agent> agents; ///< These add to the built-in ones, or replace them by name.
    Data properties;

    // The game's own.
    std::vector<ActionSpec> actions;
    std::vector<DeclaredSense> senses;
    std::vector<std::string> events;
    std::vector<Variable> eventData; ///< What its events can carry, each with a value that gives its type.

    /// The built-in `default` and `point`, then the project's own.
    [[nodiscard]] std::vector<Agent> allAgents() const;
    [[nodiscard]] Result<Agent> findAgent(std::string_view agentName) const;

    bool operator==(const ProjectSettings&) const = default;
};

/// Levels and behaviors are immutable and shared, so a copy is a cheap snapshot.
struct Project {
    ProjectSettings settings;
    SharedByName<Level> levels;
    BehaviorLibrary library;
    SharedByName<Scenario> scenarios;
    SharedByName<Level> stamps; ///< Pieces of terrain to be pasted: only voxels and materials.
    SharedByName<Query> queries;

    [[nodiscard]] const Level* findLevel(std::string_view name) const;
    [[nodiscard]] const Behavior* findBehavior(std::string_view name) const;
    [[nodiscard]] const Scenario* findScenario(std::string_view name) const;

    /// Its own, and the standard ones that those leave.
    [[nodiscard]] SharedByName<Query> allQueries() const;

    /// The level that opens first: `startLevel`, or else the first by name. Empty if there is none.
    [[nodiscard]] std::string firstLevelName() const;

    /// Adds it, or replaces the one of the same name.
    void put(Level level);
    void put(Behavior behavior);
    void put(Scenario scenario);
    void put(Query query);

    /// Like `put`, but the level that opens first stays the same, whatever the new one is called.
    void addLevel(Level level);

    bool operator==(const Project&) const = default;
};

/// Why `name` cannot name a level, a behavior or a scenario, whose files are named after them; or nothing.
std::optional<std::string> faultInFileName(std::string_view name);

} // namespace waywright
