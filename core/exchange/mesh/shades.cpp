#include "core/exchange/mesh/shades.h"

#include "core/base/named.h"
#include "core/base/text.h"
#include "core/exchange/encoding/srgb.h"
#include "core/storage/files/text_file.h"

#include <fmt/core.h>
#include <glm/glm.hpp>

namespace waywright {

namespace {

constexpr int stepsInChannel = 32;

int binOfColor(const glm::vec3& color)
{
    const glm::ivec3 steps = color * (stepsInChannel - 0.01F);
    return (steps.r * stepsInChannel + steps.g) * stepsInChannel + steps.b;
}

/// Colours that are to share a material. Each is premultiplied by its area, which is its fourth part.
struct ColorCluster {
    ColorCluster(std::size_t ofFamily, std::vector<glm::dvec4> members)
        : family(ofFamily), colors(std::move(members))
    {
        constexpr double unnoticed = 0.07;
        for (const glm::dvec4& color : colors)
            sum += color;
        for (const glm::dvec4& color : colors) {
            const glm::dvec3 apart = glm::dvec3(color) / color.w - mean();
            spread += apart * apart * color.w;
            misfit += std::pow(std::max(glm::length(apart) - unnoticed, 0.0), 2) * color.w;
        }
    }

    [[nodiscard]] glm::dvec3 mean() const { return glm::dvec3(sum) / sum.w; }

    /// Keeps the darker part along its widest channel, and gives the other.
    ColorCluster split()
    {
        const int channel = spread.r >= std::max(spread.g, spread.b) ? 0 : spread.g >= spread.b ? 1 : 2;
        const auto lighter = std::ranges::stable_partition(
            colors, [&](const glm::dvec4& color) { return color[channel] / color.w < mean()[channel]; });
        ColorCluster other(family, {lighter.begin(), lighter.end()});
        *this = ColorCluster(family, {colors.begin(), lighter.begin()});
        return other;
    }

    std::size_t family;
    std::vector<glm::dvec4> colors;
    glm::dvec4 sum{0};
    glm::dvec3 spread{0};
    double misfit = 0;
};

/// The worst first, until each is near enough to its mean. Some materials are left for the designer.
void splitClusters(std::vector<ColorCluster>& clusters)
{
    constexpr std::size_t mostInAll = 200;
    constexpr int mostInFamily = 24;
    constexpr double negligible = 0.1;
    std::map<std::size_t, int> splits;
    const auto misfitOf = [&](const ColorCluster& cluster) {
        return splits[cluster.family] + 1 < mostInFamily ? cluster.misfit : 0;
    };
    while (clusters.size() < mostInAll) {
        const auto worst = std::ranges::max_element(clusters, {}, misfitOf);
        if (worst == clusters.end() || misfitOf(*worst) < negligible)
            return;
        ++splits[worst->family];
        clusters.push_back(worst->split());
    }
}

/// A mesh file's text may be in any encoding, and a level's must be UTF-8.
std::string materialNameOf(const SourceMesh::Paint& paint)
{
    std::string name(trimmed(paint.name));
    const bool isUtf8 = decodeText(name, {}).has_value();
    std::ranges::replace_if(
        name, [&](unsigned char letter) { return letter <= ' ' || (letter > '~' && !isUtf8); }, '_');
    return name.empty() ? "surface" : name;
}

} // namespace

MaterialId Shades::Family::nearest(const glm::vec3& color)
{
    if (isPlain())
        return m_shades.front().first;
    m_known.resize(std::size_t{stepsInChannel} * stepsInChannel * stepsInChannel, air);
    MaterialId& known = m_known[binOfColor(color)];
    if (known == air)
        known = std::ranges::min(m_shades, {}, [&](const auto& shade) {
                    return glm::distance(shade.second, color);
                }).first;
    return known;
}

Shades::Shades(const SourceMesh& mesh, std::span<const Facet> facets, const Mipmaps& mipmaps)
    : m_mesh(mesh), m_families(2 * mesh.paints.size())
{
    constexpr double samplesInAll = 200000;
    // Its multiples spread evenly over a square.
    constexpr glm::dvec2 stride(0.7548776662, 0.5698402910);
    const auto areaOf = [&](const Facet& facet) {
        return glm::length(doubledAreaOf(cornersOf(mesh, facet))) / 2 + 1e-9;
    };
    double whole = 0;
    for (const Facet& facet : facets)
        whole += areaOf(facet);
    std::map<std::size_t, std::map<int, glm::dvec4>> histograms;
    glm::dvec2 place(0.5);
    for (const Facet& facet : facets) {
        const FacetColors colors(mesh, facet, mipmaps);
        const double area = areaOf(facet);
        const int samples = colors.isPlain() ? 1 : 1 + static_cast<int>(samplesInAll * area / whole);
        std::map<int, glm::dvec4>& histogram = histograms[familyNumberOf(facet)];
        for (int sample = 0; sample < samples; ++sample) {
            place = glm::fract(place + stride);
            const glm::vec2 later = place.x + place.y > 1 ? 1.0 - place : place;
            const glm::vec3 color = colors.atShares({1 - later.x - later.y, later});
            histogram.try_emplace(binOfColor(color), 0).first->second +=
                glm::dvec4(color, 1) * (area / samples);
        }
    }
    std::vector<ColorCluster> clusters;
    for (const auto& [family, histogram] : histograms) {
        std::vector<glm::dvec4> colors;
        colors.reserve(histogram.size());
        for (const auto& [bin, color] : histogram)
            colors.push_back(color);
        clusters.emplace_back(family, std::move(colors));
    }
    splitClusters(clusters);
    std::ranges::stable_sort(
        clusters, {}, [](const ColorCluster& cluster) { return std::pair(cluster.family, -cluster.sum.w); });
    for (const ColorCluster& cluster : clusters)
        addShade(cluster.family, cluster.mean());
}

std::size_t Shades::familyNumberOf(const Facet& facet) const
{
    return 2 * m_mesh.parts[m_mesh.copies[facet.copy].part].paint +
           (facet.lie == Facet::Lie::TooSteep ? 1 : 0);
}

void Shades::addShade(std::size_t family, const glm::vec3& color)
{
    auto& shades = m_families[family].m_shades;
    const bool isWalkable = family % 2 == 0;
    if (m_materials.size() == mostMaterials) {
        const auto unlikeness = [&](const Material& other) {
            return std::pair(other.walkable != isWalkable,
                             glm::distance(glm::vec3(channelsOf(other.color)), color));
        };
        shades.emplace_back(std::ranges::min_element(m_materials, {}, unlikeness)->id, color);
        return;
    }
    const std::string name = shades.empty()
                                 ? materialNameOf(m_mesh.paints[family / 2]) + (isWalkable ? "" : "_steep")
                                 : fmt::format("{}{}{}", m_materials[shades.front().first - 1].name,
                                               shadeSuffix, shades.size() + 1);
    m_materials.push_back({unusedName(name, namesOf(m_materials)),
                           static_cast<MaterialId>(m_materials.size() + 1), colorOfChannels(color),
                           isWalkable});
    shades.emplace_back(m_materials.back().id, color);
}

} // namespace waywright
