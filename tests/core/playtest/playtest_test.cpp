#include "core/base/named.h"
#include "core/exchange/opening.h"
#include "core/playtest/inquiry.h"
#include "tests/support/fixtures.h"
#include "tests/support/property.h"
#include "tests/support/puzzles.h"
#include "tests/support/suite.h"
#include "tests/support/worlds.h"

namespace waywright {
namespace {

std::vector<std::string> faultTitlesOf(const Survey& survey)
{
    std::vector<std::string> titles;
    for (const Survey::Finding& finding : std::span(survey.findings).first(survey.faultCount()))
        titles.push_back(finding.title);
    return titles;
}

} // namespace

class PlaytestTest : public QObject {
    Q_OBJECT

    Puzzles m_puzzles;
    NavigatorCache m_navigators;

    Survey surveyOf(const Project& project, const std::string& level, std::uint64_t runs = 600)
    {
        return surveyLevel(project, level, {.effort = {.runs = runs}}, m_navigators).value();
    }

private Q_SLOTS:
    void findsEachPlantedAnswerAndNoInputOfItCanGo_data()
    {
        QTest::addColumn<QString>("name");
        QVERIFY(m_puzzles.names().size() >= 12);
        for (const std::string& name : m_puzzles.names())
            QTest::newRow(name.c_str()) << QString::fromStdString(name);
    }

    void findsEachPlantedAnswerAndNoInputOfItCanGo()
    {
        QFETCH(const QString, name);
        const bool mustPass = m_puzzles.aimOf(name.toStdString()) == Aim::Pass;
        const Playtest result = m_puzzles.play(name.toStdString(), {});
        QVERIFY(result.find && !result.find->added.empty());
        const Scenario& found = result.find->scenario;
        QCOMPARE(m_puzzles.passes(found), mustPass);
        for (std::ptrdiff_t index = 0; index < std::ssize(found.inputs); ++index) {
            Scenario shorter = found;
            shorter.inputs.erase(shorter.inputs.begin() + index);
            QCOMPARE(m_puzzles.passes(shorter), !mustPass);
        }
        const Playtest twin = m_puzzles.play(name.toStdString() + "_twin", {.runs = 300});
        QVERIFY(!twin.find);
        QCOMPARE(twin.runs, 300);
    }

    void anyNumberOfThreadsGivesTheSameFind()
    {
        const Playtest alone = m_puzzles.play("two_patrols", {.seed = 2, .threads = 1});
        for (const int threads : {2, 5}) {
            const Playtest shared = m_puzzles.play("two_patrols", {.seed = 2, .threads = threads});
            QVERIFY(shared.find->scenario == alone.find->scenario);
            QCOMPARE(shared.ticks, alone.ticks);
        }
        QVERIFY(m_puzzles.play("two_patrols", {.seed = 3}).find->added != alone.find->added);
        QVERIFY(!alone.tracks.caught.empty());
    }

    void usesOnlyTheMovesThatItIsAllowed()
    {
        QVERIFY(!m_puzzles.play("lure", {.runs = 1500}, {.throws = false}).find);
        QVERIFY(!m_puzzles.play("sleepers", {.runs = 1500}, {.sneaks = false}).find);
        const Find sneaking = m_puzzles.play("sleepers", {}, {false, true, false, false}).find.value();
        for (const Input& input : sneaking.added)
            QVERIFY(input.sneaks || input.kind == Input::Kind::Stand);
        QCOMPARE(std::ranges::count(m_puzzles.play("jump", {}).find.value().added, Input::Kind::Send,
                                    &Input::kind),
                 0);
    }

    void keepsTheScenariosOwnInputs()
    {
        Scenario scenario = *m_puzzles.project().findScenario("lure_twin");
        const Input own{
            .tick = 300, .kind = Input::Kind::Set, .actor = "Doorman1", .name = "curious", .value = true};
        scenario.inputs = {own};
        const Find find = playtest(m_puzzles.project(), scenario, {}, m_navigators).value().find.value();
        QCOMPARE(std::ranges::count(find.scenario.inputs, own), 1);
        QCOMPARE(find.scenario.inputs.size(), find.added.size() + 1);
        QVERIFY(find.tick > 300 && m_puzzles.passes(find.scenario));
    }

