#include "core/formats/levels/place_format.h"

#include "core/base/text.h"
#include "core/level/level.h"

#include <fmt/core.h>

#include <algorithm>

namespace waywright {

namespace {

bool isPairOfValues(const Data& data)
{
    return data.kind == Data::Kind::List && data.children.size() == 2 &&
           std::ranges::count(data.children, Data::Kind::Null, &Data::kind) == 0;
}

} // namespace

PlaceStyle placeStyleOf(const Level& level)
{
    if (level.isSideView)
        return PlaceStyle::Flat;
    return level.planet ? PlaceStyle::Degrees : PlaceStyle::Coordinates;
}

glm::dvec2 readDegrees(const Field& field)
{
    if (!isPairOfValues(field.data()))
        field.fail("a place on a planet is two numbers in degrees, as in [latitude, longitude]");
    const std::vector<Field> parts = field.items();
    const glm::dvec2 degrees{parts[0].number(0, -HUGE_VAL, HUGE_VAL),
                             parts[1].number(0, -HUGE_VAL, HUGE_VAL)};
    if (std::abs(degrees.x) > 90)
        parts[0].fail(fmt::format("a latitude is from -90 to 90, not {}; it comes before the longitude",
                                  formatNumber(degrees.x)));
    if (std::abs(degrees.y) > 360)
        parts[1].fail(fmt::format("a longitude is from -360 to 360, not {}", formatNumber(degrees.y)));
    return degrees;
}

Data dataOfDegrees(const glm::dvec2& degrees)
{
    return dataOfFlatPoint(degrees);
}

glm::dvec2 readFlatPoint(const Field& field)
{
    if (!isPairOfValues(field.data()))
        field.fail("in a side view this is two numbers, as in [x, y]");
    const std::vector<Field> parts = field.items();
    constexpr double farthest = SideShape::farthest;
    return {parts[0].number(0, -farthest, farthest), parts[1].number(0, -farthest, farthest)};
}

Data dataOfFlatPoint(const glm::dvec2& point)
{
    return Data::flowList().append(Data::ofNumber(point.x)).append(Data::ofNumber(point.y));
}

glm::dvec3 readPlace(const Field& field, PlaceStyle style)
{
    if (style == PlaceStyle::Flat)
        return {readFlatPoint(field), 0};
    return style == PlaceStyle::Degrees ? glm::dvec3(readDegrees(field), 0) : field.point();
}

Data dataOfPlace(const glm::dvec3& place, PlaceStyle style)
{
    return style == PlaceStyle::Coordinates ? dataOfPoint(place) : dataOfFlatPoint(place);
}

void refuseKeys(const Field& map, const std::vector<std::string>& keys, std::string_view why)
{
    for (const Field& entry : map.entries()) {
        if (std::ranges::count(keys, entry.key()) > 0)
            throw Error{entry.keyOrigin(), fmt::format("'{}' {}", entry.key(), why)};
    }
}

} // namespace waywright
