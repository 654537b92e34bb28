#include "core/base/named.h"
#include "core/base/text.h"
#include "core/exchange/exporters.h"
#include "core/exchange/importers.h"
#include "core/exchange/opening.h"
#include "core/exchange/surface_mesh.h"
#include "core/geometry/heading.h"
#include "core/level/templates.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"
#include "tests/support/worlds.h"

#include <assimp/Importer.hpp>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <glm/gtc/quaternion.hpp>
#include <nlohmann/json.hpp>

namespace waywright {
namespace {

bool haveSameVoxelsAndColors(const Level& a, const Level& b)
{
    const auto isSameChunk = [](const VoxelMap::Entry& one, const VoxelMap::Entry& other) {
        return one.coord == other.coord &&
               one.chunk->octree().serialize() == other.chunk->octree().serialize();
    };
    return std::ranges::equal(a.voxels.chunks(), b.voxels.chunks(), isSameChunk) &&
           std::ranges::all_of(b.materials, [&](const Material& material) {
               return findMaterial(a.materials, material.id)->color == material.color;
           });
}

Project projectAroundLevel(Level level)
{
    Project project;
    project.put(std::move(level));
    return project;
}

/// Like itself under no mirror or turn, with numbers that scale badly.
Level lopsidedYard()
{
    Level level = starterLevel("yard");
    VoxelEdit edit;
    edit.fill({{-70, 0, 2}, {9, 1, 7}}, 2);
    edit.fill({{3, 1, 4}, {5, 4, 5}}, 1);
    level.voxels = std::move(edit).finish();
    level.spawns = {{.name = "player", .at = {1.0 / 3, 1, 5.5}, .facing = 100.0 / 3}};
    level.routes = {{"round", Route::Mode::Loop, {{{-2.5, 1, 3.5}, 1, 270}}}};
    level.zones = {{"tower", {{3, 1, 4}, {5, 4, 5}}}, {"west", {{-70, 0, 0}, {-60, 9, 9}}}};
    level.props = {{.name = "crate", .at = {-5, 2, 4}, .size = {1, 2, 3}, .rotation = {10, 200, 30}},
                   {.name = "ramp", .at = {-60, 2, 4}, .rotation = {-20, 35, 5}}};
    return level;
}

/// What Assimp finds in a mesh file.
struct ReadBack {
    std::map<std::string, std::vector<glm::dvec3>> vertices; ///< By material.
    double volume = 0;                                       ///< Positive if the faces look outwards.
    bool normalsAgree = true;

