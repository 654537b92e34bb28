#include "core/exchange/moving_ai.h"

#include "core/base/text.h"
#include "core/storage/files/file_start.h"

#include <fmt/core.h>

#include <cmath>

namespace waywright {
namespace {

constexpr int widestMap = 8192;
constexpr std::size_t largestMapFile = 80 << 20;
constexpr int wallHeight = 4;

enum Terrain : MaterialId { Passable = 1, Swamp, Wall, Trees, Water };

std::optional<Terrain> terrainOf(char letter)
{
    switch (letter) {
    case '.':
    case 'G': return Passable;
    case 'S': return Swamp;
    case '@':
    case 'O': return Wall;
    case 'T': return Trees;
    case 'W': return Water;
    default: return std::nullopt;
    }
}

struct MapHeader {
    int width = 0;
    int height = 0;
    std::size_t lineCount = 0;
};

Result<MapHeader> readMapHeader(const std::vector<std::string_view>& lines, const std::string& file)
{
    MapHeader header;
    for (const std::string_view line : lines) {
        const SourceLocation place{file, static_cast<int>(++header.lineCount), 1};
        const auto words = splitIntoWords(line);
        const std::string key = words.empty() ? "" : lowerCased(words[0]);
        if (key == "map" && header.width > 0 && header.height > 0)
            return header;
        if (key == "width" || key == "height") {
            const auto size = words.size() == 2 ? parseNumber(words[1]) : std::nullopt;
            if (!size || *size < 1 || *size > widestMap || *size != std::floor(*size))
                return failure(place, fmt::format("'{}' needs a whole number from 1 to {}", key, widestMap));
            (key == "width" ? header.width : header.height) = static_cast<int>(*size);
        } else if (!key.empty() && key != "type") {
            return failure(
                place,
                "a Moving AI map starts with the lines 'type octile', 'height H', 'width W' and 'map'");
        }
    }
    return failure({file, static_cast<int>(lines.size()), 1},
                   "the file ends before the line 'map' of a Moving AI map");
}

Result<void> addMapRow(VoxelEdit& edit, std::string_view row, int z, SourceLocation place)
{
    for (std::size_t first = 0, end = 0; first < row.size(); first = end) {
        end = std::min(row.find_first_not_of(row[first], first), row.size());
        const auto terrain = terrainOf(row[first]);
        if (!terrain) {
            place.column = static_cast<int>(first) + 1;
            const bool isPrintable = row[first] >= ' ' && row[first] <= '~';
            return failure(place, fmt::format("unknown terrain{}; expected one of . G S @ O T W",
                                              isPrintable ? fmt::format(" '{}'", row[first]) : ""));
        }
        const CellBox floor{{first, 0, z}, {end, 1, z + 1}};
        edit.fill(floor, *terrain == Swamp ? Swamp : Passable);
        if (*terrain >= Wall)
            edit.fill({{first, 1, z}, {end, 1 + wallHeight, z + 1}}, *terrain);
    }
    return {};
}

} // namespace

Result<Level> importMovingAiMap(const Path& path, Progress* progress)
{
    const std::string file = textOf(path);
    if (const auto start = readTextStart(path, 4096)) {
        auto whole = splitAt(start->text, '\n');
        whole.pop_back();
        // The header may yet go on, so a fault in the last of these lines waits for the whole file.
        if (const auto early = readMapHeader(whole, file);
            !early && early.error().where.line < std::ssize(whole))
            return failure(early.error());
    }
    const auto decoded = readTextFile(path, largestMapFile);
    if (!decoded)
        return failure(decoded.error());
    auto lines = splitAt(decoded->text, '\n');
    while (lines.size() > 1 && trimmed(lines.back()).empty())
        lines.pop_back();
    const auto header = readMapHeader(lines, file);
    if (!header)
        return failure(header.error());
    if (const std::size_t rows = lines.size() - header->lineCount;
        rows != static_cast<std::size_t>(header->height)) {
        return failure(
            {file, static_cast<int>(std::min(lines.size(), header->lineCount + header->height + 1)), 1},
            fmt::format("the map has {}, but its header says height {}", counted(rows, "row"),
                        header->height));
    }

    VoxelEdit edit;
    for (int z = 0; z < header->height; ++z) {
        if (!proceed(progress, z, header->height))
            return failure({}, "cancelled");
        const std::string_view row = trimmed(lines[header->lineCount + z]);
        const SourceLocation place{file, static_cast<int>(header->lineCount) + z + 1, 1};
        if (row.size() != static_cast<std::size_t>(header->width))
            return failure(place, fmt::format("this row has {}, but the header says width {}",
                                              counted(row.size(), "cell"), header->width));
        if (const auto added = addMapRow(edit, row, z, place); !added)
            return failure(added.error());
    }
    return Level{.agent = "point",
                 .materials = {{"ground", Passable, 0x8f8b7d},
                               {"swamp", Swamp, 0x6f7d4e},
                               {"wall", Wall, 0x565b66, false},
                               {"trees", Trees, 0x47734a, false},
                               {"water", Water, 0x3f86b8, false}},
                 .voxels = std::move(edit).finish()};
}

Result<std::vector<BenchmarkQuery>> readMovingAiScenario(const Path& path, const CellBox& area)
{
    const auto decoded = readTextFile(path, largestMapFile);
    if (!decoded)
        return failure(decoded.error());
    std::vector<BenchmarkQuery> queries;
    SourceLocation place{textOf(path), 0, 1};
    for (const std::string_view line : splitAt(decoded->text, '\n')) {
        ++place.line;
        const auto words = splitIntoWords(line);
        if (words.empty() || (queries.empty() && lowerCased(words[0]) == "version"))
            continue;
        // Counted from the end, since the map's name may hold spaces.
        constexpr std::size_t columnCount = 9;
        std::array<double, 5> numbers{};
        for (std::size_t i = 0; i < numbers.size(); ++i) {
            const auto number = words.size() >= columnCount
                                    ? parseNumber(words[words.size() - numbers.size() + i])
                                    : std::nullopt;
            if (!number || (i < 4 && *number != std::floor(*number)))
                return failure(place, "a query has nine columns: bucket, map, width, height, start x, start "
                                      "y, goal x, goal y and length");
            numbers[i] = *number;
        }
        const BenchmarkQuery query{
            {numbers[0] + 0.5, 1, numbers[1] + 0.5}, {numbers[2] + 0.5, 1, numbers[3] + 0.5}, numbers[4]};
        for (const glm::dvec3& end : {query.from, query.to}) {
            if (!area.contains(cellAt({end.x, area.min.y, end.z})))
                return failure(
                    place,
                    fmt::format(
                        "this query lies outside the map, which is {} by {}; is the file for another map?",
                        area.size().x, area.size().z));
        }
        queries.push_back(query);
    }
    if (queries.empty())
        return failure({place.file, 1, 1}, "this scenario has no queries");
    return queries;
}

} // namespace waywright
