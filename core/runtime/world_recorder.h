#pragma once

#include "core/formats/recordings/recording_format.h"
#include "core/simulation/world.h"

#include <fstream>
#include <set>

namespace waywright::runtime {

/// Streams a world's run to a file, about a second at a time. Once a write has failed it writes no more.
class WorldRecorder {
public:
    static Result<std::unique_ptr<WorldRecorder>> open(const waywright::Path& file);

    [[nodiscard]] const waywright::Path& file() const { return m_file; }

    /// `files` is nothing if the export is that of the part before. Nothing is written until the part has a
    /// tick.
    void startPart(const std::optional<ExportFiles>& files, const RecordingStart& start,
                   const waywright::World& simulation);

    /// Whether the editor would find this part slow to open.
    [[nodiscard]] bool isPartFull() const;

    void add(const GameCommand& command, const LoadedLevel& world);
    void endTick(std::vector<GameFrame::OfActor> calls, const Happenings& happenings,
                 const waywright::World& simulation);

    /// Writes the ticks that it holds. With `isLast`, it writes a part that has none, if there was no other.
    void flush(const waywright::World& simulation, bool isLast = false);

    [[nodiscard]] const Result<void>& outcome() const { return m_outcome; }

private:
    void write(const std::string& bytes);

    waywright::Path m_file;
    std::ofstream m_stream;
    Result<void> m_outcome;
    bool m_hasPart = false;

    // These two wait for the part's first ticks.
    std::string m_export;
    std::string m_start;

    std::int64_t m_firstTick = 0;
    GameFrame m_frame;
    std::vector<waywright::Spawn> m_arrivalsOfFrame;
    TickBlock m_ticks;
    std::size_t m_heldBytes = 0;
    std::size_t m_bytesInPart = 0;
    std::size_t m_arrivalsInPart = 0;
    std::set<Symbol> m_textsInPart;
};

} // namespace waywright::runtime
