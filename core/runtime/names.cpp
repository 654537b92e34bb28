#include "core/runtime/names.h"

#include <limits>
#include <mutex>

namespace waywright {

EntityId GameNames::entityNamed(std::string_view name)
{
    if (name.empty())
        return nobody;
    const std::scoped_lock lock(m_mutex);
    if (const auto known = m_numbers.find(name); known != m_numbers.end())
        return known->second;
    m_entities.emplace_back(name);
    return m_numbers[m_entities.back()] = static_cast<EntityId>(m_entities.size()) - 1;
}

EntityId GameNames::lease(std::string name)
{
    const std::scoped_lock lock(m_mutex);
    // A number comes round again only after a thousand million others.
    for (;;) {
        const EntityId entity = m_nextLeased;
        m_nextLeased = entity == std::numeric_limits<EntityId>::max() ? firstLeased : entity + 1;
        if (!m_leased.contains(entity))
            return m_leased.emplace(entity, std::move(name)).first->first;
    }
}

void GameNames::release(EntityId entity)
{
    const std::scoped_lock lock(m_mutex);
    m_leased.erase(entity);
}

const char* GameNames::leasedNameOf(EntityId entity) const
{
    const std::shared_lock lock(m_mutex);
    const auto found = m_leased.find(entity);
    return found != m_leased.end() ? found->second.c_str() : nullptr;
}

std::string GameNames::nameOf(EntityId entity) const
{
    const std::shared_lock lock(m_mutex);
    if (const auto leased = m_leased.find(entity); leased != m_leased.end())
        return leased->second;
    return entity >= 0 && entity < std::ssize(m_entities) ? m_entities[entity] : "";
}

Symbol GameNames::remember(std::string_view text)
{
    const Symbol symbol = symbolOf(text);
    if (const std::shared_lock lock(m_mutex); m_texts.contains(symbol))
        return symbol;
    const std::scoped_lock lock(m_mutex);
    return m_texts.try_emplace(symbol, text).first->first;
}

SymbolTexts GameNames::texts() const
{
    const std::shared_lock lock(m_mutex);
    return m_texts;
}

Value GameNames::fromFile(const Literal& literal)
{
    if (const auto* entity = std::get_if<EntityName>(&literal))
        return Value::ofEntity(entityNamed(entity->name));
    if (const auto* text = std::get_if<std::string>(&literal))
        remember(*text);
    return valueOf(literal);
}

std::optional<Value> GameNames::fromGame(const runtime::Value& value, Type type)
{
    if (value.type() != waywright::toGame(type))
        return std::nullopt;
    switch (type) {
    case Type::Number: break;
    case Type::Boolean: return Value::ofBoolean(value.boolean());
    case Type::Text: return Value::ofSymbol(remember(value.text()));
    case Type::Position: return Value::ofPosition(waywright::fromGame(value.position()));
    case Type::Entity: return Value::ofEntity(waywright::fromGame(value.entity()));
    }
    return Value::ofNumber(value.number());
}

runtime::Value GameNames::toGame(const Value& value) const
{
    switch (value.type) {
    case Type::Number: return value.number();
    case Type::Boolean: return value.boolean();
    case Type::Position: return waywright::toGame(value.position());
    case Type::Entity: return runtime::Entity{value.entity()};
    case Type::Text: break;
    }
    const std::shared_lock lock(m_mutex);
    return textOf(value.symbol(), m_texts);
}

} // namespace waywright
