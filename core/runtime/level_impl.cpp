#include "core/runtime/level_impl.h"

#include "core/base/named.h"

namespace waywright::runtime {

bool Level::Impl::takeUp(const std::shared_ptr<const Edition>& edition)
{
    if (edition->project.findLevel(name) == nullptr)
        return false;
    auto world = buildWorld(edition->project, name, m_cache);
    if (!world)
        return false;
    const std::scoped_lock lock(m_mutex);
    lay(edition, std::move(*world));
    return true;
}

bool Level::Impl::setDoorOpen(std::string_view door, bool isOpen)
{
    const std::scoped_lock lock(m_mutex);
    const int index = indexOfNamed(m_ground->scenery->doors, door);
    if (index < 0)
        return false;
    m_doors[std::string(door)] = isOpen;
    if (m_ground->scenery->isOpen[index] != isOpen)
        lay(m_ground->edition, m_ground->world);
    return true;
}

void Level::Impl::lay(std::shared_ptr<const Edition> edition, std::shared_ptr<const World> world)
{
    std::shared_ptr<const Scenery> scenery = world->firstScenery;
    std::vector<bool> isOpen = scenery->isOpen;
    for (const auto& [door, isSetOpen] : m_doors) {
        if (const int index = indexOfNamed(scenery->doors, door); index >= 0)
            isOpen[index] = isSetOpen;
    }
    if (isOpen != scenery->isOpen)
        scenery = Scenery::build(*world, scenery->doors, std::move(isOpen));
    m_ground =
        std::make_shared<const Ground>(Ground{std::move(edition), std::move(world), std::move(scenery)});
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
    const auto& roles = ground.world->roles;
    const auto built = std::ranges::find(roles, agent.name, [](const Role& role) { return role.agent.name; });
    return navigator = blockedByProps(
               built != roles.end() ? built->navigator : m_cache.doorlessNavigatorFor(ground.level(), agent),
               scenery.doors, isInTheWay);
}

} // namespace waywright::runtime
