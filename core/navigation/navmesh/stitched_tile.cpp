#include "core/navigation/navmesh/stitched_tile.h"

namespace waywright {
namespace {

/// One side of a join.
struct HalfJoin {
    int edge;
    LatticePoint from;
    LatticePoint to;
    StitchedTile::Portal* made;
    const StitchedTile::Portal* opposite = nullptr; ///< If that is in the same tile.

    /// The order in which a walk round every polygon meets them.
    [[nodiscard]] std::pair<int, int> order() const
    {
        const int start = from.x + from.y;
        return {edge, to.x + to.y > start ? start : -start};
    }
};

} // namespace

StitchedTile::StitchedTile(const MeshTile& tile, const std::array<std::span<const SeamJoin>, 4>& joins)
{
    addPolygons(tile, joins);
    findCorners();
}

void StitchedTile::addPolygons(const MeshTile& tile, const std::array<std::span<const SeamJoin>, 4>& joins)
{
    std::vector<HalfJoin> halves;
    std::vector<std::array<Portal, 2>> inner(tile.joins.size());
    for (std::size_t i = 0; i < inner.size(); ++i) {
        const SeamJoin& join = tile.joins[i];
        auto& [one, other] = inner[i];
        halves.push_back({join.edge, join.from, join.to, &one, &other});
        halves.push_back({join.otherEdge, join.to, join.from, &other, &one});
    }
    for (std::size_t side = 0; side < joins.size(); ++side) {
        portals[side].resize(joins[side].size());
        for (std::size_t i = 0; i < joins[side].size(); ++i) {
            const SeamJoin& join = joins[side][i];
            halves.push_back(side < 2 ? HalfJoin{join.edge, join.from, join.to, &portals[side][i]}
                                      : HalfJoin{join.otherEdge, join.to, join.from, &portals[side][i]});
        }
    }
    std::ranges::sort(halves, {}, &HalfJoin::order);

    const auto addEdge = [this](const LatticePoint& from, EdgeId twin) {
        graph.addEdge(from, twin);
        return static_cast<EdgeId>(graph.sides.size() - 1);
    };
    graph.sides.reserve(tile.edges.size() + halves.size());
    std::vector<EdgeId> numbers(tile.edges.size(), noEdge);
    auto half = halves.begin();
    for (const MeshTile::Polygon& polygon : tile.polygons) {
        for (int edge = polygon.firstEdge; edge < polygon.endEdge; ++edge) {
            LatticePoint reached = tile.edges[edge].from;
            for (; half != halves.end() && half->edge == edge; ++half) {
                if (half->from != reached)
                    addEdge(reached, noEdge);
                *half->made = {addEdge(half->from, half->opposite != nullptr ? half->opposite->edge : noEdge),
                               static_cast<std::uint32_t>(polygon.sheet)};
                reached = half->to;
            }
            const int twin = tile.edges[edge].twin;
            if (reached != tile.edges[edge + 1 < polygon.endEdge ? edge + 1 : polygon.firstEdge].from)
                numbers[edge] = addEdge(reached, twin >= 0 ? numbers[twin] : noEdge);
        }
        graph.endPolygon();
    }
    for (const auto& [one, other] : inner)
        joinedSheets.emplace_back(std::minmax(one.sheet, other.sheet));
}

void StitchedTile::findCorners()
{
    std::vector<bool> leadsOut(graph.sides.size());
    for (const std::vector<Portal>& side : portals) {
        for (const Portal& portal : side)
            leadsOut[portal.edge] = true;
    }
    for (EdgeId edge = 0; edge < graph.sides.size(); ++edge) {
        if (graph.sides[edge].twin == noEdge && !leadsOut[edge] &&
            !graph.findCornerAt(edge, [&](EdgeId other) { return leadsOut[other]; }))
            rimWalls.push_back(edge);
    }
}

} // namespace waywright
