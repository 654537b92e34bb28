#include "core/base/named.h"
#include "widgets/panels/declaration_rows.h"
#include "widgets/panels/page.h"
#include "widgets/panels/side_rows.h"

namespace waywright {

namespace {

void presentBodyAmongVoxels(const Page& page, const Agent& agent, const AgentEdit& edit)
{
    Form& form = page.form;
    form.number("Radius", agent.radius, {0, Agent::largestRadius, 0.1, "voxels"},
                set(edit, "Radius", &Agent::radius));
    form.explain("Up to 0.5, it fits through a gap of one voxel.");
    form.number("Height", agent.height, {Agent::lowestHeight, Agent::largestReach, 1, "voxels"},
                set(edit, "Height", &Agent::height));
    form.number("Steps up", agent.stepUp, {0, Agent::largestReach, 1, "voxels"},
                set(edit, "Step", &Agent::stepUp));
    form.number("Drops", agent.drop, {0, Agent::largestReach, 1, "voxels"}, set(edit, "Drop", &Agent::drop));
    form.number("Speed", agent.speed, {0, Agent::highestSpeed, 0.5, "voxels/s"},
                set(edit, "Speed", &Agent::speed));
    // In the order of `Agent::Search`.
    constexpr std::array<std::string_view, 4> searches{"Automatic", "A*", "Funnel", "Any-angle"};
    constexpr std::array notes{
        "Any-angle, unless that line crosses dearer ground.",
        "From cell to cell, in eight directions. It takes no links.",
        "Over the navmesh's polygons, then pulled straight. It weighs costs and takes links.",
        "The shortest line over the navmesh, whatever the ground costs. It takes links."};
    const auto search = static_cast<std::size_t>(agent.search);
    page.choice("Search", searches, search, set(edit, "Search", &Agent::search));
    form.explain("How its NPCs find their way.");
    form.note(notes[search]);
}

void presentBodyOnPlanet(const Page& page, const Agent& agent, const AgentEdit& edit)
{
    Form& form = page.form;
    form.number("Radius", agent.radius, {0, Agent::largestRadius, 0.1}, set(edit, "Radius", &Agent::radius));
    form.explain("How far it keeps from shores and structures, measured at sea level.");
    form.number("Height", agent.height, {Agent::lowestHeight, Agent::largestReach},
                set(edit, "Height", &Agent::height));
    form.number("Speed", agent.speed, {0, Agent::highestSpeed, 0.5, "a second"},
                set(edit, "Speed", &Agent::speed));
    form.note("On a planet it climbs any slope, and takes the cheapest way.");
}

} // namespace

void presentProject(const Page& page)
{
    const Project& project = page.document.project();
    const auto edit = [page](const QString& step, const auto& change) {
        page.document.edit(step, [&](Project& edited) { change(edited.settings); });
    };
    page.introduce("Project");
    page.form.number("Tick rate", project.settings.tickRate,
                     {1, ProjectSettings::highestTickRate, 1, "a second"},
                     set(edit, "Tick Rate", &ProjectSettings::tickRate));
    page.form.explain("How often every NPC thinks and moves.");
    page.form.choice("Start level", project.settings.startLevel, keysOf(project.levels),
                     set(edit, "Start Level", &ProjectSettings::startLevel), "(the first)");
    presentDeclarations(page);
    page.properties(project.settings.properties, set(edit, "Properties", &ProjectSettings::properties));
}

void presentAgent(const Page& page)
{
    const Agent agent = page.document.project().settings.findAgent(page.subject.name).value();
    const AgentEdit edit = [page](const QString& step, const auto& change) {
        page.document.editAgent(step, page.subject.name, change);
    };
    Form& form = page.form;
    page.introduce("Agent: " + qt(agent.name));
    form.note("A body that paths are found for. Each spawn uses one.");
    if (page.document.showsPlanet())
        presentBodyOnPlanet(page, agent, edit);
    else if (page.document.showsSideView())
        presentBodyInSideView(page, agent, edit);
    else
        presentBodyAmongVoxels(page, agent, edit);
    if (std::ranges::any_of(page.document.project().levels,
                            [](const auto& entry) { return entry.second->isSideView; }))
        presentGaitAndWits(page, agent, edit);
    page.properties(agent.properties, set(edit, "Properties", &Agent::properties));
}

} // namespace waywright
