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

} // namespace

Game::Game() : m_impl(std::make_shared<Impl>()) {}

void Game::onAction(std::string name, Action action)
{
    const std::scoped_lock lock(m_impl->mutex);
    m_impl->registry.actions[std::move(name)] = std::move(action);
}

void Game::onSense(std::string name, Value::Type type, Sense sense)
{
    const std::scoped_lock lock(m_impl->mutex);
    m_impl->registry.senses[std::move(name)] = {type, std::move(sense)};
}

void Game::onStateLeft(StateLeft function)
{
    const std::scoped_lock lock(m_impl->mutex);
    m_impl->registry.stateLeft = std::move(function);
}

Report Game::load(const std::filesystem::path& folder, Missing missing)
{
    const std::scoped_lock loading(m_impl->loading);
    const waywright::Path file = isFile(folder) ? folder : folder / gameFileName;
    std::unique_lock lock(m_impl->mutex);
    const Registry registry = m_impl->registry;
    m_impl->file = file;
    // Before reading, so that an export that lands meanwhile counts as a change.
    m_impl->stamp = stampOf(file);
    lock.unlock();

    Report report;
    std::shared_ptr<const Edition> edition = loadEdition(file, registry, missing, m_impl->names, report);
    if (!edition)
        return report;
    for (const auto& [name, known] : m_impl->levels) {
        if (const auto level = known.lock())
            level->takeUp(edition);
    }
    lock.lock();
    m_impl->latest = edition.get();
    std::swap(m_impl->edition, edition);
    lock.unlock(); // The old one may own functions of the game's, whose destructors may call in.
    report.succeeded = true;
    return report;
}

bool Game::hasExportChanged() const
{
    const std::scoped_lock lock(m_impl->mutex);
    return !m_impl->file.empty() && stampOf(m_impl->file) != m_impl->stamp &&
           !isFile(m_impl->file.parent_path() / ".waywright-journal");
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

std::optional<Level> Game::level(std::string_view name) const
{
    const std::scoped_lock loading(m_impl->loading);
    const auto edition = m_impl->currentEdition();
    const std::string wanted = name.empty() ? edition->project.firstLevelName() : std::string(name);
    if (edition->project.findLevel(wanted) == nullptr)
        return std::nullopt;
    std::shared_ptr<Level::Impl> level = m_impl->levels[wanted].lock();
    if (!level) {
        level = std::make_shared<Level::Impl>(m_impl, wanted);
        if (!level->takeUp(edition))
            return std::nullopt;
        m_impl->levels[wanted] = level;
    }
    return Level(std::move(level));
}

std::optional<Npc> Game::spawn(std::string_view name, std::string_view behavior) const
{
    auto npc = Npc::Impl::make(m_impl, name, behavior, {});
    return npc ? std::optional(Npc(std::move(npc))) : std::nullopt;
}

std::optional<Npc> Game::spawn(const Level& level, std::string_view name) const
{
    const auto ground = level.m_impl->ground();
    const waywright::Spawn* spawn = findNamed(ground->level().spawns, name);
    auto npc = spawn != nullptr ? Npc::Impl::make(m_impl, name, spawn->behavior, level.name()) : nullptr;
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
