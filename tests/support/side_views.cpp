#include "tests/support/side_views.h"

#include "core/base/hash.h"

#include <deque>
#include <numbers>
#include <set>
#include <unordered_set>

namespace waywright {

SideShape sideBox(const glm::dvec2& low, const glm::dvec2& high, SideShape::Kind kind)
{
    return {.kind = kind, .rings = {rectangleRing(low, high)}};
}

SideSource randomSideView(Random& random, int shapeCount)
{
    const auto between = [&](double low, double high) { return low + (high - low) * random.unit(); };
    // Half of the levels keep to a grid, where edges meet exactly.
    const bool isOnGrid = random.between(0, 1) == 0;
    const auto rounded = [&](const glm::dvec2& point) { return isOnGrid ? glm::round(point) : point; };
    const double side = std::round(4.5 * std::sqrt(shapeCount));
    SideSource source{{sideBox({0, -1}, {1.5 * side, 0})}};
    while (std::ssize(source.shapes) < shapeCount) {
        const glm::dvec2 low = rounded({between(-2, 1.5 * side), between(-0.5, side)});
        const glm::dvec2 high = low + rounded({between(1, 6), between(0.6, 3)});
        SideShape shape = sideBox(low, high);
        switch (random.between(0, 9)) {
        case 0: shape.rings[0].erase(shape.rings[0].begin() + random.between(0, 3)); break;
        case 1:
            shape.rings = {{}, rectangleRing(low - 0.3, low + 0.3)};
            for (int corner = 0; corner < 7; ++corner) {
                const double angle = 2 * std::numbers::pi * corner / 7;
                shape.rings[0].push_back(
                    rounded(low + between(1, 3.5) * glm::dvec2{std::cos(angle), std::sin(angle)}));
            }
            break;
        case 2: shape = sideBox(low, {high.x, low.y + 0.25}, SideShape::Kind::Platform); break;
        case 3: shape = {.kind = SideShape::Kind::Platform, .rings = {{low, {high.x, low.y}, high}}}; break;
        case 4: shape = sideBox(low, {low.x + 1, high.y + 3}, SideShape::Kind::Ladder); break;
        case 5: shape = sideBox(low, {(low.x + high.x) / 2, low.y + 0.5}, SideShape::Kind::Hazard); break;
        default: break;
        }
        source.shapes.push_back(std::move(shape));
    }
    const glm::dvec2 size = rounded({between(0.5, 1.4), between(0.6, 2.2)});
    source.mover = {size.x,
                    size.y,
                    between(3, 9),
                    {.jumpHeight = rounded({between(1.5, 5), 0}).x,
                     .gravity = between(20, 60),
                     .airControl = std::clamp(between(-0.25, 1.5), 0.0, 1.0),
                     .steepestSlope = between(20, 60),
                     .safeFall = between(5, 14)}};
    return source;
}

SpanPoint randomSpanPoint(const BodySpace& space, Random& random)
{
    const int span = random.between(0, static_cast<int>(space.spans().size()) - 1);
    return {span, snappedAlong(glm::mix(space.spans()[span].first, space.spans()[span].last, random.unit()))};
}

namespace {

std::set<int> spansByButtons(const BodySpace& space, const SpanPoint& start)
{
    const Mover& mover = space.mover();
    const double grain = mover.speed * sideStep / 2;
    const auto keyOf = [&](const SideBody& body) {
        Hasher hasher;
        for (const double part : {body.at.x / grain, body.at.y / grain / (body.isInAir() ? 2 : 0.2),
                                  body.rise / (mover.gait.gravity * sideStep),
                                  mover.gait.airControl < 1 ? body.launch : 0, body.peak / 2})
            hasher.addInteger(std::llround(part));
        hasher.addInteger(body.support);
        return hasher.value();
    };
    std::set spans{start.span};
    std::deque open{SideBody::on(space, start)};
    std::unordered_set<std::uint64_t> seen;
    for (; !open.empty(); open.pop_front()) {
        for (int keys = 0; keys < (open.front().isInAir() ? 6 : 12); ++keys) {
            constexpr std::array<double, 4> climbs{0, 1, -1, 0};
            SideBody body = open.front();
            if (stepBody(space, body, {keys % 3 - 1.0, climbs[keys / 3], keys / 3 == 3}) != Mishap::None)
                continue;
            if (const auto spanPoint = body.spanPointIn(space))
                spans.insert(spanPoint->span);
            if ((!body.isInAir() || body.peak - body.at.y <= mover.gait.safeFall) &&
                seen.insert(keyOf(body)).second)
                open.push_back(body);
        }
    }
    return spans;
}

} // namespace

void ReachTally::addLevel(Random& random)
{
    const SideNavigator navigator(randomSideView(random, 9));
    const SpanPoint start = randomSpanPoint(navigator.space(), random);
    std::set<int> spans = spansByButtons(navigator.space(), start);
    for (const MoveGraph::Reached& reached : navigator.graph()->reachFrom(start.span)) {
        spans.erase(reached.span);
        ++byMoves;
    }
    onlyByButtons += spans.size();
}

} // namespace waywright
