#include "core/base/named.h"
#include "core/level/templates.h"
#include "core/worlds/planet/planet_ground.h"
#include "tests/app/editor/panel_steps.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"
#include "widgets/panels/inspector.h"
#include "widgets/panels/outline.h"
#include "widgets/theme/theme.h"
#include "widgets/worlds/side/move_overlay.h"
#include "widgets/worlds/side/shown_side_view.h"
#include "widgets/worlds/side/side_colors.h"

#include <QApplication>
#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QMessageBox>
#include <QPushButton>
#include <QSignalSpy>
#include <QSpinBox>
#include <QTreeWidget>
#include <QUndoStack>

#include <set>

namespace waywright {

namespace {

Subject inYard(Subject::Kind kind, const char* name, int index = -1)
{
    return {kind, "yard", name, index};
}

/// The starter side view, beside the levels that the project has. Its route ends on the ledge.
void addSideYard(Designer& designer)
{
    Level level = starterSideView("yard");
    shapesToEdit(level).push_back({"frame",
                                   SideShape::Kind::Backdrop,
                                   {rectangleRing({2, 6}, {12, 12}), rectangleRing({4, 8}, {6, 10})}});
    level.zones = {{.name = "top", .box = {{30, 5, -1}, {40, 8, 1}}}};
    level.routes = {{.name = "up", .waypoints = {{.at = {8, 0, 0}}, {.at = {35, 5, 0}}}}};
    level.spawns = {{.name = "player", .at = {3, 0, 0}, .route = "up"}};
    designer.document().edit("Add Yard", [&](Project& project) {
        project.settings.agents.push_back(jumperAgent());
        project.addLevel(level);
        designer.document().select({Subject::Kind::Level, "yard"});
    });
    designer.settle();
}

template <typename Field>
Field* inspectorField(Designer& designer, const QString& label)
{
    return designer.window().inspector().findChild<Field*>(label);
}

void chooseInInspector(Designer& designer, const QString& label, const QString& option)
{
    auto* box = inspectorField<QComboBox>(designer, label);
    QVERIFY2(box != nullptr && box->findText(option) >= 0, qPrintable(label));
    box->setCurrentText(option);
    Q_EMIT box->activated(box->currentIndex());
    designer.settle();
}

/// Four tiles by three: a floor, and a bush over it. The image of its tiles is missing.
std::string smallTiledMap(const std::string& orientation)
{
    return "<map orientation='" + orientation +
           "' width='4' height='3' tilewidth='8' tileheight='8'>"
           "<tileset firstgid='1' name='tiles' tilewidth='8' tileheight='8' tilecount='1' columns='1'>"
           "<image source='lost.png' width='8' height='8'/></tileset>"
           "<layer name='ground' width='4' height='3'>"
           "<data encoding='csv'>0,0,0,0, 0,0,0,0, 1,1,1,1</data></layer>"
           "<layer name='decoration' width='4' height='3'>"
           "<data encoding='csv'>0,1,0,0, 0,0,0,0, 0,0,0,0</data></layer></map>";
}

bool hasSolidAt(const Level& level, const glm::dvec2& point)
{
    return std::ranges::any_of(shapesIn(level), [&](const SideShape& shape) {
        return shape.kind == SideShape::Kind::Solid && isInsideRings(shape.rings, point);
    });
}

/// Closes each message box that comes up, and keeps its text.
class MessageReader {
public:
    explicit MessageReader(Designer& designer)
    {
        QObject::connect(&m_timer, &QTimer::timeout, [this, &designer] {
            if (auto* box = qobject_cast<QMessageBox*>(QApplication::activeModalWidget())) {
                m_texts.append(box->text());
                box->close();
                designer.window().activateWindow();
            }
        });
        m_timer.start(10);
    }

    [[nodiscard]] const QStringList& texts() const { return m_texts; }

private:
    QTimer m_timer;
    QStringList m_texts;
};

} // namespace

class SidePanelsTest : public QObject {
    Q_OBJECT

