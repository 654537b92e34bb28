#include "core/storage/yaml/field.h"

#include "core/base/text.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace waywright {

Origin Field::origin() const
{
    if (isEmpty() && m_data->source.keyLine > 0)
        return keyOrigin();
    return {{*m_file, std::max(m_data->source.line, 1), m_data->source.column + (m_data->isText ? 1 : 0)}};
}

Origin Field::keyOrigin() const
{
    return m_data->source.keyLine > 0 ? Origin{{*m_file, m_data->source.keyLine, m_data->source.keyColumn}}
                                      : origin();
}

void Field::fail(std::string message) const
{
    throw Error{origin(), std::move(message)};
}

void Field::failAsNot(std::string_view expected) const
{
    constexpr std::size_t longestShown = 60;
    std::string found = m_data->kind == Data::Kind::List ? "a list" : "a map";
    if (m_data->kind == Data::Kind::Scalar)
        found = m_data->text.size() > longestShown ? "a long text" : "'" + m_data->text + "'";
    fail(fmt::format("{} needs {}, not {}", m_name.empty() ? "the file" : fmt::format("'{}'", m_name),
                     expected, isEmpty() ? "nothing" : found));
}

void Field::allowKeys(const std::vector<std::string>& keys) const
{
    for (const Field& entry : entries()) {
        if (std::ranges::count(keys, entry.key()) == 0)
            throw Error{entry.keyOrigin(),
                        fmt::format("unknown key '{}'{}", entry.key(), suggestionFor(entry.key(), keys))};
    }
}

Field Field::operator[](std::string_view childKey) const
{
    static const Data absent;
    const Data* child = m_data->find(childKey);
    return child != nullptr ? Field(*child, *m_file, m_blanks) : Field(absent, *m_file);
}

Field Field::required(std::string_view childKey) const
{
    const Field child = (*this)[childKey];
    if (child.isEmpty())
        (has(childKey) ? child : *this).fail(fmt::format("'{}' is missing here", childKey));
    return child;
}

std::vector<Field> Field::childrenAs(Data::Kind kind, std::string_view expected) const
{
    if (!isEmpty() && m_data->kind != kind)
        failAsNot(expected);
    std::vector<Field> children;
    children.reserve(m_data->children.size());
    for (const Data& child : m_data->children) {
        children.emplace_back(child, *m_file, m_blanks);
        if (kind == Data::Kind::List)
            children.back().m_name = m_name;
    }
    return children;
}

std::vector<Field> Field::items() const
{
    return childrenAs(Data::Kind::List, "a list, each item after a '- '");
}

std::vector<Field> Field::entries() const
{
    std::vector<Field> children = childrenAs(Data::Kind::Map, "keys with values, as in 'key: value'");
    // In {when: can_see(player, 5)} the comma ends the value, and "5)" becomes a key.
    for (const Field& child : children) {
        const std::string& text = child.data().text;
        if (m_data->isFlow && !child.data().isText &&
            std::ranges::count(text, '(') > std::ranges::count(text, ')') && &child != &children.back() &&
            (&child + 1)->isEmpty())
            child.fail("inside { }, a comma ends the value; put this whole expression in quotes");
    }
    return children;
}

void Field::noteIfBlank(const std::string& fallback) const
{
    if (m_blanks == nullptr || !isEmpty())
        return;
    Error blank{origin(), fmt::format("{}'{}' is blank, so it counts as {}; give it a value, or remove it",
                                      key().empty() ? "an item of " : "", m_name,
                                      fallback.empty() ? "left out" : fallback)};
    // A value may be read twice.
    if (m_blanks->empty() || m_blanks->back().where.line != blank.where.line ||
        m_blanks->back().where.column != blank.where.column)
        m_blanks->push_back(std::move(blank));
}

std::string Field::text(const std::string& fallback) const
{
    noteIfBlank(fallback);
    if (m_data->isCollection())
        failAsNot("text");
    return isEmpty() ? fallback : m_data->text;
}

bool Field::boolean(bool fallback) const
{
    noteIfBlank(fallback ? "true" : "false");
    const auto value = isEmpty() ? fallback : parseBoolean(m_data->text);
    if (!value)
        failAsNot("true or false");
    return *value;
}

double Field::number(double fallback, double lowest, double highest) const
{
    if (isEmpty() && m_blanks != nullptr)
        noteIfBlank(std::isfinite(fallback) ? formatNumber(fallback) : "");
    const auto value = isEmpty() ? fallback : parseNumber(trimmed(m_data->text));
    if (!value)
        failAsNot("a number, with a point for decimals");
    if (*value < lowest || *value > highest)
        failAsNot(fmt::format("a number from {} to {}", formatNumber(lowest), formatNumber(highest)));
    return *value;
}

int Field::integer(int fallback, int lowest, int highest) const
{
    const double value = number(fallback, lowest, highest);
    if (value != std::floor(value))
        failAsNot("a whole number");
    return static_cast<int>(value);
}

glm::dvec3 Field::point() const
{
    constexpr double farthest = 1e9;
    if (m_data->kind != Data::Kind::List || m_data->children.size() != 3 ||
        std::ranges::count(m_data->children, Data::Kind::Null, &Data::kind) > 0)
        fail(fmt::format("'{}' needs three numbers, as in [x, y, z]", m_name));
    const std::vector<Field> parts = items();
    return {parts[0].number(0, -farthest, farthest), parts[1].number(0, -farthest, farthest),
            parts[2].number(0, -farthest, farthest)};
}

std::size_t Field::choice(std::span<const std::string_view> names) const
{
    const auto found = std::ranges::find(names, text(std::string(names.front())));
    if (found == names.end())
        fail(fmt::format("'{}' cannot be '{}'{}", m_name, text(),
                         suggestionFor(text(), {names.begin(), names.end()})));
    return found - names.begin();
}

Data newDocument()
{
    return Data::map().add("format", Data::ofNumber(formatVersion));
}

void checkFormatVersion(const Field& root)
{
    if (root["format"].isEmpty())
        root.fail(fmt::format("a Waywright file starts with 'format: {}'", formatVersion));
    if (const int version = root["format"].integer(0, 1, 1000000); version > formatVersion) {
        root["format"].fail(fmt::format(
            "this file is in format {}, and this Waywright reads up to format {}; update Waywright", version,
            formatVersion));
    }
}

Data dataOfPoint(const glm::dvec3& point)
{
    return Data::flowList()
        .append(Data::ofNumber(point.x))
        .append(Data::ofNumber(point.y))
        .append(Data::ofNumber(point.z));
}

} // namespace waywright
