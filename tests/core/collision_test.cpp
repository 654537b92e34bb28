#include "core/geometry/box_tree.h"
#include "tests/support/property.h"
#include "tests/support/suite.h"

#include <glm/geometric.hpp>

namespace waywright {
namespace {

glm::dvec3 randomVector(Random& random, double lowest, double highest)
{
    return lowest + glm::dvec3{random.unit(), random.unit(), random.unit()} * (highest - lowest);
}

Obb randomObb(Random& random)
{
    return {randomVector(random, -1.5, 1.5), randomVector(random, 0.05, 1.5),
            rotationOf(randomVector(random, -180, 180))};
}

/// Whole and half numbers, so that many of them touch.
Aabb randomAabb(Random& random, int spread)
{
    const glm::dvec3 min = glm::round(randomVector(random, -spread, spread) * 2.0) / 2.0;
    return {min, min + glm::round(randomVector(random, 1, 6)) / 2.0};
}

/// With no separating axes: two boxes share space if an edge of one runs through the inside of the other.
bool shareSpace(const Obb& a, const Obb& b, double margin)
{
    for (auto [edges, solid] : {std::pair(a, b), {b, a}}) {
        solid.halfSize -= margin;
        const auto corners = edges.corners();
        for (int from = 0; from < 8; ++from) {
            for (const int bit : {1, 2, 4}) {
                if (const auto span = solid.clip({corners[from], corners[from ^ bit] - corners[from]});
                    span && span->enter <= 1)
                    return true;
            }
        }
    }
    return false;
}

/// From the corners alone: the shortest move is to the nearest face of the hull of all differences of
/// corners.
double depthOf(const Obb& a, const Obb& b)
{
    std::vector<glm::dvec3> points;
    for (const glm::dvec3& corner : b.corners()) {
        for (const glm::dvec3& other : a.corners())
            points.push_back(corner - other);
    }
    double least = 1e9;
    // A face of the hull holds two edges of the boxes, and an edge joins points whose index differs in one
    // bit.
    for (std::size_t j = 1; j < points.size(); j *= 2) {
        for (std::size_t k = 2 * j; k < points.size(); k *= 2) {
            const glm::dvec3 normal = glm::cross(points[j] - points[0], points[k] - points[0]);
            if (glm::length(normal) < 1e-13)
                continue;
            for (const glm::dvec3& side : {glm::normalize(normal), -glm::normalize(normal)})
                least = std::min(least, glm::dot(std::ranges::max(points, {},
                                                                  [&](const glm::dvec3& point) {
                                                                      return glm::dot(point, side);
                                                                  }),
                                                 side));
        }
    }
    return least;
}

void checkPair(const Obb& a, const Obb& b, Random& random)
{
    constexpr double slack = 1e-6;
    const auto move = separatingMove(a, b);
    RC_ASSERT(move.has_value() == separatingMove(b, a).has_value());
    if (!move) {
        RC_ASSERT(!shareSpace(a, b, slack));
        return;
    }
    const auto moved = [&](const glm::dvec3& by) { return Obb{a.centre + by, a.halfSize, a.axes}; };
    RC_ASSERT(shareSpace(a, b, -slack));
    RC_ASSERT(!shareSpace(moved(*move), b, slack));
    RC_ASSERT(std::abs(glm::length(*move) - depthOf(a, b)) < slack);
    for (int attempt = 0; attempt < 20; ++attempt)
        RC_ASSERT(shareSpace(moved(glm::normalize(randomVector(random, -1, 1)) * glm::length(*move) * 0.999),
                             b, -slack));
}

} // namespace

class CollisionTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void rotatedBoxesAgreeWithBruteForce()
    {
        int overlapping = 0;
        QVERIFY(holdsForRandom(500, [&](Random& random) {
            const Obb a = randomObb(random);
            const Obb b = randomObb(random);
            checkPair(a, b, random);
            overlapping += separatingMove(a, b) ? 1 : 0;
        }));
        QVERIFY((overlapping > 100 && overlapping < 450) || skipsCases());
    }

    void nearlyParallelBoxesAgreeWithBruteForce()
    {
        QVERIFY(holdsForRandom(400, [](Random& random) {
            const Obb a = randomObb(random);
            Obb b = randomObb(random);
            b.axes =
                a.axes * rotationOf(randomVector(random, -1, 1) * std::pow(10.0, -random.between(1, 16)));
            checkPair(a, b, random);
        }));
    }

    void boxesThatOnlyTouchAreApart()
    {
        QVERIFY(holdsForRandom(200, [](Random& random) {
            const Obb a = randomObb(random);
            Obb b = randomObb(random);
            b.axes = a.axes;
            const int axis = random.between(0, 2);
            b.centre = a.centre + a.axes[axis] * (a.halfSize[axis] + b.halfSize[axis]);
            RC_ASSERT(!separatingMove(a, b));
            b.centre -= a.axes[axis] * 1e-6;
            RC_ASSERT(glm::distance(separatingMove(a, b).value(), a.axes[axis] * -1e-6) < 1e-9);
        }));
    }

    void alignedBoxesPartAlongTheThinnestAxis()
    {
        QVERIFY(separatingMove(Aabb{{0, 0, 0}, {4, 4, 4}}, Aabb{{1, 3.5, 2}, {9, 9, 9}}) ==
                glm::dvec3(0, -0.5, 0));
        QVERIFY(holdsForRandom(500, [](Random& random) {
            const Aabb a = randomAabb(random, 2);
            const Aabb b = randomAabb(random, 2);
            const auto move = separatingMove(a, b);
            double shortest = 0;
            const auto parts = [&](const glm::dvec3& by) {
                return !Aabb{a.min + by, a.max + by}.overlaps(b);
            };
            for (; std::ranges::none_of(
                     std::array<glm::dvec3, 3>{{{shortest, 0, 0}, {0, shortest, 0}, {0, 0, shortest}}},
                     [&](const glm::dvec3& by) { return parts(by) || parts(-by); });)
                shortest += 0.5;
            RC_ASSERT(glm::length(move.value_or(glm::dvec3(0))) == shortest);
            RC_ASSERT(parts(move.value_or(glm::dvec3(0))));
            RC_ASSERT(glm::length(separatingMove(Obb::of(a), b).value_or(glm::dvec3(0))) == shortest);
        }));
    }

    void theOctreeFindsExactlyThePairsThatOverlap()
    {
        QVERIFY(holdsForRandom(40, [](Random& random) {
            std::vector<Aabb> boxes(random.between(0, 200));
            const int spread = random.between(0, 30);
            std::ranges::generate(boxes, [&] { return randomAabb(random, spread); });
            std::vector<std::pair<int, int>> expected;
            for (int i = 0; i < std::ssize(boxes); ++i) {
                for (int j = i + 1; j < std::ssize(boxes); ++j) {
                    if (separatingMove(boxes[i], boxes[j]))
                        expected.emplace_back(i, j);
                }
            }
            RC_ASSERT(BoxTree(boxes).likelyPairs() == expected);
        }));
    }
};

const bool hasCollisionSuite = addSuite<CollisionTest>("collision");

} // namespace waywright

#include "collision_test.moc"
