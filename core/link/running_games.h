#pragma once

#include "core/storage/files/files.h"

#include <chrono>

namespace waywright {

/// What a game that listens says of itself, in a file that only its owner can read.
struct RunningGame {
    /// It touches its file this often, which tells it from one that has crashed.
    static constexpr std::chrono::seconds pulse{2};

    std::string name;
    std::string level;
    std::string address;
    int port = 0;
    std::string token;
    Path file;
};

/// `WAYWRIGHT_GAMES`, or else a folder of the user's own.
Result<Path> runningGamesFolder();

Result<void> writeRunningGame(const RunningGame& game);
Result<RunningGame> readRunningGame(const Path& file);

/// By name.
std::vector<RunningGame> runningGames();

} // namespace waywright
