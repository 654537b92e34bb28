#include "core/exchange/opening.h"
#include "core/geometry/ray.h"
#include "core/worlds/side/navigation/cheap_strategy.h"
#include "core/worlds/side/navigation/out_of_reach.h"
#include "core/worlds/side/navigation/side_search.h"
#include "core/worlds/side/side_audit.h"
#include "core/worlds/side/side_ground.h"
#include "tests/support/fixtures.h"
#include "tests/support/property.h"
#include "tests/support/side_views.h"
#include "tests/support/suite.h"

#include <fmt/core.h>

namespace waywright {

namespace {

constexpr Mover sprinter{0.8, 1.8, 6};

/// From the shapes as they are drawn: whether an edge of a solid or a hazard enters the body.
bool isBodyCut(const SideSource& source, const glm::dvec2& at)
{
    constexpr double allowed = 0.005;
    const Aabb body{{at.x - source.mover.width / 2, at.y, -1},
                    {at.x + source.mover.width / 2, at.y + source.mover.height, 1}};
    return std::ranges::any_of(source.shapes, [&](const SideShape& shape) {
        if (shape.kind != SideShape::Kind::Solid && shape.kind != SideShape::Kind::Hazard)
            return false;
        return std::ranges::any_of(segmentsOf(shape.rings), [&](const FlatSegment& edge) {
            const auto inside =
                clipToBox({{edge.from, 0}, {edge.to - edge.from, 0}}, body.min + allowed, body.max - allowed);
            return inside && inside->enter < 1 && edge.from != edge.to;
        });
    });
}

/// Such as "walk jump walk", or why there is no path.
std::string legsBetween(const SideSource& source, const glm::dvec2& from, const glm::dvec2& to)
{
    const SideNavigator navigator(source);
    const SidePath path = navigator.findPlan({{from, 0}, {to, 0}});
    if (!path.plan)
        return path.result.reason;
    std::string legs = perform(navigator.space(), path.plan).hasArrived ? "" : "lost:";
    for (const SidePlan::Leg& leg : path.plan->legsIn(navigator.space()))
        legs += (legs.empty() ? "" : " ") + std::string(leg.kind);
    return legs;
}

SideSource floorWith(std::vector<SideShape> shapes, const Mover& mover = sprinter)
{
    shapes.push_back(sideBox({-20, -1}, {20, 0}));
    return {std::move(shapes), mover};
}

/// Bellman and Ford's algorithm over whole moves.
double secondsByRelaxing(const MoveGraph& graph, const SpanPoint& from, const SpanPoint& to)
{
    std::map<SpanPoint, double> landings{{from, 0}};
    double best = HUGE_VAL;
    for (bool hasChanged = true; std::exchange(hasChanged, false);) {
        for (const auto& [here, seconds] : landings) {
            if (here.span == to.span)
                best = std::min(best, seconds + secondsAlong(graph.space(), here, to));
            for (const SideMove& move : graph.movesFrom(here.span)) {
                double& known = landings.try_emplace(move.to, HUGE_VAL).first->second;
                const double arrival =
                    seconds + secondsAlong(graph.space(), here, move.from) + move.seconds();
                hasChanged = hasChanged || arrival < known;
                known = std::min(known, arrival);
            }
        }
    }
    return best;
}

} // namespace

class SideMovesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void eachKindOfMoveIsPlanned()
    {
        using enum SideShape::Kind;
        QCOMPARE(SideNavigator(floorWith({})).findPath({{-6, 5, 0}, {6, 0, 0}}).cost, 2.0);
        QCOMPARE(legsBetween(floorWith({sideBox({0, 0}, {20, 3})}), {-15, 0}, {15, 3}), "walk jump walk");
        QCOMPARE(legsBetween(floorWith({sideBox({0, 0}, {20, 3})}), {15, 3}, {-15, 0}), "walk drop walk");
        QCOMPARE(legsBetween(floorWith({{.rings = {{{0, 0}, {20, 0}, {20, 8}, {8, 8}}}}}), {-15, 0}, {15, 8}),
                 "walk");
        QCOMPARE(legsBetween(floorWith({sideBox({-20, 2.8}, {20, 3}, Platform)}), {0, 3}, {0, 0}),
                 "drop_through");
        QCOMPARE(legsBetween(floorWith({sideBox({-20, 2.8}, {20, 3}, Platform)}), {0, 0}, {0, 3}), "jump");
        QCOMPARE(legsBetween(floorWith({sideBox({-1, 0}, {1, 0.5}, Hazard)}), {-15, 0}, {15, 0}),
                 "walk jump walk");
        Mover heavy = sprinter;
        heavy.gait.jumpHeight = 0;
        heavy.gait.safeFall = 0.01;
        const SideSource shaft =
            floorWith({sideBox({0, 0}, {1, 9}, Ladder), sideBox({1, 0}, {20, 9})}, heavy);
        QCOMPARE(legsBetween(shaft, {-15, 0}, {15, 9}), "walk climb walk");
        QCOMPARE(legsBetween(shaft, {15, 9}, {-15, 0}), "walk climb walk");
    }

