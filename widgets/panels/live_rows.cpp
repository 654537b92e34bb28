#include "widgets/panels/live_rows.h"

#include "core/base/text.h"
#include "core/debugger/scenarios/scenario_checks.h"
#include "core/level/places.h"
#include "widgets/timeline/run_controller.h"

namespace waywright {
namespace {

void giveAndShow(const Page& page, Input input)
{
    input.actor = page.subject.name;
    page.runs.give({std::move(input)});
    if (!page.runs.isPlaying())
        page.runs.stepBy(1);
}

void presentLiveValue(const Page& page, const std::string& name, const Literal& value)
{
    page.literalInLevel(qt(name), roundedLiteral(value),
                        [page, name](const Literal& typed) {
                            giveAndShow(page, {.kind = Input::Kind::Set, .name = name, .value = typed});
                        },
                        {{"watch", "Plot it in the timeline", [page, name] {
                              page.document.debugging().add({page.subject.name, name});
                          }}});
    page.form.explain(
        "Type a value to set it on the next tick. The run records that; the project does not change.");
}

RowButtons eventButton(const Page& page, const Program* program)
{
    Choices events;
    for (const std::string& event : eventsAwaited(program, *page.runs.run()->loaded().level))
        events.emplace_back(qt(event), "It arrives on the next tick. Doors hear it too.");
    if (events.empty())
        return {};
    return {{.icon = "event",
             .tip = "Send it an event",
             .menu = events,
             .choose = [page](const std::string& event) {
                 giveAndShow(page, {.kind = Input::Kind::Tell, .name = event});
             }}};
}

} // namespace

void presentLiveValues(const Page& page)
{
    const Run* run = page.runs.run();
    const EntityId id = run != nullptr ? run->loaded().idOf(page.subject.name) : nobody;
    if (id == nobody || !run->state().isPresent(id))
        return;
    const Actor& actor = run->state().actors[id];
    const Role& role = run->loaded().roles[id];
    page.form.heading("In this run", eventButton(page, role.program.get()));
    page.form.readOnly("At", qt(describePoint(*run->loaded().level, actor.walker.footing())));
    const std::vector<int> leaves = role.program ? actor.machine->leaves() : std::vector<int>();
    for (const int leaf : leaves)
        page.form.readOnly(leaf == leaves.front() ? "State" : "and", qt(role.program->statePaths[leaf]));
    if (role.health == nullptr && run->loaded().knowsHealthOf(id))
        presentLiveValue(page, "health", actor.health);
    for (const CompiledVariable& variable :
         role.program ? std::span(role.program->variables) : std::span<const CompiledVariable>())
        presentLiveValue(page, variable.name, run->loaded().literalOf(actor.machine->variable(variable)));
}

} // namespace waywright
