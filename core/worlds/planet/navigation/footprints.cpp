#include "core/worlds/planet/navigation/footprints.h"

#include "core/worlds/planet/navigation/planet.h"

#include <fmt/core.h>

namespace waywright {

namespace {

/// Holds the part of the unit sphere that lies between the directions.
Aabb boundsOnSphere(std::span<const glm::dvec3> directions)
{
    Aabb bounds{glm::dvec3(1), glm::dvec3(-1)};
    for (const glm::dvec3& direction : directions) {
        bounds.min = glm::min(bounds.min, glm::normalize(direction));
        bounds.max = glm::max(bounds.max, glm::normalize(direction));
    }
    const glm::dvec3 size = bounds.max - bounds.min;
    const double bulge = glm::dot(size, size) / 2 + 1e-9;
    return {bounds.min - bulge, bounds.max + bulge};
}

/// The points of the chord have the directions of the arc, so it is the chord that is clipped.
bool passesThrough(const Patch& patch, const glm::dvec3& from, const glm::dvec3& to)
{
    double first = 0;
    double last = 1;
    for (std::size_t i = 0, before = patch.size() - 1; i < patch.size(); before = i++) {
        const glm::dvec3 inward = glm::cross(patch[before], patch[i] - patch[before]);
        const double start = glm::dot(inward, from);
        const double end = glm::dot(inward, to);
        if (start <= 0 && end <= 0)
            return false;
        if (start <= 0)
            first = std::max(first, start / (start - end));
        else if (end <= 0)
            last = std::min(last, start / (start - end));
    }
    return first < last;
}

} // namespace

Footprints Footprints::ofStructures(const LandSource& source, double clearance)
{
    Footprints footprints;
    footprints.addStructures(source, clearance);
    footprints.index();
    return footprints;
}

Footprints Footprints::ofStructuresAndShores(const LandSource& source, double clearance)
{
    Footprints footprints;
    footprints.addStructures(source, clearance);
    for (Globe::Index face = 0; face < source.planet->globe().faceCount() && clearance > 0; ++face) {
        if (const Planet::Flooded water = source.planet->waterIn(face); water.hasShore)
            footprints.m_pieces.push_back({bandRound(water.corners.back(), water.corners.front(), clearance),
                                           footprints.m_names.size()});
    }
    footprints.m_names.emplace_back("the shore");
    footprints.index();
    return footprints;
}

void Footprints::addStructures(const LandSource& source, double clearance)
{
    for (const Structure& structure : source.structures) {
        for (Patch& patch : footprintOf(structure, source.planet->seaLevel(), clearance))
            m_pieces.push_back({std::move(patch), m_names.size()});
        m_names.push_back(fmt::format(
            "the {} {}", Structure::kindNames[static_cast<std::size_t>(structure.kind)], structure.name));
    }
}

void Footprints::index()
{
    std::vector<Aabb> boxes;
    boxes.reserve(m_pieces.size());
    for (const Piece& piece : m_pieces)
        boxes.push_back(boundsOnSphere(piece.patch));
    m_tree = BoxTree(boxes);
}

std::optional<std::string_view> Footprints::crossedBy(const glm::dvec3& from, const glm::dvec3& to) const
{
    std::size_t first = m_pieces.size();
    m_tree.forEachOverlapping(boundsOnSphere(std::array{from, to}), [&](std::size_t piece) {
        if (piece < first && passesThrough(m_pieces[piece].patch, from, to))
            first = piece;
    });
    return first < m_pieces.size() ? std::optional<std::string_view>(m_names[m_pieces[first].name])
                                   : std::nullopt;
}

std::optional<std::string_view> Footprints::crossedBy(std::span<const glm::dvec3> line) const
{
    for (std::size_t i = 1; i < line.size(); ++i) {
        if (const auto name = crossedBy(line[i - 1], line[i]))
            return name;
    }
    return std::nullopt;
}

} // namespace waywright
