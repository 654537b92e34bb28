#include "core/debugger/breakpoints.h"
#include "core/navigation/alternatives.h"
#include "core/navigation/grid/grid_navigator.h"
#include "core/search/explanations.h"
#include "tests/support/fixtures.h"
#include "tests/support/property.h"
#include "tests/support/storeys.h"
#include "tests/support/suite.h"
#include "tests/support/worlds.h"

#include <glm/geometric.hpp>

namespace waywright {
namespace {

std::shared_ptr<const Navigator> navigatorOver(const std::vector<std::string>& layers)
{
    return gridOver(voxelsFrom(layers), testMaterials(), {});
}

Trace traceOf(const Navigator& navigator, const glm::dvec3& from, const glm::dvec3& to)
{
    Trace trace;
    std::ignore = navigator.findPath({.from = from, .to = to, .trace = &trace});
    return trace;
}

std::string storyOf(const Trace& trace, const glm::ivec3& cell)
{
    std::string story;
    for (const CellNote& note : historyOf(trace, cell))
        story += std::to_string(note.step) + " " + note.text + "\n";
    return story;
}

} // namespace

class SearchExplanationsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aCellTellsWhyItWasRejected()
    {
        const auto storyAcross = [](const std::vector<std::string>& layers, int y) {
            return storyOf(traceOf(*navigatorOver(layers), {0, 1, 0}, {2, 1, 0}), {1, y, 0});
        };
        QCOMPARE(storyAcross({"111", ".1.", ".1."}, 3),
                 "1 rejected from 0, 1, 0: a step of 2 where the agent climbs 1\n");
        QCOMPARE(storyAcross({"111", "...", ".1."}, 1),
                 "1 rejected from 0, 1, 0: no headroom: 1 where the agent needs 2\n");
        QCOMPARE(storyAcross({"141"}, 1), "1 rejected from 0, 1, 0: ground that is not walkable\n");
        QCOMPARE(storyOf(traceOf(*navigatorOver({"14/11"}), {0, 1, 0}, {1, 1, 1}), {1, 1, 1}),
                 "1 rejected from 0, 1, 0: a corner that the move would cut\n2 opened from 0, 1, 1 with g = "
                 "2\n3 closed with f = 2\n");
    }

    void aFailedSearchNamesTheNearestReachablePointAndWhatStoppedIt()
    {
        const Trace walled =
            traceOf(*navigatorOver({"111111", "...1..", "...1..", "...1.."}), {0, 1, 0}, {5, 1, 0});
        QCOMPARE(describe(deadEndOf(walled).value(), walled),
                 "it came within 3 of the goal at 2, 1, 0, and was stopped at 3, 1, 0 by a wall 3 high");

        int failures = 0;
        QVERIFY(holdsForRandom(40, [&](Random& random) {
            const auto navigator = loadedLevelOf(randomProject(random))->roles[0].navigator;
            const std::vector<glm::dvec3> places = navigator->standingPointsIn(VoxelMap::limits);
            const glm::dvec3 from = pickFrom(places, random);
            const glm::dvec3 to =
                std::ranges::max(places, {}, [](const glm::dvec3& place) { return place.y; });
            const auto end = deadEndOf(traceOf(*navigator, from, to));
            RC_ASSERT(end.has_value() != navigator->findPath({from, to}).found);
            double nearest = 1e9;
            for (const glm::dvec3& place : end ? places : std::vector<glm::dvec3>())
                nearest = navigator->findPath({from, place}).found
                              ? std::min(nearest, glm::distance(place, to))
                              : nearest;
            RC_ASSERT(nearest == end.value_or(DeadEnd{.gap = 1e9}).gap);
            failures += end ? 1 : 0;
        }));
        QVERIFY(failures > 5);
    }

    void aViaPointGivesItsExtraCostOrWhatBlocksIt()
    {
        const auto navigator = navigatorOver({"11111/14441/11211/44444/11111"});
        const PathQuery query{{0, 1, 0}, {4, 1, 0}};
        const auto verdictVia = [&](const glm::dvec3& via) {
            return tryDetour(*navigator, query, via, navigator->findPath(query)).verdict;
        };
        QCOMPARE(verdictVia({2, 1, 2}), "that way costs 10, which is 6 more");
        QCOMPARE(verdictVia({2, 1, 1}),
                 "the agent cannot stand there: 2, 1, 1 is on water, which is not walkable");
        QCOMPARE(verdictVia({2, 1, 4}), "no way leads there: it came within 2 of the goal at 2, 1, 2, and "
                                        "was stopped at 2, 1, 3 by ground that is not walkable");
    }

    void aWeightIsBlamedOnlyWhenItLosesTheShortestPath()
    {
        const auto navigator = navigatorOver({"12221/11111"});
        const auto lossAt = [&](double weight) {
            const PathQuery query{{0, 1, 0}, {4, 1, 0}, {.weight = weight}};
            return cheaperCostThan(navigator->findPath(query), *navigator, query);
        };
        QVERIFY(!lossAt(1) && !lossAt(1.1));
        QVERIFY(std::abs(lossAt(20).value() - (2 + 2 * std::sqrt(2.0))) < 1e-9);
    }

    void aSearchStopsAtACellOrAnF()
    {
        const Trace trace = traceOf(*navigatorOver({"111211"}), {0, 1, 0}, {5, 1, 0});
        const auto stopAfter = [&](const Breakpoint& breakpoint, std::size_t step) {
            const auto hit = findSearchHit({breakpoint}, trace, step, trace.stepCount());
            return hit ? std::to_string(hit->first) + " " + hit->second : "none";
        };
        const Breakpoint onCell{.kind = Breakpoint::Kind::SearchCell, .cell = {2, 1, 0}};
        QCOMPARE(stopAfter(onCell, 0), "2 the cell 2, 1, 0 was opened");
        QCOMPARE(stopAfter(onCell, 2), "3 the cell 2, 1, 0 was closed");
        QCOMPARE(stopAfter({.kind = Breakpoint::Kind::SearchF, .f = 6}, 0), "4 f reached 7");
        QCOMPARE(stopAfter({.kind = Breakpoint::Kind::SearchF, .f = 6}, 4), "none");
    }
};

const bool hasSearchExplanationsSuite = addSuite<SearchExplanationsTest>("search_explanations");

} // namespace waywright

#include "search_explanations_test.moc"
