#include "core/storage/fields/value_format.h"

#include <charconv>
#include <fmt/core.h>

namespace waywright {

glm::dvec3 readPointWithin(const Field& field, const glm::dvec3& fallback, double lowest, double highest)
{
    const glm::dvec3 point = field.isEmpty() ? fallback : field.point();
    for (const Field& part : field.items())
        std::ignore = part.number(0, lowest, highest);
    return point;
}

Data dataOfTexts(const std::vector<std::string>& texts)
{
    Data list = Data::flowList();
    for (const std::string& text : texts)
        list.append(Data::ofText(text));
    return list;
}

std::uint32_t readColor(const Field& field, std::uint32_t fallback)
{
    // An unquoted colour is a comment, which leaves its key empty: only a missing key gets the fallback.
    if (field.key().empty())
        return fallback;
    const std::string text = field.text();
    std::uint32_t color = 0;
    const char* const end = text.data() + text.size();
    if (text.size() != 7 || text[0] != '#' || std::from_chars(text.data() + 1, end, color, 16).ptr != end)
        field.failAsNot("a colour in quotes, as in \"#88aa66\"");
    return color;
}

Data writeColor(std::uint32_t color)
{
    return Data::ofText(fmt::format("#{:06x}", color));
}

} // namespace waywright
