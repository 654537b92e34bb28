#include "core/debugger/query_verdicts.h"
#include "core/level/project_edits.h"
#include "core/project/project_checks.h"
#include "core/simulation/occupying.h"
#include "core/storage/yaml/yaml_writer.h"
#include "tests/core/game/played_world.h"
#include "tests/core/tactics/tactics.h"
#include "tests/support/planet_worlds.h"
#include "tests/support/side_worlds.h"
#include "tests/support/suite.h"

#include <fmt/core.h>

namespace waywright {
namespace {

const std::string nearThePlayer = "generate: {ring: {around: target, from: 2, to: 4}}\n"
                                  "score: {value: path_cost(item), prefer: low}\n";

Project walledLawn(const std::string& yaml, int height = 3)
{
    return lawnWith(yaml, [height](Level& level) { addWall(level, height); });
}

void addThreePlaces(Level& level)
{
    level.places = {
        {.name = "a", .at = {2, 1, 4}}, {.name = "b", .at = {4, 1, 20}}, {.name = "c", .at = {10, 1, 12}}};
}

const Candidate* candidateAt(const QueryReport& report, const glm::dvec3& point)
{
    const int index = candidateNear(point, report);
    return index >= 0 ? &report.candidates[index] : nullptr;
}

std::string firstProblemOfQuery(const std::string& yaml, const std::string& action = "move_to_best: pick")
{
    const auto query = queryFrom(yaml);
    if (!query)
        return errorOf(query);
    const Problems problems = checkProject(withQuery(lawnWith(keepsDoing(action)), yaml));
    return problems.empty() ? "" : problems.front().error.toString();
}

/// A random project of any kind, whose NPCs are one team that takes places, cover and picks.
Project randomTactics(Random& random)
{
    const int kind = random.between(0, 3);
    Project project = kind == 0   ? randomVillage(random, 1).first
                      : kind == 1 ? randomSideRun(random, 1).first
                                  : randomProject(random);
    Level level = *project.levels.begin()->second;
    if (kind == 2) {
        project.settings.agents = {Agent(),
                                   {.name = "drone", .radius = 0.3, .height = 0.5, .gait = {.flies = true}}};
        level.spawns[0].agent = level.spawns[2].agent = "drone";
    }
    for (Spawn& spawn : level.spawns)
        spawn.team = spawn.isPlayer() ? "" : "guards";
    for (const Spawn& spawn : std::span(level.spawns).first(2))
        level.places.push_back(
            {.name = "by_" + spawn.name, .at = spawn.at, .capacity = random.between(1, 2)});
    project.put(std::move(level));
    project.put(queryFrom(nearThePlayer + "filter: visible_from(item, target)").value());
    project.put(queryFrom("name: shelter\ngenerate: {cover: {radius: 6}}").value());
    project.put(queryFrom("name: visit\ngenerate: places\nscore: time_since_visit(item)").value());
    static const std::array actions{
        "occupy: {}",          "occupy: {}",
        "move_to_best: pick",  "move_to_best: {query: shelter, unseen_by: player}",
        "move_to_best: visit", "move_to: \"best('pick')\"",
        "hide_from: player",   "flee_from: player",
        "wander: 4",           "crouch: {}"};
    for (const std::string name : {"one", "two"}) {
        std::string states;
        for (int state = 0; state < 3; ++state) {
            const std::string list = random.between(0, 1) == 0 ? "steps" : "execute";
            const std::string action = pickFrom(actions, random);
            states += fmt::format("s{}: {{{}: [{}], criteria: time_in_state > {}, next: s{}}}, ", state, list,
                                  action, random.between(0, 3), (state + 1) % 3);
        }
        Behavior behavior = behaviorFrom("initial: s0\nstates: {" + states + "}").value();
        behavior.name = name;
        project.put(std::move(behavior));
    }
    return project;
}

} // namespace

class QueriesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void scoresAreWeighedSharesOfEachTermsSpan()
    {
        const Project project = lawnWith(standsStill, addThreePlaces);
        const QueryReport report = reportOfQuery(
            project, "generate: places\nscore: [{value: item.x, prefer: low, weight: 3}, item.z]");
        QCOMPARE(report.candidates[0].score, 3.0 / 4);
        QCOMPARE(report.candidates[1].score, (3 * 0.75 + 1) / 4);
        QCOMPARE(report.candidates[2].score, 0.5 / 4);
        QCOMPARE(report.winner, 1);
        QCOMPARE(verdictOn(0, report, *loadedLevelOf(project)),
                 "It scored 0.75 against the winner's 0.812, and lost most on item.z: 4.5 against 20.5");
    }

