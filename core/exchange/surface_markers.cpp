#include "core/exchange/surface_markers.h"

#include "core/level/level_places.h"
#include "core/level/places.h"

#include <fmt/core.h>

namespace waywright {

namespace {

class MarkerMaker {
public:
    using Marker = SurfaceMesh::Object;

    MarkerMaker(const Level& level, const EngineSpace& space) : m_level(level), m_space(space) {}

    [[nodiscard]] Marker operator()(const Spawn& spawn) const
    {
        return markerAt(spawn.at, spawn.facing, spawn.name, spawn.properties,
                        factsOf("spawn", spawn.name)
                            .addUnlessEmpty("behavior", Data::ofText(spawn.behavior))
                            .add("agent", Data::ofText(m_level.agentOf(spawn)))
                            .addUnlessEmpty("team", Data::ofText(spawn.team))
                            .addUnlessEmpty("route", Data::ofText(spawn.route)));
    }

    [[nodiscard]] Marker operator()(const NamedPlace& place) const
    {
        Data tags = Data::list();
        for (const std::string& tag : place.tags)
            tags.append(Data::ofText(tag));
        return markerAt(place.at, place.facing, place.name, place.properties,
                        factsOf("place", place.name)
                            .add("tags", std::move(tags))
                            .add("capacity", Data::ofNumber(place.capacity)));
    }

    [[nodiscard]] Marker operator()(const Route& route) const
    {
        const std::string mode(Route::modeNames[static_cast<std::size_t>(route.mode)]);
        Marker marker{.name = route.name,
                      .extras = extrasOf(route.properties,
                                         factsOf("route", route.name).add("mode", Data::ofText(mode)))};
        for (const Waypoint& waypoint : route.waypoints)
            marker.children.push_back(markerAt(
                waypoint.at, waypoint.face, fmt::format("{}_{}", route.name, marker.children.size() + 1), {},
                factsOf("waypoint", {})
                    .add("wait", Data::ofNumber(waypoint.wait))
                    .addUnlessEmpty("event", Data::ofText(waypoint.event))));
        return marker;
    }

    [[nodiscard]] Marker operator()(const Zone& zone) const
    {
        Data facts = factsOf("zone", zone.name).addUnlessEmpty("event", Data::ofText(zone.event));
        if (m_level.traits().placeStyle == PlaceStyle::Degrees)
            return markerAt({zone.centre, 0}, {}, zone.name, zone.properties,
                            facts.add("radius", Data::ofNumber(zone.radius * m_space.metresPerUnit)));
        return markerAt(Aabb::of(zone.box).centre(), {}, zone.name, zone.properties,
                        facts.add("size", dataOfPoint(m_space.toGltf() * glm::dvec3(zone.box.size()))));
    }

private:
    [[nodiscard]] Marker markerAt(const glm::dvec3& place, std::optional<double> facing, std::string name,
                                  const Data& properties, Data facts) const
    {
        const glm::dvec3 point = worldPointOf(m_level, place);
        glm::dmat3 axes = axesAt(m_level, point, facing.value_or(0));
        if (facing && m_space.preset == EnginePreset::Godot)
            axes = {axes[2], axes[1], -axes[0]};
        else if (facing && m_space.preset == EnginePreset::Unity)
            axes = {-axes[2], axes[1], axes[0]};
        return {.name = std::move(name),
                .position = m_space.toGltf() * point,
                .axes = axes,
                .extras = extrasOf(properties, std::move(facts))};
    }

    const Level& m_level;
    const EngineSpace& m_space;
};

} // namespace

Data factsOf(std::string_view kind, const std::string& name)
{
    return Data::map()
        .add("kind", Data::ofText(std::string(kind)))
        .addUnlessEmpty("name", Data::ofText(name));
}

Data extrasOf(const Data& properties, Data facts)
{
    Data extras = properties.kind == Data::Kind::Map ? properties
                                                     : Data::map().addUnlessEmpty("properties", properties);
    return extras.add("waywright", std::move(facts));
}

std::vector<SurfaceMesh::Object> markersOf(const Level& level, const EngineSpace& space)
{
    std::vector<SurfaceMesh::Object> groups;
    const auto addGroup = [&](const char* name, const auto& things) {
        if (!things.empty())
            std::ranges::transform(
                things, std::back_inserter(groups.emplace_back(SurfaceMesh::Object{name}).children),
                MarkerMaker(level, space));
    };
    addGroup("spawns", level.spawns);
    addGroup("places", placesIn(level));
    addGroup("routes", level.routes);
    addGroup("zones", level.zones);
    return groups;
}

} // namespace waywright
