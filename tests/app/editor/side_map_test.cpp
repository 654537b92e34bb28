#include "core/base/named.h"
#include "core/base/random.h"
#include "core/level/templates.h"
#include "core/worlds/side/side_kind.h"
#include "tests/app/editor/designer.h"
#include "tests/support/suite.h"
#include "widgets/theme/theme.h"
#include "widgets/worlds/side/image_atlas.h"
#include "widgets/worlds/side/reach_session.h"
#include "widgets/worlds/side/side_colors.h"
#include "widgets/worlds/side/side_grid.h"
#include "widgets/worlds/side/trial_session.h"

#include <QBuffer>

#include <QSlider>
#include <QSpinBox>
#include <QUndoStack>
#include <QWindow>

namespace waywright {

namespace {

SideShape slabBetween(std::string name, const glm::dvec2& low, const glm::dvec2& high,
                      SideShape::Kind kind = SideShape::Kind::Solid)
{
    return {std::move(name),
            kind,
            {rectangleRing(low, high)},
            SideShape::usualColors[static_cast<std::size_t>(kind)]};
}

/// A floor, and on its right a cliff that is too high for a jump of 3.
std::vector<SideShape> floorAndCliff()
{
    return {slabBetween("floor", {0, -2}, {30, 0}), slabBetween("cliff", {22, 0}, {30, 5})};
}

std::shared_ptr<const std::string> pngOf(const QImage& image)
{
    QBuffer buffer;
    image.save(&buffer, "PNG");
    return std::make_shared<std::string>(buffer.data().toStdString());
}

class Platformer : public Designer {
public:
    explicit Platformer(std::vector<SideShape> shapes = floorAndCliff())
    {
        Project project = starterProject("cliffs");
        project.levels.clear();
        project.settings.agents = {jumperAgent()};
        project.put(
            Level{.name = "cliffs", .agent = jumperAgent().name, .ground = sideGround(std::move(shapes))});
        document().reset({{project}});
        settle();
    }

    [[nodiscard]] const SideShape& shape(const std::string& name)
    {
        return *findNamed(shapesIn(level()), name);
    }
    [[nodiscard]] ReachSession& reach() { return *window().findChild<ReachSession*>(); }
    [[nodiscard]] QWindow* view() { return window().map().scene().window(); }
    [[nodiscard]] int undoSteps() { return document().undoStack().index(); }

    void clickAt(const glm::dvec2& point) { clickMap({point, 0}); }
    void dragFrom(const glm::dvec2& from, const glm::dvec2& to, Qt::KeyboardModifiers modifiers = {})
    {
        dragMap({from, 0}, {to, 0}, modifiers);
    }
    void undo() { press(Qt::Key_Z, Qt::ControlModifier); }

    void findPath(const glm::dvec2& from, const glm::dvec2& to)
    {
        press(Qt::Key_P);
        clickAt(from);
        clickAt(to);
    }

    void editAgent(const std::function<void(Agent&)>& change)
    {
        document().editAgent("Change Agent", jumperAgent().name, change);
        settle();
    }

    [[nodiscard]] bool shows(const glm::dvec2& point, const QColor& color)
    {
        return looksLike(colorAt({point, 0}), color);
    }
};

} // namespace

class SideMapTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void drawingALedgeChangesThePath()
    {
        Platformer designer;
        const SearchSession& search = designer.window().search();
        designer.findPath({3, 1}, {26, 6});
        QVERIFY(!search.result()->found);
        QTRY_COMPARE(designer.shownIn("searchSummary"), "No path: needs a jump of 5; this agent jumps 3.");

        designer.press(Qt::Key_B);
        designer.dragFrom({16, 2.5}, {19, 2});
        QVERIFY(designer.shape("solid").rings == std::vector<Ring>{rectangleRing({16, 2}, {19, 2.5})});
        QVERIFY(search.result()->found);
        QVERIFY(std::ranges::any_of(search.result()->points, [](const glm::dvec3& point) {
            return std::abs(point.y - 2.5) < 1e-6 && point.x > 15.5 && point.x < 19.5;
        }));
        // It is no quicker than running the same distance on the flat.
        QVERIFY(search.result()->cost > 22.9 / 6 && search.result()->cost < 6);
        designer.press(Qt::Key_P);
        QCOMPARE(designer.shownIn("searchLegs").count("jump"), 2);
        const glm::dvec3 top =
            std::ranges::max(search.result()->points, {}, [](const glm::dvec3& point) { return point.y; });
        QTRY_VERIFY(designer.shows(top, Qt::white));

