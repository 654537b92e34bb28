#include "core/exchange/mesh/gltf_scene.h"

#include "core/exchange/mesh/gltf_primitive.h"

#include <fmt/core.h>
#include <glm/gtc/color_space.hpp>
#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>

#include <set>

namespace waywright {

namespace {

constexpr int deepestGltfNode = 1000;
constexpr std::size_t mostGltfNodes = 1000000;

/// Lights, and the finishes of materials, change nothing that a level keeps.
bool isSupportedExtension(std::string_view name)
{
    return name == "KHR_mesh_quantization" || name == "EXT_mesh_gpu_instancing" ||
           name == "KHR_draco_mesh_compression" || name == "KHR_texture_transform" ||
           name == "KHR_lights_punctual" || name.starts_with("KHR_materials_");
}

glm::dmat4 placeOfParts(const glm::dvec3& translation, const glm::dvec4& rotation, const glm::dvec3& scale)
{
    return glm::translate(glm::dmat4(1), translation) *
           glm::mat4_cast(glm::normalize(glm::dquat(rotation.w, rotation.x, rotation.y, rotation.z))) *
           glm::scale(glm::dmat4(1), scale);
}

glm::dmat4 placeOfNode(const GltfFile::Json& node)
{
    glm::dmat4 place = placeOfParts(vectorInGltf<3>(node, "translation", {0, 0, 0}),
                                    vectorInGltf<4>(node, "rotation", {0, 0, 0, 1}),
                                    vectorInGltf<3>(node, "scale", {1, 1, 1}));
    for (int entry = 0; entry < 16 && node.contains("matrix"); ++entry)
        place[entry / 4][entry % 4] = node["matrix"].at(entry).get<double>();
    return place;
}

/// It places every copy before it reads any triangles, so a scene beyond the limits costs no memory.
class GltfSceneReader {
public:
    using Json = GltfFile::Json;

    explicit GltfSceneReader(const Path& path) : m_path(path), m_file(path) {}

    SourceMesh read() &&
    {
        for (const Json& name : GltfFile::listIn(m_file.root(), "extensionsRequired")) {
            if (!isSupportedExtension(name.get<std::string>()))
                m_file.fail(
                    fmt::format("the file requires the extension {:.80}, which Waywright does not support; "
                                "export it again without that",
                                name.get<std::string>()));
        }
        for (const Json& index : rootNodes())
            addNode(m_file.item("nodes", index), glm::dmat4(1), 1);
        for (const Json* primitive : m_primitives)
            addPart(*primitive);
        m_mesh.files = m_file.files();
        return std::move(m_mesh);
    }

private:
    /// A file with no scene is taken whole.
    [[nodiscard]] std::set<Json> rootNodes() const
    {
        const Json& root = m_file.root();
        if (!GltfFile::listIn(root, "scenes").empty()) {
            const auto nodes =
                GltfFile::listIn(m_file.item("scenes", root.value("scene", Json(0U))), "nodes");
            return {nodes.begin(), nodes.end()};
        }
        std::set<Json> roots;
        for (std::size_t index = 0; index < GltfFile::listIn(root, "nodes").size(); ++index)
            roots.emplace(index);
        for (const Json& node : GltfFile::listIn(root, "nodes")) {
            for (const Json& child : GltfFile::listIn(node, "children"))
                roots.erase(child);
        }
        return roots;
    }

    void countNodes(std::size_t more)
    {
        m_nodeCount += more;
        if (m_nodeCount > mostGltfNodes)
            m_file.fail(fmt::format("the scene has more than {} nodes, counting copies", mostGltfNodes));
    }

    void addNode(const Json& node, const glm::dmat4& outer, int depth)
    {
        if (depth > deepestGltfNode)
            m_file.fail(
                fmt::format("the scene's nodes have a loop, or are more than {} deep", deepestGltfNode));
        countNodes(1);
        const glm::dmat4 place = outer * placeOfNode(node);
        if (node.contains("mesh"))
            addInstances(node, place);
        for (const Json& child : GltfFile::listIn(node, "children"))
            addNode(m_file.item("nodes", child), place, depth + 1);
    }

