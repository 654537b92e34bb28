#include "core/formats/recordings/yaml_recording.h"

#include "core/formats/recordings/input_format.h"
#include "core/storage/files/file_start.h"
#include "core/storage/yaml/yaml_parser.h"

#include <fmt/core.h>

#include <charconv>
#include <fstream>

namespace waywright {
namespace {

/// Holds all that is parsed of a recording, even in UTF-16 with CRLF.
constexpr std::size_t mostRecordingBytesRead = 40 << 20;
constexpr std::size_t mostTransitionBytesParsed = 1 << 20;

/// It was of other rules than today's, so it is only checked for its form.
void checkHash(const Field& field)
{
    const std::string text = field.text();
    std::uint64_t hash = 0;
    if (text.size() != 16 ||
        std::from_chars(text.data(), text.data() + text.size(), hash, 16).ptr != text.data() + text.size())
        field.failAsNot("16 hexadecimal digits");
}

Recording readRecording(const Field& root)
{
    root.allowKeys({"format", "project", "level", "seed", "ticks", "hash", "solid_bodies", "navmesh",
                    "side_view", "inputs", "transitions_from", "transitions"});
    checkHash(root.required("hash"));
    // These two chose between rules that are gone.
    std::ignore = root["solid_bodies"].boolean();
    std::ignore = root["navmesh"].boolean();
    Recording recording{
        .project = root["project"].text(),
        .level = {root.required("level").text(), root["level"].origin()},
        .seed = readSeed(root["seed"]),
        .ticks = root.required("ticks").integer(0, 0, lastTick),
        .inputs =
            readInputs(root["inputs"], root["side_view"].boolean() ? PlaceStyle::Flat : PlaceStyle::Degrees),
        .listedFrom = root["transitions_from"].integer(0, 0, lastTick),
        .revision = 0};
    for (const Field& item : root["transitions"].items()) {
        item.allowKeys({"tick", "npc", "from", "to"});
        recording.transitions.push_back({item.required("tick").integer(0, 0, lastTick),
                                         item.required("npc").text(), item.required("from").text(),
                                         item.required("to").text()});
    }
    return recording;
}

/// Cuts the list at the end of the text short, between two of its items. False if there is no need.
bool shortenTransitions(std::string& text)
{
    const std::size_t list = text.find("\ntransitions:\n");
    const std::size_t cut =
        list == std::string::npos ? list : text.find("\n  - ", list + mostTransitionBytesParsed);
    if (cut != std::string::npos)
        text.resize(cut + 1);
    return cut != std::string::npos;
}

} // namespace

Result<Recording> loadYamlRecording(const Path& file)
{
    auto decoded = readTextStart(file, mostRecordingBytesRead);
    if (!decoded)
        return failure(decoded.error());
    const bool isShortened = shortenTransitions(decoded->text);
    if (decoded->text.size() > largestYamlFile)
        return failureIn(file, fmt::format("apart from its transitions, a recording has at most {} MB",
                                           largestYamlFile >> 20));
    const std::string name = textOf(file);
    auto recording = parseYaml(decoded->text, name).and_then([&](const Data& root) {
        return readFields(root, name, readRecording);
    });
    if (recording && isShortened && !recording->transitions.empty())
        recording->listedThrough = recording->transitions.back().tick - 1;
    return recording;
}

bool looksLikeYamlRecording(const Path& file)
{
    std::string head(std::size_t{1} << 16, '\0');
    if (isFile(file))
        std::ifstream(file, std::ios::binary).read(head.data(), std::ssize(head));
    std::erase(head, '\0'); // Enough to find the keys in UTF-16 too.
    std::ranges::replace(head, '\r', '\n');
    return head.find("\nhash:") != std::string::npos && head.find("\nticks:") != std::string::npos;
}

} // namespace waywright
