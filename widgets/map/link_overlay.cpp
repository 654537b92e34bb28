#include "widgets/map/link_overlay.h"

#include "widgets/map/entity_overlay.h"
#include "widgets/theme/theme.h"

namespace waywright {
namespace {

constexpr glm::dvec3 linkLift{0, 0.2, 0};
constexpr glm::dvec3 straightUp{0, 1, 0};

/// Level, and at a right angle to the way.
glm::dvec3 sidewaysOf(const glm::dvec3& way)
{
    const double length = glm::length(flattened(way));
    return length < 1e-6 ? glm::dvec3(1, 0, 0) : glm::dvec3(-way.z, 0, way.x) / length;
}

/// Four barbs, so that it is an arrow from every side.
void drawArrowHead(Overlay& overlay, const glm::dvec3& before, const glm::dvec3& tip, double size, Line look)
{
    if (before == tip)
        return;
    const glm::dvec3 way = glm::normalize(tip - before);
    const glm::dvec3 side = sidewaysOf(way);
    look.from = tip;
    for (const glm::dvec3& out : {side, -side, glm::cross(side, way), glm::cross(way, side)}) {
        look.to = tip + (out * 0.45 - way) * size;
        overlay.lines.push_back(look);
    }
}

void drawRungs(Overlay& overlay, const glm::dvec3& foot, const glm::dvec3& top, const glm::dvec3& side,
               const Line& look)
{
    for (const glm::dvec3& rail : {side, -side})
        overlay.lines.push_back({foot + rail, top + rail, look.color, look.width});
    const int rungs = static_cast<int>(std::clamp(glm::distance(foot, top) / 0.9, 2.0, 200.0));
    for (int rung = 0; rung < rungs; ++rung) {
        const glm::dvec3 middle = glm::mix(foot, top, (rung + 0.5) / rungs);
        overlay.lines.push_back({middle - side, middle + side, look.color, look.width});
    }
}

void drawStrokes(Overlay& overlay, const NavLink& link, const Line& look)
{
    std::vector<glm::dvec3> course = courseOf(link.kind, link.from, link.to);
    if (link.kind == NavLink::Kind::Ladder) {
        // Its arrows stand out beyond the rails, as they would be lost among the rungs.
        const bool rises = link.to.y >= link.from.y;
        const glm::dvec3 foot = rises ? course.front() : course.back();
        drawRungs(overlay, foot, course[1], sidewaysOf(link.to - link.from) * 0.45, look);
        course = {foot, course[1] + straightUp};
        overlay.lines.push_back({course[1] - straightUp, course[1], look.color, look.width});
        if (!rises)
            std::swap(course[0], course[1]);
    } else {
        drawCrossing(overlay, link.kind, link.from, link.to, look.color, look.width);
    }
    const double size = link.kind == NavLink::Kind::Ledge
                            ? 0.35
                            : std::clamp(glm::distance(link.from, link.to) / 14, 0.85, 3.0);
    drawArrowHead(overlay, course[course.size() - 2], course.back(), size, look);
    if (link.isTwoWay)
        drawArrowHead(overlay, course[1], course.front(), size, look);
}

} // namespace

QColor colorOf(NavLink::Kind kind)
{
    constexpr std::array<QRgb, 4> colors{0x5ff2ff, 0xffd479, 0xff8af0, 0xff9440};
    return colors[static_cast<std::size_t>(kind)];
}

std::vector<glm::dvec3> courseOf(NavLink::Kind kind, const glm::dvec3& from, const glm::dvec3& to)
{
    const glm::dvec3 start = from + linkLift;
    const glm::dvec3 end = to + linkLift;
    if (kind == NavLink::Kind::Teleport)
        return {start, end};
    if (kind == NavLink::Kind::Jump) {
        constexpr int pieces = 16;
        const double rise =
            std::clamp(glm::length(flattened(to - from)) / 4, 1.0, 8.0) + std::abs(to.y - from.y) / 2;
        std::vector<glm::dvec3> arc;
        for (int piece = 0; piece <= pieces; ++piece) {
            const double share = static_cast<double>(piece) / pieces;
            arc.push_back(glm::mix(start, end, share) + straightUp * (4 * share * (1 - share) * rise));
        }
        return arc;
    }
    // Over the edge of the wall, not through it.
    const glm::dvec3& high = end.y >= start.y ? end : start;
    const glm::dvec3 out = flattened((end.y >= start.y ? start : end) - high);
    const double reach = kind == NavLink::Kind::Ladder ? std::min(1.0, 0.6 / (glm::length(out) + 1e-9)) : 0.8;
    return {start, high + out * reach, end};
}

void drawLink(Overlay& overlay, const NavLink& link, bool isStressed)
{
    const glm::vec4 color = rgba(colorOf(link.kind));
    if (link.kind == NavLink::Kind::Ledge) {
        drawStrokes(overlay, link, {.color = color, .width = 1.5F});
        return;
    }
    // A dark edge keeps it readable on pale stone as on grass.
    const float width = isStressed ? 3 : 2;
    drawStrokes(overlay, link, {.color = {0.07, 0.08, 0.1, 0.8}, .width = width + 2});
    drawStrokes(overlay, link, {.color = color, .width = width});
    for (const glm::dvec3& end : {link.from, link.to})
        drawRing(overlay, end, link.kind == NavLink::Kind::Teleport ? 0.7 : 0.4, color);
}

void drawCrossing(Overlay& overlay, NavLink::Kind kind, const glm::dvec3& from, const glm::dvec3& to,
                  const glm::vec4& color, float width)
{
    const std::vector<glm::dvec3> course = courseOf(kind, from, to);
    // A long teleport is seen from afar, where short dashes run together.
    if (kind == NavLink::Kind::Teleport) {
        drawDashed(overlay, course.front(), course.back(), color, width,
                   std::max(glm::distance(from, to) / 12, 1.4));
        return;
    }
    for (std::size_t i = 1; i < course.size(); ++i)
        overlay.lines.push_back({course[i - 1], course[i], color, width});
}

void drawLinksAndSeeds(Overlay& overlay, const Level& level, const Subject& selection)
{
    for (const NavLink& link : level.links) {
        const bool isSelected = selection.kind == Subject::Kind::Link && selection.name == link.name;
        drawLink(overlay, link, isSelected);
        for (int end = 0; isSelected && end < 2; ++end) {
            const glm::dvec3& at = end == 0 ? link.from : link.to;
            // Above a ladder's foot, a label would hide its rungs.
            const bool isFoot = link.kind == NavLink::Kind::Ladder && at.y < std::max(link.from.y, link.to.y);
            overlay.labels.push_back({at + straightUp * (isFoot ? -4 : 1.4), end == 0 ? "From" : "To",
                                      end == 0 ? qt(link.name) : "",
                                      end == selection.index ? QColor(Qt::white) : colorOf(link.kind)});
            if (end == selection.index)
                drawRing(overlay, at, 0.9);
        }
    }
    for (const Seed& seed : level.seeds) {
        overlay.pins.push_back({seed.at, {0.6, 0.9, 0.6}, rgba(seedColor)});
        drawRing(overlay, seed.at, 0.45, rgba(seedColor));
        drawRing(overlay, seed.at, 0.9, rgba(seedColor, 0.6F));
        if (selection.kind == Subject::Kind::Seed && selection.name == seed.name) {
            drawRing(overlay, seed.at, 1.2);
            overlay.labels.push_back({seed.at + straightUp, qt(seed.name), {}, Qt::white});
        }
    }
}

} // namespace waywright
