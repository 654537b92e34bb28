#include "core/formats/recordings/recording_format.h"

#include "core/formats/recordings/part_reader.h"
#include "core/formats/recordings/tape.h"
#include "core/formats/recordings/tape_format.h"
#include "core/formats/recordings/yaml_recording.h"
#include "core/simulation/archived_fields.h"
#include "core/storage/files/file_start.h"

#include <fmt/format.h>

#include <fstream>

namespace waywright {

namespace {

using ListedFiles = std::vector<std::pair<std::string, std::string>>;

std::string framed(BlockKind kind, std::string_view content)
{
    return framedBlock(static_cast<char>(kind), packedBlock.pack(content));
}

struct BlockPlace {
    BlockKind kind;
    std::streamoff offset;
    std::uint32_t size;
};

/// The blocks of each part that has ticks: its export, its start, and then the rest.
std::vector<std::vector<BlockPlace>> partsIn(std::ifstream& stream, std::uintmax_t fileSize)
{
    std::vector<std::vector<BlockPlace>> parts;
    std::optional<BlockPlace> exported;
    std::string header(blockHeaderSize, '\0');
    for (auto offset = static_cast<std::streamoff>(recordingHeader().size());
         stream.seekg(offset).read(header.data(), std::ssize(header));) {
        const BlockPlace block{static_cast<BlockKind>(header.front()), offset + std::ssize(header),
                               wordAt(header, 1)};
        offset = block.offset + block.size;
        if (std::cmp_greater(offset, fileSize))
            break;
        if (block.kind == BlockKind::Export)
            exported = block;
        else if (block.kind == BlockKind::Start && exported)
            parts.push_back({*exported, block});
        else if (!parts.empty() && (block.kind == BlockKind::Ticks || block.kind == BlockKind::Tape))
            parts.back().push_back(block);
        else
            throw MalformedBytes{"a block is out of place"};
    }
    std::erase_if(parts, [](const auto& part) { return part.size() <= 2; });
    stream.clear();
    return parts;
}

Result<Recording> loadBlocks(const Path& file, int part)
{
    std::error_code unknown;
    std::ifstream stream(file, std::ios::binary);
    try {
        const auto parts = partsIn(stream, std::filesystem::file_size(file, unknown));
        const auto count = static_cast<int>(parts.size());
        ArchiveReader::require(count > 0, "it is cut short");
        if (part > count)
            return failureIn(file, fmt::format("there is no part {}; the last is {}", part, count));
        part = part > 0 ? part : count;
        PartReader reader(file);
        for (const BlockPlace& block : parts[part - 1]) {
            ArchiveReader::require(block.size <= largestRecordingPart, "a block is too large");
            std::string packed(block.size, '\0');
            stream.seekg(block.offset).read(packed.data(), std::ssize(packed));
            if (const auto taken = reader.take(block.kind, packed); !taken)
                return failure(taken.error());
        }
        Recording recording = reader.recording();
        recording.part = part;
        recording.partCount = count;
        return recording;
    } catch (const MalformedBytes& fault) {
        return packedBlock.damaged(textOf(file), fault.how);
    }
}

bool startsLikeBinaryRecording(const Path& file)
{
    return readFileStart(file, packedTape.magic.size()) == packedTape.magic;
}

} // namespace

std::string recordingHeader()
{
    return std::string(packedTape.magic) + '\2';
}

std::string framedBlock(char kind, std::string_view content)
{
    std::string block(1, kind);
    appendWord(block, content.size());
    return block.append(content);
}

std::string blockOf(const ExportFiles& files)
{
    return framed(BlockKind::Export, archived(ListedFiles(files.begin(), files.end())));
}

std::string blockOf(const RecordingStart& start)
{
    return framed(BlockKind::Start, archived(start));
}

std::string blockOf(const TickBlock& ticks)
{
    return framed(BlockKind::Ticks, archived(ticks));
}

std::string blockOf(const Tape& tape)
{
    return framed(BlockKind::Tape, contentOfTape(tape));
}

const OutputKind& recordingOutput()
{
    static const OutputKind kind{
        "a recording", [](const Path& earlier) {
            // A saved NPC starts as a recording of format 1 does, and names no level.
            return readFileStart(earlier, recordingHeader().size()) == recordingHeader() ||
                   (looksLikeRecording(earlier) &&
                    !loadRecording(earlier).value_or(Recording()).level.text.empty());
        }};
    return kind;
}

std::string pathFromRecording(const Path& file, const Path& project)
{
    std::error_code unrelated;
    return project.empty()
               ? std::string()
               : textOf(std::filesystem::proximate(
                     project, std::filesystem::absolute(file, unrelated).parent_path(), unrelated));
}

Result<void> saveRecording(const Recording& recording, const Path& file, const Path& project)
{
    assert(recording.exported && !recording.isOfGame());
    const auto files = exportForRecording(*recording.exported, recording.level.text);
    if (!files)
        return failureIn(file, files.error().message);
    const RecordingStart start{.project = pathFromRecording(file, project),
                               .level = recording.level.text,
                               .seed = recording.seed,
                               .inputs = recording.inputs,
                               .listedFrom = recording.listedFrom};
    const TickBlock ticks{
        .through = recording.ticks, .transitions = recording.transitions, .samples = recording.samples};
    std::size_t size = archived(start, ticks).size();
    for (const auto& [name, bytes] : *files)
        size += name.size() + bytes.size();
    if (size > largestRecordingPart / 2)
        return failureIn(
            file, "nothing was written, as this recording would be too large to load; record a shorter run");
    return writeOutput(file, recordingHeader() + blockOf(*files) + blockOf(start) + blockOf(ticks),
                       recordingOutput());
}

Result<Recording> loadRecording(const Path& file, int part)
{
    if (readFileStart(file, recordingHeader().size()) == recordingHeader())
        return loadBlocks(file, part);
    if (part > 1)
        return failureIn(file, fmt::format("there is no part {}; the last is 1", part));
    if (!startsLikeBinaryRecording(file) && file.extension() != ".wwrun")
        return loadYamlRecording(file);
    return readFile(file, largestTape).and_then([&](const std::string& bytes) {
        return decodeTape(bytes, textOf(file));
    });
}

bool looksLikeRecording(const Path& file)
{
    return startsLikeBinaryRecording(file) || file.extension() == ".wwrun" || looksLikeYamlRecording(file);
}

std::string formatHash(std::uint64_t hash)
{
    return fmt::format("{:016x}", hash);
}

} // namespace waywright
