#pragma once

#include "core/exchange/mesh/facets.h"

namespace waywright {

/// The materials of a mesh's voxels. A paint of one colour gives one. A paint of many gives a few shades, and
/// one that is too steep in places gives others that are not walkable.
class Shades {
public:
    /// Those of one paint, at one steepness.
    class Family {
    public:
        [[nodiscard]] bool isPlain() const { return m_shades.size() == 1; }
        MaterialId nearest(const glm::vec3& color);

    private:
        friend class Shades;

        std::vector<std::pair<MaterialId, glm::vec3>> m_shades;
        std::vector<MaterialId> m_known; ///< By rounded colour; `air` until it is asked for.
    };

    /// The mesh is in voxels.
    Shades(const SourceMesh& mesh, std::span<const Facet> facets, const Mipmaps& mipmaps);

    [[nodiscard]] const Materials& materials() const { return m_materials; }
    Family& familyOf(const Facet& facet) { return m_families[familyNumberOf(facet)]; }

private:
    [[nodiscard]] std::size_t familyNumberOf(const Facet& facet) const;
    void addShade(std::size_t family, const glm::vec3& color);

    const SourceMesh& m_mesh;
    std::vector<Family> m_families;
    Materials m_materials;
};

} // namespace waywright
