#include "core/base/named.h"
#include "core/base/random.h"
#include "core/base/text.h"
#include "core/exchange/mesh/face_triangles.h"
#include "core/exchange/mesh/mesh_import.h"
#include "tests/core/importing/importing.h"
#include "tests/support/buildings.h"
#include "tests/support/property.h"
#include "tests/support/suite.h"

#include <fmt/core.h>
#include <glm/geometric.hpp>

#include <set>

namespace waywright {
namespace {

std::string boxObj(const Obb& box)
{
    return objOfBoxes({box});
}

/// Red and blue over green and white.
std::string pngOfQuarters()
{
    constexpr std::array<Bitmap::Pixel, 4> colors{
        {{255, 0, 0, 255}, {0, 0, 255, 255}, {0, 255, 0, 255}, {255, 255, 255, 255}}};
    Bitmap bitmap{{64, 64}};
    for (int i = 0; i < 64 * 64; ++i)
        bitmap.pixels.push_back(colors[i % 64 / 32 + 2 * (i / 64 / 32)]);
    return pngOf(bitmap);
}

/// A floor of 400 by 200 units at a height of 100, whose third axis is up. Its unit is a centimetre.
constexpr const char* floorFbx = R"(; FBX 7.4.0 project file
FBXHeaderExtension:  {
	FBXHeaderVersion: 1003
	FBXVersion: 7400
}
GlobalSettings:  {
	Version: 1000
	Properties70:  {
		P: "UpAxis", "int", "Integer", "",2
		P: "UpAxisSign", "int", "Integer", "",1
		P: "FrontAxis", "int", "Integer", "",1
		P: "FrontAxisSign", "int", "Integer", "",-1
		P: "CoordAxis", "int", "Integer", "",0
		P: "CoordAxisSign", "int", "Integer", "",1
		P: "UnitScaleFactor", "double", "Number", "",1
	}
}
Objects:  {
	Geometry: 1, "Geometry::floor", "Mesh" {
		Vertices: *12 {
			a: 0,0,0,400,0,0,400,200,0,0,200,0
		}
		PolygonVertexIndex: *4 {
			a: 0,1,2,-4
		}
	}
	Model: 2, "Model::floor", "Mesh" {
		Version: 232
		Properties70:  {
			P: "Lcl Translation", "Lcl Translation", "", "A",0,0,100
		}
	}
}
Connections:  {
	C: "OO",2,0
	C: "OO",1,2
}
)";

bool floodEscapes(const VoxelMap& voxels, const glm::ivec3& start)
{
    std::set<std::array<int, 3>> seen;
    for (std::vector<glm::ivec3> waiting{start}; !waiting.empty();) {
        const glm::ivec3 cell = waiting.back();
        waiting.pop_back();
        if (!voxels.bounds().contains(cell))
            return true;
        if (voxels.at(cell) != air || !seen.insert({cell.x, cell.y, cell.z}).second)
            continue;
        for (int side = 0; side < 6; ++side)
            waiting.emplace_back(cell)[side / 2] += side % 2 * 2 - 1;
    }
    return false;
}

} // namespace

class MeshImportTest : public ImportingTest {
    Q_OBJECT

private Q_SLOTS:
    void closedMeshesLeakNowhere()
    {
        Random random(1);
        for (int round = 0; round < 40; ++round) {
            // Half of them have faces and edges exactly between voxels.
            const int step = round % 2 == 0 ? 45 : 7;
            const glm::dvec3 turn{step * random.between(0, 7), step * random.between(0, 7),
                                  step * random.between(0, 7)};
            const Obb box{glm::dvec3(random.between(-8, 8) / 8.0), {1, 1.25, 1.5}, rotationOf(turn)};
            const VoxelMap voxels = imported("box.obj", boxObj(box), {.voxelSize = 0.25}).value().voxels;
            QCOMPARE(voxels.at(cellAt(box.centre * 4.0)), air);
            QVERIFY(!floodEscapes(voxels, cellAt(box.centre * 4.0)));
            const Obb grown{box.centre * 4.0, box.halfSize * 4.0 + 0.01, box.axes};
            voxels.forEachSolidBox(voxels.bounds(), [&](const CellBox& solid, MaterialId) {
                QVERIFY(separatingMove(grown, Aabb::of(solid)));
            });
        }
    }

