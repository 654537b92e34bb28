#include "core/storage/fields/place_format.h"

#include "core/base/text.h"
#include "core/level/level.h"
#include "core/storage/fields/value_format.h"
#include "core/storage/fields/variable_format.h"

#include <fmt/core.h>

#include <algorithm>

namespace waywright {

namespace {

bool isPairOfValues(const Data& data)
{
    return data.kind == Data::Kind::List && data.children.size() == 2 &&
           std::ranges::count(data.children, Data::Kind::Null, &Data::kind) == 0;
}

constexpr std::array<std::string_view, 2> audienceNames{"everyone", "entrant"};

Zone readBoxZone(const Field& entry, PlaceStyle style)
{
    refuseKeys(entry, {"at", "radius"},
               "is only for zones on planets; this one is a box, with 'from' and 'to'");
    if (style == PlaceStyle::Flat)
        refuseKeys(entry, {"cost"},
                   "is only for zones of voxel levels; in a side view a path costs its time");
    entry.allowKeys({"from", "to", "cost", "event", "team", "tells", "properties"});
    CellBox box = CellBox::spanning(cellAt(readPlace(entry.required("from"), style)),
                                    cellAt(readPlace(entry.required("to"), style)));
    if (style == PlaceStyle::Flat)
        box.min.z = -1;
    return {.box = box, .cost = entry["cost"].number(1, Material::lowestCost, Material::highestCost)};
}

Data writeBoxZone(const Zone& zone, PlaceStyle style)
{
    Data entry = Data::map()
                     .add("from", dataOfPlace(zone.box.min, style))
                     .add("to", dataOfPlace(zone.box.max - 1, style));
    if (zone.cost != 1 && style != PlaceStyle::Flat)
        entry.add("cost", Data::ofNumber(zone.cost));
    return entry;
}

Zone readRoundZone(const Field& entry)
{
    refuseKeys(entry, {"from", "to", "cost"},
               "is only for zones of voxel levels; on a planet a zone is a circle, with 'at' and 'radius'");
    entry.allowKeys({"at", "radius", "event", "team", "tells", "properties"});
    return {.centre = readDegrees(entry.required("at")),
            .radius = entry.required("radius").number(0, 0, Structure::largest)};
}

Data writeRoundZone(const Zone& zone)
{
    return Data::map().add("at", dataOfDegrees(zone.centre)).add("radius", Data::ofNumber(zone.radius));
}

} // namespace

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
    constexpr double farthest = farthestFlatPlace;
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

std::vector<Zone> readZones(const Field& map, PlaceStyle style)
{
    std::vector<Zone> zones;
    for (const Field& entry : map.entries()) {
        Zone& zone = zones.emplace_back(style == PlaceStyle::Degrees ? readRoundZone(entry)
                                                                     : readBoxZone(entry, style));
        zone.name = entry.key();
        zone.event = entry["event"].text();
        zone.team = entry["team"].text();
        zone.tellsEveryone = entry["tells"].choice(audienceNames) == 0;
        zone.properties = readProperties(entry);
    }
    return zones;
}

Data writeZones(const std::vector<Zone>& zones, PlaceStyle style)
{
    Data map = Data::map();
    for (const Zone& zone : zones) {
        Data entry = style == PlaceStyle::Degrees ? writeRoundZone(zone) : writeBoxZone(zone, style);
        entry.addUnlessEmpty("event", Data::ofText(zone.event))
            .addUnlessEmpty("team", Data::ofText(zone.team));
        if (!zone.tellsEveryone)
            entry.add("tells", Data::ofText(std::string(audienceNames.back())));
        map.add(zone.name, entry.addUnlessEmpty("properties", zone.properties));
    }
    return map;
}

std::vector<NamedPlace> readNamedPlaces(const Field& map, PlaceStyle style)
{
    std::vector<NamedPlace> places;
    for (const Field& entry : map.entries()) {
        entry.allowKeys({"at", "facing", "tags", "capacity", "properties"});
        NamedPlace& place = places.emplace_back();
        place.name = entry.key();
        place.at = readPlace(entry.required("at"), style);
        if (!entry["facing"].text().empty())
            place.facing = entry["facing"].number(0, -widestHeading, widestHeading);
        const Field tags = entry["tags"];
        for (const Field& tag : tags.data().kind == Data::Kind::Scalar ? std::vector{tags} : tags.items())
            place.tags.push_back(tag.text());
        place.capacity = entry["capacity"].integer(1, 1, NamedPlace::largestCapacity);
        place.properties = readProperties(entry);
        place.origin = entry.keyOrigin();
    }
    return places;
}

Data writeNamedPlaces(const std::vector<NamedPlace>& places, PlaceStyle style)
{
    Data map = Data::map();
    for (const NamedPlace& place : places) {
        Data entry = place.properties.children.empty() ? Data::flowMap() : Data::map();
        entry.add("at", dataOfPlace(place.at, style));
        if (place.facing)
            entry.add("facing", Data::ofNumber(*place.facing));
        entry.addUnlessEmpty("tags", dataOfTexts(place.tags));
        if (place.capacity != 1)
            entry.add("capacity", Data::ofNumber(place.capacity));
        map.add(place.name, entry.addUnlessEmpty("properties", place.properties));
    }
    return map;
}

void refuseKeys(const Field& map, const std::vector<std::string>& keys, std::string_view why)
{
    for (const Field& entry : map.entries()) {
        if (std::ranges::count(keys, entry.key()) > 0)
            throw Error{entry.keyOrigin(), fmt::format("'{}' {}", entry.key(), why)};
    }
}

} // namespace waywright
