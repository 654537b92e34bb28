#include "core/worlds/level_checks.h"

#include "core/base/named.h"
#include "core/base/text.h"
#include "core/behavior/inheritance.h"
#include "core/level/level_places.h"
#include "core/level/places.h"
#include "core/worlds/ground_changes.h"
#include "core/worlds/worlds.h"

#include <fmt/core.h>

#include <set>

namespace waywright {
namespace {

class LevelChecker {
public:
    LevelChecker(const Level& level, const Project& project, Problems& problems)
        : m_level(level), m_project(project), m_problems(problems), m_ground(kindOf(level).checkerOf(level))
    {
    }

    void run()
    {
        const auto agent = m_project.settings.findAgent(m_level.agent);
        if (!agent)
            add(Severity::Error, "unknown-name", {m_level.origin, agent.error().message},
                {Subject::Kind::Level, m_level.name});
        for (const Spawn& spawn : m_level.spawns) {
            checkPlace(spawn);
            checkRouteOf(spawn);
            checkBehaviorOf(spawn);
        }
        checkNamedPlaces();
        checkTeams();
        checkPlayer();
        checkBuried();
        m_ground->check(m_problems);
        checkKindsOfThings();
        for (const Plan& plan : m_level.plans) {
            if (!plan.image)
                add(Severity::Warning, "missing-image",
                    {plan.origin, fmt::format("{}: its image cannot be read; put {} back, or remove the plan",
                                              plan.name, plan.file)},
                    {Subject::Kind::Plan, m_level.name, plan.name});
        }
        for (const Route& route : m_level.routes) {
            const auto walker = std::ranges::find(m_level.spawns, route.name, &Spawn::route);
            const auto body = walker == m_level.spawns.end()
                                  ? agent
                                  : m_project.settings.findAgent(m_level.agentOf(*walker));
            if (body)
                checkWaypoints(route, *body);
        }
        for (const NavLink& link : m_level.links)
            checkLink(link);
        for (const Seed& seed : m_level.seeds) {
            if (const auto fault = faultInPlace(seed.at, agentsInUse()))
                add(Severity::Warning, "no-footing",
                    {seed.origin, fmt::format("{}: {}, so nothing is flooded from it", seed.name, *fault)},
                    {Subject::Kind::Seed, m_level.name, seed.name});
        }
    }

private:
    void add(Severity severity, std::string code, Error error, Subject subject)
    {
        m_problems.push_back({severity, std::move(code), std::move(error), std::move(subject)});
    }

    void report(const Spawn& spawn, std::string code, const std::string& message,
                Severity severity = Severity::Error)
    {
        add(severity, std::move(code), {spawn.origin, fmt::format("{}: {}", spawn.name, message)},
            {Subject::Kind::Spawn, m_level.name, spawn.name});
    }

    void reportUnknown(const Spawn& spawn, std::string_view what, const Phrase& name,
                       const std::vector<std::string>& known)
    {
        report(spawn, "unknown-name",
               fmt::format("there is no {} '{}'{}", what, name.text, suggestionFor(name.text, known)));
        m_problems.back().error.where = name.origin;
    }

    void checkKindsOfThings()
    {
        const Subject subject{Subject::Kind::Level, m_level.name};
        if (!m_level.traits().hasStructures && !m_level.structures.empty())
            add(Severity::Warning, "wrong-kind",
                {m_level.structures.front().origin,
                 fmt::format("a {} has no structures, so these are left out; remove them",
                             m_level.traits().noun)},
                subject);
        for (const auto& [things, isAbsent] : {std::pair("voxels", m_level.voxels.empty()),
                                               {"props", m_level.props.empty()},
                                               {"links", m_level.links.empty()},
                                               {"seeds", m_level.seeds.empty()},
                                               {"plans", m_level.plans.empty()}}) {
            if (!isAbsent && !m_level.hasVoxels())
                add(Severity::Error, "wrong-kind",
                    {m_level.origin, fmt::format("{} is a {}, and cannot have {}; remove them", m_level.name,
                                                 m_level.traits().noun, things)},
                    subject);
        }
    }

    [[nodiscard]] Result<void> footingAt(const glm::dvec3& point, const Agent& agent) const
    {
        const auto fault = m_ground->faultInPlace(point, agent);
        return fault ? failure({}, *fault) : Result<void>();
    }