    void meshKeepsItsPlaceAndColourOrMovesIntoTheLimits()
    {
        m_scratch.write("painted/paints.mtl", "newmtl brick\nKd 1 0.2 0\n");
        const Level close = imported("painted/box.obj", boxObj({{10, 1, -3}, {1, 1, 0.5}})).value();
        QVERIFY(close.scale.toUnits(close.voxels.bounds()) == (Aabb{{9, 0, -3.5}, {11, 2, -2.5}}));
        QVERIFY(close.materials == (Materials{{"brick", 1, 0xff3300}}) && close.agent == "person");
        const Level distant = imported("far.obj", boxObj({{50000000.2, 1, -3}, {1, 1, 0.5}})).value();
        QVERIFY(distant.scale.toUnits(distant.voxels.bounds()) == (Aabb{{-1, 0, -3.5}, {1, 2, -2.5}}));
        QCOMPARE(distant.properties.find("import_offset")->children[0].text, "-50000000.2");
    }

    void aLargeMeshSaysWhichSizeItTook()
    {
        ImportNotes notes;
        const Path file =
            m_scratch.write("plain.obj", "v 0 0 0\nv 0 0 9\nv 7000 0 9\nv 7000 0 0\nf 1 2 3 4\n");
        QCOMPARE(importLevel(file, {}, nullptr, &notes).value().scale.size, 0.125);
        QVERIFY(notes.warnings.at(0).message.find("It took 0.125") != std::string::npos);
        QVERIFY(importLevel(file, {.meshScale = 0.1}).value().voxels.bounds().size() ==
                glm::ivec3(7000, 1, 9));
    }

    void facesOfAnyShapeAreCoveredOnce()
    {
        QVERIFY(holdsForRandom(200, [](Random& random) {
            // A star on whole numbers, so that many corners are in line.
            Ring ring;
            for (const glm::ivec2& way : {glm::ivec2(1, 0),
                                          {2, 1},
                                          {1, 1},
                                          {0, 1},
                                          {-1, 1},
                                          {-1, 0},
                                          {-2, -1},
                                          {-1, -1},
                                          {0, -1},
                                          {1, -1}})
                ring.emplace_back(way * random.between(1, 4));
            std::ranges::rotate(ring, ring.begin() + random.between(0, 9));
            const glm::dmat3 turn = rotationOf({90 * random.between(0, 3), 45 * random.between(0, 7), 0});
            std::vector<glm::vec3> outline;
            std::ranges::transform(ring, std::back_inserter(outline),
                                   [&](const glm::dvec2& point) { return turn * glm::dvec3(point, 0); });
            const std::vector<std::size_t> corners = triangulateFace(outline);
            for (int sample = 0; sample < 50; ++sample) {
                const glm::dvec2 point(16 * random.unit() - 8, 8 * random.unit() - 4);
                int covers = 0;
                for (std::size_t i = 0; i < corners.size(); i += 3)
                    covers += isInsideRings(std::array{Ring{ring[corners[i]], ring[corners[i + 1]],
                                                            ring[corners[i + 2]]}},
                                            point)
                                  ? 1
                                  : 0;
                RC_ASSERT(covers == (isInsideRings(std::array{ring}, point) ? 1 : 0));
            }
        }));
        const std::string corners = "v 0 0 0\nv 0 0 8\nv 4 0 8\nv 4 0 4\nv 8 0 4\nv 8 0 0\nf";
        for (const std::string face :
             {" 1 2 3 4 5 6", " 2 3 4 5 6 1", " 3 4 5 6 1 2", " 4 5 6 1 2 3", " 5 6 1 2 3 4", " 6 5 4 3 2 1"})
            QCOMPARE(imported("l.obj", corners + face + "\n", {.voxelSize = 1}).value().voxels.solidCount(),
                     48);
    }