        designer.press(Qt::Key_F10, Qt::ShiftModifier);
        QCOMPARE(search.step(), search.lastStep() - 1);
        designer.undo();
        QVERIFY(!search.result()->found);
    }

    void theCameraStaysSideOn()
    {
        Platformer designer;
        const Camera& camera = designer.window().map().camera();
        const auto pointUnder = [&](const QPoint& pixel) {
            return glm::dvec2(camera.rayThrough({pixel.x(), pixel.y()}).origin);
        };
        const glm::dvec2 grabbed = pointUnder({200, 200});
        QTest::mousePress(designer.view(), Qt::RightButton, {}, {200, 200});
        QTest::mouseMove(designer.view(), {320, 260});
        QTest::mouseRelease(designer.view(), Qt::RightButton, {}, {320, 260});
        QVERIFY(glm::distance(pointUnder({320, 260}), grabbed) < 1e-6);

        const double distance = camera.distance;
        QWheelEvent wheel({320, 260}, {}, {}, {0, 360}, {}, {}, Qt::NoScrollPhase, false);
        QCoreApplication::sendEvent(designer.view(), &wheel);
        designer.press(Qt::Key_2);
        QVERIFY(camera.distance < distance * 0.7 && camera.forward() == glm::dvec3(0, 0, -1));
        QVERIFY(glm::distance(pointUnder({320, 260}), grabbed) < 1e-6);
        designer.press(Qt::Key_Home);
        QCOMPARE(camera.distance, distance);
    }

    void eachKindIsDrawnAndUndone()
    {
        Platformer designer;
        designer.press(Qt::Key_O);
        designer.dragFrom({2, 3}, {6, 3});
        designer.press(Qt::Key_J);
        designer.dragFrom({10, 0}, {10, 4});
        designer.press(Qt::Key_X);
        for (const glm::dvec2& corner : Ring{{13, 0}, {15, 0}, {20, 4}})
            designer.clickAt(corner);
        designer.press(Qt::Key_Backspace);
        designer.clickAt({14, 2});
        designer.clickAt({13, 0});
        designer.press(Qt::Key_C);
        designer.dragFrom({18, -1}, {26, 7});
        QVERIFY(designer.shape("platform").rings == std::vector<Ring>{rectangleRing({2, 2.75}, {6, 3})});
        QVERIFY(designer.shape("ladder").rings == std::vector<Ring>{rectangleRing({9.5, 0}, {10.5, 4})});
        QVERIFY((designer.shape("hazard").rings.front() == Ring{{13, 0}, {15, 0}, {14, 2}}));
        QVERIFY(designer.shape("hazard").kind == SideShape::Kind::Hazard);

        // The backdrop was drawn last, and still lies behind the cliff.
        QTRY_VERIFY(designer.shows({20.5, 3.5}, SideShape::usualColors[4]));
        QVERIFY(designer.shows({24.5, 3.5}, SideShape::usualColors[0]));

        designer.dragFrom({2, 6}, {8, 6});
        QCOMPARE(designer.undoSteps(), 4);
        for (int step = 0; step < 4; ++step)
            designer.undo();
        QVERIFY(shapesIn(designer.level()) == floorAndCliff());
        QTRY_VERIFY(designer.shows({20.5, 3.5}, skyColor));
    }

    void aHoleIsCutOnlyInsideAShape()
    {
        Platformer designer;
        designer.press(Qt::Key_E);
        designer.dragFrom({24, 3}, {27, 7});
        QCOMPARE(designer.undoSteps(), 0);
        designer.dragFrom({24, 1}, {27, 4});
        QCOMPARE(designer.shape("cliff").rings.size(), 2U);
        QTRY_VERIFY(designer.shows({25.5, 2.5}, skyColor) &&
                    designer.shows({28.5, 2.5}, SideShape::usualColors[0]));
    }

