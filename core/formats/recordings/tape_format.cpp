#include "core/formats/recordings/tape_format.h"

#include "core/base/bytes.h"
#include "core/formats/recordings/tape.h"

#include <algorithm>

namespace waywright {

namespace {

void putTrack(ByteWriter& writer, const TapeTrack& track)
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
std::int64_t takeTickFrom(ByteReader& reader, std::int64_t earlier, const Tape& tape)
{
    return earlier + static_cast<std::int64_t>(reader.takeCount(tape.ticks - earlier));
}

TapeTrack takeTrack(ByteReader& reader, const Tape& tape)
{
    TapeTrack track{static_cast<EntityId>(reader.takeCount(std::numeric_limits<EntityId>::max())),
                    std::string(reader.takeText()), std::string(reader.takeText()),
                    takeTickFrom(reader, 0, tape)};
    if (!tape.tracks.empty() && track.number <= tape.tracks.back().number)
        throw MalformedBytes{"its entities are out of order"};
    for (std::size_t left = reader.takeLength(); left > 0; --left) {
        const std::int64_t tick =
            takeTickFrom(reader, track.frames.empty() ? 0 : track.frames.back().tick, tape);
        if (!track.frames.empty() && tick == track.frames.back().tick)
            throw MalformedBytes{"a tick comes twice"};
        track.cues += reader.takeText();
        track.frames.push_back(
            {static_cast<std::int32_t>(tick), static_cast<std::uint32_t>(track.cues.size())});
    }
    return track;
}

Tape takeTape(ByteReader& reader)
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
        throw MalformedBytes{"it goes on after its end"};
    return tape;
}

/// It decodes every cue, so that playing them cannot fail.
std::vector<Recording::Step> transitionsOn(const Tape& tape)
{
    std::vector<Recording::Step> steps;
    for (const TapeTrack& track : tape.tracks) {
        for (const TapeTrack::Frame& frame : track.frames) {
            for (const TapeCue& cue : tape.cuesAt(track, frame.tick)) {
                if (const auto* recorded = std::get_if<RecordedTick>(&cue)) {
                    for (const auto& [from, to] : recorded->transitions)
                        steps.push_back(
                            {frame.tick, track.name, textOf(from, tape.texts), textOf(to, tape.texts)});
                }
            }
        }
    }
    std::ranges::stable_sort(steps, {}, &Recording::Step::tick);
    return steps;
}

} // namespace

std::string contentOfTape(const Tape& tape)
{
    ByteWriter writer;
    writer.putText({}); // In format 1, the project and the level.
    writer.putText({});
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
    return std::move(writer.bytes);
}

Recording recordingOfTape(std::string_view content, const std::string& file)
{
    ByteReader reader{content};
    Recording recording{.project = std::string(reader.takeText()),
                        .level = {std::string(reader.takeText()), {{file}}}};
    recording.tape = std::make_shared<const Tape>(takeTape(reader));
    recording.ticks = recording.tape->ticks;
    recording.transitions = transitionsOn(*recording.tape);
    return recording;
}

Result<Recording> decodeTape(std::string_view bytes, const std::string& file)
{
    return packedTape.unpack(bytes, file).and_then([&](const std::string& content) -> Result<Recording> {
        try {
            return recordingOfTape(content, file);
        } catch (const MalformedBytes& fault) {
            return packedTape.damaged(file, fault.how);
        }
    });
}

} // namespace waywright
