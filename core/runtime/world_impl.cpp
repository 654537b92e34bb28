#include "core/runtime/world_impl.h"

#include "core/simulation/turn.h"
#include "core/storage/files/packed_file.h"
#include "core/worlds/worlds.h"

#include <fmt/format.h>

namespace waywright::runtime {

namespace {

constexpr PackedFormat packedWorld{"WWSW", "saved world", largestRecordingPart};

Replacements replacementsOf(const LoadedExport& loadedExport)
{
    Replacements replaced{.castsRays = static_cast<bool>(loadedExport.rayCast)};
    for (std::size_t i = 0; i < loadedExport.actions.size(); ++i) {
        if (loadedExport.actions[i])
            replaced.actions.push_back(loadedExport.vocabulary.actions[i].name);
    }
    for (std::size_t i = 0; i < loadedExport.senses.size(); ++i) {
        if (loadedExport.senses[i].function)
            replaced.senses.push_back(loadedExport.vocabulary.senses[i].name);
    }
    return replaced;
}

void markThoseOfLevel(LoadedLevel& world, const Snapshot& snapshot)
{
    for (std::size_t id = 0; id < world.roles.size(); ++id)
        world.roles[id].isOfLevel = snapshot.actors[id].isOfLevel;
}

} // namespace

/// Sets a flag while the game's functions may run. If one throws, the rest of that tick is lost, so a
/// recording has to start again from a snapshot.
class World::Impl::Busy {
public:
    Busy(Impl& world, bool& flag) : m_world(world), m_flag(flag) { flag = true; }
    Busy(const Busy&) = delete;
    Busy& operator=(const Busy&) = delete;
    ~Busy()
    {
        m_flag = false;
        m_world.m_needsNewPart |= std::uncaught_exceptions() > m_exceptions;
    }

private:
    Impl& m_world;
    bool& m_flag;
    int m_exceptions = std::uncaught_exceptions();
};

World::Impl::Impl(std::shared_ptr<Level::Impl> opened, std::uint64_t seed)
    : game(opened->game), level(std::move(opened)), m_build(level->view()->build), m_seed(seed)
{
}

World::Impl::~Impl()
{
    if (m_recorder) {
        if (const auto stopped = stopRecording(); !stopped)
            game->log.fault(stopped.error().toString());
    }
    while (!m_members.empty())
        dismiss(m_members.begin()->first);
    releaseNames();
}

std::shared_ptr<World::Impl> World::Impl::open(const std::shared_ptr<Game::Impl>& game,
                                               std::string_view levelName, std::uint64_t seed)
{
    auto level = Level::Impl::open(game, levelName, true);
    if (!level)
        return nullptr;
    auto world = std::make_shared<Impl>(std::move(level), seed);
    const auto loaded = world->load(world->m_build, world->m_build.loaded->level->spawns);
    if (!loaded) {
        game->log.fault(loaded.error().toString());
        return nullptr;
    }
    world->m_loaded = *loaded;
    for (Role& role : world->m_loaded->roles)
        role.isOfLevel = true;
    world->matchMembersToRoles();
    world->m_simulation = waywright::World::unstarted(world->m_loaded, seed);
    Happenings happenings;
    {
        const Busy busy(*world, world->m_isBusy);
        world->m_simulation->start(&happenings);
    }
    world->finishWork();
    world->tell(happenings);
    return world;
}

Result<std::shared_ptr<LoadedLevel>> World::Impl::load(const Level::Impl::Build& build,
                                                       const std::vector<waywright::Spawn>& spawns)
{
    const Project& project = build.loadedExport->project;
    auto world = std::make_shared<LoadedLevel>(loadWithoutRoles(
        build.loaded->level, *build.loaded->rules, project, replacementsOf(*build.loadedExport)));
    world->navigatorsByAgent = build.loaded->navigatorsByAgent;
    world->game = &m_calls;
    for (const waywright::Spawn& spawn : spawns) {
        if (world->ids.contains(spawn.name) || spawn.name.empty())
            return failure({}, fmt::format("two are named '{}'", spawn.name));
        if (const auto id =
                addRole(*world, std::make_shared<const waywright::Spawn>(spawn), project, *build.cache);
            !id)
            return failure({}, spawn.name + ": " + id.error().message);
    }
    return world;
}

Result<void> World::Impl::checkIdle() const
{
    return m_isBusy || m_isTelling
               ? failure({}, "this cannot be done from an action, a sense or a listener; do it between ticks")
               : Result<void>();
}

bool World::Impl::command(const GameCommand& change)
{
    if (m_isBusy) {
        m_deferred.emplace_back([this, change] { command(change); });
        return true;
    }
    const auto applied = apply(change);
    return applied || game->log.fault(applied.error().message);
}

Result<void> World::Impl::apply(const GameCommand& change)
{
    const std::shared_ptr<const Scenery> scenery = state().scenery;
    if (auto applied = applyCommand(*m_loaded, m_simulation->changeState(), change, nullptr); !applied)
        return applied;
    m_isAsItOpened = false;
    forEachRecorder([&](WorldRecorder& recorder) { recorder.add(change, *m_loaded); });
    if (state().scenery != scenery)
        level->show(m_build, state().scenery);
    return {};
}

void World::Impl::finishWork()
{
    if (level->view()->scenery != state().scenery)
        level->show(m_build, state().scenery);
    for (const auto& deferred : std::exchange(m_deferred, {}))
        deferred();
}

bool World::Impl::step()
{
    if (const auto idle = checkIdle(); !idle)
        return game->log.fault("step: " + idle.error().message);
    finishWork(); // If the last tick was cut short.
    if (m_link)
        readMail();
    takeUpReload();
    tidy();
    if (m_isPaused && m_stepsAllowed == 0)
        return false;
    m_stepsAllowed -= m_isPaused ? 1 : 0;
    for (auto& [entity, member] : m_members) {
        const Walker& walker = state().actors[member.id].walker;
        member.poseBefore = {walker.position(), walker.facing()};
    }

    Happenings happenings;
    const bool isWatched = isRecording() || listeners.transition || listeners.hit || game->log.isHeard();
    m_calls.takeCalls();
    m_calls.takeEvents();
    m_isAsItOpened = false;
    {
        const Busy busy(*this, m_isBusy);
        m_simulation->step(isWatched ? &happenings : nullptr);
    }
    if (isRecording()) {
        GameFrame frame{.calls = m_calls.takeCalls()};
        forEachRecorder([&](WorldRecorder& recorder) { recorder.endTick(frame, happenings, *m_simulation); });
        checkRecorder();
    }
    finishWork();
    tell(happenings);
    return true;
}

void World::Impl::tell(const Happenings& happenings)
{
    const Busy telling(*this, m_isTelling);
    // A copy, since a listener may replace itself.
    const Listeners told = listeners;
    for (const Happening& happening : happenings) {
        using enum Happening::Kind;
        const Entity entity = entityOf(happening.actor);
        if (const TakenTransition* taken = happening.transition(); taken != nullptr && told.transition) {
            const std::vector<std::string>& paths = m_loaded->roles[happening.actor].program->statePaths;
            told.transition({entity, paths[taken->from], paths[taken->to]});
        } else if (const auto* hit = std::get_if<waywright::Hit>(&happening.detail);
                   hit != nullptr && told.hit) {
            told.hit({entity, entityOf(hit->target), hit->damage, hit->healthLeft});
        } else if (game->log.isHeard() &&
                   (happening.kind == Message || happening.kind == Logged || happening.kind == PathFailed ||
                    happening.kind == Stuck || happening.kind == StepFailed ||
                    happening.kind == EventPushedOut)) {
            game->log.write({false, describe(happening, *m_loaded), entity});
        }
    }
    for (const waywright::Event& event : m_calls.takeEvents()) {
        Event raised{textOf(event.name, m_loaded->texts), entityOf(event.sender),
                     static_cast<double>(event.lastSeenAt - event.raisedAt) / m_loaded->tickRate,
                     waywright::toGame(event.position)};
        for (const Datum& datum : event.data)
            raised.data.emplace_back(textOf(datum.name, m_loaded->texts), toGame(datum.value));
        if (told.event)
            told.event(raised);
    }
}

Snapshot World::Impl::snapshot()
{
    if (!m_groundPrint)
        m_groundPrint = groundPrintOf(*m_loaded->level, loadedExport().project.settings);
    return snapshotOf(*m_loaded, state(), *m_groundPrint,
                      [this](Symbol symbol) { return textOf(symbol, m_loaded->texts); });
}

void World::Impl::install(Level::Impl::Build build, std::shared_ptr<LoadedLevel> world, const Snapshot& saved)
{

    if (!m_groundPrint || build.loadedExport != m_build.loadedExport)
        m_groundPrint = groundPrintOf(*world->level, build.loadedExport->project.settings);
    m_build = std::move(build);
    world->threads = m_loaded->threads;
    m_loaded = std::move(world);
    markThoseOfLevel(*m_loaded, saved);
    for (const std::string& text : saved.texts)
        m_loaded->texts.try_emplace(symbolOf(text), text);
    matchMembersToRoles();
    m_simulation = waywright::World::unstarted(m_loaded, m_seed);
    m_isAsItOpened = false;
    m_needsNewPart = true;
    {
        const Busy busy(*this, m_isBusy);
        restoreSnapshot(saved, *m_groundPrint, *m_loaded, m_simulation->changeState(), nullptr);
    }
    level->show(m_build, state().scenery);
    finishWork();
    followSpawnEdits(saved);
}

void World::Impl::takeUpReload()
{
    std::optional<Level::Impl::Build> build = level->takeReloaded();
    if (!build)
        return;
    flushRecorders();
    const Snapshot before = snapshot();
    const auto trial = load(*build, spawnsFor(before, *build, false));
    if (!trial) {
        game->log.fault("the world goes on with the export as it was, since in the new one " +
                        trial.error().message);
        return;
    }
    m_needsNewPart = true;
    {
        const Busy busy(*this, m_isBusy);
        for (EntityId id = 0; id < std::ssize(state().actors); ++id) {
            Turn turn(*m_loaded, m_simulation->changeState(), id, nullptr);
            if (std::optional<Machine>& machine = turn.actor().machine;
                turn.actor().isPresent && machine && machine->hasStarted()) {
                if (const auto& next = (*trial)->roles[(*trial)->idOf(turn.role().name)].program)
                    machine->leaveStatesMissingFrom(*next, turn);
            }
        }
    }
    finishWork();
    const Snapshot latest = snapshot();
    if (auto world = load(*build, spawnsFor(latest, *build, true)))
        install(std::move(*build), std::move(*world), latest);
    else
        game->log.fault("the world goes on with the export as it was, since in the new one " +
                        world.error().message);
}

std::string World::Impl::save()
{
    if (m_isBusy) {
        game->log.fault("save: " + checkIdle().error().message);
        return {};
    }
    const std::string content = encodeSnapshot(snapshot());
    if (content.size() <= packedWorld.largestContent)
        return packedWorld.pack(content);
    game->log.fault("the world has changed too much to be saved");
    return {};
}

Result<void> World::Impl::restore(std::string_view saved)
{
    const auto content = checkIdle().and_then([&] { return packedWorld.unpack(saved, {}); });
    if (!content)
        return failure(content.error());
    Snapshot read;
    try {
        read = decodeSnapshot(*content);
    } catch (const MalformedBytes& fault) {
        return packedWorld.damaged({}, fault.how);
    }
    if (read.level != level->name)
        return failure({}, fmt::format("this save is of the level '{}', and the world is '{}'", read.level,
                                       level->name));
    finishWork();
    takeUpReload();
    return load(m_build, spawnsFor(read, m_build, true)).map([&](std::shared_ptr<LoadedLevel> world) {
        flushRecorders();
        install(m_build, std::move(world), read);
        ticksDue = 0;
    });
}

} // namespace waywright::runtime