    using Kind = Subject::Kind;

private Q_SLOTS:
    void newSideViewBringsItsAgentOnce()
    {
        Designer designer;
        const Project before = designer.document().project();
        designer.chooseInMenu("New Side View");
        QVERIFY(showsSideView(designer.document()));
        QVERIFY(designer.document().awaitProblems().empty());
        QCOMPARE(designer.document().project().firstLevelName(), before.firstLevelName());
        designer.document().editAgent("Tune", "jumper", [](Agent& agent) { agent.gait.jumpHeight = 7; });
        designer.chooseInMenu("New Side View");
        QCOMPARE(designer.document().project().levels.size(), before.levels.size() + 2);
        QCOMPARE(designer.document().agentOrLevels({}).gait.jumpHeight, 7.0);
        designer.document().undoStack().setIndex(0);
        QVERIFY(designer.document().project() == before);

        designer.chooseInMenu("New Side-View Project");
        QCOMPARE(designer.document().project().levels.size(), 1U);
        QVERIFY(showsSideView(designer.document()));
        QVERIFY(designer.document().awaitProblems().empty());
    }

    void shapesAreRenamedCopiedReorderedAndDeleted()
    {
        Designer designer;
        addSideYard(designer);
        const Level before = designer.level();
        const auto order = [&] { return joined(namesOf(shapesIn(designer.level())), " "); };
        pickInOutline(designer, inYard(Kind::Shape, "ledge"));
        designer.fillIn("Name", "floor");
        QVERIFY(designer.level() == before);
        designer.fillIn("Name", "cliff");
        designer.chooseInMenu("Duplicate");
        QVERIFY(shapesIn(designer.level()).back().rings.front() == rectangleRing({40, 0}, {50, 5}));
        designer.chooseInMenu("Send to Back");
        QCOMPARE(order(), "cliff_2 floor cliff platform frame");
        designer.fillIn("Order", "3");
        QCOMPARE(order(), "floor cliff cliff_2 platform frame");
        designer.chooseInMenu("Bring to Front");
        QCOMPARE(order(), "floor cliff platform frame cliff_2");
        chooseInInspector(designer, "Kind", "hazard");
        QVERIFY(shapesIn(designer.level()).back().kind == SideShape::Kind::Hazard);
        QVERIFY(shapesIn(designer.level()).back().color != shapesIn(before)[1].color);
        QVERIFY(outlineGroupsOf(designer).contains("Hazards (1)"));
        designer.chooseInMenu("Delete");
        QCOMPARE(order(), "floor cliff platform frame");
        designer.document().undoStack().setIndex(1);
        QVERIFY(designer.level() == before);
    }

    void verticesAreTypedAndDeleted()
    {
        Designer designer;
        addSideYard(designer);
        pickInOutline(designer, inYard(Kind::Shape, "frame"));
        designer.clickButton("Select the previous vertex");
        QCOMPARE(designer.document().selection().index, 7);
        designer.fillIn("Position", "3.5, 11");
        QCOMPARE(shapesIn(designer.level())[3].rings[1][3], glm::dvec2(3.5, 11));
        designer.chooseInMenu("Delete");
        QVERIFY(shapesIn(designer.level())[3].rings[1] == (Ring{{4, 8}, {6, 8}, {6, 10}}));
        designer.chooseInMenu("Delete");
        QCOMPARE(shapesIn(designer.level())[3].rings.size(), 1U);
        designer.clickButton("Select the next vertex");
        designer.chooseInMenu("Delete");
        QVERIFY(shapesIn(designer.level())[3].rings[0] == (Ring{{12, 6}, {12, 12}, {2, 12}}));
        designer.chooseInMenu("Delete");
        QVERIFY(findNamed(shapesIn(designer.level()), "frame") == nullptr);
    }

