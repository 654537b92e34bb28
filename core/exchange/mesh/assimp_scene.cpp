#include "core/exchange/mesh/assimp_scene.h"

#include "core/base/text.h"
#include "core/exchange/mesh/face_triangles.h"
#include "core/exchange/mesh/obj_text.h"

#include <assimp/DefaultIOSystem.h>
#include <assimp/Importer.hpp>
#include <assimp/MemoryIOWrapper.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <fmt/core.h>
#include <glm/gtc/matrix_transform.hpp>

#include <list>
#include <map>

namespace waywright {

namespace {

/// Gives Assimp the prepared bytes in place of the file, and notes the material files that it asks for.
class PreparedFiles : public Assimp::DefaultIOSystem {
public:
    PreparedFiles(std::string name, std::string_view bytes, std::vector<Path>& asked)
        : m_name(std::move(name)), m_bytes(bytes), m_asked(asked)
    {
    }

    Assimp::IOStream* Open(const char* file, const char* /*mode*/) override
    {
        if (file == m_name)
            return streamOf(m_bytes);
        m_asked.push_back(pathOf(file));
        auto text = readMeshText(pathOf(file));
        return text ? streamOf(m_materialFiles.emplace_back(std::move(*text))) : nullptr;
    }

private:
    static Assimp::IOStream* streamOf(std::string_view bytes)
    {
        return new Assimp::MemoryIOStream(reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size());
    }

    std::list<std::string> m_materialFiles;
    std::string m_name;
    std::string_view m_bytes;
    std::vector<Path>& m_asked;
};

SourceMesh::Part partOfAssimp(const aiMesh& mesh)
{
    SourceMesh::Part part{mesh.mMaterialIndex};
    std::vector<glm::vec3> outline;
    for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
        outline.clear();
        for (const unsigned vertex : std::span(face.mIndices, face.mNumIndices))
            outline.emplace_back(mesh.mVertices[vertex].x, mesh.mVertices[vertex].y,
                                 mesh.mVertices[vertex].z);
        for (const std::size_t corner : triangulateFace(outline)) {
            const unsigned vertex = face.mIndices[corner];
            part.corners.push_back(outline[corner]);
            if (const aiVector3D* uvs = mesh.mTextureCoords[0])
                part.uvs.emplace_back(uvs[vertex].x, 1 - uvs[vertex].y);
            if (const aiColor4D* colors = mesh.mColors[0])
                part.colors.emplace_back(colors[vertex].r, colors[vertex].g, colors[vertex].b);
        }
    }
    return part;
}

/// An FBX file says which of its axes are right, up and front, and how many centimetres its unit is.
glm::dmat4 spaceOfFbx(const aiScene& scene)
{
    const auto setting = [&](const std::string& key, auto value) {
        if (scene.mMetaData != nullptr)
            scene.mMetaData->Get(key, value);
        return value;
    };
    const double metres =
        setting("UnitScaleFactor", static_cast<float>(setting("UnitScaleFactor", 1.0))) / 100.0;
    glm::dmat3 axes(0);
    for (int row = 0; const std::string name : {"CoordAxis", "UpAxis", "FrontAxis"}) {
        axes[std::clamp(setting(name, row), 0, 2)][row] = setting(name + "Sign", 1) < 0 ? -1 : 1;
        ++row;
    }
    return {(glm::determinant(axes) != 0 ? axes : glm::dmat3(1)) * metres};
}

class AssimpReader {
public:
    explicit AssimpReader(Path path) : m_path(std::move(path)) {}

