#include "core/base/named.h"
#include "core/base/random.h"
#include "core/base/text.h"
#include "core/geometry/orientation.h"
#include "core/level/places.h"
#include "core/level/templates.h"
#include "core/worlds/planet/navigation/planet_navigator.h"
#include "core/worlds/planet/navigation/sculpting.h"
#include "core/worlds/planet/planet_generator.h"
#include "core/worlds/planet/planet_kind.h"
#include "tests/app/editor/designer.h"
#include "tests/support/suite.h"
#include "widgets/theme/theme.h"
#include "widgets/worlds/planet/globe_geometry.h"
#include "widgets/worlds/planet/globe_meshing.h"
#include "widgets/worlds/planet/globe_rig.h"

#include <QComboBox>
#include <QSlider>
#include <QUndoStack>
#include <QWindow>

namespace waywright {

namespace {

constexpr glm::dvec2 lakeMiddle{20, 0};
constexpr glm::dvec2 islandMiddle{20, 35};

double degreesBetween(const glm::dvec3& point, const glm::dvec2& place)
{
    return glm::degrees(angleBetween(point, directionAt(place)));
}

/// A plain 1 over the sea, with a lake of 10 degrees' radius, and an island of 5 in a lake of 13.
Project lakeProject()
{
    const auto radiusAt = [](const glm::dvec3& direction) {
        const double fromShore = std::min(degreesBetween(direction, lakeMiddle) - 10,
                                          std::abs(degreesBetween(direction, islandMiddle) - 9) - 4);
        return 100 + std::clamp(fromShore / 4, -1.0, 1.0);
    };
    Project project = starterProject("lakes");
    project.levels.clear();
    project.put(
        Level{.name = "lakes", .ground = planetGround(SharedPlanet(Planet(icosphere(5, radiusAt), 100)))});
    return project;
}

class Globetrotter : public Designer {
public:
    Globetrotter()
    {
        document().reset({{lakeProject()}});
        settle();
    }

    [[nodiscard]] glm::dvec3 at(const glm::dvec2& place)
    {
        return surfaceAt(*planetIn(level()), directionAt(place));
    }
    [[nodiscard]] double elevationAt(const glm::dvec2& place)
    {
        return planetIn(level())->groundAt(directionAt(place)).elevation;
    }
    [[nodiscard]] const Structure& structure(const std::string& name)
    {
        return *findNamed(level().structures, name);
    }
    [[nodiscard]] bool showsWaterAt(const glm::dvec2& place)
    {
        const QColor color = colorAt(at(place));
        return color.blue() > color.green() && color.blue() > color.red() + 40;
    }

    void clickAt(const glm::dvec2& place) { clickMap(at(place)); }
    void dragFrom(const glm::dvec2& from, const glm::dvec2& to, Qt::KeyboardModifiers modifiers = {})
    {
        dragMap(at(from), at(to), modifiers);
    }
    void undo() { press(Qt::Key_Z, Qt::ControlModifier); }
};

/// Within a pixel or two, with the whole planet in view.
bool isAbout(const glm::dvec2& place, const glm::dvec2& expected)
{
    return degreesBetween(directionAt(place), expected) < 0.5;
}

std::optional<double> distanceByEveryFace(const Globe& globe, const Ray& ray)
{
    std::optional<double> nearest;
    for (Globe::Index edge = 0; edge < globe.corners().size(); edge += 3) {
        const glm::dvec3& a = globe.startOf(edge);
        const glm::dvec3 shares = glm::inverse(glm::dmat3(globe.startOf(edge + 1) - a,
                                                          globe.startOf(edge + 2) - a, -ray.direction)) *
                                  (ray.origin - a);
        if (shares.x >= 0 && shares.y >= 0 && shares.x + shares.y <= 1 && shares.z > 0)
            nearest = std::min(nearest.value_or(HUGE_VAL), shares.z);
    }
    return nearest;
}

Planet mountainousPlanet(Random& random, int splits)
{
    const glm::dvec3 grain = randomDirection(random) * 9.0;
    return {icosphere(splits,
                      [&](const glm::dvec3& way) {
                          return 100 + 12 * std::sin(way.x * grain.x) * std::cos(way.y * grain.y + way.z * 7);
                      }),
            100};
}

} // namespace

class PlanetMapTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aRayMeetsTheFaceThatATestOfEveryFaceFinds()
    {
        Random random(7);
        int hits = 0;
        for (int round = 0; round < 1200; ++round) {
            const Planet planet = mountainousPlanet(random, round % 3);
            const glm::dvec3 origin =
                planet.groundAt(randomDirection(random)).point * (1.001 + std::pow(random.unit(), 3) * 4);
            // Some go straight at the centre, or very nearly.
            const double aside = std::array{0.0, 1e-7, 0.5, 90.0, 130.0}[round % 5];
            const Ray ray{origin, glm::normalize(randomDirection(random) * aside - origin)};
            const auto expected = distanceByEveryFace(planet.globe(), ray);
            const auto found = planet.distanceToGround(ray, HUGE_VAL);
            QCOMPARE(found.has_value(), expected.has_value());
            QVERIFY2(std::abs(found.value_or(0) - expected.value_or(0)) < 1e-3,
                     qPrintable(QString::number(round)));
            hits += found ? 1 : 0;
        }
        QVERIFY(hits > 800 && hits < 1200);
    }

