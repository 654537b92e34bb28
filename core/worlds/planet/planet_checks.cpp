#include "core/worlds/planet/planet_checks.h"

#include "core/base/text.h"
#include "core/worlds/planet/navigation/planet.h"
#include "core/worlds/planet/planet_ground.h"

#include <fmt/core.h>

#include <set>

namespace waywright {

namespace {

Footprints footprintsOfSoundStructures(const Level& level)
{
    LandSource source{planetIn(level), level.structures};
    std::erase_if(source.structures,
                  [](const Structure& structure) { return faultInShapeOf(structure).has_value(); });
    return Footprints::ofStructures(source, 0);
}

Problem problemOf(const Structure& structure, const Level& level, Severity severity, std::string code,
                  const std::string& message)
{
    return {severity,
            std::move(code),
            {structure.origin, fmt::format("{}: {}", structure.name, message)},
            {Subject::Kind::Structure, level.name, structure.name}};
}

} // namespace

PlanetChecker::PlanetChecker(const Level& level)
    : m_level(level), m_footprints(footprintsOfSoundStructures(level))
{
}

std::optional<std::string> PlanetChecker::faultInPlace(const glm::dvec3& place, const Agent& /*agent*/) const
{
    const glm::dvec3 direction = directionAt(place);
    if (planetIn(m_level)->groundAt(direction).elevation <= 0)
        return formatDegrees(direction) + " is in the water";
    if (const auto structure = m_footprints.at(direction))
        return fmt::format("{} is inside {}", formatDegrees(direction), *structure);
    return std::nullopt;
}

std::vector<double> PlanetChecker::elevationsAlong(std::span<const glm::dvec2> points) const
{
    std::vector<Planet::Ground> line{planetIn(m_level)->groundAt(directionAt(points.front()))};
    for (std::size_t i = 1; i < points.size(); ++i)
        planetIn(m_level)->drapeArc(directionAt(points[i - 1]), directionAt(points[i]), line);
    std::vector<double> elevations(line.size());
    std::ranges::transform(line, elevations.begin(), &Planet::Ground::elevation);
    return elevations;
}

void PlanetChecker::checkRoad(const Structure& road, Problems& problems) const
{
    const auto faultInStretch = [this](std::span<const glm::dvec2, 2> ends) -> std::optional<std::string> {
        const glm::dvec3 from = directionAt(ends[0]);
        const glm::dvec3 to = directionAt(ends[1]);
        if (glm::length(from + to) < 1e-7)
            return "joins opposite points of the planet, so that stretch is not used; add a point between "
                   "them";
        const auto obstacle = m_footprints.crossedBy(from, to);
        if (!obstacle && std::ranges::min(elevationsAlong(ends)) > 0)
            return std::nullopt;
        return fmt::format("crosses {}, so that stretch is not used; lead the road round it",
                           obstacle.value_or("water"));
    };
    for (std::size_t end = 1; end < road.points.size(); ++end) {
        const auto fault = faultInStretch(std::span(road.points).subspan(end - 1).first<2>());
        if (!fault)
            continue;
        problems.push_back(
            problemOf(road, m_level, Severity::Warning, "blocked-road",
                      fmt::format("its stretch from point {} to {} {}", end, end + 1, *fault)));
        problems.back().subject.index = static_cast<int>(end - 1);
    }
}

void PlanetChecker::check(Problems& problems) const
{
    checkStructures(problems);
    checkZones(problems);
}

void PlanetChecker::checkStructures(Problems& problems) const
{
    std::set<std::string_view> names;
    for (const Structure& structure : m_level.structures) {
        if (!names.insert(structure.name).second)
            problems.push_back(problemOf(structure, m_level, Severity::Error, "duplicate-name",
                                         "another structure has this name; rename one of them"));
        if (const auto fault = faultInShapeOf(structure))
            problems.push_back(problemOf(structure, m_level, Severity::Error, "out-of-range", *fault));
        else if (structure.kind == Structure::Kind::Road)
            checkRoad(structure, problems);
        // A wall may well run out into the sea, to close a shore.
        else if (std::ranges::max(elevationsAlong(structure.points)) <= 0)
            problems.push_back(problemOf(structure, m_level, Severity::Warning, "in-water",
                                         "it stands in the water; move it onto land, or remove it"));
    }
}

void PlanetChecker::checkZones(Problems& problems) const
{
    for (const Zone& zone : m_level.zones) {
        const auto warn = [&](std::string code, const std::string& message) {
            problems.push_back({Severity::Warning,
                                std::move(code),
                                {m_level.origin, zone.name + ": " + message},
                                {Subject::Kind::Zone, m_level.name, zone.name}});
        };
        if (!(zone.radius > 0))
            warn("out-of-range", fmt::format("its radius is {}, so nobody can enter it; give it one above 0",
                                             formatNumber(zone.radius)));
        if (zone.cost != 1)
            warn("wrong-kind",
                 "on a planet a zone's cost changes no path; set it to 1, and lay a road instead");
    }
}

} // namespace waywright
