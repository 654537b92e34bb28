#include "tests/core/importing/importing.h"
#include "tests/support/buildings.h"
#include "tests/support/property.h"
#include "tests/support/suite.h"

#include <fmt/core.h>

namespace waywright {

namespace {

Obb boxBetween(const glm::dvec3& low, const glm::dvec3& high)
{
    return Obb::of({low, high});
}

/// A floor with a wall across it at x = 0, which has one opening.
std::vector<Obb> wallWithOpening(double width, double height)
{
    return {boxBetween({-3, -0.2, -2}, {3, 0, 2}), boxBetween({-0.1, 0, -3}, {0.1, 3, -width / 2}),
            boxBetween({-0.1, 0, width / 2}, {0.1, 3, 3}), boxBetween({-0.1, height, -1}, {0.1, 3, 1})};
}

/// Where the NPC was on each tick, until it stopped.
std::vector<glm::dvec3> trackOf(Run run)
{
    std::vector<glm::dvec3> track;
    do {
        run.step();
        track.push_back(run.state().actors[0].walker.position());
    } while (run.tick() < 2000 && run.state().actors[0].walker.status() == Walker::Status::Walking);
    return track;
}

} // namespace

/// What a person can and cannot do in a mesh that is imported with the defaults.
class PersonTest : public ImportingTest {
    Q_OBJECT

    bool crosses(std::vector<Obb> boxes, double degrees, Random& random)
    {
        const glm::dmat3 turn = rotationOf({0, degrees, 0});
        const glm::dvec3 offset(random.unit(), random.unit(), random.unit());
        for (Obb& box : boxes)
            box = {offset + turn * box.centre, box.halfSize, turn * box.axes};
        const glm::dvec3 goal = offset + turn * glm::dvec3(2, 0.15, -1);
        const Level level = imported("room.obj", objOfBoxes(boxes)).value();
        return glm::distance(
                   trackOf(walkThrough(level, offset + turn * glm::dvec3(-2, 0.15, 1), goal)).back(), goal) <
               0.3;
    }

private Q_SLOTS:
    void passesDoorsAtAnyOffsetAndAngle()
    {
        QVERIFY(holdsForRandom(60, [this](Random& random) {
            RC_ASSERT(crosses(wallWithOpening(0.8, 2), 90 * random.between(0, 3), random));
            RC_ASSERT(
                crosses(wallWithOpening(0.9, 2), random.unit() < 0.3 ? 45 : 360 * random.unit(), random));
        }));
    }

    void passesNeitherAGapNorATable()
    {
        QVERIFY(holdsForRandom(20, [this](Random& random) {
            const double degrees = random.unit() < 0.5 ? 0 : 360 * random.unit();
            RC_ASSERT(!crosses(wallWithOpening(0.5, 2), degrees, random));
            RC_ASSERT(
                !crosses({boxBetween({-3, -0.2, -2}, {3, 0, 2}), boxBetween({-0.5, 0.7, -3}, {0.5, 0.75, 3})},
                         degrees, random));
        }));
    }

    void walksRampsAndStairsEvenly()
    {
        QVERIFY(holdsForRandom(24, [this](Random& random) {
            const bool hasSteps = random.unit() < 0.5;
            const double slope = hasSteps ? 0.5 + 0.3 * random.unit() : 0.15 + 0.7 * random.unit();
            const double length = 4.2;
            std::vector boxes{boxBetween({-3, -0.2, -1}, {0, 0, 1}),
                              boxBetween({length, 0, -1}, {length + 3, slope * length, 1})};
            for (int step = 0; step < 15 && hasSteps; ++step)
                boxes.push_back(
                    boxBetween({0.28 * step, 0, -1}, {0.28 * (step + 1), 0.28 * slope * (step + 1), 1}));
            const glm::dmat3 tilt = rotationOf({0, 0, glm::degrees(std::atan(slope))});
            if (!hasSteps)
                boxes.push_back({glm::dvec3(1, slope, 0) * length / 2.0 - tilt[1] * 0.1,
                                 {std::hypot(1, slope) * length / 2, 0.1, 1},
                                 tilt});
            const glm::dmat3 turn = rotationOf({0, random.unit() < 0.5 ? 0 : 360 * random.unit(), 0});
            for (Obb& box : boxes)
                box = {turn * box.centre, box.halfSize, turn * box.axes};
            const Level level = imported("ramp.obj", objOfBoxes(boxes)).value();
            std::array ends{turn * glm::dvec3(-2, 0.15, 0),
                            turn * glm::dvec3(length + 2, slope * length + 0.15, 0)};
            const double way = random.unit() < 0.5 ? 1 : -1;
            if (way < 0)
                std::swap(ends[0], ends[1]);
            const std::vector<glm::dvec3> track = trackOf(walkThrough(level, ends[0], ends[1]));
            RC_ASSERT(glm::distance(track.back(), ends[1]) < 0.2 && track.size() <= 85U);
            for (std::size_t tick = 1; tick < track.size(); ++tick) {
                const glm::dvec3 at = track[tick] * turn;
                const double rise = (at.y - track[tick - 1].y) * way;
                RC_LOG() << fmt::format("{:.2f} {:.3f} {:.3f}\n", at.x, at.y, rise);
                RC_ASSERT(level.voxels.at(level.scale.voxelAt(track[tick])) == air);
                RC_ASSERT(at.y - slope * std::clamp(at.x, 0.0, length) < 0.45);
                // A tick takes it 0.1 in plan. Voxel by voxel it would rise by 0, 0.1 or 0.2.
                if (at.x > 0.7 && at.x < length - 0.7)
                    RC_ASSERT(std::abs(rise - 0.1 * slope) < 0.035);
                RC_ASSERT(rise > -1e-9 && rise < 0.13);
            }
        }));
    }

    void climbsNoCliff()
    {
        for (const auto& [degrees, climbs] : {std::pair(44.0, true), {60, false}, {75, false}}) {
            // In strips, each lower than a step.
            std::string obj = "v -3 0 0\nv -3 0 3\n";
            const double run = 0.2 / std::tan(glm::radians(degrees));
            for (int strip = 0; strip <= 11; ++strip)
                obj += fmt::format("v {0} {1} 0\nv {0} {1} 3\nf -4 -3 -1 -2\n", strip <= 10 ? run * strip : 6,
                                   0.2 * std::min(strip, 10));
            const Level level = imported("cliff.obj", obj).value();
            QCOMPARE(trackOf(walkThrough(level, {-2, 0.1, 1.5}, {5, 2.1, 1.5})).back().y > 1, climbs);
        }
    }

    void findsTheTopStoreyOfABuilding()
    {
        const Level level = imported("offices.obj", objOfBoxes(officeBlock(2, 3))).value();
        QVERIFY(glm::distance(trackOf(walkThrough(level, {15, 0, 15}, {15, 6, 15})).back(), {15, 6, 15}) <
                0.1);
    }
};

const bool hasPersonSuite = addSuite<PersonTest>("person");

} // namespace waywright

#include "person_test.moc"