    void noTriangleIsBothLandAndSea()
    {
        const Planet planet = generatePlanet({.seed = 3, .splits = 3});
        const GlobePatch mesh = meshOfGlobe(planet, {}).patches.at(0);
        double solidAngle = 0;
        for (std::size_t first = 0; first < mesh.corners.size(); first += 3) {
            const auto way = [&](std::size_t corner) {
                return glm::normalize(glm::dvec3(mesh.vertices[mesh.corners[first + corner]].position));
            };
            solidAngle += 2 * std::atan2(glm::dot(way(0), glm::cross(way(1), way(2))),
                                         1 + glm::dot(way(0), way(1) + way(2)) + glm::dot(way(1), way(2)));
            const auto [low, high] = std::minmax({mesh.vertices[mesh.corners[first]].height,
                                                  mesh.vertices[mesh.corners[first + 1]].height,
                                                  mesh.vertices[mesh.corners[first + 2]].height});
            QVERIFY(low >= 0 || high <= 0);
        }
        QVERIFY(std::abs(solidAngle - 4 * glm::pi<double>()) < 1e-4);
        QVERIFY(mesh.vertices.size() > planet.globe().vertices().size());
        for (const GlobeVertex& vertex : mesh.vertices)
            QVERIFY(std::abs(planet.groundAt(vertex.position).elevation - vertex.height) < 1e-3);
    }

    void aDabRedrawsJustThePatchesThatItChanges()
    {
        const Planet before = generatePlanet({});
        const GlobeMesh drawn = meshOfGlobe(before, {});
        for (const double longitude : {0.0, 40.0, 130.0, -75.0}) {
            const Planet after =
                sculpted(before, {.at = directionAt({20, longitude}), .radius = 8, .amount = 9});
            const GlobeMesh redrawn = meshOfGlobe(after, {}, &before);
            QVERIFY(redrawn.patchCount == 20 && redrawn.patches.size() <= 5);
            for (const GlobePatch& fresh : meshOfGlobe(after, {}).patches) {
                QCOMPARE(std::ranges::count(redrawn.patches, fresh.number, &GlobePatch::number) == 0,
                         std::ranges::equal(std::as_bytes(std::span(fresh.vertices)),
                                            std::as_bytes(std::span(drawn.patches[fresh.number].vertices))));
            }
        }
    }

    void theCameraHoldsTheGroundAndStaysOverIt()
    {
        Random random(11);
        const Planet planet = mountainousPlanet(random, 4);
        Camera camera{.viewport = {900, 600}};
        GlobeRig rig(camera, planet);
        rig.lookFrom(Viewpoint::Perspective);
        rig.frameLevel();
        QCOMPARE(camera.pitch, 90.0);
        int tried = 0;
        int held = 0;
        double closest = HUGE_VAL;
        for (int move = 0; move < 3000; ++move) {
            const glm::dvec2 from = camera.viewport * (0.25 + 0.5 * glm::dvec2{random.unit(), random.unit()});
            glm::dvec2 to = from + 80.0 * glm::dvec2{random.unit() - 0.5, random.unit() - 0.5};
            const Ray ray = camera.rayThrough(from);
            const auto distance = distanceToSurface(planet, ray);
            const glm::dvec3 grabbed = ray.at(distance.value_or(camera.distance));
            const glm::dvec3 eye = camera.eye();
            rig.takeHold();
            QVERIFY(glm::distance(camera.eye(), eye) < 1e-6);
            if (move % 3 == 0) {
                rig.pan({from, to, grabbed});
            } else if (move % 3 == 1) {
                rig.zoom(move % 300 < 170 ? 0.84 : 1.19, grabbed);
                to = from;
            } else {
                rig.orbit({from, to, grabbed});
            }
            QVERIFY(glm::length(camera.eye()) >
                    std::max(glm::length(planet.groundAt(camera.eye()).point), 100.0));
            closest = std::min(closest, camera.distance);
            if (distance && move % 3 != 2) {
                ++tried;
                held += glm::distance(camera.pixelOf(grabbed).value_or(glm::dvec2(-9)), to) < 0.5 ? 1 : 0;
            }
        }
        // It lets go only at the horizon, and where it has to rise over a hill.
        QVERIFY2(tried > 1000 && held > tried * 0.85, qPrintable(QString("%1 of %2").arg(held).arg(tried)));
        QVERIFY(closest <= 4);
    }