    void verticesAreMovedAddedAndDeletedWithSnapping()
    {
        std::vector<SideShape> shapes = floorAndCliff();
        shapes.push_back(slabBetween("odd", {10.13, 4.21}, {14, 6}));
        Platformer designer(shapes);
        const auto outline = [&] { return designer.shape("cliff").rings.front(); };
        designer.clickAt({25, 2});
        designer.dragFrom({22, 5}, {20.1, 5.9});
        QVERIFY(outline()[3] == glm::dvec2(20, 6));
        designer.dragFrom({20, 6}, {10.05, 4.1});
        QVERIFY(outline()[3] == glm::dvec2(10.13, 4.21));
        designer.dragFrom({10.13, 4.21}, {20.25, 5.25}, Qt::ShiftModifier);
        QVERIFY(glm::distance(outline()[3], {20.25, 5.25}) < 0.06);
        QCOMPARE(designer.undoSteps(), 3);
        for (int step = 0; step < 3; ++step)
            designer.undo();

        designer.clickAt({25, 2});
        designer.dragFrom({26, 5}, {26, 7});
        QVERIFY((outline() == Ring{{22, 0}, {30, 0}, {30, 5}, {26, 7}, {22, 5}}));
        QCOMPARE(designer.undoSteps(), 1);
        designer.clickAt({30, 5});
        designer.press(Qt::Key_Delete);
        QVERIFY((outline() == Ring{{22, 0}, {30, 0}, {26, 7}, {22, 5}}));

        designer.dragFrom({25, 2}, {22.1, 3.1});
        QVERIFY((outline() == Ring{{19, 1}, {27, 1}, {23, 8}, {19, 6}}));
    }

    void anOutlineThatCrossesItselfIsMarked()
    {
        Platformer designer;
        designer.press(Qt::Key_B);
        for (const glm::dvec2& corner : Ring{{4, 2}, {12, 6}, {12, 2}, {4, 6}})
            designer.clickAt(corner);
        designer.press(Qt::Key_Return);
        QCOMPARE(shapesIn(designer.level()).size(), 3U);
        QTRY_VERIFY(designer.shows({8, 4}, breakpointColor));
        designer.undo();
        QTRY_VERIFY(!designer.shows({8, 4}, breakpointColor));
    }

    void anImageTilesAcrossConcaveShapesAndShowsWhatIsBehind()
    {
        QImage quarters(2, 2, QImage::Format_ARGB32);
        const std::array<QColor, 4> colors{Qt::red, Qt::green, Qt::blue, Qt::transparent};
        for (int texel = 0; texel < 4; ++texel)
            quarters.setPixelColor(texel % 2, texel / 2, colors[texel]);
        const ShapeImage image{"quarters.png", pngOf(quarters), {1, 0}, {4, 4}};
        std::vector shapes{slabBetween("wall", {0, 0}, {20, 10}, SideShape::Kind::Backdrop),
                           slabBetween("bend", {}, {}), slabBetween("next", {11, 0}, {20, 10})};
        shapes[0].color = 0xffffff;
        shapes[1].rings = {{{0, 0}, {11, 0}, {11, 10}, {8, 10}, {8, 3}, {3, 3}, {3, 10}, {0, 10}}};
        shapes[1].image = shapes[2].image = image;
        Platformer designer(shapes);
        QTRY_VERIFY(designer.shows({1.5, 2.5}, Qt::red));
        for (int x = 0; x < 20; ++x) {
            for (int y = 0; y < 10; y += 3) {
                const QColor texel = colors[(x + 3) % 4 / 2 + (y % 4 < 2 ? 2 : 0)];
                const bool isOpen = (x >= 3 && x < 8 && y >= 3) || texel.alpha() == 0;
                QVERIFY2(designer.shows({x + 0.5, y + 0.5}, isOpen ? Qt::white : texel),
                         qPrintable(QString("%1, %2").arg(x).arg(y)));
            }
        }
    }

