#include "core/formats/behaviors/behavior_format.h"

#include "core/behavior/state_path.h"
#include "core/formats/behaviors/action_format.h"
#include "core/formats/behaviors/layout_format.h"
#include "core/storage/fields/variable_format.h"

#include <glm/common.hpp>

namespace waywright {
namespace {

/// In an heir, a blank clears what is inherited.
std::vector<Argument> readNamedExpressions(const Field& map)
{
    std::vector<Argument> entries;
    for (const Field& entry : map.entries()) {
        requireExpressionName(entry, "an expression");
        entries.push_back({entry.key(), readArgumentValue(entry.allowingBlank())});
    }
    return entries;
}

Transition readTransition(const Field& item)
{
    item.allowKeys({"name", "to", "when", "event", "for", "cooldown", "delay", "resume", "remove"});
    const bool isRemovedByName = item["remove"].boolean() && item.has("name");
    return {.name = item["name"].text(),
            .to = {(isRemovedByName ? item["to"] : item.required("to")).text(), item["to"].origin()},
            .when = readPhrase(item.has("when") ? item.required("when") : item["when"]),
            .event = item["event"].text(),
            .holdFor = item["for"].number(0, 0, Transition::longestTime),
            .cooldown = item["cooldown"].number(0, 0, Transition::longestTime),
            .delay = item["delay"].number(0, 0, Transition::longestTime),
            .resume = item["resume"].boolean(),
            .removed = item["remove"].boolean(),
            .origin = item.origin()};
}

void noteClearedKeys(const Field& map, State& state)
{
    static const State blank;
    forEachOverridable([&](std::string_view key, auto member) {
        if (map.has(key) && state.*member == blank.*member)
            state.cleared.emplace(key);
    });
}

std::vector<State> readStates(const Field& map);

/// A state's substates, and how it treats them. A behavior has the same keys for its top level.
void readSubstateKeys(const Field& map, State& state)
{
    const auto clearable = [&](std::string_view key) { return map[key].allowingBlank(); };
    const auto amount = [&](std::string_view key) {
        return map[key].isEmpty() ? std::nullopt
                                  : std::optional(map[key].number(0, 0, Transition::longestTime));
    };
    state.isParallel = clearable("parallel").boolean();
    state.selection = static_cast<Selection>(clearable("select").choice(selectionNames));
    state.margin = amount("margin");
    state.leastTime = amount("min_time");
    state.initial = {clearable("initial").text(), map["initial"].origin()};
    state.states = readStates(map["states"]);
}

/// Reads every key that a state can have. The caller has said which of them are allowed.
State readStateKeys(const Field& map, std::string name)
{
    // In an heir, a blank clears what is inherited.
    const auto clearable = [&](std::string_view key) { return map[key].allowingBlank(); };
    State state{.name = std::move(name),
                .note = clearable("note").text(),
                .use = readPhrase(map["use"]),
                .with = readArguments(map["with"]),
                .score = readPhrase(clearable("score")),
                .criteria = readPhrase(clearable("criteria")),
                .next = {clearable("next").text(), map["next"].origin()},
                .resume = clearable("resume").boolean(),
                .isFinal = clearable("final").boolean(),
                .removed = map["remove"].boolean(),
                .properties = readProperties(map),
                .origin = map.keyOrigin()};
    readSubstateKeys(map, state);
    forEachActionList(state, [&](std::string_view key, Actions& actions) {
        for (const Field& item : map[key].items())
            actions.push_back(readAction(item));
    });
    for (const Field& item : map["transitions"].items())
        state.transitions.push_back(readTransition(item));
    if (!state.with.empty() && state.use.empty())
        map["with"].fail("'with' gives the parameters of a library state, so it needs 'use'");
    noteClearedKeys(map, state);
    return state;
}

std::vector<State> readStates(const Field& map)
{
    std::vector<State> states;
    for (const Field& entry : map.entries()) {
        if (const auto fault = faultInStateName(entry.key()))
            throw Error{entry.keyOrigin(), *fault};
        entry.allowKeys({"note",        "use",      "with",      "enter",  "execute",  "steps",
                         "exit",        "score",    "criteria",  "next",   "resume",   "final",
                         "transitions", "parallel", "select",    "margin", "min_time", "initial",
                         "states",      "remove",   "properties"});
        states.push_back(readStateKeys(entry, entry.key()));
    }
    return states;
}

Data writeNamedExpressions(const std::vector<Argument>& entries)
{
    Data map = writeArguments(entries);
    map.isFlow = false;
    return map;
}

Data writeActions(const Actions& actions)
{
    Data list = Data::list();
    for (const Action& action : actions)
        list.append(writeAction(action));
    return list;
}

Data writeTransitions(const std::vector<Transition>& transitions)
{
    Data list = Data::list();
    for (const Transition& transition : transitions) {
        Data map = Data::flowMap();
        map.addUnlessEmpty("name", Data::ofText(transition.name));
        if (!transition.to.empty() || transition.name.empty() || !transition.removed)
            map.add("to", Data::ofText(transition.to.text));
        map.addUnlessEmpty("event", Data::ofText(transition.event))
            .addUnlessEmpty("when", writeExpression(transition.when.text));
        if (transition.holdFor > 0)
            map.add("for", Data::ofNumber(transition.holdFor));
        if (transition.cooldown > 0)
            map.add("cooldown", Data::ofNumber(transition.cooldown));
        if (transition.delay > 0)
            map.add("delay", Data::ofNumber(transition.delay));
        if (transition.resume)
            map.add("resume", Data::ofBoolean(true));
        if (transition.removed)
            map.add("remove", Data::ofBoolean(true));
        list.append(std::move(map));
    }
    return list;
}

Data writeStates(const std::vector<State>& states);

void writeSubstateRule(const State& state, Data& map)
{
    if (state.isParallel || state.cleared.contains("parallel"))
        map.add("parallel", Data::ofBoolean(state.isParallel));
    if (state.selection != Selection::Initial || state.cleared.contains("select"))
        map.add("select",
                Data::ofText(std::string(selectionNames[static_cast<std::size_t>(state.selection)])));
    for (const auto& [key, amount] : {std::pair("margin", state.margin), {"min_time", state.leastTime}}) {
        if (amount || state.cleared.contains(key))
            map.add(key, amount ? Data::ofNumber(*amount) : Data());
    }
}

Data writeStateKeys(const State& state, Data map)
{
    const auto put = [&](const std::string& key, Data value) {
        if (state.cleared.contains(key))
            map.add(key, std::move(value));
        else
            map.addUnlessEmpty(key, std::move(value));
    };
    const auto putFlag = [&](const std::string& key, bool value) {
        if (value || state.cleared.contains(key))
            map.add(key, Data::ofBoolean(value));
    };
    putFlag("remove", state.removed);
    put("note", Data::ofText(state.note));
    put("use", Data::ofText(state.use.text));
    put("with", writeArguments(state.with));
    put("score", writeExpression(state.score.text));
    forEachActionList(state,
                      [&](const char* key, const Actions& actions) { put(key, writeActions(actions)); });
    put("criteria", writeExpression(state.criteria.text));
    put("next", Data::ofText(state.next.text));
    putFlag("resume", state.resume);
    putFlag("final", state.isFinal);
    put("transitions", writeTransitions(state.transitions));
    writeSubstateRule(state, map);
    put("initial", Data::ofText(state.initial.text));
    put("states", writeStates(state.states));
    put("properties", state.properties);
    return map;
}

Data writeStates(const std::vector<State>& states)
{
    Data map = Data::map();
    for (const State& state : states)
        map.add(state.name, writeStateKeys(state, Data::map()));
    return map;
}

} // namespace

Behavior readBehavior(const Field& root, const std::string& fallbackName)
{
    root.allowKeys({"format", "name", "extends", "variables", "perception", "define", "parallel", "select",
                    "margin", "min_time", "initial", "global", "states", "properties", "layout"});
    root["perception"].allowKeys({perceptionKeys.begin(), perceptionKeys.end()});
    root["global"].allowKeys({"note", "enter", "execute", "exit", "transitions"});
    Behavior behavior{.name = root["name"].text(fallbackName),
                      .extends = {root["extends"].text(), root["extends"].origin()},
                      .variables = readVariables(root["variables"]),
                      .perception = readNamedExpressions(root["perception"]),
                      .definitions = readNamedExpressions(root["define"]),
                      .global = readStateKeys(root["global"], {}),
                      .properties = readProperties(root),
                      .layout = readLayout(root["layout"])};
    readSubstateKeys(root, behavior.global);
    behavior.global.initial.text = root["initial"].text(); // Here a blank clears nothing.
    noteClearedKeys(root, behavior.global);
    for (const char* key : {"initial", "properties"})
        behavior.global.cleared.erase(key);
    behavior.global.origin = root.origin();
    return behavior;
}

Data writeBehavior(const Behavior& behavior, Data into)
{
    const State& top = behavior.global;
    State global{.note = top.note,
                 .enter = top.enter,
                 .execute = top.execute,
                 .exit = top.exit,
                 .transitions = top.transitions};
    for (const char* key : {"note", "enter", "execute", "exit"}) {
        if (top.cleared.contains(key))
            global.cleared.emplace(key);
    }

    into.add("name", Data::ofText(behavior.name))
        .addUnlessEmpty("extends", Data::ofText(behavior.extends.text))
        .addUnlessEmpty("variables", writeVariables(behavior.variables))
        .addUnlessEmpty("perception", writeArguments(behavior.perception))
        .addUnlessEmpty("define", writeNamedExpressions(behavior.definitions));
    writeSubstateRule(top, into);
    into.addUnlessEmpty("initial", Data::ofText(behavior.global.initial.text))
        .addUnlessEmpty("global", writeStateKeys(global, Data::map()))
        .addUnlessEmpty("states", writeStates(top.states))
        .addUnlessEmpty("properties", behavior.properties)
        .addUnlessEmpty("layout", writeLayout(behavior.layout));
    return into;
}

LibraryState readLibraryState(const Field& root, const std::string& fallbackName)
{
    root.allowKeys({"format", "name", "parameters", "note", "use", "with", "enter", "execute", "steps",
                    "exit", "criteria", "parallel", "select", "margin", "min_time", "initial", "states",
                    "properties"});
    return {readArguments(root["parameters"]), readStateKeys(root, root["name"].text(fallbackName))};
}

Data writeLibraryState(const LibraryState& shared, Data into)
{
    into.add("name", Data::ofText(shared.state.name))
        .addUnlessEmpty("parameters", writeArguments(shared.parameters));
    return writeStateKeys(shared.state, std::move(into));
}

} // namespace waywright
