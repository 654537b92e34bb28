#include "core/level/project_edits.h"

#include "core/behavior/behavior_edits.h"
#include "core/behavior/inheritance.h"
#include "core/behavior/overrides.h"
#include "core/behavior/state_path.h"
#include "core/behavior/tokens.h"
#include "core/level/condition_names.h"
#include "core/level/level_places.h"
#include "core/level/place_renaming.h"
#include "core/level/query_questions.h"
#include "core/level/shared_edits.h"

namespace waywright {
namespace {

void renameIf(std::string& name, const std::string& from, const std::string& to)
{
    if (name == from)
        name = to;
}

using Renamings = std::map<std::string, std::string, std::less<>>;

template <typename Item>
Renamings renamingsBetween(const std::vector<Item>& before, const std::vector<Item>& after)
{
    Renamings renamings;
    for (std::size_t i = 0; before.size() == after.size() && i < before.size(); ++i) {
        if (before[i].name != after[i].name)
            renamings[before[i].name] = after[i].name;
    }
    return renamings;
}

template <typename Edit>
void editSpawns(Project& project, Edit edit)
{
    editEach(project.levels, [&](Level& level) { std::ranges::for_each(level.spawns, edit); });
}

/// Reaches the inputs and expectations of the NPCs that run one of these behaviors.
template <typename EditInput, typename EditExpectation>
void editScenariosOf(Project& project, const std::vector<std::string>& behaviors, EditInput editInput,
                     EditExpectation editExpectation)
{
    editEach(project.scenarios, [&](Scenario& scenario) {
        const auto runsOne = [&](const std::string& npc) {
            const Level* level = project.findLevel(scenario.level.text);
            const Spawn* spawn = level != nullptr ? findNamed(level->spawns, npc) : nullptr;
            return spawn != nullptr && std::ranges::count(behaviors, spawn->behavior) > 0;
        };
        for (Input& input : scenario.inputs) {
            if (runsOne(input.actor))
                editInput(input);
        }
        const Level* level = project.findLevel(scenario.level.text);
        for (Expectation& expectation : scenario.expectations) {
            if (level != nullptr &&
                std::ranges::any_of(spawnsUnder(expectation, *level), runsOne, &Spawn::name))
                editExpectation(expectation);
        }
    });
}

void renameInCondition(Expectation& expectation, const std::string& from, const std::string& to)
{
    if (expectation.hasCondition())
        expectation.what.text = replaceNames(expectation.what.text, [&](std::string_view name) {
            return name == from ? std::optional(to) : std::nullopt;
        });
}

template <typename Item>
void renameScenery(Project& project, const std::string& levelName, std::vector<Item> Level::*items,
                   const std::string& from, const std::string& to)
{
    Level level = *project.findLevel(levelName);
    findNamed(level.*items, from)->name = to;
    project.put(std::move(level));
    editEach(project.scenarios, [&](Scenario& scenario) {
        for (Input& input : scenario.inputs) {
            if (scenario.level.text == levelName && input.isForDoor())
                renameIf(input.actor, from, to);
        }
    });
}

/// The oldest ancestor for which `has` holds, and all its heirs, parents first.
template <typename Has>
std::vector<std::string> familySharing(const Project& project, const std::string& behavior, Has has)
{
    std::string founder = behavior;
    for (const std::string& ancestor : ancestryOf(project, behavior)) {
        if (!has(resolvedIn(project, ancestor)))
            break;
        founder = ancestor;
    }
    std::vector<std::string> family = keysOf(project.library.behaviors);
    std::erase_if(family, [&](const std::string& name) {
        return std::ranges::count(ancestryOf(project, name), founder) == 0;
    });
    std::ranges::stable_sort(family, {},
                             [&](const std::string& name) { return ancestryOf(project, name).size(); });
    return family;
}

/// In those library states that only the family uses; the others must go on meaning the same to the rest.
void renameVariableInLibrary(Project& project, const std::vector<std::string>& family,
                             const std::string& from, const std::string& to)
{
    std::vector<std::string> others = keysOf(project.library.behaviors);
    std::erase_if(others, [&](const std::string& name) { return std::ranges::count(family, name) > 0; });
    const std::set<std::string> ours = libraryStatesOf(project, family);
    const std::set<std::string> theirs = libraryStatesOf(project, others);
    editEach(project.library.states, [&](LibraryState& shared) {
        if (!ours.contains(shared.state.name) || theirs.contains(shared.state.name) ||
            findNamed(shared.parameters, from) || findNamed(shared.parameters, to))
            return;
        Behavior holder{.global = {.with = shared.parameters, .states = {shared.state}}};
        renameVariable(holder, from, to);
        shared = {holder.global.with, holder.global.states.front()};
    });
}

/// Not in one that another behavior with that name asks, for which it must go on meaning the same.
void renameVariableInQueries(Project& project, const Project& before, const std::vector<std::string>& family,
                             const std::string& from, const std::string& to)
{
    if (from == itemName || from == targetName || from == rangeName)
        return;
    std::set<std::string> shared;
    for (const auto& entry : before.library.behaviors) {
        Behavior asker = resolvedIn(before, entry.first);
        if (std::ranges::count(family, entry.first) == 0 &&
            (findNamed(asker.variables, from) || findNamed(asker.definitions, from)))
            forEachQuestion(asker,
                            [&](std::string_view query, const std::string&) { shared.emplace(query); });
    }
    editEach(project.queries, [&](Query& query) {
        if (shared.contains(query.name))
            return;
        forEachExpressionOfQuery(query, [&](Phrase& phrase) {
            phrase.text = replaceNames(phrase.text, [&](std::string_view name) {
                return name == from ? std::optional(to) : std::nullopt;
            });
        });
    });
}

/// Renames in each file, then mends with overrides what a library state still calls by the old name.
template <typename Rename>
void renameInFamily(Project& project, const Project& before, const std::vector<std::string>& family,
                    Rename rename)
{
    for (const std::string& name : family) {
        Behavior source = *before.findBehavior(name);
        Behavior wanted = resolvedIn(before, name);
        rename(source);
        rename(wanted);
        if (Behavior rewritten = rewriteToResolveAs(source, wanted, project.library);
            rewritten != *before.findBehavior(name))
            project.put(std::move(rewritten));
    }
}

void followStateInScenarios(Project& project, const std::vector<std::string>& family, const std::string& from,
                            const std::string& to)
{
    editScenariosOf(
        project, family, [](Input&) {},
        [&](Expectation& expectation) {
            std::string& what = expectation.what.text;
            if (expectation.hasCondition())
                what = withStateRenamed(what, from, to);
            else if (expectation.namesState())
                what = pathAfterMove(what, from, to);
        });
}

} // namespace

std::set<std::string> libraryStatesOf(const Project& project, const std::vector<std::string>& behaviors)
{
    std::set<std::string> used;
    std::vector<const State*> pending;
    pending.reserve(behaviors.size());
    for (const std::string& name : behaviors)
        pending.push_back(&project.findBehavior(name)->global);
    for (std::size_t i = 0; i < pending.size(); ++i) {
        forEachState(*pending[i], [&](const State& state, const std::string&) {
            const auto shared = project.library.states.find(state.use.text);
            if (shared != project.library.states.end() && used.insert(shared->first).second)
                pending.push_back(&shared->second->state);
        });
    }
    return used;
}

Behavior resolvedIn(const Project& project, const std::string& behavior)
{
    Problems reportedElsewhere;
    return resolve(*project.findBehavior(behavior), project.library, reportedElsewhere);
}

std::vector<std::string> ancestryOf(const Project& project, std::string name)
{
    std::vector<std::string> line;
    while (project.findBehavior(name) != nullptr && std::ranges::count(line, name) == 0) {
        line.push_back(name);
        name = project.findBehavior(name)->extends.text;
    }
    return line;
}

void editResolved(Project& project, const std::string& behavior, const std::function<void(Behavior&)>& edit)
{
    const Behavior before = resolvedIn(project, behavior);
    Behavior wanted = before;
    edit(wanted);
    if (wanted == before)
        return;
    if (Behavior source = rewriteToResolveAs(*project.findBehavior(behavior), wanted, project.library);
        source != *project.findBehavior(behavior))
        project.put(std::move(source));
}

void renameLevel(Project& project, const std::string& from, const std::string& to)
{
    Level level = *project.findLevel(from);
    level.name = to;
    project.levels.erase(from);
    project.put(std::move(level));
    renameIf(project.settings.startLevel, from, to);
    editEach(project.scenarios, [&](Scenario& scenario) { renameIf(scenario.level.text, from, to); });
}

void renameBehavior(Project& project, const std::string& from, const std::string& to)
{
    Behavior behavior = *project.findBehavior(from);
    behavior.name = to;
    project.library.behaviors.erase(from);
    project.put(std::move(behavior));
    editEach(project.library.behaviors, [&](Behavior& heir) { renameIf(heir.extends.text, from, to); });
    editSpawns(project, [&](Spawn& spawn) { renameIf(spawn.behavior, from, to); });
}

void renameAgent(Project& project, const std::string& from, const std::string& to)
{
    for (Agent& agent : project.settings.agents)
        renameIf(agent.name, from, to);
    editEach(project.levels, [&](Level& level) {
        renameIf(level.agent, from, to);
        for (NavLink& link : level.links)
            std::ranges::replace(link.agents, from, to);
    });
    editSpawns(project, [&](Spawn& spawn) { renameIf(spawn.agent, from, to); });
}

void renameState(Project& project, const std::string& behavior, const std::string& path,
                 const std::string& name)
{
    const auto has = [&](const Behavior& resolved) { return findState(resolved.global, path) != nullptr; };
    const std::vector<std::string> family = familySharing(project, behavior, has);
    renameInFamily(project, Project(project), family, [&](Behavior& each) { renameState(each, path, name); });
    followStateInScenarios(project, family, path, childPath(parentPath(path), name));
}

void followMovedState(Project& project, const Project& before, const std::string& behavior,
                      const std::string& from, const std::string& to)
{
    std::vector<std::string> family =
        familySharing(project, behavior, [&](const Behavior& each) { return each.name == behavior; });
    for (const std::string& heir : std::span(family).subspan(1)) {
        Behavior wanted = resolvedIn(before, heir);
        if (findState(wanted.global, from) == nullptr || findState(wanted.global, parentPath(to)) == nullptr)
            continue;
        moveState(wanted, from, parentPath(to));
        // The parent has placed it.
        wanted.layout.erase(to);
        if (Behavior rewritten = rewriteToResolveAs(*before.findBehavior(heir), wanted, project.library);
            rewritten != *project.findBehavior(heir))
            project.put(std::move(rewritten));
    }
    followStateInScenarios(project, family, from, to);
}

void renameVariable(Project& project, const std::string& behavior, const std::string& from,
                    const std::string& to)
{
    const auto has = [&](const Behavior& resolved) {
        return findNamed(resolved.variables, from) != nullptr ||
               findNamed(resolved.definitions, from) != nullptr;
    };
    const std::vector<std::string> family = familySharing(project, behavior, has);
    const Project before = project;
    renameVariableInLibrary(project, family, from, to);
    renameVariableInQueries(project, before, family, from, to);
    renameInFamily(project, before, family, [&](Behavior& each) {
        spellOutNamesake(each, from);
        renameVariable(each, from, to);
    });
    editSpawns(project, [&](Spawn& spawn) {
        if (Variable* variable = findNamed(spawn.variables, from);
            variable && std::ranges::count(family, spawn.behavior) > 0)
            variable->name = to;
    });
    editScenariosOf(
        project, family,
        [&](Input& input) {
            if (input.kind == Input::Kind::Set)
                renameIf(input.name, from, to);
        },
        [&](Expectation& expectation) { renameInCondition(expectation, from, to); });
}

void removeVariable(Project& project, const std::string& behavior, const std::string& name)
{
    Behavior edited = *project.findBehavior(behavior);
    eraseNamed(edited.variables, name);
    project.put(std::move(edited));
    editSpawns(project, [&](Spawn& spawn) {
        if (std::ranges::count(ancestryOf(project, spawn.behavior), behavior) == 0)
            return;
        if (const Behavior resolved = resolvedIn(project, spawn.behavior);
            findNamed(resolved.variables, name) == nullptr)
            eraseNamed(spawn.variables, name);
    });
}

void followRenamedDeclarations(Project& project, const ProjectSettings& before)
{
    Renamings actions = renamingsBetween(before.actions, project.settings.actions);
    Renamings senses = renamingsBetween(before.senses, project.settings.senses);
    std::map<std::string, Renamings> parameters;
    for (const ActionSpec& action : project.settings.actions) {
        if (const ActionSpec* old = findNamed(before.actions, action.name))
            parameters[action.name] = renamingsBetween(old->parameters, action.parameters);
    }
    const auto renameSenses = [&](Phrase& phrase) {
        phrase.text = replaceNames(
            phrase.text,
            [&](std::string_view name) {
                return senses.contains(name) ? std::optional(senses.find(name)->second) : std::nullopt;
            },
            true);
    };
    editEach(project.scenarios, [&](Scenario& scenario) {
        for (Expectation& expectation : scenario.expectations) {
            if (expectation.hasCondition())
                renameSenses(expectation.what);
        }
    });
    editEach(project.queries, [&](Query& query) { forEachExpressionOfQuery(query, renameSenses); });
    const auto renameIn = [&](State& state, const std::string&) {
        forEachExpression(state, renameSenses);
        forEachActionList(state, [&](std::string_view, Actions& list) {
            for (Action& action : list) {
                action.name = actions.try_emplace(action.name, action.name).first->second;
                for (Argument& argument : action.arguments)
                    argument.name =
                        parameters[action.name].try_emplace(argument.name, argument.name).first->second;
            }
        });
    };
    editEach(project.library.behaviors, [&](Behavior& behavior) {
        forEachDeclaredExpression(behavior, renameSenses);
        forEachState(behavior.global, renameIn);
    });
    editEach(project.library.states, [&](LibraryState& shared) { forEachState(shared.state, renameIn); });
}

void renameRoute(Project& project, const std::string& levelName, const std::string& from,
                 const std::string& to)
{
    Level level = *project.findLevel(levelName);
    findNamed(level.routes, from)->name = to;
    for (Spawn& spawn : level.spawns)
        renameIf(spawn.route, from, to);
    project.put(std::move(level));
    followRenamedPlace(project, levelName, PlaceKind::Route, from, to);
}

void removeRoute(Level& level, const std::string& name)
{
    eraseNamed(level.routes, name);
    for (Spawn& spawn : level.spawns)
        renameIf(spawn.route, name, {});
}

void renameProp(Project& project, const std::string& levelName, const std::string& from,
                const std::string& to)
{
    renameScenery(project, levelName, &Level::props, from, to);
    followRenamedPlace(project, levelName, PlaceKind::Door, from, to);
    for (const std::string& place : namesOf(findNamed(project.findLevel(levelName)->props, to)->places))
        followRenamedPlace(project, levelName, PlaceKind::Place, nameInLevel(from, place),
                           nameInLevel(to, place));
}

void renamePlace(Project& project, const std::string& levelName, const std::string& from,
                 const std::string& to)
{
    Level level = *project.findLevel(levelName);
    const Prop* carrier = carrierOf(level, from);
    const std::string whole = carrier != nullptr ? nameInLevel(carrier->name, to) : to;
    findNamed(carrier != nullptr ? findNamed(level.props, carrier->name)->places : level.places,
              ownNameOf(level, from))
        ->name = to;
    project.put(std::move(level));
    followRenamedPlace(project, levelName, PlaceKind::Place, from, whole);
}

void renameQuery(Project& project, const std::string& from, const std::string& to)
{
    Query query = *project.allQueries().at(from);
    query.name = to;
    project.queries.erase(from);
    project.put(std::move(query));
    followRenamedPlace(project, {}, PlaceKind::Query, from, to);
}

void renameStructure(Project& project, const std::string& levelName, const std::string& from,
                     const std::string& to)
{
    renameScenery(project, levelName, &Level::structures, from, to);
}

void renameZone(Project& project, const std::string& levelName, const std::string& from,
                const std::string& to)
{
    Level level = *project.findLevel(levelName);
    findNamed(level.zones, from)->name = to;
    project.put(std::move(level));
    followRenamedPlace(project, levelName, PlaceKind::Zone, from, to);
    editEach(project.scenarios, [&](Scenario& scenario) {
        for (Expectation& expectation : scenario.expectations) {
            if (scenario.level.text == levelName && expectation.kind == Expectation::Kind::Reaches)
                renameIf(expectation.what.text, from, to);
        }
    });
}

void renameSpawn(Project& project, const std::string& levelName, const std::string& from,
                 const std::string& to, const Vocabulary& vocabulary)
{
    Level level = *project.findLevel(levelName);
    const auto variablesOf = [&](const std::string& npc) {
        const Spawn* spawn = findNamed(level.spawns, npc);
        return spawn != nullptr && project.findBehavior(spawn->behavior) != nullptr
                   ? resolvedIn(project, spawn->behavior).variables
                   : std::vector<Variable>();
    };
    editEach(project.scenarios, [&](Scenario& scenario) {
        if (scenario.level.text != levelName)
            return;
        for (Input& input : scenario.inputs) {
            if (!input.isForDoor())
                renameIf(input.actor, from, to);
            if (auto* entity = std::get_if<EntityName>(&input.value))
                renameIf(entity->name, from, to);
            for (Variable& datum : input.data)
                datum.value = datum.value == Literal(EntityName{from}) ? EntityName{to} : datum.value;
        }
        for (Expectation& expectation : scenario.expectations) {
            if (expectation.hasCondition())
                expectation.what.text =
                    withSpawnRenamed(expectation.what.text, from, to,
                                     namesHidingSpawns(variablesOf(expectation.npc), vocabulary));
            if (expectation.who == Expectation::Who::Npc)
                renameIf(expectation.npc, from, to);
            if (expectation.kind == Expectation::Kind::NeverSeenBy &&
                std::ranges::count(level.spawns, from, &Spawn::team) == 0)
                renameIf(expectation.what.text, from, to);
        }
    });
    findNamed(level.spawns, from)->name = to;
    project.put(std::move(level));
    followRenamedSpawn(project, levelName, from, to);
}

void removeMaterial(Level& level, MaterialId id)
{
    VoxelEdit edit(level.voxels);
    for (const VoxelMap::Entry& entry : level.voxels.chunks()) {
        if (entry.chunk->materials()[id])
            edit.fill(entry.coord.box(), air, MaterialFilter().set(id));
    }
    level.voxels = std::move(edit).finish();
    std::erase_if(level.materials, [&](const Material& material) { return material.id == id; });
}

const Material* addMaterial(Level& level, Material like)
{
    for (int id = 1; id <= mostMaterials; ++id) {
        like.id = static_cast<MaterialId>(id);
        if (findMaterial(level.materials, like.id) == nullptr) {
            like.name = unusedName(like.name, namesOf(level.materials));
            return &level.materials.emplace_back(std::move(like));
        }
    }
    return nullptr;
}

} // namespace waywright