    void aBodyGetsThroughAGapOfJustItsSize()
    {
        for (const double sill : {1.0, 1.3, 2.0, 2.7})
            QCOMPARE(legsBetween(floorWith({sideBox({0, 0}, {9, sill}), sideBox({0, sill + 1.8}, {9, 30})}),
                                 {-5, 0}, {5, sill}),
                     "walk jump walk");
        for (const double x : {0.0, 0.1, 0.27}) {
            const SideSource hatch = floorWith({sideBox({-60, 2}, {x, 3}), sideBox({x + 0.8, 2}, {60, 3})});
            QCOMPARE(legsBetween(hatch, {-9, 3}, {9, 0}), "walk drop walk");
            QCOMPARE(legsBetween(hatch, {9, 0}, {-9, 3}), "walk jump walk");
        }
    }

    void oneThatCannotJumpTakesLipsRampsAndAwkwardLadders()
    {
        using enum SideShape::Kind;
        Mover heavy = sprinter;
        heavy.gait.jumpHeight = 0;
        QCOMPARE(legsBetween(floorWith({sideBox({0, 0}, {20, 0.125})}, heavy), {-5, 0}, {5, 1}), "walk");
        QCOMPARE(legsBetween(floorWith({sideBox({0, 0}, {20, 0.13})}, heavy), {-5, 0}, {5, 1}),
                 "the goal is out of reach");
        QCOMPARE(legsBetween(floorWith({{.kind = Platform, .rings = {{{0, 0}, {8, 0}, {8, 6}}}}}, heavy),
                             {-5, 0}, {7, 9}),
                 "walk");
        QCOMPARE(legsBetween(floorWith({sideBox({0.5, 0}, {1, 9}, Ladder), sideBox({1, 0}, {20, 9})}, heavy),
                             {-5, 0}, {15, 9}),
                 "walk climb walk");
        QCOMPARE(legsBetween(floorWith({sideBox({0, 0}, {8, 9}, Ladder)}, heavy), {-5, 0}, {0.7, 6}),
                 "walk climb");
    }

    void aPlaceThatIsNoneIsRefusedWithItsCause()
    {
        const SideSource source =
            floorWith({sideBox({0, 0}, {2, 1}, SideShape::Kind::Hazard), sideBox({5, 1}, {12, 4})});
        QCOMPARE(legsBetween(source, {-5, 0}, {1, 6}), "the goal at 1, 6 is over a hazard");
        QCOMPARE(legsBetween(source, {-5, 0}, {8, 2}), "the goal at 8, 2 is inside a solid");
        QCOMPARE(legsBetween(source, {-5, 0}, {8, 0}),
                 "the goal at 8, 0 has no room for the body, or is too steep");
        QCOMPARE(legsBetween(source, {30, 0}, {-5, 0}), "the start at 30, 0 has no ground under it");
    }

    void aGapIsClearedAsFarAsAParabolaGoes()
    {
        for (const double airControl : {0.0, 0.5, 1.0}) {
            Mover mover = sprinter;
            mover.gait.airControl = airControl;
            const double farthest =
                mover.speed * 2 * std::sqrt(2 * mover.gait.jumpHeight / mover.gait.gravity) + mover.width;
            const auto legsOver = [&](double gap) {
                return legsBetween(floorWith({sideBox({20 + gap, -1}, {50, 0})}, mover), {0, 0}, {40, 0});
            };
            QCOMPARE(legsOver(farthest - 0.05), "walk jump walk");
            QCOMPARE(legsOver(farthest + 0.05), "the goal is out of reach");
        }
    }

    void aLedgeOutOfReachSaysWhatItNeeds()
    {
        const auto why = [](std::vector<SideShape> shapes, const glm::dvec2& from, const glm::dvec2& to) {
            return whyOutOfReach(SideNavigator(floorWith(std::move(shapes))), from, to).value();
        };
        QCOMPARE(why({sideBox({0, 0}, {20, 3.4})}, {-5, 0}, {5, 3.4}),
                 "needs a jump of 3.4; this agent jumps 3");
        QCOMPARE(why({sideBox({0, 0}, {20, 15})}, {5, 15}, {-5, 0}),
                 "needs a fall of 15; this agent survives 12");
        QCOMPARE(why({sideBox({0, 1.5}, {3, 90})}, {-5, 0}, {5, 0}),
                 "needs a body no taller than 1.5; this agent's is 1.8");
        QCOMPARE(why({sideBox({0, 0}, {1, 90}, SideShape::Kind::Hazard)}, {-5, 0}, {5, 0}),
                 "every way there touches a hazard");
        QCOMPARE(
            why({{.rings = {rectangleRing({0, 0}, {9, 9}), rectangleRing({1, 1}, {8, 8})}}}, {-5, 0}, {5, 1}),
            "it is walled off");
    }

