#include "core/exchange/surface_mesh.h"

#include "core/base/named.h"
#include "core/base/text.h"
#include "core/exchange/planet_surface.h"
#include "core/voxel/mesher.h"
#include "core/worlds/planet/navigation/planet.h"

#include "core/exchange/surface_markers.h"
#include "core/exchange/watertight_quads.h"
#include "core/worlds/planet/navigation/structure_shapes.h"
#include "core/worlds/planet/planet_ground.h"
#include "core/worlds/side/navigation/grown_rings.h"
#include "core/worlds/side/side_ground.h"

#include <fmt/core.h>
#include <glm/geometric.hpp>

namespace waywright {
namespace {

constexpr std::size_t mostExportedQuads = 1 << 23;

/// One side of the box from `low` to `high`, after `place` has moved its corners.
template <typename Place>
SurfaceMesh::Face sideOfBox(const glm::dvec3& low, const glm::dvec3& high, int axis, bool positive,
                            const Place& place)
{
    const int u = (axis + (positive ? 1 : 2)) % 3;
    const int v = 3 - axis - u;
    std::array<glm::dvec3, 4> corners{};
    for (int i = 0; i < 4; ++i) {
        glm::dvec3 corner = positive ? high : low;
        corner[u] = i == 1 || i == 2 ? high[u] : low[u];
        corner[v] = i >= 2 ? high[v] : low[v];
        corners[i] = place(corner);
    }
    const glm::dvec3 normal = glm::normalize(glm::cross(corners[1] - corners[0], corners[3] - corners[0]));
    // Adding zero turns -0 into 0.
    const auto stored = [](const glm::dvec3& vector) { return glm::vec3(vector + 0.0); };
    return {{stored(corners[0]), stored(corners[1]), stored(corners[2]), stored(corners[3])}, stored(normal)};
}

std::size_t addPaint(SurfaceMesh& mesh, const std::string& name, std::uint32_t color)
{
    mesh.paints.push_back({unusedName(asOneWord(name), namesOf(mesh.paints)), color});
    return mesh.paints.size() - 1;
}

std::vector<SurfaceMesh::Face> sidesOf(std::span<const Obb> boxes, const glm::dmat3& toFile)
{
    std::vector<SurfaceMesh::Face> faces;
    for (const Obb& box : boxes) {
        const auto place = [&](const glm::dvec3& point) { return toFile * (box.centre + box.axes * point); };
        for (int side = 0; side < 6; ++side)
            faces.push_back(sideOfBox(-box.halfSize, box.halfSize, side / 2, side % 2 == 1, place));
    }
    return faces;
}

using Collision = SurfaceMesh::Object::Collision;

SurfaceMesh::Object objectOfFaces(std::vector<SurfaceMesh::Face> faces, Collision collision)
{
    return {.parts = {{0, std::move(faces)}}, .collision = collision};
}

/// It has its origin at the box's centre, so that it can turn there.
SurfaceMesh::Object objectOfBox(const Obb& box, const glm::dmat3& toFile, bool collides)
{
    SurfaceMesh::Object object = objectOfFaces(sidesOf(std::array{Obb{glm::dvec3(0), box.halfSize}}, toFile),
                                               collides ? Collision::Convex : Collision::None);
    object.position = toFile * box.centre;
    object.axes = toFile * box.axes * glm::inverse(toFile);
    return object;
}

/// Each is an object of its own, so that a game can move a door or remove a building. Those of one colour
/// share a paint, whose name starts with `noun`.
template <typename Thing, typename ObjectOf>
void addObjects(SurfaceMesh& mesh, const std::vector<Thing>& things, std::string_view noun,
                const ObjectOf& objectOf)
{
    std::map<std::uint32_t, std::size_t> paints;
    std::vector<std::string> names = namesOf(mesh.objects);
    for (const Thing& thing : things) {
        SurfaceMesh::Object object = objectOf(thing);
        if (object.parts.front().faces.empty())
            continue;
        if (!paints.contains(thing.color))
            paints[thing.color] = addPaint(mesh, fmt::format("{}_{:06x}", noun, thing.color), thing.color);
        object.name = names.emplace_back(unusedName(asOneWord(thing.name), names));
        object.parts.front().paint = paints[thing.color];
        object.extras = extrasOf(thing.properties, factsOf(noun, thing.name));
        mesh.objects.push_back(std::move(object));
    }
}

Result<SurfaceMesh> surfaceOfPlanet(const Level& level, const glm::dmat3& toFile, Progress* progress)
{
    const Planet& planet = *planetIn(level);
    SurfaceMesh mesh{
        .objects = {
            {.name = asOneWord(level.name), .collision = Collision::Faces, .extras = level.properties}}};
    auto [land, seaBed] = landAndSeaBedOf(planet, toFile);
    if (!land.empty())
        mesh.objects[0].parts.push_back({addPaint(mesh, "land", 0x7fa35c), std::move(land)});
    if (!seaBed.empty())
        mesh.objects[0].parts.push_back({addPaint(mesh, "sea_bed", 0x3b6ea5), std::move(seaBed)});
    if (!proceed(progress, 1, 2))
        return failure({}, "cancelled");
    addObjects(mesh, level.structures, "structure", [&](const Structure& structure) {
        if (structure.kind == Structure::Kind::Road)
            return objectOfFaces(ribbonOf(structure, planet, toFile), Collision::None);
        const std::vector<Obb> boxes = boxesOf(structure, planet);
        return structure.isLine() ? objectOfFaces(sidesOf(boxes, toFile), Collision::Faces)
                                  : objectOfBox(boxes.front(), toFile, true);
    });
    return mesh;
}

std::vector<SurfaceMesh::Face> prismOf(const SideShape& shape, const glm::dmat3& toFile)
{
    constexpr double front = 0.5;
    std::vector<SurfaceMesh::Face> faces;
    if (shape.kind == SideShape::Kind::Backdrop)
        return faces;
    const std::vector<Ring> rings = unitedRings(std::span(&shape, 1), {shape.kind});
    const auto inFront = [&](const glm::dvec2& point) { return glm::dvec3(point, front); };
    const auto behind = [&](const glm::dvec2& point) { return glm::dvec3(point, -front); };
    const auto add = [&](const glm::dvec3& a, const glm::dvec3& b, const glm::dvec3& c) {
        if (glm::cross(b - a, c - a) != glm::dvec3(0))
            faces.push_back(triangleThrough({a, b, c}, toFile));
    };
    for (const auto& [a, b, c] : triangulateRings(rings)) {
        add(inFront(a), inFront(b), inFront(c));
        add(behind(a), behind(c), behind(b));
    }
    for (const auto& [from, to] : segmentsOf(rings)) {
        add(inFront(from), behind(from), behind(to));
        add(inFront(from), behind(to), inFront(to));
    }
    return faces;
}

Result<SurfaceMesh> surfaceOfVoxels(const Level& level, const glm::dmat3& toFile, Progress* progress)
{
    std::vector<QuadCorners> quads;
    std::vector<MaterialId> materials;
    std::size_t chunksDone = 0;
    for (const VoxelMap::Entry& entry : level.voxels.chunks()) {
        if (!proceed(progress, chunksDone++, level.voxels.chunks().size()))
            return failure({}, "cancelled");
        for (const Quad& quad : meshChunk(level.voxels, entry.coord)) {
            const CellBox cells = quad.cells().moved(entry.coord.corner());
            const auto corners =
                sideOfBox(cells.min, cells.max, quad.axis, quad.positive, std::identity()).corners;
            quads.push_back({corners[0], corners[1], corners[2], corners[3]});
            materials.push_back(quad.material);
        }
        if (quads.size() > mostExportedQuads)
            return failure({},
                           fmt::format("the mesh of {} has more than {} quads, the limit; export a zone at "
                                       "a time",
                                       level.name, mostExportedQuads));
    }

    std::map<MaterialId, std::vector<SurfaceMesh::Face>> faces;
    forEachWatertightTriangle(quads, [&](std::size_t quad, const std::array<glm::ivec3, 3>& corners) {
        const auto inUnits = [&](int i) { return level.scale.toUnits(glm::dvec3(corners[i])); };
        faces[materials[quad]].push_back(triangleThrough({inUnits(0), inUnits(1), inUnits(2)}, toFile));
    });
    SurfaceMesh mesh;
    if (!faces.empty())
        mesh.objects.push_back(
            {.name = asOneWord(level.name), .collision = Collision::Faces, .extras = level.properties});
    for (auto& [id, ofMaterial] : faces) {
        const Material* found = findMaterial(level.materials, id);
        const Material material = found != nullptr ? *found : Material{.name = "unknown"};
        mesh.objects.back().parts.push_back(
            {addPaint(mesh, material.name, material.color), std::move(ofMaterial)});
    }
    addObjects(mesh, level.props, "prop", [&](const Prop& prop) {
        return objectOfBox(prop.box(), toFile, prop.blocksMovement || prop.isWalkable);
    });
    return mesh;
}

} // namespace

Result<SurfaceMesh> surfaceOf(const Level& level, const glm::dmat3& toFile, Progress* progress)
{
    if (isSideView(level)) {
        SurfaceMesh mesh;
        addObjects(mesh, shapesIn(level), "shape", [&](const SideShape& shape) {
            const bool holds =
                shape.kind == SideShape::Kind::Solid || shape.kind == SideShape::Kind::Platform;
            return objectOfFaces(prismOf(shape, toFile), holds ? Collision::Faces : Collision::None);
        });
        return mesh;
    }
    return planetIn(level) ? surfaceOfPlanet(level, toFile, progress)
                           : surfaceOfVoxels(level, toFile, progress);
}

SurfaceMesh::Face triangleThrough(const std::array<glm::dvec3, 3>& corners, const glm::dmat3& toFile)
{
    // Adding zero turns -0 into 0.
    const auto stored = [](const glm::dvec3& vector) { return glm::vec3(vector + 0.0); };
    const glm::dvec3 normal = toFile * glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
    return {{stored(toFile * corners[0]), stored(toFile * corners[1]), stored(toFile * corners[2])},
            stored(glm::normalize(normal)),
            3};
}

std::string asOneWord(std::string name)
{
    std::ranges::replace_if(
        name, [](unsigned char letter) { return letter <= ' ' || letter == '#' || letter == '\\'; }, '_');
    return name.empty() ? "_" : name;
}

} // namespace waywright
