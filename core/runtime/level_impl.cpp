#include "core/runtime/level_impl.h"

#include "core/base/named.h"

namespace waywright::runtime {

std::optional<Level::Impl::Site> Level::Impl::Site::build(std::shared_ptr<const Edition> edition,
                                                          const std::string& name,
                                                          std::shared_ptr<NavigatorCache> cache)
{
    if (edition->project.findLevel(name) == nullptr)
        return std::nullopt;
    auto world = buildWorld(edition->project, name, *cache);
    if (!world)
        return std::nullopt;
    return Site{std::move(edition), std::move(*world), std::move(cache)};
}

void Level::Impl::moveTo(Site site)
{
    const std::scoped_lock lock(m_mutex);
    lay(std::move(site));
}

bool Level::Impl::setDoorOpen(std::string_view door, bool isOpen)
{
    const std::scoped_lock lock(m_mutex);
    const int index = indexOfNamed(m_ground->scenery->doors, door);
    if (index < 0)
        return false;
    m_doors[std::string(door)] = isOpen;
    if (m_ground->scenery->isOpen[index] != isOpen)
        lay(m_ground->site);
    return true;
}

void Level::Impl::lay(Site site)
{
    std::shared_ptr<const Scenery> scenery = site.world->firstScenery;
    std::vector<bool> isOpen = scenery->isOpen;
    for (const auto& [door, isSetOpen] : m_doors) {
        if (const int index = indexOfNamed(scenery->doors, door); index >= 0)
            isOpen[index] = isSetOpen;
    }
    if (isOpen != scenery->isOpen)
        scenery = Scenery::build(*site.world, scenery->doors, std::move(isOpen));
    m_ground = std::make_shared<const Ground>(Ground{std::move(site), std::move(scenery)});
}

std::shared_ptr<const Level::Impl::Ground> Level::Impl::ground() const
{
    const std::scoped_lock lock(m_mutex);
    return m_ground;
}

std::shared_ptr<const Navigator> Level::Impl::navigatorFor(const Ground& ground, const Agent& agent,
                                                           const std::string& team)
{
    const std::scoped_lock lock(m_mutex);
    std::shared_ptr<const Navigator>& navigator = ground.navigators[{agent.name, team}];
    if (navigator)
        return navigator;
    const Scenery& scenery = *ground.scenery;
    const auto isInTheWay = [&](const Prop& door) {
        return !scenery.isOpen[&door - scenery.doors.data()] &&
               std::ranges::count(door.door->admits, team) == 0;
    };
    const auto& roles = ground.site.world->roles;
    const auto built = std::ranges::find(roles, agent.name, [](const Role& role) { return role.agent.name; });
    return navigator = blockedByProps(built != roles.end()
                                          ? built->navigator
                                          : ground.site.cache->doorlessNavigatorFor(ground.level(), agent),
                                      scenery.doors, isInTheWay);
}

} // namespace waywright::runtime
