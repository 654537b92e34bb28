#include "tests/app/editor/designer.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"
#include "widgets/panels/audit_section.h"
#include "widgets/panels/form.h"
#include "widgets/panels/navmesh_panel.h"
#include "widgets/search/node_table.h"

#include <QComboBox>
#include <QSpinBox>
#include <QUndoStack>

namespace waywright {
namespace {

constexpr glm::dvec3 westOfWall{10.5, 1, 10.5};
constexpr glm::dvec3 eastOfWall{38.5, 1, 10.5};

/// A designer looking down on a new project's lawn, which a wall crosses but for a gap at its far end.
class Surveyor : public Designer {
public:
    Surveyor()
    {
        press(Qt::Key_N, Qt::ControlModifier);
        raise({{23, 1, 0}, {26, 7, 40}});
        window().map().setFocus();
        press(Qt::Key_2);
    }

    void raise(const CellBox& box)
    {
        document().editLevel("Set Up", [&](Level& edited) {
            VoxelEdit edit(edited.voxels);
            edit.fill(box, 1);
            edited.voxels = std::move(edit).finish();
        });
        settle();
    }

    void choose(const char* box, const QString& item)
    {
        window().findChild<QComboBox*>(box)->setCurrentText(item);
        settle();
    }

    SearchSession& searchAcross(const QString& algorithm)
    {
        press(Qt::Key_P);
        choose("algorithm", algorithm);
        clickMap(westOfWall);
        clickMap(eastOfWall);
        return window().search();
    }

    [[nodiscard]] MeshCounts counts() { return *window().mesh().counts(); }
};

} // namespace

class NavmeshEditingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aLinkChangesThePathAndEachEndMovesAlone()
    {
        Surveyor designer;
        const SearchSession& search = designer.searchAcross("Any-angle");
        const double roundTheWall = search.result()->cost;
        QVERIFY(roundTheWall > 60 && search.result()->crossings.empty());

        designer.press(Qt::Key_J);
        designer.choose("linkWays", "One way");
        designer.clickMap({20.5, 1, 10.5});
        QVERIFY(designer.level().links.empty());
        designer.clickMap({28.5, 1, 10.5});
        QCOMPARE(search.result()->cost, 28.0);
        QVERIFY(search.result()->crossings.at(0).kind == NavLink::Kind::Jump);

        designer.followLink("Turn it round");
        QCOMPARE(search.result()->cost, roundTheWall);
        designer.press(Qt::Key_Z, Qt::ControlModifier);
        designer.press(Qt::Key_V);
        designer.dragMap({28.5, 1, 10.5}, {30.5, 1, 16.5});
        const NavLink moved = designer.level().links.at(0);
        QVERIFY(moved.from == glm::dvec3(20.5, 1, 10.5) && moved.to == glm::dvec3(30.5, 1, 16.5));
        QVERIFY(search.result()->cost > 28 && search.result()->cost < roundTheWall);

        designer.fillIn("Name", "vault");
        designer.window().map().setFocus();
        designer.press(Qt::Key_D, Qt::ControlModifier);
        QCOMPARE(designer.level().links.at(1).name, "vault_2");
        designer.press(Qt::Key_Delete);
        QCOMPARE(designer.level().links.size(), 1U);
        for (int step = 0; step < 5; ++step)
            designer.press(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(designer.level().links.empty());
        QCOMPARE(search.result()->cost, roundTheWall);
    }

    void meshSearchesAreSteppedPickedAndCompared()
    {
        Surveyor designer;
        SearchSession& search = designer.searchAcross("Any-angle");
        QVERIFY(designer.shownIn("searchSummary").endsWith(", the cheapest path"));
        QVERIFY(!designer.window().findChild<QComboBox*>("heuristic")->isEnabled());
        const std::vector<glm::dvec3>& path = search.result()->points;
        const auto isLineDrawnNear = [&](const glm::dvec3& point) {
            return std::ranges::any_of(std::array{-0.05, 0.0, 0.05}, [&](double aside) {
                return looksLike(designer.colorAt(point + glm::dvec3(aside, 0, 0)), Qt::white);
            });
        };
        QTRY_VERIFY(isLineDrawnNear(glm::mix(path[0], path[1], 0.5)));

        TraceIndex interval = noIndex;
        for (std::size_t step = search.lastStep(); step > 0; --step) {
            designer.press(Qt::Key_F10, Qt::ShiftModifier);
            QCOMPARE(search.step(), step - 1);
            const TraceIndex node = search.cursor()->current();
            if (figureOf(search.cursor()->trace().nodes[node].shape)->kind == MeshFigure::Kind::Interval)
                interval = node;
        }
        QVERIFY(interval != noIndex);
        search.seek(static_cast<std::int64_t>(search.lastStep()));
        const auto anchorAt = [&](TraceIndex node) {
            return anchorOf(search.cursor()->trace().nodes[node].shape);
        };
        designer.clickMap(anchorAt(interval));
        QVERIFY(search.selectedNode() != noIndex && anchorAt(search.selectedNode()) == anchorAt(interval));

        designer.choose("algorithm", "Funnel");
        QVERIFY(!designer.shownIn("searchSummary").endsWith(", the cheapest path"));
        auto* closed = static_cast<NodeTable*>(designer.window().findChild<QWidget*>("closedList"));
        designer.click(closed->viewport(), closed->rectOfRow(1).center());
        QCOMPARE(search.selectedNode(), closed->nodeAt(1));
        designer.clickButton("Compare");
        designer.choose("rival_algorithm", "Any-angle");
        QVERIFY(search.rival()->result.cost <= search.result()->cost + 1e-9);
        QVERIFY(designer.shownIn("comparison").contains("Any-angle"));

        designer.raise({{23, 1, 40}, {26, 7, 48}});
        QVERIFY(search.cursor() == nullptr && designer.shownIn("searchSummary").startsWith("No path: "));
    }

