#include "core/base/named.h"
#include "widgets/panels/declaration_rows.h"
#include "widgets/panels/kind_pages.h"
#include "widgets/panels/page.h"

namespace waywright {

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

void presentRates(const Page& page, const Agent& agent, const AgentEdit& edit)
{
    Form& form = page.form;
    form.number("Turns", agent.turnRate, {Agent::lowestRate, Agent::highestRate, 45, "°/s"},
                set(edit, "Turn Rate", &Agent::turnRate));
    form.check("Gathers speed", agent.acceleration.has_value(),
               [edit, usual = std::max(2 * agent.speed, 1.0)](bool gathers) {
                   set(edit, "Acceleration",
                       &Agent::acceleration)(gathers ? std::optional(usual) : std::nullopt);
               });
    form.explain("Otherwise it starts and stops at once.");
    if (agent.acceleration)
        form.number("Acceleration", *agent.acceleration,
                    {Agent::lowestRate, Agent::highestRate, 1, "units/s²"},
                    set(edit, "Acceleration", &Agent::acceleration));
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
    pagesOf(page.document.traits()).presentBody(page, agent, edit);
    for (const KindPages* kind : allKindPages()) {
        if (std::ranges::any_of(page.document.project().levels, [kind](const auto& entry) {
                return &pagesOf(entry.second->traits()) == kind;
            }))
            kind->presentAbilities(page, agent, edit);
    }
    page.properties(agent.properties, set(edit, "Properties", &Agent::properties));
}

} // namespace waywright
