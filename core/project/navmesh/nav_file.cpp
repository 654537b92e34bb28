#include "core/project/navmesh/nav_file.h"

#include "core/base/bytes.h"

#include <map>

namespace waywright {
namespace {

constexpr int navFileVersion = 1;

std::array<int, 3> inThousandths(const glm::dvec3& point)
{
    const glm::ivec3 rounded = glm::round(point * double{latticeUnit});
    return {rounded.x, rounded.y, rounded.z};
}

} // namespace

std::string encodeNavFile(const GameMesh& mesh)
{
    ByteWriter vertices;
    ByteWriter polygons;
    ByteWriter corners;
    ByteWriter links;
    ByteWriter heights;
    std::map<std::array<int, 3>, std::size_t> vertexNumbers;
    std::size_t cornerCount = 0;
    std::size_t heightCount = 0;
    for (const GameMesh::Polygon& polygon : mesh.polygons) {
        const GroundHeights& ground = polygon.ground;
        polygons.put32(cornerCount, polygon.shape.size());
        polygons.putFloats(polygon.cost);
        polygons.put32(polygon.region, polygon.surface, ground.first.x, ground.lowest, ground.first.y,
                       ground.size.x, ground.size.y, heightCount);
        for (std::size_t i = 0; i < polygon.shape.size(); ++i) {
            const auto point = inThousandths(ground.cornerOf(polygon.shape, i));
            const auto [entry, isNew] = vertexNumbers.emplace(point, vertexNumbers.size());
            if (isNew)
                vertices.put32(point[0], point[1], point[2]);
            corners.put32(entry->second, polygon.neighbours[i]);
        }
        for (const std::uint16_t rise : ground.rises)
            heights.put16(rise);
        cornerCount += polygon.shape.size();
        heightCount += ground.rises.size();
    }
    for (const NavMesh::Arc& arc : mesh.arcs) {
        for (const MeshPlace& end : {arc.from, arc.to}) {
            const auto point = inThousandths(end.point);
            links.put32(end.polygon, point[0], point[1], point[2]);
        }
        links.putFloats(arc.cost);
        links.put32(arc.kind, arc.link);
    }

    ByteWriter header{"WNAV"};
    header.put32(navFileVersion, vertexNumbers.size(), mesh.polygons.size(), cornerCount, mesh.arcs.size(),
                 heightCount);
    return header.bytes + vertices.bytes + polygons.bytes + corners.bytes + links.bytes + heights.bytes;
}

} // namespace waywright
