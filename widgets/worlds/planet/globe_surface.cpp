#include "widgets/worlds/planet/globe_surface.h"

#include "core/base/named.h"
#include "core/base/text.h"
#include "core/geometry/orientation.h"
#include "core/navigation/navigator.h"
#include "core/search/trace.h"
#include "core/worlds/planet/planet_ground.h"
#include "widgets/search/graph_search.h"
#include "widgets/theme/theme.h"
#include "widgets/worlds/planet/globe_drags.h"
#include "widgets/worlds/planet/globe_geometry.h"
#include "widgets/worlds/planet/globe_rig.h"
#include "widgets/worlds/planet/structure_art.h"

#include <numbers>

namespace waywright {

namespace {

class GlobeSurface final : public Surface {
public:
    using Surface::Surface;

    [[nodiscard]] QString selectHint(const Subject& selection, bool isRunning) const override
    {
        return isRunning ? Surface::selectHint(selection, isRunning)
                         : "Click to select; drag moves it, Shift+drag turns an NPC or a building. Right "
                           "drag turns the planet, the wheel zooms.";
    }

    [[nodiscard]] glm::dvec3 settled(const glm::dvec3& point) const override
    {
        return surfaceAt(planet(), point);
    }
    [[nodiscard]] glm::dvec3 besideFeet(const glm::dvec3& point, const glm::dvec3& /*feet*/) const override
    {
        return settled(point);
    }
    [[nodiscard]] bool isInSight(const glm::dvec3& point, const glm::dvec3& viewer) const override
    {
        return !planet().distanceToGround({viewer, point - viewer}, 0.99);
    }

    [[nodiscard]] CellBox boundsOf(const Zone& zone) const override
    {
        const glm::dvec3 centre = settled(directionAt(zone.centre));
        return Aabb{centre, centre}.grown(std::min(zone.radius, planet().seaLevel()) * 0.6).cells();
    }

    [[nodiscard]] std::vector<glm::dvec3> placesRound(const glm::dvec3& centre, std::size_t count,
                                                      const Navigator& navigator) const override
    {
        // As the seeds of a sunflower lie.
        constexpr double goldenAngle = 137.508;
        std::vector<glm::dvec3> places{centre};
        for (int seed = 1; places.size() < count && seed < 8 * static_cast<int>(count); ++seed) {
            const auto place = navigator.standingPoint(
                directionFrom(centre, seed * goldenAngle, 0.8 * std::sqrt(seed) / planet().seaLevel()));
            if (place && planet().landMassAt(planet().groundAt(*place)) ==
                             planet().landMassAt(planet().groundAt(centre)))
                places.push_back(*place);
        }
        places.resize(count, centre);
        return places;
    }

    [[nodiscard]] std::unique_ptr<CameraRig> rigFor(Camera& camera) const override
    {
        return std::make_unique<GlobeRig>(camera, planet());
    }

    std::unique_ptr<Drag> grab(Document& document, const ToolInput& input,
                               const Brush& /*brush*/) const override
    {
        return grabOnGlobe(document, input);
    }

    std::unique_ptr<Drag> dragZone(Document& document, const ToolInput& input) const override
    {
        return input.ground ? drawZoneOnGlobe(document, input) : nullptr;
    }

    [[nodiscard]] CellBox boundsOfFixture(const Subject& subject) const override
    {
        CellBox box;
        if (subject.kind == Subject::Kind::Structure) {
            for (const glm::dvec2& point : findNamed(level().structures, subject.name)->points)
                box = box.united(CellBox::ofCell(cellAt(pointOf({point, 0}))));
        }
        return box;
    }

    void drawSearch(Overlay& overlay, const SearchSession& session) const override
    {
        drawGraphSearch(overlay, session, *this,
                        [&](const MeshFigure& from, const MeshFigure& to, const glm::vec4& color,
                            float width) { drawLine(overlay, from.anchor, to.anchor, color, width); });
    }

    void aim(ToolInput& input) const override
    {
        if (const auto distance = distanceToSurface(planet(), input.ray)) {
            input.ground = input.pointed = input.ray.at(*distance);
            input.pixelSize = input.camera->pixelSizeAt(*input.pointed);
        }
        if (input.entity.kind == Subject::Kind::None)
            input.entity = pickFixture(input);
    }

    [[nodiscard]] QString describe(const ToolInput& input) const override
    {
        if (!input.ground)
            return {};
        const double elevation = planet().groundAt(*input.ground).elevation;
        return qt(formatDegrees(*input.ground) + (elevation > 0 ? "   height " : "   depth ") +
                  formatRounded(std::abs(elevation), 1));
    }

    void drawLine(Overlay& overlay, const glm::dvec3& from, const glm::dvec3& to, const glm::vec4& color,
                  float width) const override
    {
        const std::vector<glm::dvec3> course = surfaceBetween(planet(), from, to);
        for (std::size_t end = 1; end < course.size(); ++end)
            overlay.lines.push_back({course[end - 1], course[end], color, width});
    }

    void drawDashes(Overlay& overlay, const glm::dvec3& from, const glm::dvec3& to, const glm::vec4& color,
                    float width) const override
    {
        const int dashes =
            static_cast<int>(std::clamp(angleBetween(from, to) * planet().seaLevel() / 2.5, 3.0, 120.0));
        for (int dash = 0; dash < dashes; ++dash)
            drawLine(overlay, alongArc(from, to, (dash + 0.25) / dashes),
                     alongArc(from, to, (dash + 0.75) / dashes), color, width);
    }

