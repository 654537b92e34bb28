#include "widgets/worlds/side/side_surface.h"

#include "core/base/named.h"
#include "core/base/text.h"
#include "core/geometry/lattice.h"
#include "core/navigation/navigator.h"
#include "core/worlds/side/side_ground.h"
#include "widgets/map/entity_overlay.h"
#include "widgets/map/marks.h"
#include "widgets/theme/theme.h"
#include "widgets/worlds/side/shape_picking.h"
#include "widgets/worlds/side/side_drags.h"
#include "widgets/worlds/side/side_grid.h"
#include "widgets/worlds/side/side_rig.h"
#include "widgets/worlds/side/side_search_overlay.h"

namespace waywright {

namespace {

Ring ringOf(const Zone& zone)
{
    return rectangleRing(glm::dvec3(zone.box.min), glm::dvec3(zone.box.max));
}

class SideSurface final : public Surface {
public:
    using Surface::Surface;

    [[nodiscard]] QString selectHint(const Subject& selection, bool /*isRunning*/) const override
    {
        return selection.kind == Subject::Kind::Shape
                   ? "Drag the shape or a vertex; drag a blue dot to add a vertex. Delete removes what is "
                     "selected. Shift turns snapping off."
                   : "Click to select; drag moves it, Shift+drag turns an NPC. Drag round several things. "
                     "Right drag pans, the wheel zooms.";
    }

    void drawGrips(Overlay& overlay, const Document& document, const Camera& camera) const override
    {
        drawShapeHandles(overlay, document, camera);
    }

    [[nodiscard]] std::optional<QRgb> background() const override
    {
        return isDarkTheme() ? skyColor : daySkyColor;
    }

    [[nodiscard]] glm::dvec3 settled(const glm::dvec3& point) const override { return point; }

    [[nodiscard]] glm::dvec3 besideFeet(const glm::dvec3& point, const glm::dvec3& /*feet*/) const override
    {
        return point;
    }

    [[nodiscard]] bool isInSight(const glm::dvec3& /*point*/, const glm::dvec3& /*viewer*/) const override
    {
        return true;
    }

    [[nodiscard]] CellBox boundsOf(const Zone& zone) const override { return zone.box; }

    [[nodiscard]] std::vector<glm::dvec3> placesRound(const glm::dvec3& centre, std::size_t count,
                                                      const Navigator& navigator) const override
    {
        // To the right and the left by turns, on the same floor.
        std::vector<glm::dvec3> places{centre};
        for (int tried = 2; places.size() < count && tried < 4 * static_cast<int>(count); ++tried) {
            const int aside = tried % 2 == 0 ? tried / 2 : -(tried / 2);
            const auto place = navigator.standingPoint(centre + glm::dvec3(aside, 0.5, 0));
            if (place && std::abs(place->y - centre.y) < 1)
                places.push_back(*place);
        }
        places.resize(count, centre);
        return places;
    }

    [[nodiscard]] glm::dvec3 sizeOf(const Agent& agent) const override
    {
        return {std::max(2 * agent.radius, 0.1), agent.height, 0};
    }

    [[nodiscard]] std::unique_ptr<CameraRig> rigFor(Camera& camera) const override
    {
        return rigOfSideView(camera, level());
    }

    std::unique_ptr<Drag> grab(Document& document, const ToolInput& input, const Brush& brush) const override
    {
        return grabShape(document, input, brush.shapeSnap);
    }

    std::unique_ptr<Drag> dragZone(Document& document, const ToolInput& input) const override
    {
        return drawZoneInSideView(document, input);
    }

    [[nodiscard]] CellBox boundsOfFixture(const Subject& subject) const override
    {
        return subject.kind == Subject::Kind::Shape ? cellsOf(*findNamed(shapesIn(level()), subject.name))
                                                    : CellBox();
    }

    void drawSearch(Overlay& overlay, const SearchSession& session) const override
    {
        drawSearchInSideView(overlay, session, *this);
    }

    void aim(ToolInput& input) const override
    {
        const glm::dvec2 point =
            glm::clamp(glm::dvec2(input.ray.origin), -SideShape::farthest, SideShape::farthest);
        input.pointed = {point, 0};
        input.ground = {footingAt(shapesIn(level()), point, input.isForFlyer), 0};
        input.pixelSize = input.camera->pixelSizeAt(*input.pointed);
        if (input.entity.kind == Subject::Kind::None)
            input.entity = pickFixture(point, pickingReach / 2 * input.pixelSize);
    }

    [[nodiscard]] QString describe(const ToolInput& input) const override
    {
        if (!input.pointed)
            return {};
        std::string text = formatRounded(input.pointed->x, 1) + ", " + formatRounded(input.pointed->y, 1);
        if (const SideShape* shape = shapeAt(shapesIn(level()), *input.pointed, 0))
            text += "   " + shape->name + " (" +
                    std::string(SideShape::kindNames[static_cast<std::size_t>(shape->kind)]) + ")";
        return qt(text);
    }

