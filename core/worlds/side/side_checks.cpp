#include "core/worlds/side/side_checks.h"

#include "core/base/text.h"
#include "core/worlds/side/navigation/body_space.h"
#include "core/worlds/side/side_ground.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace waywright {

namespace {

/// The highest point of a shape's edges under a level line, or minus infinity.
double highestUnder(const SideShape& shape, const FlatSegment& line)
{
    double highest = -HUGE_VAL;
    for (const FlatSegment& edge : segmentsOf(shape.rings)) {
        const double left = std::max(std::min(edge.from.x, edge.to.x), line.from.x);
        const double right = std::min(std::max(edge.from.x, edge.to.x), line.to.x);
        if (left > right || edge.from.x == edge.to.x)
            continue;
        const auto heightAt = [&](double x) {
            return glm::mix(edge.from.y, edge.to.y, (x - edge.from.x) / (edge.to.x - edge.from.x));
        };
        if (std::min(heightAt(left), heightAt(right)) <= line.from.y)
            highest = std::max({highest, heightAt(left), heightAt(right)});
    }
    return highest;
}

/// Whether an edge or the inside of a shape comes into a box, given by its lowest and highest corners.
bool reachesInto(const SideShape& shape, const FlatSegment& box)
{
    const std::array rim{rectangleRing(box.from, box.to)};
    const std::vector<FlatSegment> sides = segmentsOf(rim);
    return isInsideRings(shape.rings, box.to) ||
           std::ranges::any_of(segmentsOf(shape.rings), [&](const FlatSegment& edge) {
               if (glm::any(glm::lessThan(glm::max(edge.from, edge.to), box.from)) ||
                   glm::any(glm::greaterThan(glm::min(edge.from, edge.to), box.to)))
                   return false;
               const auto hit = nearestHit(edge.from, edge.to - edge.from, sides);
               return isInsideRings(rim, edge.from) || (hit && hit->distance <= 1);
           });
}

std::optional<std::string> faultInRingsOf(const SideShape& shape)
{
    if (shape.rings.empty())
        return "it has no outline; remove it";
    for (std::size_t i = 0; i < shape.rings.size(); ++i) {
        if (shape.rings[i].size() < 3)
            return fmt::format("{} needs 3 points, and has {}; add some, or remove it",
                               i == 0 ? "its outline" : fmt::format("its hole {}", i), shape.rings[i].size());
        for (const glm::dvec2& point : shape.rings[i]) {
            if (!(std::abs(point.x) <= SideShape::farthest && std::abs(point.y) <= SideShape::farthest))
                return fmt::format("its point {} lies beyond {}; move it nearer", formatSidePoint(point),
                                   formatNumber(SideShape::farthest));
        }
    }
    return std::nullopt;
}

} // namespace

SideChecker::SideChecker(const Level& level) : m_level(level), m_bounds(shapesIn(level).size())
{
    std::ranges::transform(shapesIn(level), m_bounds.begin(), &SideShape::bounds);
}

std::optional<std::string> SideChecker::faultInPlace(const glm::dvec3& at, const Agent& agent) const
{
    const glm::dvec2 place = at;
    using enum SideShape::Kind;
    const glm::dvec2 point = place + glm::dvec2(0, BodySpace::skin / 2);
    const glm::dvec2 half(std::max(agent.radius - BodySpace::skin, 0.0), 0);
    const FlatSegment feet{point - half, point + half};
    double ground = -HUGE_VAL;
    double danger = -HUGE_VAL;
    const SideShape* hazard = nullptr;
    for (std::size_t i = 0; i < m_bounds.size(); ++i) {
        const SideShape& shape = shapesIn(m_level)[i];
        if (shape.kind == Backdrop || m_bounds[i].from.x > feet.to.x || m_bounds[i].to.x < feet.from.x ||
            m_bounds[i].from.y > point.y || faultInRingsOf(shape))
            continue;
        if ((shape.kind == Solid || shape.kind == Hazard) && isInsideRings(shape.rings, point))
            return fmt::format("{} is inside the {} {}", formatSidePoint(place),
                               SideShape::kindNames[static_cast<std::size_t>(shape.kind)], shape.name);
        const double top =
            shape.kind == Ladder ? std::min(m_bounds[i].to.y, point.y) : highestUnder(shape, feet);
        if (shape.kind != Hazard) {
            ground = std::max(ground, top);
        } else if (top > danger) {
            danger = top;
            hazard = &shape;
        }
    }
    if (agent.gait.flies)
        return std::nullopt;
    if (danger > ground + BodySpace::skin)
        return fmt::format("{} is over the hazard {}", formatSidePoint(place), hazard->name);
    if (std::isinf(ground))
        return formatSidePoint(place) + " has no ground under it";
    return faultInRoom(place, agent);
}

