#include "core/formats/exchange/mesh_source.h"

#include "core/base/text.h"
#include "core/formats/little_endian.h"

#include <fmt/core.h>
#include <glm/common.hpp>
#include <nlohmann/json.hpp>

#include <cmath>
#include <utility>

namespace waywright {
namespace {

constexpr std::size_t largestMeshFile = 512 << 20;

Result<void> checkGltfText(const Path& path, std::string_view text)
{
    if (const auto first = text.find_first_not_of("\xef\xbb\xbf \t\r\n");
        first == std::string_view::npos || text[first] != '{')
        return failureIn(path, "this is not a glTF file, which holds a JSON object");
    if (!nlohmann::json::accept(text))
        return failureIn(path, "the file is cut short or damaged: its JSON is not well formed");
    if (text.find("\"asset\"") == std::string_view::npos)
        return failureIn(path, "this JSON is not a glTF file: it has no 'asset'");
    return {};
}

Result<void> checkGlb(const Path& path, std::string_view bytes)
{
    constexpr std::size_t headerSize = 20;
    if (!std::string_view("glTF").starts_with(bytes.substr(0, 4)))
        return failureIn(path, "this is not a binary glTF file, which starts with 'glTF'");
    const std::uint64_t promised =
        bytes.size() < headerSize ? headerSize
                                  : std::max<std::uint64_t>(wordAt(bytes, 8), headerSize + wordAt(bytes, 12));
    if (bytes.size() < promised)
        return failureIn(
            path, fmt::format("the file is cut short: it needs {} bytes and has {}", promised, bytes.size()));
    return checkGltfText(path, bytes.substr(headerSize, wordAt(bytes, 12)));
}

/// Of a line that starts with `v`.
std::optional<glm::dvec3> objVertexOf(const std::vector<std::string_view>& words)
{
    glm::dvec3 vertex(0);
    for (int axis = 0; axis < 3; ++axis) {
        const auto number = words.size() > 3 ? parseNumber(words[axis + 1]) : std::nullopt;
        if (!number)
            return std::nullopt;
        vertex[axis] = *number;
    }
    return vertex;
}

std::string movedObj(const std::vector<std::string_view>& lines, const glm::dvec3& origin)
{
    std::string text;
    for (const std::string_view line : lines) {
        const auto words = splitIntoWords(line);
        if (const auto vertex = !words.empty() && words[0] == "v" ? objVertexOf(words) : std::nullopt)
            text += fmt::format("v {:.9f} {:.9f} {:.9f}\n", vertex->x - origin.x, vertex->y - origin.y,
                                vertex->z - origin.z);
        else
            text.append(line).append("\n");
    }
    return text;
}

Result<MeshSource> prepareObj(const Path& path, std::string text)
{
    if (text.find('\0') != std::string::npos)
        return failureIn(path, "this is not a Wavefront OBJ file, which is text");
    if (text.starts_with("\xef\xbb\xbf"))
        text.erase(0, 3);
    const auto lines = splitAt(text, '\n');
    glm::dvec3 lowest(HUGE_VAL);
    glm::dvec3 highest(-HUGE_VAL);
    bool hasFaces = false;
    SourceLocation place{textOf(path), 0, 1};
    for (const std::string_view line : lines) {
        ++place.line;
        const auto words = splitIntoWords(trimmed(line));
        if (words.empty())
            continue;
        if (words[0] == "f" && words.size() < 4 && std::cmp_equal(place.line, lines.size()))
            return failure(place, "the file is cut short: its last face has fewer than three corners");
        hasFaces = hasFaces || words[0] == "f";
        // A backslash continues the line.
        if (words[0] == "v" && !words.back().ends_with('\\')) {
            const auto vertex = objVertexOf(words);
            if (!vertex)
                return failure(place, "the file is cut short or damaged: a vertex needs three numbers");
            lowest = glm::min(lowest, *vertex);
            highest = glm::max(highest, *vertex);
        }
    }
    if (lowest.x > highest.x)
        return failureIn(path, "this is not a Wavefront OBJ file: it has no vertices");
    if (!hasFaces)
        return failureIn(path, "the file has vertices but no faces; is it cut short?");

    constexpr double safeForFloats = 256;
    glm::dvec3 origin = glm::round((lowest + highest) / 2.0);
    for (int axis = 0; axis < 3; ++axis)
        origin[axis] = std::abs(origin[axis]) > safeForFloats ? origin[axis] : 0;
    return MeshSource{origin == glm::dvec3(0) ? std::move(text) : movedObj(lines, origin), false, origin};
}

} // namespace

Result<MeshSource> readMeshSource(const Path& path)
{
    auto bytes = readFile(path, largestMeshFile);
    if (!bytes)
        return failure(bytes.error());
    const std::string extension = lowerCased(textOf(path.extension()));
    if (extension == ".obj")
        return prepareObj(path, std::move(*bytes));
    return (extension == ".glb" ? checkGlb(path, *bytes) : checkGltfText(path, *bytes)).map([&] {
        return MeshSource{std::move(*bytes), true};
    });
}

} // namespace waywright
