#include "widgets/panels/knowledge_rows.h"

#include "core/behavior/inheritance.h"
#include "core/behavior/tokens.h"
#include "core/level/project_edits.h"
#include "core/simulation/standard_vocabulary.h"
#include "widgets/panels/expression_rules.h"

namespace waywright {
namespace {

std::vector<std::string> declaredNamesOf(const Behavior& behavior)
{
    std::vector<std::string> names = namesOf(behavior.variables);
    std::ranges::copy(namesOf(behavior.definitions), std::back_inserter(names));
    return names;
}

/// Makes the label of the next row a field that renames a variable, or a named expression.
void offerRenaming(const Page& page, const std::string& name, bool mayBeOfTeam)
{
    const auto rename = [page, name](const std::string& typed) {
        page.document.edit("Rename " + qt(name), [&](Project& project) {
            renameVariable(project, page.subject.owner, name, typed);
        });
    };
    page.form.beside(name, rename,
                     nameRules(declaredNamesOf(*page.document.resolvedBehavior()), name, mayBeOfTeam));
}

void presentVariable(const Page& page, const Variable& variable, bool isInherited)
{
    Document& document = page.document;
    const std::string name = variable.name;
    const auto commit = [&document, name](const Literal& value) {
        document.editBehavior("Change " + qt(name), [&](Behavior& behavior) {
            findNamed(behavior.variables, name)->value = value;
        });
    };
    const auto remove = [page, name] {
        page.document.edit("Remove " + qt(name),
                           [&](Project& project) { removeVariable(project, page.subject.owner, name); });
    };
    RowButtons buttons = typeOf(variable.value) == Type::Position ? page.placePicker(commit) : RowButtons();
    if (findNamed(document.project().findBehavior(page.subject.owner)->variables, name) != nullptr)
        buttons.push_back({isInherited ? "undo" : "remove",
                           isInherited ? "Use the inherited value again" : "Remove this variable", remove});
    offerRenaming(page, name, true);
    page.literal(qt(name), variable.value, commit, buttons);
}

void presentVariables(const Page& page, const Behavior& inherited, bool areOfTeam)
{
    const auto add = [&document = page.document, &form = page.form, areOfTeam](Type type) {
        const std::string name = unusedName(std::string(areOfTeam ? teamPrefix : "") + "variable",
                                            declaredNamesOf(*document.resolvedBehavior()));
        document.editBehavior("Add Variable", [&](Behavior& edited) {
            edited.variables.push_back({name, blankLiteral(type)});
        });
        form.focusOn(qt(name));
    };
    page.form.heading(areOfTeam ? "Team variables" : "Variables",
                      {typeChooser(areOfTeam ? "Add a team variable" : "Add a variable", add)});
    page.form.explain(
        areOfTeam
            ? "One value for a whole team: what one member sets, all read. Each name starts with 'team.'"
            : "Each NPC has its own.");
    for (const Variable& variable : page.document.resolvedBehavior()->variables) {
        if (isTeamVariableName(variable.name) == areOfTeam)
            presentVariable(page, variable, findNamed(inherited.variables, variable.name) != nullptr);
    }
}

/// Empty text takes the entry away.
Form::Commit<std::string> entrySetter(Document& document, std::vector<Argument> Behavior::*list,
                                      const std::string& name)
{
    return [&document, list, name](const std::string& text) {
        document.editBehavior("Change " + qt(name), [&](Behavior& edited) {
            if (text.empty())
                eraseNamed(edited.*list, name);
            else
                putNamed(edited.*list, {name, {text}});
        });
    };
}

void presentDefinitions(const Page& page)
{
    Document& document = page.document;
    const auto add = [&document, &form = page.form] {
        const std::string name = unusedName("expression", declaredNamesOf(*document.resolvedBehavior()));
        entrySetter(document, &Behavior::definitions, name)("true");
        form.focusOn(qt(name));
    };
    page.form.heading("Named expressions", {{"add", "Add a named expression", add}});
    page.form.explain(
        "Write a test once, and use its name in any state. It is worked out each time that it is used.");
    for (const Argument& definition : document.resolvedBehavior()->definitions) {
        const auto commit = entrySetter(document, &Behavior::definitions, definition.name);
        offerRenaming(page, definition.name, false);
        page.form.text(qt(definition.name), definition.value.text, commit, expressionRules({}, {}, document),
                       {{"remove", "Remove this expression", [commit] { commit(""); }}});
    }
}

QString usualValueOf(std::string_view key)
{
    for (const SenseSpec& sense : standardVocabulary().senses) {
        if (const auto found = std::ranges::find(sense.parameters, key, &ParameterSpec::perceptionKey);
            found != sense.parameters.end())
            return qt(found->fallback.value_or("") + " " + found->unit);
    }
    return {};
}

void presentPerception(const Page& page)
{
    // In the order of `perceptionKeys`.
    static const Choices rows{{"Sight range", "How far it sees."},
                              {"Field of view", "How wide it sees, in degrees."},
                              {"Rise", "Seconds in which awareness fills, at arm's length."},
                              {"Decay", "Seconds in which awareness drains."},
                              {"Hearing", "How far it hears steps."}};
    page.form.heading("Perception");
    page.form.explain("What can_see, awareness, can_hear and the like use where a call leaves it out.");
    for (std::size_t index = 0; index < perceptionKeys.size(); ++index) {
        const std::string key(perceptionKeys[index]);
        const Argument* entry = findNamed(page.document.resolvedBehavior()->perception, key);
        const auto& [label, tip] = rows[static_cast<Choices::size_type>(index)];
        page.form.text(label, entry != nullptr ? entry->value.text : "",
                       entrySetter(page.document, &Behavior::perception, key),
                       expressionRules(Type::Number, usualValueOf(key), page.document));
        page.form.explain(tip);
    }
}

} // namespace

void presentKnowledge(const Page& page)
{
    const Project& project = page.document.project();
    const Behavior inherited = inheritedBy(*project.findBehavior(page.subject.owner), project.library);
    presentVariables(page, inherited, false);
    presentVariables(page, inherited, true);
    presentDefinitions(page);
    presentPerception(page);
}

} // namespace waywright
