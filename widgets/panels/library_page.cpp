#include "core/behavior/state_path.h"
#include "core/level/library_edits.h"
#include "widgets/panels/action_rows.h"
#include "widgets/panels/expression_rules.h"
#include "widgets/panels/substate_rows.h"

namespace waywright {
namespace {

void editShared(const Page& page, const QString& step, const std::function<void(LibraryState&)>& change)
{
    page.document.edit(step, [&](Project& project) {
        std::shared_ptr<const LibraryState>& slot = project.library.states.at(page.subject.name);
        LibraryState edited = *slot;
        change(edited);
        if (edited != *slot)
            slot = std::make_shared<LibraryState>(std::move(edited));
    });
}

StateEdit editorOfShared(const Page& page, const std::string& path)
{
    return [page, path](const QString& step, const std::function<void(State&)>& change) {
        editShared(page, step, [&](LibraryState& shared) { change(*findState(shared.state, path)); });
    };
}

void presentLibraryParameters(const Page& page, const std::vector<Argument>& parameters)
{
    const auto add = [page, name = unusedName("parameter", namesOf(parameters))] {
        editShared(page, "Add Parameter", [&](LibraryState& shared) {
            shared.parameters.push_back({name, {"1"}});
        });
        page.form.focusOn(qt(name));
    };
    page.form.heading("Parameters", {{"add", "Add a parameter", add}});
    page.form.explain("Use one by its name below. Each state that uses this one can give it another value.");
    for (const Argument& parameter : parameters) {
        const std::string name = parameter.name;
        const auto rename = [page, name](const std::string& typed) {
            page.document.edit("Rename " + qt(name), [&](Project& project) {
                renameLibraryParameter(project, page.subject.name, name, typed);
            });
        };
        const auto commit = [page, name](const std::string& typed) {
            editShared(page, "Change " + qt(name),
                       [&](LibraryState& shared) { findNamed(shared.parameters, name)->value.text = typed; });
        };
        const auto remove = [page, name] {
            page.document.edit("Remove " + qt(name), [&](Project& project) {
                removeLibraryParameter(project, page.subject.name, name);
            });
        };
        const auto check = [](const std::string& typed) {
            return typed.empty() ? std::optional(TextFault{"it needs a default"}) : std::nullopt;
        };
        page.form.beside(name, rename, nameRules(namesOf(parameters), name));
        page.form.text(qt(name), parameter.value.text, commit, {.check = check, .refusesFaults = true},
                       {{"remove", "Remove this parameter", remove}});
        page.form.explain("Its default.");
    }
}

void presentSharedState(const Page& page, const State& state, const std::string& path, bool isOption)
{
    const StateEdit edit = editorOfShared(page, path);
    if (!path.empty())
        page.form.title("Substate " + qt(path));
    if (isOption)
        presentScore(page, state, edit);
    if (!state.states.empty())
        presentSubstateRule(page, state, edit, "Substates");
    presentActions(page, state, edit);
    page.form.heading("Finished");
    page.form.text(
        "When", state.criteria.text,
        [edit](const std::string& text) { set(edit, "Criteria", &State::criteria)(Phrase{text}); },
        conditionRules(state.steps.empty() ? "never" : "its steps are done", page.document));
    for (std::size_t index = 0; index < state.transitions.size(); ++index) {
        const auto commit = [edit, index](const std::string& text) {
            edit("Change Condition", [&](State& edited) { edited.transitions[index].when.text = text; });
        };
        page.form.text("To " + qt(state.transitions[index].to.text), state.transitions[index].when.text,
                       commit, conditionRules("always", page.document));
    }
    for (const State& substate : state.states)
        presentSharedState(page, substate, childPath(path, substate.name), state.chooses());
}

} // namespace

void presentLibraryState(const Page& page)
{
    const LibraryState& shared = *page.document.project().library.states.at(page.subject.name);
    page.introduce("Library state");
    page.form.text("Note", shared.state.note, set(editorOfShared(page, ""), "Note", &State::note));
    presentLibraryParameters(page, shared.parameters);
    page.form.heading("Used by");
    const std::vector<Subject> users = usersOfLibraryState(page.document.project(), page.subject.name);
    if (users.empty())
        page.form.note("Nothing yet. Select a state in a graph, and choose this one under Uses.");
    for (const Subject& user : users)
        page.form.link(qt(user.owner.empty() ? user.name : user.owner + ": " + user.name),
                       [page, user] { page.document.select(user); });
    presentSharedState(page, shared.state, "", false);
}

} // namespace waywright