/// A body that is a little inside a wall is moved aside, so only its space can tell. That is slow to build,
/// and so it is asked only where a solid comes into the upper half of the body, and only about the shapes
/// near by.
std::optional<std::string> SideChecker::faultInRoom(const glm::dvec2& place, const Agent& agent) const
{
    const double half = std::max(agent.radius - BodySpace::skin, BodySpace::skin);
    const FlatSegment chest{place + glm::dvec2(-half, agent.height / 2),
                            place + glm::dvec2(half, agent.height - BodySpace::skin)};
    const double margin = 4 * agent.radius + agent.height + 1;
    std::vector<const SideShape*> close;
    bool isCramped = false;
    for (std::size_t i = 0; i < m_bounds.size(); ++i) {
        const SideShape& shape = shapesIn(m_level)[i];
        if (shape.kind == SideShape::Kind::Backdrop || m_bounds[i].from.x > place.x + margin ||
            m_bounds[i].to.x < place.x - margin || m_bounds[i].from.y > chest.to.y + margin ||
            faultInRingsOf(shape))
            continue;
        close.push_back(&shape);
        isCramped = isCramped || (shape.kind == SideShape::Kind::Solid && reachesInto(shape, chest));
    }
    if (!isCramped)
        return std::nullopt;
    std::vector<SideShape> shapes(close.size());
    std::ranges::transform(close, shapes.begin(), [](const SideShape* shape) { return *shape; });
    const auto spanPoint =
        BodySpace(shapes, {2 * agent.radius, agent.height, agent.speed, agent.gait}).place(place);
    return spanPoint ? std::nullopt : std::optional(spanPoint.error().message);
}

void SideChecker::check(Problems& problems) const
{
    std::set<std::string_view> names;
    std::set<std::string_view> missingImages;
    for (const SideShape& shape : shapesIn(m_level)) {
        const auto add = [&](Severity severity, std::string code, const std::string& message) {
            problems.push_back({severity,
                                std::move(code),
                                {shape.origin, shape.name + ": " + message},
                                {Subject::Kind::Shape, m_level.name, shape.name}});
        };
        if (!shape.name.empty() && !names.insert(shape.name).second)
            add(Severity::Error, "duplicate-name", "another shape has this name; rename one of them");
        if (const auto fault = faultInRingsOf(shape))
            add(Severity::Error, "out-of-range", *fault);
        else if (const auto crossings = selfCrossingsOf(shape.rings); !crossings.empty())
            add(Severity::Warning, "self-crossing",
                fmt::format("its outline crosses itself at {}; move a vertex until no edges cross",
                            formatSidePoint(crossings.front())));
        // Once for each file, as a tileset can be on thousands of shapes.
        SideShape::forEachImageOf(shape, [&](const ShapeImage& image) {
            if (!image.bytes && missingImages.insert(image.file).second)
                add(Severity::Warning, "missing-image",
                    fmt::format("its image cannot be read; put {} back, or choose another", image.file));
        });
    }
    for (const Zone& zone : m_level.zones) {
        if (zone.cost != 1)
            problems.push_back(
                {Severity::Warning,
                 "wrong-kind",
                 {m_level.origin, zone.name + ": in a side view a zone's cost changes no path; set it to 1"},
                 {Subject::Kind::Zone, m_level.name, zone.name}});
    }
}

} // namespace waywright