    void aPlaceNeverVisitedBeatsOneThatWas()
    {
        for (const std::string claim : {"", "\nclaim: 0"}) {
            Run run = runOf(withQuery(
                lawnWith("initial: a\nstates: {a: {steps: [move_to_best: pick, wait: 0.2], next: a}}",
                         addThreePlaces),
                "generate: places\nscore: time_since_visit(item)" + claim));
            run.seek(600);
            const std::vector<Happening> asked = happeningsOf(run, Happening::Kind::QueryAsked);
            std::vector<double> xs;
            for (const Happening& each : asked) {
                if (xs.empty() || xs.back() != each.answer()->point->x)
                    xs.push_back(each.answer()->point->x);
            }
            xs.resize(4);
            QCOMPARE(xs, std::vector({2.5, 4.5, 10.5, 2.5}));
        }
    }

    void oneOutOfReachDoesNotChangeTheScores()
    {
        const auto scoreOfFirst = [](bool hasTower) {
            const Project project = lawnWith(standsStill, [&](Level& level) {
                addThreePlaces(level);
                fillBox(level, {{40, 1, 0}, {43, 5, 3}});
                if (hasTower)
                    level.places.push_back({.name = "tower", .at = {41, 5, 1}});
            });
            return reportOfQuery(project, "generate: places\nscore: [{value: item.x, prefer: low}, item.z]")
                .candidates[1]
                .score;
        };
        QCOMPARE(scoreOfFirst(true), scoreOfFirst(false));
    }

    void aRenamedVariableGoesOnMeaningTheSameToQueries()
    {
        const std::string variables = "variables: {target: [1, 1, 1], least: 2}\n";
        Project project = withQuery(
            squadOf(variables + "initial: a\nstates: {a: {execute: [move_to_best: pick], criteria: "
                                "\"has_best('pick', range = max(1, 2)) or has_best('pick', self)\"}}",
                    variables + standsStill),
            "generate: ring\nfilter: distance(item) > least");
        renameVariable(project, "test", "target", "post");
        renameVariable(project, "test", "least", "gap");
        const State& state = project.findBehavior("test")->global.states.at(0);
        QCOMPARE(state.execute.at(0).arguments.back().value.text, "post");
        QCOMPARE(state.criteria.text,
                 "has_best('pick', range = max(1, 2), target = post) or has_best('pick', self)");
        QCOMPARE(project.queries.at("pick")->filters.at(0).text, "distance(item) > gap");
    }

    void oneSearchGivesWhatSeparateSearchesGive()
    {
        QVERIFY(holdsForRandom(40, [](Random& random) {
            const Project project = randomProject(random);
            const QueryReport report =
                reportOfQuery(project, "generate: {grid: {radius: 7}}\nscore: path_cost(item)");
            const World world(loadedLevelOf(project), 1, {});
            const auto navigator = NavigatorCache().navigatorFor(*world.loaded().level, Agent());
            for (const Candidate& candidate : report.candidates) {
                const PathResult path = navigator->findPath({report.askerAt, candidate.point});
                RC_ASSERT(path.found == candidate.stands());
                RC_ASSERT(!path.found || std::abs(path.cost - candidate.values[0]) < 1e-6);
            }
        }));
    }

