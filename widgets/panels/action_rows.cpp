#include "widgets/panels/action_rows.h"

#include "core/base/named.h"
#include "core/base/text.h"
#include "core/behavior/compiler.h"
#include "core/behavior/program.h"
#include "core/level/level_places.h"
#include "widgets/panels/expression_rules.h"

namespace waywright {
namespace {

/// One of a state's action lists.
struct ActionList {
    Page page;
    StateEdit editState;
    Actions State::*member;

    void edit(const QString& step, const std::function<void(Actions&)>& change) const
    {
        editState(step, [&](State& state) { change(state.*member); });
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
                    {"nearest_enemy", "The nearest of another team."},
                    {"event_sender", "Who raised the event taken last."}};
    if (parameter.accepts(Type::Position))
        targets.insert(targets.end(),
                       {{"event_position", "Where the event taken last happened."},
                        {"last_known_position(player)", "Where it last saw or heard the player."},
                        {"team_last_known_position(player)", "Where anyone of its team last did."}});
    for (const auto& [name, type] : document.vocabulary().eventData) {
        if (parameter.accepts(type))
            targets.emplace_back("event." + qt(name), "Carried by the event taken last.");
    }
    const bool isInQuery = document.selection().kind == Subject::Kind::Query;
    if (isInQuery) {
        std::erase_if(targets, [](const auto& target) { return target.first.startsWith("event"); });
        targets.insert(targets.begin(), {qt(targetName), "What the behavior asks about."});
    }
    for (const auto& entry : document.project().queries) {
        if (!isInQuery && parameter.accepts(Type::Position))
            targets.emplace_back("best('" + qt(entry.first) + "')", "The winner of that query.");
    }
    for (const NamedPlace& place :
         document.level() != nullptr ? placesIn(*document.level()) : std::vector<NamedPlace>()) {
        if (parameter.accepts(Type::Position))
            targets.emplace_back("place('" + qt(place.name) + "')", "A place of the level.");
    }
    for (const CompiledVariable& variable : namesInScope(document).variables) {
        if (parameter.accepts(typeOf(variable.initial)) &&
            (!isInQuery || (variable.name != itemName && variable.name != targetName)))
            targets.emplace_back(qt(variable.name), "A variable, which each spawn can set.");
    }
    for (const Spawn& spawn : document.level() != nullptr ? document.level()->spawns : std::vector<Spawn>()) {
        const Choices::value_type member{"nearest('" + qt(spawn.team) + "')", "The nearest of that team."};
        if (!spawn.team.empty() && std::ranges::count(targets, member) == 0)
            targets.push_back(member);
    }
    return targets;
}

/// A place of the map, written as an expression.
RowButtons positionPicker(const Page& page, const Form::Commit<std::string>& commit)
{
    return page.placePicker([commit](const glm::dvec3& place) { commit("[" + formatPoint(place) + "]"); });
}

/// The queries, places or tags that a parameter can name.
Choices wordsFor(const ParameterSpec& parameter, const Document& document)
{
    static const Level none;
    const Level& level = document.level() != nullptr ? *document.level() : none;
    Choices words;
    for (const std::string& word : parameter.kind == ParameterSpec::Kind::Query
                                       ? document.vocabulary().queries
                                   : parameter.kind == ParameterSpec::Kind::Tag ? tagsIn(level)
                                                                                : namesOf(placesIn(level)))
        words.emplace_back(qt(word), QString());
    return words;
}

RowButtons queryOpener(const Page& page, const std::string& name)
{
    if (std::ranges::count(page.document.vocabulary().queries, name) == 0)
        return {};
    return {{"query", "Open its query", [page, name] {
                 page.document.select({Subject::Kind::Query, {}, name});
             }}};
}

} // namespace

void presentArguments(const Page& page, const Action& action, const ActionSpec& spec,
                      const std::function<void(const std::function<void(Action&)>&)>& edit)
{
    for (const ParameterSpec& parameter : spec.parameters) {
        const Argument* given = findArgument(action, spec, parameter);
        const std::string text = given != nullptr ? given->value.text : "";
        const QString label = qt(parameter.name);
        const auto commit = [edit, spec, name = parameter.name](const std::string& value) {
            edit([&](Action& edited) { setArgument(edited, spec, name, value); });
        };
        if (parameter.kind == ParameterSpec::Kind::Route) {
            std::vector<std::string> routes = page.document.level() != nullptr
                                                  ? namesOf(page.document.level()->routes)
                                                  : std::vector<std::string>();
            const Program names = namesInScope(page.document);
            for (const CompiledVariable& variable : names.variables) {
                if (typeOf(variable.initial) == Type::Text)
                    routes.push_back(variable.name);
            }
            if (page.subject.kind == Subject::Kind::LibraryState)
                std::ranges::copy(
                    namesOf(page.document.project().library.states.at(page.subject.name)->parameters),
                    std::back_inserter(routes));
            page.form.choice(label, text, routes, commit, "(the spawn's)");
        } else if (parameter.kind == ParameterSpec::Kind::Choice) {
            page.form.choice(label, text.empty() ? parameter.fallback.value_or("") : text, parameter.choices,
                             commit);
        } else {
            RowButtons buttons =
                parameter.accepts(Type::Position) ? positionPicker(page, commit) : RowButtons();
            if (parameter.accepts(Type::Entity))
                buttons.push_back({.icon = "down",
                                   .tip = "Pick a target",
                                   .menu = targetsFor(parameter, page.document),
                                   .choose = commit});
            if (parameter.kind == ParameterSpec::Kind::Query)
                buttons = queryOpener(page, text);
            if (parameter.kind >= ParameterSpec::Kind::Query)
                buttons.push_back({.icon = "down",
                                   .tip = "Pick one",
                                   .menu = wordsFor(parameter, page.document),
                                   .choose = commit});
            page.form.text(label, text, commit, rulesFor(parameter, page.document), std::move(buttons));
        }
        page.form.explain(qt(parameter.summary) +
                          (parameter.unit.empty() ? "" : " In " + qt(parameter.unit) + "."));
    }
}

namespace {

std::vector<std::string> namesOfData(const Action& action)
{
    std::vector<std::string> names;
    for (const Argument& argument : action.arguments) {
        if (argument.name.starts_with(dataPrefix))
            names.push_back(argument.name.substr(dataPrefix.size()));
    }
    return names;
}

/// Assignments, event data, and arguments that the action does not know, which can only be removed.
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
        RowButtons buttons;
        const bool isDatum = spec != nullptr && spec->raisesEvent && argument.name.starts_with(dataPrefix);
        if (action.name == setAction) {
            rules = assignmentRules(argument.name, list.page.document);
            const Program names = namesInScope(list.page.document);
            if (const CompiledVariable* variable = findNamed(names.variables, argument.name);
                variable != nullptr && typeOf(variable->initial) == Type::Position)
                buttons = positionPicker(list.page, commit);
        } else if (isDatum) {
            rules = expressionRules({}, "a value", list.page.document);
            const std::string name = argument.name.substr(dataPrefix.size());
            const auto rename = [list, index, place](const std::string& typed) {
                list.edit("Rename Data", [&](Actions& actions) {
                    actions[index].arguments[place].name = std::string(dataPrefix) + typed;
                });
            };
            list.page.form.beside(name, rename, nameRules(namesOfData(action), name));
        }
        buttons.push_back({"remove", "Remove this value", remove});
        list.page.form.text(qt(argument.name + " ="), argument.value.text, commit, rules, std::move(buttons));
        if (isDatum)
            list.page.form.explain("Whoever takes the event reads this as event." +
                                   qt(argument.name.substr(dataPrefix.size())));
    }
}

