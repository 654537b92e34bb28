#include "widgets/map/play_overlay.h"

#include "core/behavior/state_path.h"
#include "core/debugger/player_noise.h"
#include "core/debugger/player_standing.h"
#include "core/debugger/sense_fields.h"
#include "core/simulation/steering.h"
#include "widgets/document/document.h"
#include "widgets/map/figures.h"
#include "widgets/map/marks.h"
#include "widgets/map/surface.h"
#include "widgets/theme/theme.h"

#include <glm/geometric.hpp>

namespace waywright {
namespace {

constexpr glm::dvec3 offTheFloor{0, 0.25, 0};

/// Lines and see-through boxes are drawn through walls, and would seem to stand on the floor above.
void dropCovered(Overlay& overlay, const Surface& surface, const glm::dvec3& player, double ceiling)
{
    constexpr double farthestInView = 50;
    const auto isCovered = [&](const glm::dvec3& point) {
        return glm::distance(point, player) < farthestInView && point.y + offTheFloor.y < ceiling &&
               !surface.isInSightUnder(ceiling, point + offTheFloor, point + glm::dvec3(0, 10, 0));
    };
    std::erase_if(overlay.lines, [&](const Line& line) { return isCovered((line.from + line.to) / 2.0F); });
    std::erase_if(overlay.boxes,
                  [&](const Instance& box) { return isCovered(box.position + box.scale / 2.0F); });
}

/// The display over the map speaks for the player and its allies. Of the others, the first region says
/// enough.
void captionForPlay(SpawnFigure& figure, const World& world)
{
    const EntityId id = world.loaded().idOf(figure.spawn->name);
    figure.states.clear();
    figure.status.clear();
    figure.awareness.reset();
    if (id == nobody || id == world.state().player || isAllyOfPlayer(world, id))
        return;
    figure.awareness = alertnessToPlayer(world, id);
    if (const std::optional<Machine>& machine = world.state().actors[id].machine;
        machine && !machine->leaves().empty())
        figure.status = inPlayersWords(machine->program().statePaths[machine->leaves().front()]);
}

} // namespace

Overlay drawEntitiesInPlay(const Document& document, const Run& run, std::optional<double> cut)
{
    constexpr QRgb elsewhereColor = 0xff8a909c;
    Overlay overlay;
    const auto surface = surfaceOf(document);
    const glm::dvec3 player = run.state().actors[run.state().player].walker.position();
    std::vector<Label> elsewhere;
    for (SpawnFigure& figure : figuresOf(document, &run)) {
        const int floor = floorFromPlayer(run.now(), figure.position);
        const glm::dvec3 level(figure.position.x, player.y, figure.position.z);
        if (floor > 0
                ? cut.has_value()
                : floor < 0 && !surface->isInSight(figure.position + offTheFloor, level + offTheFloor)) {
            elsewhere.push_back(
                {level, (floor > 0 ? "▲ " : "▼ ") + qt(figure.spawn->name), {}, elsewhereColor});
            continue;
        }
        captionForPlay(figure, run.now());
        drawFigure(overlay, *surface, figure, false);
    }
    std::ranges::move(elsewhere, std::back_inserter(overlay.labels));
    Overlay fixtures;
    surface->drawFixtures(fixtures, run.state().scenery.get(), {});
    if (surface->level().hasVoxels())
        dropCovered(fixtures, *surface, player, cut.value_or(HUGE_VAL));
    overlay.add(fixtures);
    return overlay;
}

void drawWatchedGround(Overlay& overlay, const Surface& surface, const World& world, EntityId npc,
                       const std::vector<SightCone>& cones)
{
    // Anything paler turns olive on grass, and is lost on sand.
    constexpr double leastTint = 0.58;
    const QColor color = colorOfAlertness(std::lerp(leastTint, 1, alertnessToPlayer(world, npc)));
    const bool crouches = world.state().actors[world.state().player].crouches();
    for (const glm::dvec3& place : placesSeen(world, npc, cones, crouches))
        surface.drawTile(overlay, place, rgba(color, 0.68F), 0.03F);
}

void drawEarshots(Overlay& overlay, const Surface& surface, const World& world)
{
    constexpr QRgb earshotColor = 0xff7fe3e0;
    constexpr double warning = 4;
    const glm::dvec3 player = world.state().actors[world.state().player].walker.position();
    for (const auto& [listener, radius] : earshotsOfSteps(world)) {
        const glm::dvec3 at = world.state().actors[listener].walker.position();
        if (glm::distance(at, player) < radius + warning && floorFromPlayer(world, at) == 0)
            surface.drawCircle(overlay, at, radius, rgba(earshotColor));
    }
}

void drawHearersOfThrow(Overlay& overlay, const Surface& surface, const World& world, const glm::dvec3& point)
{
    const std::vector<EntityId> hearers = hearersOfThrow(world, point);
    if (!hearers.empty())
        surface.drawCircle(overlay, point, by_hand::noiseRadius, rgba(playerColor, 0.35F));
    for (const EntityId hearer : hearers)
        surface.drawDashes(overlay, point, world.state().actors[hearer].walker.position(), rgba(playerColor),
                           3);
}

int floorFromPlayer(const World& world, const glm::dvec3& point)
{
    constexpr double heightsToAFloor = 1.25;
    const EntityId player = world.state().player;
    const double rise = point.y - world.state().actors[player].walker.position().y;
    if (!world.loaded().level->hasVoxels() ||
        std::abs(rise) < heightsToAFloor * world.loaded().roles[player].agent.height)
        return 0;
    return rise > 0 ? 1 : -1;
}

QString inPlayersWords(const std::string& name)
{
    return qt(lastNameOf(name)).replace('_', ' ');
}

} // namespace waywright