    /// `spaceOf` gives the place of the scene's root.
    template <typename Space>
    Result<SourceMesh> read(std::string_view bytes, const Space& spaceOf) &&
    {
        Assimp::Importer reader;
        reader.SetIOHandler(std::make_unique<PreparedFiles>(textOf(m_path), bytes, m_mesh.files).release());
        for (const char* unwanted : {AI_CONFIG_IMPORT_FBX_READ_ANIMATIONS, AI_CONFIG_IMPORT_FBX_READ_CAMERAS,
                                     AI_CONFIG_IMPORT_FBX_READ_LIGHTS})
            reader.SetPropertyBool(unwanted, false);
        const aiScene* scene = reader.ReadFile(textOf(m_path), aiProcess_ValidateDataStructure);
        if (scene == nullptr || scene->mRootNode == nullptr)
            return failureIn(m_path, fmt::format("cannot read the mesh: {}", reader.GetErrorString()));
        if (!m_mesh.files.empty() && std::ranges::none_of(m_mesh.files, isFile))
            m_mesh.warnings.push_back(
                {{textOf(m_path)},
                 fmt::format("the material file {} is missing; the level is grey without it",
                             textOf(m_mesh.files.front()))});
        for (const aiMaterial* material : std::span(scene->mMaterials, scene->mNumMaterials))
            m_mesh.paints.push_back(paintOf(*material, *scene));
        for (const aiMesh* mesh : std::span(scene->mMeshes, scene->mNumMeshes)) {
            SourceMesh::Paint& paint = m_mesh.paints[m_mesh.parts.emplace_back(partOfAssimp(*mesh)).paint];
            if (mesh->HasVertexColors(0) && paint.name.empty())
                paint.color = glm::vec3(1);
        }
        placeCopies(*scene->mRootNode, spaceOf(*scene));
        return std::move(m_mesh);
    }

private:
    void placeCopies(const aiNode& root, const glm::dmat4& place)
    {
        std::vector<std::pair<const aiNode*, glm::dmat4>> waiting{{&root, place}};
        for (std::size_t next = 0; next < waiting.size(); ++next) {
            const auto [node, whole] = waiting[next];
            for (const unsigned mesh : std::span(node->mMeshes, node->mNumMeshes))
                m_mesh.copies.push_back({mesh, whole});
            for (const aiNode* child : std::span(node->mChildren, node->mNumChildren)) {
                glm::dmat4 own(1);
                for (int entry = 0; entry < 16; ++entry)
                    own[entry % 4][entry / 4] = child->mTransformation[entry / 4][entry % 4];
                waiting.emplace_back(child, whole * own);
            }
        }
    }

    SourceMesh::Paint paintOf(const aiMaterial& material, const aiScene& scene)
    {
        SourceMesh::Paint paint{material.GetName().C_Str(), glm::vec3(0.6F)};
        if (paint.name == AI_DEFAULT_MATERIAL_NAME)
            paint.name.clear();
        else if (aiColor4D given; material.Get(AI_MATKEY_COLOR_DIFFUSE, given) == AI_SUCCESS)
            paint.color = {given.r, given.g, given.b};
        if (aiString name; material.GetTexture(aiTextureType_DIFFUSE, 0, &name) == AI_SUCCESS ||
                           material.GetTexture(aiTextureType_BASE_COLOR, 0, &name) == AI_SUCCESS)
            paint.texture = textureNamed(name.C_Str(), scene);
        // Modelling tools show a texture in place of the colour, which they may write as black.
        if (paint.texture)
            paint.color = glm::vec3(1);
        paint.isCutOut = material.GetTextureCount(aiTextureType_OPACITY) > 0;
        return paint;
    }

    std::shared_ptr<const Bitmap> textureNamed(std::string name, const aiScene& scene)
    {
        const auto [known, isNew] = m_textures.try_emplace(name);
        if (!isNew)
            return known->second;
        if (const aiTexture* packed = scene.GetEmbeddedTexture(name.c_str());
            packed != nullptr && packed->mHeight == 0)
            return known->second = m_mesh.textureFrom(
                       std::string(reinterpret_cast<const char*>(packed->pcData), packed->mWidth), name,
                       m_path);
        std::ranges::replace(name, '\\', '/');
        Path file = m_path.parent_path() / pathOf(name);
        // The path may be one of the artist's machine.
        if (const Path beside = m_path.parent_path() / file.filename(); !isFile(file) && isFile(beside))
            file = beside;
        m_mesh.files.push_back(file);
        return known->second = m_mesh.textureFrom(readFile(file, SourceMesh::largestFile), name, m_path);
    }

    Path m_path;
    SourceMesh m_mesh;
    std::map<std::string, std::shared_ptr<const Bitmap>> m_textures;
};

} // namespace

Result<SourceMesh> readObj(const Path& path)
{
    return readMeshText(path)
        .and_then([&](std::string text) { return prepareObj(path, std::move(text)); })
        .and_then([&](const ObjText& obj) {
            return AssimpReader(path).read(
                obj.text, [&](const aiScene&) { return glm::translate(glm::dmat4(1), obj.origin); });
        });
}

Result<SourceMesh> readFbx(const Path& path)
{
    const auto bytes = readFile(path, SourceMesh::largestFile);
    if (bytes && bytes->find("FBXHeaderExtension") == std::string::npos)
        return failureIn(path, "this is not an FBX file, or it is cut short");
    const auto text = bytes && !bytes->starts_with("Kaydara FBX Binary") ? readMeshText(path) : bytes;
    return text.and_then(
        [&](const std::string& content) { return AssimpReader(path).read(content, spaceOfFbx); });
}

} // namespace waywright
