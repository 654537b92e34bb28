#include "core/exchange/mesh/obj_text.h"

#include "core/base/text.h"
#include "core/exchange/mesh/source_mesh.h"

#include <fmt/core.h>
#include <glm/common.hpp>

#include <cmath>
#include <utility>

namespace waywright {
namespace {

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
        const auto vertex = !words.empty() && words[0] == "v" ? objVertexOf(words) : std::nullopt;
        if (vertex)
            text += fmt::format("v {:.9f} {:.9f} {:.9f}", vertex->x - origin.x, vertex->y - origin.y,
                                vertex->z - origin.z);
        // What follows a vertex is its colour.
        text.append(vertex ? std::string_view(words[3].end(), line.end()) : line).append("\n");
    }
    return text;
}

/// In one quick pass, since Assimp would take many seconds over too many.
std::size_t trianglesInObj(std::string_view text)
{
    std::size_t triangles = 0;
    int words = 0;
    bool isFace = false;
    bool isInWord = false;
    for (const char letter : text) {
        const bool isBlank = static_cast<unsigned char>(letter) <= ' ';
        if (!isBlank && (words == 0 || (words == 1 && isInWord)))
            isFace = letter == 'f' && !isInWord;
        if (!isBlank && !isInWord && ++words > 3 && isFace)
            ++triangles;
        isInWord = !isBlank;
        words = letter == '\n' ? 0 : words;
    }
    return triangles;
}

} // namespace

Result<ObjText> prepareObj(const Path& path, std::string text)
{
    if (text.find('\0') != std::string::npos)
        return failureIn(path, "this is not a Wavefront OBJ file, which is text");
    if (trianglesInObj(text) > SourceMesh::mostTriangles)
        return failureIn(path, tooManyTriangles());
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
    return ObjText{origin == glm::dvec3(0) ? std::move(text) : movedObj(lines, origin), origin};
}

} // namespace waywright