    void drawLine(Overlay& overlay, const glm::dvec3& from, const glm::dvec3& to, const glm::vec4& color,
                  float width) const override
    {
        overlay.lines.push_back({from, to, color, width});
    }

    void drawDashes(Overlay& overlay, const glm::dvec3& from, const glm::dvec3& to, const glm::vec4& color,
                    float width) const override
    {
        drawDashed(overlay, raised(from, 0.2), raised(to, 0.2), color, width, 0.8);
    }

    void drawCircle(Overlay& overlay, const glm::dvec3& centre, double radius,
                    const glm::vec4& color) const override
    {
        constexpr int sides = 48;
        Ring ring(sides);
        for (int side = 0; side < sides; ++side) {
            const double angle = glm::radians(360.0 * side / sides);
            ring[side] = glm::dvec2(centre) + glm::dvec2(std::cos(angle), std::sin(angle)) * radius;
        }
        drawLoop(overlay, ring, color, 1.5F);
    }

    void drawTile(Overlay& overlay, const glm::dvec3& point, const glm::vec4& color,
                  float /*lift*/) const override
    {
        fillRectangle(overlay, {point.x - 0.5, point.y}, {point.x + 0.5, point.y + 0.35}, color);
    }

    void drawCursor(Overlay& overlay, const ToolInput& input, const QColor& color) const override
    {
        overlay.lines.push_back({*input.pointed, *input.ground, rgba(color, 0.35F), 1});
        drawDot(overlay, *input.ground, color, 6);
    }

    void drawBody(Overlay& overlay, const Body& body) const override
    {
        const glm::dvec2 foot = body.foot;
        const glm::dvec2 low = foot - glm::dvec2(body.size.x / 2, 0);
        const glm::dvec2 high = low + glm::dvec2(body.size);
        fillRectangle(overlay, low, high, body.color);
        drawLoop(overlay, rectangleRing(low, high),
                 body.isSelected ? glm::vec4(1) : rgba(dotBorderColor, body.color.a),
                 body.isSelected ? 2.0F : 1.0F);
        // An arrowhead for a face.
        const double reach = std::min(body.size.x, body.size.y) * 0.3;
        const double ahead = std::cos(glm::radians(body.heading)) < 0 ? -reach : reach;
        const glm::dvec2 eye(foot.x + ahead * 0.3, high.y - 1.7 * reach);
        overlay.faces.push_back({{eye.x + ahead, eye.y, 0},
                                 {eye.x - ahead * 0.6, eye.y + reach, 0},
                                 {eye.x - ahead * 0.6, eye.y - reach, 0},
                                 rgba(dotBorderColor, body.color.a)});
    }

    [[nodiscard]] Label drawBlocker(Overlay& overlay, const glm::ivec3& /*cell*/, const glm::dvec3& point,
                                    bool /*isTerrain*/) const override
    {
        const SideShape* shape = shapeAt(shapesIn(level()), point, 0.01);
        drawDot(overlay, point, search_colors::rejected, 7);
        return {point, {}, shape != nullptr ? qt("by " + shape->name) : QString(), search_colors::rejected};
    }

    void drawFixtures(Overlay& overlay, const Scenery* /*scenery*/, const Subject& selection) const override
    {
        if (shapesIn(level()).empty())
            overlay.labels.push_back(
                {{20, 8, 0}, "This level is empty", "drag out a floor with the Solid tool", Qt::white});
        for (const Zone& zone : level().zones) {
            const bool isSelected = selection.kind == Subject::Kind::Zone && selection.name == zone.name;
            const Ring ring = ringOf(zone);
            fillRectangle(overlay, ring[0], ring[2], {1, 1, 1, isSelected ? 0.12 : 0.04});
            for (const auto& [from, to] : segmentsOf({&ring, 1}))
                drawDashed(overlay, {from, 0}, {to, 0}, {1, 1, 1, isSelected ? 1 : 0.45}, 1.5F, 0.5);
            if (isSelected)
                overlay.labels.push_back({{(ring[0] + ring[2]) / 2.0, 0}, qt(zone.name), {}, Qt::white});
        }
    }

private:
    [[nodiscard]] Subject pickFixture(const glm::dvec2& point, double slack) const
    {
        // A zone only by its rim, so that what is in it can still be picked.
        for (const Zone& zone : level().zones) {
            const Ring ring = ringOf(zone);
            for (const auto& [from, to] : segmentsOf({&ring, 1})) {
                if (glm::distance(point, nearestOnSegment(from, to, point)) < slack)
                    return {Subject::Kind::Zone, level().name, zone.name};
            }
        }
        const SideShape* shape = shapeAt(shapesIn(level()), point, slack);
        return shape != nullptr ? Subject{Subject::Kind::Shape, level().name, shape->name} : Subject();
    }
};

} // namespace

std::shared_ptr<const Surface> surfaceOfSideView(std::shared_ptr<const Level> level)
{
    return std::make_shared<SideSurface>(std::move(level));
}

} // namespace waywright
