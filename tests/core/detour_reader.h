#pragma once

#include <DetourNavMeshQuery.h>
#include <glm/vec3.hpp>
#include <rapidcheck/Assertions.h>

#include <cstring>
#include <set>
#include <string_view>
#include <vector>

namespace waywright {

/// An exported set of tiles in the real Detour, loaded as a game would.
struct DetourReader {
    struct Spot {
        dtPolyRef polygon = 0;
        glm::vec3 point{0};
    };

    struct Way {
        std::vector<glm::vec3> points; ///< Empty unless it reaches the goal.
        std::vector<dtPolyRef> connections;
    };

    dtNavMesh mesh;
    dtNavMeshQuery query;
    dtQueryFilter filter;
    std::vector<const dtMeshTile*> tiles;

    explicit DetourReader(std::string_view bytes)
    {
        const auto take = [&](void* into, std::size_t size) {
            RC_ASSERT(size <= bytes.size());
            std::memcpy(into, bytes.data(), size);
            bytes.remove_prefix(size);
        };
        struct {
            int magic, version, tileCount;
            dtNavMeshParams params;
        } set{};
        take(&set, sizeof set);
        RC_ASSERT(set.magic == ('M' << 24 | 'S' << 16 | 'E' << 8 | 'T') && set.version == 1);
        RC_ASSERT(dtStatusSucceed(mesh.init(&set.params)));
        for (int i = 0; i < set.tileCount; ++i) {
            struct {
                dtTileRef reference;
                int size;
            } tile{};
            take(&tile, sizeof tile);
            auto* data = static_cast<unsigned char*>(dtAlloc(tile.size, DT_ALLOC_PERM));
            take(data, tile.size);
            RC_ASSERT(
                dtStatusSucceed(mesh.addTile(data, tile.size, DT_TILE_FREE_DATA, tile.reference, nullptr)));
            tiles.push_back(mesh.getTileByRef(tile.reference));
            const dtMeshTile& added = *tiles.back();
            const auto* end = added.offMeshCons + added.header->offMeshConCount;
            RC_ASSERT(reinterpret_cast<const unsigned char*>(end) - data == tile.size);
        }
        RC_ASSERT(bytes.empty());
        RC_ASSERT(dtStatusSucceed(query.init(&mesh, 65535)));
    }

    [[nodiscard]] Spot nearest(const glm::vec3& point) const
    {
        const glm::vec3 reach(0.1, 0.5, 0.1);
        Spot spot;
        query.findNearestPoly(&point.x, &reach.x, &filter, &spot.polygon, &spot.point.x);
        return spot;
    }

    [[nodiscard]] Way wayBetween(const glm::vec3& from, const glm::vec3& to) const
    {
        constexpr int longest = 8192;
        const dtPolyRef goal = nearest(to).polygon;
        std::vector<dtPolyRef> corridor(longest);
        int count = 0;
        query.findPath(nearest(from).polygon, goal, &from.x, &to.x, &filter, corridor.data(), &count,
                       longest);
        if (count == 0 || corridor[count - 1] != goal)
            return {};
        Way way{std::vector<glm::vec3>(longest)};
        for (int i = 0; i < count; ++i) {
            if (mesh.getOffMeshConnectionByRef(corridor[i]) != nullptr)
                way.connections.push_back(corridor[i]);
        }
        query.findStraightPath(&from.x, &to.x, corridor.data(), count, &way.points[0].x, nullptr, nullptr,
                               &count, longest);
        way.points.resize(count);
        return way;
    }

    [[nodiscard]] std::vector<dtLink> linksFrom(dtPolyRef reference) const
    {
        const dtMeshTile* tile = nullptr;
        const dtPoly* polygon = nullptr;
        RC_ASSERT(dtStatusSucceed(mesh.getTileAndPolyByRef(reference, &tile, &polygon)));
        std::vector<dtLink> links;
        for (unsigned i = polygon->firstLink; i != DT_NULL_LINK; i = tile->links[i].next)
            links.push_back(tile->links[i]);
        return links;
    }

    [[nodiscard]] std::set<dtPolyRef> reachedFrom(dtPolyRef start) const
    {
        std::set reached{start};
        for (std::vector waiting{start}; !waiting.empty();) {
            const auto links = linksFrom(waiting.back());
            waiting.pop_back();
            for (const dtLink& link : links) {
                if (reached.insert(link.ref).second)
                    waiting.push_back(link.ref);
            }
        }
        return reached;
    }
};

} // namespace waywright
