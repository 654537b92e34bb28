#pragma once

#include "core/runtime/loaded_export.h"
#include "core/runtime/recording_sinks.h"
#include "core/simulation/world.h"

#include <set>

namespace waywright::runtime {

/// Streams a world's run to a sink. Once that has failed it gives it no more.
class WorldRecorder {
public:
    explicit WorldRecorder(std::unique_ptr<RecordingSink> sink) : m_sink(std::move(sink)) {}

    void startPart(const std::shared_ptr<const LoadedExport>& loadedExport, const RecordingStart& start,
                   const waywright::World& simulation);

    /// Whether the editor would find this part slow to open.
    [[nodiscard]] bool isPartFull() const;

    void add(const GameCommand& command, const LoadedLevel& world);
    /// `ofTick` has the tick's calls. It borrows that to add its commands, and leaves it as it was.
    void endTick(GameFrame& ofTick, const Happenings& happenings, const waywright::World& simulation);

    /// Writes the ticks that it holds. With `isLast`, it writes a part that has none, if there was no other.
    void flush(const waywright::World& simulation, bool isLast = false);

    [[nodiscard]] const Result<void>& outcome() const { return m_outcome; }

private:
    void write(const LoadedLevel& world);

    std::unique_ptr<RecordingSink> m_sink;
    Result<void> m_outcome;
    bool m_hasPart = false;
    std::weak_ptr<const LoadedExport> m_export;

    std::int64_t m_firstTick = 0;
    std::vector<GameCommand> m_commands;
    std::vector<waywright::Spawn> m_arrivalsOfFrame;
    TickBlock m_ticks;
    std::size_t m_heldBytes = 0;
    std::size_t m_bytesInPart = 0;
    std::size_t m_arrivalsInPart = 0;
    std::set<Symbol> m_textsInPart;
};

} // namespace waywright::runtime
