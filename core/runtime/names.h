#pragma once

#include "core/behavior/value.h"
#include "waywright/runtime.h"

#include <shared_mutex>
#include <unordered_map>

namespace waywright {

/// The entities and texts of one game, which outlast any reload. Any threads may use it at once.
class GameNames {
public:
    EntityId entityNamed(std::string_view name);
    /// A number of its own, whatever the name, until `release`.
    EntityId lease(std::string name);
    /// It leaves one from `entityNamed` be.
    void release(EntityId entity);
    /// The name of a leased one, which lives until it is released; or null.
    [[nodiscard]] const char* leasedNameOf(EntityId entity) const;

    /// Empty for a number that it has not given out.
    [[nodiscard]] std::string nameOf(EntityId entity) const;

    Symbol remember(std::string_view text);
    [[nodiscard]] SymbolTexts texts() const;

    Value fromFile(const Literal& literal);
    /// Nothing if it is not of this type.
    std::optional<Value> fromGame(const runtime::Value& value, Type type);
    [[nodiscard]] runtime::Value toGame(const Value& value) const;

private:
    static constexpr EntityId firstLeased = 1 << 30;

    mutable std::shared_mutex m_mutex;
    std::unordered_map<EntityId, std::string> m_leased;
    EntityId m_nextLeased = firstLeased;
    std::vector<std::string> m_entities;
    std::map<std::string, EntityId, std::less<>> m_numbers;
    SymbolTexts m_texts;
};

inline glm::dvec3 fromGame(const runtime::Vec3& point)
{
    return {point.x, point.y, point.z};
}

inline runtime::Vec3 toGame(const glm::dvec3& point)
{
    return {point.x, point.y, point.z};
}

inline runtime::Value::Type toGame(Type type)
{
    return static_cast<runtime::Value::Type>(static_cast<int>(type) + 1);
}

/// The value must not be nothing.
inline Type typeOfGames(const runtime::Value& value)
{
    return static_cast<Type>(static_cast<int>(value.type()) - 1);
}

/// Any negative number is nobody.
inline EntityId fromGame(runtime::Entity entity)
{
    return entity ? entity.id : nobody;
}

} // namespace waywright
