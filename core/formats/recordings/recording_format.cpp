#include "core/formats/recordings/recording_format.h"

#include "core/formats/recordings/tape.h"
#include "core/formats/recordings/tape_format.h"
#include "core/formats/recordings/yaml_recording.h"
#include "core/simulation/archived_fields.h"
#include "core/storage/files/file_start.h"
#include "core/storage/files/packed_file.h"
#include "core/storage/yaml/yaml_limits.h"

#include <fmt/format.h>

#include <fstream>

namespace waywright {

template <typename Archive>
void fields(Archive& archive, RecordingStart& start)
{
    archive(start.project, start.level, start.revision, start.seed, start.inputs, start.listedFrom,
            start.snapshot, start.replacements, start.isFromLevelsStart);
}

template <typename Archive>
void fields(Archive& archive, TickBlock& ticks)
{
    archive(ticks.through, ticks.texts, ticks.arrivals, ticks.frames, ticks.transitions, ticks.samples);
}

namespace {

enum class BlockKind : char { Export = 'E', Start = 'S', Ticks = 'T', Tape = 'B' };

constexpr PackedFormat packedBlock{"WWBL", "recording", largestRecordingPart};
constexpr std::size_t blockHeaderSize = 5;

using ListedFiles = std::vector<std::pair<std::string, std::string>>;

std::string framed(BlockKind kind, std::string_view content)
{
    const std::string packed = packedBlock.pack(content);
    std::string block(1, static_cast<char>(kind));
    appendWord(block, packed.size());
    return block + packed;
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

/// Reads the blocks of one part. It throws `MalformedBytes`, or an `Error`.
class PartReader {
public:
    PartReader(std::ifstream& stream, Path file) : m_stream(stream), m_file(std::move(file)) {}

    Recording read(std::span<const BlockPlace> blocks)
    {
        m_recording.exported = std::make_shared<const Project>(readExport(take<ListedFiles>(blocks[0])));
        begin(take<RecordingStart>(blocks[1]));
        for (const BlockPlace& block : blocks.subspan(2)) {
            if (block.kind == BlockKind::Ticks)
                add(take<TickBlock>(block));
            else
                addTape(contentOf(block));
        }
        // So that playing them cannot fail.
        for (std::int64_t tick = 1; m_game && tick <= m_recording.ticks; ++tick)
            std::ignore = m_game->frameOf(tick);
        m_recording.game = m_game;
        return std::move(m_recording);
    }

private:
    template <typename Value>
    static Value valueOrThrow(Result<Value> result)
    {
        if (!result)
            throw Error(result.error());
        return std::move(*result);
    }

    std::string contentOf(const BlockPlace& block)
    {
        ArchiveReader::require(block.size <= largestRecordingPart, "a block is too large");
        std::string packed(block.size, '\0');
        m_stream.seekg(block.offset).read(packed.data(), std::ssize(packed));
        ArchiveReader::require(packed.starts_with(packedBlock.magic), "a block has no header");
        std::string content = valueOrThrow(packedBlock.unpack(packed, textOf(m_file)));
        ArchiveReader::require((m_unpacked += content.size()) <= 2 * largestRecordingPart,
                               "a part is too large");
        return content;
    }

    template <typename Content>
    Content take(const BlockPlace& block)
    {
        return ArchiveReader(contentOf(block), 0).takeLast<Content>();
    }

    [[nodiscard]] Project readExport(const ListedFiles& listed) const
    {
        const ExportFiles files(listed.begin(), listed.end());
        const SourceFolder folder(m_file, [&](const Path& path) -> Result<std::string> {
            const auto found = files.find(textOf(path.lexically_relative(m_file)));
            return found != files.end() ? Result<std::string>(found->second)
                                        : failureIn(path, "the recording lacks this file");
        });
        const YamlFile yaml = valueOrThrow(parseYamlFile(
            valueOrThrow(folder.read(gameFileName, largestYamlFile)), folder.pathTo(gameFileName)));
        return valueOrThrow(loadGame(yaml, nullptr, folder.reader));
    }

    void begin(RecordingStart start)
    {
        ArchiveReader::require(m_recording.exported->levels.contains(start.level), "its level is missing");
        ArchiveReader::require(std::ranges::is_sorted(start.inputs, {}, &Input::tick),
                               "its inputs are out of order");
        m_recording.project = std::move(start.project);
        m_recording.level = {std::move(start.level), {{textOf(m_file)}}};
        m_recording.revision = start.revision;
        m_recording.seed = start.seed;
        m_recording.inputs = std::move(start.inputs);
        m_recording.listedFrom = start.listedFrom;
        if (!start.snapshot.empty())
            m_game = std::make_shared<GameLog>(GameLog{
                decodeSnapshot(start.snapshot), std::move(start.replacements), start.isFromLevelsStart});
    }

    void add(TickBlock ticks)
    {
        const auto append = [](auto& list, auto& more) { std::ranges::move(more, std::back_inserter(list)); };
        const auto isInPlace = [&](const Recording::Sample& sample) {
            return sample.tick >= m_recording.ticks && sample.tick <= ticks.through;
        };
        ArchiveReader::require(ticks.through >= m_recording.ticks && ticks.through <= lastTick &&
                                   std::ranges::all_of(ticks.samples, isInPlace),
                               "its ticks are out of order");
        m_recording.ticks = ticks.through;
        append(m_recording.transitions, ticks.transitions);
        append(m_recording.samples, ticks.samples);
        if (!m_game)
            return;
        append(m_game->texts, ticks.texts);
        append(m_game->arrivals, ticks.arrivals);
        append(m_game->frames, ticks.frames);
        ArchiveReader::require(std::ssize(m_game->frames) == ticks.through, "ticks are missing");
    }

    void addTape(std::string_view content)
    {
        ArchiveReader::require(!m_game, "a block is out of place");
        Recording taped = recordingOfTape(content, textOf(m_file));
        m_recording.tape = std::move(taped.tape);
        m_recording.ticks = taped.ticks;
        m_recording.transitions = std::move(taped.transitions);
    }

    std::ifstream& m_stream;
    Path m_file;
    Recording m_recording;
    std::shared_ptr<GameLog> m_game;
    std::size_t m_unpacked = 0;
};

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
        Recording recording = PartReader(stream, file).read(parts[part - 1]);
        recording.part = part;
        recording.partCount = count;
        return recording;
    } catch (const MalformedBytes& fault) {
        return packedBlock.damaged(textOf(file), fault.how);
    } catch (const Error& error) {
        return failure(error);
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