    void whyNotThereNamesTheFilterTheTermOrTheGenerator()
    {
        const Project project = lawnWith(standsStill, [](Level& level) {
            addWall(level, 3);
            fillBox(level, {{19, 1, 13}, {22, 3, 16}});
        });
        const QueryReport report = reportOfQuery(
            project, "generate: {grid: {around: target, radius: 8}}\nfilter: [item.z > 5, \"item.x > 16\"]\n"
                     "score: {value: path_cost(item), prefer: low}");
        const auto why = [&](const glm::dvec3& point) {
            return whyNotThere(point, report, *loadedLevelOf(project));
        };
        QCOMPARE(why({14.5, 1, 10.5}), "Filter 2 refused it: item.x > 16");
        QCOMPARE(why({20.5, 3, 14.5}), "npc had no path to it");
        QCOMPARE(why({30.5, 1, 10.5}), "It is 10 from the middle, and the generator reaches 8");
        QVERIFY(why({25.5, 1, 10.5}).find("lost most on path_cost(item)") != std::string::npos);
    }

    void coverIsLowOrHighAndSaysWhereToPeek()
    {
        const std::string yaml = "generate: {cover: {against: target}}";
        const QueryReport low = reportOfQuery(walledLawn(standsStill, 1), yaml);
        const Candidate* behindLow = candidateAt(low, {14.5, 1, 10.5});
        QVERIFY(behindLow != nullptr && !behindLow->cover->isHigh &&
                behindLow->cover->peek == behindLow->point);
        QVERIFY(glm::distance(behindLow->cover->direction, {1, 0, 0}) < 1e-9);
        QVERIFY(std::ranges::all_of(low.candidates, [](const Candidate& each) { return each.point.x < 16; }));

        const QueryReport high = reportOfQuery(walledLawn(standsStill), yaml);
        QVERIFY(candidateAt(high, {14.5, 1, 10.5})->cover->isHigh &&
                !candidateAt(high, {14.5, 1, 10.5})->cover->peek);
        const QueryReport fromCorner =
            reportOfQuery(walledLawn(standsStill), "generate: {cover: {against: [20.5, 1, 15]}}");
        const auto peek = candidateAt(fromCorner, {14.5, 1, 15.5})->cover->peek;
        QVERIFY(peek && peek->z > 16);
        QVERIFY(reportOfQuery(walledLawn(standsStill), "generate: {cover: {against: target, height: low}}")
                    .candidates.empty());
    }

    void aPropIsCoverIfItBlocksSight()
    {
        for (const bool blocksSight : {true, false}) {
            const Project project = lawnWith(standsStill, [&](Level& level) {
                level.props = {{.name = "crate",
                                .at = {14.5, 1.6, 10.5},
                                .size = {1, 1.2, 3},
                                .blocksSight = blocksSight}};
            });
            const QueryReport report = reportOfQuery(project, "generate: {cover: {against: target}}");
            QCOMPARE(candidateAt(report, {13.5, 1, 10.5}) != nullptr, blocksSight);
        }
    }

    void crouchingBehindLowCoverHidesFromAnothersSenses()
    {
        const std::string looks =
            "variables: {sees: false}\n" + keepsDoing("set: {sees: \"can_see(nearest('guards'), 30, 360)\"}");
        for (const bool crouches : {true, false}) {
            Run run =
                runOf(squadOf(crouches ? keepsDoing("crouch: {}") : standsStill, looks, [](Level& level) {
                    addWall(level, 1);
                    level.spawns[0].at.x = 14.5;
                    level.spawns[2].at.x = 25.5;
                }));
            run.seek(5);
            const Machine& bob = *run.state().actors[2].machine;
            QCOMPARE(bob.variable(bob.program().variables.front()).boolean(), !crouches);
        }
    }