RowButton assignmentAdder(const ActionList& list, const Action& action, std::size_t index)
{
    RowButton button{"add", "Set another variable"};
    for (const CompiledVariable& variable : namesInScope(list.page.document).variables) {
        if (findNamed(action.arguments, variable.name) == nullptr)
            button.menu.emplace_back(qt(variable.name), asSentence(describe(typeOf(variable.initial))));
    }
    button.choose = [list, index](const std::string& name) {
        list.edit("Set " + qt(name),
                  [&](Actions& actions) { actions[index].arguments.push_back(unchangedAssignment(name)); });
    };
    return button;
}

RowButton dataAdder(const ActionList& list, const ActionSpec& spec, std::size_t index)
{
    return {"add", "Send a value with the event", [list, index, first = spec.parameters.front().name] {
                list.edit("Add Data", [&](Actions& actions) {
                    Action& raise = actions[index];
                    if (Argument* unnamed = findNamed(raise.arguments, ""))
                        unnamed->name = first;
                    if (const auto names = namesOfData(raise); names.size() < mostData)
                        raise.arguments.push_back(
                            {std::string(dataPrefix) + unusedName("where", names), {"position_of(self)"}});
                });
            }};
}

void presentAction(const ActionList& list, const Action& action, std::size_t index)
{
    const ActionSpec* spec = findNamed(list.page.document.vocabulary().actions, action.name);
    RowButtons buttons =
        standardQueries().contains(action.name) ? queryOpener(list.page, action.name) : RowButtons();
    if (spec != nullptr && spec->raisesEvent)
        buttons.push_back(dataAdder(list, *spec, index));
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
    list.page.form.item((list.member == &State::steps ? QString("%1. ").arg(index + 1) : QString()) +
                            qt(action.name) +
                            (spec != nullptr || action.name == setAction ? "" : " (no such action)"),
                        std::move(buttons));
    list.page.form.explain(spec != nullptr ? qt(spec->summary) : QString());
    if (spec != nullptr)
        presentArguments(list.page, action, *spec,
                         [list, index, name = action.name](const std::function<void(Action&)>& change) {
                             list.edit("Change " + qt(name),
                                       [&](Actions& actions) { change(actions[index]); });
                         });
    presentLooseArguments(list, action, index, spec);
}

