#include "core/worlds/planet/terrain_format.h"

#include "core/base/bytes.h"
#include "core/base/hash.h"
#include "core/storage/files/packed_file.h"
#include "core/worlds/planet/navigation/planet.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

namespace waywright {

namespace {

constexpr std::size_t bytesInWord = 4;
constexpr std::size_t bytesInFace = 3 * bytesInWord;
constexpr std::size_t bytesInVertex = 3 * sizeof(double);
constexpr PackedFormat facesFormat{"WWPF", "file of faces", bytesInWord + mostPlanetFaces* bytesInFace};
constexpr PackedFormat patchFormat{"WWPV", "patch of vertices", bytesInWord + verticesInPatch* bytesInVertex};

struct StoredFaces {
    std::size_t vertexCount = 0;
    std::vector<Globe::Index> corners;
};

std::size_t patchCountFor(std::size_t vertexCount)
{
    return (vertexCount + verticesInPatch - 1) / verticesInPatch;
}

/// Empty if the globe has no such patch.
std::span<const glm::dvec3> verticesOfPatch(const Globe& globe, std::size_t patch)
{
    const auto rest = globe.vertices().subspan(std::min(patch * verticesInPatch, globe.vertices().size()));
    return rest.first(std::min(verticesInPatch, rest.size()));
}

std::string contentOfFaces(const Globe& globe)
{
    std::string content;
    appendWord(content, globe.vertices().size());
    // Differences repeat across a regular mesh, and so compress far better than the numbers do.
    Globe::Index previous = 0;
    for (const Globe::Index corner : globe.corners())
        appendWord(content, corner - std::exchange(previous, corner));
    return content;
}

std::string contentOfPatch(const Globe& globe, std::size_t patch)
{
    std::string content;
    appendWord(content, patch);
    for (const glm::dvec3& vertex : verticesOfPatch(globe, patch)) {
        for (int axis = 0; axis < 3; ++axis) {
            appendWord<8>(content, std::bit_cast<std::uint64_t>(vertex[axis]));
        }
    }
    return content;
}

Result<std::string> readPacked(const PackedFormat& format, const SourceFolder& folder,
                               const std::string& file)
{
    // What does not compress grows a little.
    return folder.read(file, format.largestContent + (1 << 20)).and_then([&](const std::string& bytes) {
        return format.unpack(bytes, textOf(folder.pathTo(file)));
    });
}

Result<StoredFaces> loadFaces(const SourceFolder& folder, const std::string& file)
{
    const Path path = folder.pathTo(file);
    const auto content = readPacked(facesFormat, folder, file);
    if (!content)
        return failure(content.error());
    if (content->size() % bytesInFace != bytesInWord)
        return facesFormat.damaged(textOf(path), "it ends inside a face");
    StoredFaces faces{wordAt(*content, 0)};
    faces.corners.reserve(content->size() / bytesInWord);
    Globe::Index corner = 0;
    for (std::size_t offset = bytesInWord; offset < content->size(); offset += bytesInWord) {
        corner += wordAt(*content, offset);
        if (corner >= faces.vertexCount)
            return facesFormat.damaged(textOf(path), "a face has a vertex that does not exist");
        faces.corners.push_back(corner);
    }
    return faces;
}

/// Appends the next patch to `vertices`, of which there are to be `vertexCount`.
Result<void> loadPatch(const SourceFolder& folder, const std::string& file, std::size_t vertexCount,
                       std::vector<glm::dvec3>& vertices)
{
    const Path path = folder.pathTo(file);
    const auto content = readPacked(patchFormat, folder, file);
    if (!content)
        return failure(content.error());
    if (content->size() % bytesInVertex != bytesInWord)
        return patchFormat.damaged(textOf(path), "it ends inside a vertex");
    if (const std::size_t wanted = vertices.size() / verticesInPatch; wordAt(*content, 0) != wanted)
        return failureIn(path,
                         fmt::format("this file holds patch {}, not patch {}", wordAt(*content, 0), wanted));
    if (const std::size_t wanted = std::min(verticesInPatch, vertexCount - vertices.size());
        content->size() / bytesInVertex != wanted)
        return failureIn(
            path, fmt::format("this patch has {} vertices, and the faces need {}; is it another planet's?",
                              content->size() / bytesInVertex, wanted));
    const auto numberAt = [&](std::size_t offset) {
        return std::bit_cast<double>(wordAt<std::uint64_t>(*content, offset));
    };
    for (std::size_t offset = bytesInWord; offset < content->size(); offset += bytesInVertex)
        vertices.emplace_back(numberAt(offset), numberAt(offset + sizeof(double)),
                              numberAt(offset + 2 * sizeof(double)));
    return {};
}

/// Moves each vertex of the lost patches to the middle of its neighbours, until they settle like a soap film.
void stretchOverLost(const std::map<std::size_t, Error>& lost, std::span<const Globe::Index> corners,
                     std::vector<glm::dvec3>& vertices)
{
    constexpr int rounds = 600;
    constexpr double overshoot = 1.7;
    std::vector<std::vector<Globe::Index>> neighbours(vertices.size());
    for (Globe::Index edge = 0; edge < corners.size(); ++edge) {
        if (lost.contains(corners[edge] / verticesInPatch))
            neighbours[corners[edge]].push_back(corners[Globe::next(edge)]);
    }
    for (int round = 0; round < rounds; ++round) {
        for (std::size_t vertex = 0; vertex < vertices.size(); ++vertex) {
            glm::dvec3 sum{0};
            double height = 0;
            int placed = 0;
            for (const Globe::Index other : neighbours[vertex]) {
                if (const double length = glm::length(vertices[other]); length > 0) {
                    sum += vertices[other] / length;
                    height += length;
                    ++placed;
                }
            }
            if (glm::length(sum) == 0)
                continue;
            const glm::dvec3 middle = glm::normalize(sum) * (height / placed);
            const bool isPlaced = vertices[vertex] != glm::dvec3(0);
            vertices[vertex] = isPlaced ? glm::mix(vertices[vertex], middle, overshoot) : middle;
        }
    }
}

TerrainReference readTerrainReference(const Field& field)
{
    if (!staysInside(field.text()))
        field.fail("a terrain file must be inside the level's folder, named with '/' and no '..'");
    return {field.text(), field.origin()};
}

std::vector<TerrainReference> readPatchList(const Field& list)
{
    std::map<int, Field> items;
    for (const Field& item : list.items()) {
        item.allowKeys({"patch", "file"});
        const int number = item.required("patch").integer(0, 0, mostPlanetFaces / verticesInPatch);
        if (const auto [first, isNew] = items.try_emplace(number, item); !isNew)
            item["patch"].fail(fmt::format("line {} also lists patch {}; keep one of the two",
                                           first->second.origin().line, number));
    }
    std::vector<TerrainReference> patches;
    for (const auto& [number, item] : items) {
        if (number != std::ssize(patches))
            item["patch"].fail(fmt::format("patch {} is missing before this one", patches.size()));
        patches.push_back(readTerrainReference(item.required("file")));
    }
    return patches;
}

} // namespace

TerrainList readTerrainList(const Field& level)
{
    TerrainList list;
    list.seaLevel = level.required("sea_level").number(0, -HUGE_VAL, HUGE_VAL);
    if (list.seaLevel <= 0 || list.seaLevel > largestSeaLevel)
        level["sea_level"].failAsNot(
            fmt::format("the sea's distance from the centre, above 0 and up to {:.0f}", largestSeaLevel));
    const Field terrain = level["terrain"];
    if (terrain.isEmpty())
        level["kind"].fail("a planet needs a 'terrain'; make one with 'waywright import --kind planet'");
    terrain.allowKeys({"faces", "patches"});
    list.faces = readTerrainReference(terrain.required("faces"));
    list.patches = readPatchList(terrain.required("patches"));
    list.origin = terrain.keyOrigin();
    return list;
}

Data writeTerrainList(const TerrainList& list)
{
    // Each `patch` line stays the same, so git merges changes to neighbouring patches.
    Data patches = Data::list();
    for (const TerrainReference& patch : list.patches)
        patches.append(Data::map()
                           .add("patch", Data::ofNumber(static_cast<double>(patches.children.size())))
                           .add("file", Data::ofText(patch.file)));
    return Data::map().add("faces", Data::ofText(list.faces.file)).add("patches", std::move(patches));
}

Result<SharedPlanet> loadTerrain(const TerrainList& list, const SourceFolder& folder, Progress* progress,
                                 std::map<std::size_t, Error>* lost)
{
    auto faces = loadFaces(folder, list.faces.file);
    if (!faces)
        return failure(list.faces.origin, faces.error().toString());
    if (const std::size_t wanted = patchCountFor(faces->vertexCount); list.patches.size() != wanted)
        return failure(list.origin,
                       fmt::format("the faces have {} vertices, so 'patches' must list {}, not {}",
                                   faces->vertexCount, wanted, list.patches.size()));
    std::vector<glm::dvec3> vertices;
    for (const TerrainReference& patch : list.patches) {
        if (!proceed(progress, vertices.size(), faces->vertexCount))
            return failure({}, "cancelled");
        const auto loaded = loadPatch(folder, patch.file, faces->vertexCount, vertices);
        if (loaded)
            continue;
        if (lost == nullptr)
            return failure(patch.origin, loaded.error().toString());
        (*lost)[vertices.size() / verticesInPatch] = {patch.origin, loaded.error().toString()};
        vertices.resize(std::min(vertices.size() + verticesInPatch, faces->vertexCount), glm::dvec3(0));
    }
    if (lost != nullptr && !lost->empty()) {
        // Beyond this there is too little left to guess from, and trying would take long.
        constexpr std::size_t mostLost = 16;
        if (lost->size() > std::min(mostLost, list.patches.size() / 2))
            return failure(lost->begin()->second);
        stretchOverLost(*lost, faces->corners, vertices);
    }
    auto globe = Globe::fromFaces(std::move(vertices), std::move(faces->corners));
    if (!globe)
        return failure(list.origin, "these files do not make a planet: " + globe.error().message);
    return SharedPlanet(Planet(std::move(*globe), list.seaLevel));
}

bool haveSamePatch(const Planet& a, const Planet& b, std::size_t patch)
{
    return a.globe().vertices().size() == b.globe().vertices().size() &&
           std::ranges::equal(verticesOfPatch(a.globe(), patch), verticesOfPatch(b.globe(), patch));
}

std::string patchFileName(const Planet& planet, std::size_t patch)
{
    return fmt::format("{}-{:016x}{}", patch,
                       Hasher().addBytes(contentOfPatch(planet.globe(), patch)).value(), patchExtension);
}

TerrainList storeTerrain(const SharedPlanet& planet, const std::string& prefix, const Planet* earlier,
                         const TerrainList* earlierList, GroundFiles& files)
{
    const Globe& globe = planet->globe();
    TerrainList list{planet->seaLevel()};
    const bool hasSameFaces = earlier != nullptr &&
                              earlier->globe().vertices().size() == globe.vertices().size() &&
                              std::ranges::equal(earlier->globe().corners(), globe.corners());
    list.faces.file = hasSameFaces
                          ? earlierList->faces.file
                          : fmt::format("{}all-{:016x}{}", prefix,
                                        Hasher().addBytes(contentOfFaces(globe)).value(), facesExtension);
    files[list.faces.file] = [planet] { return facesFormat.pack(contentOfFaces(planet->globe())); };
    for (std::size_t patch = 0; patch < patchCountFor(globe.vertices().size()); ++patch) {
        const bool isSame = hasSameFaces && haveSamePatch(*earlier, *planet, patch);
        list.patches.push_back(
            {isSame ? earlierList->patches[patch].file : prefix + patchFileName(*planet, patch)});
        files[list.patches.back().file] = [planet, patch] {
            return patchFormat.pack(contentOfPatch(planet->globe(), patch));
        };
    }
    return list;
}

} // namespace waywright
