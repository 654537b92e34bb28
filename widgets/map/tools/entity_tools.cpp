#include "widgets/map/tools/entity_tools.h"

#include "core/base/named.h"
#include "core/base/text.h"
#include "core/level/level_places.h"
#include "core/level/places.h"
#include "widgets/map/entity_overlay.h"
#include "widgets/map/place_overlay.h"
#include "widgets/map/surface.h"
#include "widgets/map/tools/editing_drag.h"
#include "widgets/map/tools/group_drags.h"
#include "widgets/map/tools/path_tool.h"
#include "widgets/map/tools/query_drags.h"
#include "widgets/queries/query_session.h"
#include "widgets/theme/theme.h"
#include "widgets/timeline/run_controller.h"

#include <glm/geometric.hpp>

namespace waywright {
namespace {

/// Null if it is gone, as after an undo in the middle of a drag.
glm::dvec3* placeOf(const Subject& subject, Level& level)
{
    if (subject.kind == Subject::Kind::Spawn) {
        Spawn* spawn = findNamed(level.spawns, subject.name);
        return spawn != nullptr ? &spawn->at : nullptr;
    }
    if (subject.kind == Subject::Kind::Seed) {
        Seed* seed = findNamed(level.seeds, subject.name);
        return seed != nullptr ? &seed->at : nullptr;
    }
    if (subject.kind == Subject::Kind::Link) {
        NavLink* link = findNamed(level.links, subject.name);
        return link == nullptr || subject.index < 0 ? nullptr : subject.index == 0 ? &link->from : &link->to;
    }
    Route* route = findNamed(level.routes, subject.name);
    return route != nullptr && subject.index < std::ssize(route->waypoints)
               ? &route->waypoints[subject.index].at
               : nullptr;
}

/// Among voxels, what is selected keeps its height if it is a flyer or on a flyer's route.
std::optional<glm::dvec3> selectedPointInAir(const Document& document)
{
    const Subject& selection = document.selection();
    const Level& level = *document.level();
    const Spawn* spawn =
        selection.kind == Subject::Kind::Spawn ? findNamed(level.spawns, selection.name) : nullptr;
    const Route* route =
        selection.kind == Subject::Kind::Route ? findNamed(level.routes, selection.name) : nullptr;
    if (!level.hasVoxels() || !agentOfSelection(document).gait.flies ||
        (spawn == nullptr && (route == nullptr || route->waypoints.empty())))
        return std::nullopt;
    return spawn != nullptr       ? spawn->at
           : selection.index >= 0 ? route->waypoints[selection.index].at
                                  : route->waypoints.back().at;
}

/// On the ground, or for a flyer on the level of what is selected.
std::optional<glm::dvec3> pointWantedBy(const ToolInput& input, const Document& document)
{
    const auto inAir = selectedPointInAir(document);
    const auto distance = inAir ? distanceToPlane(input.ray, 1, inAir->y) : std::nullopt;
    if (!distance || (input.ground && input.ground->y >= inAir->y))
        return input.ground;
    const glm::dvec3 met = glm::clamp(glm::round(input.ray.at(*distance) * 2.0) / 2.0,
                                      glm::dvec3(VoxelMap::limits.min), glm::dvec3(VoxelMap::limits.max));
    return glm::dvec3(met.x, inAir->y, met.z);
}

class MoveDrag final : public EditingDrag {
public:
    using EditingDrag::EditingDrag;

    void move(const ToolInput& input) override
    {
        const auto point = pointWantedBy(input, document());
        edit([&](const Subject& subject, Level& level) {
            if (point && subject.kind == Subject::Kind::Place)
                editPlace(level, subject.name,
                          [&](NamedPlace& place) { place.at = levelPlaceOf(level, *point); });
            else if (glm::dvec3* place = point ? placeOf(subject, level) : nullptr)
                *place = levelPlaceOf(level, *point);
        });
    }
};

class LiftDrag final : public EditingDrag {
public:
    LiftDrag(Document& document, const ToolInput& input, const glm::dvec3& point)
        : EditingDrag(document, input.entity, UndoStep("Lift Waypoint", document.newGesture())),
          m_height(point.y), m_pixel(input.pixel.y), m_pixelSize(input.camera->pixelSizeAt(point))
    {
    }

