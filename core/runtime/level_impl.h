#pragma once

#include "core/runtime/game_impl.h"
#include "core/simulation/world.h"

namespace waywright::runtime {

struct Level::Impl {
    /// A level of one edition with its navigation, which all who have it open share.
    struct Site {
        std::shared_ptr<const Edition> edition;
        std::shared_ptr<const World> world;
        std::shared_ptr<NavigatorCache>
            cache; ///< Handed on, so that a reload rebuilds only what has changed.

        /// Nothing if the edition lacks the level.
        static std::optional<Site> build(std::shared_ptr<const Edition> edition, const std::string& name,
                                         std::shared_ptr<NavigatorCache> cache);
    };

    /// The level between two reloads or moves of a door. A query keeps it, and so needs no lock.
    struct Ground {
        Site site;
        std::shared_ptr<const Scenery> scenery;
        /// By agent and team, as they are asked for. The level's mutex guards it.
        mutable std::map<std::pair<std::string, std::string>, std::shared_ptr<const Navigator>> navigators;

        [[nodiscard]] const waywright::Level& level() const { return *site.world->level; }
    };

    Impl(std::shared_ptr<Game::Impl> owner, std::string levelName, Site site)
        : game(std::move(owner)), name(std::move(levelName))
    {
        lay(std::move(site));
    }

    void moveTo(Site site);
    bool setDoorOpen(std::string_view door, bool isOpen);

    [[nodiscard]] std::shared_ptr<const Ground> ground() const;
    std::shared_ptr<const Navigator> navigatorFor(const Ground& ground, const Agent& agent,
                                                  const std::string& team);

    const std::shared_ptr<Game::Impl> game;
    const std::string name;

private:
    void lay(Site site);

    mutable std::mutex m_mutex;
    std::map<std::string, bool, std::less<>>
        m_doors; ///< Those that the game has moved, which a reload keeps.
    std::shared_ptr<const Ground> m_ground;
};

} // namespace waywright::runtime
