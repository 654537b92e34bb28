#include "widgets/panels/sharing_rows.h"

#include "core/behavior/state_path.h"
#include "core/level/library_edits.h"

namespace waywright {
namespace {

const State* ownStateOf(const Page& page)
{
    return findState(page.document.project().findBehavior(page.subject.owner)->global, page.subject.name);
}

void revertKey(State& state, const State& inherited, const std::string& key)
{
    forEachOverridable([&](std::string_view each, auto member) {
        if (each == key)
            state.*member = inherited.*member;
    });
    if (key == "transitions")
        state.transitions = inherited.transitions;
    for (const State& child : inherited.states) {
        if (key == "states" && findNamed(state.states, child.name) == nullptr)
            state.states.push_back(child);
    }
}

} // namespace

void presentLibraryUse(const Page& page)
{
    const auto& library = page.document.project().library.states;
    const State* own = ownStateOf(page);
    const std::string used = own != nullptr ? own->use.text : "";
    const auto edit = [page](const QString& step, const auto& change, const auto&... more) {
        page.document.edit(
            step, [&](Project& project) { change(project, page.subject.owner, page.subject.name, more...); });
    };
    page.form.heading("Library");
    page.form.choice(
        "Uses", used, keysOf(library),
        [edit, used](const std::string& name) {
            if (name != used)
                edit("Use Library State", useLibraryState, name);
        },
        "(its own actions)");
    page.form.explain("Takes the actions, criteria and substates of a state that NPC types share.");
    if (const auto shared = library.find(used); shared != library.end()) {
        for (const Argument& parameter : shared->second->parameters) {
            const Argument* given = findNamed(own->with, parameter.name);
            page.form.text(qt(parameter.name), given != nullptr ? given->value.text : "",
                           [edit, name = parameter.name](const std::string& text) {
                               edit("Change " + qt(name), setLibraryArgument, Argument{name, {text}});
                           },
                           {.placeholder = qt(parameter.value.text)});
        }
        page.form.link(QString("Open '%1' in the library").arg(qt(used)), [page, used] {
            page.document.select({Subject::Kind::LibraryState, {}, used});
        });
    }
    page.form.link(used.empty() ? "Share this state in the library"
                                : QString("Apply its overrides to '%1', for all who use it").arg(qt(used)),
                   [edit] { edit("Share State", shareState); });
}

void presentOverriddenParts(const Page& page, const State& state)
{
    static const std::map<std::string, QString> shownAs{
        {"enter", "On enter"},         {"execute", "Every tick"},   {"exit", "On exit"},
        {"criteria", "Finished when"}, {"next", "Then go to"},      {"states", "Removed states"},
        {"initial", "Initial state"},  {"parallel", "All at once"}, {"select", "Choice by score"},
        {"min_time", "Least time"}};
    const auto inherited = inheritedState(page.document.project(), page.subject.owner, page.subject.name);
    if (!inherited)
        return;
    const State* own = ownStateOf(page);
    const std::vector<std::string> keys =
        overriddenKeys(state, *inherited, own != nullptr && !own->use.empty());
    if (!keys.empty())
        page.form.heading("Overridden here");
    for (const std::string& key : keys) {
        const auto revert = [page, key, inherited] {
            page.document.editState("Revert Override", page.subject.name,
                                    [&](State& edited) { revertKey(edited, *inherited, key); });
        };
        page.form.item(shownAs.contains(key) ? shownAs.at(key) : asSentence(key),
                       {{"undo", "Revert to what is inherited", revert}});
    }
}

} // namespace waywright
