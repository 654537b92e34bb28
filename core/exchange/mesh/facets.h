#pragma once

#include "core/exchange/mesh/source_mesh.h"
#include "core/exchange/mesh/triangle_voxels.h"

#include <map>

namespace waywright {

/// One triangle of one copy in a mesh.
struct Facet {
    /// Where two share a voxel, the later of these decides it, so that a stair keeps its tread.
    enum class Lie : std::uint8_t { Upright, TooSteep, Walkable };

    std::uint32_t copy = 0;
    std::uint32_t firstCorner = 0;
    Lie lie = Lie::Walkable;
};

std::vector<Facet> facetsOf(const SourceMesh& mesh);

/// Where its copy puts it. A mirrored one keeps its front.
TriangleCorners cornersOf(const SourceMesh& mesh, const Facet& facet);

/// Voxels make any slope a stair. This finds those that nobody could walk up, and that rise by more than
/// `step`.
void judgeSlopes(const SourceMesh& mesh, std::vector<Facet>& facets, double step);

/// Each texture, then the same at half the size, and so on.
using Mipmaps = std::map<const Bitmap*, std::vector<Bitmap>>;
Mipmaps mipmapsOf(const SourceMesh& mesh);

/// The colour of a facet near a point, taken over about one unit.
class FacetColors {
public:
    FacetColors(const SourceMesh& mesh, const Facet& facet, const Mipmaps& mipmaps);

    [[nodiscard]] bool isPlain() const
    {
        return m_texture == nullptr && m_colors[0] == m_colors[1] && m_colors[0] == m_colors[2];
    }

    /// By how much it takes of each corner. Channels are from 0 to 1.
    [[nodiscard]] glm::vec3 atShares(const glm::vec3& shares) const;
    [[nodiscard]] glm::vec3 near(const glm::dvec3& point) const;

private:
    glm::mat3 m_colors{1};
    glm::mat3x2 m_uvs{0};
    const Bitmap* m_texture = nullptr;
    glm::dvec3 m_origin{0};
    std::array<glm::dvec3, 2> m_gradients{}; ///< Of the shares of its second and third corners.
};

} // namespace waywright
