#include "core/worlds/planet/navigation/planet.h"

#include "core/base/disjoint_sets.h"

#include <glm/geometric.hpp>

namespace waywright {

namespace {

constexpr int cellsAcrossGlobe = 48;
constexpr Globe::Index noEdgeInCell = ~0U;

std::size_t cellRoundGlobe(const glm::dvec3& direction)
{
    const glm::ivec3 cell = glm::clamp(
        glm::ivec3((glm::normalize(direction) + 1.0) * (cellsAcrossGlobe / 2.0)), 0, cellsAcrossGlobe - 1);
    return (cell.x * cellsAcrossGlobe + cell.y) * cellsAcrossGlobe + cell.z;
}

} // namespace

SharedPlanet::SharedPlanet(Planet planet) : shared_ptr(std::make_shared<const Planet>(std::move(planet))) {}

bool SharedPlanet::operator==(const SharedPlanet& other) const
{
    return get() == other.get() ||
           (*this && other && get()->seaLevel() == other->seaLevel() && get()->globe() == other->globe());
}

Planet::Planet(Globe globe, double seaLevel, const Planet* earlier)
    : m_globe(std::move(globe)), m_seaLevel(seaLevel)
{
    m_elevations.reserve(m_globe.vertices().size());
    for (const glm::dvec3& vertex : m_globe.vertices()) {
        // A file's rounding must not decide whether a vertex at sea level is dry.
        const double elevation = glm::length(vertex) - seaLevel;
        m_elevations.push_back(std::abs(elevation) > 5e-7 * seaLevel ? elevation : 0);
        m_lowest = std::min(m_lowest, glm::length(vertex));
        m_highest = std::max(m_highest, glm::length(vertex));
    }
    const auto isInSameCell = [](const glm::dvec3& one, const glm::dvec3& other) {
        return one == other || cellRoundGlobe(one) == cellRoundGlobe(other);
    };
    if (earlier != nullptr &&
        std::ranges::equal(m_globe.vertices(), earlier->m_globe.vertices(), isInSameCell))
        m_edgesByCell = earlier->m_edgesByCell;
    else
        findEdgesByCell();
    const auto isAsDry = [](double one, double other) { return (one > 0) == (other > 0); };
    if (earlier != nullptr && std::ranges::equal(m_elevations, earlier->m_elevations, isAsDry))
        std::tie(m_landMasses, m_landMassCount) = std::tie(earlier->m_landMasses, earlier->m_landMassCount);
    else
        numberLandMasses();
}

void Planet::findEdgesByCell()
{
    m_edgesByCell.assign(std::size_t{cellsAcrossGlobe} * cellsAcrossGlobe * cellsAcrossGlobe, noEdgeInCell);
    for (Globe::Index edge = 0; edge < 3 * m_globe.faceCount(); edge += 3)
        m_edgesByCell[cellRoundGlobe(m_globe.startOf(edge))] = edge;
}

void Planet::numberLandMasses()
{
    DisjointSets masses(m_elevations.size());
    for (Globe::Index edge = 0; edge < 3 * m_globe.faceCount(); ++edge) {
        if (elevationOf(edge) > 0 && elevationOf(Globe::next(edge)) > 0)
            masses.join(m_globe.vertexOf(edge), m_globe.vertexOf(Globe::next(edge)));
    }
    constexpr std::uint32_t unnumbered = ~0U;
    m_landMasses.assign(m_elevations.size(), unnumbered);
    for (Globe::Index edge = 0; edge < 3 * m_globe.faceCount(); ++edge) {
        if (elevationOf(edge) <= 0)
            continue;
        std::uint32_t& number = m_landMasses[masses.leaderOf(m_globe.vertexOf(edge))];
        if (number == unnumbered)
            number = static_cast<std::uint32_t>(m_landMassCount++);
        m_landMasses[m_globe.vertexOf(edge)] = number;
    }
}

Planet::Ground Planet::groundAt(const glm::dvec3& direction) const
{
    const Globe::Index near = m_edgesByCell[cellRoundGlobe(direction)];
    return groundIn(near != noEdgeInCell ? walkArc(m_globe, near / 3, m_globe.startOf(near), direction)
                                         : faceUnder(m_globe, direction),
                    direction);
}

Planet::Ground Planet::groundIn(Globe::Index face, const glm::dvec3& direction) const
{
    Ground ground{.face = face};
    double total = 0;
    for (Globe::Index edge = 3 * face; edge < 3 * face + 3; ++edge) {
        const glm::dvec3& after = m_globe.startOf(Globe::next(edge));
        const double weight =
            glm::dot(direction, glm::cross(after, m_globe.startOf(Globe::next(Globe::next(edge))) - after));
        ground.point += weight * m_globe.startOf(edge);
        ground.elevation += weight * elevationOf(edge);
        total += weight;
    }
    return {ground.point / total, ground.elevation / total, face};
}

std::optional<std::uint32_t> Planet::landMassAt(const Ground& ground) const
{
    for (Globe::Index edge = 3 * ground.face; edge < 3 * ground.face + 3; ++edge) {
        if (ground.elevation > 0 && elevationOf(edge) > 0)
            return m_landMasses[m_globe.vertexOf(edge)];
    }
    return std::nullopt;
}

void Planet::drapeArc(const glm::dvec3& from, const glm::dvec3& to, std::vector<Ground>& line) const
{
    thread_local std::vector<EdgeCrossing> crossings;
    crossings.clear();
    const Globe::Index last = walkArc(m_globe, line.back().face, from, to, &crossings);
    for (const auto& [edge, share] : crossings) {
        const Globe::Index end = Globe::next(edge);
        line.push_back({glm::mix(m_globe.startOf(edge), m_globe.startOf(end), share),
                        glm::mix(elevationOf(edge), elevationOf(end), share), m_globe.twinOf(edge) / 3});
    }
    line.push_back(groundIn(last, to));
}

std::optional<double> Planet::distanceToGround(const Ray& ray, double farthest) const
{
    const double speed = glm::length(ray.direction);
    const double nearest = -glm::dot(ray.origin, ray.direction) / (speed * speed);
    const double miss = glm::length(ray.at(nearest));
    const auto halfChordOf = [&](double radius) { return std::sqrt(radius * radius - miss * miss) / speed; };
    if (!(miss < m_highest))
        return std::nullopt;
    const double first = std::max(0.0, nearest - halfChordOf(m_highest * 1.001));
    double last = std::min(farthest, nearest + halfChordOf(m_highest * 1.001));
    // It stops well inside the planet, so that it never passes the centre.
    if (const double core = m_lowest / 100; miss < core && nearest > 0)
        last = std::min(last, nearest - halfChordOf(core));
    if (first >= last)
        return std::nullopt;

    // The ray and the ground under it lie in one plane, and both are straight between two edges.
    std::vector<Ground> line{groundAt(ray.at(first))};
    drapeArc(ray.at(first), ray.at(last), line);
    // By cross products, or for a ray that nearly meets the centre, rounding would tip it along the ray.
    const glm::dvec3 up =
        glm::cross(ray.direction, glm::cross(ray.at(nearest), ray.direction)) / (miss * speed * speed);
    for (std::size_t i = 0; i < line.size(); ++i) {
        const glm::dvec3& ground = line[i].point;
        const double ahead = nearest + glm::dot(ground, ray.direction) / (speed * speed);
        if (miss < 1e-9 * m_lowest)
            return ahead <= last ? std::optional(std::max(ahead, first)) : std::nullopt;
        const double over = glm::dot(ground, up) - miss;
        if (over <= 0)
            continue;
        if (i == 0)
            return first;
        const double under = miss - glm::dot(line[i - 1].point, up);
        return nearest +
               glm::dot(glm::mix(line[i - 1].point, ground, under / (under + over)), ray.direction) /
                   (speed * speed);
    }
    return std::nullopt;
}

Planet::Flooded Planet::waterIn(Globe::Index face) const
{
    const auto isWet = [this](Globe::Index edge) { return elevationOf(edge) <= 0; };
    // Always from the wet end, so that the faces on both sides of an edge get the very same point.
    const auto shoreBetween = [this](Globe::Index wet, Globe::Index dry) {
        return glm::mix(m_globe.startOf(wet), m_globe.startOf(dry),
                        elevationOf(wet) / (elevationOf(wet) - elevationOf(dry)));
    };
    for (Globe::Index dry = 3 * face; dry < 3 * face + 3; ++dry) {
        Globe::Index wet = Globe::next(dry);
        if (isWet(dry) || !isWet(wet))
            continue;
        Flooded water{{shoreBetween(wet, dry), m_globe.startOf(wet)}, true};
        if (isWet(Globe::next(wet))) {
            wet = Globe::next(wet);
            water.corners.push_back(m_globe.startOf(wet));
        }
        water.corners.push_back(shoreBetween(wet, Globe::next(wet)));
        return water;
    }
    if (!isWet(3 * face))
        return {};
    return {{m_globe.startOf(3 * face), m_globe.startOf(3 * face + 1), m_globe.startOf(3 * face + 2)}};
}

} // namespace waywright
