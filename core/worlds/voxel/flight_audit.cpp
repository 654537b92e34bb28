#include "core/worlds/voxel/flight_audit.h"

#include "core/base/random.h"
#include "core/base/text.h"
#include "core/navigation/flight/octant_search.h"
#include "core/voxel/ray_cast.h"
#include "core/worlds/kind/audit_query.h"

#include <glm/geometric.hpp>

namespace waywright {
namespace {

/// The octants, in groups that are joined.
std::vector<std::vector<NodeId>> pocketsOf(const FreeSpace& space)
{
    std::vector<std::vector<NodeId>> pockets;
    std::vector<bool> isListed(space.nodeLimit());
    space.forEachOctant([&](NodeId first) {
        if (isListed[first])
            return;
        pockets.emplace_back();
        floodOctants(space, glm::dvec3(space.cellsOf(first).min), [&](NodeId octant) {
            pockets.back().push_back(octant);
            return isListed[octant] = true;
        });
    });
    return pockets;
}

/// By the voxels themselves, and not by the octants that the path was found in.
std::optional<std::string> faultInFlight(const PathResult& path, const NavSource& source)
{
    const glm::dvec3 middle(0, source.agent.height / 2, 0);
    for (std::size_t end = 1; end < path.points.size(); ++end) {
        const Ray leg{path.points[end - 1] + middle, path.points[end] - path.points[end - 1]};
        if (const auto hit = castRay(source.voxels, source.scale.toVoxels(leg), 1))
            return "the path passes through a solid at " + formatPoint(leg.at(hit->distance));
    }
    return std::nullopt;
}

} // namespace

Roaming roamingInFlight(const std::shared_ptr<const Navigator>& navigator)
{
    return {[navigator](const glm::dvec3& point) {
                return navigator->standingPoint(point).map([](const glm::dvec3&) {});
            },
            [navigator](const glm::dvec3& from, const glm::dvec3& to) {
                return navigator->findPath({from, to, {Algorithm::Octree}}).found;
            }};
}

std::optional<AuditReport> auditFlight(const Navigator& navigator, const AuditOptions& options,
                                       Progress* progress)
{
    if (!navigator.prepare({}, progress))
        return std::nullopt;
    const FreeSpace& space = *navigator.freeSpace();
    const std::vector<std::vector<NodeId>> pockets = pocketsOf(space);
    AuditReport report;
    if (pockets.empty())
        return report;
    const std::vector<NodeId>& largest = *std::ranges::max_element(pockets, {}, &std::vector<NodeId>::size);
    Random random(options.seed);
    const auto anywhere = [&] {
        const Aabb room = space.body().roomIn(space.cellsOf(largest[random.next() % largest.size()]));
        return space.body().feetAt(
            glm::mix(room.min, room.max, glm::dvec3{random.unit(), random.unit(), random.unit()}));
    };
    for (std::uint64_t done = 0; done < options.queries; ++done) {
        if (!proceed(progress, done, options.queries))
            return std::nullopt;
        const PathQuery query{anywhere(), anywhere(), {Algorithm::Octree}};
        auditQuery(
            query,
            {[&] { return navigator.findPath(query); },
             [](const glm::dvec3& point, const glm::dvec3& end) { return glm::distance(point, end) < 0.01; },
             [&](const PathResult& path) { return faultInFlight(path, space.source()); }},
            report);
    }
    return report;
}

} // namespace waywright
