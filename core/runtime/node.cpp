#include "core/base/data.h"
#include "core/base/text.h"
#include "waywright/runtime.h"

namespace waywright::runtime {

namespace {

const Data& dataIn(const std::shared_ptr<const void>& held)
{
    static const Data nothing;
    return held ? *static_cast<const Data*>(held.get()) : nothing;
}

} // namespace

std::size_t Node::size() const
{
    return dataIn(m_data).children.size();
}

Node Node::operator[](std::size_t index) const
{
    return index < size() ? Node({m_data, &dataIn(m_data).children[index]}) : Node();
}

Node Node::operator[](std::string_view key) const
{
    const Data* child = dataIn(m_data).kind == Data::Kind::Map ? dataIn(m_data).find(key) : nullptr;
    return child != nullptr ? Node({m_data, child}) : Node();
}

std::string Node::key() const
{
    return dataIn(m_data).key;
}

std::string Node::text() const
{
    return dataIn(m_data).text;
}

double Node::number(double fallback) const
{
    return parseNumber(dataIn(m_data).text).value_or(fallback);
}

bool Node::boolean(bool fallback) const
{
    return parseBoolean(dataIn(m_data).text).value_or(fallback);
}

} // namespace waywright::runtime