    void move(const ToolInput& input) override
    {
        const Agent agent = agentOfSelection(document());
        edit([&](const Subject& subject, Level& level) {
            if (glm::dvec3* place = placeOf(subject, level))
                place->y =
                    std::clamp(m_height + std::round((m_pixel - input.pixel.y) * m_pixelSize * 4) / 4,
                               agent.minHeight.value_or(-HUGE_VAL), agent.maxHeight.value_or(HUGE_VAL));
        });
    }

private:
    double m_height;
    double m_pixel;
    double m_pixelSize;
};

class TurnDrag final : public EditingDrag {
public:
    using EditingDrag::EditingDrag;

    void move(const ToolInput& input) override
    {
        edit([&](const Subject& subject, Level& level) {
            if (subject.kind == Subject::Kind::Place)
                editPlace(level, subject.name, [&](NamedPlace& place) {
                    if (const auto heading = headingToMouse(level, worldPointOf(level, place.at), input))
                        place.facing = heading;
                });
            else if (Spawn* spawn = findNamed(level.spawns, subject.name))
                spawn->facing =
                    headingToMouse(level, worldPointOf(level, spawn->at), input).value_or(spawn->facing);
        });
    }
};

} // namespace

QString SelectTool::hint() const
{
    if (m_query.report() != nullptr)
        return "Drag the Asker or the Target. Click a dot, or anywhere, to ask why not there. Esc ends it.";
    if (m_document.selection().kind == Subject::Kind::Route && selectedPointInAir(m_document))
        return "Drag a waypoint to move it at its height. Shift+drag raises or lowers it.";
    if (!m_document.things().empty())
        return m_runs.run() != nullptr ? "Press G, then click, to send them there."
                                       : "Drag one to move them all; Shift+drag turns them. Ctrl+D copies "
                                         "them, and Ctrl+G makes a group.";
    return surfaceOf(m_document)->selectHint(m_document.selection(), m_runs.run() != nullptr);
}

std::unique_ptr<Drag> SelectTool::press(const ToolInput& input)
{
    if (m_query.report() != nullptr)
        return pressOnQuery(input, m_query);
    if (m_runs.run() == nullptr && m_document.things().contains(ThingName::of(input.entity)))
        return dragThings(m_document, input);
    if (input.isShiftDown && input.entity.kind == Subject::Kind::None && !m_document.things().empty())
        return dragSelectionBox(m_document, m_runs, input);
    if (auto drag = m_handles.grab(input))
        return drag;
    if (auto drag = input.surface->grab(m_document, input, m_brush))
        return drag;
    if (input.entity.kind == Subject::Kind::None && selectNodeAt(input, m_search))
        return nullptr;
    m_document.select(input.entity);
    if (input.entity.kind == Subject::Kind::None || input.entity.kind == Subject::Kind::Shape)
        return dragSelectionBox(m_document, m_runs, input);
    if (input.entity.kind == Subject::Kind::Zone) // Its handles move it.
        return nullptr;
    const bool isSpawn = input.entity.kind == Subject::Kind::Spawn;
    // During a run an NPC is not on its spawn, so dragging it would move something unseen.
    if (isSpawn && m_runs.run() != nullptr)
        return nullptr;
    const QString name = input.entity.kind == Subject::Kind::Route ? "Waypoint" : qt(input.entity.name);
    if (const auto inAir = selectedPointInAir(m_document); inAir && !isSpawn && input.isShiftDown)
        return std::make_unique<LiftDrag>(m_document, input, *inAir);
    if ((isSpawn || input.entity.kind == Subject::Kind::Place) && input.isShiftDown)
        return std::make_unique<TurnDrag>(m_document, input.entity,
                                          UndoStep("Turn " + name, m_document.newGesture()));
    return std::make_unique<MoveDrag>(m_document, input.entity,
                                      UndoStep("Move " + name, m_document.newGesture()));
}

QString SpawnTool::hint() const
{
    const std::string& behavior = m_document.focus().behavior;
    const QString who =
        behavior.empty() ? "an NPC" : QString("an NPC with the behavior '%1'").arg(qt(behavior));
    return QString("Click to place %1; drag to turn it.").arg(m_placesPlayer ? "the player" : who);
}

std::unique_ptr<Drag> SpawnTool::press(const ToolInput& input)
{
    if (!input.ground)
        return nullptr;
    const UndoStep step(m_placesPlayer ? "Place Player" : "Place NPC", m_document.newGesture());
    m_document.editLevel(step, [&](Level& level) {
        const std::string behavior = m_placesPlayer ? "" : m_document.focus().behavior;
        std::vector<std::string> taken = namesOf(level.spawns);
        taken.emplace_back(playerName);
        const std::string name =
            m_placesPlayer ? std::string(playerName) : unusedName(behavior.empty() ? "npc" : behavior, taken);
        Spawn* spawn = findNamed(level.spawns, name);
        if (spawn == nullptr)
            spawn = &level.spawns.emplace_back(Spawn{.name = name, .behavior = behavior});
        spawn->at = levelPlaceOf(level, *input.ground);
        m_document.select({Subject::Kind::Spawn, level.name, name});
    });
    return std::make_unique<TurnDrag>(m_document, m_document.selection(), step);
}

void SpawnTool::drawPreview(const ToolInput& input, Overlay& overlay) const
{
    previewGround(input, m_placesPlayer ? playerColor : npcColor, overlay);
}

QString PlaceTool::hint() const
{
    return QString("Click to add a place; drag to turn it. It takes the tags of the one that is selected.%1")
        .arg(m_document.traits().hasVoxels ? " A prop that you click carries it." : "");
}

std::unique_ptr<Drag> PlaceTool::press(const ToolInput& input)
{
    const Level& shown = *m_document.level();
    const Prop* carrier =
        input.entity.kind == Subject::Kind::Prop ? findNamed(shown.props, input.entity.name) : nullptr;
    std::optional<glm::dvec3> point = input.ground;
    if (const auto span =
            carrier != nullptr && !carrier->isWalkable ? carrier->box().clip(input.ray) : std::nullopt) {
        point = glm::round(input.ray.at(span->enter) * 4.0) / 4.0;
        point->y = carrier->box().bounds().min.y;
    }
    if (!point)
        return nullptr;
    const Subject& selection = m_document.selection();
    NamedPlace place =
        selection.kind == Subject::Kind::Place ? *findPlace(shown, selection.name) : NamedPlace();
    place.name = place.tags.empty() ? "place" : place.tags.front();
    place.at = levelPlaceOf(shown, *point);
    const UndoStep step("Add Place", m_document.newGesture());
    m_document.editLevel(step, [&](Level& level) {
        m_document.select({Subject::Kind::Place, level.name,
                           addPlace(level, place, carrier != nullptr ? input.entity.name : "")});
    });
    return std::make_unique<TurnDrag>(m_document, m_document.selection(), step);
}

void PlaceTool::drawPreview(const ToolInput& input, Overlay& overlay) const
{
    previewGround(input, placeColor, overlay);
}

QString RouteTool::hint() const
{
    const Subject& selection = m_document.selection();
    if (selection.kind == Subject::Kind::Route)
        return QString("Click to add a waypoint to '%1'. Esc ends the route.").arg(qt(selection.name));
    if (selection.kind == Subject::Kind::Spawn)
        return QString("Click to start a route for %1.").arg(qt(selection.name));
    return "Click to start a route. Select an NPC first, and it will walk the route.";
}

std::unique_ptr<Drag> RouteTool::press(const ToolInput& input)
{
    const auto point = pointWantedBy(input, m_document);
    if (!point)
        return nullptr;
    const Subject selection = m_document.selection();
    const UndoStep step("Add Waypoint", m_document.newGesture());
    m_document.editLevel(step, [&](Level& level) {
        Route* route =
            selection.kind == Subject::Kind::Route ? findNamed(level.routes, selection.name) : nullptr;
        int place = route != nullptr ? static_cast<int>(route->waypoints.size()) : 0;
        if (route == nullptr)
            route = &level.routes.emplace_back(Route{.name = unusedName("route", namesOf(level.routes))});
        else if (selection.index >= 0)
            place = selection.index + 1;
        route->waypoints.insert(route->waypoints.begin() + place, {.at = levelPlaceOf(level, *point)});
        if (selection.kind == Subject::Kind::Spawn)
            findNamed(level.spawns, selection.name)->route = route->name;
        m_document.select({Subject::Kind::Route, level.name, route->name, place});
    });
    return std::make_unique<MoveDrag>(m_document, m_document.selection(), step);
}

void RouteTool::drawPreview(const ToolInput& input, Overlay& overlay) const
{
    ToolInput aimed = input;
    aimed.ground =
        input.surface && m_document.level() != nullptr ? pointWantedBy(input, m_document) : std::nullopt;
    previewGround(aimed, Qt::white, overlay);
    if (aimed.ground != input.ground && aimed.ground)
        input.surface->drawStalk(overlay, *aimed.ground, glm::vec4(1));
}

bool RouteTool::escape()
{
    const bool wasDrawing = m_document.selection().kind == Subject::Kind::Route;
    m_document.select({});
    return wasDrawing;
}

} // namespace waywright