    void aGuardDoesNotRunPastThePlayerToHide()
    {
        // The nearer wall is behind the player.
        Run run = runOf(lawnWith(keepsDoing("hide_from: {target: player, range: 14}"), [](Level& level) {
            level.spawns[0].at.x = 17.5;
            fillBox(level, {{23, 1, 8}, {24, 4, 13}});
            fillBox(level, {{9, 1, 8}, {10, 4, 13}});
        }));
        while (run.tick() < 200) {
            run.step();
            QVERIFY(feetOf(run, 0).x <= 17.5);
        }
        QVERIFY(feetOf(run, 0).x < 9);
    }

    void aWayCanPreferNotToBeSeen()
    {
        const auto xPastWall = [](const std::string& more) {
            Run run = runOf(
                lawnWith(keepsDoing("move_to: {target: [16.5, 1, 17.5]" + more + "}"), [](Level& level) {
                    addWall(level, 3);
                    level.spawns[0].at = {16.5, 1, 3.5};
                }));
            double xBesideWall = 0;
            while (run.tick() < 300) {
                run.step();
                xBesideWall = std::abs(feetOf(run, 0).z - 10.5) < 1 ? feetOf(run, 0).x : xBesideWall;
            }
            return glm::distance(feetOf(run, 0), {16.5, 1, 17.5}) < 1e-6 ? xBesideWall : std::nan("");
        };
        QVERIFY(xPastWall("") > 16);
        QVERIFY(xPastWall(", unseen_by: player") < 15);
    }

    void teammatesNeverPickOneSpot()
    {
        const auto apartWith = [](const std::string& claim, const std::string& bobsTeam) {
            const std::string goes = keepsDoing("move_to_best: pick");
            Run run =
                runOf(withQuery(squadOf(goes, goes, [&](Level& level) { level.spawns[2].team = bobsTeam; }),
                                nearThePlayer + claim));
            run.seek(3);
            return glm::distance(*run.state().actors[0].tactics.picks.at(0).point,
                                 *run.state().actors[2].tactics.picks.at(0).point);
        };
        QVERIFY(apartWith("claim: 3", "guards") >= 3);
        QCOMPARE(apartWith("claim: 0", "guards"), 0.0);
        QCOMPARE(apartWith("claim: 3", "others"), 0.0);
    }

    void aProjectsOwnQueryTakesThePlaceOfAStandardOne()
    {
        Run run = runOf(withQuery(lawnWith(keepsDoing("wander: 6")),
                                  "name: wander\ngenerate: {grid: {around: target}}\nscore: item.z"));
        run.seek(100);
        QVERIFY(glm::distance(feetOf(run, 0), {10.5, 1, 16.5}) < 1e-6);
    }

    void aQueryReadsItsAskersVariablesAndChoosesAmongActors()
    {
        Run run = runOf(withQuery(
            squadOf("variables: {least: 9, chosen: {entity: none}}\n" +
                        keepsDoing("set: {chosen: \"best_actor('pick')\"}"),
                    standsStill),
            "generate: actors\nfilter: distance(item) > least\nscore: {value: distance(item), prefer: low}"));
        run.seek(2);
        QCOMPARE(run.state().actors[0].tactics.picks.at(0).entity, 1);
    }

    void aQueryInTheHistoryOpensAsItRan()
    {
        Run run = runOf(withQuery(walledLawn(keepsDoing("move_to_best: pick")), nearThePlayer), 1,
                        {{.tick = 40, .actor = "player", .to = {25.5, 1, 25.5}}});
        run.seek(300);
        const std::vector<Happening> asked = happeningsOf(run, Happening::Kind::QueryAsked);
        QVERIFY(asked.size() > 1);
        for (const Happening& each : asked) {
            const auto report = run.reportOf(each);
            QVERIFY(report && report->candidates[report->winner].point == each.answer()->point);
        }
    }

