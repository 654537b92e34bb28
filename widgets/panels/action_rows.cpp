#include "widgets/panels/action_rows.h"

#include "core/base/named.h"
#include "core/behavior/compiler.h"
#include "widgets/panels/expression_rules.h"

namespace waywright {
namespace {

/// One of a state's action lists.
struct ActionList {
    Page page;
    Actions State::*member;

    void edit(const QString& step, const std::function<void(Actions&)>& change) const
    {
        page.document.editState(step, page.subject.name, [&](State& state) { change(state.*member); });
    }
};

Argument unchangedAssignment(const std::string& variable)
{
    return {variable, {variable}};
}

/// Empty text leaves the argument out. The short form, with no name, is kept while it is the only argument.
void setArgument(Action& action, const ActionSpec& spec, const std::string& name, const std::string& text)
{
    if (Argument* unnamed = findNamed(action.arguments, "")) {
        if (name == spec.parameters.front().name && !text.empty()) {
            unnamed->value.text = text;
            return;
        }
        unnamed->name = spec.parameters.front().name;
    }
    if (text.empty())
        eraseNamed(action.arguments, name);
    else
        putNamed(action.arguments, {name, {text}});
}

Choices targetsFor(const ParameterSpec& parameter, const Document& document)
{
    Choices targets{{"player", "The player."},
                    {"self", "This NPC."},
                    {"event_sender", "Who raised the event taken last."}};
    if (parameter.accepts(Type::Position))
        targets.insert(targets.end(),
                       {{"event_position", "Where the event taken last happened."},
                        {"last_known_position(player)", "Where it last saw or heard the player."}});
    for (const Variable& variable : document.resolvedBehavior()->variables) {
        if (parameter.accepts(typeOf(variable.value)))
            targets.emplace_back(qt(variable.name), "A variable, which each spawn can set.");
    }
    for (const Spawn& spawn : document.level() != nullptr ? document.level()->spawns : std::vector<Spawn>()) {
        const Choices::value_type member{"nearest('" + qt(spawn.team) + "')", "The nearest of that team."};
        if (!spawn.team.empty() && std::ranges::count(targets, member) == 0)
            targets.push_back(member);
    }
    return targets;
}

void presentArguments(const ActionList& list, const Action& action, std::size_t index, const ActionSpec& spec)
{
    const Page& page = list.page;
    for (const ParameterSpec& parameter : spec.parameters) {
        const Argument* given = findArgument(action, spec, parameter);
        const std::string text = given != nullptr ? given->value.text : "";
        const QString label = qt(parameter.name);
        const auto commit = [list, index, spec, name = parameter.name](const std::string& value) {
            list.edit("Change " + qt(spec.name),
                      [&](Actions& actions) { setArgument(actions[index], spec, name, value); });
        };
        if (parameter.kind == ParameterSpec::Kind::Route) {
            std::vector<std::string> routes = page.document.level() != nullptr
                                                  ? namesOf(page.document.level()->routes)
                                                  : std::vector<std::string>();
            for (const Variable& variable : page.document.resolvedBehavior()->variables) {
                if (typeOf(variable.value) == Type::Text)
                    routes.push_back(variable.name);
            }
            page.form.choice(label, text, routes, commit, "(the spawn's)");
        } else if (parameter.kind == ParameterSpec::Kind::Choice) {
            page.form.choice(label, text.empty() ? parameter.fallback.value_or("") : text, parameter.choices,
                             commit);
        } else {
            const bool takesEntity = parameter.accepts(Type::Entity);
            page.form.text(label, text, commit, rulesFor(parameter, page.document),
                           takesEntity ? RowButtons{{.icon = "down",
                                                     .tip = "Pick a target",
                                                     .menu = targetsFor(parameter, page.document),
                                                     .choose = commit}}
                                       : RowButtons());
        }
        page.form.explain(qt(parameter.summary) +
                          (parameter.unit.empty() ? "" : " In " + qt(parameter.unit) + "."));
    }
}

/// Assignments, and arguments that the action does not know, which can only be removed.
void presentLooseArguments(const ActionList& list, const Action& action, std::size_t index,
                           const ActionSpec* spec)
{
    for (std::size_t place = 0; place < action.arguments.size(); ++place) {
        const Argument& argument = action.arguments[place];
        if (spec != nullptr &&
            (argument.name.empty() ? !spec->parameters.empty()
                                   : findNamed(spec->parameters, argument.name) != nullptr))
            continue;
        const auto commit = [list, index, place](const std::string& value) {
            list.edit("Change Value",
                      [&](Actions& actions) { actions[index].arguments[place].value.text = value; });
        };
        const auto remove = [list, index, place] {
            list.edit("Remove Value", [&](Actions& actions) {
                actions[index].arguments.erase(actions[index].arguments.begin() +
                                               static_cast<std::ptrdiff_t>(place));
            });
        };
        TextRules rules{
            .check = [](const std::string&) { return TextFault{"the action has no such parameter"}; }};
        if (action.name == setAction)
            rules = assignmentRules(argument.name, list.page.document);
        list.page.form.text(qt(argument.name + " ="), argument.value.text, commit, rules,
                            {{"remove", "Remove this value", remove}});
    }
}

RowButton assignmentAdder(const ActionList& list, const Action& action, std::size_t index)
{
    RowButton button{"add", "Set another variable"};
    for (const Variable& variable : list.page.document.resolvedBehavior()->variables) {
        if (findNamed(action.arguments, variable.name) == nullptr)
            button.menu.emplace_back(qt(variable.name), asSentence(describe(typeOf(variable.value))));
    }
    button.choose = [list, index](const std::string& name) {
        list.edit("Set " + qt(name),
                  [&](Actions& actions) { actions[index].arguments.push_back(unchangedAssignment(name)); });
    };
    return button;
}

void presentAction(const ActionList& list, const Action& action, std::size_t index)
{
    RowButtons buttons;
    if (action.name == setAction)
        buttons.push_back(assignmentAdder(list, action, index));
    if (index > 0) {
        buttons.push_back({"up", "Run it earlier", [list, index] {
                               list.edit("Move Action", [&](Actions& actions) {
                                   std::swap(actions[index], actions[index - 1]);
                               });
                           }});
    }
    buttons.push_back({"remove", "Remove this action", [list, index] {
                           list.edit("Remove Action", [&](Actions& actions) {
                               actions.erase(actions.begin() + static_cast<std::ptrdiff_t>(index));
                           });
                       }});
    const ActionSpec* spec = findNamed(list.page.document.vocabulary().actions, action.name);
    list.page.form.item(qt(action.name) +
                            (spec != nullptr || action.name == setAction ? "" : " (no such action)"),
                        std::move(buttons));
    list.page.form.explain(spec != nullptr ? qt(spec->summary) : QString());
    if (spec != nullptr)
        presentArguments(list, action, index, *spec);
    presentLooseArguments(list, action, index, spec);
}

void presentList(const ActionList& list, const Actions& actions, const QString& heading)
{
    RowButton add{"add", "Add an action: " + heading.toLower()};
    for (const ActionSpec& spec : list.page.document.vocabulary().actions) {
        if (!spec.name.empty())
            add.menu.emplace_back(qt(spec.name), qt(spec.summary));
    }
    add.menu.emplace_back(qt(setAction), "Gives variables new values.");
    add.choose = [list](const std::string& name) {
        list.edit("Add " + qt(name),
                  [&](Actions& edited) { edited.push_back(freshAction(name, list.page.document)); });
    };
    list.page.form.heading(heading, {add});
    for (std::size_t index = 0; index < actions.size(); ++index)
        presentAction(list, actions[index], index);
}

} // namespace

void presentActions(const Page& page, const State& state)
{
    const bool isGlobal = page.subject.name.empty();
    presentList({page, &State::enter}, state.enter, isGlobal ? "At the start" : "On enter");
    presentList({page, &State::execute}, state.execute, "Every tick");
    if (!isGlobal)
        presentList({page, &State::exit}, state.exit, "On exit");
}

Action freshAction(const std::string& name, const Document& document)
{
    Action action{name};
    const std::vector<Variable>& variables = document.resolvedBehavior()->variables;
    if (name == setAction) {
        if (!variables.empty())
            action.arguments.push_back(unchangedAssignment(variables.front().name));
        return action;
    }
    for (const ParameterSpec& parameter : findNamed(document.vocabulary().actions, name)->parameters) {
        if (!parameter.fallback && parameter.accepts(Type::Entity))
            action.arguments.push_back({parameter.name, {std::string(playerName)}});
    }
    return action;
}

} // namespace waywright
