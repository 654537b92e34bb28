#include "widgets/map/run_overlay.h"

#include "core/base/named.h"
#include "core/base/text.h"
#include "core/debugger/player_standing.h"
#include "core/debugger/waiting.h"
#include "core/geometry/heading.h"
#include "widgets/document/subjects.h"
#include "widgets/map/entity_overlay.h"
#include "widgets/map/happening_overlay.h"
#include "widgets/map/link_overlay.h"
#include "widgets/map/marks.h"
#include "widgets/map/play_overlay.h"
#include "widgets/map/surface.h"
#include "widgets/theme/theme.h"
#include "widgets/timeline/insights.h"

#include <glm/geometric.hpp>

namespace waywright {
namespace {

constexpr QRgb sightColor = 0xfffff1a8;
constexpr QRgb hearingColor = 0xff7fe3e0;
constexpr QRgb wantedColor = 0xffffffff;
constexpr QRgb velocityColor = 0xff38d8ff;
constexpr double aboveGround = 0.25;

void drawHeat(Overlay& overlay, const Surface& surface, const HeatMap& heat)
{
    for (const HeatMap::Cell& cell : heat.cells())
        surface.drawTile(overlay, cell.place,
                         rgba(heatColor(std::sqrt(cell.seconds / heat.longest())), 0.85F), 0.02F);
}

void drawCones(Overlay& overlay, const Surface& surface, const World& world, EntityId npc,
               const std::vector<SightCone>& cones, bool isFilled)
{
    const QColor color = colorOfAlertness(alertnessOf(world, npc));
    for (const glm::dvec3& place : isFilled ? placesSeen(world, npc, cones) : std::vector<glm::dvec3>())
        surface.drawTile(overlay, place, rgba(color, 0.42F), 0.03F);
    const glm::dvec3 feet = world.state().actors[npc].walker.position();
    for (const SightCone& cone : cones) {
        std::vector<glm::dvec3> rim = rimOf(cone, world, npc);
        if (cone.degrees < 360)
            rim.insert(rim.end(), {world.previewOf(npc).eyeOf(npc), rim.front()});
        for (std::size_t i = 1; i < rim.size(); ++i)
            surface.drawLine(overlay, surface.besideFeet(rim[i - 1], feet), surface.besideFeet(rim[i], feet),
                             rgba(color, 0.9F), 1.5F);
    }
}

void drawSenses(Overlay& overlay, const Surface& surface, const World& world, const Insights::Shown& shown,
                EntityId selected, const Camera& camera, bool isPlayView)
{
    // Filling a cone casts a ray a cell, so in a crowd only the nearest are filled.
    constexpr std::size_t mostFilled = 24;
    constexpr std::size_t mostOutlined = 300;
    std::vector<std::pair<double, EntityId>> nearestFirst;
    for (EntityId id = 0; id < std::ssize(world.state().actors); ++id) {
        if ((id == selected || shown.cones || shown.hearing || isPlayView) && world.state().isPresent(id))
            nearestFirst.emplace_back(
                id == selected ? -1
                               : glm::distance(camera.target, world.state().actors[id].walker.position()),
                id);
    }
    std::ranges::sort(nearestFirst);
    for (std::size_t rank = 0; rank < std::min(nearestFirst.size(), mostOutlined); ++rank) {
        const EntityId id = nearestFirst[rank].second;
        const SenseFields fields = senseFieldsOf(world, id);
        const bool isFilled = rank < mostFilled && !shown.heat;
        if (isPlayView && isFilled && !isAllyOfPlayer(world, id))
            drawWatchedGround(overlay, surface, world, id, fields.cones);
        if (shown.cones || id == selected)
            drawCones(overlay, surface, world, id, fields.cones, isFilled && !isPlayView);
        if ((shown.hearing || id == selected) && fields.hearing > 0)
            surface.drawCircle(overlay, world.state().actors[id].walker.position(), fields.hearing,
                               rgba(hearingColor));
    }
}

/// Where they believe their quarry to be. Those who believe the same share one mark.
void drawLastKnown(Overlay& overlay, const Surface& surface, const World& world, EntityId selected)
{
    constexpr int mostNpcs = 300;
    constexpr QRgb believedColor = 0xffffa9f0;
    std::vector<glm::dvec3> marked;
    for (EntityId id = 0; id < std::ssize(world.state().actors); ++id) {
        for (const glm::dvec3& point : id < mostNpcs || id == selected ? senseFieldsOf(world, id).lastKnown
                                                                       : std::vector<glm::dvec3>()) {
            if (id == selected)
                surface.drawDashes(overlay, world.state().actors[id].walker.position(), point,
                                   rgba(believedColor), 1.5F);
            const auto isNear = [&](const glm::dvec3& other) { return glm::distance(other, point) < 1; };
            const EntityId player = world.state().player;
            if (std::ranges::any_of(marked, isNear) ||
                (player != nobody && isNear(world.state().actors[player].walker.footing())))
                continue;
            const glm::dvec3 size =
                surface.sizeOf(world.loaded().roles[player != nobody ? player : id].agent);
            surface.drawBody(overlay, {marked.emplace_back(point), size, 0, rgba(believedColor, 0.55F)});
            overlay.labels.push_back(
                {surface.raised(point, size.y + 0.2), "last known", {}, believedColor, point});
        }
    }
}

void drawPathAhead(Overlay& overlay, const Surface& surface, glm::dvec3 from, const FollowedPath& path,
                   const glm::vec4& color)
{
    for (std::size_t index = path.target(); index < path.points().size(); ++index) {
        const glm::dvec3& to = path.points()[index];
        if (const auto leap = path.leapTo(index); leap && leap != NavLink::Kind::Ledge)
            drawCrossing(overlay, *leap, from, to, color, 2);
        else
            overlay.lines.push_back(
                {surface.raised(from, aboveGround), surface.raised(to, aboveGround), color, 2});
        from = to;
    }
}

/// As long as half a second's walk.
void drawVelocity(Overlay& overlay, const Surface& surface, const glm::dvec3& from,
                  const glm::dvec3& velocity, QRgb color, float width)
{
    const glm::dvec3 way = velocity / 2.0;
    const double length = glm::length(way);
    if (length < 0.01)
        return;
    const glm::dvec3 back = way * (-std::min(0.3, length / 2) / length);
    const glm::dvec3 across =
        surface.level().traits().hasGaits ? glm::dvec3(0, 0, 1) : upAt(surface.level(), from);
    const glm::dvec3 side = glm::cross(back, across) * 0.6;
    for (const glm::dvec3& end : {from, from + way + back + side, from + way + back - side})
        overlay.lines.push_back({end, from + way, rgba(color), width});
}

/// What it wants to do, what it does, and who keeps it from that.
void drawMotion(Overlay& overlay, const Surface& surface, const World& world, EntityId id)
{
    if (!world.state().isPresent(id))
        return;
    const Actor& actor = world.state().actors[id];
    // Lower down, a crowd would hide them.
    const glm::dvec3 head =
        surface.raised(actor.walker.position(), 1.02 * world.loaded().roles[id].agent.height);
    const glm::dvec3& velocity = actor.walker.velocity();
    drawVelocity(overlay, surface, head, actor.wantedVelocity, wantedColor, 2);
    drawVelocity(overlay, surface, head, velocity, velocityColor, 4);
    if (glm::distance(actor.wantedVelocity, velocity) > 0.2 * glm::length(actor.wantedVelocity) &&
        actor.wantedVelocity != glm::dvec3(0))
        overlay.labels.push_back({head + actor.wantedVelocity / 2.0,
                                  qt("wants " + formatRounded(glm::length(actor.wantedVelocity), 1)),
                                  qt("moves at " + formatRounded(glm::length(velocity), 1)), wantedColor});
    for (const Wait& wait : whyNotMoving(world.loaded(), world.state(), id)) {
        const Actor& waiting = world.state().actors[wait.actor];
        if (const EntityId awaited = awaitedBy(waiting); world.state().isPresent(awaited)) {
            const glm::dvec3 there = world.state().actors[awaited].walker.position();
            surface.drawDashes(overlay, waiting.walker.position(), there, rgba(search_colors::detour), 2);
            surface.drawCircle(overlay, there, 1.3 * bodyRadiusOf(world.loaded().roles[awaited].agent),
                               rgba(search_colors::detour));
        }
    }
}

void drawErrand(Overlay& overlay, const Surface& surface, const World& world, EntityId id,
                const FigureColors& colors, bool isLabelled)
{
    const Actor& actor = world.state().actors[id];
    if (!actor.isPresent)
        return;
    const QColor own = colors.of(*world.loaded().roles[id].spawn);
    glm::dvec3 from = actor.walker.position();
    for (std::size_t age = 1; age < actor.trail.size(); ++age) {
        const float fade = 1 - static_cast<float>(age) / 40;
        surface.drawLine(overlay, std::exchange(from, actor.trail[age]), actor.trail[age], rgba(own, fade),
                         1 + 2 * fade);
    }
    drawPathAhead(overlay, surface, actor.walker.position(), actor.ownPath(),
                  rgba(search_colors::path, actor.crowd.yield ? 0.4F : 1));
    if (actor.crowd.yield)
        drawPathAhead(overlay, surface, actor.walker.position(), actor.crowd.yield->detour,
                      rgba(search_colors::detour));
    const bool hasFailed = actor.hasNoPath();
    if (!actor.order.plannedGoal || actor.control.steering ||
        (!hasFailed && actor.walker.status() != Walker::Status::Walking))
        return;
    const QColor color = hasFailed ? search_colors::rejected : search_colors::path;
    const glm::dvec3 goal = surface.settled(actor.order.goal);
    surface.drawCircle(overlay, goal, 0.7, rgba(color));
    if (isLabelled && hasFailed)
        overlay.labels.push_back({surface.raised(goal, 0.3), "no path", "to here", color});
    else if (actor.order.quarry == nobody)
        overlay.pins.push_back(surface.upright(goal, {0.5, 1.2, 0.5}, rgba(color)));
}

void drawSightLine(Overlay& overlay, const Surface& surface, const SightLine& line)
{
    if (!line.blocker) {
        overlay.lines.push_back({line.from, line.to, rgba(line.isSensed ? search_colors::rival : sightColor),
                                 line.isSensed ? 3.0F : 1.5F});
        return;
    }
    overlay.lines.push_back({line.from, line.blockedAt, rgba(search_colors::rejected), 3});
    drawDashed(overlay, line.blockedAt, line.to, rgba(search_colors::rejected), 1.5F);
    Label label = surface.drawBlocker(overlay, *line.blocker, line.blockedAt, line.prop.empty());
    label.text = "blocked";
    if (!line.prop.empty())
        label.detail = qt(line.prop);
    overlay.labels.push_back(label);
}

void drawSightLines(Overlay& overlay, const Surface& surface, const Decision& decision, int selected)
{
    const bool showsOne = selected >= 0 && !decision.verdicts[selected].lines.empty();
    std::vector<SightLine> drawn;
    for (int index = 0; index < std::ssize(decision.verdicts); ++index) {
        for (const SightLine& line : decision.verdicts[index].lines) {
            if ((!showsOne || index == selected) && std::ranges::count(drawn, line) == 0)
                drawSightLine(overlay, surface, drawn.emplace_back(line));
        }
    }
}

void drawPart(Overlay& overlay, const Surface& surface, const ConditionPart& part, const glm::dvec3& npc)
{
    const glm::vec4 color = rgba(part.holds ? search_colors::rival : search_colors::rejected);
    for (const SightLine& line : part.lines)
        drawSightLine(overlay, surface, line);
    for (const glm::dvec3& point : part.points) {
        surface.drawCircle(overlay, point, 0.9, color);
        if (part.lines.empty())
            surface.drawLine(overlay, npc, point, color, 3);
    }
    if (part.range > 0)
        surface.drawCircle(overlay, npc, std::min(part.range, SenseFields::farthest), color);
    if (const Zone* zone = findNamed(surface.level().zones, part.zone))
        outlineBox(overlay, surface.boundsOf(*zone).min, surface.boundsOf(*zone).max, color);
    for (const ConditionPart& inner : part.parts)
        drawPart(overlay, surface, inner, npc);
}

void drawGhosts(Overlay& overlay, const Surface& surface, const Run& old, const Run& now)
{
    for (EntityId was = 0; was < std::ssize(old.loaded().roles); ++was) {
        const Actor& ghost = old.state().actors[was];
        const Role& role = old.loaded().roles[was];
        const glm::dvec3 place = ghost.walker.position();
        const EntityId id = now.loaded().idOf(role.spawn->name);
        if (!ghost.isPresent)
            continue;
        if (id != nobody && glm::distance(now.state().actors[id].walker.position(), place) < 0.05)
            continue;
        surface.drawBody(overlay,
                         {place, surface.sizeOf(role.agent),
                          headingAt(surface.level(), place, ghost.walker.facing()), rgba(ghostColor, 0.55F)});
        overlay.labels.push_back({surface.raised(place, role.agent.height + 0.2),
                                  "(" + qt(role.spawn->name) + ", old run)",
                                  ghost.machine ? qt(captionOf(*ghost.machine)) : "", ghostColor});
        if (id != nobody)
            surface.drawDashes(overlay, place, now.state().actors[id].walker.position(),
                               rgba(ghostColor, 0.7F), 1);
    }
}

/// Where a recording has everyone, at its latest sample, once the replay has parted from it.
void drawRecordedPlaces(Overlay& overlay, const Surface& surface, const Recording& recording, const Run& now)
{
    const auto next = std::ranges::upper_bound(recording.samples, now.tick(), {}, &Recording::Sample::tick);
    if (next == recording.samples.begin())
        return;
    const Recording::Sample& sample = *std::prev(next);
    for (const auto& [name, place] : sample.positions) {
        const EntityId id = now.loaded().idOf(name);
        const Agent agent = id != nobody ? now.loaded().roles[id].agent : Agent();
        // One who has only walked on since the sample has not parted from it.
        const double walked =
            2 * agent.speed * static_cast<double>(now.tick() - sample.tick) / now.loaded().tickRate;
        if (id != nobody && glm::distance(now.state().actors[id].walker.position(), place) <= walked + 0.05)
            continue;
        surface.drawBody(overlay, {place, surface.sizeOf(agent), 0, rgba(ghostColor, 0.55F)});
        overlay.labels.push_back({surface.raised(place, agent.height + 0.2), "(" + qt(name) + ", recorded)",
                                  QString("at tick %1").arg(sample.tick), ghostColor});
    }
}

} // namespace

QColor heatColor(double share)
{
    // Lightness falls all the way, so the order holds for colour-blind eyes.
    constexpr std::array<glm::vec3, 4> stops{
        {{1.0, 0.93, 0.55}, {0.98, 0.6, 0.25}, {0.8, 0.2, 0.35}, {0.33, 0.07, 0.45}}};
    return colorAlong(stops, share);
}

Overlay drawRun(const Document& document, const RunController& runs, const Insights& insights,
                const Camera& camera, bool isPlayView)
{
    Overlay overlay;
    const Run* run = runs.run();
    if (run == nullptr)
        return overlay;
    const auto surface = surfaceOf(document);
    const Subject& selection = document.selection();
    const bool isPicked = selection.kind == Subject::Kind::Spawn || isInBehavior(selection) ||
                          document.showsGuest() || (insights.shown().reasons && document.group().empty());
    const EntityId selected = isPicked ? runs.watched() : nobody;
    if (insights.heat() != nullptr)
        drawHeat(overlay, *surface, *insights.heat());
    if (const auto& part = insights.pointedPart(); part && selected != nobody) {
        const glm::dvec3& npc = run->state().actors[selected].walker.position();
        overlay.labels.push_back(
            {surface->raised(part->points.empty() ? npc : (npc + part->points.front()) / 2.0, 0.5),
             qt(part->text), qt(part->value), part->holds ? search_colors::rival : search_colors::rejected});
        drawPart(overlay, *surface, *part, npc);
        return overlay;
    }
    drawSenses(overlay, *surface, run->now(), insights.shown(), selected, camera, isPlayView);
    drawHappenings(overlay, *surface, *run, isPlayView);
    if (isPlayView)
        drawEarshots(overlay, *surface, run->now());
    drawLastKnown(overlay, *surface, run->now(), selected);
    if (selected != nobody && insights.decision() != nullptr)
        drawSightLines(overlay, *surface, *insights.decision(),
                       run->loaded().roles[selected].program->findTransition(selection));
    const FigureColors colors(surface->level());
    if (selected != nobody) {
        drawErrand(overlay, *surface, run->now(), selected, colors, true);
        drawMotion(overlay, *surface, run->now(), selected);
    }
    for (const std::string& name : document.group()) {
        if (const EntityId id = run->loaded().idOf(name); id != nobody)
            drawErrand(overlay, *surface, run->now(), id, colors, false);
    }
    if (runs.oldRun() != nullptr)
        drawGhosts(overlay, *surface, *runs.oldRun(), *run);
    else if (runs.recording() != nullptr && runs.difference() && run->tick() >= runs.difference()->tick)
        drawRecordedPlaces(overlay, *surface, *runs.recording(), *run);
    return overlay;
}

} // namespace waywright