    void voxelsTakeTheColoursOfTexturesAndVertices()
    {
        m_scratch.write("art/quarters.png", pngOfQuarters());
        m_scratch.write("art/tiles.mtl", "newmtl tiles\nKd 0 0 0\nmap_Kd C:\\work\\quarters.png\n");
        const std::string floor = "v 0 0 0\nv 0 0 4\nv 4 0 4\nv 4 0 0\n";
        const std::string textured = "mtllib tiles.mtl\nusemtl tiles\n" + floor +
                                     "vt 0 1\nvt 0 0\nvt 2 0\nvt 2 1\nf 1/1 2/2 3/3 4/4\n";
        const Level level = imported("art/floor.obj", textured).value();
        for (const auto& [x, z, color] :
             {std::tuple(0.5, 1.0, 0xff0000U), {1.5, 1, 0x0000ff}, {2.5, 3, 0x00ff00}, {3.5, 3, 0xffffff}})
            QCOMPARE(materialAt(level, {x, -0.05, z}).color, color);
        QCOMPARE(joined(namesOf(level.materials), " "), "tiles tiles_shade2 tiles_shade3 tiles_shade4");
        QCOMPARE(joined(level.source->uses, " "), "quarters.png tiles.mtl");

        const Level painted =
            imported("painted.obj",
                     "v 900 0 0 1 0 0\nv 900 0 4 1 0 0\nv 904 0 4 0 0 1\nv 904 0 0 0 0 1\nf 1 2 3 4\n")
                .value();
        for (const double share : {0.05, 0.5, 0.95})
            QVERIFY(std::abs((materialAt(painted, {900 + 4 * share, -0.05, 2}).color & 0xff) / 255.0 -
                             share) < 0.1);

        ImportNotes notes;
        std::filesystem::remove(m_scratch.path("art/quarters.png"));
        QVERIFY(importLevel(m_scratch.path("art/floor.obj"), {}, nullptr, &notes));
        QVERIFY(notes.warnings.at(0).message.find("quarters.png is missing") != std::string::npos);
    }

    void fbxComesInMetresWithYUp()
    {
        const auto level = imported("floor.fbx", floorFbx);
        QCOMPARE(errorOf(level), "no error");
        QVERIFY(level->scale.toUnits(level->voxels.bounds()) == (Aabb{{0, 0.9, -2}, {4, 1, 0}}));
        checkRefusal("a.fbx", "some text", "not an FBX file");
    }

    void badFilesAreRefusedWithTheCause()
    {
        checkRefusal("a.obj", "some text", "not a Wavefront");
        checkRefusal("a.obj", "v 0 0 0\nv 1 0", "cut short");
        checkRefusal("a.obj", "v 0 0 0\nf 1 2 3\n", "cannot read the mesh");
        QVERIFY(
            errorOf(imported("a.obj", boxObj({{}, {1, 1, 50000}}), {.voxelSize = 1})).find("voxels wide") !=
            std::string::npos);
        checkRefusal("a.obj", boxObj({{}, {1e6, 1e6, 1e6}}), "larger voxel size");
        checkRefusal("a.gltf", "{\"asset\": {", "cut short");
        checkRefusal("a.glb", "glTF", "cut short");
        checkRefusal("a.glb", "some text", "not a binary glTF");
    }

    void referenceMeshesImportAndAnNpcCrossesTheDungeon()
    {
        if (!isFolder(referenceData() / "mesh"))
            QSKIP("The reference data is missing");
        QCOMPARE(errorOf(importLevel(referenceData() / "mesh/nav_test.obj")), "no error");

        // From the bottom of the lower stairs to the room at the top of the upper ones.
        const glm::dvec3 goal(18.9, 15, -89.4);
        Run run =
            walkThrough(importLevel(referenceData() / "mesh/dungeon.obj").value(), {-13.1, 0.8, 1.1}, goal);
        while (run.tick() < 3000 && run.state().actors[0].walker.status() != Walker::Status::Arrived)
            run.step();
        QVERIFY(glm::distance(run.state().actors[0].walker.position(), goal) < 0.5 && run.tick() > 900);
    }
};

const bool hasMeshImportSuite = addSuite<MeshImportTest>("mesh_import");

} // namespace waywright

#include "mesh_import_test.moc"