    explicit ReadBack(const Path& path)
    {
        Assimp::Importer reader;
        const aiScene* scene =
            reader.ReadFile(textOf(path), aiProcess_Triangulate | aiProcess_PreTransformVertices |
                                              aiProcess_ValidateDataStructure);
        QVERIFY2(scene != nullptr, reader.GetErrorString());
        const auto vectorOf = [](const aiVector3D& v) { return glm::dvec3(v.x, v.y, v.z); };
        for (const aiMesh* mesh : std::span(scene->mMeshes, scene->mNumMeshes)) {
            for (const aiFace& face : std::span(mesh->mFaces, mesh->mNumFaces)) {
                glm::dmat3 corners(0);
                for (int i = 0; i < 3; ++i) {
                    corners[i] = vectorOf(mesh->mVertices[face.mIndices[i]]);
                    vertices[scene->mMaterials[mesh->mMaterialIndex]->GetName().C_Str()].push_back(
                        corners[i]);
                }
                volume += glm::determinant(corners) / 6;
                if (corners[0] == corners[1])
                    continue;
                const glm::dvec3 front =
                    glm::normalize(glm::cross(corners[1] - corners[0], corners[2] - corners[0]));
                normalsAgree =
                    normalsAgree && glm::dot(front, vectorOf(mesh->mNormals[face.mIndices[0]])) > 0.999;
            }
        }
    }
};

/// What an engine does to a mesh file's vertex as it imports it.
glm::dvec3 afterImportInto(EnginePreset engine, MeshFormat format, const glm::dvec3& v)
{
    if (engine == EnginePreset::Unreal)
        return format == MeshFormat::Obj ? glm::dvec3(v.x, -v.y, v.z) : glm::dvec3(v.x, v.z, v.y) * 100.0;
    return engine == EnginePreset::Unity ? glm::dvec3(-v.x, v.y, v.z) : v;
}

glm::dvec3 forwardIn(EnginePreset engine, double yaw)
{
    const double sine = std::sin(glm::radians(yaw));
    const double cosine = std::cos(glm::radians(yaw));
    if (engine == EnginePreset::Unreal)
        return {cosine, sine, 0};
    return glm::dvec3(sine, 0, cosine) * (engine == EnginePreset::Unity ? 1.0 : -1.0);
}

void checkAgreementIn(EnginePreset engine, MeshFormat format)
{
    Scratch scratch;
    const Level level = lopsidedYard();
    QCOMPARE(errorOf(exportProject(projectAroundLevel(level), scratch.path(), {{engine, 0.3}, format})),
             "no error");
    ReadBack mesh(scratch.path(format == MeshFormat::Obj ? "meshes/yard.obj" : "meshes/yard.glb"));
    QVERIFY(mesh.volume > 0 && mesh.normalsAgree);
    const auto hasVertex = [&](const std::string& material, const glm::dvec3& point) {
        return std::ranges::any_of(mesh.vertices[material], [&](const glm::dvec3& vertex) {
            return glm::distance(afterImportInto(engine, format, vertex), point) < 1e-3;
        });
    };
    const YamlFile file = readYamlFile(scratch.path("game.yaml")).value();
    const Field yard = Field(file.root, file.name)["levels"]["yard"];
    QVERIFY(hasVertex("stone", yard["zones"]["tower"]["min"].point()));
    QVERIFY(hasVertex("stone", yard["zones"]["tower"]["max"].point()));

    const Field crate = yard["props"].items().front();
    const auto part = [&](int i) { return crate["quaternion"].items().at(i).number(0, -1, 1); };
    const glm::dmat3 axes = glm::mat3_cast(glm::dquat(part(3), part(0), part(1), part(2)));
    for (const glm::dvec3& corner : Obb{crate["at"].point(), crate["size"].point() / 2.0, axes}.corners())
        QVERIFY(hasVertex("prop_b3824f", corner));

    const Field spawn = yard["spawns"].items().front();
    const auto inEngine = [&](const glm::dvec3& v) {
        return afterImportInto(engine, MeshFormat::Glb, v * 0.3);
    };
    QVERIFY(glm::distance(spawn["at"].point(), inEngine(level.spawns[0].at)) < 1e-6);
    QVERIFY(glm::distance(forwardIn(engine, spawn["facing"].number(0, -720, 720)),
                          glm::normalize(inEngine(directionOfHeading(level.spawns[0].facing)))) < 1e-6);

    const Level back = *openPath(scratch.path(), OpenScope::WholeProject).value().project.findLevel("yard");
    QVERIFY(back.props == level.props && back.zones == level.zones && back.routes == level.routes);
    QVERIFY(back.spawns[0].at == level.spawns[0].at && back.spawns[0].facing == level.spawns[0].facing);
}

} // namespace

class ExportTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void referenceScenesMatchTheirTableAndSurviveExport()
    {
        const auto table = readFile(referenceData() / "vox/expected.tsv", 1 << 20);
        if (!table)
            QSKIP("The reference data is missing");
        const auto rows = splitAt(trimmed(*table), '\n');
        QVERIFY(rows.size() > 1);
        for (const std::string_view row : std::span(rows).subspan(1)) {
            const auto cells = splitIntoWords(row);
            const Level level = importLevel(referenceData() / "vox" / pathOf(cells[0])).value();
            const glm::ivec3 size = level.voxels.bounds().size();
            QCOMPARE(level.voxels.solidCount(), std::stoll(std::string(cells[1])));
            for (int axis = 0; axis < 3; ++axis)
                QCOMPARE(size[axis], std::stoi(std::string(cells[2 + axis])));
            Scratch scratch;
            QCOMPARE(errorOf(exportProject(projectAroundLevel(level), scratch.path(), {.writesVox = true})),
                     "no error");
            QVERIFY(haveSameVoxelsAndColors(level,
                                            importLevel(scratch.path("vox/" + level.name + ".vox")).value()));
        }
    }

