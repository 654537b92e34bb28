#include "core/level/level_places.h"

#include "core/base/named.h"
#include "core/base/text.h"

#include <cmath>

namespace waywright {
namespace {

/// So that a turn by a right angle leaves round numbers.
glm::dvec3 tidiedPoint(const glm::dvec3& point)
{
    return glm::round(point * 1e6) / 1e6 + 0.0;
}

NamedPlace asInLevel(const Prop& prop, NamedPlace place)
{
    place.name = nameInLevel(prop.name, place.name);
    place.at = tidiedPoint(prop.at + rotationOf(prop.rotation) * place.at);
    if (place.facing)
        place.facing = std::remainder(*place.facing + prop.rotation.y, 360);
    return place;
}

NamedPlace asOnProp(const Prop& prop, NamedPlace place)
{
    place.at = tidiedPoint((place.at - prop.at) * rotationOf(prop.rotation));
    if (place.facing)
        place.facing = std::remainder(*place.facing - prop.rotation.y, 360);
    return place;
}

/// Both are null if no prop carries it.
template <typename AnyLevel>
auto findCarried(AnyLevel& level, std::string_view name)
{
    std::pair<decltype(level.props.data()), decltype(level.places.data())> found;
    for (auto& prop : level.props) {
        for (auto& place : prop.places) {
            if (nameInLevel(prop.name, place.name) == name)
                found = {&prop, &place};
        }
    }
    return found;
}

} // namespace

std::vector<NamedPlace> placesIn(const Level& level)
{
    std::vector<NamedPlace> places = level.places;
    for (const Prop& prop : level.props) {
        for (const NamedPlace& place : prop.places)
            places.push_back(asInLevel(prop, place));
    }
    return places;
}

std::optional<NamedPlace> findPlace(const Level& level, std::string_view name)
{
    if (const NamedPlace* own = findNamed(level.places, name))
        return *own;
    const auto [prop, place] = findCarried(level, name);
    return prop != nullptr ? std::optional(asInLevel(*prop, *place)) : std::nullopt;
}

std::vector<std::string> tagsIn(const Level& level)
{
    std::set<std::string> tags;
    for (const NamedPlace& place : placesIn(level))
        tags.insert(place.tags.begin(), place.tags.end());
    return {tags.begin(), tags.end()};
}

const Prop* carrierOf(const Level& level, std::string_view place)
{
    return findNamed(level.places, place) != nullptr ? nullptr : findCarried(level, place).first;
}

std::string ownNameOf(const Level& level, const std::string& place)
{
    const Prop* carrier = carrierOf(level, place);
    return carrier != nullptr ? place.substr(carrier->name.size() + 1) : place;
}

void editPlace(Level& level, std::string_view name, const std::function<void(NamedPlace&)>& edit)
{
    if (NamedPlace* own = findNamed(level.places, name)) {
        edit(*own);
    } else if (const auto [prop, place] = findCarried(level, name); prop != nullptr) {
        NamedPlace edited = asInLevel(*prop, *place);
        edit(edited);
        edited.name = place->name;
        *place = asOnProp(*prop, std::move(edited));
    }
}

void removePlace(Level& level, std::string_view name)
{
    if (findNamed(level.places, name) != nullptr)
        eraseNamed(level.places, std::string(name));
    else if (const auto [prop, place] = findCarried(level, name); prop != nullptr)
        eraseNamed(prop->places, std::string(place->name));
}

std::string addPlace(Level& level, NamedPlace place, const std::string& carrier)
{
    Prop* prop = findNamed(level.props, carrier);
    place.name = unusedName(place.name, namesOf(prop != nullptr ? prop->places : placesIn(level)));
    if (prop == nullptr)
        return level.places.emplace_back(std::move(place)).name;
    return nameInLevel(prop->name, prop->places.emplace_back(asOnProp(*prop, std::move(place))).name);
}

void flattenPlaces(Level& level)
{
    level.places = placesIn(level);
    for (Prop& prop : level.props)
        prop.places.clear();
}

} // namespace waywright
