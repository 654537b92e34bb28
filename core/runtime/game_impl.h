#pragma once

#include "core/runtime/game_log.h"
#include "core/runtime/internals.h"
#include "core/runtime/loaded_export.h"

#include <atomic>
#include <mutex>

namespace waywright::runtime {

/// What a game shares with its NPCs, levels and recorders.
struct Game::Impl {
    /// Enough to tell that a file has been written again.
    struct Stamp {
        std::filesystem::file_time_type time;
        std::uintmax_t size = 0;

        bool operator==(const Stamp&) const = default;
    };

    GameNames names;
    Log log;
    /// Compared on every tick, so that the lock is taken only after a reload.
    std::atomic<const LoadedExport*> latest = nullptr;

    /// Held while loading, or building a level's navigation, which are slow.
    std::mutex loading;

    /// It guards all that follows.
    mutable std::mutex mutex;
    Registry registry;
    std::vector<std::weak_ptr<Level::Impl>> levels;
    std::shared_ptr<const LoadedExport> loadedExport = std::make_shared<const LoadedExport>();
    waywright::Path file;
    Stamp stamp;

    Missing lastMissing = Missing::Refuse;

    /// `base` is as for `loadExport`.
    Report load(const SourceFolder& folder, const std::string& fileName, Missing missing,
                const LoadedExport* base = nullptr);
    /// Lays an editor's export of one level over the one that is loaded.
    Report patch(const SourceFolder& folder);

    [[nodiscard]] std::shared_ptr<const LoadedExport> currentExport() const
    {
        const std::scoped_lock lock(mutex);
        return loadedExport;
    }
};

} // namespace waywright::runtime