    void imagesThatOverfillTheAtlasShrinkAndNoneOverlap()
    {
        Random random(3);
        std::vector<SideShape> shapes(12);
        for (SideShape& shape : shapes) {
            QImage image(random.between(900, 5000), random.between(300, 1200), QImage::Format_Mono);
            image.fill(0);
            shape.image.file = "picture.png";
            shape.image.bytes = pngOf(image);
        }
        shapes.back().image.bytes = std::make_shared<std::string>("not an image");
        const ImageAtlas atlas(shapes);
        QVERIFY(atlas.picture().width() <= 4096 && atlas.picture().height() <= 4096);
        QVERIFY(atlas.placeOf(shapes.back().image).isEmpty());
        for (std::size_t one = 0; one + 1 < shapes.size(); ++one) {
            QVERIFY(atlas.picture().rect().contains(atlas.placeOf(shapes[one].image).toRect()));
            for (std::size_t other = 0; other < one; ++other)
                QVERIFY(!atlas.placeOf(shapes[one].image).intersects(atlas.placeOf(shapes[other].image)));
        }
    }

    void theReachFollowsTheSliderAndSaysWhy()
    {
        Platformer designer;
        designer.press(Qt::Key_M);
        designer.clickAt({3, 1});
        designer.clickAt({26, 6});
        QTRY_COMPARE(designer.reach().answer().detail, "needs a jump of 5; this agent jumps 3");
        // An arc may end on any one point, and the shape's own outline may tint the middle of the line.
        const auto isGreenAt = [&](double y, const std::vector<double>& xs) {
            return std::ranges::any_of(xs, [&](double x) {
                return std::ranges::any_of(std::array{-0.04, 0.0, 0.04}, [&](double aside) {
                    return designer.shows({x, y + aside}, search_colors::rival);
                });
            });
        };
        QTRY_VERIFY(isGreenAt(0, {6.5, 10.5}) && !isGreenAt(5, {23.5, 24.7, 28.2}));

        auto* slider = designer.window().findChild<QSlider*>("jumpSlider");
        const auto notchAt = [&](double share) {
            return QPoint(static_cast<int>(slider->width() * share), slider->height() / 2);
        };
        QTest::mousePress(slider, Qt::LeftButton, {}, notchAt(0.31));
        for (const double share : {0.4, 0.5, 0.7}) {
            QTest::mouseMove(slider, notchAt(share));
            designer.settle();
        }
        QVERIFY(slider->isSliderDown());
        QCOMPARE(designer.reach().answer().text, "In reach");
        QTRY_VERIFY(isGreenAt(5, {23.5, 24.7, 28.2}));
        QTest::mouseRelease(slider, Qt::LeftButton, {}, notchAt(0.7));
        QCOMPARE(designer.undoSteps(), 1);
        designer.undo();
        QCOMPARE(slider->value(), 30);
        QCOMPARE(designer.reach().answer().text, "Out of reach");

        designer.press(Qt::Key_J);
        designer.dragFrom({21.5, 0}, {21.5, 5});
        QCOMPARE(designer.reach().answer().text, "In reach");
    }

    void aFlyerReachesAllThatIsNotWalledOff()
    {
        std::vector<SideShape> shapes = floorAndCliff();
        shapes[1].rings.push_back(rectangleRing({23, 1}, {29, 4}));
        Platformer designer(shapes);
        designer.editAgent([](Agent& agent) { agent.gait.flies = true; });
        designer.press(Qt::Key_M);
        designer.clickAt({5, 4});
        QVERIFY(std::abs(designer.reach().start()->y - 4) < 0.1);
        QVERIFY(*designer.reach().reach()->includes({26, 7}));
        designer.clickAt({26, 1.5});
        QTRY_COMPARE(designer.reach().answer().detail, "it is walled off");
    }

