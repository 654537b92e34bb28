#include "core/base/named.h"
#include "core/base/text.h"
#include "core/geometry/orientation.h"
#include "core/level/templates.h"
#include "core/worlds/side/side_ground.h"
#include "tests/app/editor/panel_steps.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"
#include "widgets/panels/audit_section.h"
#include "widgets/panels/inspector.h"
#include "widgets/panels/navmesh_panel.h"
#include "widgets/theme/theme.h"
#include "widgets/worlds/planet/shown_planet.h"

#include <QApplication>
#include <QCheckBox>
#include <QComboBox>
#include <QDialog>
#include <QDoubleSpinBox>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <fmt/format.h>

#include <numbers>

namespace waywright {

namespace {

/// Land round each pole, down to about 30°, with the sea at 100 between them.
Globe polarCapsGlobe()
{
    return icosphere(4, [](const glm::dvec3& up) { return 98 + 4 * std::abs(up.y); });
}

Structure structureOnCaps(Structure::Kind kind, const char* name, std::vector<glm::dvec2> points)
{
    Structure structure = Structure::ofKind(kind);
    structure.name = name;
    structure.points = std::move(points);
    return structure;
}

/// Beside the levels that the project has.
void addPolarCaps(Designer& designer)
{
    using enum Structure::Kind;
    Level level{.name = "caps", .ground = planetGround(SharedPlanet(Planet(polarCapsGlobe(), 100)))};
    level.structures = {structureOnCaps(Building, "barn", {{60, 10}}),
                        structureOnCaps(Tree, "oak", {{55, 40}}),
                        structureOnCaps(Wall, "fence", {{50, 90}, {60, 90}, {70, 90}}),
                        structureOnCaps(Road, "lane", {{50, -60}, {70, -60}})};
    level.zones = {{.name = "farm", .centre = {60, 30}, .radius = 5}};
    level.routes = {{.name = "round", .waypoints = {{.at = {60, 30, 0}}, {.at = {65, -20, 0}}}}};
    level.spawns = {{.name = "player", .at = {60, -10, 0}, .route = "round"}};
    designer.document().edit("Add Caps", [&](Project& project) {
        project.addLevel(level);
        designer.document().select({Subject::Kind::Level, "caps"});
    });
    designer.settle();
}

std::string objOfPolarCaps(std::size_t facesLeftOut)
{
    const Globe globe = polarCapsGlobe();
    std::string text;
    for (const glm::dvec3& vertex : globe.vertices())
        text += fmt::format("v {} {} {}\n", vertex.x, vertex.y, vertex.z);
    const auto corners = globe.corners();
    for (std::size_t i = 3 * facesLeftOut; i < corners.size(); i += 3)
        text += fmt::format("f {} {} {}\n", corners[i] + 1, corners[i + 1] + 1, corners[i + 2] + 1);
    return text;
}

} // namespace

class PlanetPanelsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void newPlanetIsTheGeneratorsAndOneUndoStep()
    {
        Designer designer;
        const Project before = designer.document().project();
        workNextDialog(designer, [](QWidget& dialog) {
            auto* name = dialog.findChild<QLineEdit*>();
            name->setText("Castle");
            QVERIFY(!dialogButtonNamed(dialog, "Generate")->isEnabled());
            name->setText("home");
            dialog.findChildren<QDoubleSpinBox*>().first()->setValue(7);
            dialog.findChildren<QDoubleSpinBox*>().last()->setValue(60);
            dialog.findChild<QComboBox*>()->setCurrentIndex(1);
            QTRY_VERIFY(!dialog.findChild<QLabel*>("worldMap")->pixmap().isNull());
            dialogButtonNamed(dialog, "Generate")->click();
        });
        designer.chooseInMenu("New Planet…");
        QCOMPARE(designer.level().name, "home");
        QCOMPARE(planetIn(designer.level())->globe().faceCount(), 5120U);
        QVERIFY(planetIn(designer.level()) == SharedPlanet(generatePlanet({7, 4, 60})));
        designer.chooseInMenu("Undo Generate home");
        QVERIFY(designer.document().project() == before);
    }

    void structuresAreRenamedCopiedAndDeleted()
    {
        Designer designer;
        addPolarCaps(designer);
        const Level before = designer.level();
        pickInOutline(designer, {Subject::Kind::Structure, "caps", "barn"});
        designer.fillIn("Name", "oak");
        QVERIFY(designer.level() == before);
        designer.fillIn("Name", "mill");
        designer.fillIn("Position", "61.5, -12");
        designer.fillIn("Width", "4");
        const Structure mill = designer.level().structures.front();
        QCOMPARE(mill.name, "mill");
        QCOMPARE(mill.points.front(), glm::dvec2(61.5, -12));

        designer.chooseInMenu("Duplicate");
        const Structure copy = designer.level().structures.back();
        QCOMPARE(designer.document().selection().name, copy.name);
        const double apart = 100 * angleBetween(directionAt(mill.points[0]), directionAt(copy.points[0]));
        QVERIFY(std::abs(apart - 5) < 0.01);
        designer.chooseInMenu("Delete");
        QVERIFY(findNamed(designer.level().structures, copy.name) == nullptr);

        // A wall loses its points one by one, until the rest would be no line.
        designer.document().select({Subject::Kind::Structure, "caps", "fence", 1});
        designer.chooseInMenu("Delete");
        QVERIFY(findNamed(designer.level().structures, "fence")->points ==
                (std::vector<glm::dvec2>{{50, 90}, {70, 90}}));
        designer.chooseInMenu("Delete");
        QVERIFY(findNamed(designer.level().structures, "fence") == nullptr);
        designer.document().undoStack().setIndex(1);
        QVERIFY(designer.level() == before);
    }

