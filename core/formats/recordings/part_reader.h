#pragma once

#include "core/formats/recordings/recording_format.h"

namespace waywright {

/// Files that are held in memory, as the folder `name`.
SourceFolder folderOfFiles(const Path& name, ExportFiles files);

/// Reads a recording block by block, from a file or as a game sends it. It holds the latest part.
class PartReader {
public:
    /// `name` is for errors.
    explicit PartReader(Path name) : m_name(std::move(name)) {}

    /// After a failure it must be given no more.
    Result<void> take(BlockKind kind, std::string_view packed);

    /// Whether the latest part has its start and a block of ticks.
    [[nodiscard]] bool hasTicks() const { return m_hasTicks; }
    [[nodiscard]] std::int64_t ticks() const { return m_recording.ticks; }
    [[nodiscard]] bool isOfWorld() const { return m_game != nullptr; }

    /// As far as it has been read. Its `game` is another object once anyone has come or gone, or a text is
    /// new.
    [[nodiscard]] Recording recording();

    /// Forgets the transitions and the sampled places so far, which only a whole replay is compared with.
    void keepOnlyHashes();

private:
    void takeExport(std::string_view content);
    void begin(RecordingStart start);
    void add(TickBlock ticks);
    void addFrames(TickBlock& ticks);
    void addTape(std::string_view content);
    GameLog& changeLog();

    Path m_name;
    std::shared_ptr<const Project> m_exported;
    Recording m_recording{.part = 0};
    std::shared_ptr<GameLog> m_game;
    bool m_isLogShared = false;
    bool m_hasTicks = false;
    std::size_t m_unpacked = 0;
};

} // namespace waywright
