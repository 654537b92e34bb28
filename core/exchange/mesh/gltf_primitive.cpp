#include "core/exchange/mesh/gltf_primitive.h"

#include <draco/compression/decode.h>
#include <fmt/core.h>
#include <glm/gtc/color_space.hpp>

namespace waywright {

namespace {

enum GltfMode : std::uint8_t { Triangles = 4, Strip, Fan };

/// A primitive's attributes and indices, from its accessors or from Draco.
class GltfVertices {
public:
    GltfVertices(GltfFile& file, const GltfFile::Json& primitive)
        : m_file(file), m_primitive(primitive),
          m_draco(GltfFile::extension(primitive, "KHR_draco_mesh_compression"))
    {
        if (m_draco.is_null())
            return;
        const std::string_view bytes = file.bytesOfView(GltfFile::member(m_draco, "bufferView"));
        draco::DecoderBuffer buffer;
        buffer.Init(bytes.data(), bytes.size());
        auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
        if (!decoded.ok())
            file.fail("a mesh's Draco data is damaged: " + decoded.status().error_msg_string());
        m_decoded = std::move(decoded).value();
    }

    /// With no function if there is no such attribute.
    [[nodiscard]] GltfValues attribute(const std::string& name) const
    {
        const GltfFile::Json& index =
            GltfFile::member(GltfFile::member(m_primitive, "attributes"), name.c_str());
        const GltfFile::Json& id = GltfFile::member(GltfFile::member(m_draco, "attributes"), name.c_str());
        if (id.is_null())
            return index.is_null() ? GltfValues() : m_file.valuesOf(index);
        const draco::PointAttribute* values = m_decoded->GetAttributeByUniqueId(id.get<std::uint32_t>());
        if (values == nullptr)
            m_file.fail("a mesh's Draco data lacks its " + name);
        const bool isNormalized =
            !index.is_null() && GltfFile::member(m_file.item("accessors", index), "normalized") == true;
        const double full = isNormalized && !values->normalized()
                                ? std::exp2(8 * draco::DataTypeLength(values->data_type())) - 1
                                : 1;
        return {m_decoded->num_points(), [values, full](std::size_t point) {
                    glm::dvec4 value(0);
                    values->ConvertValue<double>(
                        values->mapped_index(draco::PointIndex(static_cast<std::uint32_t>(point))), 4,
                        &value.x);
                    return value / full;
                }};
    }

    [[nodiscard]] GltfValues indices(std::size_t vertexCount) const
    {
        if (m_decoded)
            return {
                3 * std::size_t{m_decoded->num_faces()}, [this](std::size_t corner) {
                    return glm::dvec4(
                        m_decoded->face(draco::FaceIndex(static_cast<std::uint32_t>(corner / 3)))[corner % 3]
                            .value());
                }};
        if (m_primitive.contains("indices"))
            return m_file.valuesOf(m_primitive["indices"]);
        return {vertexCount, [](std::size_t corner) { return glm::dvec4(static_cast<double>(corner)); }};
    }

    [[nodiscard]] std::size_t mode() const
    {
        return m_decoded ? std::size_t{Triangles} : m_file.size(m_primitive, "mode", Triangles);
    }

private:
    GltfFile& m_file;
    const GltfFile::Json& m_primitive;
    const GltfFile::Json& m_draco;
    std::unique_ptr<draco::Mesh> m_decoded;
};

std::size_t trianglesOfCorners(std::size_t corners, std::size_t mode)
{
    if (mode == Strip || mode == Fan)
        return std::max<std::size_t>(corners, 2) - 2;
    return mode == Triangles ? corners / 3 : 0;
}

std::array<std::size_t, 3> cornersOfTriangle(std::size_t number, std::size_t mode)
{
    if (mode == Strip)
        return {number, number + 1 + number % 2, number + 2 - number % 2};
    if (mode == Fan)
        return {number + 1, number + 2, 0};
    return {3 * number, 3 * number + 1, 3 * number + 2};
}

} // namespace

std::size_t trianglesInPrimitive(const GltfFile& file, const GltfFile::Json& primitive)
{
    const GltfFile::Json& positions = GltfFile::member(GltfFile::member(primitive, "attributes"), "POSITION");
    if (positions.is_null())
        return 0;
    return trianglesOfCorners(
        file.size(file.item("accessors", primitive.value("indices", positions)), "count"),
        file.size(primitive, "mode", Triangles));
}

SourceMesh::Part readPrimitive(GltfFile& file, const GltfFile::Json& primitive, const GltfFile::Json& texture)
{
    const GltfVertices vertices(file, primitive);
    const GltfFile::Json& transform = GltfFile::extension(texture, "KHR_texture_transform");
    const std::size_t uvSet = file.size(transform, "texCoord", file.size(texture, "texCoord", 0));
    const GltfValues positions = vertices.attribute("POSITION");
    const GltfValues uvs =
        texture.is_null() ? GltfValues() : vertices.attribute(fmt::format("TEXCOORD_{}", uvSet));
    const GltfValues colors = vertices.attribute("COLOR_0");
    const GltfValues indices = vertices.indices(positions.count);

    const double angle = transform.is_object() ? transform.value("rotation", 0.0) : 0;
    const glm::dmat2 uvTurn(std::cos(angle), -std::sin(angle), std::sin(angle), std::cos(angle));
    const glm::dvec2 uvScale = vectorInGltf<2>(transform, "scale", {1, 1});
    const glm::dvec2 uvOffset = vectorInGltf<2>(transform, "offset", {0, 0});
    const auto valueAt = [&](const GltfValues& values, double vertex) {
        if (!(vertex >= 0 && vertex < static_cast<double>(values.count)))
            file.fail(fmt::format("the file is damaged: a face has the vertex {}, of only {}", vertex,
                                  values.count));
        return values.at(static_cast<std::size_t>(vertex));
    };
    SourceMesh::Part part;
    const std::size_t mode = vertices.mode();
    for (std::size_t triangle = 0; triangle < trianglesOfCorners(indices.count, mode); ++triangle) {
        for (const std::size_t corner : cornersOfTriangle(triangle, mode)) {
            const double vertex = indices.at(corner).x;
            part.corners.emplace_back(valueAt(positions, vertex));
            if (uvs.at)
                part.uvs.emplace_back(uvOffset + uvTurn * (glm::dvec2(valueAt(uvs, vertex)) * uvScale));
            if (colors.at)
                part.colors.emplace_back(glm::convertLinearToSRGB(glm::dvec3(valueAt(colors, vertex))));
        }
    }
    return part;
}

} // namespace waywright
