#include "core/exchange/mesh/gltf_file.h"

#include "core/base/bytes.h"
#include "core/base/text.h"
#include "core/exchange/encoding/base64.h"
#include "core/exchange/mesh/source_mesh.h"

#include <fmt/core.h>

#include <charconv>

namespace waywright {

namespace {

constexpr int deepestGltfJson = 100;

enum GltfComponent : std::uint16_t {
    Byte = 5120,
    UnsignedByte,
    Short,
    UnsignedShort,
    UnsignedInt = 5125,
    Float
};

bool nestsTooDeep(std::string_view json)
{
    int depth = 0;
    bool isInString = false;
    for (std::size_t i = 0; i < json.size() && depth <= deepestGltfJson; ++i) {
        const char letter = json[i];
        if (letter == '"')
            isInString = !isInString;
        else if (isInString)
            i += letter == '\\' ? 1 : 0;
        else
            depth += (letter == '[' || letter == '{' ? 1 : 0) - (letter == ']' || letter == '}' ? 1 : 0);
    }
    return depth > deepestGltfJson;
}

std::string percentDecoded(std::string_view uri)
{
    std::string name;
    for (std::size_t at = 0; at < uri.size(); ++at) {
        std::uint8_t code = 0;
        const char* digits = uri.data() + at + 1;
        const bool isEscape = uri[at] == '%' && at + 2 < uri.size() &&
                              std::from_chars(digits, digits + 2, code, 16).ptr == digits + 2;
        name += isEscape ? static_cast<char>(code) : uri[at];
        at += isEscape ? 2 : 0;
    }
    return name;
}

double componentAt(std::string_view bytes, std::size_t at, std::size_t type, bool isNormalized)
{
    const auto scaled = [&](auto value) {
        return isNormalized ? std::max(value / double{std::numeric_limits<decltype(value)>::max()}, -1.0)
                            : value;
    };
    switch (type) {
    case Byte: return scaled(static_cast<std::int8_t>(bytes[at]));
    case UnsignedByte: return scaled(static_cast<std::uint8_t>(bytes[at]));
    case Short: return scaled(static_cast<std::int16_t>(wordAt<std::uint16_t>(bytes, at)));
    case UnsignedShort: return scaled(wordAt<std::uint16_t>(bytes, at));
    case UnsignedInt: return wordAt(bytes, at);
    default: return std::bit_cast<float>(wordAt(bytes, at));
    }
}

} // namespace

GltfFile::GltfFile(Path path) : m_path(std::move(path))
{
    const bool isBinary = lowerCased(textOf(m_path.extension())) == ".glb";
    auto bytes = isBinary ? readFile(m_path, SourceMesh::largestFile) : readMeshText(m_path);
    if (!bytes)
        throw Error(bytes.error());
    m_bytes = std::move(*bytes);
    parse(isBinary ? jsonOfGlb() : m_bytes);
}

std::string_view GltfFile::jsonOfGlb()
{
    constexpr std::size_t headerSize = 20;
    constexpr std::size_t chunkHeaderSize = 8;
    const std::string_view bytes = m_bytes;
    if (!std::string_view("glTF").starts_with(bytes.substr(0, 4)))
        fail("this is not a binary glTF file, which starts with 'glTF'");
    const std::uint64_t promised =
        bytes.size() < headerSize ? headerSize
                                  : std::max<std::uint64_t>(wordAt(bytes, 8), headerSize + wordAt(bytes, 12));
    if (bytes.size() < promised)
        fail(fmt::format("the file is cut short: it needs {} bytes and has {}", promised, bytes.size()));
    if (const std::string_view rest = bytes.substr(headerSize + wordAt(bytes, 12));
        rest.size() > chunkHeaderSize)
        m_binary = rest.substr(chunkHeaderSize, wordAt(rest, 0));
    return bytes.substr(headerSize, wordAt(bytes, 12));
}

void GltfFile::parse(std::string_view text)
{
    if (const auto first = text.find_first_not_of("\xef\xbb\xbf \t\r\n");
        first == std::string_view::npos || text[first] != '{')
        fail("this is not a glTF file, which holds a JSON object");
    if (nestsTooDeep(text))
        fail(fmt::format("its JSON is nested more than {} deep", deepestGltfJson));
    try {
        m_root = Json::parse(text);
    } catch (const Json::parse_error& error) {
        throw Error{
            {textOf(m_path), 1 + static_cast<int>(std::ranges::count(text.substr(0, error.byte), '\n')), 1},
            "the file is cut short or damaged: its JSON is not well formed"};
    }
    if (!m_root.contains("asset"))
        fail("this JSON is not a glTF file: it has no 'asset'");
    if (member(m_root, "nodes").is_object())
        fail("this is glTF 1; export it again as glTF 2");
}

const GltfFile::Json& GltfFile::member(const Json& object, const char* key)
{
    static const Json absent;
    const auto found = object.find(key);
    return found == object.end() ? absent : *found;
}

std::span<const GltfFile::Json> GltfFile::listIn(const Json& object, const char* key)
{
    const auto* list = member(object, key).get_ptr<const Json::array_t*>();
    return list != nullptr ? std::span(*list) : std::span<const Json>();
}

const GltfFile::Json& GltfFile::item(const char* list, const Json& index) const
{
    const std::span<const Json> items = listIn(m_root, list);
    if (!index.is_number_unsigned() || index.get<std::size_t>() >= items.size())
        fail(fmt::format("the file is damaged: it asks for number {:.20} of its {}, and has {}", index.dump(),
                         list, items.size()));
    return items[index.get<std::size_t>()];
}

std::size_t GltfFile::size(const Json& object, const char* key, std::optional<std::size_t> fallback) const
{
    const Json& value = member(object, key);
    if (value.is_null() && fallback)
        return *fallback;
    if (!value.is_number() || value.get<double>() < 0 || value.get<double>() > UINT32_MAX)
        fail(fmt::format("the file is damaged: '{}' needs a whole number from 0, not {:.20}", key,
                         value.dump()));
    return value.get<std::size_t>();
}

Result<std::string> GltfFile::bytesAt(const std::string& uri)
{
    if (uri.starts_with("data:"))
        return bytesOfBase64(std::string_view(uri).substr(uri.find(',') + 1)).map_error([](std::size_t) {
            return Error{{}, "a data URI is not base64"};
        });
    // Some exporters write a name as it is.
    const Path encoded = m_path.parent_path() / pathOf(percentDecoded(uri));
    const Path plain = m_path.parent_path() / pathOf(uri);
    return readFile(m_files.emplace_back(!isFile(encoded) && isFile(plain) ? plain : encoded),
                    SourceMesh::largestFile);
}

std::string_view GltfFile::bytesOfBuffer(const Json& index)
{
    const Json& buffer = item("buffers", index);
    if (!buffer.contains("uri"))
        return m_binary;
    if (!m_buffers.contains(&buffer)) {
        auto bytes = bytesAt(buffer["uri"].get<std::string>());
        if (!bytes)
            fail("one of its buffers is missing or damaged: " + bytes.error().toString());
        m_buffers[&buffer] = std::move(*bytes);
    }
    return m_buffers[&buffer];
}

std::string_view GltfFile::bytesOfView(const Json& index)
{
    const Json& view = item("bufferViews", index);
    const std::string_view buffer = bytesOfBuffer(member(view, "buffer"));
    const std::size_t offset = size(view, "byteOffset", 0);
    const std::size_t length = size(view, "byteLength");
    if (offset + length > buffer.size())
        fail(fmt::format("a buffer is cut short: it needs {} bytes and has {}", offset + length,
                         buffer.size()));
    return buffer.substr(offset, length);
}

GltfValues GltfFile::valuesIn(const Json& holder, const Json& kind, int width, std::size_t count)
{
    if (!holder.contains("bufferView") || count == 0)
        return {count, [](std::size_t) { return glm::dvec4(0); }};
    const std::size_t type = size(kind, "componentType");
    if (type < Byte || type > Float || type == UnsignedShort + 1)
        fail(fmt::format("the file is damaged: {} is no component type", type));
    const std::size_t bytesEach = type <= UnsignedByte ? 1 : type <= UnsignedShort ? 2 : 4;
    const std::string_view bytes = bytesOfView(holder["bufferView"]);
    const std::size_t stride =
        std::max(size(item("bufferViews", holder["bufferView"]), "byteStride", 0), bytesEach * width);
    const std::size_t offset = size(holder, "byteOffset", 0);
    if (offset + bytesEach * width > bytes.size() ||
        count - 1 > (bytes.size() - offset - bytesEach * width) / stride)
        fail("the file is damaged: an accessor reaches beyond its buffer view");
    return {count, [=, isNormalized = member(kind, "normalized") == true](std::size_t index) {
                glm::dvec4 value(0);
                for (int part = 0; part < width; ++part)
                    value[part] =
                        componentAt(bytes, offset + index * stride + part * bytesEach, type, isNormalized);
                return value;
            }};
}

GltfValues GltfFile::valuesOf(const Json& accessorIndex)
{
    constexpr std::array<std::string_view, 4> types{"SCALAR", "VEC2", "VEC3", "VEC4"};
    const Json& accessor = item("accessors", accessorIndex);
    const auto* type = std::ranges::find(types, accessor.value("type", ""));
    if (type == types.end())
        fail("the file is damaged: an accessor of a mesh is neither a scalar nor a vector");
    const auto width = static_cast<int>(type - types.begin()) + 1;
    GltfValues values = valuesIn(accessor, accessor, width, size(accessor, "count"));
    const Json& sparse = member(accessor, "sparse");
    if (!member(sparse, "indices").contains("bufferView"))
        return values;
    const GltfValues places = valuesIn(sparse["indices"], sparse["indices"], 1, size(sparse, "count"));
    const GltfValues replacements = valuesIn(member(sparse, "values"), accessor, width, places.count);
    std::map<double, std::size_t> replaced;
    for (std::size_t i = 0; i < places.count; ++i)
        replaced[places.at(i).x] = i;
    return {values.count, [=](std::size_t index) {
                const auto found = replaced.find(static_cast<double>(index));
                return found != replaced.end() ? replacements.at(found->second) : values.at(index);
            }};
}

} // namespace waywright