    void placesAreTypedInDegrees()
    {
        Designer designer;
        addPolarCaps(designer);
        pickInOutline(designer, {Subject::Kind::Spawn, "caps", "player"});
        for (const char* wrong : {"91, 0", "0, 181", "1, 2, 3", "north"}) {
            designer.fillIn("Position", wrong);
            QCOMPARE(designer.level().spawns[0].at, glm::dvec3(60, -10, 0));
        }
        designer.fillIn("Position", "-45.25, 170");
        QCOMPARE(designer.level().spawns[0].at, glm::dvec3(-45.25, 170, 0));

        pickInOutline(designer, {Subject::Kind::Zone, "caps", "farm"});
        designer.fillIn("Centre", "70, 5");
        designer.fillIn("Radius", "12");
        QCOMPARE(designer.level().zones[0].centre, glm::dvec2(70, 5));
        QCOMPARE(designer.level().zones[0].radius, 12.0);

        pickInOutline(designer, {Subject::Kind::Route, "caps", "round"});
        designer.followLink("65°, -20°");
        designer.fillIn("Position", "66, -21");
        QCOMPARE(designer.level().routes[0].waypoints[1].at, glm::dvec3(66, -21, 0));
    }

    void loweringTheSeaJoinsTheLand()
    {
        Designer designer;
        addPolarCaps(designer);
        designer.fillIn("Sea level", "97.5");
        QCOMPARE(planetIn(designer.level())->seaLevel(), 97.5);
        designer.chooseInMenu("Navmesh");
        QVERIFY(designer.shownIn("meshSettings").contains("1 land mass,"));
        designer.chooseInMenu("Undo Change Sea Level");
        QVERIFY(designer.shownIn("meshSettings").contains("2 land masses,"));
    }

    void navmeshPanelDrawsShoresAndAudits()
    {
        Designer designer;
        addPolarCaps(designer);
        designer.document().editLevel("Strand", [](Level& level) {
            level.structures.clear();
            level.routes[0].waypoints[1].at = {-60, 0, 0};
        });
        designer.chooseInMenu("Navmesh");
        std::map<bool, double> shoreLengths;
        for (const Line& line : designer.window().mesh().picture().overlay.lines) {
            QVERIFY(std::abs(degreesOf(line.from).x) > 29);
            if (line.color == rgba(wallColor))
                shoreLengths[line.from.y > 0] += glm::distance(line.from, line.to);
        }
        for (const bool isNorth : {false, true})
            QVERIFY(
                std::abs(shoreLengths[isNorth] / (2 * std::numbers::pi * 100 * std::cos(glm::radians(30.0))) -
                         1) < 0.01);

        designer.window().findChild<QSpinBox*>("auditQueries")->setValue(200);
        designer.clickButton("Search between random places, and check each path against the ground");
        QVERIFY2(designer.shownIn("auditReport").contains("200 of 200 paths are sound"),
                 qPrintable(designer.shownIn("auditReport")));
        designer.followLink("waypoint 2");
        QVERIFY(designer.document().selection() == (Subject{Subject::Kind::Route, "caps", "round", 1}));
    }

    void runIsShownInDegrees()
    {
        Designer designer;
        addPolarCaps(designer);
        designer.window().runs().stepBy(0);
        designer.settle();
        pickInOutline(designer, {Subject::Kind::Spawn, "caps", "player"});
        QStringList shown;
        for (const QLabel* label : designer.window().inspector().findChildren<QLabel*>())
            shown.append(label->text());
        QVERIFY2(shown.contains("60°, -10°"), qPrintable(shown.join('|')));
        QCOMPARE(designer.window().insights().valueOf({"player", "position_of(player)"}).value_or(""),
                 "60°, -10°");
    }