    void imageIsChosenSharedSavedAndCleared()
    {
        Scratch scratch;
        Designer designer;
        addSideYard(designer);
        QImage bricks(16, 8, QImage::Format_RGB32);
        bricks.fill(Qt::red);
        QVERIFY(bricks.save(qt(textOf(scratch.path("bricks.png")))));
        pickInOutline(designer, inYard(Kind::Shape, "floor"));
        designer.answerNextDialog("Open", qt(textOf(scratch.path("bricks.png"))));
        designer.clickButton("Choose an image file");
        QCOMPARE(shapesIn(designer.level())[0].image.size, glm::dvec2(4, 2));
        designer.fillIn("Tile size", "0, 1");
        QCOMPARE(shapesIn(designer.level())[0].image.size, glm::dvec2(4, 2));
        designer.fillIn("Tile size", "3, -1.5");

        pickInOutline(designer, inYard(Kind::Shape, "ledge"));
        chooseInInspector(designer, "Image", qt(shapesIn(designer.level())[0].image.file));
        QCOMPARE(shapesIn(designer.level())[1].image.size, glm::dvec2(3, -1.5));
        designer.chooseInMenu("Duplicate");
        QVERIFY(shapesIn(designer.level()).back().image == shapesIn(designer.level())[0].image);
        chooseInInspector(designer, "Image", "(none)");
        QVERIFY(shapesIn(designer.level()).back().image == ShapeImage());

        designer.chooseInMenu("Save");
        designer.window().files().open(
            qt(textOf(designer.document().files().store()->folder() / "levels/yard.yaml")));
        designer.settle();
        QCOMPARE(shapesIn(designer.level()).size(), 5U);
        const ShapeImage& read = shapesIn(designer.level())[1].image;
        QVERIFY(read.bytes && *read.bytes == scratch.read("bricks.png"));

        pickInOutline(designer, inYard(Kind::Shape, "platform"));
        const MessageReader messages(designer);
        designer.answerNextDialog("Open", qt(textOf(scratch.write("torn.png", "no picture"))));
        designer.clickButton("Choose an image file");
        QVERIFY(messages.texts().join('\n').contains("torn.png"));
        QVERIFY(!designer.document().isModified());
    }

    void placesAreTypedAsXAndY()
    {
        Designer designer;
        addSideYard(designer);
        designer.document().editLevel("Give a Home", [](Level& level) {
            level.spawns[0].variables = {{"home", glm::dvec3(1, 0, 0)}};
        });
        pickInOutline(designer, inYard(Kind::Spawn, "player"));
        for (const char* wrong : {"1, 2, 3", "4", "1e9, 0", "left"}) {
            designer.fillIn("Position", wrong);
            QCOMPARE(designer.level().spawns[0].at, glm::dvec3(3, 0, 0));
        }
        designer.fillIn("Position", "24.5, 2.5");
        chooseInInspector(designer, "Facing", "left");
        designer.fillIn("home", "7, 1");
        QCOMPARE(designer.level().spawns[0].at, glm::dvec3(24.5, 2.5, 0));
        QCOMPARE(designer.level().spawns[0].facing, 180.0);
        QVERIFY(designer.level().spawns[0].variables[0].value == Literal(glm::dvec3(7, 1, 0)));

        pickInOutline(designer, inYard(Kind::Zone, "top"));
        designer.fillIn("Corner", "-2, 1");
        designer.fillIn("Size", "5, 0");
        QVERIFY(designer.level().zones[0].box == (CellBox{{-2, 1, -1}, {3, 2, 1}}));
        QVERIFY(inspectorField<QWidget>(designer, "Cost") == nullptr);

        pickInOutline(designer, inYard(Kind::Route, "up"));
        designer.followLink("35, 5<");
        designer.fillIn("Position", "36, 5");
        QCOMPARE(designer.level().routes[0].waypoints[1].at, glm::dvec3(36, 5, 0));
    }