void presentList(const ActionList& list, const Actions& actions, const QString& heading,
                 const QString& tip = {})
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
    list.page.form.explain(tip);
    for (std::size_t index = 0; index < actions.size(); ++index)
        presentAction(list, actions[index], index);
}

} // namespace

void presentActions(const Page& page, const State& state, const StateEdit& edit, bool isGlobal)
{
    presentList({page, edit, &State::enter}, state.enter, isGlobal ? "At the start" : "On enter");
    presentList({page, edit, &State::execute}, state.execute, "Every tick");
    if (!isGlobal || !state.steps.empty())
        presentList({page, edit, &State::steps}, state.steps, "Steps",
                    "One after another, each until it succeeds. The last finishes the state; after a "
                    "failure, step_failed holds.");
    if (!isGlobal)
        presentList({page, edit, &State::exit}, state.exit, "On exit");
}

Action freshAction(const std::string& name, const Document& document)
{
    Action action{name};
    const std::vector<CompiledVariable> variables = namesInScope(document).variables;
    if (name == setAction) {
        if (!variables.empty())
            action.arguments.push_back(unchangedAssignment(variables.front().name));
        return action;
    }
    for (const ParameterSpec& parameter : findNamed(document.vocabulary().actions, name)->parameters) {
        if (!parameter.fallback && parameter.accepts(Type::Entity))
            action.arguments.push_back({parameter.name, {std::string(playerName)}});
        if (const auto& queries = document.project().queries;
            parameter.kind == ParameterSpec::Kind::Query && !queries.empty())
            action.arguments.push_back({parameter.name, {queries.begin()->first}});
    }
    return action;
}

} // namespace waywright
