#include "core/runtime/level_impl.h"

#include "core/base/named.h"
#include "core/simulation/level_rules.h"
#include "core/worlds/worlds.h"

namespace waywright::runtime {

std::optional<Level::Impl::Build> Level::Impl::Build::make(std::shared_ptr<const LoadedExport> loadedExport,
                                                           const std::string& name,
                                                           std::shared_ptr<NavigatorCache> cache)
{
    if (loadedExport->project.findLevel(name) == nullptr)
        return std::nullopt;
    auto world = loadLevel(loadedExport->project, name, *cache);
    if (!world)
        return std::nullopt;
    return Build{std::move(loadedExport), std::move(*world), std::move(cache)};
}

void Level::Impl::moveTo(Build build)
{
    std::optional<Build> former; // It may be the last owner of the game's functions.
    const std::scoped_lock lock(m_mutex);
    if (isOfWorld)
        former = std::exchange(m_reloaded, std::move(build));
    else
        lay(std::move(build));
}

std::optional<Level::Impl::Build> Level::Impl::takeReloaded()
{
    const std::scoped_lock lock(m_mutex);
    return std::exchange(m_reloaded, std::nullopt);
}

void Level::Impl::show(const Build& build, std::shared_ptr<const Scenery> scenery)
{
    auto shown = std::make_shared<const View>(View{build, std::move(scenery)});
    const std::scoped_lock lock(m_mutex);
    std::swap(m_view, shown);
}

bool Level::Impl::setDoorOpen(std::string_view door, bool isOpen)
{
    const std::scoped_lock lock(m_mutex);
    const int index = indexOfNamed(m_view->scenery->doors, door);
    if (index < 0)
        return false;
    m_doors[std::string(door)] = isOpen;
    if (m_view->scenery->isOpen[index] != isOpen)
        lay(m_view->build);
    return true;
}

void Level::Impl::lay(Build build)
{
    std::shared_ptr<const Scenery> scenery = build.loaded->firstScenery;
    std::vector<bool> isOpen = scenery->isOpen;
    for (const auto& [door, isSetOpen] : m_doors) {
        if (const int index = indexOfNamed(scenery->doors, door); index >= 0)
            isOpen[index] = isSetOpen;
    }
    if (isOpen != scenery->isOpen) {
        Scenery draft = *scenery;
        draft.isOpen = std::move(isOpen);
        scenery = build.loaded->rules->rebuilt(*build.loaded, std::move(draft));
    }
    m_view = std::make_shared<const View>(View{std::move(build), std::move(scenery)});
}

std::shared_ptr<const Level::Impl::View> Level::Impl::view() const
{
    const std::scoped_lock lock(m_mutex);
    return m_view;
}

std::shared_ptr<const Navigator> Level::Impl::navigatorFor(const View& view, const Agent& agent,
                                                           const std::string& team)
{
    const std::scoped_lock lock(m_mutex);
    std::shared_ptr<const Navigator>& navigator = view.navigators[{agent.name, team}];
    if (navigator)
        return navigator;
    // As a world would for one more passage, so that it has the same doors, voxels and structures.
    const LoadedLevel& first = *view.build.loaded;
    const auto built = first.navigatorsByAgent.find(agent.name);
    const Passage passage{built != first.navigatorsByAgent.end()
                              ? built->second
                              : view.build.cache->doorlessNavigatorFor(view.level(), agent),
                          team};
    Scenery draft = *view.scenery;
    draft.navigators = draft.doorless = draft.navigatorsForHistory = {};
    if (const auto known = std::ranges::find(first.passages, passage.navigator, &Passage::navigator) -
                           first.passages.begin();
        known < std::ssize(first.passages) && view.scenery->doorless.size() >= first.passages.size())
        draft.navigators = draft.doorless = draft.navigatorsForHistory = {view.scenery->doorless[known]};
    return navigator = first.rules->rebuilt({.level = first.level, .passages = {passage}}, std::move(draft))
                           ->navigators.front();
}

} // namespace waywright::runtime
