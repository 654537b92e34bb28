#include "core/level/templates.h"

namespace waywright {

Level starterLevel(std::string name)
{
    Level level{.name = std::move(name)};
    level.materials = {
        {.name = "stone", .id = 1, .color = 0xa9a69e},
        {.name = "grass", .id = 2, .color = 0x6f9e52},
        {.name = "wood", .id = 3, .color = 0xa9784a},
        {.name = "mud", .id = 4, .color = 0x6e5640, .cost = 3},
        {.name = "water", .id = 5, .color = 0x3f86b8, .walkable = false},
    };
    VoxelEdit edit;
    edit.fill({{0, 0, 0}, {48, 1, 48}}, 2);
    level.voxels = std::move(edit).finish();
    return level;
}

Behavior starterBehavior(std::string name)
{
    Behavior behavior{.name = std::move(name), .variables = {{"health", 100.0}}};
    behavior.global.initial.text = "idle";
    behavior.global.states.push_back({.name = "idle"});
    return behavior;
}

Project starterProject(std::string name)
{
    Project project;
    project.settings.name = std::move(name);
    project.put(starterLevel("main"));
    Behavior walker = starterBehavior("walker");
    walker.global.initial.text = "patrol";
    walker.global.states = {{.name = "patrol", .execute = {{.name = "follow_route"}}}};
    project.put(std::move(walker));
    return project;
}

} // namespace waywright