    void voxKeepsAWideLevelInPlace()
    {
        Level level = lopsidedYard();
        VoxelEdit edit(level.voxels);
        edit.fill({{-301, -7, -600}, {400, -5, -597}}, 3);
        edit.set(VoxelMap::limits.min, 4);
        edit.set(VoxelMap::limits.max - 1, 5);
        level.voxels = std::move(edit).finish();
        Scratch scratch;
        QCOMPARE(errorOf(exportProject(projectAroundLevel(level), scratch.path(), {.writesVox = true})),
                 "no error");
        QVERIFY(haveSameVoxelsAndColors(level, importLevel(scratch.path("vox/yard.vox")).value()));
    }

    void meshesEncloseTheVoxelsAndKeepTheirColours()
    {
        const Level level = lopsidedYard();
        for (const MeshFormat format : {MeshFormat::Glb, MeshFormat::Gltf, MeshFormat::Obj}) {
            Scratch scratch;
            for (const char* folder : {"a", "b"})
                QCOMPARE(errorOf(exportProject(projectAroundLevel(level), scratch.path(folder),
                                               {{.metresPerUnit = 0.5}, format})),
                         "no error");
            QVERIFY(filesUnder(scratch.path("a")) == filesUnder(scratch.path("b")));
            const Path path =
                scratch.path("a/meshes/yard." + std::string(meshFormatNames[static_cast<int>(format)]));
            const ReadBack mesh(path);
            QVERIFY(mesh.normalsAgree && std::abs(mesh.volume * 8 - (79 * 5 + 6 + 6 + 1)) < 1e-2);
            const Level back = importLevel(path, {.voxelSize = 0.5}).value();
            QCOMPARE(findMaterial(back.materials, back.voxels.at({4, 3, 4}))->color,
                     level.materials[0].color);
            QCOMPARE(findMaterial(back.materials, back.voxels.at({-70, 0, 2}))->name, "grass");
        }
    }

    void everyEdgeOfTheGroundIsMetByAnother()
    {
        const SurfaceMesh mesh = surfaceOf(*castleProject().findLevel("castle"), glm::dmat3(1)).value();
        std::map<std::array<float, 6>, int> balance;
        for (const SurfaceMesh::Part& part : mesh.objects.at(0).parts) {
            for (const SurfaceMesh::Face& face : part.faces) {
                QVERIFY(std::abs(glm::length(face.normal) - 1) < 1e-6);
                for (std::size_t i = 0; i < face.cornerCount; ++i) {
                    const glm::vec3 a = face.corners[i];
                    const glm::vec3 b = face.corners[(i + 1) % face.cornerCount];
                    ++balance[{a.x, a.y, a.z, b.x, b.y, b.z}];
                    --balance[{b.x, b.y, b.z, a.x, a.y, a.z}];
                }
            }
        }
        QVERIFY(std::ranges::all_of(balance, [](const auto& edge) { return edge.second == 0; }));
    }