    void theCheapStrategyIsComparedOverSeeds()
    {
        // The way up starts on the far left.
        Platformer designer({slabBetween("floor", {0, -2}, {30, 0}), slabBetween("step", {0, 0}, {3, 2.5}),
                             slabBetween("roof", {5, 4.5}, {30, 5})});
        designer.findPath({20, 1}, {26, 6});
        designer.clickButton("Compare");
        const SearchSession& search = designer.window().search();
        QVERIFY(designer.shownIn("strategyReport").contains("0 of 100"));
        QVERIFY(designer.shownIn("strategyReport").contains("100 are stuck near 26, 0"));
        QTRY_VERIFY(designer.shows({26, 0}, cheapStrategyColor));

        designer.window().findChild<QSpinBox*>("trialSeeds")->setValue(40);
        designer.window().findChild<QDoubleSpinBox*>("trialRandomness")->setValue(0.3);
        designer.settle();
        QVERIFY(TrialSession::of(search).trial()->comparison.arrivals() > 30 &&
                TrialSession::of(search).trial()->comparison.attempts.size() == 40);
        QVERIFY(TrialSession::of(search).trial()->comparison.medianSeconds() > search.result()->cost);
        designer.window().findChild<QDoubleSpinBox*>("trialRandomness")->setValue(0);
        designer.window().findChild<QSpinBox*>("trialLook-ahead")->setValue(2);
        designer.settle();
        QVERIFY(designer.shownIn("strategyReport").contains("40 of 40") &&
                TrialSession::of(search).trial()->traps.empty());
    }

    void spawnsRoutesAndZonesArePlaced()
    {
        Platformer designer;
        designer.press(Qt::Key_N);
        designer.dragFrom({5, 3}, {2, 3});
        designer.clickAt({25, 3});
        QVERIFY(designer.level().spawns[0].at == glm::dvec3(5, 0, 0) &&
                designer.level().spawns[0].facing == 180);
        QVERIFY(designer.level().spawns[1].at == glm::dvec3(25, 5, 0));
        QTRY_VERIFY(designer.shows({5.2, 0.5}, 0xe8573f) && designer.shows({5.6, 0.5}, skyColor));
        designer.press(Qt::Key_R);
        designer.clickAt({28, 7});
        QVERIFY(designer.level().routes[0].waypoints[0].at == glm::dvec3(28, 5, 0));
        designer.press(Qt::Key_Z);
        designer.dragFrom({10.2, 3.9}, {13.8, 1.1});
        QVERIFY((designer.level().zones[0].box == CellBox{{10, 1, -1}, {14, 4, 1}}));
        designer.press(Qt::Key_V);
        designer.dragFrom({1, 7}, {29, -1});
        QCOMPARE(designer.document().group().size(), 2U);
        designer.clickAt({10, 3.4});
        QVERIFY(designer.document().selection().kind == Subject::Kind::Zone);
    }

    void thePlayerIsDrivenAndSentAndTheKeysAreRecorded()
    {
        Platformer designer({slabBetween("floor", {0, -2}, {30, 0}), slabBetween("step", {8, 0}, {30, 2}),
                             slabBetween("wall", {14, 2}, {15, 8})});
        RunController& runs = designer.window().runs();
        const auto player = [&] {
            return runs.run() != nullptr ? runs.run()->state().actors[0].walker.position() : glm::dvec3(0);
        };
        designer.press(Qt::Key_L);
        designer.clickAt({3, 1});
        designer.press(Qt::Key_F6);
        QTest::keyPress(designer.view(), Qt::Key_D);
        QTRY_VERIFY_WITH_TIMEOUT(player().x > 7.5, 30000);
        QVERIFY(player().x < 7.7 && player().y == 0);
        // A tap that is over before the next tick still jumps.
        QTest::keyClick(designer.view(), Qt::Key_Space);
        QTRY_VERIFY_WITH_TIMEOUT(player().x > 13.5 && player().y == 2, 30000);
        QTest::keyRelease(designer.view(), Qt::Key_D);
        const Inputs held = runs.run()->inputs();
        QCOMPARE(held.size(), 4U);
        QVERIFY(held[1].kind == Input::Kind::Hold && held[1].run == 1 && held[1].jumps && held[3].run == 0);

        runs.setPlaying(false);
        const auto [tick, end] = std::pair(runs.run()->tick(), player());
        runs.seek(0);
        runs.seek(tick);
        QVERIFY(player() == end);

        designer.press(Qt::Key_G);
        designer.press(Qt::Key_Home);
        designer.clickAt({4, 1});
        QVERIFY(runs.run()->inputs().back().isFlat);
        runs.stepBy(200);
        QVERIFY(glm::distance(player(), {4, 0, 0}) < 0.2);
    }
};

const bool hasSideMapSuite = addSuite<SideMapTest>("side_map");

} // namespace waywright

#include "side_map_test.moc"