    void holdsOutWhereThereIsNothingToReach()
    {
        Project project =
            lawnWith("initial: a\nstates: {a: {execute: [move_to: {target: player, pace: 0.5}]}}");
        const Scenario scenario{.name = "evade",
                                .level = {project.firstLevelName()},
                                .seconds = 40,
                                .expectations = {{project.levels.begin()->second->spawns[0].name,
                                                  Expectation::Kind::Always,
                                                  {"distance(player) > 4"}}}};
        const Find find = playtest(project, scenario, {}, m_navigators).value().find.value();
        QVERIFY(!find.added.empty());
        QCOMPARE(find.tick, 1200);
    }

    void winsTheHeistUnseen()
    {
        if (skipsCases())
            QSKIP("It takes minutes under the sanitizers.");
        const Project heist =
            openPath(sourceFolder() / "samples/heist", OpenScope::WholeProject).value().project;
        const Scenario scenario = withoutPlayersMoves(*heist.findScenario("it_can_be_won_unseen"));
        QVERIFY(scenario.inputs.empty());
        const Find find = playtest(heist, scenario, {}, m_navigators).value().find.value();
        QCOMPARE(find.npc, "Driver");
        QVERIFY(find.summary.ends_with("Driver enters clean_getaway"));
    }

    /// Berta makes way for Aldric, whose path grows as he chases the player.
    void nobodyInTheCastleIsLeftStanding()
    {
        const Scenario scenario{.level = {"castle"},
                                .seconds = 80,
                                .expectations = {{.npc = "npcs",
                                                  .kind = Expectation::Kind::NeverStuck,
                                                  .who = Expectation::Who::All,
                                                  .patience = 3}}};
        QVERIFY(!playtest(castleProject(), scenario, {.aim = Aim::Fail, .effort = {.runs = 1}}, m_navigators)
                     .value()
                     .find);
    }

    void aCancelledSearchStops()
    {
        Progress progress;
        const SearchEffort effort{.onTracks = [&](const Tracks&) { progress.cancel(); }};
        const auto result = playtest(m_puzzles.project(), *m_puzzles.project().findScenario("lure_twin"),
                                     {.effort = effort}, m_navigators, &progress);
        QVERIFY(result->runs < 20 && !result->find && !result->tracks.visited.empty());
    }

    void aSurveyFindsWhatWasPlantedAndNothingInTheTwin()
    {
        Project project = m_puzzles.project();
        project.scenarios.clear();
        for (const auto& [level, title] : {std::pair("short_lock", "short_lock never leaves jammed"),
                                           {"shut_in", "porter gets stuck"},
                                           {"jump", "player falls out or is trapped"}}) {
            const Survey survey = surveyOf(project, level);
            QCOMPARE(std::ranges::count(faultTitlesOf(survey), title), 1);
            for (const Survey::Finding& finding : survey.findings)
                QCOMPARE(m_puzzles.passes(finding.find.scenario), !finding.isFault());
        }
        QCOMPARE(surveyOf(project, "short_lock_twin").faultCount(), 0);
        QCOMPARE(surveyOf(project, "two_patrols").faultCount(), 0);
    }

    void aSurveyFindsFlickerAndAPit()
    {
        const Project project =
            lawnWith("initial: a\nstates:\n  a: {transitions: [{to: b, when: distance(player) < 3}]}\n  b: "
                     "{transitions: [{to: a, when: distance(player) > 1}]}",
                     [](Level& level) {
                         VoxelEdit edit(level.voxels);
                         edit.fill(CellBox::spanning({18, 1, 5}, {26, 2, 15}), 1);
                         level.voxels = std::move(edit).finish();
                         level.spawns[1].at.y += 2;
                         level.zones.push_back({"music", CellBox::spanning({0, 0, 0}, {60, 9, 60})});
                     });
        const std::vector<std::string> expected{"test flickers", "player falls out or is trapped"};
        QVERIFY(faultTitlesOf(surveyOf(project, project.firstLevelName())) == expected);
    }

    void aStateIsNeverLeftOnlyIfNothingCouldEndIt()
    {
        const auto faultsWith = [this](const std::string& wayOut) {
            Project project =
                lawnWith("initial: a\nstates:\n  a: {transitions: [{to: b, for: 90}]}\n  b: {transitions: [" +
                         wayOut + "]}");
            project.settings.events = {"dialogue_over"};
            return surveyOf(project, project.firstLevelName(), 20).faultCount();
        };
        QCOMPARE(faultsWith("{to: b, for: 3}"), 1);
        QCOMPARE(faultsWith("{to: a, for: 200}"), 0);
        QCOMPARE(faultsWith("{to: a, event: noise}"), 0);
        QCOMPARE(faultsWith("{to: a, event: dialogue_over}"), 0);
    }