    void checkPlace(const Spawn& spawn)
    {
        const auto agent = m_project.settings.findAgent(m_level.agentOf(spawn));
        if (!agent) {
            if (!spawn.agent.empty())
                report(spawn, "unknown-name", agent.error().message);
        } else if (const auto footing = footingAt(spawn.at, *agent); !footing) {
            report(spawn, "no-footing",
                   footing.error().message + ", so it cannot " + (agent->gait.flies ? "fly" : "walk"),
                   Severity::Warning);
        } else if (agent->gait.flies && !m_level.hasVoxels() && !m_level.traits().hasGaits) {
            report(spawn, "wrong-kind",
                   fmt::format("nothing flies on a {}, so it walks; give it an agent that does not fly",
                               m_level.traits().noun),
                   Severity::Warning);
        }
    }

    void checkRouteOf(const Spawn& spawn)
    {
        const Route* route = findNamed(m_level.routes, spawn.route);
        if (!spawn.route.empty() && route == nullptr)
            reportUnknown(spawn, "route", {spawn.route, spawn.routeOrigin}, namesOf(m_level.routes));
        else if (route != nullptr &&
                 spawn.firstWaypoint > std::max<std::ptrdiff_t>(1, std::ssize(route->waypoints)))
            report(spawn, "out-of-range",
                   fmt::format("its first waypoint is {}, but {} has {}; choose one of those",
                               spawn.firstWaypoint, route->name,
                               counted(route->waypoints.size(), "waypoint")),
                   Severity::Warning);
    }

    void checkBehaviorOf(const Spawn& spawn)
    {
        std::vector<Variable> declared{{"health", 0.0}};
        if (!spawn.behavior.empty()) {
            const Behavior* behavior = m_project.findBehavior(spawn.behavior);
            if (behavior == nullptr) {
                reportUnknown(spawn, "behavior", {spawn.behavior, spawn.behaviorOrigin},
                              keysOf(m_project.library.behaviors));
                return;
            }
            Problems reportedWithBehavior;
            if (!spawn.variables.empty())
                declared = resolve(*behavior, m_project.library, reportedWithBehavior).variables;
        }
        for (const Variable& variable : spawn.variables) {
            const Variable* original = findNamed(declared, variable.name);
            const auto* entity = std::get_if<EntityName>(&variable.value);
            if (original == nullptr) {
                reportUnknown(spawn, "variable", {variable.name, variable.origin}, namesOf(declared));
            } else if (typeOf(original->value) != typeOf(variable.value)) {
                report(spawn, "type-mismatch",
                       fmt::format("'{}' is {} in its behavior, but {} here", variable.name,
                                   describe(typeOf(original->value)), describe(typeOf(variable.value))));
            } else if (entity != nullptr && !entity->name.empty() &&
                       findNamed(m_level.spawns, entity->name) == nullptr) {
                reportUnknown(spawn, "spawn", {entity->name, variable.origin}, namesOf(m_level.spawns));
            }
        }
    }

    /// One who occupies a place that lies in a prop or a building stands beside that.
    [[nodiscard]] bool hasFootingBeside(const glm::dvec3& place, const std::set<std::string>& agents) const
    {
        const glm::dvec3 point = worldPointOf(m_level, place);
        for (const double reach : NamedPlace::reachesBeside) {
            for (int heading = 0; heading < 360; heading += 45) {
                if (!faultInPlace(
                        exactPlaceOf(m_level, point + directionOfHeadingAt(m_level, point, heading) * reach),
                        agents))
                    return true;
            }
        }
        return false;
    }

    void checkNamedPlaces()
    {
        const std::set<std::string> agents = agentsInUse();
        std::set<std::string> names;
        for (const NamedPlace& place : placesIn(m_level)) {
            const Subject subject{Subject::Kind::Place, m_level.name, place.name};
            if (!names.insert(place.name).second)
                add(Severity::Error, "duplicate-name",
                    {place.origin, fmt::format("two places are named '{}'; rename one", place.name)},
                    subject);
            else if (const auto fault = faultInPlace(place.at, agents);
                     fault && !hasFootingBeside(place.at, agents))
                add(Severity::Warning, "no-footing",
                    {place.origin, fmt::format("{}: {}, so nobody can occupy it", place.name, *fault)},
                    subject);
        }
    }