    void theWheelComesDownOnWhatIsPointedAt()
    {
        Globetrotter designer;
        const Camera& camera = designer.window().map().camera();
        QWindow* window = designer.window().map().scene().window();
        QVERIFY(!camera.pixelOf(designer.at({-20, 180})));
        const glm::dvec2 pixel = camera.pixelOf(designer.at(islandMiddle)).value();
        const QPointF point(pixel.x, pixel.y);
        for (int notch = 0; notch < 16; ++notch) {
            QWheelEvent wheel(point, window->mapToGlobal(point), {}, {0, 120}, {}, {}, Qt::NoScrollPhase,
                              false);
            QApplication::sendEvent(window, &wheel);
        }
        QVERIFY(glm::distance(camera.pixelOf(designer.at(islandMiddle)).value(), pixel) < 1);
        QVERIFY(camera.distance < 25 && camera.pitch < 55);

        designer.dragFrom(islandMiddle, {20.5, 35}, Qt::AltModifier | Qt::ShiftModifier);
        QVERIFY(glm::distance(camera.pixelOf(designer.at(islandMiddle)).value(), pixel) > 10);
        designer.press(Qt::Key_Home);
        QVERIFY(camera.distance > 150 && camera.pitch == 90);
    }

    void landIsRaisedLoweredAndFlooded()
    {
        Globetrotter designer;
        QTRY_VERIFY(designer.showsWaterAt({29.3, 0}) && !designer.showsWaterAt({30.7, 0}));
        designer.press(Qt::Key_U);
        designer.dragFrom({-10, -10}, {-10, 10});
        QVERIFY(std::abs(designer.elevationAt({-10, 0}) - 2) < 0.15);
        QCOMPARE(designer.elevationAt({-20, 0}), 1.0);
        QCOMPARE(designer.document().undoStack().count(), 1);
        for (int stroke = 0; stroke < 3; ++stroke)
            designer.dragFrom({-10, -10}, {-10, 10}, Qt::ShiftModifier);
        designer.hoverMap(designer.at({40, 20}));
        QTRY_VERIFY(designer.showsWaterAt({-10, 0}));
        designer.window().findChild<QComboBox*>("landMode")->setCurrentText("Flatten");
        designer.dragFrom({-10, -20}, {-10, 20});
        QVERIFY(std::abs(designer.elevationAt({-10, 0}) - 1) < 0.3);

        auto* slider = designer.window().findChild<QSlider*>("seaSlider");
        QVERIFY(slider->isVisible());
        const int steps = designer.document().undoStack().count();
        const int start = slider->value();
        slider->setSliderDown(true);
        slider->setValue(start + 20);
        slider->setValue(start + 60);
        QCOMPARE(planetIn(designer.level())->seaLevel(), 100.6);
        QTRY_VERIFY(designer.showsWaterAt({31.5, 0}));
        slider->setSliderDown(false);
        QCOMPARE(designer.document().undoStack().count(), steps + 1);
        designer.undo();
        QCOMPARE(slider->value(), start);
        QTRY_VERIFY(!designer.showsWaterAt({31.5, 0}));
    }

    void eachKindOfLevelHasItsOwnTools()
    {
        Globetrotter designer;
        const ToolBox& tools = designer.window().map().tools();
        designer.press(Qt::Key_B);
        QCOMPARE(tools.currentId(), ToolBox::PlaceBuilding);
        designer.press(Qt::Key_J);
        QCOMPARE(tools.currentId(), ToolBox::PlaceBuilding);
        designer.document().edit("Add", [](Project& project) { project.put(starterLevel("flat")); });
        designer.document().select({Subject::Kind::Level, "flat"});
        designer.settle();
        QCOMPARE(tools.currentId(), ToolBox::Select);
        designer.press(Qt::Key_B);
        QCOMPARE(tools.currentId(), ToolBox::AddVoxels);
        QVERIFY(!tools.findChild<QAction*>("shores")->isVisible());
        QTRY_VERIFY(looksLike(designer.colorAt({27.5, 1, 17.5}), 0x6f9e52));
        designer.document().select({Subject::Kind::Level, "lakes"});
        designer.settle();
        QTRY_VERIFY(designer.showsWaterAt(lakeMiddle));
    }

