#include "core/formats/tape_format.h"

#include "core/formats/file_start.h"
#include "core/formats/packed_file.h"
#include "core/simulation/tape/byte_coding.h"
#include "core/simulation/tape/tape.h"

#include <algorithm>

namespace waywright {

namespace {

constexpr PackedFormat packedTape{"WWRN", "recording", largestTape};

void putTrack(TapeWriter& writer, const TapeTrack& track)
{
    writer.putCount(track.number);
    writer.putText(track.name);
    writer.putText(track.behavior);
    writer.putCount(track.lastTick);
    writer.putCount(track.frames.size());
    for (TapeTrack::Frame before; const TapeTrack::Frame& frame : track.frames) {
        writer.putCount(frame.tick - before.tick);
        writer.putText(std::string_view(track.cues).substr(before.end, frame.end - before.end));
        before = frame;
    }
}

/// A later tick than `earlier` or the same, as the ticks between them.
std::int64_t takeTickFrom(TapeReader& reader, std::int64_t earlier, const Tape& tape)
{
    return earlier + static_cast<std::int64_t>(reader.takeCount(tape.ticks - earlier));
}

TapeTrack takeTrack(TapeReader& reader, const Tape& tape)
{
    TapeTrack track{static_cast<EntityId>(reader.takeCount(std::numeric_limits<EntityId>::max())),
                    std::string(reader.takeText()), std::string(reader.takeText()),
                    takeTickFrom(reader, 0, tape)};
    if (!tape.tracks.empty() && track.number <= tape.tracks.back().number)
        throw MalformedTape{"its entities are out of order"};
    for (std::size_t left = reader.takeLength(); left > 0; --left) {
        const std::int64_t tick =
            takeTickFrom(reader, track.frames.empty() ? 0 : track.frames.back().tick, tape);
        if (!track.frames.empty() && tick == track.frames.back().tick)
            throw MalformedTape{"a tick comes twice"};
        track.cues += reader.takeText();
        track.frames.push_back(
            {static_cast<std::int32_t>(tick), static_cast<std::uint32_t>(track.cues.size())});
    }
    return track;
}

Tape takeTape(TapeReader& reader)
{
    Tape tape{.ticks = static_cast<std::int64_t>(reader.takeCount(lastTick))};
    tape.lastReload = takeTickFrom(reader, 0, tape);
    for (std::size_t left = reader.takeLength(); left > 0; --left) {
        const std::string_view text = reader.takeText();
        tape.texts.try_emplace(symbolOf(text), text);
    }
    for (std::size_t left = reader.takeLength(); left > 0; --left)
        tape.doorChanges.push_back(
            {takeTickFrom(reader, tape.doorChanges.empty() ? 0 : tape.doorChanges.back().tick, tape),
             std::string(reader.takeText()), reader.takeCount(1) == 1});
    for (std::size_t left = reader.takeCount(mostTapeTracks); left > 0; --left)
        tape.tracks.push_back(takeTrack(reader, tape));
    if (!reader.bytes.empty())
        throw MalformedTape{"it goes on after its end"};
    return tape;
}

/// It decodes every cue, so that playing them cannot fail.
std::vector<Recording::Step> transitionsOn(const Tape& tape)
{
    std::vector<Recording::Step> steps;
    for (const TapeTrack& track : tape.tracks) {
        for (const TapeTrack::Frame& frame : track.frames) {
            for (const TapeCue& cue : tape.cuesAt(track, frame.tick)) {
                if (const auto* beat = std::get_if<TapeBeat>(&cue);
                    beat != nullptr && beat->to != Symbol::Empty)
                    steps.push_back({frame.tick, track.name, textOf(beat->from, tape.texts),
                                     textOf(beat->to, tape.texts)});
            }
        }
    }
    std::ranges::stable_sort(steps, {}, &Recording::Step::tick);
    return steps;
}

} // namespace

std::string encodeTape(const Tape& tape, const std::string& level, const std::string& project)
{
    TapeWriter writer;
    writer.putText(project);
    writer.putText(level);
    writer.putCount(tape.ticks);
    writer.putCount(tape.lastReload);
    writer.putCount(tape.texts.size());
    for (const auto& [symbol, text] : tape.texts)
        writer.putText(text);
    writer.putCount(tape.doorChanges.size());
    for (std::int64_t before = 0; const Tape::DoorChange& change : tape.doorChanges) {
        writer.putCount(change.tick - std::exchange(before, change.tick));
        writer.putText(change.door);
        writer.putCount(change.isOpen ? 1 : 0);
    }
    writer.putCount(tape.tracks.size());
    for (const TapeTrack& track : tape.tracks)
        putTrack(writer, track);
    return packedTape.pack(writer.bytes);
}

Result<Recording> decodeTape(std::string_view bytes, const std::string& file)
{
    return packedTape.unpack(bytes, file).and_then([&](const std::string& content) -> Result<Recording> {
        try {
            TapeReader reader{content};
            Recording recording{.project = std::string(reader.takeText()),
                                .level = {std::string(reader.takeText()), {{file}}}};
            recording.tape = std::make_shared<const Tape>(takeTape(reader));
            recording.ticks = recording.tape->ticks;
            recording.transitions = transitionsOn(*recording.tape);
            return recording;
        } catch (const MalformedTape& fault) {
            return packedTape.damaged(file, fault.how);
        }
    });
}

bool looksLikeTape(const Path& file)
{
    return readFileStart(file, packedTape.magic.size()) == packedTape.magic || file.extension() == ".wwrun";
}

} // namespace waywright