    void runIsShownAsXAndY()
    {
        Designer designer;
        addSideYard(designer);
        designer.window().runs().stepBy(0);
        designer.settle();
        pickInOutline(designer, inYard(Kind::Spawn, "player"));
        QCOMPARE(inspectorField<QLabel>(designer, "At")->text(), "3, 0");
        QCOMPARE(designer.window().insights().valueOf({"player", "position_of(player)"}).value_or(""),
                 "3, 0");
    }

    void gaitIsEditedOnceTheProjectHasASideView()
    {
        Designer designer;
        pickInOutline(designer, {Kind::Agent, {}, "point"});
        QVERIFY(inspectorField<QWidget>(designer, "Jump height") == nullptr);
        addSideYard(designer);
        pickInOutline(designer, {Kind::Agent, {}, "point"});
        const Project before = designer.document().project();
        designer.fillIn("Width", "1.2");
        designer.fillIn("Jump height", "4.5");
        designer.fillIn("Air control", "25");
        chooseInInspector(designer, "Strategy", "closest");
        designer.fillIn("Looks ahead", "3");
        designer.fillIn("Randomness", "10");
        const Agent agent = designer.document().agentOrLevels("point");
        QCOMPARE(agent.radius, 0.6);
        QVERIFY(agent.gait == (Gait{.jumpHeight = 4.5, .airControl = 0.25}));
        QVERIFY(agent.pursuit == (Pursuit{Pursuit::Strategy::Closest, 3, 0.1}));
        designer.document().undoStack().setIndex(1);
        QVERIFY(designer.document().project() == before);
    }

    void navmeshPanelDrawsMovesAndAudits()
    {
        Designer designer;
        addSideYard(designer);
        designer.chooseInMenu("Navmesh");
        const auto linesOf = [&](const glm::vec4& color) {
            auto lines = designer.window().mesh().picture().overlay.lines;
            std::erase_if(lines, [&](const Line& line) { return glm::vec3(line.color) != glm::vec3(color); });
            return lines;
        };
        std::set<float> heights;
        for (const Line& line : linesOf(rgba(walkableSpanColor)))
            heights.insert(line.from.y);
        QVERIFY(heights == (std::set<float>{0, 2.5, 5}));
        QVERIFY2(designer.shownIn("meshSettings").contains("3 spans"),
                 qPrintable(designer.shownIn("meshSettings")));
        const glm::vec4 ofJumps = rgba(moveColors.back());
        QVERIFY(!linesOf(ofJumps).empty());
        designer.window().mesh().showMoves(static_cast<int>(SideMove::Kind::Jump), false);
        designer.settle();
        QVERIFY(linesOf(ofJumps).empty());

        const auto audit = [&] {
            designer.clickButton("Search between random places, and check each path against the ground");
            return designer.shownIn("auditReport");
        };
        designer.window().findChild<QSpinBox*>("auditQueries")->setValue(50);
        QVERIFY(audit().contains(
            QRegularExpression("50 of 50 paths are sound[\\s\\S]*No spawn or waypoint is stranded")));
        designer.document().editAgent("Weaken", "jumper", [](Agent& agent) { agent.gait.jumpHeight = 2; });
        QVERIFY(audit().contains("Stranded (1)"));
        designer.followLink("waypoint 2");
        QVERIFY(designer.document().selection() == inYard(Kind::Route, "up", 1));

        designer.document().editAgent("Fly", "jumper", [](Agent& agent) { agent.gait.flies = true; });
        designer.settle();
        QVERIFY(designer.shownIn("meshSettings").contains("This agent flies"));
        QVERIFY(!linesOf(rgba(walkableSpanColor)).empty());
    }