    void meshIsImportedAsAPlanet()
    {
        Scratch scratch;
        Designer designer;
        workNextDialog(designer, [](QWidget& dialog) {
            dialog.findChild<QComboBox*>()->setCurrentIndex(1);
            QTRY_VERIFY(dialogButtonNamed(dialog, "Import")->isEnabled());
            auto* sea = dialog.findChild<QDoubleSpinBox*>("seaLevel");
            // Half of a sphere lies within 30° of its equator.
            QVERIFY(std::abs(sea->value() - 100) < 0.3);
            sea->setValue(101);
            dialogButtonNamed(dialog, "Import")->click();
        });
        designer.window().files().import({qt(textOf(scratch.write("caps.obj", objOfPolarCaps(0))))});
        designer.settle();
        QVERIFY(showsPlanet(designer.document()));
        QCOMPARE(planetIn(designer.level())->seaLevel(), 101.0);
        QCOMPARE(planetIn(designer.level())->landMassCount(), 2U);
        QVERIFY(designer.document().awaitProblems().empty());

        // Its sea does not reach the next heightmap.
        designer.answerNextDialog("Import", "10");
        designer.window().files().import({qt(textOf(scratch.write("mesa.r16", std::string(8, '\xff'))))});
        designer.settle();
        QCOMPARE(designer.level().voxels.solidCount(), 40);
    }

    void openMeshIsRefusedWithItsPlace()
    {
        Scratch scratch;
        Designer designer;
        addPolarCaps(designer);
        const Project before = designer.document().project();
        QString refusal;
        workNextDialog(designer, [&](QWidget& dialog) {
            QTRY_VERIFY(dialog.findChild<QLabel*>("refusal")->isVisible());
            refusal = dialog.findChild<QLabel*>("refusal")->text();
            QVERIFY(!dialogButtonNamed(dialog, "Import")->isEnabled());
        });
        designer.window().files().import({qt(textOf(scratch.write("holed.obj", objOfPolarCaps(1))))});
        designer.settle();
        const auto place =
            QRegularExpression("holed.obj.*latitude (-?[0-9.]+), longitude (-?[0-9.]*[0-9])").match(refusal);
        QVERIFY2(place.hasMatch(), qPrintable(refusal));
        const glm::dvec3 named = directionAt({place.captured(1).toDouble(), place.captured(2).toDouble()});
        QVERIFY(angleBetween(named, polarCapsGlobe().startOf(0)) < glm::radians(6.0));
        QVERIFY(designer.document().project() == before);
    }

    void mixedProjectSwitchesSavesAndExports()
    {
        Scratch scratch;
        Designer designer;
        const QStringList ofVoxels{"New Material", "Add Plan Image…", "Height Slice", "Octree and Chunks"};
        addPolarCaps(designer);
        designer.chooseInMenu("Navmesh");
        for (const char* name : {"castle", "caps", "castle", "caps"}) {
            pickInOutline(designer, {Subject::Kind::Level, name});
            const bool isPlanet = showsPlanet(designer.document());
            QCOMPARE(outlineGroupsOf(designer).contains("Buildings (1)"), isPlanet);
            QCOMPARE(outlineGroupsOf(designer).contains("Materials"), !isPlanet);
            for (const QString& command : ofVoxels)
                QCOMPARE(reachableCommandNames(designer).contains(command), !isPlanet);
            designer.chooseInMenu("Navmesh");
            QVERIFY(designer.shownIn("meshSettings").contains(isPlanet ? "land masses" : "surfaces"));
        }
        designer.chooseInMenu("Save");
        const Level saved = designer.level();
        designer.window().files().open(
            qt(textOf(designer.document().files().store()->folder() / "levels/caps.yaml")));
        designer.settle();
        QVERIFY(planetIn(designer.level()) == planetIn(saved) &&
                designer.level().structures == saved.structures);

        workNextDialog(designer, [&](QWidget& dialog) {
            dialog.findChild<QCheckBox*>()->click();
            QCOMPARE(dialog.findChild<QComboBox*>()->findText("Zone farm of caps"), -1);
            dialog.findChildren<QComboBox*>()[0]->setCurrentText("Level caps");
            dialog.findChildren<QComboBox*>()[1]->setCurrentText("Godot");
            QVERIFY(!dialog.findChild<QCheckBox*>()->isEnabled());
            dialog.findChild<QLineEdit*>()->setText(qt(textOf(scratch.path("out"))));
            dialogButtonNamed(dialog, "Export")->click();
        });
        designer.chooseInMenu("Export…");
        QVERIFY(scratch.read("out/game.yaml").find("barn") != std::string::npos);
        QCOMPARE(scratch.read("out/meshes/caps.glb").substr(0, 4), "glTF");
    }

    void noCommandGivesAPlanetWhatItCannotHave()
    {
        using Kind = Subject::Kind;
        Designer designer;
        addPolarCaps(designer);
        tryEveryCommand(designer, {{Kind::Structure, "caps", "fence", 1}, {Kind::Spawn, "caps", "player"}},
                        [](const Level& level) { return planetIn(level) && shapesIn(level).empty(); });
    }

    void planetSampleOpensAsACopy()
    {
        Designer designer;
        designer.chooseInMenu("Open a Copy of the Planet Sample");
        QVERIFY(showsPlanet(designer.document()));
        QVERIFY(designer.document().awaitProblems().empty());
        QVERIFY(!designer.level().structures.empty() && !designer.level().spawns.empty());
        QVERIFY(designer.document().files().store() != nullptr);
    }
};

const bool hasPlanetPanelsSuite = addSuite<PlanetPanelsTest>("planet_panels");

} // namespace waywright

#include "planet_panels_test.moc"
