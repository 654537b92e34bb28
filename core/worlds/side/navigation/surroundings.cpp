#include "core/worlds/side/navigation/surroundings.h"

#include "core/base/hash.h"
#include "core/worlds/side/navigation/take_offs.h"

namespace waywright {

namespace {

void hashSupport(Hasher& hasher, const BodySpace& space, const Support& support)
{
    hasher.addInteger(static_cast<int>(support.kind)).addInteger(std::ssize(support.line));
    hasher.addInteger((support.isWalled[0] ? 1 : 0) + (support.isWalled[1] ? 2 : 0));
    for (const glm::dvec2& point : support.line)
        hasher.addNumber(point.x).addNumber(point.y);
    for (int span = support.firstSpan; span < support.endSpan; ++span)
        hasher.addNumber(space.spans()[span].first).addNumber(space.spans()[span].last);
}

bool mayEnterBox(const FlatSegment& line, const FlatSegment& box)
{
    return glm::all(glm::lessThanEqual(glm::min(line.from, line.to), box.to)) &&
           glm::all(glm::greaterThanEqual(glm::max(line.from, line.to), box.from));
}

} // namespace

std::uint64_t hashOfSpan(const BodySpace& space, int span)
{
    Hasher hasher;
    hashSupport(hasher, space, space.supportOf(span));
    return hasher.addInteger(span - space.supportOf(span).firstSpan).value();
}

SpanSurroundings surroundingsOf(const BodySpace& space, int span, const FlatSegment& reach)
{
    SpanSurroundings found;
    Hasher hasher;
    std::vector<int> met{BodySpace::none};
    const auto meet = [&](int number) {
        const auto known = std::ranges::find(met, number);
        hasher.addInteger(known - met.begin());
        if (known != met.end())
            return;
        met.push_back(number);
        const Support& support = space.supports()[number];
        hashSupport(hasher, space, support);
        for (int each = support.firstSpan; each < support.endSpan; ++each)
            found.spans.push_back(each);
    };
    meet(space.spans()[span].support);
    for (const SegmentGrid* grid : {&space.edges(), &space.solids(), &space.hazards()}) {
        hasher.addBytes("|");
        for (std::size_t number = 0; number < grid->segments().size(); ++number) {
            const FlatSegment& line = grid->segments()[number];
            if (!mayEnterBox(line, reach))
                continue;
            hasher.addNumber(line.from.x).addNumber(line.from.y).addNumber(line.to.x).addNumber(line.to.y);
            if (grid == &space.edges())
                meet(space.supportOfEdge(number));
        }
    }
    for (int number = 0; number < std::ssize(space.supports()); ++number) {
        const Support& other = space.supports()[number];
        if (other.kind == Support::Kind::Ladder &&
            mayEnterBox({other.line.front(), other.line.back()}, reach))
            meet(number);
    }
    for (const auto& [along, buttons] : takeOffsFrom(space, span))
        hasher.addPoint({along, buttons.run, buttons.climb}).addInteger(buttons.jump ? 1 : 0);
    found.hash = hasher.addNumber(std::max(space.bottom(), reach.from.y)).value();
    return found;
}

} // namespace waywright