    void propsAndMarkersAreNodesInTheirPlaces()
    {
        Level level = lopsidedYard();
        level.props = {{.name = "water_wheel",
                        .at = {1, 2, 3},
                        .rotation = {0, 90, 0},
                        .properties = Data::map().add("speed", Data::ofNumber(2))}};
        level.places = {{.name = "by_the_wheel",
                         .at = {2, 1, 3},
                         .facing = 90,
                         .properties = Data::map().add("code", Data::ofText("12"))}};
        const auto exported = [&](EnginePreset preset) {
            Scratch scratch;
            exportProject(projectAroundLevel(level), scratch.path(), {{preset, 2}, MeshFormat::Gltf}).value();
            return nlohmann::json::parse(scratch.read("meshes/yard.gltf"));
        };
        const auto nodeIn = [](const nlohmann::json& gltf, const std::string& name) {
            const auto found = std::ranges::find_if(
                gltf["nodes"], [&](const nlohmann::json& node) { return node["name"] == name; });
            return found != gltf["nodes"].end() ? found->dump() : "none";
        };
        const nlohmann::json plain = exported(EnginePreset::None);
        QCOMPARE(
            nodeIn(plain, "water_wheel"),
            R"({"extras":{"speed":2,"waywright":{"kind":"prop","name":"water_wheel"}},"mesh":1,"name":"water_wheel","rotation":[0.0,0.707106781,0.0,0.707106781],"translation":[2.0,4.0,6.0]})");
        QCOMPARE(
            nodeIn(plain, "tower"),
            R"({"extras":{"waywright":{"kind":"zone","name":"tower","size":[4,6,2]}},"name":"tower","translation":[8.0,5.0,9.0]})");
        QVERIFY(nodeIn(plain, "round_1").ends_with("[-5.0,2.0,7.0]}") && nodeIn(plain, "player") != "none");

        // Godot's actors face -Z, which is the heading 90.
        const nlohmann::json godot = exported(EnginePreset::Godot);
        QCOMPARE(
            nodeIn(godot, "by_the wheel"),
            R"({"extras":{"code":"12","waywright":{"capacity":1,"kind":"place","name":"by_the_wheel","tags":[]}},"name":"by_the wheel","translation":[4.0,2.0,6.0]})");
        QVERIFY(nodeIn(godot, "water_wheel-convcol") != "none" && nodeIn(godot, "yard-col") != "none");
        for (const nlohmann::json& primitive : godot["meshes"][0]["primitives"]) {
            const nlohmann::json& positions =
                godot["accessors"][primitive["attributes"]["POSITION"].get<int>()];
            QCOMPARE(positions["min"].dump() + positions["max"].dump(), "[-140.0,0.0,4.0][18.0,8.0,14.0]");
        }
    }

    void meshAndGameAgreeInsideEachEngine()
    {
        for (const EnginePreset engine : {EnginePreset::Godot, EnginePreset::Unity, EnginePreset::Unreal}) {
            checkAgreementIn(engine, MeshFormat::Glb);
            checkAgreementIn(engine, MeshFormat::Obj);
        }
    }

    void convertedGameGivesTheSameRun()
    {
        const Project castle = castleProject();
        Run original = runOf(castle, 5);
        original.seek(600);
        for (const EnginePreset engine : {EnginePreset::Godot, EnginePreset::Unity, EnginePreset::Unreal}) {
            Scratch scratch;
            QCOMPARE(errorOf(exportProject(castle, scratch.path(), {{engine, 0.37}})), "no error");
            Run exported = runOf(openPath(scratch.path(), OpenScope::WholeProject).value().project, 5);
            exported.seek(600);
            QCOMPARE(exported.state().hash(), original.state().hash());
        }
    }

    void zoneKeepsItsPlaceAndSharedPropsButNoPlans()
    {
        Level level = lopsidedYard();
        level.plans = {{.name = "sketch", .file = "sketch.png"}};
        Scratch scratch;
        const Project project = projectAroundLevel(level);
        QCOMPARE(errorOf(exportProject(project, scratch.path("x"), {.zone = "wets"})),
                 "yard has no zone 'wets'; did you mean 'west'?");
        QVERIFY(!isFolder(scratch.path("x")));
        QCOMPARE(errorOf(exportProject(project, scratch.path("part"), {.zone = "west"})), "no error");
        const Level part =
            *openPath(scratch.path("part"), OpenScope::WholeProject).value().project.findLevel("yard");
        QVERIFY(part.voxels.bounds() == (CellBox{{-70, 0, 2}, {-60, 1, 7}}));
        QCOMPARE(namesOf(part.props), std::vector<std::string>{"ramp"});
        QCOMPARE(errorOf(exportProject(project, scratch.path("all"), {})), "no error");
        QVERIFY(scratch.read("all/game.yaml").find("sketch") == std::string::npos);
        QVERIFY(scratch.read("all/game.yaml").find("space:") == std::string::npos);
    }
};

const bool hasExportSuite = addSuite<ExportTest>("export");

} // namespace waywright

#include "export_test.moc"
