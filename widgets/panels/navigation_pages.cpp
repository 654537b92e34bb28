#include "core/base/text.h"
#include "widgets/panels/page.h"

namespace waywright {
namespace {

template <typename Edit, typename Owner>
Form::Commit<glm::dvec3> setPlace(const Edit& edit, glm::dvec3 Owner::*member)
{
    return [change = set(edit, "Position", member)](const glm::dvec3& at) {
        change(glm::clamp(at, glm::dvec3(VoxelMap::limits.min), glm::dvec3(VoxelMap::limits.max)));
    };
}

void presentUsers(const Page& page, const NavLink& link)
{
    const auto edit = editorOf(page, &Level::links);
    Choices others;
    for (const Agent& agent : page.document.project().settings.allAgents()) {
        if (std::ranges::count(link.agents, agent.name) == 0)
            others.emplace_back(qt(agent.name), QString());
    }
    const auto add = [edit](const std::string& agent) {
        edit("Change Agents", [&](NavLink& edited) { edited.agents.push_back(agent); });
    };
    page.form.heading("Used by", others.empty() ? RowButtons()
                                                : RowButtons{{.icon = "add",
                                                              .tip = "Choose an agent that may use it",
                                                              .menu = others,
                                                              .choose = add}});
    if (link.agents.empty())
        page.form.note("Every agent. Add some to keep it to those.");
    for (const std::string& agent : link.agents) {
        const auto remove = [edit, agent] {
            edit("Change Agents", [&](NavLink& edited) { std::erase(edited.agents, agent); });
        };
        page.form.item(qt(agent), {{"remove", "Remove this agent", remove}});
    }
}

} // namespace

void presentLink(const Page& page)
{
    const NavLink& link = *findNamed(page.document.level()->links, page.subject.name);
    const auto edit = editorOf(page, &Level::links);
    const double length = lengthAlong(link.kind, link.from, link.to);
    Form& form = page.form;
    page.introduce("Link");
    page.choice("Kind", std::span(NavLink::kindNames).first(static_cast<std::size_t>(NavLink::Kind::Ledge)),
                static_cast<std::size_t>(link.kind), set(edit, "Kind", &NavLink::kind));
    form.point("From", link.from, setPlace(edit, &NavLink::from));
    form.point("To", link.to, setPlace(edit, &NavLink::to));
    form.check("Both ways", link.isTwoWay, set(edit, "Direction", &NavLink::isTwoWay));
    if (!link.isTwoWay)
        form.link("Turn it round", [edit] {
            edit("Turn Link Round", [](NavLink& edited) { std::swap(edited.from, edited.to); });
        });
    form.check("Own cost", link.cost.has_value(), [edit, length](bool hasOwn) {
        set(edit, "Cost", &NavLink::cost)(hasOwn ? std::optional(std::round(length)) : std::nullopt);
    });
    form.explain("Otherwise it costs its length, and a teleport nothing.");
    if (link.cost)
        form.number("Cost", *link.cost, {0, NavLink::highestCost}, set(edit, "Cost", &NavLink::cost));
    else
        form.readOnly("Cost", qt(formatRounded(length)));
    form.explain("Walking one unit of plain ground costs 1.");
    presentUsers(page, link);
    page.properties(link.properties, set(edit, "Properties", &NavLink::properties));
    page.problems();
}

void presentSeed(const Page& page)
{
    const Seed& seed = *findNamed(page.document.level()->seeds, page.subject.name);
    page.introduce("Seed");
    page.form.point("Position", seed.at, setPlace(editorOf(page, &Level::seeds), &Seed::at));
    page.form.note("The navmesh keeps only the ground that a seed or a spawn can reach. Put a seed wherever "
                   "your game brings in NPCs of its own.");
    page.problems();
}

} // namespace waywright
