#include "widgets/worlds/planet/globe_drags.h"

#include "core/base/named.h"
#include "core/base/text.h"
#include "core/geometry/orientation.h"
#include "core/worlds/planet/planet_ground.h"
#include "widgets/map/tools/editing_drag.h"
#include "widgets/theme/theme.h"
#include "widgets/worlds/planet/globe_geometry.h"
#include "widgets/worlds/planet/globe_surface.h"

namespace waywright {

namespace {

/// To two digits, or to a tenth if that is finer.
double radiusBetween(const Level& level, const glm::dvec2& centre, const glm::dvec3& rim)
{
    const double radius =
        std::max(angleBetween(directionAt(centre), rim) * planetIn(level)->seaLevel(), Structure::smallest);
    const double steps = std::max(10.0, std::pow(10, 1 - std::floor(std::log10(radius))));
    return std::round(radius * steps) / steps;
}

/// Applies a change for each place of the planet that the mouse passes.
class GroundEditingDrag final : public EditingDrag {
public:
    using Change = std::function<void(const Subject&, Level&, const ToolInput&)>;

    GroundEditingDrag(Document& document, Subject subject, UndoStep step, Change change)
        : EditingDrag(document, std::move(subject), std::move(step)), m_change(std::move(change))
    {
    }

    void move(const ToolInput& input) override
    {
        if (input.ground)
            edit([&](const Subject& subject, Level& level) { m_change(subject, level, input); });
    }

private:
    Change m_change;
};

/// Each move starts again from the structures as they were, so that a junction that it passes is not kept.
GroundEditingDrag::Change movingPoint(std::vector<Structure> before, bool movesAlone)
{
    return [before = std::move(before), movesAlone](const Subject& subject, Level& level,
                                                    const ToolInput& input) {
        level.structures = before;
        Structure& line = *findNamed(level.structures, subject.name);
        const glm::dvec2 from = line.points[subject.index];
        const glm::dvec2 to = snappedPoint(level, line.kind, input, from);
        line.points[subject.index] = to;
        for (Structure& other : level.structures) {
            if (!movesAlone && other.kind == line.kind)
                std::ranges::replace(other.points, from, to);
        }
        joinRoadsAt(level, line.kind, to);
    };
}

GroundEditingDrag::Change movingWhole(std::vector<glm::dvec2> before, const glm::dvec3& grabbed)
{
    return
        [before = std::move(before), grabbed](const Subject& subject, Level& level, const ToolInput& input) {
            Structure* structure = findNamed(level.structures, subject.name);
            if (structure == nullptr)
                return;
            const glm::dmat3 turn = turnBetween(grabbed, *input.ground);
            structure->points = before;
            for (glm::dvec2& point : structure->points)
                point = levelPlaceOf(level, turn * directionAt(point));
        };
}

void resizeZone(const Subject& subject, Level& level, const ToolInput& input)
{
    if (Zone* zone = findNamed(level.zones, subject.name))
        zone->radius = radiusBetween(level, zone->centre, *input.ground);
}

void moveZone(const Subject& subject, Level& level, const ToolInput& input)
{
    if (Zone* zone = findNamed(level.zones, subject.name))
        zone->centre = levelPlaceOf(level, *input.ground);
}

} // namespace

std::unique_ptr<Drag> grabOnGlobe(Document& document, const ToolInput& input)
{
    const Subject& subject = input.entity;
    if (subject.kind != Subject::Kind::Structure && subject.kind != Subject::Kind::Zone)
        return nullptr;
    document.select(subject);
    const Level& level = input.surface->level();
    const auto stepTo = [&](const char* verb) {
        return UndoStep(verb + qt(subject.name), document.newGesture());
    };
    const auto dragTo = [&](const char* verb, GroundEditingDrag::Change change) {
        return std::make_unique<GroundEditingDrag>(document, subject, stepTo(verb), std::move(change));
    };
    if (subject.kind == Subject::Kind::Zone) {
        const Zone& zone = *findNamed(level.zones, subject.name);
        return radiusBetween(level, zone.centre, *input.ground) > zone.radius / 2
                   ? dragTo("Resize ", resizeZone)
                   : dragTo("Move ", moveZone);
    }
    const Structure& structure = *findNamed(level.structures, subject.name);
    if (subject.index >= 0)
        return dragTo("Move a Point of ", movingPoint(level.structures, input.isShiftDown));
    if (structure.kind == Structure::Kind::Building && input.isShiftDown)
        return turnBuilding(document, subject, stepTo("Turn "));
    return dragTo(
        "Move ", movingWhole(structure.points, input.ground.value_or(directionAt(structure.points.front()))));
}

std::unique_ptr<Drag> turnBuilding(Document& document, const Subject& building, const UndoStep& step)
{
    return std::make_unique<GroundEditingDrag>(
        document, building, step, [](const Subject& subject, Level& level, const ToolInput& input) {
            if (Structure* turned = findNamed(level.structures, subject.name))
                turned->facing =
                    headingToMouse(level, worldPointOf(level, {turned->points.front(), 0}), input)
                        .value_or(turned->facing);
        });
}

std::unique_ptr<Drag> drawZoneOnGlobe(Document& document, const ToolInput& input)
{
    // A click alone leaves one that is large enough to see.
    constexpr double firstRadiusInPixels = 20;
    const UndoStep step("Add Zone", document.newGesture());
    document.editLevel(step, [&](Level& level) {
        Zone zone{.name = unusedName("zone", namesOf(level.zones)),
                  .centre = levelPlaceOf(level, *input.ground)};
        zone.radius =
            radiusBetween(level, zone.centre,
                          directionFrom(*input.ground, 0,
                                        firstRadiusInPixels * input.pixelSize / planetIn(level)->seaLevel()));
        document.select({Subject::Kind::Zone, level.name, level.zones.emplace_back(std::move(zone)).name});
    });
    return std::make_unique<GroundEditingDrag>(document, document.selection(), step, resizeZone);
}

glm::dvec2 snappedPoint(const Level& level, Structure::Kind kind, const ToolInput& input,
                        const std::optional<glm::dvec2>& except)
{
    if (const Subject near = pickLinePoint(level, input, kind, except); near.kind != Subject::Kind::None)
        return findNamed(level.structures, near.name)->points[near.index];
    glm::dvec3 snapped = *input.ground;
    double nearest = pickingReach * 0.7 * input.pixelSize / planetIn(level)->seaLevel();
    for (const Structure& road : level.structures) {
        for (std::size_t end = 1;
             kind == Structure::Kind::Road && road.kind == kind && end < road.points.size(); ++end) {
            const glm::dvec3 onRoad =
                nearestOnArc(directionAt(road.points[end - 1]), directionAt(road.points[end]), *input.ground);
            if (angleBetween(onRoad, *input.ground) < nearest && road.points[end - 1] != except &&
                road.points[end] != except) {
                nearest = angleBetween(onRoad, *input.ground);
                snapped = onRoad;
            }
        }
    }
    return levelPlaceOf(level, snapped);
}

void joinRoadsAt(Level& level, Structure::Kind kind, const glm::dvec2& point)
{
    // In radians: a little more than a place is moved by being rounded.
    constexpr double slack = 2e-6;
    const glm::dvec3 direction = directionAt(point);
    for (Structure& road : level.structures) {
        if (kind != Structure::Kind::Road || road.kind != kind || std::ranges::count(road.points, point) > 0)
            continue;
        const auto before =
            std::ranges::adjacent_find(road.points, [&](const glm::dvec2& from, const glm::dvec2& to) {
                return angleBetween(nearestOnArc(directionAt(from), directionAt(to), direction), direction) <
                       slack;
            });
        if (before != road.points.end())
            road.points.insert(before + 1, point);
    }
}

} // namespace waywright
