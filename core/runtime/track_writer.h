#pragma once

#include "core/formats/recordings/tape.h"

#include <atomic>
#include <mutex>

namespace waywright {

/// What the tracks of one recording share.
struct TapeClock {
    std::atomic<std::int64_t> tick = 0;
    std::atomic<std::size_t> bytes = 0;
    std::atomic<bool> isRunning = true;
};

/// One entity's part of a recording that is being made. Any threads may use it at once.
class TrackWriter {
public:
    TrackWriter(std::shared_ptr<TapeClock> clock, EntityId entity, std::string name)
        : m_clock(std::move(clock)), m_track{entity, std::move(name)}
    {
    }

    [[nodiscard]] bool isOpen() const { return m_clock->isRunning.load(std::memory_order_relaxed); }

    /// For an NPC that is to write to it. False if another does, or if it has had another behavior.
    bool admit(const std::string& behavior);
    void write(const TapeCue& cue);
    /// Counts the NPCs that write to it. Once the last has gone, so has the entity.
    void addWriters(int count);

    /// As it stands. `mentioned` receives the entities that it refers to.
    [[nodiscard]] TapeTrack track(std::set<EntityId>& mentioned) const;

private:
    std::shared_ptr<TapeClock> m_clock;
    mutable std::mutex m_mutex;
    TapeTrack m_track;
    std::set<EntityId> m_mentioned;
    std::optional<TapePose> m_pose;
    int m_writers = 0;
};

/// An NPC's hold on a track, for as long as the NPC lives.
class TrackLease {
public:
    TrackLease() = default;
    TrackLease(const TrackLease&) = delete;
    TrackLease& operator=(const TrackLease&) = delete;
    ~TrackLease() { take(nullptr); }

    void take(std::shared_ptr<TrackWriter> writer);
    [[nodiscard]] bool holds(const TrackWriter* writer) const { return m_writer.get() == writer; }
    [[nodiscard]] bool isHeld() const { return m_writer != nullptr; }
    /// It lets go of a recording that has ended, and so of its memory.
    bool isOpen();
    void write(const TapeCue& cue);

private:
    std::shared_ptr<TrackWriter> m_writer;
};

} // namespace waywright
