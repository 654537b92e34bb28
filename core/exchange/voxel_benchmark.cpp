#include "core/exchange/voxel_benchmark.h"

#include "core/base/text.h"
#include "core/storage/files/text_file.h"

#include <fmt/core.h>

namespace waywright {
namespace {

constexpr std::size_t largestVoxelList = 256 << 20;

/// Nothing unless the three words are whole numbers.
std::optional<glm::ivec3> cellIn(std::span<const std::string_view> words)
{
    glm::dvec3 point(0);
    for (int axis = 0; axis < 3; ++axis) {
        const auto number = words.size() == 3 ? parseNumber(words[axis]) : std::nullopt;
        if (!number || *number != std::floor(*number))
            return std::nullopt;
        point[axis] = *number;
    }
    return cellAt(point);
}

std::string describeSize(const CellBox& box)
{
    return fmt::format("{} by {} by {}", box.size().x, box.size().y, box.size().z);
}

} // namespace

Agent flyerAgent()
{
    return {
        .name = "flyer", .radius = 0, .height = Agent::lowestHeight, .speed = 10, .gait = {.flies = true}};
}

Result<Level> importVoxelMap(const Path& path, Progress* progress)
{
    constexpr int widest = 4096;
    const auto decoded = readTextFile(path, largestVoxelList);
    if (!decoded)
        return failure(decoded.error());
    const std::vector<std::string_view> lines = splitAt(decoded->text, '\n');
    const std::string header =
        fmt::format("a voxel map starts with 'voxel X Y Z', the size of its box, each from 1 to {}", widest);
    std::optional<CellBox> box;
    VoxelEdit edit;
    SourceLocation place{textOf(path), 0, 1};
    for (const std::string_view line : lines) {
        if (!proceed<std::size_t>(progress, place.line++, lines.size()))
            return failure({}, "cancelled");
        const std::vector<std::string_view> words = splitIntoWords(line);
        if (words.empty())
            continue;
        if (!box) {
            const auto size =
                lowerCased(words[0]) == "voxel" ? cellIn(std::span(words).subspan(1)) : std::nullopt;
            if (!size || glm::clamp(*size, 1, widest) != *size)
                return failure(place, header);
            box = {glm::ivec3(0), *size};
        } else if (const auto cell = cellIn(words); !cell) {
            return failure(place, "a solid voxel is three whole numbers: x, y and z");
        } else if (!box->contains(*cell)) {
            return failure(place, "this voxel lies outside the map's box, which is " + describeSize(*box));
        } else {
            edit.set(*cell, 1);
        }
    }
    if (!box)
        return failure({place.file, 1, 1}, header);
    return Level{.agent = flyerAgent().name,
                 .materials = {{"solid", 1, 0x8f8b7d}},
                 .voxels = std::move(edit).finish(),
                 .airspace = box};
}

Result<std::vector<BenchmarkQuery>> readVoxelScenario(const Path& path, const CellBox& airspace)
{
    const auto decoded = readTextFile(path, largestVoxelList);
    if (!decoded)
        return failure(decoded.error());
    std::vector<BenchmarkQuery> queries;
    int headerLeft = 0;
    SourceLocation place{textOf(path), 0, 1};
    for (const std::string_view line : splitAt(decoded->text, '\n')) {
        ++place.line;
        const std::vector<std::string_view> words = splitIntoWords(line);
        if (!words.empty() && queries.empty() && lowerCased(words[0]) == "version")
            headerLeft = 2;
        if (words.empty() || headerLeft-- > 0)
            continue;
        const bool isWhole = words.size() == 8;
        const auto from = isWhole ? cellIn(std::span(words).first(3)) : std::nullopt;
        const auto to = isWhole ? cellIn(std::span(words).subspan(3, 3)) : std::nullopt;
        const auto length = isWhole ? parseNumber(words[6]) : std::nullopt;
        if (!from || !to || !length)
            return failure(place,
                           "a query has eight columns: the x, y and z of its start and of its goal, its "
                           "length and a ratio");
        if (!airspace.contains(*from) || !airspace.contains(*to))
            return failure(
                place,
                fmt::format("this query lies outside the map, which is {}; is the file for another map?",
                            describeSize(airspace)));
        queries.push_back({glm::dvec3(*from) + 0.5, glm::dvec3(*to) + 0.5, *length});
    }
    if (queries.empty())
        return failure({place.file, 1, 1}, "this scenario has no queries");
    return queries;
}

} // namespace waywright
