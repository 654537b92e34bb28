#pragma once

#include "core/level/level.h"

namespace waywright {

// The place `seat` of the prop `bench` is known in its level as `bench.seat`. All of these take and give
// names, positions and headings as the level knows them.

inline std::string nameInLevel(const std::string& prop, const std::string& place)
{
    return prop + "." + place;
}

/// Its own, and then those of its props.
std::vector<NamedPlace> placesIn(const Level& level);
std::optional<NamedPlace> findPlace(const Level& level, std::string_view name);

/// Of all its places, in order.
std::vector<std::string> tagsIn(const Level& level);

/// The prop that carries a place, or null.
const Prop* carrierOf(const Level& level, std::string_view place);

/// Its name within its prop; or else the whole.
std::string ownNameOf(const Level& level, const std::string& place);

/// Does nothing if there is none. `edit` must not rename it.
void editPlace(Level& level, std::string_view name, const std::function<void(NamedPlace&)>& edit);
void removePlace(Level& level, std::string_view name);

/// Adds it to a prop, or to the level if `carrier` is empty, under an unused name like its own. Gives the
/// name by which the level knows it.
std::string addPlace(Level& level, NamedPlace place, const std::string& carrier = {});

/// Makes the places of its props its own.
void flattenPlaces(Level& level);

} // namespace waywright
