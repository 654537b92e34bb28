#include "core/formats/behaviors/action_format.h"

#include "core/base/text.h"
#include "core/behavior/tokens.h"

#include <fmt/core.h>

namespace waywright {
namespace {

std::vector<Argument> readActionArguments(const Field& call)
{
    std::vector<Argument> arguments;
    for (const Field& entry : call.entries()) {
        if (entry.key() != "data" || entry.data().kind != Data::Kind::Map) {
            arguments.push_back({entry.key(), readArgumentValue(entry)});
            continue;
        }
        for (const Field& datum : entry.entries()) {
            requireExpressionName(datum, "an event's data");
            arguments.push_back({std::string(dataPrefix) + datum.key(), readArgumentValue(datum)});
        }
    }
    return arguments;
}

} // namespace

Phrase readPhrase(const Field& field)
{
    return {std::string(trimmed(field.text())), field.origin()};
}

Phrase readArgumentValue(const Field& field)
{
    if (field.data().kind != Data::Kind::List)
        return {field.text(), field.origin()};
    std::vector<std::string> parts;
    for (const Field& part : field.items())
        parts.push_back(part.text());
    return {"[" + joined(parts, ", ") + "]", field.origin()};
}

std::vector<Argument> readArguments(const Field& map)
{
    std::vector<Argument> arguments;
    for (const Field& entry : map.entries())
        arguments.push_back({entry.key(), readArgumentValue(entry)});
    return arguments;
}

void requireExpressionName(const Field& entry, std::string_view what)
{
    if (!isVariableName(entry.key()))
        throw Error{entry.keyOrigin(),
                    fmt::format("'{}' cannot name {}; use letters, digits and '_', starting with a letter",
                                entry.key(), what)};
}

Action readAction(const Field& item)
{
    if (item.data().kind == Data::Kind::Scalar)
        return {.name = item.text(), .origin = item.origin()};
    if (item.data().kind != Data::Kind::Map || item.data().children.size() != 1)
        item.fail("an action is one name with its arguments, as in '- move_to: {target: player}'");
    const Field call = item.entries().front();
    const bool isShort = !call.isEmpty() && call.data().kind != Data::Kind::Map;
    return {call.key(),
            isShort ? std::vector<Argument>{{"", readArgumentValue(call)}} : readActionArguments(call),
            call.keyOrigin()};
}

Data writeExpression(const std::string& text)
{
    const auto number = parseNumber(text);
    Data data = Data::ofText(text);
    data.isText = !(number && formatNumber(*number) == text) && text != "true" && text != "false";
    return data;
}

Data writeArguments(const std::vector<Argument>& arguments)
{
    Data map = Data::flowMap();
    Data data = Data::flowMap();
    for (const auto& [name, value] : arguments) {
        if (name.starts_with(dataPrefix))
            data.add(name.substr(dataPrefix.size()), writeExpression(value.text));
        else
            map.add(name, writeExpression(value.text));
    }
    return map.addUnlessEmpty("data", std::move(data));
}

Data writeAction(const Action& action)
{
    const bool isShort = action.arguments.size() == 1 && action.arguments[0].name.empty();
    return Data::map().add(action.name, isShort ? writeExpression(action.arguments[0].value.text)
                                                : writeArguments(action.arguments));
}

} // namespace waywright
