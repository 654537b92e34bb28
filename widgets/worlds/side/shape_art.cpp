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

FlatTriangle lookOf(const ShapeImage& image, std::span<const Ring> rings, const QRectF& place)
{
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
            .repeats = std::ranges::all_of(segmentsOf(rings), isInFirstCopy) ? 0.0F : 1.0F};
}

void addTiles(ShapeArt& art, const TileLayer& layer, const ImageAtlas& atlas)
{
    std::vector<std::pair<FlatTriangle, Ring>> looks;
    for (const auto& [image, part] : layer.tiles) {
        const glm::dvec2 right(std::cos(glm::radians(image.angle)), std::sin(glm::radians(image.angle)));
        Ring corners = rectangleRing({0, 0}, image.size);
        for (glm::dvec2& corner : corners)
            corner = image.corner + glm::dmat2(right, {-right.y, right.x}) * corner;
        looks.emplace_back(lookOf(image, {}, atlas.placeOf(image, part)), corners).first.color =
            rgba(layer.tint, static_cast<float>(layer.opacity));
    }
    for (const TileLayer::Cell& cell : layer.cells) {
        const auto& [look, corners] = looks[cell.tile];
        const glm::dvec2 at = layer.corner + layer.step * glm::dvec2(cell.column, cell.row);
        for (int half = 0; half < 2 && look.image.z > 0; ++half) {
            FlatTriangle& triangle = art.triangles.emplace_back(look);
            std::tie(triangle.a, triangle.b, triangle.c) =
                std::tuple(at + corners[0], at + corners[1 + half], at + corners[2 + half]);
            triangle.across.z -= glm::dot(glm::vec2(look.across), glm::vec2(at));
            triangle.down.z -= glm::dot(glm::vec2(look.down), glm::vec2(at));
        }
    }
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

/// Bright enough to read over any art.
void addOutline(Overlay& overlay, const SideShape& shape)
{
    const glm::vec4 color =
        rgba(QColor(shape.color).lighter(shape.kind == SideShape::Kind::Solid ? 200 : 140));
    for (const Ring& ring : shape.rings)
        drawLoop(overlay, ring, color, shape.kind == SideShape::Kind::Backdrop ? 1 : 1.5F);
    if (shape.kind == SideShape::Kind::Platform)
        markTop(overlay, shape, color);
}

void addShape(ShapeArt& art, const SideShape& shape, const QRectF& image)
{
    using enum SideShape::Kind;
    const bool hasImage = !image.isEmpty() && shape.image.size.x != 0 && shape.image.size.y != 0;
    const float opacity = shape.kind == Ladder ? 0.12F : shape.kind == Platform ? 0.55F : 1;
    addFill(art, shape.rings,
            hasImage ? lookOf(shape.image, shape.rings, image)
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

ShapeArt artOfShape(const SideShape& shape, const ImageAtlas& atlas)
{
    ShapeArt art;
    if (shape.hasTiles())
        addTiles(art, shape.tileLayer, atlas);
    else if (shape.isOutlined)
        addOutline(art.marks, shape);
    else
        addShape(art, shape, atlas.placeOf(shape.image));
    markCrossings(art.marks, shape.rings, qt(shape.name));
    return art;
}

} // namespace

ShapeArt artOfShapes(std::span<const SideShape> shapes, const ImageAtlas& atlas, DrawnShapes& drawn)
{
    DrawnShapes earlier = std::exchange(drawn, {});
    ShapeArt art;
    // A backdrop with an image may be scenery in front. A plain one there would only hide the level.
    const auto front = std::ranges::find_if(
        shapes, [](const SideShape& shape) { return shape.kind != SideShape::Kind::Backdrop; });
    for (const bool isBackPass : {true, false}) {
        for (auto shape = shapes.begin(); shape != shapes.end(); ++shape) {
            const QRectF image = atlas.placeOf(shape->image);
            const bool isPlain = image.isEmpty() && !shape->hasTiles();
            if (isBackPass != (shape->kind == SideShape::Kind::Backdrop && (shape < front || isPlain)))
                continue;
            auto own = earlier[shape->name];
            if (!own || own->first != *shape)
                own =
                    std::make_shared<const std::pair<SideShape, ShapeArt>>(*shape, artOfShape(*shape, atlas));
            art.triangles.insert(art.triangles.end(), own->second.triangles.begin(),
                                 own->second.triangles.end());
            art.marks.add(own->second.marks);
            drawn[shape->name] = std::move(own);
        }
    }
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
