#include "core/worlds/voxel/voxel_kind.h"

#include "core/base/text.h"
#include "core/geometry/box_tree.h"
#include "core/navigation/flight/free_space.h"
#include "core/navigation/grid/footing.h"
#include "core/navigation/navmesh/mesh_paths.h"
#include "core/navigation/navmesh/mesh_sampler.h"
#include "core/navigation/navmesh/path_inspector.h"
#include "core/simulation/loaded_level.h"
#include "core/simulation/wayfinding.h"
#include "core/worlds/kind/audit_query.h"
#include "core/worlds/voxel/flight_audit.h"
#include "core/worlds/voxel/voxel_format.h"
#include "core/worlds/voxel/voxel_navigation.h"
#include "core/worlds/voxel/voxel_rules.h"

#include <fmt/core.h>

namespace waywright {

namespace {

class VoxelChecker final : public GroundChecker {
public:
    explicit VoxelChecker(const Level& level) : m_level(level), m_frame(navSourceOf(level, {}))
    {
        std::vector<Aabb> bounds(level.props.size());
        std::ranges::transform(level.props, bounds.begin(),
                               [](const Prop& prop) { return prop.box().bounds(); });
        m_props = BoxTree(bounds);
        m_materials = m_frame.sourceInVoxels({.materials = level.materials}).materials;
    }

    [[nodiscard]] std::optional<std::string> faultInPlace(const glm::dvec3& place,
                                                          const Agent& agent) const override
    {
        const VoxelScale& scale = m_level.scale;
        if (scale.toVoxels(agent.radius) > Agent::mostVoxelsInRadius)
            return fmt::format("the radius of the agent {} is over {} voxels; raise the level's voxel_size",
                               agent.name, Agent::mostVoxelsInRadius);
        if (agent.gait.flies)
            return faultInFlyingAt(navSourceOf(m_level, agent), place);
        const GridBody body(m_frame.inVoxels(agent));
        const auto cell = findFooting(m_frame.voxels(), m_materials, body, m_frame.toVoxels(place), scale);
        if (!cell)
            return cell.error().message;
        const Aabb space{body.spaceIn(*cell).min * scale.size, body.spaceIn(*cell).max * scale.size};
        std::optional<std::string> fault;
        m_props.forEachOverlapping(space, [&](int index) {
            if (const Prop& prop = m_level.props[index];
                prop.blocksMovement && !prop.door && !prop.isWalkable && separatingMove(prop.box(), space))
                fault = fmt::format("{} is taken up by the prop {}", formatPoint(place), prop.name);
        });
        return fault;
    }

private:
    const Level& m_level;
    VoxelFrame m_frame;
    Materials m_materials;
    BoxTree m_props;
};

Roaming roamingOver(const std::shared_ptr<const VoxelNavigator>& navigator, bool keepsToGrid)
{
    const auto placeOf = [navigator](const glm::dvec3& point) {
        return navigator->mesh()->place(navigator->frame().toVoxels(point));
    };
    const auto leadsBetween = [=](const glm::dvec3& from, const glm::dvec3& to) {
        if (keepsToGrid)
            return navigator->findPath({from, to}).found;
        const auto start = placeOf(from);
        const auto goal = placeOf(to);
        const auto mesh = navigator->mesh();
        return start && goal &&
               mesh->leadsTo(mesh->polygons()[start->polygon].region, mesh->polygons()[goal->polygon].region);
    };
    return {[placeOf](const glm::dvec3& point) { return placeOf(point).map([](const MeshPlace&) {}); },
            leadsBetween};
}

void addUnplacedPoints(const VoxelNavigator& navigator, const Level& level,
                       std::vector<AuditReport::Stranded>& stranded)
{
    const auto placeOf = [&](const glm::dvec3& point) {
        return navigator.mesh()->place(navigator.frame().toVoxels(point));
    };
    for (const Seed& seed : level.seeds) {
        if (const auto place = placeOf(seed.at); !place)
            stranded.push_back(
                {AuditReport::Stranded::Kind::Seed, seed.name, 0, seed.at,
                 fmt::format("the seed {} floods nothing: {}", seed.name, place.error().message)});
    }
    for (const NavLink& link : navigator.source().links) {
        for (const glm::dvec3& end : {link.from, link.to}) {
            if (const auto place = placeOf(end); !place)
                stranded.push_back(
                    {AuditReport::Stranded::Kind::Link, link.name, 0, end,
                     fmt::format("the link {} cannot be used: {}", link.name, place.error().message)});
        }
    }
}

/// A body that a game moves sinks a little: by the rounding of floats, or by cutting the corner of a step.
glm::dvec3 liftedOutOfGround(const NavSource& source, const glm::dvec3& point)
{
    constexpr double rounding = 0.01;
    glm::dvec3 lifted = point;
    for (glm::ivec3 cell = source.scale.voxelAt(point);
         VoxelMap::limits.contains(cell) && source.voxels.at(cell) != air;) {
        lifted.y = source.scale.toUnits(++cell.y);
        if (lifted.y - point.y > std::max(source.agent.stepUp, rounding))
            return point;
    }
    return lifted;
}

class VoxelKind final : public LevelKind {
public:
    [[nodiscard]] AnyGround blankGround() const override { return {}; }