    void anEditTriesOnlyNearbySpansAndGivesTheMovesOfAFreshBuild()
    {
        int tried = 0;
        int spans = 0;
        QVERIFY(holdsForRandom(10, [&](Random& random) {
            SideSource source = randomSideView(random, 20);
            for (SideShape shape : randomSideView(random, 20).shapes) {
                for (Ring& ring : shape.rings)
                    std::ranges::for_each(ring, [](glm::dvec2& point) { point.x += 50; });
                source.shapes.push_back(shape);
            }
            auto updated = std::make_shared<SideNavigator>(source);
            for (int edit = 0; edit < 3; ++edit) {
                RC_ASSERT(updated->prepare({}, nullptr));
                source.shapes[random.between(1, 19)] = randomSideView(random, 20).shapes.back();
                updated = std::make_shared<SideNavigator>(source, updated.get());
                const SideNavigator fresh(source);
                RC_ASSERT(std::ranges::equal(updated->graph()->moves(), fresh.graph()->moves(),
                                             [&](const SideMove& a, const SideMove& b) {
                                                 return a.from == b.from && a.to == b.to &&
                                                        a.kind == b.kind &&
                                                        a.arcIn(fresh.space()) == b.arcIn(fresh.space());
                                             }));
                tried += updated->graph()->spansTried();
                spans += fresh.graph()->spansTried();
            }
        }));
        QVERIFY2(skipsCases() || (tried > 0 && tried < spans / 3),
                 qPrintable(QString("%1 of %2").arg(tried).arg(spans)));
    }

    void everyPlanArrivesUnderThePhysics()
    {
        int performed = 0;
        QVERIFY(holdsForRandom(1000, [&](Random& random) {
            const SideNavigator navigator(randomSideView(random, random.between(4, 7)));
            const BodySpace& space = navigator.space();
            for (int query = 0; query < 4; ++query) {
                const SpanPoint from = randomSpanPoint(space, random);
                const auto reached = navigator.graph()->reachFrom(from.span);
                const SpanPoint to = space.nearestOn(pickFrom(reached, random).span,
                                                     space.pointOf(randomSpanPoint(space, random)));
                const SidePath path = findQuickestMoves(*navigator.graph(), from, to);
                RC_ASSERT(path.result.found);
                const Performance performance = perform(space, path.plan);
                RC_ASSERT(performance.hasArrived && performance.line.back() == space.pointOf(to));
                RC_ASSERT(std::abs(performance.seconds - path.result.cost) <
                          static_cast<double>(path.plan->moves.size() + 2) * sideStep);
                for (std::size_t i = 1; i < performance.line.size(); ++i) {
                    RC_ASSERT(std::abs(performance.line[i].x - performance.line[i - 1].x) <
                              space.mover().speed * sideStep + 1e-3);
                    RC_ASSERT(query > 0 || !isBodyCut(navigator.source(), performance.line[i]));
                }
                performed += path.plan->moves.empty() ? 0 : 1;
            }
        }));
        QVERIFY(performed > 1200 || skipsCases());
    }

    void noButtonsLeadIntoASolid()
    {
        QVERIFY(holdsForRandom(150, [](Random& random) {
            const SideSource source = randomSideView(random, 12);
            const BodySpace space(source.shapes, source.mover);
            SideBody body = SideBody::on(space, randomSpanPoint(space, random));
            Buttons buttons;
            for (int step = 0; step < 600; ++step) {
                if (random.between(0, 12) == 0)
                    buttons = {1.0 * random.between(-1, 1), 1.0 * random.between(-1, 1),
                               random.between(0, 2) == 0};
                if (stepBody(space, body, steeredToLadder(space, body, buttons)) != Mishap::None)
                    body = SideBody::on(space, randomSpanPoint(space, random));
                RC_ASSERT(!isBodyCut(source, body.at));
            }
        }));
    }

    void buttonsReachHardlyMoreThanTheMoves()
    {
        ReachTally tally;
        QVERIFY(holdsForRandom(20, [&](Random& random) { tally.addLevel(random); }));
        QVERIFY2(100 * tally.onlyByButtons <= tally.byMoves && (tally.byMoves > 70 || skipsCases()),
                 fmt::format("{} beyond {}", tally.onlyByButtons, tally.byMoves).c_str());
    }

