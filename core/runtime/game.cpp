#include "core/base/named.h"
#include "core/base/text.h"
#include "core/formats/export/export_format.h"
#include "core/runtime/bare_npc.h"
#include "core/runtime/level_impl.h"
#include "core/runtime/world_impl.h"
#include "core/storage/folders/file_transaction.h"
#include <fmt/format.h>

namespace waywright::runtime {

namespace {

Game::Impl::Stamp stampOf(const waywright::Path& file)
{
    std::error_code missing;
    return {std::filesystem::last_write_time(file, missing), std::filesystem::file_size(file, missing)};
}

/// Gives back what was there, to be destroyed once the lock is free: a function's captures may call the
/// library.
template <typename Function, typename Find>
Function replaceRegistered(Game::Impl& game, Find find, Function function)
{
    const std::scoped_lock lock(game.mutex);
    return std::exchange(find(game.registry), std::move(function));
}

/// Under the lock.
std::vector<std::shared_ptr<Level::Impl>> openLevelsOf(Game::Impl& game)
{
    std::erase_if(game.levels, [](const auto& level) { return level.expired(); });
    std::vector<std::shared_ptr<Level::Impl>> levels;
    for (const auto& known : game.levels) {
        if (auto level = known.lock())
            levels.push_back(std::move(level));
    }
    return levels;
}

/// Null if none of this name is open in the latest export.
std::shared_ptr<Level::Impl> levelBesideOpenOne(const std::shared_ptr<Game::Impl>& game,
                                                const std::string& name, bool isOfWorld)
{
    std::vector<std::shared_ptr<Level::Impl>> levels;
    const std::scoped_lock lock(game->mutex);
    levels = openLevelsOf(*game);
    for (const auto& open : levels) {
        if (open->name == name && open->view()->build.loadedExport == game->loadedExport) {
            auto level = std::make_shared<Level::Impl>(game, name, open->view()->build, isOfWorld);
            game->levels.push_back(level);
            return level;
        }
    }
    return nullptr;
}

} // namespace

std::shared_ptr<Level::Impl> Level::Impl::open(const std::shared_ptr<Game::Impl>& game, std::string_view name,
                                               bool isOfWorld)
{
    const std::string wanted =
        name.empty() ? game->currentExport()->project.firstLevelName() : std::string(name);
    if (auto level = levelBesideOpenOne(game, wanted, isOfWorld))
        return level;
    std::unique_lock loading(game->loading);
    const auto loadedExport = game->currentExport();
    auto build = Build::make(loadedExport, wanted, std::make_shared<NavigatorCache>());
    if (!build) {
        loading.unlock();
        game->log.fault(game->latest == nullptr
                            ? "no export has been loaded"
                            : fmt::format("there is no level '{}'{}", wanted,
                                          suggestionFor(wanted, keysOf(loadedExport->project.levels))));
        return nullptr;
    }
    auto level = std::make_shared<Impl>(game, wanted, std::move(*build), isOfWorld);
    const std::scoped_lock lock(game->mutex);
    game->levels.push_back(level);
    return level;
}

Game::Game() : m_impl(std::make_shared<Impl>()) {}

void Game::onAction(std::string name, Action action)
{
    replaceRegistered(
        *m_impl, [&](Registry& all) -> Action& { return all.actions[std::move(name)]; }, std::move(action));
}

void Game::onSense(std::string name, Value::Type type, Sense sense)
{
    replaceRegistered(
        *m_impl, [&](Registry& all) -> Registry::Sense& { return all.senses[std::move(name)]; },
        Registry::Sense{type, std::move(sense)});
}

void Game::onStateLeft(StateLeft function)
{
    replaceRegistered(
        *m_impl, [](Registry& all) -> StateLeft& { return all.stateLeft; }, std::move(function));
}

void Game::onTeamVariable(TeamVariableSet function)
{
    replaceRegistered(
        *m_impl, [](Registry& all) -> TeamVariableSet& { return all.teamVariableSet; }, std::move(function));
}

void Game::onRayCast(RayCast function)
{
    replaceRegistered(
        *m_impl, [](Registry& all) -> RayCast& { return all.rayCast; }, std::move(function));
}

void Game::onLog(std::function<void(const LogLine&)> listener)
{
    m_impl->log.listen(std::move(listener));
}

std::string Game::lastFault() const
{
    return m_impl->log.lastFault();
}

Report Game::Impl::load(const SourceFolder& folder, const std::string& fileName, Missing missing,
                        const LoadedExport* base)
{
    // These outlast the locks, as they may be the last owners of the game's functions.
    Registry registered;
    std::shared_ptr<const LoadedExport> loaded;
    std::vector<std::shared_ptr<Level::Impl>> open;
    std::vector<std::shared_ptr<const Level::Impl::View>> former;

    std::unique_lock isLoading(loading);
    std::unique_lock lock(mutex);
    registered = registry;
    open = openLevelsOf(*this);
    if (base == nullptr) {
        std::error_code unknown;
        // The game may change its working folder later.
        file =
            folder.reader ? waywright::Path() : std::filesystem::absolute(folder.pathTo(fileName), unknown);
        // Before reading, so that an export that lands meanwhile counts as a change.
        stamp = stampOf(file);
    }
    lock.unlock();

    Report report;
    loaded = loadExport(folder, fileName, registered, missing, names, report, base);
    if (!loaded) {
        log.remember(report.message);
        return report;
    }
    const std::vector<std::string> misspellings = loaded->misspellings;
    std::map<std::string, std::optional<Level::Impl::Build>> builds;
    for (const auto& level : open) {
        former.push_back(level->view());
        if (!builds.contains(level->name))
            builds[level->name] = Level::Impl::Build::make(loaded, level->name, former.back()->build.cache);
    }

    lock.lock();
    for (auto& level : openLevelsOf(*this)) {
        if (const auto& build = builds[level->name])
            level->moveTo(*build);
        open.push_back(std::move(level));
    }
    latest = loaded.get();
    lastMissing = missing;
    std::swap(loadedExport, loaded);
    lock.unlock();
    isLoading.unlock();
    for (const std::string& fault : misspellings)
        log.fault(fault);
    report.succeeded = true;
    return report;
}

Report Game::Impl::patch(const SourceFolder& folder)
{
    std::unique_lock lock(mutex);
    const std::shared_ptr<const LoadedExport> base = loadedExport;
    const Missing missing = lastMissing;
    lock.unlock();
    return load(folder, std::string(gameFileName), missing, base.get());
}

Report Game::load(const std::filesystem::path& folder, Missing missing)
{
    return isFile(folder) ? m_impl->load(folder.parent_path(), textOf(folder.filename()), missing)
                          : m_impl->load(folder, std::string(gameFileName), missing);
}

Report Game::load(const std::string& folder, const FileReader& reader, Missing missing)
{
    const auto read = [&](const waywright::Path& path) -> Result<std::string> {
        // As it was given, since an engine's `res://` is no path of the system's.
        const std::string whole = textOf(path);
        const std::size_t start = textOf(pathOf(folder) / "").size();
        const std::string name = folder + (folder.empty() || folder.ends_with('/') ? "" : "/") +
                                 whole.substr(std::min(start, whole.size()));
        std::optional<std::string> bytes = reader ? reader(name) : std::nullopt;
        return bytes ? Result<std::string>(std::move(*bytes))
                     : failure({name}, "the game's reader cannot read it");
    };
    return m_impl->load({pathOf(folder), read}, std::string(gameFileName), missing);
}

bool Game::hasExportChanged() const
{
    const std::scoped_lock lock(m_impl->mutex);
    return !m_impl->file.empty() && stampOf(m_impl->file) != m_impl->stamp &&
           !unfinishedCommitIn(m_impl->file.parent_path());
}

double Game::tickRate() const
{
    return m_impl->currentExport()->project.settings.tickRate;
}

Node Game::config() const
{
    const auto loadedExport = m_impl->currentExport();
    return loadedExport->config.isCollection() ? Node({loadedExport, &loadedExport->config}) : Node();
}

std::optional<Level> Game::openLevel(std::string_view name) const
{
    auto level = Level::Impl::open(m_impl, name, false);
    return level ? std::optional(Internals::handleOf<Level>(std::move(level))) : std::nullopt;
}

std::optional<World> Game::openWorld(std::string_view level, std::uint64_t seed) const
{
    auto world = World::Impl::open(m_impl, level, seed);
    return world ? std::optional(Internals::handleOf<World>(std::move(world))) : std::nullopt;
}

std::optional<Npc> Game::spawn(std::string_view name, std::string_view behavior) const
{
    auto npc = BareNpc::make(m_impl, {.name = std::string(name), .behavior = std::string(behavior)}, {});
    return npc ? std::optional(Internals::handleOf<Npc>(std::move(npc))) : std::nullopt;
}

std::optional<Npc> Game::spawn(const Level& level, std::string_view name) const
{
    const auto view = Internals::of(level)->view();
    const std::vector<waywright::Spawn>& spawns = view->level().spawns;
    const waywright::Spawn* spawn = findNamed(spawns, name);
    if (spawn == nullptr)
        m_impl->log.fault(fmt::format("the level '{}' has no spawn '{}'{}", level.name(), name,
                                      suggestionFor(std::string(name), namesOf(spawns))));
    auto npc = spawn != nullptr ? BareNpc::make(m_impl, *spawn, level.name()) : nullptr;
    if (!npc)
        return std::nullopt;
    for (const Zone& zone : view->level().zones) {
        if (!zone.event.empty() && npc->machine.awaits(symbolOf(zone.event)))
            m_impl->log.fault(fmt::format("'{}' waits for the event '{}' of the zone '{}', which only a "
                                          "world raises; for a bare machine, send it",
                                          spawn->behavior, zone.event, zone.name));
    }
    return Internals::handleOf<Npc>(std::move(npc));
}

Entity Game::entity(std::string_view name) const
{
    return {m_impl->names.entityNamed(name)};
}

std::string Game::nameOf(Entity entity) const
{
    return m_impl->names.nameOf(entity.id);
}

} // namespace waywright::runtime