    void drawCircle(Overlay& overlay, const glm::dvec3& centre, double radius,
                    const glm::vec4& color) const override
    {
        const double angle = std::min(radius / planet().seaLevel(), std::numbers::pi);
        const int sides = radius > 2 || angle > 0.02 ? 48 : 20;
        for (int side = 0; side < sides; ++side)
            drawLine(overlay, directionFrom(centre, 360.0 * side / sides, angle),
                     directionFrom(centre, 360.0 * (side + 1) / sides, angle), color, 2);
    }

    void drawTile(Overlay& overlay, const glm::dvec3& point, const glm::vec4& color,
                  float lift) const override
    {
        // It lies in the plane of the face under it.
        const Globe::Index edge = 3 * planet().groundAt(point).face;
        const Globe& globe = planet().globe();
        const glm::dvec3 normal = glm::cross(globe.startOf(edge + 1) - globe.startOf(edge),
                                             globe.startOf(edge + 2) - globe.startOf(edge));
        const glm::dmat3 axes = axesOnGlobe(normal);
        const auto corner = [&](double east, double south) {
            return point + axes * glm::dvec3(east * 0.45, lift * 2, south * 0.45);
        };
        overlay.faces.insert(overlay.faces.end(), {{corner(-1, -1), corner(1, -1), corner(1, 1), color},
                                                   {corner(-1, -1), corner(1, 1), corner(-1, 1), color}});
    }

    void drawCursor(Overlay& overlay, const ToolInput& input, const QColor& color) const override
    {
        drawCircle(overlay, *input.ground, 7 * input.pixelSize, rgba(color));
    }

    [[nodiscard]] Label drawBlocker(Overlay& overlay, const glm::ivec3& /*cell*/, const glm::dvec3& point,
                                    bool /*isTerrain*/) const override
    {
        drawDot(overlay, point, search_colors::rejected, 8);
        return {point, {}, "by the ground", search_colors::rejected};
    }

    void drawFixtures(Overlay& overlay, const Scenery* /*scenery*/, const Subject& selection) const override
    {
        for (const Zone& zone : level().zones) {
            const bool isSelected = selection.kind == Subject::Kind::Zone && selection.name == zone.name;
            const glm::dvec3 centre = settled(directionAt(zone.centre));
            drawCircle(overlay, centre, zone.radius, {1, 1, 1, isSelected ? 1 : 0.35});
            if (isSelected) {
                drawDot(overlay, centre, Qt::white, 7);
                overlay.labels.push_back({centre, qt(zone.name), {}, Qt::white});
            }
        }
        if (const Structure* selected = selection.kind == Subject::Kind::Structure
                                            ? findNamed(level().structures, selection.name)
                                            : nullptr)
            drawSelected(overlay, *selected, selection.index);
    }

private:
    [[nodiscard]] const Planet& planet() const { return *planetIn(level()); }

    void drawSelected(Overlay& overlay, const Structure& structure, int point) const
    {
        outlineStructure(overlay, structure, planet(), Qt::white);
        for (int index = 0; index < std::ssize(structure.points); ++index) {
            const glm::dvec3 foot = settled(directionAt(structure.points[index]));
            if (structure.isLine())
                drawDot(overlay, foot, index == point ? QColor(activeColor) : QColor(Qt::white), 7);
            if (index == 0)
                overlay.labels.push_back(
                    {raised(foot, structure.kind == Structure::Kind::Road ? 0 : structure.height),
                     qt(structure.name),
                     {},
                     Qt::white});
        }
    }

    [[nodiscard]] Subject pickFixture(const ToolInput& input) const
    {
        if (Subject point = pickLinePoint(level(), input); point.kind != Subject::Kind::None)
            return point;
        if (const Structure* structure =
                pickStructure(level().structures, planet(), input.ray, 2 * input.pixelSize))
            return {Subject::Kind::Structure, level().name, structure->name};
        if (!input.ground)
            return {};
        // By its rim or its middle, so that a rectangle can still be dragged out inside it.
        for (const Zone& zone : level().zones) {
            const double out = angleBetween(directionAt(zone.centre), *input.ground) * planet().seaLevel();
            if (std::min(out, std::abs(out - zone.radius)) < pickingReach * 0.7 * input.pixelSize)
                return {Subject::Kind::Zone, level().name, zone.name};
        }
        return {};
    }
};

} // namespace

std::shared_ptr<const Surface> surfaceOfGlobe(std::shared_ptr<const Level> level)
{
    return std::make_shared<GlobeSurface>(std::move(level));
}

Subject pickLinePoint(const Level& level, const ToolInput& input, std::optional<Structure::Kind> kind,
                      const std::optional<glm::dvec2>& except)
{
    Subject picked;
    double nearest = pickingReach;
    for (const Structure& line : level.structures) {
        if (!line.isLine() || line.kind != kind.value_or(line.kind))
            continue;
        for (int index = 0; index < std::ssize(line.points); ++index) {
            const auto pixel =
                input.camera->pixelOf(surfaceAt(*planetIn(level), directionAt(line.points[index])));
            if (pixel && glm::distance(*pixel, input.pixel) < nearest && line.points[index] != except) {
                nearest = glm::distance(*pixel, input.pixel);
                picked = {Subject::Kind::Structure, level.name, line.name, index};
            }
        }
    }
    return picked;
}

} // namespace waywright
