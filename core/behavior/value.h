#pragma once

#include <glm/vec3.hpp>

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <variant>

namespace waywright {

enum class Type : std::uint8_t { Number, Boolean, Text, Position, Entity };

/// Such as "a number".
std::string_view describe(Type type);

/// The host numbers its entities from 0.
using EntityId = int;
constexpr EntityId nobody = -1;

/// Stands for a string while a machine runs, so that a tick neither compares nor copies text.
/// It is a hash, the same in every behavior, and small enough for a double to hold exactly.
enum class Symbol : std::uint64_t { Empty = 0 };

Symbol symbolOf(std::string_view text);

/// What an expression gives. All but positions use only `data.x`.
struct Value {
    Type type = Type::Number;
    glm::dvec3 data{0};

    static Value ofNumber(double number) { return {Type::Number, {number, 0, 0}}; }
    static Value ofBoolean(bool truth) { return {Type::Boolean, {truth ? 1 : 0, 0, 0}}; }
    static Value ofSymbol(Symbol symbol) { return {Type::Text, {static_cast<double>(symbol), 0, 0}}; }
    static Value ofPosition(const glm::dvec3& position) { return {Type::Position, position}; }
    static Value ofEntity(EntityId entity) { return {Type::Entity, {entity, 0, 0}}; }

    /// 0, false, empty text, the origin or nobody.
    static Value blank(Type type) { return type == Type::Entity ? ofEntity(nobody) : Value{type}; }

    [[nodiscard]] double number() const { return data.x; }
    [[nodiscard]] bool boolean() const { return data.x != 0; }
    [[nodiscard]] Symbol symbol() const { return Symbol{static_cast<std::uint64_t>(data.x)}; }
    [[nodiscard]] const glm::dvec3& position() const { return data; }
    [[nodiscard]] EntityId entity() const { return static_cast<EntityId>(data.x); }

    bool operator==(const Value&) const = default;
};

/// An entity as a file names it. Empty is nobody.
struct EntityName {
    std::string name;

    bool operator==(const EntityName&) const = default;
};

/// A value as a file holds it. The alternatives are in the order of `Type`.
using Literal = std::variant<double, bool, std::string, glm::dvec3, EntityName>;

inline Type typeOf(const Literal& literal)
{
    return static_cast<Type>(literal.index());
}

Literal blankLiteral(Type type);

/// A literal as a machine holds it. An entity becomes nobody, since only a host knows names.
Value valueOf(const Literal& literal);

using SymbolTexts = std::map<Symbol, std::string>;

/// Empty for a symbol that `texts` lacks.
std::string textOf(Symbol symbol, const SymbolTexts& texts);
Literal literalOf(const Value& value, const SymbolTexts& texts,
                  const std::function<std::string(EntityId)>& nameOf);

/// As a person would type it; `parseLiteral` reads it back.
std::string formatLiteral(const Literal& literal);
std::optional<Literal> parseLiteral(std::string_view text, Type type);

} // namespace waywright
