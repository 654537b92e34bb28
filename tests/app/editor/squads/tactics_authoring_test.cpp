#include "core/level/level_places.h"
#include "core/search/trace.h"
#include "tests/app/editor/panel_steps.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"
#include "widgets/theme/theme.h"

#include <QUndoStack>

namespace waywright {

class TacticsAuthoringTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aPlaceIsPutOnTheMapTurnedAndTagged()
    {
        Scratch scratch;
        Designer designer(qt(textOf(scratch.copySample("heist"))));
        const std::size_t before = designer.level().places.size();
        designer.press(Qt::Key_A);
        designer.dragMap({28.25, 1, 41.25}, {33.25, 1, 41.25});
        designer.fillIn("Tags", "seat, shade");
        designer.fillIn("Name", "kerb");
        const NamedPlace kerb = findPlace(designer.level(), "kerb").value();
        QVERIFY(glm::distance(kerb.at, {28.25, 1, 41.25}) < 0.6 && kerb.facing == 0 && kerb.hasTag("shade"));
        for (int step = 0; step < 3; ++step)
            designer.document().undoStack().undo();
        QCOMPARE(designer.level().places.size(), before);
    }

    void aPlaceSaysWhoHoldsItAndWhoWaits()
    {
        Scratch scratch;
        Designer designer(qt(textOf(scratch.copySample("heist"))));
        designer.window().runs().seek(200);
        designer.settle();
        pickInOutline(designer, {Subject::Kind::Place, "manor", "bench.seat"});
        designer.followLink("Finn waits");
        QCOMPARE(designer.document().selection().name, "Finn");
    }

    void aQueryIsBuiltFromMenusAndPreviewedAsItsAskerIsDragged()
    {
        Scratch scratch;
        Designer designer(qt(textOf(scratch.copySample("heist"))));
        designer.chooseInMenu("New Query");
        designer.type("retreat\n");
        designer.clickButton("Add a filter", "not visible_from(item, target)");
        const std::shared_ptr<const Query> made = designer.document().project().queries.at("retreat");
        QCOMPARE(made->filters.back().text, "not visible_from(item, target)");

        pickInOutline(designer, {Subject::Kind::Query, {}, "cover"});
        const QuerySession& session = designer.window().query();
        const QueryReport first = *session.report();
        designer.dragMap(first.askerAt + glm::dvec3(0, 1, 0), {20.25, 1, 41.25});
        QVERIFY(glm::distance(session.report()->askerAt, {20.25, 1, 41.25}) < 1);
        QVERIFY(session.report()->spread.middle != first.spread.middle);
        QCOMPARE(designer.level().spawns[2].at, glm::dvec3(24, 1, 26.5));

        designer.clickMap({2, 1, 42});
        QVERIFY2(designer.shownIn("Inspector").contains("and the generator reaches 12"),
                 qPrintable(designer.shownIn("Inspector")));
    }

    void aNewQueryTakesItsNameThoughTheFieldInUseHasGone()
    {
        Scratch scratch;
        Designer designer(qt(textOf(scratch.copySample("heist"))));
        pickInOutline(designer, {Subject::Kind::Query, {}, "cover"});
        designer.fillIn("Note", "Near cover.");
        designer.chooseInMenu("New Query");
        QTest::qWait(200); // The window system answers a change of focus later.
        designer.type("retreat\n");
        QVERIFY(designer.document().project().queries.contains("retreat"));
    }

    void aStandardQueryIsChangedAndPutBack()
    {
        Scratch scratch;
        Designer designer(qt(textOf(scratch.copySample("heist"))));
        pickInOutline(designer, {Subject::Kind::Query, {}, "hide_from"});
        designer.fillIn("Filter 1", "item.y > 4");
        QCOMPARE(designer.document().project().queries.at("hide_from")->filters.at(0).text, "item.y > 4");
        designer.followLink("Go back to the standard one");
        QVERIFY(!designer.document().project().queries.contains("hide_from"));
    }

    void whyOpensTheQueryThatAnNpcRan()
    {
        Scratch scratch;
        Designer designer(qt(textOf(scratch.copySample("heist"))));
        designer.window().runs().seek(600);
        designer.settle();
        const Run& run = *designer.window().runs().run();
        const Happening asked =
            *run.history().latest(Happening::Kind::QueryAsked, run.loaded().idOf("Eve"), 600);
        pickInOutline(designer, {Subject::Kind::Spawn, "manor", "Eve"});
        designer.chooseInMenu("Ask Why");
        designer.followLink("open the query");
        const QuerySession& session = designer.window().query();
        QCOMPARE(session.openedTick(), asked.tick);
        QVERIFY(session.report()->candidates.at(session.report()->winner).point == asked.answer()->point);
    }

    void theRoofIsCutAwayOverASelectedGuardUnlessASliceIsChosen()
    {
        Scratch scratch;
        Designer designer(qt(textOf(scratch.copySample("heist"))));
        MapView& map = designer.window().map();
        designer.window().runs().seek(1);
        designer.settle();
        pickInOutline(designer, {Subject::Kind::Spawn, "manor", "Bo"});
        QCOMPARE(map.terrain().slice(), 6);
        // Even in the middle of a drag.
        QTest::mousePress(map.scene().window(), Qt::LeftButton, {}, {5, 5});
        map.setSlice(12);
        QCOMPARE(map.terrain().slice(), 12);
        QTest::mouseRelease(map.scene().window(), Qt::LeftButton, {}, {5, 5});
    }

    void aFlyersRequestOpensAsBoxes()
    {
        Scratch scratch;
        Designer designer(qt(textOf(scratch.copySample("heist"))));
        designer.window().runs().seek(900);
        designer.settle();
        const Run& run = *designer.window().runs().run();
        std::size_t boxes = 0;
        for (const Happening& happening : run.history().all()) {
            if (happening.request() == nullptr || happening.actor != run.loaded().idOf("Drone"))
                continue;
            designer.window().search().openRequest(happening, run.loaded());
            designer.settle();
            for (const auto& node : designer.window().search().cursor()->trace().nodes)
                boxes += figureOf(node.shape)->kind == MeshFigure::Kind::Box ? 1 : 0;
        }
        QVERIFY(boxes > 10);
    }
};

const bool hasTacticsAuthoringSuite = addSuite<TacticsAuthoringTest>("tactics_authoring");

} // namespace waywright

#include "tactics_authoring_test.moc"
