#include "widgets/map/run_overlay.h"

#include "core/base/text.h"
#include "core/geometry/heading.h"
#include "widgets/document/subjects.h"
#include "widgets/map/entity_overlay.h"
#include "widgets/map/link_overlay.h"
#include "widgets/theme/theme.h"
#include "widgets/timeline/insights.h"

#include <glm/geometric.hpp>

namespace waywright {
namespace {

constexpr QRgb sightColor = 0xfffff1a8;
constexpr QRgb hearingColor = 0xff7fe3e0;
constexpr glm::dvec3 aboveGround{0, 0.25, 0};

void drawHeat(Overlay& overlay, const HeatMap& heat)
{
    for (const HeatMap::Cell& cell : heat.cells())
        overlay.tiles.push_back({glm::vec3(cell.cell) + glm::vec3(0, 0.02, 0), glm::vec3(1),
                                 rgba(heatColor(std::sqrt(cell.seconds / heat.longest())), 0.85F)});
}

void drawCones(Overlay& overlay, const Simulation& simulation, EntityId npc,
               const std::vector<SightCone>& cones, bool isFilled)
{
    for (const glm::dvec3& place : isFilled ? placesSeen(simulation, npc, cones) : std::vector<glm::dvec3>())
        overlay.tiles.push_back(
            {glm::vec3(cellAt(place)) + glm::vec3(0, 0.03, 0), glm::vec3(1), rgba(sightColor, 0.42F)});
    const glm::dvec3 feet = simulation.state().actors[npc].walker.position() + aboveGround;
    for (const SightCone& cone : cones) {
        std::vector<glm::dvec3> rim = rimOf(cone, simulation, npc);
        if (cone.degrees < 360)
            rim.insert(rim.end(), {feet, rim.front()});
        for (std::size_t i = 1; i < rim.size(); ++i)
            overlay.lines.push_back({{rim[i - 1].x, feet.y, rim[i - 1].z},
                                     {rim[i].x, feet.y, rim[i].z},
                                     rgba(sightColor, 0.9F),
                                     1.5F});
    }
}

void drawSenses(Overlay& overlay, const Simulation& simulation, const Insights::Shown& shown,
                EntityId selected, const Camera& camera)
{
    // Filling a cone casts a ray a cell, so in a crowd only the nearest are filled.
    constexpr std::size_t mostFilled = 24;
    constexpr std::size_t mostOutlined = 300;
    std::vector<std::pair<double, EntityId>> nearestFirst;
    for (EntityId id = 0; id < std::ssize(simulation.state().actors); ++id) {
        if (id == selected || shown.cones || shown.hearing)
            nearestFirst.emplace_back(
                id == selected
                    ? -1
                    : glm::distance(camera.target, simulation.state().actors[id].walker.position()),
                id);
    }
    std::ranges::sort(nearestFirst);
    for (std::size_t rank = 0; rank < std::min(nearestFirst.size(), mostOutlined); ++rank) {
        const EntityId id = nearestFirst[rank].second;
        const SenseFields fields = senseFieldsOf(simulation, id);
        if (shown.cones || id == selected)
            drawCones(overlay, simulation, id, fields.cones, rank < mostFilled && !shown.heat);
        if ((shown.hearing || id == selected) && fields.hearing > 0)
            drawRing(overlay, simulation.state().actors[id].walker.position(), fields.hearing,
                     rgba(hearingColor));
    }
}

void drawErrand(Overlay& overlay, const Simulation& simulation, EntityId id, bool isLabelled)
{
    const Actor& actor = simulation.state().actors[id];
    const QColor own = id == simulation.world().player ? playerColor : npcColor;
    glm::dvec3 from = actor.walker.position();
    for (std::size_t age = 1; age < actor.trail.size(); ++age) {
        const float fade = 1 - static_cast<float>(age) / 40;
        overlay.lines.push_back({std::exchange(from, actor.trail[age]) + aboveGround,
                                 glm::dvec3(actor.trail[age]) + aboveGround, rgba(own, fade), 1 + 2 * fade});
    }
    from = actor.walker.position();
    for (const glm::dvec3& to : actor.walker.pathAhead()) {
        if (const auto leap = actor.walker.leapBetween(from, to))
            drawCrossing(overlay, *leap, from, to, rgba(search_colors::path), 2);
        else
            overlay.lines.push_back({from + aboveGround, to + aboveGround, rgba(search_colors::path), 2});
        from = to;
    }
    const bool hasFailed = actor.walker.status() == Walker::Status::Failed;
    if (!actor.order.plannedGoal || actor.steering ||
        (!hasFailed && actor.walker.status() != Walker::Status::Walking))
        return;
    const QColor color = hasFailed ? search_colors::rejected : search_colors::path;
    drawRing(overlay, actor.order.goal, 0.7, rgba(color));
    if (isLabelled && hasFailed)
        overlay.labels.push_back({actor.order.goal + glm::dvec3(0, 0.3, 0), "no path", "to here", color});
    else if (actor.order.quarry == nobody)
        overlay.pins.push_back({actor.order.goal, {0.5, 1.2, 0.5}, rgba(color)});
}

void drawSightLine(Overlay& overlay, const SightLine& line)
{
    if (!line.blocker) {
        overlay.lines.push_back({line.from, line.to, rgba(line.isSensed ? search_colors::rival : sightColor),
                                 line.isSensed ? 3.0F : 1.5F});
        return;
    }
    overlay.lines.push_back({line.from, line.blockedAt, rgba(search_colors::rejected), 3});
    drawDashed(overlay, line.blockedAt, line.to, rgba(search_colors::rejected), 1.5F);
    if (line.prop.empty())
        overlay.boxes.push_back(
            {glm::vec3(*line.blocker) - 0.04F, glm::vec3(1.08F), rgba(search_colors::rejected, 0.9F)});
    overlay.labels.push_back({footOf(*line.blocker) + glm::dvec3(0, 1, 0), "blocked",
                              qt(line.prop.empty() ? formatPoint(*line.blocker) : line.prop),
                              search_colors::rejected});
}

void drawSightLines(Overlay& overlay, const Decision& decision, int selected)
{
    const bool showsOne = selected >= 0 && !decision.verdicts[selected].lines.empty();
    std::vector<SightLine> drawn;
    for (int index = 0; index < std::ssize(decision.verdicts); ++index) {
        for (const SightLine& line : decision.verdicts[index].lines) {
            if ((!showsOne || index == selected) && std::ranges::count(drawn, line) == 0)
                drawSightLine(overlay, drawn.emplace_back(line));
        }
    }
}

void drawGhosts(Overlay& overlay, const Run& old, const Run& now)
{
    for (EntityId was = 0; was < std::ssize(old.world().roles); ++was) {
        const Actor& ghost = old.state().actors[was];
        const Role& role = old.world().roles[was];
        const glm::dvec3 place = ghost.walker.position();
        const EntityId id = now.world().idOf(role.spawn->name);
        if (id != nobody && glm::distance(now.state().actors[id].walker.position(), place) < 0.05)
            continue;
        overlay.figures.push_back({place,
                                   sizeOfFigure(role.agent),
                                   rgba(ghostColor, 0.55F),
                                   {ghost.walker.facing().x, ghost.walker.facing().z}});
        overlay.labels.push_back(
            {place + glm::dvec3(0, role.agent.height + 0.2, 0), "(" + qt(role.spawn->name) + ", old run)",
             ghost.machine ? qt(role.program->statePaths[ghost.machine->innermostState()]) : "", ghostColor});
        if (id != nobody)
            drawDashed(overlay, place + aboveGround, now.state().actors[id].walker.position() + aboveGround,
                       rgba(ghostColor, 0.7F), 1);
    }
}

} // namespace

QColor heatColor(double share)
{
    // Lightness falls all the way, so the order holds for colour-blind eyes.
    constexpr std::array<glm::vec3, 4> stops{
        {{1.0, 0.93, 0.55}, {0.98, 0.6, 0.25}, {0.8, 0.2, 0.35}, {0.33, 0.07, 0.45}}};
    const float place = static_cast<float>(std::clamp(share, 0.0, 1.0)) * (stops.size() - 1);
    const auto below = std::min(static_cast<std::size_t>(place), stops.size() - 2);
    const glm::vec3 color = glm::mix(stops[below], stops[below + 1], place - static_cast<float>(below));
    return QColor::fromRgbF(color.x, color.y, color.z);
}

Overlay drawRun(const Document& document, const RunController& runs, const Insights& insights,
                const Camera& camera)
{
    Overlay overlay;
    const Run* run = runs.run();
    if (run == nullptr)
        return overlay;
    const Subject& selection = document.selection();
    const bool isPicked = selection.kind == Subject::Kind::Spawn || isInBehavior(selection) ||
                          (insights.shown().reasons && document.group().empty());
    const EntityId selected = isPicked ? runs.watched() : nobody;
    if (insights.heat() != nullptr)
        drawHeat(overlay, *insights.heat());
    drawSenses(overlay, run->now(), insights.shown(), selected, camera);
    if (selected != nobody && insights.decision() != nullptr)
        drawSightLines(overlay, *insights.decision(),
                       run->world().roles[selected].program->findTransition(selection));
    if (selected != nobody)
        drawErrand(overlay, run->now(), selected, true);
    for (const std::string& name : document.group()) {
        if (const EntityId id = run->world().idOf(name); id != nobody)
            drawErrand(overlay, run->now(), id, false);
    }
    if (runs.oldRun() != nullptr)
        drawGhosts(overlay, *runs.oldRun(), *run);
    return overlay;
}

} // namespace waywright
