#include "core/base/data.h"

#include "core/base/text.h"

#include <algorithm>

namespace waywright {

Data Data::ofText(std::string value)
{
    return {.kind = Kind::Scalar, .isText = true, .text = std::move(value)};
}

Data Data::ofNumber(double value)
{
    return {.kind = Kind::Scalar, .text = formatNumber(value)};
}

Data Data::ofBoolean(bool value)
{
    return {.kind = Kind::Scalar, .text = value ? "true" : "false"};
}

const Data* Data::find(std::string_view childKey) const
{
    const auto found = std::ranges::find(children, childKey, &Data::key);
    return found == children.end() ? nullptr : &*found;
}

Data& Data::append(Data item)
{
    children.push_back(std::move(item));
    return *this;
}

Data& Data::add(std::string childKey, Data value)
{
    value.key = std::move(childKey);
    return append(std::move(value));
}

Data& Data::addUnlessEmpty(std::string childKey, Data value)
{
    if (value.text.empty() && value.children.empty())
        return *this;
    return add(std::move(childKey), std::move(value));
}

bool Data::operator==(const Data& other) const
{
    return kind == other.kind && text == other.text &&
           std::ranges::equal(children, other.children,
                              [](const Data& a, const Data& b) { return a.key == b.key && a == b; });
}

} // namespace waywright
