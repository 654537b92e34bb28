#include "core/debugger/checks/route_checks.h"

#include "core/base/named.h"
#include "core/debugger/checks/level_names.h"
#include "core/level/places.h"
#include "core/simulation/loaded_level.h"
#include "core/simulation/standard_vocabulary.h"
#include "core/simulation/wayfinding.h"
#include "core/worlds/kind/stranded.h"
#include "core/worlds/level_checks.h"
#include "core/worlds/voxel/voxel_navigation.h"

#include <fmt/format.h>

namespace waywright {
namespace {

class RouteChecker {
public:
    RouteChecker(const Level& level, const Project& project, NavigatorCache& navigators, Progress* progress)
        : m_level(level), m_project(project), m_navigators(navigators), m_progress(progress)
    {
    }

    Problems run()
    {
        for (std::size_t i = 0; i < m_level.spawns.size() && proceed(m_progress, i, m_level.spawns.size());
             ++i) {
            Spawn spawn = m_level.spawns[i];
            check(spawn, spawn.route);
            const std::string own = spawn.route;
            spawn.firstWaypoint = 1;
            for (const std::string& route : routesNamedBy(spawn)) {
                if (route != own)
                    check(spawn, route);
            }
        }
        return m_progress != nullptr && m_progress->cancelled() ? Problems() : std::move(m_problems);
    }

    WalkedRoute walk(const Route& route)
    {
        const auto first = std::ranges::find(m_level.spawns, route.name, &Spawn::route);
        const Spawn walker = first != m_level.spawns.end() ? *first : Spawn();
        const auto agent = m_project.settings.findAgent(m_level.agentOf(walker));
        WalkedRoute walked{route};
        if (!agent || !navigatorOf(walker, *agent).prepare({Algorithm::AStar}, m_progress))
            return walked;
        const auto legBetween = [&](std::size_t from, std::size_t to) {
            const std::vector ends{worldPointOf(m_level, route.waypoints[from].at),
                                   worldPointOf(m_level, route.waypoints[to].at)};
            const PathResult path = findPathAsAgent(navigatorOf(walker, *agent), *agent, ends[0], ends[1]);
            return RouteLeg{path.found ? path.points : ends, path.found};
        };
        const std::size_t count = route.waypoints.size();
        for (std::size_t from = 0; from + 1 < count && proceed(m_progress, from, count); ++from) {
            walked.legs.push_back(legBetween(from, from + 1));
            // A drop can be taken one way only.
            if (route.mode == Route::Mode::BackAndForth && walked.legs.back().isWalkable) {
                if (RouteLeg back = legBetween(from + 1, from); !back.isWalkable)
                    walked.legs.push_back(std::move(back));
            }
        }
        if (route.mode == Route::Mode::Loop && count > 1)
            walked.legs.push_back(legBetween(count - 1, 0));
        return walked;
    }

private:
    using Leg = std::tuple<const Navigator*, Agent::Search, std::array<double, 6>>;

    std::vector<std::string> routesNamedBy(const Spawn& spawn)
    {
        const auto [known, isNew] = m_programs.try_emplace(spawn.behavior);
        if (Problems listedByCheck; isNew && m_project.findBehavior(spawn.behavior) != nullptr)
            known->second =
                compileInProject(*m_project.findBehavior(spawn.behavior), m_project, listedByCheck);
        std::vector<LevelName> names = known->second
                                           ? levelNamesIn(*known->second, m_vocabulary, spawn.variables)
                                           : std::vector<LevelName>();
        std::erase_if(names, [](const LevelName& name) { return name.kind != LevelName::Kind::Route; });
        return namesOf(names);
    }

    [[nodiscard]] bool isEverOpenTo(const Spawn& spawn, const Prop& prop) const
    {
        const auto opensIt = [&](const auto& entry) {
            return entry.second->level.text == m_level.name &&
                   std::ranges::any_of(entry.second->inputs, [&](const Input& input) {
                       return input.kind == Input::Kind::Open && input.actor == prop.name;
                   });
        };
        return prop.door->startsOpen || !prop.door->opensOn.empty() ||
               std::ranges::count(prop.door->admits, spawn.team) > 0 ||
               std::ranges::any_of(m_project.scenarios, opensIt);
    }

    const Navigator& navigatorOf(const Spawn& spawn, const Agent& agent)
    {
        std::shared_ptr<const Navigator>& navigator = m_byAgentAndTeam[{agent.name, spawn.team}];
        if (!navigator)
            navigator =
                blockedByProps(m_navigators.doorlessNavigatorFor(m_level, agent), m_level.props,
                               [&](const Prop& prop) { return prop.door && !isEverOpenTo(spawn, prop); });
        return *navigator;
    }

