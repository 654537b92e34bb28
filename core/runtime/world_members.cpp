#include "core/base/named.h"
#include "core/base/text.h"
#include "core/level/places.h"
#include "core/runtime/world_impl.h"
#include "core/simulation/archived_fields.h"

#include <fmt/format.h>

namespace waywright::runtime {

namespace {

std::optional<std::string> faultInSpawn(const waywright::Spawn& spawn, const waywright::Level& level,
                                        const Project& project)
{
    if (!isPlaceIn(level, spawn.at) || !std::isfinite(spawn.facing))
        return "that is no place in the level";
    if (!spawn.behavior.empty() && project.findBehavior(spawn.behavior) == nullptr)
        return fmt::format("there is no behavior '{}'{}", spawn.behavior,
                           suggestionFor(spawn.behavior, keysOf(project.library.behaviors)));
    const waywright::Route* route = findNamed(level.routes, spawn.route);
    if (route != nullptr && spawn.firstWaypoint > std::max<std::ptrdiff_t>(1, std::ssize(route->waypoints)))
        return fmt::format("the route '{}' has only {}", spawn.route,
                           counted(route->waypoints.size(), "waypoint"));
    if (!spawn.route.empty() && route == nullptr)
        return fmt::format("there is no route '{}'{}", spawn.route,
                           suggestionFor(spawn.route, namesOf(level.routes)));
    const auto agent = project.settings.findAgent(level.agentOf(spawn));
    return agent ? std::nullopt : std::optional(agent.error().message);
}

} // namespace

const World::Impl::Member* World::Impl::memberOf(Entity entity) const
{
    const auto found = m_members.find(entity.id);
    return found != m_members.end() ? &found->second : nullptr;
}

EntityId World::Impl::idOf(Entity entity) const
{
    const Member* member = memberOf(entity);
    if (member != nullptr && member->id != nobody)
        return member->id;
    const std::string name = game->names.nameOf(entity.id);
    game->log.fault(member != nullptr
                        ? name + " arrives only once this tick is over"
                        : fmt::format("{} is not in this world", !name.empty() ? name
                                                                 : entity      ? "one who was despawned"
                                                                               : "the entity none"),
                    entity);
    return nobody;
}

Entity World::Impl::find(std::string_view name) const
{
    const auto found = m_membersByName.find(name);
    return {found != m_membersByName.end() ? found->second : nobody};
}

Npc World::Impl::npcOf(EntityId id) const
{
    return Internals::handleOf<Npc>(m_members.at(m_entities[id]).npc);
}

Value World::Impl::toGame(const waywright::Value& value) const
{
    if (value.type == Type::Entity)
        return state().isPresent(value.entity()) ? entityOf(value.entity()) : Entity();
    return value.type == Type::Text ? textOf(value.symbol(), m_loaded->texts) : game->names.toGame(value);
}

std::optional<waywright::Value> World::Impl::fromGame(const Value& value)
{
    if (const Vec3 at = value.position();
        std::isnan(value.number()) || std::isnan(at.x) || std::isnan(at.y) || std::isnan(at.z)) {
        game->log.fault("the game gave NaN for a value");
        return std::nullopt;
    }
    switch (value.type()) {
    case Value::Type::Nothing: return std::nullopt;
    case Value::Type::Text:
        return waywright::Value::ofSymbol(
            m_loaded->texts.try_emplace(symbolOf(value.text()), value.text()).first->first);
    case Value::Type::Entity: {
        const EntityId id = value.entity() ? idOf(value.entity()) : nobody;
        return id != nobody || !value.entity() ? std::optional(waywright::Value::ofEntity(id)) : std::nullopt;
    }
    default: return game->names.fromGame(value, typeOfGames(value));
    }
}

std::shared_ptr<WorldNpc> World::Impl::npcFor(const waywright::Spawn& spawn, EntityId entity)
{
    return spawn.behavior.empty() ? nullptr : std::make_shared<WorldNpc>(shared_from_this(), spawn, entity);
}

EntityId World::Impl::enrol(const waywright::Spawn& spawn, bool isOfLevel)
{
    const EntityId entity = isOfLevel ? game->names.entityNamed(spawn.name) : game->names.lease(spawn.name);
    m_members[entity] = {.npc = npcFor(spawn, entity)};
    m_membersByName[spawn.name] = entity;
    return entity;
}

void World::Impl::dismiss(EntityId entity)
{
    if (const auto member = m_members.extract(entity); member && member.mapped().npc)
        member.mapped().npc->dropHandleInC();
    if (const auto named = m_membersByName.find(game->names.nameOf(entity));
        named != m_membersByName.end() && named->second == entity)
        m_membersByName.erase(named);
    m_dismissed.push_back(entity);
}

void World::Impl::releaseNames()
{
    for (const EntityId entity : std::exchange(m_dismissed, {}))
        game->names.release(entity);
}

void World::Impl::matchMembersToRoles()
{
    const std::vector<Role>& roles = m_loaded->roles;
    for (const auto& [name, entity] : std::map(m_membersByName)) {
        const EntityId id = m_loaded->idOf(name);
        if (id == nobody) {
            dismiss(entity);
            continue;
        }
        // The entity lasts, but a handle is on one behavior's machine.
        const waywright::Spawn& spawn = *roles[id].spawn;
        std::shared_ptr<WorldNpc>& npc = m_members.at(entity).npc;
        if (spawn.behavior == (npc ? npc->behavior : ""))
            continue;
        const auto former = std::exchange(npc, npcFor(spawn, entity));
        if (former && npc)
            npc->userData = former->userData;
        if (former)
            former->dropHandleInC();
    }
    m_entities.clear();
    for (const Role& role : roles) {
        const Entity known = find(role.name);
        Member& member = m_members[known ? known.id : enrol(*role.spawn, role.isOfLevel)];
        member.id = static_cast<EntityId>(m_entities.size());
        member.poseBefore.reset();
        m_entities.push_back(find(role.name).id);
    }
}

std::vector<waywright::Spawn> World::Impl::spawnsFor(const Snapshot& saved, const Level::Impl::Build& build,
                                                     bool logs) const
{
    const Project& project = build.loadedExport->project;
    const waywright::Level& edited = *build.loaded->level;
    std::vector<waywright::Spawn> spawns = spawnsOf(saved, edited);
    for (std::size_t id = 0; id < spawns.size(); ++id) {
        waywright::Spawn& spawn = spawns[id];
        const auto drop = [&](std::string& name, std::string_view noun) {
            // One of the level's can lack either only if its spawn is gone too, and then so will it be.
            if (logs && !saved.actors[id].isOfLevel)
                game->log.fault(fmt::format("{} goes on without its {}, since the export no longer has '{}'",
                                            spawn.name, noun, name),
                                find(spawn.name));
            name.clear();
        };
        if (!spawn.behavior.empty() && project.findBehavior(spawn.behavior) == nullptr)
            drop(spawn.behavior, "behavior");
        if (!project.settings.findAgent(edited.agentOf(spawn)))
            drop(spawn.agent, "agent");
    }
    return spawns;
}

void World::Impl::followSpawnEdits(const Snapshot& saved)
{
    const std::vector<waywright::Spawn>& spawns = m_loaded->level->spawns;
    std::set<std::string_view> names;
    for (const waywright::Spawn& spawn : spawns) {
        names.insert(spawn.name);
        if (!find(spawn.name) && std::ranges::count(saved.despawned, spawn.name) == 0 &&
            arrive(enrol(spawn, true), spawn))
            m_loaded->roles.back().isOfLevel = true;
    }
    for (const Snapshot::OfActor& actor : saved.actors) {
        if (const Entity entity = find(actor.spawn.name);
            entity && actor.isOfLevel && !names.contains(actor.spawn.name))
            despawn(entity);
    }
}

Entity World::Impl::spawn(const waywright::Spawn& spawn)
{
    auto fault = faultInSpawn(spawn, *m_loaded->level, loadedExport().project);
    if (spawn.name.empty() || find(spawn.name))
        fault = "it needs a name that nobody in the world has";
    if (fault) {
        game->log.fault(fmt::format("'{}' cannot be spawned: {}", spawn.name, *fault));
        return {};
    }
    if (!m_isBusy && !m_isTelling)
        tidy();
    const EntityId entity = enrol(spawn, false);
    if (!m_isBusy)
        return {arrive(entity, spawn) ? entity : nobody};
    if (const auto& npc = m_members.at(entity).npc)
        npc->awaited.emplace(loadedExport().programs.at(spawn.behavior));
    m_deferred.emplace_back([this, entity, spawn] { arrive(entity, spawn); });
    return {entity};
}

bool World::Impl::arrive(EntityId entity, const waywright::Spawn& spawn)
{
    if (!m_members.contains(entity))
        return false;
    const auto id = addRole(*m_loaded, std::make_shared<const waywright::Spawn>(spawn),
                            loadedExport().project, *m_build.cache);
    if (!id) {
        dismiss(entity);
        return game->log.fault(fmt::format("'{}' cannot be spawned: {}", spawn.name, id.error().message));
    }
    Member& member = m_members.at(entity);
    member.id = *id;
    if (member.npc)
        member.npc->awaited.reset();
    m_entities.push_back(entity);
    return command(Arrival{*id});
}

bool World::Impl::despawn(Entity entity)
{
    if (m_isBusy && memberOf(entity) != nullptr) {
        // Two may each have asked for it on one tick.
        m_deferred.emplace_back([this, entity] {
            if (memberOf(entity) != nullptr)
                despawn(entity);
        });
        return true;
    }
    const EntityId id = idOf(entity);
    if (id == nobody || !command(Departure{{id}}))
        return false;
    m_loaded->ids.erase(m_loaded->roles[id].name);
    dismiss(entity.id);
    return true;
}

bool World::Impl::assign(Entity entity, Symbol variable, const Value& value)
{
    const Member* member = memberOf(entity);
    const Member* named = memberOf(value.entity());
    if (m_isBusy && member != nullptr &&
        (member->id == nobody || (named != nullptr && named->id == nobody))) {
        m_deferred.emplace_back([=, this] { assign(entity, variable, value); });
        return true;
    }
    const EntityId id = idOf(entity);
    const auto given = id != nobody ? fromGame(value) : std::nullopt;
    return given && (m_calls.applyFromCall(Assignment{id, variable, *given}) ||
                     command(Assignment{id, variable, *given}));
}

bool World::Impl::checkEventName(std::string_view event) const
{
    if (event.empty())
        return game->log.fault("an event needs a name");
    // A game may well send events that no behavior has a use for yet.
    const std::vector<std::string>& known = loadedExport().events;
    if (const std::string* near =
            std::ranges::binary_search(known, event) ? nullptr : nearlySpelledLike(event, known))
        game->log.fault(fmt::format("nothing waits for the event '{}'; did you mean '{}'?", event, *near));
    return true;
}

bool World::Impl::deliver(Entity entity, const Event& event)
{
    if (const Member* member = memberOf(entity); m_isBusy && member != nullptr && member->id == nobody) {
        m_deferred.emplace_back([=, this] { deliver(entity, event); });
        return true;
    }
    if (!checkEventName(event.name))
        return false;
    Delivery delivery{idOf(entity), fromGame(Value(event.name)).value().symbol(),
                      event.sender ? idOf(event.sender) : nobody, waywright::fromGame(event.position),
                      event.lifetime};
    for (const auto& [name, given] : event.data) {
        if (const auto value = fromGame(given))
            delivery.data.push_back({fromGame(Value(name)).value().symbol(), *value});
    }
    return delivery.receiver != nobody && (m_calls.applyFromCall(delivery) || command(delivery));
}

bool World::Impl::command(Entity entity, const std::function<GameCommand(EntityId)>& changeOf)
{
    if (m_isBusy && memberOf(entity) != nullptr) {
        m_deferred.emplace_back([=, this] { command(entity, changeOf); });
        return true;
    }
    const EntityId id = idOf(entity);
    return id != nobody && command(changeOf(id));
}

void World::Impl::tidy()
{
    constexpr std::size_t gapsLetBe = 64;
    releaseNames();
    // Within a part of a recording, ids stay as they are.
    if (isRecording())
        startParts(nullptr);
    else if (m_entities.size() > 2 * m_members.size() + gapsLetBe)
        closeGaps();
}

void World::Impl::closeGaps()
{
    const std::vector<EntityId> former = m_simulation->changeState().removeAbsent();
    std::vector<Role>& roles = m_loaded->roles;
    for (EntityId id = 0; id < std::ssize(former); ++id) {
        if (former[id] == id)
            continue;
        roles[id] = std::move(roles[former[id]]);
        m_entities[id] = m_entities[former[id]];
        m_members.at(m_entities[id]).id = m_loaded->ids.at(roles[id].name) = id;
    }
    roles.resize(former.size());
    m_entities.resize(former.size());
    m_loaded->player = state().player;
}

} // namespace waywright::runtime
