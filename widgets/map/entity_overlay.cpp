#include "widgets/map/entity_overlay.h"

#include "core/base/named.h"
#include "core/base/text.h"
#include "core/debugger/run.h"
#include "core/geometry/heading.h"
#include "core/geometry/lattice.h"

#include "core/level/level_places.h"
#include "widgets/document/document.h"
#include "widgets/document/route_watcher.h"
#include "widgets/document/things.h"
#include "widgets/map/link_overlay.h"
#include "widgets/map/marks.h"
#include "widgets/map/place_overlay.h"
#include "widgets/map/prop_overlay.h"
#include "widgets/map/surface.h"
#include "widgets/theme/theme.h"

#include <glm/geometric.hpp>

#include <numbers>

namespace waywright {
namespace {

constexpr glm::dvec3 hover{0, 0.25, 0};
constexpr double pinHeight = 1.1;

void drawLeg(Overlay& overlay, const Surface& surface, const RouteLeg& leg, const QColor& color, float width)
{
    constexpr QRgb unreachableColor = 0xffff2e2e;
    for (std::size_t end = 1; leg.isWalkable && end < leg.points.size(); ++end)
        surface.drawLine(overlay, leg.points[end - 1], leg.points[end], rgba(color, 0.9F), width);
    if (leg.isWalkable)
        return;
    surface.drawDashes(overlay, leg.points[0], leg.points[1], rgba(unreachableColor), 4);
    overlay.labels.push_back({surface.raised(surface.settled((leg.points[0] + leg.points[1]) / 2.0), 0.4),
                              "no way",
                              {},
                              unreachableColor});
}

/// Red is kept for a leg that cannot be walked.
QColor colorOfRouteAt(std::ptrdiff_t index)
{
    constexpr std::array<std::size_t, 6> notRed{0, 2, 3, 4, 5, 6};
    return distinctColor(notRed[index % std::ssize(notRed)]).lighter(115);
}

void markThings(Overlay& overlay, const Surface& surface, const ThingNames& things)
{
    const Level& level = surface.level();
    for (const ThingName& thing : things) {
        if (thing.kind == Subject::Kind::Spawn || level.arrangement.hidden.contains(thing))
            continue;
        if (thing.kind == Subject::Kind::Prop)
            outlineProp(overlay, *findNamed(level.props, thing.name), glm::vec4(1), 2.5F);
        for (const glm::dvec3& point :
             thing.kind != Subject::Kind::Prop ? pointsOf(thing, level) : std::vector<glm::dvec3>())
            surface.drawCircle(overlay, surface.settled(point), 0.6, glm::vec4(1));
    }
}

/// With no `legs`, the way between its waypoints is still being found.
void drawRoute(Overlay& overlay, const Surface& surface, const Route& route,
               const std::vector<RouteLeg>* legs, const QColor& color, bool isStressed, int selectedWaypoint)
{
    for (const RouteLeg& leg : legs != nullptr ? std::span(*legs) : std::span<const RouteLeg>())
        drawLeg(overlay, surface, leg, color, isStressed ? 3.0F : 1.5F);
    const std::size_t count = route.waypoints.size();
    for (std::size_t i = 0; i < count; ++i) {
        const glm::dvec3 at = surface.pointOf(route.waypoints[i].at);
        const bool isSelected = static_cast<int>(i) == selectedWaypoint;
        const double size = pinHeight * (isStressed ? 1.3 : 1);
        overlay.pins.push_back(surface.upright(at, glm::dvec3(0.7, 1, 0.7) * size, rgba(color)));
        if (legs == nullptr && (i + 1 < count || (route.mode == Route::Mode::Loop && count > 2)))
            surface.drawDashes(overlay, at, surface.pointOf(route.waypoints[(i + 1) % count].at),
                               rgba(color, isStressed ? 1 : 0.9F), isStressed ? 3.0F : 2.0F);
        if (isStressed)
            overlay.labels.push_back({surface.raised(at, size), QString::number(i + 1),
                                      i == 0 ? qt(route.name) : "", isSelected ? QColor(Qt::white) : color});
        if (isSelected)
            surface.drawCircle(overlay, at, 0.8, glm::vec4(1));
        if (isStressed)
            surface.drawStalk(overlay, at, rgba(color, 0.7F));
    }
}

/// How far `pixel` is outside the upright capsule that a thing fills on screen.
double missOf(const Camera& camera, const glm::dvec2& pixel, const glm::dvec3& foot, const glm::dvec3& head,
              double width)
{
    const auto bottom = camera.pixelOf(foot);
    const auto top = camera.pixelOf(head);
    if (!bottom || !top)
        return std::numeric_limits<double>::infinity();
    const glm::dvec2 spine = *top - *bottom;
    const double along =
        std::clamp(glm::dot(pixel - *bottom, spine) / std::max(glm::dot(spine, spine), 1e-9), 0.0, 1.0);
    return glm::distance(pixel, *bottom + spine * along) - width / 2 / camera.pixelSizeAt(foot);
}

/// How far `pixel` is from the line that a link takes on screen.
double missOf(const Camera& camera, const glm::dvec2& pixel, const NavLink& link)
{
    const std::vector<glm::dvec3> course = courseOf(link.kind, link.from, link.to);
    double miss = std::numeric_limits<double>::infinity();
    for (std::size_t i = 1; i < course.size(); ++i) {
        const auto from = camera.pixelOf(course[i - 1]);
        if (const auto to = camera.pixelOf(course[i]); from && to)
            miss = std::min(miss, glm::distance(pixel, nearestOnSegment(*from, *to, pixel)));
    }
    return miss;
}

} // namespace

Overlay drawEntities(const Document& document, const Run* run)
{
    Overlay overlay;
    const Level* level = document.level();
    if (level == nullptr) {
        const bool isUnread = std::ranges::any_of(document.problems(), [](const Problem& problem) {
            return problem.code == "unreadable" &&
                   pathOf(problem.error.where.file).parent_path().filename() == "levels";
        });
        overlay.labels.push_back({glm::dvec3(0),
                                  isUnread ? "The level could not be read" : "This project has no level",
                                  isUnread ? "see Problems" : "choose Level > New Level", Qt::white});
        return overlay;
    }
    const auto surface = surfaceOf(document);
    const Subject& selection = document.selection();
    const Spawn* selected =
        selection.kind == Subject::Kind::Spawn ? findNamed(level->spawns, selection.name) : nullptr;
    for (const Route& route : level->routes) {
        if (level->arrangement.hidden.contains({Subject::Kind::Route, route.name}))
            continue;
        const bool isSelected = selection.kind == Subject::Kind::Route && selection.name == route.name;
        drawRoute(overlay, *surface, route, document.routes().legsOf(level->name, route),
                  colorOfRouteAt(&route - level->routes.data()),
                  isSelected || (selected != nullptr && selected->route == route.name),
                  isSelected ? selection.index : -1);
    }
    drawPlaces(overlay, *surface, run, selection);
    markThings(overlay, *surface, document.things());
    surface->drawFixtures(overlay, run != nullptr ? run->state().scenery.get() : nullptr, selection);
    // Labels are placed in order and the last may find no room, so the selected NPC's goes first.
    std::vector<SpawnFigure> figures = figuresOf(document, run);
    const std::string chosen = selected != nullptr     ? selected->name
                               : document.showsGuest() ? document.focus().npc
                                                       : "";
    std::ranges::stable_sort(figures, {},
                             [&](const SpawnFigure& figure) { return figure.spawn->name != chosen; });
    const std::set<std::string_view> group(document.group().begin(), document.group().end());
    const auto others = std::ssize(overlay.labels);
    for (const SpawnFigure& figure : figures)
        drawFigure(overlay, *surface, figure,
                   figure.spawn->name == chosen || group.contains(figure.spawn->name));
    std::ranges::rotate(overlay.labels, overlay.labels.begin() + others);
    return overlay;
}

std::optional<glm::dvec3> placeOfPlayer(const Document& document, const Run* run)
{
    if (run != nullptr)
        return run->state().isPresent(run->state().player)
                   ? std::optional(run->state().actors[run->state().player].walker.position())
                   : std::nullopt;
    const Spawn* spawn =
        document.level() != nullptr ? findNamed(document.level()->spawns, playerName) : nullptr;
    return spawn != nullptr ? std::optional(surfaceOf(document)->pointOf(spawn->at)) : std::nullopt;
}

Subject pickEntity(const Document& document, const Run* run, const ToolInput& input)
{
    const Camera& camera = *input.camera;
    const glm::dvec2& pixel = input.pixel;
    Subject picked;
    const Level* level = document.shownLevel().get();
    const auto surface = surfaceOf(document);
    double nearest = 6; // Pixels of slack, for things that are far away.
    const auto consider = [&](const Subject& subject, const glm::dvec3& foot, const glm::dvec3& size) {
        if (const double miss = missOf(camera, pixel, foot, surface->raised(foot, size.y), size.x);
            miss < nearest && !input.hides(foot) && !level->arrangement.holdsFast(ThingName::of(subject))) {
            nearest = miss;
            picked = subject;
        }
    };
    for (const SpawnFigure& figure : figuresOf(document, run))
        consider({Subject::Kind::Spawn, level->name, figure.spawn->name}, figure.position, figure.size);
    for (const Route& route : level->routes) {
        for (std::size_t i = 0; i < route.waypoints.size(); ++i)
            consider({Subject::Kind::Route, level->name, route.name, static_cast<int>(i)},
                     surface->pointOf(route.waypoints[i].at), {0.7, pinHeight, 0.7});
    }
    for (const NamedPlace& place : placesIn(*level))
        consider({Subject::Kind::Place, level->name, place.name}, surface->pointOf(place.at),
                 {0.5, 0.6, 0.5});
    for (const Seed& seed : level->seeds)
        consider({Subject::Kind::Seed, level->name, seed.name}, seed.at, {0.7, 0.9, 0.7});
    for (const NavLink& link : level->links) {
        consider({Subject::Kind::Link, level->name, link.name, 0}, link.from, {0.9, 0.3, 0.9});
        consider({Subject::Kind::Link, level->name, link.name, 1}, link.to, {0.9, 0.3, 0.9});
    }
    for (const NavLink& link : level->links) {
        if (picked.kind == Subject::Kind::None && missOf(camera, pixel, link) < nearest)
            picked = {Subject::Kind::Link, level->name, link.name};
    }
    return picked;
}

CellBox boundsOf(const Subject& subject, const Document& document, const Run* run)
{
    const auto surface = surfaceOf(document);
    CellBox box;
    if (surface->level().arrangement.hidden.contains(ThingName::of(subject)))
        return box;
    if (subject.kind == Subject::Kind::None) {
        for (const ThingName& thing : document.things())
            box = box.united(boundsOf({thing.kind, document.focus().level, thing.name}, document, run));
    } else if (subject.kind == Subject::Kind::Spawn) {
        for (const SpawnFigure& figure : figuresOf(document, run))
            box = figure.spawn->name == subject.name ? CellBox::ofCell(cellAt(figure.position)) : box;
    } else if (subject.kind == Subject::Kind::Place) {
        box = CellBox::ofCell(cellAt(surface->pointOf(findPlace(*document.level(), subject.name)->at)));
    } else if (subject.kind == Subject::Kind::Zone) {
        box = surface->boundsOf(*findNamed(document.level()->zones, subject.name));
    } else if (subject.kind == Subject::Kind::Route) {
        const auto& waypoints = findNamed(document.level()->routes, subject.name)->waypoints;
        for (int i = 0; i < std::ssize(waypoints); ++i)
            box = subject.index < 0 || subject.index == i
                      ? box.united(CellBox::ofCell(cellAt(surface->pointOf(waypoints[i].at))))
                      : box;
    } else {
        box = surface->boundsOfFixture(subject);
    }
    return box;
}

std::vector<std::string> spawnsWithin(const Document& document, const Run* run, const ToolInput& input,
                                      const QRectF& pixels)
{
    const auto surface = surfaceOf(document);
    std::vector<std::string> names;
    for (const SpawnFigure& figure :
         document.level() != nullptr ? figuresOf(document, run) : std::vector<SpawnFigure>()) {
        if (const auto pixel = input.camera->pixelOf(surface->raised(figure.position, figure.size.y / 2));
            pixel && !input.hides(figure.position) && pixels.contains(pixel->x, pixel->y))
            names.push_back(figure.spawn->name);
    }
    return names;
}

Agent agentOfSelection(const Document& document)
{
    const Subject& selection = document.selection();
    const std::vector<Spawn>& spawns = document.level()->spawns;
    const auto found = std::ranges::find_if(spawns, [&](const Spawn& spawn) {
        return (selection.kind == Subject::Kind::Spawn && spawn.name == selection.name) ||
               (selection.kind == Subject::Kind::Route && spawn.route == selection.name);
    });
    return document.agentOrLevels(found != spawns.end() ? found->agent : "");
}

void drawRing(Overlay& overlay, const glm::dvec3& centre, double radius, const glm::vec4& color)
{
    const int sides = radius > 2 ? 48 : 20;
    const auto at = [&](int side) {
        return glm::vec3(centre + hover * 0.4 + directionOfHeading(360.0 * side / sides) * radius);
    };
    for (int side = 0; side < sides; ++side)
        overlay.lines.push_back({at(side), at(side + 1), color, 2});
}

void drawDashed(Overlay& overlay, const glm::dvec3& from, const glm::dvec3& to, const glm::vec4& color,
                float width, double period)
{
    const int dashes = static_cast<int>(std::clamp(glm::distance(from, to) / period, 1.0, 200.0));
    for (int dash = 0; dash < dashes; ++dash)
        overlay.lines.push_back({glm::mix(from, to, (dash + 0.2) / dashes),
                                 glm::mix(from, to, (dash + 0.8) / dashes), color, width});
}

void outlineBox(Overlay& overlay, const glm::vec3& min, const glm::vec3& max, const glm::vec4& color)
{
    const auto corner = [&](int bits) {
        return glm::mix(min, max, glm::bvec3(bits & 1, bits & 2, bits & 4));
    };
    for (int from = 0; from < 8; ++from) {
        for (const int bit : {1, 2, 4}) {
            if ((from & bit) == 0)
                overlay.lines.push_back({corner(from), corner(from | bit), color, 1.5F});
        }
    }
}

} // namespace waywright
