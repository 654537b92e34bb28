#include "core/exchange/mesh/facets.h"

#include "core/base/disjoint_sets.h"
#include "core/base/hash.h"

#include <glm/glm.hpp>

#include <unordered_map>

namespace waywright {

namespace {

TriangleCorners cornersAsListed(const SourceMesh& mesh, const Facet& facet)
{
    const SourceMesh::Copy& copy = mesh.copies[facet.copy];
    TriangleCorners corners;
    for (std::size_t i = 0; i < 3; ++i)
        corners[i] = copy.place * glm::dvec4(mesh.parts[copy.part].corners[facet.firstCorner + i], 1);
    return corners;
}

Facet::Lie lieOf(const TriangleCorners& corners)
{
    constexpr double cosineOf50Degrees = 0.6428;
    constexpr double cosineOf84Degrees = 0.1045;
    const glm::dvec3 normal = doubledAreaOf(corners);
    if (std::abs(normal.y) >= cosineOf50Degrees * glm::length(normal))
        return Facet::Lie::Walkable;
    return std::abs(normal.y) > cosineOf84Degrees * glm::length(normal) ? Facet::Lie::TooSteep
                                                                        : Facet::Lie::Upright;
}

} // namespace

std::vector<Facet> facetsOf(const SourceMesh& mesh)
{
    std::vector<Facet> facets;
    for (std::uint32_t copy = 0; copy < mesh.copies.size(); ++copy) {
        for (std::uint32_t first = 0; first < mesh.parts[mesh.copies[copy].part].corners.size(); first += 3)
            facets.push_back({copy, first});
    }
    return facets;
}

TriangleCorners cornersOf(const SourceMesh& mesh, const Facet& facet)
{
    TriangleCorners corners = cornersAsListed(mesh, facet);
    if (glm::determinant(glm::dmat3(mesh.copies[facet.copy].place)) < 0)
        std::swap(corners[0], corners[2]);
    return corners;
}

void judgeSlopes(const SourceMesh& mesh, std::vector<Facet>& facets, double step)
{
    std::vector<Facet*> steep;
    for (Facet& facet : facets) {
        facet.lie = lieOf(cornersAsListed(mesh, facet));
        if (facet.lie == Facet::Lie::TooSteep)
            steep.push_back(&facet);
    }
    // A cliff may be made of facets that are each as low as a kerb.
    DisjointSets slopes(steep.size());
    std::unordered_map<std::uint64_t, std::uint32_t> firstAt;
    for (std::uint32_t index = 0; index < steep.size(); ++index) {
        for (const glm::dvec3& corner : cornersAsListed(mesh, *steep[index]))
            slopes.join(
                firstAt.try_emplace(Hasher().addPoint(glm::round(corner * 100.0) + 0.0).value(), index)
                    .first->second,
                index);
    }
    std::vector<glm::dvec2> heights(steep.size(), {HUGE_VAL, -HUGE_VAL});
    for (std::uint32_t index = 0; index < steep.size(); ++index) {
        glm::dvec2& range = heights[slopes.leaderOf(index)];
        for (const glm::dvec3& corner : cornersAsListed(mesh, *steep[index]))
            range = {std::min(range.x, corner.y), std::max(range.y, corner.y)};
    }
    for (std::uint32_t index = 0; index < steep.size(); ++index) {
        if (const glm::dvec2& range = heights[slopes.leaderOf(index)]; range.y - range.x <= step + 1e-3)
            steep[index]->lie = Facet::Lie::Upright;
    }
}

Mipmaps mipmapsOf(const SourceMesh& mesh)
{
    Mipmaps mipmaps;
    for (const SourceMesh::Paint& paint : mesh.paints) {
        if (!paint.texture || mipmaps.contains(paint.texture.get()))
            continue;
        std::vector<Bitmap>& levels = mipmaps[paint.texture.get()] = {*paint.texture};
        while (levels.back().pixels.size() > 1)
            levels.push_back(levels.back().halved());
    }
    return mipmaps;
}

FacetColors::FacetColors(const SourceMesh& mesh, const Facet& facet, const Mipmaps& mipmaps)
{
    const SourceMesh::Part& part = mesh.parts[mesh.copies[facet.copy].part];
    const SourceMesh::Paint& paint = mesh.paints[part.paint];
    for (int i = 0; i < 3; ++i) {
        m_colors[i] = paint.color * (part.colors.empty() ? glm::vec3(1) : part.colors[facet.firstCorner + i]);
        m_uvs[i] = part.uvs.empty() ? glm::vec2(0) : part.uvs[facet.firstCorner + i];
    }
    const TriangleCorners corners = cornersAsListed(mesh, facet);
    const glm::dvec3 normal = doubledAreaOf(corners);
    m_origin = corners[0];
    m_gradients = {glm::cross(corners[2] - corners[0], normal) / glm::dot(normal, normal),
                   glm::cross(normal, corners[1] - corners[0]) / glm::dot(normal, normal)};
    if (!paint.texture)
        return;
    // With no coordinates, it takes the mean of the whole texture.
    const std::vector<Bitmap>& levels = mipmaps.at(paint.texture.get());
    const auto changeAcrossVoxel = [&](int axis) {
        return glm::length(m_gradients[0] * static_cast<double>(m_uvs[1][axis] - m_uvs[0][axis]) +
                           m_gradients[1] * static_cast<double>(m_uvs[2][axis] - m_uvs[0][axis]));
    };
    const glm::dvec2 change(changeAcrossVoxel(0), changeAcrossVoxel(1));
    m_texture = levels.data();
    while (m_texture != &levels.back() &&
           (part.uvs.empty() || std::max(change.x * m_texture->size.x, change.y * m_texture->size.y) > 1.5))
        ++m_texture;
}

glm::vec3 FacetColors::atShares(const glm::vec3& shares) const
{
    // These comparisons also turn what is not a number into 0.
    const auto within = [](float value, float most) { return value > 0 ? std::min(value, most) : 0; };
    glm::vec3 color = m_colors * shares;
    if (m_texture != nullptr) {
        const glm::vec2 size = m_texture->size;
        const glm::vec2 texel = glm::fract(m_uvs * shares) * size;
        color *= glm::vec3(m_texture->at(static_cast<int>(within(texel.x, size.x - 1)),
                                         static_cast<int>(within(texel.y, size.y - 1)))) /
                 255.0F;
    }
    return {within(color.r, 1), within(color.g, 1), within(color.b, 1)};
}

glm::vec3 FacetColors::near(const glm::dvec3& point) const
{
    const glm::vec2 later(glm::dot(point - m_origin, m_gradients[0]),
                          glm::dot(point - m_origin, m_gradients[1]));
    // A little inside the edge, beyond which a texture may hold anything.
    const glm::vec3 shares = glm::max(glm::vec3(1 - later.x - later.y, later), 1e-3F);
    return atShares(shares / (shares.x + shares.y + shares.z));
}

} // namespace waywright