    void thousandsOfShapesAreFoldedAndFound()
    {
        Designer designer;
        designer.document().edit("Add Tiles", [&](Project& project) {
            Level level{.name = "yard", .ground = sideGround()};
            for (int i = 0; i < 5000; ++i) {
                const glm::dvec2 corner(i % 100, i / 100);
                shapesToEdit(level).push_back({"tile_" + std::to_string(i),
                                               SideShape::Kind::Backdrop,
                                               {rectangleRing(corner, corner + 1.0)}});
            }
            project.addLevel(level);
            designer.document().select({Kind::Level, "yard"});
        });
        const auto* outline = designer.window().findChild<Outline*>();
        QVERIFY(outlineGroupsOf(designer).contains(QString("Backdrops (%L1)").arg(5000)));
        QVERIFY(!outline->itemOf(inYard(Kind::Shape, "tile_0"))->parent()->isExpanded());
        designer.document().select(inYard(Kind::Shape, "tile_2500"));
        designer.settle();
        QVERIFY(outline->viewport()->rect().intersects(outline->visualItemRect(outline->currentItem())));
        designer.chooseInMenu("Delete");
        pickInOutline(designer, inYard(Kind::Shape, "tile_2501"));
        QCOMPARE(outline->currentItem()->text(0), "tile_2501");
    }

    void mixedProjectSwitchesAndExports()
    {
        Scratch scratch;
        Designer designer;
        addSideYard(designer);
        for (const char* name : {"castle", "yard", "castle", "yard"}) {
            pickInOutline(designer, {Kind::Level, name});
            const bool isSideView = showsSideView(designer.document());
            QCOMPARE(outlineGroupsOf(designer).contains("Solids (2)"), isSideView);
            QCOMPARE(outlineGroupsOf(designer).contains("Props"), !isSideView);
            for (const char* command : {"New Material", "Add Plan Image…", "Height Slice", "Top View"})
                QCOMPARE(reachableCommandNames(designer).contains(command), !isSideView);
            designer.chooseInMenu("Navmesh");
            QVERIFY(designer.shownIn("meshSettings").contains(isSideView ? "spans" : "surfaces"));
        }
        workNextDialog(designer, [&](QWidget& dialog) {
            const auto boxes = dialog.findChildren<QComboBox*>();
            QCOMPARE(boxes[0]->findText("Zone top of yard"), -1);
            boxes[0]->setCurrentText("Level yard");
            boxes[1]->setCurrentText("Godot");
            QVERIFY(!dialog.findChild<QCheckBox*>()->isEnabled());
            dialog.findChild<QLineEdit*>()->setText(qt(textOf(scratch.path("out"))));
            dialogButtonNamed(dialog, "Export")->click();
        });
        const MessageReader messages(designer);
        designer.chooseInMenu("Export…");
        QCOMPARE(messages.texts(), QStringList());
        QVERIFY(scratch.read("out/game.yaml").find("frame") != std::string::npos);
    }

