#include "core/exchange/mesh_writers.h"

#include "core/base/bytes.h"
#include "core/base/text.h"
#include "core/exchange/srgb.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <bit>

namespace waywright {
namespace {

using GltfJson = nlohmann::json;

class GltfBuilder {
public:
    explicit GltfBuilder(const SurfaceMesh& mesh)
    {
        m_root["asset"] = {{"version", "2.0"}, {"generator", "Waywright"}};
        m_root["scene"] = 0;
        m_root["scenes"].push_back(GltfJson::object());
        for (const SurfaceMesh::Paint& paint : mesh.paints) {
            // Rounded, since the last digits of a power differ between machines.
            const glm::dvec3 linear =
                glm::round(glm::convertSRGBToLinear(channelsOf(paint.color)) * 1e6) / 1e6;
            add("materials",
                {{"name", paint.name},
                 {"pbrMetallicRoughness",
                  {{"baseColorFactor", {linear.r, linear.g, linear.b, 1}}, {"metallicFactor", 0}}}});
        }
        for (const SurfaceMesh::Object& object : mesh.objects) {
            GltfJson primitives;
            for (const SurfaceMesh::Part& part : object.parts)
                primitives.push_back(primitiveOf(part));
            const std::size_t index = add("meshes", {{"name", object.name}, {"primitives", primitives}});
            m_root["scenes"][0]["nodes"].push_back(add("nodes", {{"name", object.name}, {"mesh", index}}));
        }
        if (!m_buffer.empty())
            add("buffers", {{"byteLength", m_buffer.size()}});
    }

    [[nodiscard]] const std::string& buffer() const { return m_buffer; }
    void setBufferUri(std::string uri) { m_root["buffers"][0]["uri"] = std::move(uri); }

    [[nodiscard]] std::string json(int indent) const
    {
        return m_root.dump(indent, ' ', false, GltfJson::error_handler_t::replace);
    }

private:
    enum Code { UnsignedInt = 5125, Float = 5126, Vertices = 34962, Indices = 34963 };

    std::size_t add(const char* list, GltfJson item)
    {
        m_root[list].push_back(std::move(item));
        return m_root[list].size() - 1;
    }

    void appendVector(const glm::vec3& vector)
    {
        for (int axis = 0; axis < 3; ++axis)
            appendWord(m_buffer, std::bit_cast<std::uint32_t>(vector[axis]));
    }

    /// For all that has been appended since the last one.
    std::size_t addAccessor(Code target)
    {
        const std::size_t size = m_buffer.size() - m_described;
        const std::size_t view =
            add("bufferViews",
                {{"buffer", 0}, {"byteOffset", m_described}, {"byteLength", size}, {"target", target}});
        m_described = m_buffer.size();
        const bool isIndices = target == Indices;
        return add("accessors", {{"bufferView", view},
                                 {"componentType", isIndices ? UnsignedInt : Float},
                                 {"count", size / (isIndices ? 4 : 12)},
                                 {"type", isIndices ? "SCALAR" : "VEC3"}});
    }

    GltfJson primitiveOf(const SurfaceMesh::Part& part)
    {
        glm::vec3 lowest = part.faces.front().corners.front();
        glm::vec3 highest = lowest;
        for (const SurfaceMesh::Face& face : part.faces) {
            for (const glm::vec3& corner : face.outline()) {
                appendVector(corner);
                lowest = glm::min(lowest, corner);
                highest = glm::max(highest, corner);
            }
        }
        const std::size_t positions = addAccessor(Vertices);
        m_root["accessors"][positions]["min"] = {lowest.x, lowest.y, lowest.z};
        m_root["accessors"][positions]["max"] = {highest.x, highest.y, highest.z};
        for (const SurfaceMesh::Face& face : part.faces) {
            for (std::size_t corner = 0; corner < face.cornerCount; ++corner)
                appendVector(face.normal);
        }
        const std::size_t normals = addAccessor(Vertices);
        std::size_t first = 0;
        for (const SurfaceMesh::Face& face : part.faces) {
            for (std::size_t last = first + 2; last < first + face.cornerCount; ++last) {
                for (const std::size_t corner : {first, last - 1, last})
                    appendWord(m_buffer, corner);
            }
            first += face.cornerCount;
        }
        const std::size_t indices = addAccessor(Indices);
        return {{"attributes", {{"POSITION", positions}, {"NORMAL", normals}}},
                {"indices", indices},
                {"material", part.paint}};
    }

