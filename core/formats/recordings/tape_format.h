#pragma once

#include "core/formats/recordings/recording.h"
#include "core/storage/files/packed_file.h"

// A tape is a block of a recording. By itself it is a saved NPC, or a game's recording of format 1.

namespace waywright {

constexpr std::size_t largestTape = 256 << 20;
constexpr std::size_t mostTapeTracks = 10000;
constexpr PackedFormat packedTape{"WWRN", "recording", largestTape};

std::string contentOfTape(const Tape& tape);

/// It throws `MalformedBytes`. `file` is for errors.
Recording recordingOfTape(std::string_view content, const std::string& file);

/// The same for a tape that is packed by itself.
Result<Recording> decodeTape(std::string_view bytes, const std::string& file);

} // namespace waywright
