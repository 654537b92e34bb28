#pragma once

#include "core/runtime/game_impl.h"
#include "core/simulation/loaded_level.h"
#include "core/worlds/navigator_cache.h"

namespace waywright::runtime {

struct Level::Impl {
    /// A level of one loaded export with its navigation, which all who have it open share.
    struct Build {
        std::shared_ptr<const LoadedExport> loadedExport;
        std::shared_ptr<const LoadedLevel> loaded;
        std::shared_ptr<NavigatorCache>
            cache; ///< Handed on, so that a reload rebuilds only what has changed.

        /// Nothing if the export lacks the level.
        static std::optional<Build> make(std::shared_ptr<const LoadedExport> loadedExport,
                                         const std::string& name, std::shared_ptr<NavigatorCache> cache);
    };

    /// The level between two reloads or moves of a door. A query keeps it, and so needs no lock.
    struct View {
        Build build;
        std::shared_ptr<const Scenery> scenery;
        /// By agent and team, as they are asked for. The level's mutex guards it.
        mutable std::map<std::pair<std::string, std::string>, std::shared_ptr<const Navigator>> navigators;

        [[nodiscard]] const waywright::Level& level() const { return *build.loaded->level; }
    };

    Impl(std::shared_ptr<Game::Impl> owner, std::string levelName, Build build, bool belongsToWorld)
        : game(std::move(owner)), name(std::move(levelName)), isOfWorld(belongsToWorld)
    {
        lay(std::move(build));
    }

    /// Null if the latest export has no such level, which it logs.
    static std::shared_ptr<Impl> open(const std::shared_ptr<Game::Impl>& game, std::string_view name,
                                      bool isOfWorld);

    /// After a reload. A world's level only keeps it, until the world takes it between two ticks.
    void moveTo(Build build);
    std::optional<Build> takeReloaded();
    /// Follows its world.
    void show(const Build& build, std::shared_ptr<const Scenery> scenery);
    bool setDoorOpen(std::string_view door, bool isOpen);

    [[nodiscard]] std::shared_ptr<const View> view() const;
    std::shared_ptr<const Navigator> navigatorFor(const View& view, const Agent& agent,
                                                  const std::string& team);

    const std::shared_ptr<Game::Impl> game;
    const std::string name;
    const bool isOfWorld;

private:
    void lay(Build build);

    mutable std::mutex m_mutex;
    std::map<std::string, bool, std::less<>>
        m_doors; ///< Those that the game has moved, which a reload keeps.
    std::shared_ptr<const View> m_view;
    std::optional<Build> m_reloaded;
};

} // namespace waywright::runtime
