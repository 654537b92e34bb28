#include "tests/saving/random_edits.h"

#include "core/base/named.h"
#include "core/behavior/behavior_edits.h"
#include "core/behavior/clipping.h"
#include "core/behavior/state_path.h"
#include "core/level/library_edits.h"
#include "core/level/project_edits.h"
#include "core/simulation/standard_vocabulary.h"
#include "core/worlds/side/side_ground.h"
#include "tests/saving/projects.h"
#include "tests/support/property.h"

namespace waywright {

namespace {

template <typename Item>
void swapAnyTwo(std::vector<Item>& items, Random& random)
{
    if (!items.empty())
        std::swap(pickFrom(items, random), pickFrom(items, random));
}

template <typename Item>
void changeAny(std::vector<Item>& items, Random& random, const std::function<void(Item&)>& change)
{
    if (!items.empty())
        change(pickFrom(items, random));
}

std::string editInState(Project& project, const std::string& behavior, const std::string& path,
                        Random& random)
{
    const int kind = random.between(0, 7);
    editResolved(project, behavior, [&](Behavior& edited) {
        State& state = *findState(edited.global, path);
        switch (kind) {
        case 0: swapAnyTwo(state.transitions, random); break;
        case 1: swapAnyTwo(state.execute, random); break;
        case 2: state.note = state.note.empty() ? "Two\nlines: #1" : ""; break;
        case 3: state.criteria.text = state.criteria.empty() ? "health > 3" : ""; break;
        case 4:
            state.transitions.insert(state.transitions.begin(), {.to = {"previous"}, .event = "new"});
            break;
        case 5:
            changeAny<Transition>(state.transitions, random,
                                  [](Transition& edge) { edge.cooldown = edge.cooldown > 0 ? 0 : 4; });
            break;
        case 6:
            placeNewState(edited, addState(edited, path, {.name = "fresh"}), {random.between(0, 900), 3});
            break;
        default: edited.layout[path].at = {random.between(0, 900), 5};
        }
    });
    return "edit " + std::to_string(kind) + " in " + path;
}

std::string editBehavior(Project& project, const std::string& fresh, Random& random)
{
    const auto [name, source] = pickFrom(project.library.behaviors, random);
    const std::string behavior = name;
    std::vector<std::string> own;
    forEachState(source->global, [&](const State& state, const std::string& path) {
        if (!path.empty() && state.use.empty() && !state.removed)
            own.push_back(path);
    });
    if (own.empty() || !source->extends.empty() || random.between(0, 9) == 0) {
        renameBehavior(project, behavior, fresh);
        return "rename " + behavior;
    }
    const std::string path = pickFrom(own, random);
    const std::string parent = random.between(0, 3) == 0 ? "" : pickFrom(own, random);
    switch (random.between(0, 7)) {
    case 0: renameState(project, behavior, path, fresh); return "rename " + path;
    case 1:
        if (!source->variables.empty())
            renameVariable(project, behavior, pickFrom(source->variables, random).name, fresh);
        return "rename a variable of " + behavior;
    case 2:
        if (!isWithin(parent, path) && parent != parentPath(path))
            editResolved(project, behavior, [&](Behavior& edited) { moveState(edited, path, parent); });
        return "move " + path + " into " + parent;
    case 3:
        editResolved(project, behavior, [&](Behavior& edited) {
            pasteStates(edited, parent, clipStates(edited, {path}, false), {7, 7});
        });
        return "paste " + path + " into " + parent;
    case 4: shareState(project, behavior, path); return "share " + path;
    default: return editInState(project, behavior, path, random);
    }
}

void editInLevel(Level& level, int kind, const std::string& fresh, Random& random)
{
    std::vector<SideShape> noShapes;
    std::vector<SideShape>& shapes = isSideView(level) ? shapesToEdit(level) : noShapes;
    switch (kind) {
    case 0: swapAnyTwo(level.spawns, random); break;
    case 1: swapAnyTwo(shapes, random); break;
    case 2:
        changeAny<Spawn>(level.spawns, random,
                         [](Spawn& spawn) { spawn.team = spawn.team.empty() ? "no" : ""; });
        break;

    case 4:
        changeAny<Route>(level.routes, random, [&](Route& route) { swapAnyTwo(route.waypoints, random); });
        break;
    case 5:
        changeAny<Material>(level.materials, random, [&](Material& material) { material.name = fresh; });
        break;
    case 6: changeAny<NavLink>(level.links, random, [&](NavLink& link) { link.name = fresh; }); break;
    case 7:
        changeAny<Prop>(level.props, random, [](Prop& prop) { prop.blocksSound = !prop.blocksSound; });
        break;
    case 8:
        changeAny<SideShape>(shapes, random, [](SideShape& shape) {
            shape.rings[0].emplace_back(shape.rings[0].back() + 0.25);
        });
        break;
    case 9:
        changeAny<Structure>(level.structures, random, [&](Structure& structure) { structure.name = fresh; });
        break;
    default: level.spawns.insert(level.spawns.begin(), pickFrom(level.spawns, random))->name = fresh;
    }
}

std::string editLevel(Project& project, const std::string& fresh, Random& random)
{
    const auto [key, level] = pickFrom(project.levels, random);
    const std::string name = key;
    const int kind = random.between(-4, 10);
    if (kind == -4)
        renameLevel(project, name, fresh);
    else if (kind == -3)
        renameSpawn(project, name, pickFrom(level->spawns, random).name, fresh, standardVocabulary());
    else if (kind == -2)
        renameZone(project, name, pickFrom(level->zones, random).name, fresh);
    else if (kind == 3)
        renameRoute(project, name, pickFrom(level->routes, random).name, fresh);
    else if (kind == -1 && level->hasVoxels())
        setVoxel(project, name, {random.between(-70, 70), 9, 1}, level->materials[0].id);
    else
        changeLevel(project, name,
                    [&, &edit = kind](Level& edited) { editInLevel(edited, edit, fresh, random); });
    return "edit " + std::to_string(kind) + " in " + name;
}

} // namespace

std::string editWithoutDeleting(Project& project, Random& random)
{
    const std::string fresh = "renamed" + std::to_string(random.between(0, 999999));
    const int kind = random.between(0, 11);
    if (kind < 6)
        return editBehavior(project, fresh, random);
    if (kind < 10)
        return editLevel(project, fresh, random);
    if (kind == 10) {
        renameAgent(project, std::string(pickFrom(project.settings.agents, random).name), fresh);
        project.settings.tickRate += 1;
        return "rename an agent";
    }
    Scenario scenario = *pickFrom(project.scenarios, random).second;
    swapAnyTwo(scenario.expectations, random);
    scenario.seeds = scenario.seeds > 1 ? 1 : 5;
    project.put(std::move(scenario));
    return "edit a scenario";
}

} // namespace waywright
