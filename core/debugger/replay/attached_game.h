#pragma once

#include "core/formats/recordings/part_reader.h"
#include "core/link/link_client.h"

#include <fstream>

namespace waywright {

/// A running game, as the recording that it streams.
class AttachedGame {
public:
    /// All that it receives is written to `file` as well, from when the game has admitted it.
    AttachedGame(const RunningGame& game, Path file);

    /// Takes in what has come, and waits up to so long if nothing has. Gives the game's remarks. Call it
    /// several times a second, or a paused game goes on.
    std::vector<std::string> poll(std::chrono::milliseconds wait = {});
    void ask(const LinkRequest& request);

    /// The latest part, with hashes in place of what a replay is compared with. Null until the game's next
    /// tick. It is another object whenever it has grown.
    [[nodiscard]] const std::shared_ptr<const Recording>& recording() const { return m_recording; }
    [[nodiscard]] std::int64_t ticksOfAllParts() const { return m_ticks; }

    [[nodiscard]] bool isPaused() const { return m_isPaused; }
    [[nodiscard]] bool isWatchOnly() const { return m_welcome && m_welcome->isWatchOnly; }

    /// Why the link has ended, if it has.
    [[nodiscard]] const std::optional<std::string>& end() const { return m_client.end(); }
    /// Whether that was for a fault in what the game sent, or in writing the file.
    [[nodiscard]] bool hasFailed() const { return m_hasFailed; }

private:
    using Clock = std::chrono::steady_clock;

    Result<void> takeNews(const LinkMessage& message, std::vector<std::string>& remarks);
    Result<void> takeBlock(const LinkMessage& message);

    LinkClient m_client;
    Path m_file;
    std::ofstream m_stream;
    PartReader m_reader;
    std::shared_ptr<const Recording> m_recording;
    std::int64_t m_ticks = 0;
    std::optional<Welcome> m_welcome;
    bool m_isPaused = false;
    bool m_hasFailed = false;
    Clock::time_point m_since = Clock::now();
    Clock::time_point m_lastBeat = m_since;
};

} // namespace waywright
