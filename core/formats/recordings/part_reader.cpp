#include "core/formats/recordings/part_reader.h"

#include "core/formats/recordings/tape_format.h"
#include "core/simulation/archived_fields.h"
#include "core/storage/yaml/yaml_limits.h"

namespace waywright {

namespace {

template <typename Value>
Value valueOrThrow(Result<Value> result)
{
    if (!result)
        throw Error(result.error());
    return std::move(*result);
}

void appendMoved(auto& list, auto& more)
{
    std::ranges::move(more, std::back_inserter(list));
}

} // namespace

SourceFolder folderOfFiles(const Path& name, ExportFiles files)
{
    return {name,
            [name, held = std::make_shared<ExportFiles>(std::move(files))](
                const Path& path) -> Result<std::string> {
                const auto found = held->find(textOf(path.lexically_relative(name)));
                return found != held->end() ? Result<std::string>(found->second)
                                            : failureIn(path, "the export lacks this file");
            }};
}

Result<void> PartReader::take(BlockKind kind, std::string_view packed)
{
    try {
        ArchiveReader::require(packed.starts_with(packedBlock.magic), "a block has no header");
        const std::string content = valueOrThrow(packedBlock.unpack(packed, textOf(m_name)));
        if (kind == BlockKind::Export || kind == BlockKind::Start)
            m_unpacked = 0;
        ArchiveReader::require((m_unpacked += content.size()) <= 2 * largestRecordingPart,
                               "a part is too large");
        if (kind == BlockKind::Export)
            takeExport(content);
        else if (kind == BlockKind::Start && m_exported)
            begin(ArchiveReader(content, 0).takeLast<RecordingStart>());
        else if (kind == BlockKind::Ticks && m_recording.part > 0)
            add(ArchiveReader(content, 0).takeLast<TickBlock>());
        else if (kind == BlockKind::Tape && m_recording.part > 0 && !m_game)
            addTape(content);
        else
            throw MalformedBytes{"a block is out of place"};
        return {};
    } catch (const MalformedBytes& fault) {
        return packedBlock.damaged(textOf(m_name), fault.how);
    } catch (const Error& error) {
        return failure(error);
    }
}

Recording PartReader::recording()
{
    m_isLogShared = true;
    Recording whole = m_recording;
    whole.game = m_game;
    return whole;
}

void PartReader::keepOnlyHashes()
{
    m_recording.transitions.clear();
    for (auto sample = m_recording.samples.rbegin();
         sample != m_recording.samples.rend() && !sample->positions.empty(); ++sample)
        sample->positions = decltype(sample->positions)();
}

void PartReader::takeExport(std::string_view content)
{
    const auto listed =
        ArchiveReader(content, 0).takeLast<std::vector<std::pair<std::string, std::string>>>();
    const SourceFolder folder = folderOfFiles(m_name, {listed.begin(), listed.end()});
    const YamlFile yaml = valueOrThrow(
        parseYamlFile(valueOrThrow(folder.read(gameFileName, largestYamlFile)), folder.pathTo(gameFileName)));
    m_exported = std::make_shared<const Project>(valueOrThrow(loadGame(yaml, nullptr, folder.reader)));
}

void PartReader::begin(RecordingStart start)
{
    ArchiveReader::require(m_exported->levels.contains(start.level), "its level is missing");
    ArchiveReader::require(std::ranges::is_sorted(start.inputs, {}, &Input::tick),
                           "its inputs are out of order");
    m_hasTicks = false;
    m_recording = {.project = std::move(start.project),
                   .level = {std::move(start.level), {{textOf(m_name)}}},
                   .seed = start.seed,
                   .inputs = std::move(start.inputs),
                   .listedFrom = start.listedFrom,
                   .revision = start.revision,
                   .exported = m_exported,
                   .part = m_recording.part + 1,
                   .partCount = m_recording.part + 1};
    m_game = start.snapshot.empty()
                 ? nullptr
                 : std::make_shared<GameLog>(GameLog{decodeSnapshot(start.snapshot),
                                                     std::move(start.replacements), start.isFromLevelsStart});
}

void PartReader::add(TickBlock ticks)
{
    const auto isInPlace = [&](const Recording::Sample& sample) {
        return sample.tick >= m_recording.ticks && sample.tick <= ticks.through;
    };
    ArchiveReader::require(ticks.through >= m_recording.ticks && ticks.through <= lastTick &&
                               std::ranges::all_of(ticks.samples, isInPlace),
                           "its ticks are out of order");
    if (m_game)
        addFrames(ticks);
    m_recording.ticks = ticks.through;
    appendMoved(m_recording.transitions, ticks.transitions);
    appendMoved(m_recording.samples, ticks.samples);
    m_hasTicks = true;
}

void PartReader::addFrames(TickBlock& ticks)
{
    ArchiveReader::require(m_recording.ticks + std::ssize(ticks.frames) == ticks.through,
                           "ticks are missing");
    if (!ticks.texts.empty() || !ticks.arrivals.empty()) {
        appendMoved(changeLog().texts, ticks.texts);
        appendMoved(changeLog().arrivals, ticks.arrivals);
    }
    std::int64_t tick = m_recording.ticks;
    for (std::string& frame : ticks.frames) {
        ++tick;
        // Each is read once now, so that playing it cannot fail.
        for (const GameCommand& command : decodeFrame(frame, m_game->castSize()).commands) {
            if (const auto* arrival = std::get_if<Arrival>(&command))
                changeLog().arrivalTicks[arrival->actor] = tick;
            else if (const auto* departure = std::get_if<Departure>(&command))
                changeLog().departureTicks[departure->actor] = tick;
        }
        m_game->frames->add(std::move(frame), m_game->castSize());
    }
}

void PartReader::addTape(std::string_view content)
{
    Recording taped = recordingOfTape(content, textOf(m_name));
    m_recording.tape = std::move(taped.tape);
    m_recording.ticks = taped.ticks;
    m_recording.transitions = std::move(taped.transitions);
    m_hasTicks = true;
}

GameLog& PartReader::changeLog()
{
    if (std::exchange(m_isLogShared, false))
        m_game = std::make_shared<GameLog>(*m_game);
    return *m_game;
}

} // namespace waywright
