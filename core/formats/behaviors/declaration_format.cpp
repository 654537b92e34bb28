#include "core/formats/behaviors/declaration_format.h"

#include "core/behavior/tokens.h"
#include "core/storage/fields/variable_format.h"

#include <fmt/core.h>

namespace waywright {
namespace {

void requireUsableName(const Field& entry)
{
    if (!isVariableName(entry.key()) || entry.key() == setAction)
        throw Error{
            entry.keyOrigin(),
            fmt::format("'{}' cannot be declared; use letters, digits and '_', starting with a letter",
                        entry.key())};
}

std::vector<ParameterSpec> readParameters(const Field& map)
{
    std::vector<ParameterSpec> parameters;
    for (const Field& entry : map.entries()) {
        requireUsableName(entry);
        entry.allowKeys({"type", "summary", "default", "unit", "min", "max", "choices"});
        ParameterSpec parameter{
            entry.key(), static_cast<ParameterSpec::Kind>(entry["type"].choice(ParameterSpec::kindNames)),
            entry["summary"].text()};
        if (entry.has("default"))
            parameter.fallback = entry["default"].text();
        parameter.unit = entry["unit"].text();
        const double any = parameter.highest;
        parameter.lowest = entry["min"].number(-any, -any, any);
        parameter.highest = entry["max"].number(any, -any, any);
        for (const Field& choice : entry["choices"].items())
            parameter.choices.push_back(choice.text());
        parameters.push_back(std::move(parameter));
    }
    if (parameters.size() > mostParameters)
        map.fail(fmt::format("an action or a sense has at most {} parameters", mostParameters));
    return parameters;
}

} // namespace

Data listOfTexts(const std::vector<std::string>& texts)
{
    Data list = Data::flowList();
    for (const std::string& text : texts)
        list.append(Data::ofText(text));
    return list;
}

Data writeParameters(const std::vector<ParameterSpec>& parameters)
{
    Data map = Data::map();
    for (const ParameterSpec& parameter : parameters) {
        Data entry = Data::flowMap().add(
            "type",
            Data::ofText(std::string(ParameterSpec::kindNames[static_cast<std::size_t>(parameter.kind)])));
        if (parameter.fallback)
            entry.add("default", {.kind = Data::Kind::Scalar,
                                  .isText = parameter.takesWords() || *parameter.fallback == "null",
                                  .text = *parameter.fallback});
        entry.addUnlessEmpty("unit", Data::ofText(parameter.unit));
        for (const auto& [key, bound] : {std::pair("min", parameter.lowest), {"max", parameter.highest}}) {
            if (std::isfinite(bound))
                entry.add(key, Data::ofNumber(bound));
        }
        map.add(parameter.name, entry.addUnlessEmpty("choices", listOfTexts(parameter.choices))
                                    .addUnlessEmpty("summary", Data::ofText(parameter.summary)));
    }
    return map;
}

void readDeclarations(const Field& root, ProjectSettings& settings)
{
    for (const Field& entry : root["actions"].entries()) {
        requireUsableName(entry);
        entry.allowKeys({"summary", "parameters"});
        settings.actions.push_back(
            {entry.key(), entry["summary"].text(), readParameters(entry["parameters"])});
    }
    for (const Field& entry : root["senses"].entries()) {
        requireUsableName(entry);
        entry.allowKeys({"summary", "value", "parameters"});
        settings.senses.push_back({entry.key(), entry["summary"].text(), readParameters(entry["parameters"]),
                                   readLiteral(entry.required("value")), entry["value"].origin()});
    }
    for (const Field& item : root["events"].items())
        settings.events.push_back(item.text());
    for (const Field& entry : root["event_data"].entries())
        requireUsableName(entry);
    settings.eventData = readVariables(root["event_data"]);
}

void writeDeclarations(const ProjectSettings& settings, Data& into)
{
    const auto common = [](const auto& declared) {
        return Data::map()
            .addUnlessEmpty("summary", Data::ofText(declared.summary))
            .addUnlessEmpty("parameters", writeParameters(declared.parameters));
    };
    Data actions = Data::map();
    for (const ActionSpec& action : settings.actions)
        actions.add(action.name, common(action));
    Data senses = Data::map();
    for (const DeclaredSense& sense : settings.senses)
        senses.add(sense.name, common(sense).add("value", writeLiteral(sense.value)));
    into.addUnlessEmpty("actions", std::move(actions))
        .addUnlessEmpty("senses", std::move(senses))
        .addUnlessEmpty("events", listOfTexts(settings.events))
        .addUnlessEmpty("event_data", writeVariables(settings.eventData));
}

} // namespace waywright