    void noSequenceOfMovesIsQuicker()
    {
        QVERIFY(holdsForRandom(60, [](Random& random) {
            const SideNavigator navigator(randomSideView(random, 8));
            const SpanPoint from = randomSpanPoint(navigator.space(), random);
            const SpanPoint to = randomSpanPoint(navigator.space(), random);
            const PathResult path = findQuickestMoves(*navigator.graph(), from, to).result;
            const double expected = secondsByRelaxing(*navigator.graph(), from, to);
            RC_ASSERT(path.found == std::isfinite(expected));
            RC_ASSERT(!path.found || std::abs(path.cost - expected) < 2e-3);
        }));
    }

    void anAuditFindsNoFailure()
    {
        QVERIFY(holdsForRandom(20, [](Random& random) {
            SideSource source = randomSideView(random, 20);
            source.mover.gait.flies = random.between(0, 2) == 0;
            const AuditReport report = auditSideView(SideNavigator(source), {100}).value();
            RC_ASSERT((report.failures.empty() ? "" : report.failures[0].what) == "");
            RC_ASSERT(report.succeeded == 100U);
        }));
    }

    void aFlyerGoesRoundByTheShortestWay()
    {
        Mover bat{1, 1, 2};
        bat.gait.flies = true;
        const PathResult over =
            SideNavigator(floorWith({sideBox({-1.5, 0}, {1.5, 5})}, bat)).findPath({{-5, 1, 0}, {5, 1, 0}});
        QVERIFY(std::abs(over.cost - (5 + 4 + 5) / 2.0) < 0.01);
        int flown = 0;
        QVERIFY(holdsForRandom(150, [&](Random& random) {
            SideSource source = randomSideView(random, 14);
            const BodySpace ground(source.shapes, source.mover);
            source.mover.gait.flies = true;
            const SideNavigator navigator(source);
            const SidePath path = navigator.findPlan({{ground.pointOf(randomSpanPoint(ground, random)), 0},
                                                      {ground.pointOf(randomSpanPoint(ground, random)), 0}});
            if (!path.plan)
                return;
            const Performance performance = perform(navigator.space(), path.plan);
            RC_ASSERT(performance.hasArrived);
            RC_ASSERT(std::ranges::none_of(performance.line,
                                           [&](const glm::dvec2& at) { return isBodyCut(source, at); }));
            ++flown;
        }));
        QVERIFY(flown > 130 || skipsCases());
    }

    void inTheCavernsOnlyAStarArrives()
    {
        const Project project =
            openPath(sourceFolder() / "samples/caverns", OpenScope::WholeProject).value().project;
        const Level& level = *project.findLevel("caverns");
        const SideNavigator navigator(
            SideSource::of(shapesIn(level), project.settings.findAgent(level.agent).value()));
        const BodySpace& space = navigator.space();
        const SpanPoint player = space.place(level.spawns[0].at).value();
        for (int span = 0; span < std::ssize(space.spans()); ++span) {
            const SpanPoint from{span, space.spans()[span].first};
            // Only the top of the rock, outside the cave, has no way.
            const SidePath path = findQuickestMoves(*navigator.graph(), from, player);
            QVERIFY(path.plan ? perform(space, path.plan).hasArrived : space.pointOf(from).y == 30);
        }
        const SpanPoint hunter = space.place(level.spawns[1].at).value();
        const PathResult way = findQuickestMoves(*navigator.graph(), hunter, player).result;
        QVERIFY(way.points[1].x < way.points[0].x && way.points[0].x < way.points.back().x);
        QCOMPARE(
            compareStrategies(*navigator.graph(), hunter, player, {Pursuit::Strategy::Closest}, 5).arrivals(),
            0U);
    }

    void theCheapStrategyNeedsForesightOrLuckToLeaveADeadEnd()
    {
        // The way up to the shelf starts at its far end.
        const SideNavigator navigator(floorWith({sideBox({-20, 0}, {-17, 2.5}), sideBox({-15, 4}, {20, 5})}));
        const SpanPoint from = navigator.space().place({10, 0}).value();
        const SpanPoint goal = navigator.space().place({15, 5}).value();
        const auto arrivalsWith = [&](int lookAhead, double randomness) {
            return compareStrategies(*navigator.graph(), from, goal,
                                     {Pursuit::Strategy::Closest, lookAhead, randomness}, 20)
                .arrivals();
        };
        QCOMPARE(arrivalsWith(1, 0), 0U);
        QCOMPARE(arrivalsWith(2, 0), 20U);
        QVERIFY(arrivalsWith(1, 0.3) > 10);
    }
};

const bool hasSideMovesSuite = addSuite<SideMovesTest>("side_moves");

} // namespace waywright

#include "side_moves_test.moc"
