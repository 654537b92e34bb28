#include "core/base/named.h"
#include "core/base/text.h"
#include "core/project/project_store.h"
#include "core/worlds/ground_changes.h"
#include "core/worlds/side/side_ground.h"
#include "tests/core/importing/importing.h"
#include "tests/support/buildings.h"
#include "tests/support/suite.h"

#include <fmt/core.h>

namespace waywright {

namespace {

std::string hallOfLength(double length, double from = 0)
{
    return objOfBoxes(
        {Obb::of({{from, -0.2, 0}, {from + length, 0, 4}}), Obb::of({{from + 2, 0, 0}, {from + 2.2, 2, 4}})});
}

std::string mapOfObjects(const std::string& ground, const std::string& points)
{
    return fmt::format(
        R"(<map width="20" height="10" tilewidth="1" tileheight="1"><objectgroup name="ground">{}</objectgroup>
<objectgroup name="things">{}</objectgroup></map>)",
        ground, points);
}

std::string slabAt(const std::string& name, int x, int y)
{
    return fmt::format(R"(<object name="{}" x="{}" y="{}" width="3" height="1"/>)", name, x, y);
}

std::string pointAt(const std::string& name, int x)
{
    return fmt::format(R"(<object name="{}" x="{}" y="9"><point/></object>)", name, x);
}

} // namespace

class ImportAgainTest : public ImportingTest {
    Q_OBJECT

    /// As it comes back from a project's folder.
    Level afterSaving(const Level& level)
    {
        Project project;
        project.put(level);
        const Path folder = m_scratch.path(fmt::format("project{}", ++m_saves));
        [&] { QCOMPARE(errorOf(ProjectStore(folder).save(project)), "no error"); }();
        ProjectStore store(folder);
        project = store.load().value().project;
        [&] {
            QVERIFY(store.changesToSave(project).written.empty() &&
                    store.changesToSave(project).removed.empty());
        }();
        return *project.findLevel(level.name);
    }

    int m_saves = 0;

private Q_SLOTS:
    void aMaterialKeepsItsNewNameAndColourAndItsShadesFollowItsCost()
    {
        const auto paint = [&](const char* stone) {
            m_scratch.write("hall.mtl", fmt::format("newmtl wood\nKd 1 0 0\nnewmtl stone\nKd {}\n", stone));
        };
        const auto floorsOf = [](const char* first, const char* second) {
            return fmt::format("mtllib hall.mtl\nv 0 0 0\nv 0 0 1\nv 1 0 0\nv 3 0 0\nv 3 0 1\nv 4 0 0\n"
                               "usemtl {}\nf 1 2 3\nusemtl {}\nf 4 5 6\n",
                               first, second);
        };
        paint("0 0 1");
        Level level = imported("hall.obj", floorsOf("wood", "stone")).value();
        Material& wood = *findNamed(level.materials, "wood");
        std::tie(wood.name, wood.color, wood.cost) = std::tuple("oak", 0x123456U, 2);
        paint("0 1 0");
        m_scratch.write("hall.obj", floorsOf("stone", "wood"));
        for (int times = 0; times < 2; ++times) {
            level = importAgain(afterSaving(level)).value();
            const Material& oak = *findMaterial(level.materials, level.voxels.at({31, -1, 1}));
            QVERIFY(oak.name == "oak" && oak.color == 0x123456U && oak.cost == 2);
            QVERIFY(level.materials.size() == 2 && findNamed(level.materials, "stone")->color == 0x00ff00U);
        }

        level.materials.push_back({.name = "oak_shade2", .id = 9, .cost = 2});
        afterSaving(level);
        const std::string file = fmt::format("project{}/levels/hall.yaml", m_saves);
        std::string text = m_scratch.read(file);
        m_scratch.write(file, text.replace(text.find("cost: 2"), 7, "cost: 5"));
        const Project project =
            ProjectStore(m_scratch.path(fmt::format("project{}", m_saves))).load()->project;
        QCOMPARE(findNamed(project.findLevel("hall")->materials, "oak_shade2")->cost, 5);
    }