    void addInstances(const Json& node, const glm::dmat4& place)
    {
        const Json& mesh = m_file.item("meshes", node["mesh"]);
        const Json& attributes =
            GltfFile::member(GltfFile::extension(node, "EXT_mesh_gpu_instancing"), "attributes");
        std::optional<std::size_t> count;
        const auto valuesOf = [&](const char* name, const glm::dvec4& fallback) {
            if (!attributes.contains(name))
                return GltfValues{0, [fallback](std::size_t) { return fallback; }};
            GltfValues values = m_file.valuesOf(attributes[name]);
            count = std::min(count.value_or(values.count), values.count);
            return values;
        };
        const GltfValues translations = valuesOf("TRANSLATION", glm::dvec4(0));
        const GltfValues rotations = valuesOf("ROTATION", {0, 0, 0, 1});
        const GltfValues scales = valuesOf("SCALE", glm::dvec4(1));
        countNodes(count.value_or(0));
        for (std::size_t i = 0; i < count.value_or(1); ++i)
            addCopies(mesh, place * placeOfParts(translations.at(i), rotations.at(i), scales.at(i)));
    }

    void addCopies(const Json& mesh, const glm::dmat4& place)
    {
        for (const Json& primitive : GltfFile::listIn(mesh, "primitives")) {
            const std::size_t triangles = trianglesInPrimitive(m_file, primitive);
            m_triangleCount += std::max<std::size_t>(triangles, 1);
            if (m_triangleCount > SourceMesh::mostTriangles)
                m_file.fail(tooManyTriangles());
            if (triangles == 0)
                continue;
            const auto [known, isNew] = m_parts.try_emplace(&primitive, m_primitives.size());
            if (isNew)
                m_primitives.push_back(&primitive);
            m_mesh.copies.push_back({known->second, place});
        }
    }

    void addPart(const Json& primitive)
    {
        const Json& index = GltfFile::member(primitive, "material");
        const Json& material = index.is_null() ? index : m_file.item("materials", index);
        const Json& glossy = GltfFile::extension(material, "KHR_materials_pbrSpecularGlossiness");
        const Json& finish = glossy.is_null() ? GltfFile::member(material, "pbrMetallicRoughness") : glossy;
        const Json& texture =
            GltfFile::member(finish, glossy.is_null() ? "baseColorTexture" : "diffuseTexture");
        SourceMesh::Part& part = m_mesh.parts.emplace_back(readPrimitive(m_file, primitive, texture));
        // What has no colour at all is grey, as white would glare.
        const bool isBare = material.is_null() && part.colors.empty();
        const auto [known, isNew] = m_paints.try_emplace(isBare ? nullptr : &material, m_mesh.paints.size());
        part.paint = known->second;
        if (!isNew)
            return;
        SourceMesh::Paint paint{.color = glm::vec3(isBare ? 0.6F : 1)};
        if (!material.is_null())
            paint = {material.value("name", ""),
                     glm::convertLinearToSRGB(vectorInGltf<3>(
                         finish, glossy.is_null() ? "baseColorFactor" : "diffuseFactor", {1, 1, 1})),
                     texture.is_null() ? nullptr : textureAt(GltfFile::member(texture, "index")),
                     material.value("alphaMode", "OPAQUE") != "OPAQUE"};
        m_mesh.paints.push_back(std::move(paint));
    }

    std::shared_ptr<const Bitmap> textureAt(const Json& index)
    {
        const Json& source = GltfFile::member(m_file.item("textures", index), "source");
        if (source.is_null())
            return nullptr;
        const Json& image = m_file.item("images", source);
        const auto [known, isNew] = m_textures.try_emplace(&image);
        if (const std::string uri = isNew ? image.value("uri", "") : ""; isNew)
            known->second = m_mesh.textureFrom(
                uri.empty() ? std::string(m_file.bytesOfView(GltfFile::member(image, "bufferView")))
                            : m_file.bytesAt(uri),
                uri.empty() || uri.starts_with("data:") ? image.value("name", "number " + source.dump())
                                                        : uri,
                m_path);
        return known->second;
    }

    Path m_path;
    GltfFile m_file;
    SourceMesh m_mesh;
    std::vector<const Json*> m_primitives; ///< By part.
    std::map<const Json*, std::size_t> m_parts;
    std::map<const Json*, std::size_t> m_paints;
    std::map<const Json*, std::shared_ptr<const Bitmap>> m_textures;
    std::size_t m_nodeCount = 0;
    std::size_t m_triangleCount = 0;
};

} // namespace

Result<SourceMesh> readGltf(const Path& path)
{
    try {
        return GltfSceneReader(path).read();
    } catch (const Error& error) {
        return failure(error);
    } catch (const GltfFile::Json::exception& error) {
        const std::string_view what = error.what();
        return failureIn(
            path, fmt::format("the file is damaged: in its JSON, {}", what.substr(what.find("] ") + 2)));
    }
}

} // namespace waywright