    void stagesAreShownAndFollowEdits()
    {
        using enum MeshSettings::Fill;
        Surveyor designer;
        MeshSession& mesh = designer.window().mesh();
        const glm::dvec3 lawn(12.5, 1, 20.5);
        const glm::dvec3 wallTop(24.5, 7, 20.5);
        designer.press(Qt::Key_F8);
        QCOMPARE(designer.counts().regions, 2U);
        designer.press(Qt::Key_Y);
        designer.clickMap(westOfWall);
        QVERIFY(designer.counts().regions == 1 && designer.counts().regionsLeftOut == 1);

        const auto isBlue = [&](const glm::dvec3& at) {
            return designer.colorAt(at).blue() > designer.colorAt(at).green();
        };
        designer.clickButton("1 Flood");
        QTRY_VERIFY(isBlue(lawn));
        designer.clickButton("Ground that no spawn or seed can reach, such as a roof");
        QTRY_VERIFY(designer.colorAt(wallTop).red() > 1.5 * designer.colorAt(wallTop).green());
        for (const char* stage : {"2 Surfaces", "3 Edges", "5 Links", "Regions", "4 Polygons"}) {
            designer.clickButton(stage);
            QVERIFY2(!mesh.picture().overlay.faces.empty() && mesh.picture().overlay.tiles.empty(), stage);
        }
        const auto highestFace = [&] {
            return std::ranges::max(mesh.picture().overlay.faces, {},
                                    [](const Face& face) { return face.a.y; })
                .a.y;
        };
        QVERIFY(highestFace() > 7);
        designer.window().map().setSlice(4);
        designer.settle();
        QVERIFY(highestFace() < 2);

        const std::size_t before = designer.counts().polygons;
        designer.raise({{8, 1, 28}, {11, 7, 31}});
        QVERIFY(designer.counts().polygons > before);
        const std::size_t rectangles = mesh.polygonsWith(Rectangles).value();
        designer.clickButton("The largest rectangles first");
        QVERIFY(designer.level().navmesh.fill == Rectangles);
        QCOMPARE(designer.counts().polygons, rectangles);
        designer.press(Qt::Key_Z, Qt::ControlModifier);
        designer.press(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(designer.counts().polygons, before);

        designer.press(Qt::Key_F8);
        QTRY_VERIFY(!isBlue(lawn));
    }

    void theAuditLeadsToWhatItFinds()
    {
        Surveyor designer;
        designer.document().editLevel("Set Up", [](Level& level) {
            level.routes = {{.name = "round", .waypoints = {{eastOfWall}, {{24.5, 7, 20.5}}}}};
            level.spawns = {{.name = "player", .at = westOfWall, .route = "round"}};
        });
        designer.press(Qt::Key_F8);
        designer.window().findChild<QSpinBox*>("auditQueries")->setValue(200);
        designer.clickButton("Search between random places, and check each path against the ground");
        QVERIFY2(designer.shownIn("auditReport").contains("200 of 200 paths are sound."),
                 qPrintable(designer.shownIn("auditReport")));
        designer.followLink("waypoint 2");
        QVERIFY((designer.document().selection() ==
                 Subject{Subject::Kind::Route, designer.level().name, "round", 1}));
        QVERIFY(glm::distance(designer.window().map().camera().target, {24.5, 7, 20.5}) < 8);
        designer.raise({{2, 1, 2}, {3, 7, 3}});
        QVERIFY(designer.shownIn("auditReport").contains("has changed since"));

        // A sound navmesh has no failure to click on.
        designer.window().navmesh().audit().present(
            {.queries = 1, .noPath = 1, .failures = {{westOfWall, eastOfWall, "no path"}}});
        designer.settle();
        designer.followLink("No path");
        const SearchSession& search = designer.window().search();
        QVERIFY(search.start() == westOfWall && search.goal() == eastOfWall && search.searched()->isOnMesh());
        QVERIFY(designer.shownIn("searchOrigin").startsWith("From the audit"));
    }
};

const bool hasNavmeshEditingSuite = addSuite<NavmeshEditingTest>("navmesh_editing");

} // namespace waywright

#include "navmesh_editing_test.moc"
