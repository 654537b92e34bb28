#pragma once

#include "core/geometry/box_tree.h"
#include "core/worlds/planet/navigation/land_source.h"

#include <optional>
#include <span>

namespace waywright {

/// What is in the way on a planet, worked out from the level alone and not from a land mesh.
class Footprints {
public:
    Footprints() = default;
    /// The structures, and `clearance` radians round them.
    static Footprints ofStructures(const LandSource& source, double clearance);
    /// The same, and as much on either side of every shore.
    static Footprints ofStructuresAndShores(const LandSource& source, double clearance);

    /// One that the shorter arc passes through, such as "the building mill" or "the shore".
    [[nodiscard]] std::optional<std::string_view> crossedBy(const glm::dvec3& from,
                                                            const glm::dvec3& to) const;
    [[nodiscard]] std::optional<std::string_view> crossedBy(std::span<const glm::dvec3> line) const;
    [[nodiscard]] std::optional<std::string_view> at(const glm::dvec3& direction) const
    {
        return crossedBy(direction, direction);
    }

private:
    struct Piece {
        Patch patch;
        std::size_t name = 0;
    };

    void addStructures(const LandSource& source, double clearance);
    void index();

    std::vector<std::string> m_names;
    std::vector<Piece> m_pieces;
    BoxTree m_tree;
};

} // namespace waywright
