#pragma once

#include "core/debugger/query_trial.h"
#include "core/formats/behaviors/query_format.h"
#include "core/storage/yaml/yaml_parser.h"
#include "tests/core/language/squads.h"

#include <glm/geometric.hpp>

namespace waywright {

inline const std::string standsStill = "initial: a\nstates: {a: {}}";

inline std::string keepsDoing(const std::string& action)
{
    return "initial: a\nstates: {a: {execute: [" + action + "]}}";
}

/// It is called `pick`, unless it has a name.
inline Result<Query> queryFrom(const std::string& yaml)
{
    const std::string file = "pick.yaml";
    return parseYaml(yaml + "\nformat: 1\n", file).and_then([&](const Data& root) {
        return readFields(root, file, [](const Field& field) { return readQuery(field, "pick"); });
    });
}

inline Project withQuery(Project project, const std::string& yaml)
{
    project.put(queryFrom(yaml).value());
    return project;
}

/// As entity 0 finds it before the first tick.
inline QueryReport reportOfQuery(const Project& project, const std::string& yaml)
{
    const auto report = tryQuery(World(loadedLevelOf(project), 1, {}),
                                 std::make_shared<Query>(queryFrom(yaml).value()), {.asker = 0});
    if (!report)
        qFatal("%s", report.error().toString().c_str());
    return *report;
}

inline void fillBox(Level& level, const CellBox& box, MaterialId material = 1)
{
    VoxelEdit edit(level.voxels);
    edit.fill(box, material);
    level.voxels = std::move(edit).finish();
}

inline glm::dvec3 feetOf(const Run& run, EntityId id)
{
    return run.state().actors[id].walker.position();
}

inline std::string heldBy(const Run& run, EntityId id)
{
    const auto& held = run.state().actors[id].tactics.occupancy;
    return held && held->isThere ? run.loaded().places[run.loaded().placeNamed(held->place)].source.name : "";
}

} // namespace waywright