    [[nodiscard]] const LevelRules& rules() const override { return voxelRules(); }

    [[nodiscard]] const LevelFormat& format() const override { return voxelFormat(); }

    [[nodiscard]] std::unique_ptr<GroundChecker> checkerOf(const Level& level) const override
    {
        return std::make_unique<VoxelChecker>(level);
    }

    std::shared_ptr<const Navigator> doorlessNavigatorFor(const Level& level, const Agent& agent,
                                                          KeptNavigators& kept) const override
    {
        return voxelNavigatorFor(level, agent, kept);
    }

    std::shared_ptr<const Navigator> navigatorFor(const Level& level, const Agent& agent,
                                                  KeptNavigators& kept) const override
    {
        return floodedNavigatorFor(level, agent, kept);
    }

    std::shared_ptr<const Navigator> navigatorLike(const Navigator& other, const Level& level,
                                                   const Agent& agent, KeptNavigators& kept) const override
    {
        // A game may have changed the voxels of a run.
        const NavSource& source = static_cast<const VoxelNavigator&>(other).source();
        Level changed = level;
        changed.voxels = source.voxels;
        const auto open = voxelNavigatorFor(changed, agent, kept);
        std::vector<Obstacle> doors = source.obstacles;
        std::erase_if(doors, [&](const Obstacle& each) {
            return std::ranges::count(open->source().obstacles, each) > 0;
        });
        return doors.empty() ? open : open->blockedBy(doors);
    }

    [[nodiscard]] MovePath findMoves(const Navigator& navigator, const Agent& agent, const glm::dvec3& from,
                                     const glm::dvec3& to) const override
    {
        const NavSource& source = static_cast<const VoxelNavigator&>(navigator).source();
        const glm::dvec3 start = liftedOutOfGround(source, from);
        const glm::dvec3 goal = liftedOutOfGround(source, to);
        MovePath path = MovePath::of(findPathAsAgent(navigator, agent, start, goal));
        for (MovePath::Point& point :
             agent.gait.flies ? std::span(path.points) : std::span<MovePath::Point>())
            point.move = MovePath::Move::Fly;
        return path;
    }

    [[nodiscard]] MovePath::Move moveUnderWay(const Actor& actor, const Role& role) const override
    {
        return role.agent.gait.flies ? MovePath::Move::Fly : LevelKind::moveUnderWay(actor, role);
    }

    std::optional<Roaming> roamingOf(const Level& level, const Agent& agent, KeptNavigators& kept,
                                     Progress* progress) const override
    {
        const auto navigator = voxelNavigatorFor(level, agent, kept);
        if (agent.gait.flies)
            return navigator->prepare({}, progress) ? std::optional(roamingInFlight(navigator))
                                                    : std::nullopt;
        return navigator->mesh(progress)
                   ? std::optional(roamingOver(navigator, agent.search == Agent::Search::AStar))
                   : std::nullopt;
    }

    std::optional<AuditReport> audit(const Level& level, const Agent& agent, const AuditOptions& options,
                                     KeptNavigators& kept, Progress* progress) const override
    {
        if (agent.gait.flies)
            return auditFlight(*voxelNavigatorFor(level, agent, kept), options, progress);
        const FloodedMesh flooded = meshFor(level, agent, kept, progress);
        if (!flooded.mesh)
            return std::nullopt;
        AuditReport report;
        addUnplacedPoints(*voxelNavigatorFor(level, agent, kept), level, report.stranded);

        const MeshSampler sampler(flooded);
        PathInspector inspector(flooded.mesh->source());
        Random random(options.seed);
        for (std::uint64_t done = 0; done < options.queries && !sampler.empty(); ++done) {
            if (!proceed(progress, done, options.queries))
                return std::nullopt;
            const MeshPlace from = sampler.anywhere(random);
            const PathQuery query{from.point, sampler.inRegionOf(from, random).point, options.settings};
            const PathQuery inUnits{level.scale.toUnits(query.from), level.scale.toUnits(query.to),
                                    options.settings};
            const auto isAt = [&](const glm::dvec3& point, const glm::dvec3& end) {
                return glm::length(flattened(point - level.scale.toVoxels(end))) < 0.01;
            };
            auditQuery(inUnits,
                       {[&] { return findMeshPath(*flooded.mesh, query); }, isAt,
                        [&](const PathResult& path) { return inspector.faultIn(path); }},
                       report);
        }
        return report;
    }
};

} // namespace

const LevelKind& voxelKind()
{
    static const VoxelKind kind;
    return kind;
}

} // namespace waywright