    void checkPlayer()
    {
        if (findNamed(m_level.spawns, playerName) != nullptr)
            return;
        for (const Spawn& spawn : m_level.spawns) {
            if (lowerCased(trimmed(spawn.name)) == playerName ||
                (spawn.behavior.empty() &&
                 nearlySpelledLike(spawn.name, {std::string(playerName)}) != nullptr))
                report(spawn, "no-player",
                       "it is not the player, so behaviors that look for the player ignore it; name it "
                       "'player', "
                       "in small letters",
                       Severity::Warning);
        }
    }

    void checkBuried()
    {
        for (const Prop& prop : m_level.props) {
            if (isBuried(prop, m_level))
                add(Severity::Warning, "buried",
                    {prop.origin, prop.name + ": this prop is buried in the ground; raise it, or dig it out"},
                    {Subject::Kind::Prop, m_level.name, prop.name});
        }
        for (const Zone& zone : m_level.zones) {
            if (isSolidThroughout(zone, m_level))
                add(Severity::Warning, "buried",
                    {m_level.origin,
                     zone.name + ": this zone is buried in the ground, so nobody can enter it; raise it"},
                    {Subject::Kind::Zone, m_level.name, zone.name});
        }
    }

    void checkTeams()
    {
        const std::vector<std::string> teams = m_level.teams();
        const auto check = [&](const std::string& team, const Origin& origin, const Subject& subject) {
            if (!team.empty() && !std::ranges::binary_search(teams, team))
                add(Severity::Warning, "unknown-team",
                    {origin, fmt::format("{}: nobody is of the team '{}'{}", subject.name, team,
                                         suggestionFor(team, teams))},
                    subject);
        };
        for (const Zone& zone : m_level.zones)
            check(zone.team, m_level.origin, {Subject::Kind::Zone, m_level.name, zone.name});
        for (const Prop& prop : m_level.props) {
            for (const std::string& team : prop.door.value_or(Door()).admits)
                check(team, prop.origin, {Subject::Kind::Prop, m_level.name, prop.name});
        }
    }

    void checkWaypoints(const Route& route, const Agent& agent)
    {
        for (std::size_t i = 0; i < route.waypoints.size(); ++i) {
            const Waypoint& waypoint = route.waypoints[i];
            const auto footing = footingAt(waypoint.at, agent);
            if (footing)
                continue;
            add(Severity::Warning, "no-footing",
                {waypoint.origin, fmt::format("{}, waypoint {}: {}, so it is skipped", route.name, i + 1,
                                              footing.error().message)},
                {Subject::Kind::Route, m_level.name, route.name, static_cast<int>(i)});
        }
    }

    [[nodiscard]] std::set<std::string> agentsInUse() const
    {
        std::set<std::string> names{m_level.agent};
        for (const Spawn& spawn : m_level.spawns)
            names.insert(m_level.agentOf(spawn));
        return names;
    }

    /// Why none of these agents can stand there; nothing if one can.
    [[nodiscard]] std::optional<std::string> faultInPlace(const glm::dvec3& point,
                                                          const std::set<std::string>& agents) const
    {
        std::optional<std::string> fault;
        for (const std::string& name : agents) {
            const auto agent = m_project.settings.findAgent(name);
            if (!agent)
                continue;
            const auto footing = footingAt(point, *agent);
            if (footing)
                return std::nullopt;
            fault = fault.value_or(footing.error().message);
        }
        return fault;
    }

    void checkLink(const NavLink& link)
    {
        for (const std::string& name : link.agents) {
            if (const auto agent = m_project.settings.findAgent(name); !agent)
                add(Severity::Error, "unknown-name",
                    {link.origin, fmt::format("{}: {}", link.name, agent.error().message)},
                    {Subject::Kind::Link, m_level.name, link.name});
        }
        const std::set<std::string> users =
            link.agents.empty() ? agentsInUse() : std::set(link.agents.begin(), link.agents.end());
        for (int end = 0; end < 2; ++end) {
            if (const auto fault = faultInPlace(end == 0 ? link.from : link.to, users))
                add(Severity::Warning, "no-footing",
                    {link.origin, fmt::format("{}, its {}: {}, so the link is not used", link.name,
                                              end == 0 ? "start" : "end", *fault)},
                    {Subject::Kind::Link, m_level.name, link.name, end});
        }
    }

    const Level& m_level;
    const Project& m_project;
    Problems& m_problems;
    std::unique_ptr<GroundChecker> m_ground;
};

} // namespace

void checkLevel(const Level& level, const Project& project, Problems& problems)
{
    LevelChecker(level, project, problems).run();
}

} // namespace waywright
