#include "core/formats/recording_format.h"

#include "core/formats/file_start.h"
#include "core/formats/input_format.h"
#include "core/formats/output_files.h"
#include "core/formats/tape_format.h"
#include "core/formats/yaml/yaml_parser.h"
#include "core/formats/yaml/yaml_writer.h"

#include <fmt/core.h>

#include <charconv>
#include <fstream>

namespace waywright {
namespace {

/// Holds all that is parsed of a recording, even in UTF-16 with CRLF.
constexpr std::size_t mostRecordingBytesRead = 40 << 20;
constexpr std::size_t mostTransitionBytesParsed = 1 << 20;

Data dataOfTick(std::int64_t tick)
{
    return Data::ofNumber(static_cast<double>(tick));
}

std::uint64_t readHash(const Field& field)
{
    const std::string text = field.text();
    std::uint64_t hash = 0;
    if (text.size() != 16 ||
        std::from_chars(text.data(), text.data() + text.size(), hash, 16).ptr != text.data() + text.size())
        field.failAsNot("16 hexadecimal digits");
    return hash;
}

Recording readRecording(const Field& root)
{
    root.allowKeys({"format", "project", "level", "seed", "ticks", "hash", "solid_bodies", "navmesh",
                    "side_view", "inputs", "transitions_from", "transitions"});
    Recording recording{
        .project = root["project"].text(),
        .level = {root.required("level").text(), root["level"].origin()},
        .seed = readSeed(root["seed"]),
        .ticks = root.required("ticks").integer(0, 0, lastTick),
        .hash = readHash(root.required("hash")),
        .areBodiesSolid = root["solid_bodies"].boolean(),
        .usesNavmesh = root["navmesh"].boolean(),
        .inputs =
            readInputs(root["inputs"], root["side_view"].boolean() ? PlaceStyle::Flat : PlaceStyle::Degrees),
        .listedFrom = root["transitions_from"].integer(0, 0, lastTick)};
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

std::string formatHash(std::uint64_t hash)
{
    return fmt::format("{:016x}", hash);
}

Result<void> saveRecording(Recording recording, const Path& file, const Path& project)
{
    if (std::error_code unrelated; !project.empty())
        recording.project = textOf(std::filesystem::proximate(
            project, std::filesystem::absolute(file, unrelated).parent_path(), unrelated));
    Data head = newDocument()
                    .addUnlessEmpty("project", Data::ofText(recording.project))
                    .add("level", Data::ofText(recording.level.text))
                    .add("seed", writeSeed(recording.seed))
                    .add("ticks", dataOfTick(recording.ticks))
                    .add("hash", Data::ofText(formatHash(recording.hash)))
                    .add("solid_bodies", Data::ofBoolean(recording.areBodiesSolid))
                    .add("navmesh", Data::ofBoolean(recording.usesNavmesh));
    // A recording is read before its level, so it has to say what its places are.
    if (std::ranges::any_of(recording.inputs, &Input::isFlat))
        head.add("side_view", Data::ofBoolean(true));
    head.add("inputs", writeInputs(recording.inputs));
    if (recording.listedFrom > 0)
        head.add("transitions_from", dataOfTick(recording.listedFrom));
    // Line by line, since a tree of a million transitions would take ten times the memory.
    std::string text = writeYaml(head);
    // Loading also parses the first of the transitions.
    if (text.size() > largestYamlFile - 2 * mostTransitionBytesParsed)
        return failureIn(file,
                         fmt::format("nothing was written, as a recording with {} inputs would be too large "
                                     "to load; record a shorter run",
                                     recording.inputs.size()));
    text += recording.transitions.empty() ? "transitions: []\n" : "transitions:\n";
    for (const Recording::Step& step : recording.transitions) {
        const Data item = Data::flowMap()
                              .add("tick", dataOfTick(step.tick))
                              .add("npc", Data::ofText(step.npc))
                              .add("from", Data::ofText(step.from))
                              .add("to", Data::ofText(step.to));
        text += "  - " + writeInline(item, false) + "\n";
    }
    const auto isRecording = [](const Path& earlier) {
        return !looksLikeTape(earlier) && looksLikeRecording(earlier) && loadRecording(earlier).has_value();
    };
    return writeOutput(file, text, {"a recording", isRecording});
}

Result<Recording> loadRecording(const Path& file)
{
    if (looksLikeTape(file))
        return readFile(file, largestTape).and_then([&](const std::string& bytes) {
            return decodeTape(bytes, textOf(file));
        });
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

bool looksLikeRecording(const Path& file)
{
    if (looksLikeTape(file))
        return true;
    std::string head(std::size_t{1} << 16, '\0');
    if (isFile(file))
        std::ifstream(file, std::ios::binary).read(head.data(), std::ssize(head));
    std::erase(head, '\0'); // Enough to find the keys in UTF-16 too.
    std::ranges::replace(head, '\r', '\n');
    return head.find("\nhash:") != std::string::npos && head.find("\nticks:") != std::string::npos;
}

} // namespace waywright
