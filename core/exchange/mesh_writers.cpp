#include "core/exchange/mesh_writers.h"

#include "core/base/bytes.h"
#include "core/base/text.h"
#include "core/exchange/encoding/base64.h"
#include "core/exchange/encoding/srgb.h"

#include <fmt/core.h>
#include <glm/gtc/quaternion.hpp>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <bit>

namespace waywright {
namespace {

using GltfJson = nlohmann::json;

GltfJson jsonOfExtras(const Data& data)
{
    if (data.kind == Data::Kind::Null)
        return nullptr;
    if (data.isCollection()) {
        GltfJson json = data.kind == Data::Kind::Map ? GltfJson::object() : GltfJson::array();
        for (const Data& child : data.children)
            (json.is_object() ? json[child.key] : json.emplace_back()) = jsonOfExtras(child);
        return json;
    }
    if (const auto number = data.isText ? std::nullopt : parseNumber(data.text))
        return std::abs(*number) < 0x1p53 && *number == std::floor(*number) ? GltfJson(std::llround(*number))
                                                                            : GltfJson(*number);
    const auto truth = data.isText ? std::nullopt : parseBoolean(data.text);
    return truth ? GltfJson(*truth) : GltfJson(data.text);
}

/// The last digits of a sine differ between machines.
template <typename Vector>
GltfJson roundedList(const Vector& vector)
{
    GltfJson list;
    for (int i = 0; i < vector.length(); ++i)
        list.push_back(std::round(vector[i] * 1e9) / 1e9 + 0.0);
    return list;
}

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
        for (const auto* objects : {&mesh.objects, &mesh.markers}) {
            for (const SurfaceMesh::Object& object : *objects)
                m_root["scenes"][0]["nodes"].push_back(addNode(object));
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
    static constexpr std::array<std::size_t, 6> fanOfQuad{0, 1, 2, 0, 2, 3};

    enum Code { UnsignedInt = 5125, Float = 5126, Vertices = 34962, Indices = 34963 };

    std::size_t add(const char* list, GltfJson item)
    {
        m_root[list].push_back(std::move(item));
        return m_root[list].size() - 1;
    }

    std::size_t addNode(const SurfaceMesh::Object& object)
    {
        GltfJson node{{"name", object.name}};
        if (!object.parts.empty()) {
            GltfJson primitives;
            for (const SurfaceMesh::Part& part : object.parts)
                primitives.push_back(primitiveOf(part));
            // Godot would take a mesh's name as an order too.
            node["mesh"] = add("meshes", {{"name", object.name + " mesh"}, {"primitives", primitives}});
        }
        if (object.position != glm::dvec3(0))
            node["translation"] = roundedList(object.position);
        if (const glm::dquat turn = glm::quat_cast(object.axes); std::abs(turn.w) < 1)
            node["rotation"] = roundedList(glm::dvec4(turn.x, turn.y, turn.z, turn.w));
        if (object.extras.kind != Data::Kind::Null)
            node["extras"] = jsonOfExtras(object.extras);
        for (const SurfaceMesh::Object& child : object.children)
            node["children"].push_back(addNode(child));
        return add("nodes", std::move(node));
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
        std::map<std::array<float, 6>, std::uint32_t> numbers;
        std::vector<std::pair<glm::vec3, glm::vec3>> vertices;
        std::vector<std::uint32_t> corners;
        for (const SurfaceMesh::Face& face : part.faces) {
            for (const std::size_t corner :
                 std::span(fanOfQuad).first(std::size_t{3} * (face.cornerCount - 2))) {
                const glm::vec3& at = face.corners[corner];
                const auto [known, isNew] = numbers.try_emplace(
                    {at.x, at.y, at.z, face.normal.x, face.normal.y, face.normal.z}, vertices.size());
                if (isNew)
                    vertices.emplace_back(at, face.normal);
                corners.push_back(known->second);
            }
        }
        glm::vec3 lowest = vertices.front().first;
        glm::vec3 highest = lowest;
        for (const auto& [at, normal] : vertices) {
            appendVector(at);
            lowest = glm::min(lowest, at);
            highest = glm::max(highest, at);
        }
        const std::size_t positions = addAccessor(Vertices);
        m_root["accessors"][positions]["min"] = {lowest.x, lowest.y, lowest.z};
        m_root["accessors"][positions]["max"] = {highest.x, highest.y, highest.z};
        for (const auto& [at, normal] : vertices)
            appendVector(normal);
        const std::size_t normals = addAccessor(Vertices);
        for (const std::uint32_t corner : corners)
            appendWord(m_buffer, corner);
        const std::size_t indices = addAccessor(Indices);
        return {{"attributes", {{"POSITION", positions}, {"NORMAL", normals}}},
                {"indices", indices},
                {"material", part.paint}};
    }

    GltfJson m_root;
    std::string m_buffer;
    std::size_t m_described = 0;
};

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
                const glm::vec3 normal = object.axes * glm::dvec3(face.normal) + 0.0;
                const auto [known, isNew] =
                    normals.try_emplace({normal.x, normal.y, normal.z}, normals.size() + 1);
                if (isNew)
                    text += fmt::format("vn {} {} {}\n", normal.x, normal.y, normal.z);
                for (const glm::vec3& own : face.outline()) {
                    const glm::vec3 corner = object.position + object.axes * glm::dvec3(own);
                    text += fmt::format("v {} {} {}\n", corner.x, corner.y, corner.z);
                }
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
