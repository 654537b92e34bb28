#include "core/formats/recordings/recording_format.h"
#include "core/formats/recordings/tape_format.h"
#include "core/runtime/bare_npc.h"
#include "core/runtime/level_impl.h"

#include <algorithm>

namespace waywright::runtime {

struct Recorder::Impl {
    std::shared_ptr<Level::Impl> level;
    std::shared_ptr<TapeClock> clock = std::make_shared<TapeClock>();

    /// It guards all that follows.
    std::mutex mutex;
    std::map<EntityId, std::shared_ptr<TrackWriter>> writers;
    std::map<std::string, bool> doors;
    std::vector<Tape::DoorChange> doorChanges;
    std::shared_ptr<const LoadedExport> loadedExport = level->game->currentExport();
    std::int64_t lastReload = 0;

    explicit Impl(std::shared_ptr<Level::Impl> recorded) : level(std::move(recorded)) {}
    Impl(const Impl&) = delete;
    Impl& operator=(const Impl&) = delete;
    ~Impl() { clock->isRunning = false; }

    /// Null for an entity that the game has not named, or if there is no more room.
    std::shared_ptr<TrackWriter> writerOf(EntityId entity)
    {
        const std::scoped_lock lock(mutex);
        if (const auto known = writers.find(entity); known != writers.end())
            return known->second;
        std::string name = level->game->names.nameOf(entity);
        // The rest are for those who are only spoken of.
        if (name.empty() || writers.size() == mostTapeTracks / 2 || !clock->isRunning)
            return nullptr;
        return writers[entity] = std::make_shared<TrackWriter>(clock, entity, std::move(name));
    }

    /// Under the lock.
    void noteChanges()
    {
        if (level->game->latest != loadedExport.get() && clock->isRunning) {
            loadedExport = level->game->currentExport();
            lastReload = clock->tick;
        }
        const auto scenery = level->view()->scenery;
        for (std::size_t i = 0; i < scenery->doors.size() && clock->isRunning; ++i) {
            const Prop& door = scenery->doors[i];
            bool& wasOpen = doors.try_emplace(door.name, door.door->startsOpen).first->second;
            if (std::exchange(wasOpen, scenery->isOpen[i]) != scenery->isOpen[i])
                doorChanges.push_back({clock->tick, door.name, wasOpen});
        }
    }

    Tape tape()
    {
        const std::scoped_lock lock(mutex);
        noteChanges();
        GameNames& names = level->game->names;
        Tape made{.ticks = clock->tick,
                  .lastReload = lastReload,
                  .doorChanges = doorChanges,
                  .texts = names.texts()};
        std::set<EntityId> mentioned{names.entityNamed(playerName)};
        for (const auto& [entity, writer] : writers)
            made.tracks.push_back(writer->track(mentioned));
        for (const EntityId entity : mentioned) {
            if (std::string name = names.nameOf(entity);
                !name.empty() && !writers.contains(entity) && made.tracks.size() < mostTapeTracks)
                made.tracks.push_back({entity, std::move(name)});
        }
        std::ranges::sort(made.tracks, {}, &TapeTrack::number);
        return made;
    }
};

Recorder::Recorder(const Level& level) : m_impl(std::make_shared<Impl>(Internals::of(level))) {}

bool Recorder::add(Npc& npc)
{
    auto* bare = dynamic_cast<BareNpc*>(Internals::of(npc).get());
    if (bare == nullptr)
        return Internals::of(npc)->fault("it is a world's; use World::startRecording");
    BareNpc& added = *bare;
    auto writer =
        added.game == m_impl->level->game && !added.isBusy ? m_impl->writerOf(added.entity) : nullptr;
    if (!writer || !(added.track.holds(writer.get()) || writer->admit(added.behavior)))
        return added.fault("it cannot be recorded: it is ticking, is of another game, shares its name, or "
                           "the recording is full");
    added.recordTo(std::move(writer));
    return true;
}

void Recorder::place(Entity entity, Vec3 at, double facing)
{
    if (const auto writer =
            std::isfinite(at.x + at.y + at.z + facing) ? m_impl->writerOf(entity.id) : nullptr)
        writer->write(TapePose{fromGame(at), facing});
}

bool Recorder::nextTick()
{
    // What is left of a file's limit is for the tick under way, and for names.
    constexpr std::size_t mostBytes = largestTape - largestTape / 16;
    const std::scoped_lock lock(m_impl->mutex);
    m_impl->noteChanges();
    TapeClock& clock = *m_impl->clock;
    if (clock.bytes > mostBytes || clock.tick == lastTick)
        clock.isRunning = false;
    if (clock.isRunning)
        ++clock.tick;
    return clock.isRunning;
}

Report Recorder::save(const std::filesystem::path& file) const
{
    const Level::Impl& level = *m_impl->level;
    const auto loadedExport = level.view()->build.loadedExport;
    const auto saved =
        exportForRecording(loadedExport->project, level.name).and_then([&](const ExportFiles& files) {
            const RecordingStart start{pathFromRecording(file, loadedExport->file), level.name};
            return writeOutput(file,
                               recordingHeader() + blockOf(files) + blockOf(start) + blockOf(m_impl->tape()),
                               recordingOutput());
        });
    return {saved.has_value(), saved ? "" : saved.error().toString()};
}

} // namespace waywright::runtime