    void buildingsAndTreesArePlacedMovedAndDeleted()
    {
        Globetrotter designer;
        designer.press(Qt::Key_B);
        designer.clickAt(lakeMiddle);
        QVERIFY(designer.level().structures.empty());
        designer.dragFrom({0, 0}, {6, 0});
        QCOMPARE(designer.structure("building").facing, 90.0);
        QVERIFY(isAbout(designer.structure("building").points.at(0), {0, 0}));

        designer.press(Qt::Key_T);
        designer.dragFrom({20, -26}, {20, -2});
        // They stand as close as they have room, however fast the mouse goes, and the drag ends in the lake.
        const std::vector<Structure> planted = designer.level().structures;
        QVERIFY(planted.size() > 4);
        for (std::size_t i = 2; i < planted.size(); ++i) {
            const glm::dvec3 tree = directionAt(planted[i].points[0]);
            const double gap = 100 * glm::distance(tree, directionAt(planted[i - 1].points[0]));
            QVERIFY(gap > 3 && gap < 4.2 && planetIn(designer.level())->groundAt(tree).elevation > 0);
        }
        designer.undo();
        QCOMPARE(designer.level().structures.size(), 1U);

        designer.press(Qt::Key_V);
        designer.dragFrom({0, 0}, {0, -15});
        QVERIFY(isAbout(designer.structure("building").points.at(0), {0, -15}));
        designer.press(Qt::Key_F);
        const glm::dvec3 ridge = designer.at(designer.structure("building").points.at(0)) * 1.028;
        QTRY_VERIFY(designer.colorAt(ridge).red() > designer.colorAt(ridge).green() + 30);
        designer.press(Qt::Key_Delete);
        QTRY_VERIFY(designer.colorAt(ridge).red() < designer.colorAt(ridge).green());
    }

    void roadsJoinAtTheirPointsAndAlongTheirStretches()
    {
        Globetrotter designer;
        designer.press(Qt::Key_O);
        for (const glm::dvec2& place : {glm::dvec2(0, -20), {0, 0}, {0, 20}})
            designer.clickAt(place);
        designer.press(Qt::Key_Escape);
        designer.dragFrom({-15, 0}, {-0.8, 0.8});
        designer.press(Qt::Key_Escape);
        designer.dragFrom({-15, 10}, {-0.6, 10});
        const std::vector<Structure> roads = designer.level().structures;
        QCOMPARE(roads.size(), 3U);
        QCOMPARE(roads[0].points.size(), 4U);
        QVERIFY(roads[1].points.back() == roads[0].points[1] && roads[2].points.back() == roads[0].points[2]);

        designer.press(Qt::Key_V);
        designer.dragFrom({0, 0}, {4, -3});
        const std::vector<Structure> moved = designer.level().structures;
        QVERIFY(isAbout(moved[0].points[1], {4, -3}) && moved[1].points.back() == moved[0].points[1]);
        designer.dragFrom({4, -3}, {4, -10}, Qt::ShiftModifier);
        QVERIFY(designer.level().structures[1].points.back() != designer.level().structures[0].points[1]);
        designer.undo();
        designer.undo();
        QVERIFY(designer.level().structures == roads);
    }

    void npcsRoutesAndZonesAreKeptInDegrees()
    {
        Globetrotter designer;
        designer.press(Qt::Key_N);
        designer.clickAt({0, 10});
        designer.dragFrom({0, -10}, {0, -16});
        QVERIFY(isAbout(designer.level().spawns.at(1).at, {0, -10}) && designer.level().spawns[1].at.z == 0);
        QCOMPARE(designer.level().spawns[1].facing, 180.0);
        designer.press(Qt::Key_R);
        designer.clickAt({40, -10});
        designer.clickAt({40, 10});
        designer.press(Qt::Key_Z);
        designer.dragFrom({10, -30}, {15, -30});
        QVERIFY(std::abs(designer.level().zones.at(0).radius - glm::radians(5.0) * 100) < 0.8);

        designer.press(Qt::Key_V);
        designer.dragFrom({40, 10}, {45, 10});
        QVERIFY(isAbout(designer.level().routes.at(0).waypoints.at(1).at, {45, 10}));
        designer.dragFrom({10, -30}, {20, -30});
        designer.dragFrom({25, -30}, {28, -30});
        QVERIFY(isAbout(designer.level().zones[0].centre, {20, -30}) &&
                designer.level().zones[0].radius > 13);

        // This one is behind the planet, though inside the rectangle.
        designer.document().editLevel("Add", [](Level& level) {
            level.spawns.push_back({.name = "far", .at = {-42, 180, 0}});
        });
        designer.dragFrom({6, -18}, {-8, 18});
        QCOMPARE(designer.document().group().size(), 2U);
    }

