#include "core/project/navmesh/detour_tile.h"

#include "core/base/bytes.h"

#include <algorithm>

namespace waywright {
namespace {

constexpr int detourTileVersion = 7;
constexpr std::size_t detourLinkSize = 12;

/// Detour's number for the neighbouring cell in a direction: from +x round by +z. 255 is the same cell.
int detourSideToward(const glm::ivec2& direction)
{
    constexpr std::array sides{5, 6, 7, 4, 255, 0, 3, 2, 1};
    return sides[(direction.y + 1) * 3 + direction.x + 1];
}

/// How far Detour may look from the end of a connection: never into another square, which may be another
/// layer's, where it would take any storey.
double reachFromEnd(const glm::dvec3& end)
{
    const glm::dvec2 plan = glm::dvec2(glm::vec2(end.x, end.z));
    const glm::dvec2 apart =
        glm::abs(plan - glm::round(plan / double{detourSquareSize}) * double{detourSquareSize});
    return std::min({0.05, apart.x / 2, apart.y / 2});
}

class DetourTileWriter {
public:
    DetourTileWriter(const DetourMesh& mesh, const DetourLayout& layout, const DetourAreas& areas,
                     std::uint32_t tile)
        : m_mesh(mesh), m_layout(layout), m_areas(areas), m_tile(layout.tiles[tile]), m_number(tile)
    {
    }

    std::string write() &&
    {
        for (const PolygonId piece : m_tile.pieces)
            addPiece(piece);
        for (const std::size_t connection : m_tile.connections)
            addConnection(m_mesh.connections[connection]);

        Bounds whole = boundsOf(m_bounds);
        const glm::dvec3 size = whole.high - whole.low;
        m_quanta = static_cast<float>(std::min(8.0, 65000 / std::max({size.x, size.y, size.z})));
        // Detour moves a query into the tile's box, where without a margin it would find far polygons.
        const double margin = std::ceil(4 / m_quanta);
        m_origin = glm::floor(whole.low - margin);
        addTreeOver(m_bounds);

        const std::size_t groundCount = m_tile.pieces.size();
        ByteWriter header{"VAND"};
        header.put32(detourTileVersion, m_tile.cell.x, m_tile.cell.y, m_tile.layer, 0, m_polygonCount,
                     m_vertexCount, m_linkCount, groundCount, m_detailVertexCount, m_triangleCount,
                     2 * groundCount - 1, m_tile.connections.size(), groundCount);
        header.putFloats(m_mesh.source.agent.height, m_mesh.source.agent.radius, m_mesh.climb);
        header.putPoint(m_origin);
        header.putPoint(glm::ceil(whole.high + margin));
        header.putFloats(m_quanta);
        return header.bytes + m_vertices.bytes + m_polygons.bytes +
               std::string(m_linkCount * detourLinkSize, '\0') + m_details.bytes + m_detailVertices.bytes +
               m_triangles.bytes + m_tree.bytes + m_connections.bytes;
    }

private:
    struct Bounds {
        glm::dvec3 low{std::numeric_limits<double>::max()};
        glm::dvec3 high{std::numeric_limits<double>::lowest()};
        std::size_t polygon = 0;

        void add(const glm::dvec3& point)
        {
            low = glm::min(low, point);
            high = glm::max(high, point);
        }
    };

    using Neighbours = std::array<std::uint32_t, mostDetourCorners>;

    static Bounds boundsOf(std::span<const Bounds> parts)
    {
        Bounds whole;
        for (const Bounds& part : parts) {
            whole.add(part.low);
            whole.add(part.high);
        }
        return whole;
    }

    void addPolygon(std::span<const glm::dvec3> corners, const Neighbours& neighbours, int flags,
                    int areaAndType)
    {
        m_polygons.put32(0);
        for (std::size_t i = 0; i < mostDetourCorners; ++i)
            m_polygons.put16(i < corners.size() ? m_vertexCount + i : 0);
        for (const std::uint32_t neighbour : neighbours)
            m_polygons.put16(neighbour);
        m_polygons.put16(flags);
        m_polygons.put8(corners.size(), areaAndType);
        for (const glm::dvec3& corner : corners)
            m_vertices.putPoint(corner);
        m_vertexCount += corners.size();
        ++m_polygonCount;
    }

    [[nodiscard]] std::uint32_t neighbourAcross(PolygonId id, std::size_t side) const
    {
        constexpr std::uint32_t inAnotherTile = 0x8000;
        const PolygonId other = m_mesh.pieces[id].neighbours[side];
        if (other == noPolygon)
            return 0;
        if (m_layout.slots[other].tile == m_number)
            return m_layout.slots[other].index + 1;
        if (m_mesh.unsafePortals.contains({id, side}))
            return 0;
        return inAnotherTile | detourSideToward(m_mesh.squares[other] - m_mesh.squares[id]);
    }

