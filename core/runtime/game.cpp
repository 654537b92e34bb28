#include "core/base/named.h"
#include "core/formats/file_transaction.h"
#include "core/formats/game_export.h"
#include "core/runtime/level_impl.h"
#include "core/runtime/npc_impl.h"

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
                                                const std::string& name)
{
    std::vector<std::shared_ptr<Level::Impl>> levels;
    const std::scoped_lock lock(game->mutex);
    levels = openLevelsOf(*game);
    for (const auto& open : levels) {
        if (open->name == name && open->ground()->site.edition == game->edition) {
            auto level = std::make_shared<Level::Impl>(game, name, open->ground()->site);
            game->levels.push_back(level);
            return level;
        }
    }
    return nullptr;
}

} // namespace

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

Report Game::load(const std::filesystem::path& folder, Missing missing)
{
    // These outlast the locks, as they may be the last owners of the game's functions.
    Registry registry;
    std::shared_ptr<const Edition> edition;
    std::vector<std::shared_ptr<Level::Impl>> levels;

    const std::scoped_lock loading(m_impl->loading);
    const waywright::Path file = isFile(folder) ? folder : folder / gameFileName;
    std::unique_lock lock(m_impl->mutex);
    registry = m_impl->registry;
    levels = openLevelsOf(*m_impl);
    std::error_code unknown; // The game may change its working folder later.
    m_impl->file = std::filesystem::absolute(file, unknown);
    // Before reading, so that an export that lands meanwhile counts as a change.
    m_impl->stamp = stampOf(file);
    lock.unlock();

    Report report;
    edition = loadEdition(file, registry, missing, m_impl->names, report);
    if (!edition)
        return report;
    std::map<std::string, std::optional<Level::Impl::Site>> sites;
    for (const auto& level : levels) {
        if (!sites.contains(level->name))
            sites[level->name] = Level::Impl::Site::build(edition, level->name, level->ground()->site.cache);
    }

    lock.lock();
    for (auto& level : openLevelsOf(*m_impl)) {
        if (const auto& site = sites[level->name])
            level->moveTo(*site);
        levels.push_back(std::move(level));
    }
    m_impl->latest = edition.get();
    std::swap(m_impl->edition, edition);
    report.succeeded = true;
    return report;
}

bool Game::hasExportChanged() const
{
    const std::scoped_lock lock(m_impl->mutex);
    return !m_impl->file.empty() && stampOf(m_impl->file) != m_impl->stamp &&
           !unfinishedCommitIn(m_impl->file.parent_path());
}

double Game::tickRate() const
{
    return m_impl->currentEdition()->project.settings.tickRate;
}

Node Game::config() const
{
    const auto edition = m_impl->currentEdition();
    return edition->config.isCollection() ? Node({edition, &edition->config}) : Node();
}

std::optional<Level> Game::openLevel(std::string_view name) const
{
    const std::string wanted =
        name.empty() ? m_impl->currentEdition()->project.firstLevelName() : std::string(name);
    if (auto level = levelBesideOpenOne(m_impl, wanted))
        return Level(std::move(level));
    const std::scoped_lock loading(m_impl->loading);
    auto site =
        Level::Impl::Site::build(m_impl->currentEdition(), wanted, std::make_shared<NavigatorCache>());
    if (!site)
        return std::nullopt;
    auto level = std::make_shared<Level::Impl>(m_impl, wanted, std::move(*site));
    const std::scoped_lock lock(m_impl->mutex);
    m_impl->levels.push_back(level);
    return Level(std::move(level));
}

std::optional<Npc> Game::spawn(std::string_view name, std::string_view behavior) const
{
    auto npc = Npc::Impl::make(m_impl, {.name = std::string(name), .behavior = std::string(behavior)}, {});
    return npc ? std::optional(Npc(std::move(npc))) : std::nullopt;
}

std::optional<Npc> Game::spawn(const Level& level, std::string_view name) const
{
    const auto ground = level.m_impl->ground();
    const waywright::Spawn* spawn = findNamed(ground->level().spawns, name);
    auto npc = spawn != nullptr ? Npc::Impl::make(m_impl, *spawn, level.name()) : nullptr;
    return npc ? std::optional(Npc(std::move(npc))) : std::nullopt;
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
