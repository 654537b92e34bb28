#include "widgets/worlds/side/shape_art.h"

#include "widgets/map/marks.h"
#include "widgets/theme/theme.h"

namespace waywright {

namespace {

void addFill(ShapeArt& art, std::span<const Ring> rings, FlatTriangle look)
{
    for (const auto& [a, b, c] : triangulateRings(rings)) {
        look.a = a;
        look.b = b;
        look.c = c;
        art.triangles.push_back(look);
    }
}

FlatTriangle lookOf(const SideShape& shape, const QRect& place)
{
    const ShapeImage& image = shape.image;
    const double angle = glm::radians(image.angle);
    const glm::dvec2 across = glm::dvec2(std::cos(angle), std::sin(angle)) / image.size.x;
    const glm::dvec2 down = glm::dvec2(std::sin(angle), -std::cos(angle)) / image.size.y;
    // The first copy stands on its corner, so its top is one copy up.
    const auto isInFirstCopy = [&](const FlatSegment& edge) {
        const glm::dvec2 fromMiddle =
            (edge.from - image.corner) * glm::dmat2(across, down) - glm::dvec2(0.5, -0.5);
        return std::max(std::abs(fromMiddle.x), std::abs(fromMiddle.y)) < 0.502;
    };
    return {.image = {place.x(), place.y(), place.width(), place.height()},
            .across = {across, -glm::dot(across, image.corner)},
            .down = {down, 1 - glm::dot(down, image.corner)},
            .repeats = std::ranges::all_of(segmentsOf(shape.rings), isInFirstCopy) ? 0.0F : 1.0F};
}

void addRailsAndRungs(ShapeArt& art, const SideShape& ladder)
{
    constexpr double mostRungs = 2000;
    const auto addBar = [&](const glm::dvec2& low, const glm::dvec2& high) {
        art.triangles.push_back({low, {high.x, low.y}, high, rgba(ladder.color)});
        art.triangles.push_back({low, high, {low.x, high.y}, rgba(ladder.color)});
    };
    const auto [low, high] = ladder.bounds();
    const double bar = std::min({0.12, (high.x - low.x) / 4, high.y - low.y});
    addBar(low, {low.x + bar, high.y});
    addBar({high.x - bar, low.y}, high);
    const int rungs = static_cast<int>(std::clamp(std::round((high.y - low.y) * 2), 1.0, mostRungs));
    for (int rung = 1; rung <= rungs; ++rung) {
        const double y = low.y + (high.y - low.y) * rung / rungs;
        addBar({low.x, y - bar}, {high.x, y});
    }
}

/// Only its top holds anything, so only that is drawn firmly.
void markTop(Overlay& overlay, const SideShape& platform, const glm::vec4& color)
{
    for (const auto& [from, to] : segmentsOf(platform.rings)) {
        if (from.x != to.x && !isInsideRings(platform.rings, (from + to) / 2.0 + glm::dvec2(0, 1e-3)))
            overlay.lines.push_back({{from, 0}, {to, 0}, color, 2.5F});
    }
}

void addShape(ShapeArt& art, const SideShape& shape, const QRect& image)
{
    using enum SideShape::Kind;
    const bool hasImage = !image.isEmpty() && shape.image.size.x != 0 && shape.image.size.y != 0;
    const float opacity = shape.kind == Ladder ? 0.12F : shape.kind == Platform ? 0.55F : 1;
    addFill(art, shape.rings,
            hasImage ? lookOf(shape, image)
                     : FlatTriangle{.color = rgba(shape.color, opacity),
                                    .stripes = shape.kind == Hazard ? 0.55F : 0});
    const glm::vec4 edge = rgba(QColor(shape.color).lighter(135));
    if (shape.kind == Ladder && !hasImage)
        addRailsAndRungs(art, shape);
    if (shape.kind == Platform)
        markTop(art.marks, shape, edge);
    // An edge between two solids that share an image would be a seam.
    if (shape.kind == Hazard || (shape.kind == Solid && !hasImage)) {
        for (const Ring& ring : shape.rings)
            drawLoop(art.marks, ring, edge, 1);
    }
}

} // namespace

ShapeArt artOfShapes(std::span<const SideShape> shapes, const ImageAtlas& atlas)
{
    ShapeArt art;
    // A backdrop with an image may be scenery in front. A plain one there would only hide the level.
    const auto front = std::ranges::find_if(
        shapes, [](const SideShape& shape) { return shape.kind != SideShape::Kind::Backdrop; });
    for (const bool isBackPass : {true, false}) {
        for (auto shape = shapes.begin(); shape != shapes.end(); ++shape) {
            const QRect image = atlas.placeOf(shape->image);
            if (isBackPass ==
                (shape->kind == SideShape::Kind::Backdrop && (shape < front || image.isEmpty())))
                addShape(art, *shape, image);
        }
    }
    for (const SideShape& shape : shapes)
        markCrossings(art.marks, shape.rings, qt(shape.name));
    return art;
}

void markCrossings(Overlay& overlay, std::span<const Ring> rings, const QString& name)
{
    const std::vector<glm::dvec2> crossings = selfCrossingsOf(rings);
    for (const glm::dvec2& crossing : crossings)
        drawDot(overlay, {crossing, 0}, breakpointColor, 9);
    if (!crossings.empty())
        overlay.labels.push_back({{crossings.front(), 0}, name, "crosses itself", breakpointColor});
}

} // namespace waywright