    void whatWasPlacedBuiltAndErasedStays()
    {
        m_scratch.write("paints.mtl", "newmtl brick\nKd 1 0 0\n");
        Level level = imported("hall.obj", hallOfLength(6)).value();
        level.spawns = {{.name = "guard", .at = {1, 0, 1}}};
        level.materials[0].cost = 2;
        level.materials.push_back({.name = "plank", .id = 2, .color = 0x112233});
        level.materials.push_back({.name = "unused", .id = 3});
        VoxelEdit edit(level.voxels);
        edit.fill({{20, 0, 10}, {22, 20, 20}}, air);
        edit.fill({{-20, -1, 0}, {0, 0, 10}}, 2);
        level.voxels = std::move(edit).finish();
        level = afterSaving(level);
        QVERIFY(!hasChanged(*level.source));

        for (const double length : {9.0, 5.0}) {
            m_scratch.write("hall.obj",
                            hallOfLength(length) + "usemtl tiles\nv 0 3 0\nv 0 3 1\nv 1 3 0\nf -3 -2 -1\n");
            QVERIFY(hasChanged(*level.source));
            level = afterSaving(importAgain(level).value());
            QVERIFY(!hasChanged(*level.source) && level.spawns.size() == 1);
            QCOMPARE(level.scale.toUnits(level.voxels.bounds()).max.x, length);
            QCOMPARE(materialAt(level, {2.05, 1, 1.5}).name, "air");
            QCOMPARE(materialAt(level, {2.05, 1, 2.5}).cost, 2.0);
            QCOMPARE(materialAt(level, {-1, -0.05, 0.5}).color, 0x112233U);
            QVERIFY(findNamed(level.materials, "unused") != nullptr);
        }
        m_scratch.write("paints.mtl", "newmtl brick\nKd 0 1 0\n");
        QVERIFY(hasChanged(*level.source));
        QCOMPARE(materialAt(importAgain(level).value(), {2.05, 1, 2.5}).color, 0x00ff00U);
    }

    void aLevelThatWasMovedOrScaledStaysSo()
    {
        Level level = imported("far.obj", hallOfLength(6, 9000), {.voxelSize = 0.2}).value();
        setVoxelSize(level, 0.4);
        const Aabb before = level.scale.toUnits(level.voxels.bounds());
        m_scratch.write("far.obj", hallOfLength(10, 9000));
        level = importAgain(afterSaving(level)).value();
        QVERIFY(level.scale.toUnits(level.voxels.bounds()) ==
                (Aabb{before.min, before.max + glm::dvec3(8, 0, 0)}));
    }

    void whatBothHaveChangedIsMergedOrNamed()
    {
        const auto guardAt = [](int x, int code) {
            return fmt::format(
                R"(<object name="enemy" x="{}" y="9"><point/><properties><property name="code" )"
                R"(type="int" value="{}"/><property name="hp" type="int" value="5"/></properties></object>)",
                x, code);
        };
        Level level =
            imported("cave.tmx",
                     mapOfObjects(slabAt("tinted", 0, 9) + slabAt("renamed", 4, 9) + slabAt("both", 8, 9),
                                  guardAt(1, 1) + guardAt(5, 7)),
                     {.layerRoles = {{"things", SideShape::Kind::Backdrop}}})
                .value();
        std::vector<SideShape>& shapes = shapesToEdit(level);
        shapes[0].color = 0x123456;
        shapes[1].name = "floor";
        shapes[2].rings = {rectangleRing({8, 0}, {9, 3})};
        level.spawns[1].facing = 180;
        level.spawns[1].properties.children[1].text = "9";

        std::string map = mapOfObjects(
            slabAt("tinted", 1, 9) + slabAt("renamed", 4, 9) + slabAt("both", 9, 9), guardAt(5, 8));
        m_scratch.write("cave.tmx", map.replace(map.find("things"), 6, "stuffs"));
        ImportNotes notes;
        level = importAgain(afterSaving(level), nullptr, &notes).value();
        QCOMPARE(joined(namesOf(shapesIn(level)), " "), "tinted floor both_2 both");
        QVERIFY(shapesIn(level)[0].color == 0x123456U && shapesIn(level)[0].bounds().from.x == 1);
        QCOMPARE(notes.warnings.size(), 2U);
        QVERIFY(notes.warnings[0].message.starts_with("the map no longer has the layer 'things'"));
        QVERIFY(notes.warnings[1].message.starts_with("you and the file have both reshaped 'both'"));
        QVERIFY(level.spawns.size() == 1 && level.spawns[0].facing == 180);
        const Data& properties = level.spawns[0].properties;
        QVERIFY(properties.find("code")->text == "8" && properties.find("hp")->text == "9");
    }