    /// Nothing if there is a way.
    const std::optional<std::string>& whyNoWay(const Navigator& navigator, const Agent& agent,
                                               const glm::dvec3& from, const glm::dvec3& to)
    {
        const auto [known, isNew] =
            m_legs.try_emplace(Leg{&navigator, agent.search, {from.x, from.y, from.z, to.x, to.y, to.z}});
        if (!isNew)
            return known->second;
        const auto search = [&](Algorithm algorithm) {
            PathResult path = navigator.findPath({from, to, {algorithm}, nullptr, m_progress});
            path.isOnCheapestGround = true; // Any way will do, so there is no need to look for a cheaper.
            return path;
        };
        if (const PathResult path = searchAsAgent(agent, navigator.hasLinks(), search,
                                                  [](const PathResult& each) { return each.found; });
            !path.found)
            known->second = path.reason;
        return known->second;
    }

    void check(const Spawn& spawn, const std::string& routeName)
    {
        const Route* route = findNamed(m_level.routes, routeName);
        const auto agent = m_project.settings.findAgent(m_level.agentOf(spawn));
        if (route == nullptr || route->waypoints.empty() || !agent)
            return;
        const Navigator& navigator = navigatorOf(spawn, *agent);
        if (!navigator.prepare({Algorithm::AStar}, m_progress) ||
            !navigator.standingPoint(worldPointOf(m_level, spawn.at)))
            return;
        std::map<std::array<double, 3>, std::string> reasons;
        const auto leadsBetween = [&](const glm::dvec3& from, const glm::dvec3& to) {
            const auto& reason = whyNoWay(navigator, *agent, navigator.standingPoint(from).value_or(from),
                                          navigator.standingPoint(to).value_or(to));
            if (reason)
                reasons.try_emplace({to.x, to.y, to.z}, *reason);
            return !reason;
        };
        const auto firstWalker = std::ranges::find(m_level.spawns, routeName, &Spawn::route);
        const bool isFootingChecked =
            agent->name ==
            (firstWalker == m_level.spawns.end() ? m_level.agent : m_level.agentOf(*firstWalker));
        for (const int index : waypointsOutOfReach(leadsBetween, spawn, *route, m_level)) {
            const glm::dvec3 at = worldPointOf(m_level, route->waypoints[index].at);
            if ((isFootingChecked && !navigator.standingPoint(at)) ||
                !m_reported.emplace(route, index).second)
                continue;
            m_problems.push_back(
                {Severity::Warning,
                 "unreachable-waypoint",
                 {route->waypoints[index].origin,
                  fmt::format(
                      "{}, waypoint {}: {} cannot reach it, so it is skipped ({}); move it, or open a way",
                      route->name, index + 1, spawn.name, reasons.at({at.x, at.y, at.z}))},
                 {Subject::Kind::Route, m_level.name, route->name, index}});
        }
    }

    const Level& m_level;
    const Project& m_project;
    NavigatorCache& m_navigators;
    Progress* m_progress;
    Vocabulary m_vocabulary = vocabularyOf(m_project.settings);
    SharedByName<Program> m_programs;
    std::map<std::pair<std::string, std::string>, std::shared_ptr<const Navigator>> m_byAgentAndTeam;
    std::map<Leg, std::optional<std::string>> m_legs; ///< The walkers of one route share all but their first.
    std::set<std::pair<const Route*, int>> m_reported;
    Problems m_problems;
};

/// Navigation is built only for a level without errors.
bool hasRoutesToWalk(const Level& level, const Project& project)
{
    Problems problems;
    if (!level.routes.empty())
        checkLevel(level, project, problems);
    return !level.routes.empty() && firstError(problems) == nullptr;
}

} // namespace

Problems checkRoutes(const Level& level, const Project& project, NavigatorCache& navigators,
                     Progress* progress)
{
    return hasRoutesToWalk(level, project) ? RouteChecker(level, project, navigators, progress).run()
                                           : Problems();
}

std::vector<WalkedRoute> walkRoutes(const Level& level, const Project& project, NavigatorCache& navigators,
                                    Progress* progress)
{
    std::vector<WalkedRoute> walked;
    if (RouteChecker checker(level, project, navigators, progress); hasRoutesToWalk(level, project))
        std::ranges::transform(level.routes, std::back_inserter(walked),
                               [&](const Route& route) { return checker.walk(route); });
    return walked;
}

void addRouteProblems(const Project& project, Problems& problems)
{
    NavigatorCache navigators;
    for (const auto& [name, level] : project.levels)
        std::ranges::move(checkRoutes(*level, project, navigators), std::back_inserter(problems));
}

} // namespace waywright