    void tiledMapIsImportedWithTheRolesChosen()
    {
        Scratch scratch;
        Designer designer;
        const Project before = designer.document().project();
        const QString file = qt(textOf(scratch.write("glade.tmx", smallTiledMap("orthogonal"))));
        const MessageReader messages(designer);
        const auto importIt = [&](int kind, const std::map<QString, QString>& roles) {
            workNextDialog(designer, [&](QWidget& dialog) {
                dialog.findChild<QComboBox*>()->setCurrentIndex(kind);
                QTRY_VERIFY(dialogButtonNamed(dialog, "Import")->isEnabled());
                QCOMPARE(dialog.findChild<QComboBox*>("decoration")->currentText(), "Only drawn");
                for (const auto& [layer, role] : roles) {
                    auto* box = dialog.findChild<QComboBox*>(layer);
                    Q_EMIT box->activated(box->findText(role));
                    QTRY_COMPARE(box->currentText(), role);
                    QCOMPARE(dialog.findChild<QTreeWidget*>()->findItems(layer, {}).at(0)->text(3),
                             "as chosen");
                }
                dialogButtonNamed(dialog, "Import")->click();
            });
            designer.window().files().import({file});
            designer.settle();
        };
        importIt(0, {{"decoration", "Solid"}, {"ground", "Only drawn"}});
        QVERIFY(hasSolidAt(designer.level(), {1.5, 2.5}) && !hasSolidAt(designer.level(), {0.5, 0.5}));
        QVERIFY(designer.document().project().settings.findAgent(designer.level().agent).has_value());
        QVERIFY(messages.texts().join('\n').contains("lost.png"));

        importIt(0, {});
        QVERIFY(!hasSolidAt(designer.level(), {1.5, 2.5}) && hasSolidAt(designer.level(), {0.5, 0.5}));
        importIt(1, {});
        QVERIFY(designer.level().hasVoxels() && designer.level().voxels.solidCount() > 0);
        designer.document().undoStack().setIndex(0);
        QVERIFY(designer.document().project() == before);

        const QSignalSpy remarks(&designer.document(), &Document::remarked);
        designer.window().files().open(file);
        designer.settle();
        QVERIFY(showsSideView(designer.document()) && hasSolidAt(designer.level(), {0.5, 0.5}));
        QVERIFY(remarks.value(0).value(0).toString().contains("ground"));
    }

    void isometricMapIsRefusedInTheDialog()
    {
        Scratch scratch;
        Designer designer;
        QString refusal;
        workNextDialog(designer, [&](QWidget& dialog) {
            QTRY_VERIFY(dialog.findChild<QLabel*>("refusal")->isVisible());
            refusal = dialog.findChild<QLabel*>("refusal")->text();
            QVERIFY(!dialogButtonNamed(dialog, "Import")->isEnabled());
        });
        designer.window().files().import({qt(textOf(scratch.write("town.tmx", smallTiledMap("isometric"))))});
        designer.settle();
        QVERIFY2(refusal.contains("town.tmx") && refusal.contains("isometric"), qPrintable(refusal));
        QVERIFY(!designer.document().isModified());
    }

    void noCommandGivesASideViewWhatItCannotHave()
    {
        Designer designer;
        addSideYard(designer);
        tryEveryCommand(designer, {inYard(Kind::Shape, "frame", 5), inYard(Kind::Spawn, "player")},
                        [](const Level& level) {
                            return isSideView(level) && !planetIn(level) && level.structures.empty();
                        });
    }

    void jobThatThrowsIsReportedAndTheWorkKept()
    {
        Designer designer;
        addSideYard(designer);
        const Project before = designer.document().project();
        const MessageReader messages(designer);
        JobSlot slot(designer.document().jobs());
        int delivered = 0;
        for (int round = 0; round < 2; ++round) {
            slot.start(
                "Counting", [](Progress&) -> int { throw std::runtime_error("it lost count"); },
                [&](int) { ++delivered; });
            designer.settle();
            QVERIFY(!slot.isBusy());
        }
        QCOMPARE(messages.texts().size(), 1);
        QVERIFY(messages.texts()[0].contains("Counting failed: it lost count."));
        QCOMPARE(delivered, 0);
        QVERIFY(designer.document().project() == before && designer.document().isModified());
        slot.start(
            "Counting", [](Progress&) { return 4; }, [&](int count) { delivered = count; });
        designer.settle();
        QCOMPARE(delivered, 4);
    }

    void cavernsSampleOpensAsACopy()
    {
        Designer designer;
        const MessageReader messages(designer);
        designer.chooseInMenu("Open a Copy of the Caverns Sample");
        QVERIFY(showsSideView(designer.document()));
        QVERIFY(designer.document().awaitProblems().empty());
        QVERIFY(designer.document().files().store() != nullptr);
    }
};

const bool hasSidePanelsSuite = addSuite<SidePanelsTest>("side_panels");

} // namespace waywright

#include "side_panels_test.moc"
