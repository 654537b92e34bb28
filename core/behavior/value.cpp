#include "core/behavior/value.h"

#include "core/base/hash.h"
#include "core/base/text.h"

namespace waywright {

std::string_view describe(Type type)
{
    switch (type) {
    case Type::Number: return "a number";
    case Type::Boolean: return "true or false";
    case Type::Text: return "text";
    case Type::Position: return "a position";
    case Type::Entity: return "an entity";
    }
    return "";
}

Symbol symbolOf(std::string_view text)
{
    constexpr std::uint64_t exactInDouble = (std::uint64_t{1} << 53) - 1;
    return text.empty() ? Symbol::Empty : Symbol{Hasher().addBytes(text).value() & exactInDouble};
}

Literal blankLiteral(Type type)
{
    switch (type) {
    case Type::Number: break;
    case Type::Boolean: return false;
    case Type::Text: return std::string();
    case Type::Position: return glm::dvec3(0);
    case Type::Entity: return EntityName{};
    }
    return 0.0;
}

Value valueOf(const Literal& literal)
{
    if (const auto* number = std::get_if<double>(&literal))
        return Value::ofNumber(*number);
    if (const auto* truth = std::get_if<bool>(&literal))
        return Value::ofBoolean(*truth);
    if (const auto* text = std::get_if<std::string>(&literal))
        return Value::ofSymbol(symbolOf(*text));
    if (const auto* point = std::get_if<glm::dvec3>(&literal))
        return Value::ofPosition(*point);
    return Value::ofEntity(nobody);
}

std::string textOf(Symbol symbol, const SymbolTexts& texts)
{
    const auto found = texts.find(symbol);
    return found == texts.end() ? std::string() : found->second;
}

Literal literalOf(const Value& value, const SymbolTexts& texts,
                  const std::function<std::string(EntityId)>& nameOf)
{
    switch (value.type) {
    case Type::Number: break;
    case Type::Boolean: return value.boolean();
    case Type::Text: return textOf(value.symbol(), texts);
    case Type::Position: return value.position();
    case Type::Entity: return EntityName{value.entity() == nobody ? "" : nameOf(value.entity())};
    }
    return value.number();
}

std::string formatLiteral(const Literal& literal)
{
    if (const auto* number = std::get_if<double>(&literal))
        return formatNumber(*number);
    if (const auto* truth = std::get_if<bool>(&literal))
        return *truth ? "true" : "false";
    if (const auto* point = std::get_if<glm::dvec3>(&literal))
        return joined({formatNumber(point->x), formatNumber(point->y), formatNumber(point->z)}, ", ");
    if (const auto* entity = std::get_if<EntityName>(&literal))
        return entity->name.empty() ? "none" : entity->name;
    return std::get<std::string>(literal);
}

std::optional<Literal> parseLiteral(std::string_view text, Type type)
{
    const auto wrapped = [](const auto& parsed) {
        return parsed ? std::optional<Literal>(*parsed) : std::nullopt;
    };
    switch (type) {
    case Type::Number: return wrapped(parseNumber(trimmed(text)));
    case Type::Boolean: return wrapped(parseBoolean(trimmed(text)));
    case Type::Position: return wrapped(parsePoint(text));
    case Type::Entity: return EntityName{trimmed(text) == "none" ? "" : std::string(trimmed(text))};
    case Type::Text: break;
    }
    return std::string(text);
}

} // namespace waywright