    void manyAskersShareTheBudgetOfATick()
    {
        constexpr int askers = 60;
        Run run = runOf(
            withQuery(lawnWith(keepsDoing("move_to_best: pick"),
                               [](Level& level) {
                                   for (int index = 1; index < askers; ++index)
                                       level.spawns.push_back(
                                           {.name = fmt::format("n{}", index),
                                            .behavior = "test",
                                            .at = {1.5 + index % 10, 1, 20.5 + std::floor(index / 10.0)}});
                               }),
                      "generate: {grid: {radius: 20}}\nscore: path_cost(item)\nclaim: 0"));
        run.step();
        const std::size_t atOnce = happeningsOf(run, Happening::Kind::QueryAsked).size();
        QVERIFY2(atOnce > 0 && atOnce < askers / 2, std::to_string(atOnce).c_str());
        run.seek(60);
        std::set<EntityId> served;
        for (const Happening& each : happeningsOf(run, Happening::Kind::QueryAsked))
            served.insert(each.actor);
        QCOMPARE(std::ssize(served), askers);
    }

    void mistakesNameTheirLines()
    {
        QCOMPARE(firstProblemOfQuery(nearThePlayer), "");
        for (const auto& [yaml, part] : std::map<std::string, std::string>{
                 {"generate: {rign: {}}", "pick.yaml:1:12"},
                 {"generate: {ring: {}, grid: {}}", "one generator"},
                 {"generate: {ring: {radius: 3}}", "radius"},
                 {"generate: ring\nfilter: item.x", "pick.yaml:2:9"},
                 {"generate: ring\nscore: nerve", "asked by 'test'"},
                 {"generate: {ring: {around: item}}", "item"},
                 {"generate: ring\nfilter: has_best('pick')", "pick.yaml:2:9"},
                 {"generate: ring\nscore: {value: 1, prefer: most}", "pick.yaml:2:27"}})
            QVERIFY2(firstProblemOfQuery(yaml).find(part) != std::string::npos,
                     (yaml + ": " + firstProblemOfQuery(yaml)).c_str());
        QVERIFY(firstProblemOfQuery(nearThePlayer, "move_to_best: pik").find("'pick'") != std::string::npos);
    }

    void aQueryIsWrittenAsItIsRead()
    {
        std::vector<Query> queries{
            queryFrom(nearThePlayer + "note: \"a: b\"\nclaim: 0\nevery: 3\nreachable: false").value()};
        for (const auto& [name, query] : standardQueries())
            queries.push_back(*query);
        for (const Query& query : queries)
            QVERIFY(queryFrom(writeYaml(writeQuery(query, Data::map()))).value() == query);
    }

    void randomTacticsKeepToCapacitiesAndRewindExactly()
    {
        QVERIFY(holdsForRandom(40, [](Random& random) {
            Run run = runOf(randomTactics(random), random.next());
            std::vector<std::uint64_t> hashes{run.state().hash()};
            while (run.tick() < 240) {
                run.step();
                hashes.push_back(run.state().hash());
                const std::vector<PlaceUse> uses = usesOfPlaces(run.loaded(), run.state());
                for (std::size_t index = 0; index < uses.size(); ++index)
                    RC_ASSERT(std::ssize(uses[index].holders) <= run.loaded().places[index].source.capacity);
            }
            for (int tries = 0; tries < 4; ++tries) {
                run.seek(random.between(0, 240));
                RC_ASSERT(run.state().hash() == hashes[run.tick()]);
            }
        }));
    }

    void aGamePlaysRandomTacticsAsTheEditorDoesAcrossASave()
    {
        QVERIFY(holdsForRandom(24, [](Random& random) {
            const Project project = randomTactics(random);
            Run run = runOf(project, 5);
            run.seek(200);
            WorldGame played;
            runtime::World first = played.open(project, 5);
            const int before = random.between(1, 199);
            stepTimes(first, before);
            runtime::World second = played.game.openWorld({}, 9).value();
            RC_ASSERT(static_cast<bool>(second.restore(first.save())));
            stepTimes(second, 200 - before);
            RC_ASSERT(second.hash() == run.state().hash());
        }));
    }
};

const bool hasQueriesSuite = addSuite<QueriesTest>("queries");

} // namespace waywright

#include "queries_test.moc"
