#include "core/storage/fields/variable_format.h"

#include "core/base/text.h"
#include "core/behavior/tokens.h"

#include <fmt/core.h>

namespace waywright {
namespace {

/// Tools often put quotes round numbers, so "100" is one. "010" is not: no tool writes a number so.
std::optional<double> numberDespiteQuotes(std::string_view text)
{
    const std::string_view digits = text.substr(text.starts_with('-') ? 1 : 0);
    const bool isOrdinary = digits.find_first_not_of("0123456789.") == std::string_view::npos &&
                            !(digits.size() > 1 && digits[0] == '0' && digits[1] != '.');
    return isOrdinary ? parseNumber(text) : std::nullopt;
}

} // namespace

Literal readLiteral(const Field& field)
{
    const Data& data = field.data();
    if (data.kind == Data::Kind::List)
        return field.point();
    if (data.kind == Data::Kind::Map) {
        field.allowKeys({"entity", "text"});
        return field.has("text") ? Literal(field["text"].text())
                                 : *parseLiteral(field["entity"].text(), Type::Entity);
    }
    if (field.isEmpty())
        field.failAsNot("a starting value, such as 0, false or \"\"");
    if (const auto number = data.isText ? numberDespiteQuotes(data.text) : parseNumber(data.text))
        return *number;
    if (const auto truth = data.isText ? std::nullopt : parseBoolean(data.text))
        return *truth;
    return data.text;
}

Data writeLiteral(const Literal& literal)
{
    const std::string text = formatLiteral(literal);
    switch (typeOf(literal)) {
    case Type::Position: return dataOfPoint(std::get<glm::dvec3>(literal));
    case Type::Entity: return Data::flowMap().add("entity", Data::ofText(text));
    case Type::Text:
        // The long form also keeps text apart from a boolean when two files are compared.
        if (parseNumber(text) ? numberDespiteQuotes(text).has_value() : text == "true" || text == "false")
            return Data::flowMap().add("text", Data::ofText(text));
        return Data::ofText(text);
    default: return {.kind = Data::Kind::Scalar, .text = text};
    }
}

std::vector<Variable> readVariables(const Field& map)
{
    std::vector<Variable> variables;
    for (const Field& entry : map.entries()) {
        if (!isVariableName(entry.key()) && !isTeamVariableName(entry.key())) {
            throw Error{
                entry.keyOrigin(),
                fmt::format(
                    "'{}' cannot name a variable; use letters, digits and '_', starting with a letter",
                    entry.key())};
        }
        variables.push_back({entry.key(), readLiteral(entry), entry.keyOrigin()});
    }
    return variables;
}

Data writeVariables(const std::vector<Variable>& variables)
{
    Data map = Data::map();
    for (const Variable& variable : variables)
        map.add(variable.name, writeLiteral(variable.value));
    return map;
}

Data readProperties(const Field& owner)
{
    const Data& properties = owner["properties"].data();
    return properties.text.empty() && properties.children.empty() ? Data() : properties;
}

} // namespace waywright
