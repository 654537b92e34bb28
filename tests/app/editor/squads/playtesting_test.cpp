#include "tests/app/editor/designer.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"
#include "widgets/debugger/sweep_chart.h"
#include "widgets/theme/theme.h"

#include <QComboBox>
#include <QTreeWidget>

namespace waywright {

class PlaytestingTest : public QObject {
    Q_OBJECT

    static QString puzzleIn(const Scratch& scratch, const std::string& level)
    {
        std::filesystem::copy(sourceFolder() / "tests/puzzles", scratch.path(),
                              std::filesystem::copy_options::recursive);
        return qt(textOf(scratch.path("levels/" + level + ".yaml")));
    }

    static void choose(Designer& designer, const QString& label, const QString& choice)
    {
        auto* box = designer.window().findChild<QComboBox*>(label);
        QVERIFY(box != nullptr && box->findText(choice) >= 0);
        Q_EMIT box->activated((box->setCurrentText(choice), box->currentIndex()));
        designer.settle();
    }

private Q_SLOTS:
    void aWayInIsFoundOpenedKeptAndAskedForAgain()
    {
        const Scratch scratch;
        Designer designer(puzzleIn(scratch, "lure"));
        designer.chooseInMenu("Playtest…");
        choose(designer, "Question", "Find a way to pass");
        choose(designer, "Scenario", "Reach goal unseen");
        designer.clickButton("Start Playtest");
        designer.settle();
        QCOMPARE(designer.shownIn("playtestSummary").trimmed(), "Found 3 ways to pass.");
        const Find find = designer.window().playtest().answer().entries.at(1).find;

        auto* list = designer.window().findChild<QTreeWidget*>("finds");
        list->setCurrentItem(list->topLevelItem(1));
        Q_EMIT list->itemActivated(list->currentItem(), 0);
        designer.settle();
        const Run& run = *designer.window().runs().run();
        QCOMPARE(run.tick(), find.tick);
        QVERIFY(glm::distance(run.state().actors[0].walker.position(), glm::dvec3(26.5, 1, 2.5)) < 2.5);

        designer.clickButton("Keep as Scenario");
        QVERIFY(scratch.read("scenarios/reach_goal_unseen_passed.yaml").find("throw: player") !=
                std::string::npos);

        designer.document().edit("Deafen", [](Project& project) {
            Behavior deaf = *project.findBehavior("doorman");
            deaf.variables[0].value = false;
            project.put(deaf);
        });
        QVERIFY(designer.shownIn("playtestSummary").startsWith("Before the last edit"));
        designer.clickButton("Ask Again");
        designer.settle();
        QVERIFY(designer.shownIn("playtestSummary").contains("What was found before no longer works."));
    }

    void theMapFillsUntilItIsCancelled()
    {
        const Scratch scratch;
        Designer designer(puzzleIn(scratch, "lure_twin"));
        PlaytestSession& session = designer.window().playtest();
        designer.chooseInMenu("Playtest…");
        session.ask({Inquiry::Kind::Playtest,
                     *designer.document().project().findScenario("lure_twin"),
                     {.effort = {.runs = 1000000000}}});
        QTRY_VERIFY_WITH_TIMEOUT(!session.answer().tracks.caught.empty(), 60000);
        QVERIFY(session.isBusy() && session.isOnMap());
        session.cancel();
        designer.settle();
        QVERIFY(designer.shownIn("playtestSummary").contains("It was cancelled"));
    }

    void aPointOfASweepOpensItsOwnRun()
    {
        Scratch scratch;
        const QString level = puzzleIn(scratch, "two_patrols");
        scratch.write(
            "scenarios/still.yaml",
            "format: 1\nlevel: two_patrols\nseconds: 1\nexpect: [{npc: player, never_seen_by: Guard1}]");
        Designer designer(level);
        designer.chooseInMenu("Playtest…");
        Inquiry inquiry{Inquiry::Kind::Sweep, *designer.document().project().findScenario("still")};
        inquiry.sweep = {{{"Guard1.sight", 5, 20}}, 4};
        designer.window().playtest().ask(inquiry);
        designer.settle();
        auto* chart = designer.window().findChild<SweepChart*>();
        designer.click(chart, chart->pixelOf(chart->points().at(3)).toPoint());
        designer.settle();
        QCOMPARE(designer.window().runs().run()->state().actors[1].machine->describeState(), "alarmed");
        QVERIFY(designer.window().runs().flag()->text.startsWith("With Guard1.sight at 20"));
        QVERIFY(!designer.document().isModified());
    }
};

const bool hasPlaytestingSuite = addSuite<PlaytestingTest>("playtesting");

} // namespace waywright

#include "playtesting_test.moc"
