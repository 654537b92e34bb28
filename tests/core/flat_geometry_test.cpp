#include "core/geometry/lattice.h"
#include "core/geometry/segment_grid.h"
#include "tests/support/property.h"
#include "tests/support/suite.h"

namespace waywright {

namespace {

/// On a small grid, so that rays often meet vertices and run along edges.
LatticePoint crowdedPoint(Random& random)
{
    return {random.between(-6, 6), random.between(-6, 6)};
}

std::vector<Ring> tangledRings(Random& random)
{
    std::vector<Ring> rings(random.between(1, 3));
    for (Ring& ring : rings) {
        ring.resize(random.between(3, 7));
        std::ranges::generate(ring, [&] { return crowdedPoint(random); });
    }
    return rings;
}

bool liesOnSegment(const FlatSegment& edge, const glm::dvec2& point)
{
    return crossOf(edge.from - point, edge.to - point) == 0 &&
           glm::dot(edge.from - point, edge.to - point) <= 0;
}

/// By the angle that the rings turn through, with no ray.
bool isWoundOddly(std::span<const Ring> rings, const glm::dvec2& point)
{
    double angle = 0;
    for (const auto& [from, to] : segmentsOf(rings))
        angle += std::atan2(crossOf(from - point, to - point), glm::dot(from - point, to - point));
    return std::lround(glm::degrees(angle) / 360) % 2 != 0;
}

double distanceToEdges(std::span<const Ring> rings, const glm::dvec2& point)
{
    double nearest = HUGE_VAL;
    for (const auto& [from, to] : segmentsOf(rings))
        nearest = std::min(nearest, glm::distance(nearestOnSegment(from, to, point), point));
    return nearest;
}

} // namespace

class FlatGeometryTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void insideIsAnOddWinding()
    {
        QVERIFY(holdsForRandom(300, [](Random& random) {
            const std::vector<Ring> rings = tangledRings(random);
            const SegmentGrid grid(segmentsOf(rings));
            for (int count = 0; count < 40; ++count) {
                const glm::dvec2 point = crowdedPoint(random);
                const bool isOnEdge = std::ranges::any_of(
                    grid.segments(), [&](const FlatSegment& edge) { return liesOnSegment(edge, point); });
                RC_ASSERT(isInsideRings(rings, point) == (isOnEdge || isWoundOddly(rings, point)));
                RC_ASSERT(isOnEdge || grid.encloses(point) == isWoundOddly(rings, point));
            }
        }));
    }

    void aRayStopsWhereItFirstTouches()
    {
        QVERIFY(holdsForRandom(1000, [](Random& random) {
            const std::vector<FlatSegment> edges = segmentsOf(tangledRings(random));
            const glm::dvec2 origin = crowdedPoint(random);
            const glm::dvec2 direction(random.between(-2, 2),
                                       random.between(1, 2) * (random.between(0, 1) * 2 - 1));
            // It can first touch only at its origin, at a vertex or on the line of an edge.
            double first = HUGE_VAL;
            for (const auto& [from, to] : edges) {
                for (const double distance :
                     {0.0, (from.y - origin.y) / direction.y, (to.y - origin.y) / direction.y,
                      crossOf(from - origin, to - from) / crossOf(direction, to - from)}) {
                    const glm::dvec2 point = origin + direction * distance;
                    if (distance >= 0 && glm::distance(nearestOnSegment(from, to, point), point) < 1e-9)
                        first = std::min(first, distance);
                }
            }
            const auto hit = nearestHit(origin, direction, edges);
            const auto inGrid = SegmentGrid(edges).firstHit({origin, origin + direction * 16.0});
            RC_ASSERT(hit.has_value() == std::isfinite(first) && inGrid.has_value() == hit.has_value());
            if (hit)
                RC_ASSERT(std::abs(hit->distance - first) < 1e-9 &&
                          std::abs(16 * inGrid->distance - first) < 1e-9);
        }));
    }

    void trianglesCoverTheInsideOnce()
    {
        QVERIFY(holdsForRandom(200, [](Random& random) {
            const std::vector<Ring> rings = tangledRings(random);
            const auto triangles = triangulateRings(rings);
            for (int count = 0; count < 40; ++count) {
                const glm::dvec2 point = glm::dvec2{random.unit(), random.unit()} * 12.0 - 6.0;
                const auto covers = std::ranges::count_if(triangles, [&](const auto& corners) {
                    return std::min({crossOf(corners[0] - point, corners[1] - point),
                                     crossOf(corners[1] - point, corners[2] - point),
                                     crossOf(corners[2] - point, corners[0] - point)}) > 0;
                });
                RC_ASSERT(distanceToEdges(rings, point) < 0.01 ||
                          covers == (isWoundOddly(rings, point) ? 1 : 0));
            }
        }));
    }

    void aBowTieCrossesItselfAndTouchingCornersDoNot()
    {
        QVERIFY(selfCrossingsOf(std::vector<Ring>{{{0, 0}, {4, 2}, {4, 0}, {0, 2}}}) ==
                std::vector(1, glm::dvec2(2, 1)));
        QVERIFY(selfCrossingsOf(std::vector<Ring>{{{0, 0}, {4, 0}, {4, 2}, {2, 0}, {0, 2}}}).empty());
    }
};

const bool hasFlatGeometrySuite = addSuite<FlatGeometryTest>("flat_geometry");

} // namespace waywright

#include "flat_geometry_test.moc"
