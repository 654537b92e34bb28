#pragma once

#include "core/formats/export/export_format.h"
#include "core/formats/recordings/recording.h"
#include "core/storage/files/output_files.h"
#include "core/storage/files/packed_file.h"

// A recording is a header and then blocks, so that a game can add to it as it plays. The layout is in
// docs/formats/recordings.md.

namespace waywright {

/// The most that one part of a recording holds, unpacked.
constexpr std::size_t largestRecordingPart = 256 << 20;

enum class BlockKind : char { Export = 'E', Start = 'S', Ticks = 'T', Tape = 'B' };

/// A letter and a size.
constexpr std::size_t blockHeaderSize = 5;
constexpr PackedFormat packedBlock{"WWBL", "recording", largestRecordingPart};

/// Begins a part.
struct RecordingStart {
    std::string project;
    std::string level;
    int revision = simulationRevision;
    std::uint64_t seed = 1;
    Inputs inputs;
    std::int64_t listedFrom = 0;
    std::string snapshot; ///< Encoded. Empty unless it is of a game's world.
    Replacements replacements;
    bool isFromLevelsStart = true;

    void fields(auto& archive)
    {
        archive(project, level, revision, seed, inputs, listedFrom, snapshot, replacements,
                isFromLevelsStart);
    }
};

/// Takes a part on to a later tick.
struct TickBlock {
    std::int64_t through = 0;
    std::vector<std::string> texts;
    std::vector<Spawn> arrivals;
    std::vector<std::string> frames;
    std::vector<Recording::Step> transitions;
    std::vector<Recording::Sample> samples;

    void fields(auto& archive) { archive(through, texts, arrivals, frames, transitions, samples); }
};

std::string recordingHeader();
std::string framedBlock(char kind, std::string_view content);
std::string blockOf(const ExportFiles& files);
std::string blockOf(const RecordingStart& start);
std::string blockOf(const TickBlock& ticks);
std::string blockOf(const Tape& tape);

const OutputKind& recordingOutput();

/// How a recording at `file` names its project or export.
std::string pathFromRecording(const Path& file, const Path& project);

/// A run of the editor's, with the project that it ran in `exported`. `project` is the path that opens that.
Result<void> saveRecording(const Recording& recording, const Path& file, const Path& project);

/// Of any format. With a `part` of 0 it reads the last. A file that ends in the middle of a block, as when
/// its game has crashed, is read as far as it is whole.
Result<Recording> loadRecording(const Path& file, int part = 0);

/// By what the file starts with, whatever its name.
bool looksLikeRecording(const Path& file);

/// As the command line spells it.
std::string formatHash(std::uint64_t hash);

} // namespace waywright
