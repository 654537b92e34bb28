#include "core/base/named.h"
#include "core/base/text.h"
#include "core/level/places.h"
#include "core/simulation/world_state.h"
#include "widgets/panels/kind_pages.h"
#include "widgets/panels/live_rows.h"

namespace waywright {
namespace {

void presentOverrides(const Page& page, const Spawn& spawn)
{
    const Behavior* behavior = page.document.resolvedBehavior();
    std::vector<Variable> variables{{"health", Actor().health}};
    if (behavior != nullptr && behavior->name == spawn.behavior)
        variables = behavior->variables;
    for (const Variable& own : spawn.variables) {
        if (findNamed(variables, own.name) == nullptr)
            variables.push_back(own);
    }
    const auto edit = editorOf(page, &Level::spawns);
    page.form.heading("Starting values");
    for (const Variable& variable : variables) {
        const Variable* own = findNamed(spawn.variables, variable.name);
        const auto change = [edit, name = variable.name](const Literal& value) {
            edit("Override " + qt(name), [&](Spawn& edited) { putNamed(edited.variables, {name, value}); });
        };
        const auto revert = [edit, name = variable.name] {
            edit("Revert " + qt(name), [&](Spawn& edited) { eraseNamed(edited.variables, name); });
        };
        page.literalInLevel(qt(variable.name), own != nullptr ? own->value : variable.value, change,
                            own != nullptr ? RowButtons{{"undo", "Use the behavior's value again", revert}}
                                           : RowButtons());
    }
}

void presentWaypoint(const Page& page, const Route& route)
{
    const int index = page.subject.index;
    const Waypoint& waypoint = route.waypoints[index];
    const auto edit = [editRoute = editorOf(page, &Level::routes), index](const QString& step,
                                                                          const auto& change) {
        editRoute(step, [&](Route& edited) { change(edited.waypoints[index]); });
    };
    Form& form = page.form;
    form.heading(QString("Waypoint %1 of %2").arg(index + 1).arg(route.waypoints.size()));
    page.place("Position", waypoint.at, set(edit, "Position", &Waypoint::at));
    form.number("Waits", waypoint.wait, {0, Transition::longestTime, 0.5, "s"},
                set(edit, "Wait", &Waypoint::wait));
    form.text("Raises", waypoint.event, set(edit, "Event", &Waypoint::event), {.placeholder = "no event"});
    form.explain("An event that the NPC gets when it arrives here.");
    form.check("Turns", waypoint.face.has_value(), [edit](bool turns) {
        set(edit, "Facing", &Waypoint::face)(turns ? std::optional(0.0) : std::nullopt);
    });
    form.explain("Whether the NPC turns to face one way while it waits here.");
    if (waypoint.face)
        page.facing(*waypoint.face, set(edit, "Facing", &Waypoint::face));
}

} // namespace

void presentLevel(const Page& page)
{
    const Level& level = *page.document.level();
    const auto edit = [page](const QString& step, const auto& change) {
        page.document.editLevel(step, change);
    };
    page.introduce(pagesOf(level.traits()).title());
    page.form.choice("Agent", level.agent, namesOf(page.document.project().settings.allAgents()),
                     set(edit, "Agent", &Level::agent));
    page.form.explain("For spawns and searches that name no agent of their own.");
    pagesOf(level.traits()).presentGround(page);
    if (level.source) {
        page.form.readOnly("Source", qt(textOf(pathOf(level.source->file).filename())));
        page.form.explain(qt(level.source->file));
    }
    page.properties(level.properties, set(edit, "Properties", &Level::properties));
    page.problems();
}

void presentMaterial(const Page& page)
{
    const Material& material = *findNamed(page.document.level()->materials, page.subject.name);
    const auto edit = editorOf(page, &Level::materials);
    page.introduce("Material");
    page.form.color("Colour", material.color, set(edit, "Colour", &Material::color));
    const auto editShades = [page, family = std::string(familyNameOf(material))](const QString& step,
                                                                                 const auto& change) {
        page.document.editLevel(step, [&](Level& level) {
            for (Material& shade : level.materials) {
                if (familyNameOf(shade) == family)
                    change(shade);
            }
        });
    };
    if (const auto shades =
            std::ranges::count(page.document.level()->materials, familyNameOf(material), familyNameOf);
        shades > 1)
        page.form.note(QString("One of %1 shades of a texture. They share what follows.").arg(shades));
    page.form.check("Walkable", material.walkable, set(editShades, "Walkability", &Material::walkable));
    page.form.explain("Whether an NPC can stand on top of it.");
    page.form.number("Cost", material.cost, {Material::lowestCost, Material::highestCost, 0.5, "×"},
                     set(editShades, "Cost", &Material::cost));
    page.form.explain("Multiplies the length of a move onto it. Paths prefer cheap ground.");
    page.properties(material.properties, set(editShades, "Properties", &Material::properties));
}

void presentSpawn(const Page& page)
{
    const Project& project = page.document.project();
    const Level& level = *page.document.level();
    const Spawn& spawn = *findNamed(level.spawns, page.subject.name);
    const auto edit = editorOf(page, &Level::spawns);
    Form& form = page.form;
    page.introduce(spawn.isPlayer() ? "Player" : "NPC");
    if (!spawn.isPlayer() || !spawn.behavior.empty())
        form.choice("Behavior", spawn.behavior, keysOf(project.library.behaviors),
                    set(edit, "Behavior", &Spawn::behavior), "(none)");
    presentLiveValues(page);
    form.heading("Spawn");
    page.place("Position", spawn.at, set(edit, "Position", &Spawn::at));
    page.facing(spawn.facing, set(edit, "Facing", &Spawn::facing));
    form.choice("Route", spawn.route, namesOf(level.routes), set(edit, "Route", &Spawn::route), "(none)");
    form.explain("The player walks it from the start; an NPC, in a state with the action follow_route.");
    if (const Route* route = findNamed(level.routes, spawn.route)) {
        const double count = std::max(1.0, static_cast<double>(route->waypoints.size()));
        form.number("First waypoint", spawn.firstWaypoint, {.lowest = 1, .highest = count, .isWhole = true},
                    set(edit, "First Waypoint", &Spawn::firstWaypoint));
    }
    form.choice("Agent", spawn.agent, namesOf(project.settings.allAgents()),
                set(edit, "Agent", &Spawn::agent), "(the level's)");
    form.explain("Its size, reach and speed.");
    form.text("Team", spawn.team, set(edit, "Team", &Spawn::team), {.placeholder = "none"});
    presentOverrides(page, spawn);
    page.properties(spawn.properties, set(edit, "Properties", &Spawn::properties));
    page.problems();
}

void presentRoute(const Page& page)
{
    const Level& level = *page.document.level();
    const Route& route = *findNamed(level.routes, page.subject.name);
    const auto edit = editorOf(page, &Level::routes);
    page.introduce("Route");
    page.choice("Walked", Route::modeNames, static_cast<std::size_t>(route.mode),
                set(edit, "Route Mode", &Route::mode));
    if (page.subject.index >= 0)
        presentWaypoint(page, route);
    page.form.heading("Waypoints");
    for (int i = 0; i < std::ssize(route.waypoints); ++i) {
        Subject waypoint = page.subject;
        waypoint.index = i;
        const std::string place = describePoint(level, worldPointOf(level, route.waypoints[i].at));
        page.form.link(QString("%1.  %2").arg(i + 1).arg(qt(place)),
                       [page, waypoint] { page.document.select(waypoint); });
    }
    page.form.note("The Route tool (R) adds a waypoint after the selected one.");
    page.properties(route.properties, set(edit, "Properties", &Route::properties));
    page.problems();
}

} // namespace waywright