    GltfJson m_root;
    std::string m_buffer;
    std::size_t m_described = 0;
};

std::string base64Of(std::string_view bytes)
{
    constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string text;
    for (std::size_t first = 0; first < bytes.size(); first += 3) {
        const std::size_t count = std::min<std::size_t>(3, bytes.size() - first);
        std::uint32_t group = 0;
        for (std::size_t i = 0; i < 3; ++i)
            group = group << 8 | (i < count ? static_cast<std::uint8_t>(bytes[first + i]) : 0U);
        for (std::size_t i = 0; i < 4; ++i)
            text.push_back(i <= count ? digits[group >> (18 - 6 * i) & 63] : '=');
    }
    return text;
}

} // namespace

std::string writeGlb(const SurfaceMesh& mesh)
{
    const GltfBuilder builder(mesh);
    std::string json = builder.json(-1);
    json.resize((json.size() + 3) / 4 * 4, ' ');
    const std::string& buffer = builder.buffer();
    std::string file = "glTF";
    appendWord(file, 2);
    appendWord(file, 20 + json.size() + (buffer.empty() ? 0 : 8 + buffer.size()));
    appendWord(file, json.size());
    file.append("JSON").append(json);
    if (!buffer.empty()) {
        appendWord(file, buffer.size());
        file.append("BIN").append(1, '\0').append(buffer);
    }
    return file;
}

std::string writeGltf(const SurfaceMesh& mesh)
{
    GltfBuilder builder(mesh);
    if (!builder.buffer().empty())
        builder.setBufferUri("data:application/octet-stream;base64," + base64Of(builder.buffer()));
    return builder.json(2) + "\n";
}

std::string writeObj(const SurfaceMesh& mesh, const std::string& mtlFileName)
{
    std::string text = "mtllib " + mtlFileName + "\n";
    std::map<std::array<float, 3>, std::size_t> normals;
    std::size_t vertices = 0;
    for (const SurfaceMesh::Object& object : mesh.objects) {
        text += fmt::format("o {}\n", object.name);
        for (const SurfaceMesh::Part& part : object.parts) {
            text += fmt::format("usemtl {}\n", mesh.paints[part.paint].name);
            for (const SurfaceMesh::Face& face : part.faces) {
                const glm::vec3& normal = face.normal;
                const auto [known, isNew] =
                    normals.try_emplace({normal.x, normal.y, normal.z}, normals.size() + 1);
                if (isNew)
                    text += fmt::format("vn {} {} {}\n", normal.x, normal.y, normal.z);
                for (const glm::vec3& corner : face.outline())
                    text += fmt::format("v {} {} {}\n", corner.x, corner.y, corner.z);
                text += 'f';
                for (std::size_t corner = 0; corner < face.cornerCount; ++corner)
                    text += fmt::format(" {}//{}", ++vertices, known->second);
                text += '\n';
            }
        }
    }
    return text;
}

std::string writeMtl(const SurfaceMesh& mesh)
{
    std::string text;
    for (const SurfaceMesh::Paint& paint : mesh.paints) {
        const glm::dvec3 color = channelsOf(paint.color);
        text += fmt::format("newmtl {}\nKd {:.6f} {:.6f} {:.6f}\nKs 0 0 0\nillum 1\n\n", paint.name, color.r,
                            color.g, color.b);
    }
    return text;
}

bool isOwnMeshFile(std::string_view bytes)
{
    if (bytes.starts_with("glTF") || bytes.starts_with('{'))
        return bytes.find(R"("generator":"Waywright")") != std::string_view::npos ||
               bytes.find(R"("generator": "Waywright")") != std::string_view::npos;
    // OBJ and MTL do not say who wrote them, so they are known by having nothing but the lines above.
    const bool isObj = bytes.starts_with("mtllib ");
    // No two of its faces share a vertex, so they use them all in order.
    std::size_t vertices = 0;
    const auto isOwnFace = [&](std::string_view corners) {
        return std::ranges::all_of(splitAt(corners, ' '), [&](std::string_view corner) {
            return corner.starts_with(fmt::format("{}//", ++vertices));
        });
    };
    const auto isOwnLine = [&](std::string_view line) {
        const std::string_view word = line.substr(0, line.find(' '));
        if (!isObj)
            return word == "newmtl" || word == "Kd" || line == "Ks 0 0 0" || line == "illum 1" ||
                   line.empty();
        return line.starts_with("f ") ? isOwnFace(line.substr(2))
                                      : word == "v" || word == "vn" || word == "o" || word == "usemtl" ||
                                            word == "mtllib" || line.empty();
    };
    return (isObj || bytes.ends_with("\nKs 0 0 0\nillum 1\n\n")) &&
           std::ranges::all_of(splitAt(bytes, '\n'), isOwnLine);
}

} // namespace waywright
