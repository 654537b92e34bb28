#include "core/simulation/loaded_level.h"

#include "core/base/named.h"
#include "core/base/text.h"
#include "core/behavior/compiler.h"
#include "core/behavior/inheritance.h"
#include "core/geometry/trigonometry.h"
#include "core/level/level_places.h"
#include "core/level/places.h"
#include "core/simulation/asked_queries.h"
#include "core/simulation/level_rules.h"
#include "core/simulation/standard_vocabulary.h"

#include <fmt/format.h>

namespace waywright {

namespace {

void rememberText(LoadedLevel& loaded, std::string_view text)
{
    loaded.texts.try_emplace(symbolOf(text), text);
}

void indexLevel(LoadedLevel& loaded)
{
    const Level& level = *loaded.level;
    for (const Route& route : level.routes) {
        loaded.routes[symbolOf(route.name)] = &route;
        for (const Waypoint& waypoint : route.waypoints) {
            loaded.waypoints[&route].push_back(worldPointOf(level, waypoint.at));
            rememberText(loaded, waypoint.event);
        }
    }
    std::vector<Aabb> bounds;
    for (const Zone& zone : level.zones) {
        loaded.zones[symbolOf(zone.name)] = &zone;
        if (!zone.event.empty()) {
            loaded.zonesWithEvents.push_back(&zone);
            bounds.push_back(level.ground->boundsOf(zone));
        }
        rememberText(loaded, zone.event);
    }
    loaded.boundsOfZonesWithEvents = BoxTree(bounds);
    for (const NamedPlace& place : placesIn(level)) {
        loaded.placesByName[symbolOf(place.name)] = static_cast<int>(loaded.places.size());
        loaded.places.push_back({place, worldPointOf(level, place.at), symbolOf(place.name)});
        std::ranges::transform(place.tags, std::back_inserter(loaded.places.back().tags), symbolOf);
    }
    std::vector<Prop> fixed;
    Scenery scenery{.voxels = level.voxels, .structures = {loaded.level, &level.structures}};
    for (const Prop& prop : level.props) {
        (prop.door ? scenery.doors : fixed).push_back(prop);
        if (prop.door)
            scenery.isOpen.push_back(prop.door->startsOpen);
    }
    loaded.fixedProps = std::make_shared<PropSet>(std::move(fixed));
    loaded.firstScenery = loaded.rules->rebuilt(loaded, std::move(scenery));
}

void markReplaced(LoadedLevel& loaded)
{
    const Replacements& replaced = loaded.replacements;
    for (ActionSpec& action : loaded.vocabulary.actions) {
        assert(action.memory <= standardMemorySize);
        loaded.isActionReplaced.push_back(replaced.isEverything ||
                                          std::ranges::count(replaced.actions, action.name) > 0);
        if (loaded.isActionReplaced.back())
            action.memory = replacedMemorySize;
    }
    for (const SenseSpec& sense : loaded.vocabulary.senses)
        loaded.isSenseReplaced.push_back(replaced.isEverything ||
                                         std::ranges::count(replaced.senses, sense.name) > 0);
}

std::shared_ptr<const Program> compileWith(const Vocabulary& vocabulary, const Behavior& behavior,
                                           const Project& project, Problems& problems)
{
    const std::size_t known = problems.size();
    const Behavior resolved = resolve(behavior, project.library, problems);
    // What follows from a missing parent would only bury the cause.
    return problems.size() > known ? nullptr
                                   : compile(resolved, vocabulary, project.settings.tickRate, problems);
}

Result<std::shared_ptr<const Program>> programOf(LoadedLevel& loaded, const std::string& name,
                                                 const Project& project)
{
    if (const auto known = loaded.programs.find(name); name.empty() || known != loaded.programs.end())
        return name.empty() ? nullptr : known->second;
    const Behavior* behavior = project.findBehavior(name);
    if (behavior == nullptr)
        return failure({}, fmt::format("there is no behavior '{}'{}", name,
                                       suggestionFor(name, keysOf(project.library.behaviors))));
    Problems problems;
    const auto program = compileWith(loaded.vocabulary, *behavior, project, problems);
    if (!program)
        return failure(firstError(problems)->error);
    loaded.texts.insert(program->texts.begin(), program->texts.end());
    for (const std::string& path : program->statePaths)
        rememberText(loaded, path);
    return loaded.programs[name] = program;
}

Result<std::shared_ptr<const QuerySet>> queriesOf(LoadedLevel& loaded, const std::string& behavior,
                                                  const Program* program, const Project& project)
{
    if (const auto known = loaded.queries.find(behavior); known != loaded.queries.end())
        return known->second;
    const auto queries = std::make_shared<QuerySet>(project, program, loaded.vocabulary);
    for (const Result<CompiledQuery>* query : queries->asked()) {
        if (!*query)
            return failure(query->error());
        loaded.texts.insert((*query)->program->texts.begin(), (*query)->program->texts.end());
    }
    return loaded.queries[behavior] = queries;
}

/// Null if it is cancelled.
std::shared_ptr<const Navigator> navigatorOf(LoadedLevel& loaded, const Agent& agent,
                                             NavigatorSource& navigators, Progress* progress)
{
    if (const auto known = loaded.navigatorsByAgent.find(agent.name); known != loaded.navigatorsByAgent.end())
        return known->second;
    const auto navigator = navigators.doorlessNavigatorFor(*loaded.level, agent);
    if (!navigator->prepare({Algorithm::AStar}, progress) ||
        !navigator->prepare({Algorithm::AnyAngle}, progress))
        return nullptr;
    return loaded.navigatorsByAgent[agent.name] = navigator;
}

int passageOf(LoadedLevel& loaded, const Role& role)
{
    const bool hasKey = std::ranges::any_of(loaded.firstScenery->doors,
                                            [&](const Prop& door) { return role.isAdmittedBy(door); });
    const Passage passage{role.navigator, hasKey ? std::optional(role.spawn->team) : std::nullopt};
    const auto index =
        static_cast<int>(std::ranges::find(loaded.passages, passage) - loaded.passages.begin());
    if (index == std::ssize(loaded.passages)) {
        loaded.passages.push_back(passage);
        loaded.firstScenery = loaded.rules->rebuilt(loaded, *loaded.firstScenery);
    }
    return index;
}

} // namespace

EntityId LoadedLevel::idOf(std::string_view name) const
{
    const auto found = ids.find(name);
    return found == ids.end() ? nobody : found->second;
}

Value LoadedLevel::valueOf(const Literal& literal) const
{
    const auto* entity = std::get_if<EntityName>(&literal);
    return entity != nullptr ? Value::ofEntity(idOf(entity->name)) : waywright::valueOf(literal);
}

Literal LoadedLevel::literalOf(const Value& value) const
{
    return waywright::literalOf(value, texts, [this](EntityId entity) { return nameOf(entity); });
}

LoadedLevel loadWithoutRoles(std::shared_ptr<const Level> level, const LevelRules& rules,
                             const Project& project, Replacements replacements)
{
    const ProjectSettings& settings = project.settings;
    LoadedLevel loaded{.tickRate = settings.tickRate,
                       .level = std::move(level),
                       .rules = &rules,
                       .vocabulary = vocabularyOf(project),
                       .replacements = std::move(replacements)};
    indexLevel(loaded);
    markReplaced(loaded);
    for (const DeclaredSense& sense : settings.senses) {
        loaded.declaredSenses.push_back(sense.value);
        rememberText(loaded, formatLiteral(sense.value));
    }
    for (const auto& [name, scenario] : project.scenarios) {
        for (const Input& input : scenario->inputs) {
            for (const Variable& datum : input.data)
                rememberText(loaded, formatLiteral(datum.value));
        }
    }
    for (const std::string& query : loaded.vocabulary.queries)
        rememberText(loaded, query);
    for (const std::string_view event : {hitEvent, noiseEvent})
        rememberText(loaded, event);
    for (const std::string_view event : rules.ownEvents())
        rememberText(loaded, event);
    return loaded;
}

Result<EntityId> addRole(LoadedLevel& loaded, const std::shared_ptr<const Spawn>& spawn,
                         const Project& project, NavigatorSource& navigators, Progress* progress)
{
    const auto program = programOf(loaded, spawn->behavior, project);
    auto agent = project.settings.findAgent(loaded.level->agentOf(*spawn));
    if (!program || !agent)
        return failure(program ? agent.error() : program.error());

    const auto queries = queriesOf(loaded, spawn->behavior, program->get(), project);
    if (!queries)
        return failure(queries.error());

    Role role{.spawn = spawn,
              .name = spawn->name,
              .agent = std::move(*agent),
              .program = *program,
              .queries = *queries,
              .route = findNamed(loaded.level->routes, spawn->route),
              .team = symbolOf(spawn->team),
              .lot = static_cast<std::uint64_t>(symbolOf(spawn->name))};
    role.cosineOfTurn = cosineOf(glm::radians(std::min(180.0, role.agent.turnRate / loaded.tickRate)));
    role.navigator = navigatorOf(loaded, role.agent, navigators, progress);
    if (!role.navigator)
        return failure({}, "cancelled");
    role.passage = passageOf(loaded, role);
    const CompiledVariable* health = role.program ? findNamed(role.program->variables, "health") : nullptr;
    if (health != nullptr && typeOf(health->initial) == Type::Number)
        role.health = health;
    for (const Variable& variable : spawn->variables) {
        if (const auto* text = std::get_if<std::string>(&variable.value))
            rememberText(loaded, *text);
    }

    const auto id = static_cast<EntityId>(loaded.roles.size());
    loaded.ids[spawn->name] = id;
    if (spawn->isPlayer() && loaded.player == nobody)
        loaded.player = id;
    loaded.roles.push_back(std::move(role));
    return id;
}

std::shared_ptr<const Program> compileInProject(const Behavior& behavior, const Project& project,
                                                Problems& problems)
{
    return compileWith(vocabularyOf(project), behavior, project, problems);
}

SharedByName<Program> compileAll(const Project& project)
{
    const Vocabulary vocabulary = vocabularyOf(project);
    SharedByName<Program> programs;
    for (const auto& [name, behavior] : project.library.behaviors) {
        if (Problems listedByChecks;
            auto program = compileWith(vocabulary, *behavior, project, listedByChecks))
            programs[name] = std::move(program);
    }
    return programs;
}

} // namespace waywright