    /// Detour's polygons run the other way round.
    void addPiece(PolygonId id)
    {
        const ConvexShape& shape = m_mesh.pieces[id].shape;
        const GameMesh::Polygon& polygon = m_mesh.polygonOf(id);
        const std::size_t count = shape.size();
        Bounds bounds{.polygon = m_polygonCount};
        std::vector<glm::dvec3> corners;
        Neighbours neighbours{};
        for (std::size_t i = 0; i < count; ++i) {
            corners.push_back(polygon.ground.cornerOf(shape, count - 1 - i));
            bounds.add(corners.back());
            neighbours[i] = neighbourAcross(id, (2 * count - 2 - i) % count);
            m_linkCount += neighbours[i] != 0 ? 1 : 0;
        }
        addPolygon(corners, neighbours,
                   detourWalkFlag | (m_mesh.pieces[id].doors.empty() ? 0 : detourDoorFlag),
                   m_areas.areaFor(polygon.cost));

        const std::vector<GroundPatch> patches = patchesUnder(shape, polygon.ground).value();
        const std::size_t firstVertex = m_detailVertexCount;
        const std::size_t firstTriangle = m_triangleCount;
        if (bounds.low.y == bounds.high.y && std::ranges::all_of(patches, [&](const GroundPatch& patch) {
                return patch.height == bounds.low.y;
            })) {
            addFan(0, std::vector(count, true));
        } else {
            for (const GroundPatch& patch : patches)
                addPatch(patch, shape, count + m_detailVertexCount - firstVertex, bounds);
        }
        m_details.put32(firstVertex, firstTriangle);
        m_details.put8(m_detailVertexCount - firstVertex, m_triangleCount - firstTriangle, 0, 0);
        m_bounds.push_back(bounds);
    }

    void addPatch(const GroundPatch& patch, const ConvexShape& piece, std::size_t firstCorner, Bounds& bounds)
    {
        const ConvexShape reversed(patch.shape.rbegin(), patch.shape.rend());
        std::vector<bool> isOuter;
        for (std::size_t i = 0; i < reversed.size(); ++i) {
            const glm::dvec3 corner(reversed[i].x, patch.height, reversed[i].y);
            m_detailVertices.putPoint(corner);
            bounds.add(corner);
            isOuter.push_back(depthInShape(piece, (reversed[i] + reversed[(i + 1) % reversed.size()]) / 2.0) <
                              1e-6);
        }
        m_detailVertexCount += reversed.size();
        addFan(firstCorner, isOuter);
    }

    /// Detour finds the nearest point of a polygon on the sides that are marked as outer.
    void addFan(std::size_t first, const std::vector<bool>& isOuter)
    {
        const std::size_t last = isOuter.size() - 1;
        for (std::size_t i = 1; i < last; ++i, ++m_triangleCount) {
            const int marks = (i == 1 && isOuter[0] ? 1 : 0) | (isOuter[i] ? 4 : 0) |
                              (i + 1 == last && isOuter[last] ? 16 : 0);
            m_triangles.put8(first, first + i, first + i + 1, marks);
        }
    }

    void addConnection(const DetourConnection& connection)
    {
        constexpr int offMeshType = 1 << 6;
        const glm::ivec2 landing = m_layout.tiles[m_layout.slots[connection.to.polygon].tile].cell;
        m_connections.putPoint(connection.from.point);
        m_connections.putPoint(connection.to.point);
        m_connections.putFloats(
            std::min(reachFromEnd(connection.from.point), reachFromEnd(connection.to.point)));
        m_connections.put16(m_polygonCount);
        m_connections.put8(0, detourSideToward(landing - m_tile.cell));
        m_connections.put32(connection.arc);
        addPolygon(std::array{connection.from.point, connection.to.point}, {}, connection.flags,
                   offMeshType | m_areas.areaFor(connection.cost));
        m_linkCount += 3; // To its start and back, and to its end.
    }

    /// Depth first. A leaf holds its polygon, and a branch minus the number of nodes that it spans.
    void addTreeOver(std::span<Bounds> parts)
    {
        const Bounds whole = boundsOf(parts);
        const glm::ivec3 low = glm::floor((whole.low - m_origin) * m_quanta);
        const glm::ivec3 high = glm::ceil((whole.high - m_origin) * m_quanta);
        m_tree.put16(low.x, low.y, low.z, high.x, high.y, high.z);
        if (parts.size() == 1) {
            m_tree.put32(parts.front().polygon);
            return;
        }
        m_tree.put32(1 - 2 * static_cast<int>(parts.size()));
        const glm::ivec3 size = high - low;
        const int axis = size.x >= std::max(size.y, size.z) ? 0 : size.z >= size.y ? 2 : 1;
        const std::size_t half = parts.size() / 2;
        std::ranges::nth_element(
            parts, parts.begin() + static_cast<std::ptrdiff_t>(half), {},
            [axis](const Bounds& part) { return std::pair(part.low[axis] + part.high[axis], part.polygon); });
        addTreeOver(parts.first(half));
        addTreeOver(parts.subspan(half));
    }

    const DetourMesh& m_mesh;
    const DetourLayout& m_layout;
    const DetourAreas& m_areas;
    const DetourLayout::Tile& m_tile;
    std::uint32_t m_number;

    ByteWriter m_vertices;
    ByteWriter m_polygons;
    ByteWriter m_details;
    ByteWriter m_detailVertices;
    ByteWriter m_triangles;
    ByteWriter m_tree;
    ByteWriter m_connections;
    std::size_t m_vertexCount = 0;
    std::size_t m_polygonCount = 0;
    std::size_t m_linkCount = 1; ///< Detour writes to the last link even if it needs none.
    std::size_t m_detailVertexCount = 0;
    std::size_t m_triangleCount = 0;
    std::vector<Bounds> m_bounds;
    glm::dvec3 m_origin{0};
    double m_quanta = 1; ///< The tree's units in a voxel.
};

} // namespace

std::string encodeDetourTile(const DetourMesh& mesh, const DetourLayout& layout, const DetourAreas& areas,
                             std::uint32_t tile)
{
    return DetourTileWriter(mesh, layout, areas, tile).write();
}

} // namespace waywright
