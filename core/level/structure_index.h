#pragma once

#include "core/geometry/box_tree.h"
#include "core/navigation/planet/structure.h"

#include <span>

namespace waywright {

/// Whether any of the shorter arc between two directions lies inside a patch. They may be the same.
bool meetsArc(const Patch& patch, const glm::dvec3& from, const glm::dvec3& to);

/// Finds what stands at a place of a planet, or across an arc. It builds no navigation.
class StructureIndex {
public:
    /// The structures must outlive it.
    StructureIndex(std::span<const Structure* const> structures, double seaLevel);

    /// The first in the order given, or null.
    [[nodiscard]] const Structure* firstAcross(const glm::dvec3& from, const glm::dvec3& to) const;

private:
    std::vector<std::pair<Patch, const Structure*>> m_patches;
    BoxTree m_tree;
};

} // namespace waywright
