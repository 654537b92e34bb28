#include "tests/core/tactics/tactics.h"
#include "tests/support/property.h"
#include "tests/support/suite.h"
#include "tests/support/worlds.h"

namespace waywright {
namespace {

/// Where the player is after each tick of four seconds, holding one heading among `walls`.
std::vector<glm::dvec3> drivenAmong(const std::vector<CellBox>& walls, const glm::dvec3& start,
                                    double heading)
{
    // A spawn starts in the middle of its cell, so it first steps aside, by 0.1 a tick.
    const double aside = start.z - (std::floor(start.z) + 0.5);
    const std::int64_t ticksAside = std::lround(10 * std::abs(aside));
    World world(loadedLevelOf(lawnWith(standsStill,
                                       [&](Level& level) {
                                           level.spawns = {{.name = "player", .at = start}};
                                           for (const CellBox& wall : walls)
                                               fillBox(level, wall);
                                       })),
                1,
                {{.kind = Input::Kind::Walk, .actor = "player", .heading = aside < 0 ? 90.0 : 270.0},
                 {.tick = 1 + ticksAside, .kind = Input::Kind::Walk, .actor = "player", .heading = heading}});
    world.runTo(ticksAside);
    std::vector<glm::dvec3> places{world.state().actors[0].walker.position()};
    for (int tick = 0; tick < 120; ++tick) {
        world.step();
        places.push_back(world.state().actors[0].walker.position());
    }
    return places;
}

} // namespace

class CornerSlipTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    /// The body is 0.4 in radius, so its middle fits from z = 20.4 to 21.6, and it slips by up to 1.
    void aDoorwayThatIsNearlyMetIsEntered()
    {
        const std::vector<CellBox> walls{{{15, 1, 0}, {16, 5, 20}}, {{15, 1, 22}, {16, 5, 48}}};
        for (const double z : {19.5, 19.8, 20.0, 20.3, 21.0, 21.8, 22.1, 22.5})
            QVERIFY2(drivenAmong(walls, {12.5, 1, z}, 0).back().x > 22, std::to_string(z).c_str());
        for (const double z : {10.0, 19.1, 22.9})
            QVERIFY2(glm::distance(drivenAmong(walls, {12.5, 1, z}, 0).back(), {14.6, 1, z}) < 0.05,
                     std::to_string(z).c_str());
    }

    void aPillarIsPassedOnItsNearerSide()
    {
        const std::vector<CellBox> pillar{{{15, 1, 20}, {16, 5, 21}}};
        const glm::dvec3 left = drivenAmong(pillar, {12.5, 1, 20.3}, 0).back();
        const glm::dvec3 right = drivenAmong(pillar, {12.5, 1, 20.7}, 0).back();
        QVERIFY(left.x > 22 && std::abs(left.z - 19.6) < 0.15);
        QVERIFY(right.x > 22 && std::abs(right.z - 21.4) < 0.15);
    }

    void aLedgeIsStillWalkedOff()
    {
        const glm::dvec3 end = drivenAmong({{{10, 1, 18}, {15, 3, 23}}}, {12.5, 3, 18.7}, 0).back();
        QVERIFY(end.x > 20 && end.y == 1 && std::abs(end.z - 18.7) < 0.5);
    }

    void itNeverEntersAWallOutrunsItsSpeedOrDithers()
    {
        QVERIFY(holdsForRandom(150, [](Random& random) {
            std::vector<CellBox> walls;
            while (walls.size() < 70) {
                const glm::ivec3 corner(random.between(14, 33), 1, random.between(14, 33));
                const CellBox wall{corner,
                                   corner + glm::ivec3(random.between(1, 2), 4, random.between(1, 2))};
                if (!wall.grown(1).contains(glm::ivec3(24, 1, 24)))
                    walls.push_back(wall);
            }
            const std::vector<glm::dvec3> places =
                drivenAmong(walls, {24.5, 1, 24 + random.unit()},
                            random.unit() < 0.5 ? 45 * random.between(0, 7) : random.between(0, 359));
            int reversals = 0;
            for (std::size_t tick = 2; tick < places.size(); ++tick) {
                const glm::dvec3 step = places[tick] - places[tick - 1];
                RC_ASSERT(glm::length(step) < 0.1 + 0.005);
                reversals += glm::dot(step, places[tick - 1] - places[tick - 2]) < -0.0005 ? 1 : 0;
                for (const CellBox& wall : walls)
                    RC_ASSERT(glm::distance(places[tick], glm::clamp(places[tick], glm::dvec3(wall.min),
                                                                     glm::dvec3(wall.max))) > 0.37);
            }
            RC_ASSERT(reversals <= 2);
        }));
    }
};

const bool hasCornerSlipSuite = addSuite<CornerSlipTest>("corner_slip");

} // namespace waywright

#include "corner_slip_test.moc"