    void aSearchStepsRoundTheLakeAndRefusesTheIsland()
    {
        Globetrotter designer;
        SearchSession& search = designer.window().search();
        designer.press(Qt::Key_P);
        designer.clickAt({0, 0});
        designer.clickAt({40, 0});
        // Two tangents to the lake, which the agent's radius widens, and the shore between them.
        const double lake = glm::radians(10.0) + 0.004;
        const double away = glm::radians(20.0);
        const double cost = 100 * (2 * std::acos(std::cos(away) / std::cos(lake)) +
                                   std::sin(lake) * 2 * std::asin(std::tan(lake) / std::tan(away)));
        QVERIFY(search.result()->found && std::abs(search.result()->cost - cost) < 1);
        QVERIFY(designer.shownIn("searchSummary").contains("Draped length"));
        const glm::dvec3 onPath = search.result()->points[search.result()->points.size() / 4];
        QTRY_VERIFY(looksLike(designer.colorAt(onPath), search_colors::path));

        search.seek(0);
        designer.press(Qt::Key_F10);
        const TraceIndex next = search.cursor()->openList().front();
        const glm::dvec3 corner = anchorOf(search.cursor()->trace().nodes[next].shape);
        QTRY_VERIFY(looksLike(designer.colorAt(corner), search_colors::open));
        designer.press(Qt::Key_F10);
        QTRY_VERIFY(looksLike(designer.colorAt(corner), search_colors::current));
        designer.clickMap(corner);
        QVERIFY(search.selectedNode() != noIndex);

        designer.dragFrom({40, 0}, islandMiddle);
        QVERIFY(designer.shownIn("searchSummary").contains("another land mass"));
    }

    void overlaysShowLandMassesAndShores()
    {
        Globetrotter designer;
        const glm::dvec3 island = designer.at(islandMiddle);
        const glm::dvec3 mainland = designer.at({2, 35});
        QTRY_VERIFY(designer.showsWaterAt(lakeMiddle) &&
                    looksLike(designer.colorAt(island), designer.colorAt(mainland)));
        designer.chooseInMenu("Land Masses");
        QTRY_VERIFY(!looksLike(designer.colorAt(island), designer.colorAt(mainland)));

        const auto navigator =
            planetNavigatorFor(designer.level(), {.radius = 2}, *designer.document().navigators());
        const Overlay shores = drawShores(*navigator->mesh());
        double length = 0;
        for (const Line& line : shores.lines) {
            if (degreesBetween(line.from, lakeMiddle) > 15)
                continue;
            QVERIFY(std::abs(degreesBetween(line.from, lakeMiddle) - 10 - glm::degrees(0.02)) < 0.15);
            length += glm::distance(line.from, line.to);
        }
        QVERIFY(std::abs(length / (200 * glm::pi<double>() * std::sin(glm::radians(10.0) + 0.02)) - 1) <
                0.02);
    }

    void aBuildingIsPutUpAndRemovedDuringARun()
    {
        Globetrotter designer;
        RunController& runs = designer.window().runs();
        designer.press(Qt::Key_L);
        designer.clickAt({0, -12});
        designer.press(Qt::Key_G);
        designer.clickAt({0, 12});
        runs.setPlaying(false);
        runs.stepBy(2);
        const auto passesThroughMiddle = [&] {
            const Walker& walker = runs.run()->state().actors[0].walker;
            const auto ahead = walker.pathAhead();
            const auto crosses = [&](const glm::dvec3& from, const glm::dvec3& to) {
                return degreesBetween(nearestOnArc(from, to, directionAt({0, 0})), {0, 0}) < 0.45;
            };
            return std::ranges::adjacent_find(ahead, crosses) != ahead.end();
        };
        QVERIFY(passesThroughMiddle());

        designer.press(Qt::Key_K);
        designer.clickAt({0, 0});
        QCOMPARE(runs.run()->state().scenery->structures->size(), 1U);
        QVERIFY(designer.level().structures.empty() && !passesThroughMiddle());
        designer.clickAt({0, 0});
        QVERIFY(runs.run()->state().scenery->structures->empty() && passesThroughMiddle());
        runs.stepBy(900);
        QVERIFY(degreesBetween(runs.run()->state().actors[0].walker.position(), {0, 12}) < 0.5);
    }
};

const bool hasPlanetMapSuite = addSuite<PlanetMapTest>("planet_map");

} // namespace waywright

#include "planet_map_test.moc"
