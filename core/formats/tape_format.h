#pragma once

#include "core/formats/files.h"
#include "core/simulation/recording.h"

namespace waywright {

// The file that a game records to. docs/game-integration.md has its layout.

constexpr std::size_t largestTape = 256 << 20;
constexpr std::size_t mostTapeTracks = 10000;

/// `project` is the export's `game.yaml`, as a path from the file's folder.
std::string encodeTape(const Tape& tape, const std::string& level, const std::string& project);
/// `file` is for errors.
Result<Recording> decodeTape(std::string_view bytes, const std::string& file);

bool looksLikeTape(const Path& file);

} // namespace waywright