    void shapesAndPointsFollowTheMapUntilTheDesignerChangesThem()
    {
        Level level = imported("cave.tmx", mapOfObjects(slabAt("moves", 0, 9) + slabAt("edited", 4, 9) +
                                                            slabAt("deleted", 8, 9) + slabAt("goes", 12, 9),
                                                        pointAt("player", 1) + pointAt("enemy", 5) +
                                                            pointAt("chest", 6) + pointAt("lever", 7)))
                          .value();
        std::vector<SideShape>& shapes = shapesToEdit(level);
        findNamed(shapes, "edited")->kind = SideShape::Kind::Platform;
        eraseNamed(shapes, "deleted");
        shapes.push_back({.name = "drawn", .rings = {rectangleRing({0, 5}, {2, 6})}});
        level.spawns[0].team = "heroes";
        level.spawns[1].at.x = 4;
        eraseNamed(level.places, "lever");

        m_scratch.write("cave.tmx", mapOfObjects(slabAt("moves", 0, 8) + slabAt("edited", 4, 9) +
                                                     slabAt("deleted", 8, 9) + slabAt("drawn", 16, 9),
                                                 pointAt("player", 2) + pointAt("enemy", 6) +
                                                     pointAt("lever", 7) + pointAt("exit", 17)));
        level = importAgain(afterSaving(level)).value();
        QCOMPARE(joined(namesOf(shapesIn(level)), " "), "moves edited drawn drawn_2");
        QVERIFY(shapesIn(level)[0].bounds().from.y == 1 &&
                shapesIn(level)[1].kind == SideShape::Kind::Platform);
        QVERIFY(level.spawns[0].at.x == 2 && level.spawns[0].team == "heroes" && level.spawns[1].at.x == 4);
        QCOMPARE(joined(namesOf(level.places), " "), "exit");
    }

    void theOptionsAreRemembered()
    {
        const ImportSettings tall{
            .heightScale = 9, .seaLevel = 2, .snowLevel = 5, .rawWidth = 3, .byteOrder = ByteOrder::Big};
        const Level hills = imported("a.raw", std::string("\xff\0\x80\0\0\xff", 6), tall).value();
        QVERIFY(changedBoxes(importAgain(afterSaving(hills)).value().source->voxels, hills.voxels).empty());
        const ImportSettings chosen{.solidLayers = {{"things"}},
                                    .layerRoles = {{"ground", SideShape::Kind::Hazard}}};
        const Level cave =
            imported("a.tmx", mapOfObjects(slabAt("a", 0, 9), slabAt("b", 4, 9)), chosen).value();
        QVERIFY(shapesIn(importAgain(afterSaving(cave)).value()) == shapesIn(cave));
    }
};

const bool hasImportAgainSuite = addSuite<ImportAgainTest>("import_again");

} // namespace waywright

#include "import_again_test.moc"