    void aSurveyGivesAnExampleOfEachTransitionThatNoScenarioTakes()
    {
        Project project = m_puzzles.project();
        project.scenarios.clear();
        const Survey first = surveyOf(project, "short_lock_twin");
        QCOMPARE(first.findings.size() + first.untaken.size(), 10);
        QVERIFY(first.findings.size() >= 8);
        for (const Survey::Finding& finding : first.findings)
            project.put(finding.find.scenario);
        const Survey second = surveyOf(project, "short_lock_twin");
        QVERIFY(second.findings.empty());
        QVERIFY(second.untaken == first.untaken);
    }

    void aSweepNarrowsToTheDistanceBetweenTheTwo()
    {
        const Project project =
            lawnWith("variables: {sight: 1, luck: 0}\ninitial: a\nstates: {a: {transitions: [{to: b, when: "
                     "distance(player) < sight + luck}]}, b: {}}");
        const std::string npc = project.levels.begin()->second->spawns[0].name;
        const Scenario scenario{.level = {project.firstLevelName()},
                                .seconds = 1,
                                .expectations = {{npc, Expectation::Kind::NeverEnters, {"b"}}}};
        for (const std::string& owner : {npc, std::string("test")}) {
            const SweepOptions options{{{owner + ".sight", 1, 24}}, 5, 3};
            const SweepResult result = sweepScenario(project, scenario, options, m_navigators).value();
            QCOMPARE(result.points.size(), 5);
            QVERIFY(result.points.front().passed == 3 && result.points.back().passed == 0);
            QCOMPARE(result.flips.size(), 1);
            QVERIFY(result.flips[0].below.values[0] <= 10 && result.flips[0].above.values[0] > 10);
            QVERIFY(std::abs(result.flips[0].values()[0] - 10) < 0.02);
        }
        const SweepResult grid =
            sweepScenario(project, scenario, {{{"test.sight", 1, 24}, {"test.luck", 0, 4}}, 3}, m_navigators)
                .value();
        QVERIFY(grid.points.size() == 9 && grid.flips.size() == 3);
        for (const SweepFlip& flip : grid.flips)
            QVERIFY(std::abs(flip.values()[0] + flip.values()[1] - 10) < 0.05);
        QVERIFY(errorOf(sweepScenario(project, scenario, {{{"test.sihgt", 1, 2}}}, m_navigators))
                    .ends_with("did you mean 'test.sight'?"));
    }

    void aSweepWithPlaytestsSaysUpToWhereAWayWasFound()
    {
        const SweepOptions options{.variables = {{"Ringer.most", 0, 8}},
                                   .steps = 3,
                                   .playtest = PlaytestOptions{.effort = {.runs = 3000}}};
        const SweepResult result =
            sweepScenario(m_puzzles.project(), *m_puzzles.project().findScenario("bells"), options,
                          m_navigators)
                .value();
        QCOMPARE(describe(result, options),
                 "A way to pass was found for Ringer.most from 4 up, and none up to 3.75.");
    }

    void askingAgainSaysWhatChanged()
    {
        Project project = m_puzzles.project();
        const Inquiry inquiry{
            Inquiry::Kind::Playtest, *project.findScenario("lure"), {.effort = {.runs = 1000}}, 2};
        const InquiryAnswer first = answerInquiry(project, inquiry, nullptr, m_navigators, nullptr).value();
        QCOMPARE(first.summary, "Found 2 ways to pass.");
        QCOMPARE(answerInquiry(project, inquiry, &first, m_navigators, nullptr)->change,
                 "What was found before still works.");
        Behavior deaf = *project.findBehavior("doorman");
        deaf.variables[0].value = false;
        project.put(deaf);
        QCOMPARE(answerInquiry(project, inquiry, &first, m_navigators, nullptr)->change,
                 "What was found before no longer works.");
    }
};

const bool hasPlaytestSuite = addSuite<PlaytestTest>("playtest");

} // namespace waywright

#include "playtest_test.moc"
