#pragma once

#include "core/runtime/level_impl.h"
#include "core/runtime/world_calls.h"
#include "core/runtime/world_npc.h"
#include "core/runtime/world_recorder.h"

#include <unordered_map>

namespace waywright::runtime {

/// A simulation, and what ties it to one game: the game's numbers for its actors, its functions and its
/// recording.
struct World::Impl : std::enable_shared_from_this<Impl> {
    struct Member {
        EntityId id = nobody; ///< In the simulation. Nobody until a spawn from an action has arrived.
        std::shared_ptr<WorldNpc> npc;          ///< Null without a behavior.
        std::optional<Walker::Pose> poseBefore; ///< The last tick.
    };

    struct Listeners {
        std::function<void(const Transition&)> transition;
        std::function<void(const Event&)> event;
        std::function<void(const Hit&)> hit;
    };

    /// Null if it cannot be opened, which it logs.
    static std::shared_ptr<Impl> open(const std::shared_ptr<Game::Impl>& game, std::string_view levelName,
                                      std::uint64_t seed);

    Impl(std::shared_ptr<Level::Impl> opened, std::uint64_t seed);
    Impl(const Impl&) = delete;
    Impl& operator=(const Impl&) = delete;
    ~Impl();

    [[nodiscard]] const LoadedExport& loadedExport() const { return *m_build.loadedExport; }
    [[nodiscard]] const LoadedLevel& loaded() const { return *m_loaded; }
    [[nodiscard]] const WorldState& state() const { return m_simulation->state(); }
    [[nodiscard]] bool isRecording() const { return m_recorder || m_editorsRecorder; }

    void setThreads(int threads) { m_loaded->threads = std::clamp(threads, 1, LoadedLevel::mostThreads); }

    // Its members, in world_members.cpp.
    [[nodiscard]] const Member* memberOf(Entity entity) const;
    /// Nobody if it is not there, which it logs.
    [[nodiscard]] EntityId idOf(Entity entity) const;
    [[nodiscard]] Entity entityOf(EntityId id) const { return {id == nobody ? nobody : m_entities[id]}; }
    [[nodiscard]] Entity find(std::string_view name) const;
    [[nodiscard]] Npc npcOf(EntityId id) const;
    [[nodiscard]] Value toGame(const waywright::Value& value) const;
    /// Nothing for no value, or for an entity that is not there.
    std::optional<waywright::Value> fromGame(const Value& value);
    Entity spawn(const waywright::Spawn& spawn);
    bool despawn(Entity entity);
    bool assign(Entity entity, Symbol variable, const Value& value);
    bool deliver(Entity entity, const Event& event);
    /// False for an event with no name. It logs that, and a name that seems misspelt.
    bool checkEventName(std::string_view event) const;

    /// Applies and records a command; during a tick, once that is over.
    bool command(const GameCommand& change);
    /// The same for one that is made of an actor's id.
    bool command(Entity entity, const std::function<GameCommand(EntityId)>& changeOf);

    /// Fails from within a tick or a listener.
    [[nodiscard]] Result<void> checkIdle() const;
    /// False if no tick ran: it was asked from within one, or an editor has it paused.
    bool step();
    [[nodiscard]] std::string save();
    Result<void> restore(std::string_view saved);

    // In world_recording.cpp.
    Result<void> startRecording(const waywright::Path& file);
    Result<void> stopRecording();

    // In world_link.cpp.
    Result<void> listen(LinkServer::Options options);
    void stopListening();
    /// Gives what the editor is to be told of it, if anything.
    std::string obey(const LinkRequest& request);
    [[nodiscard]] bool isPaused() const { return m_isPaused; }
    [[nodiscard]] bool isAttached() const { return m_editorsRecorder != nullptr; }

    const std::shared_ptr<Game::Impl> game;
    const std::shared_ptr<Level::Impl> level;
    Listeners listeners;
    double ticksDue = 0; ///< Less than one, after `advance`.
    double blend = 1;    ///< From the pose before the last tick to the one after it.
    void* handleInC = nullptr;

private:
    class Busy;

    /// A world of `build` that has roles for these spawns.
    Result<std::shared_ptr<LoadedLevel>> load(const Level::Impl::Build& build,
                                              const std::vector<waywright::Spawn>& spawns);
    Result<void> apply(const GameCommand& change);
    Snapshot snapshot();
    void install(Level::Impl::Build build, std::shared_ptr<LoadedLevel> world, const Snapshot& saved);
    void takeUpReload();
    void tell(const Happenings& happenings);
    void finishWork();

    template <typename Visit>
    void forEachRecorder(Visit visit)
    {
        for (WorldRecorder* recorder : {m_recorder.get(), m_editorsRecorder.get()}) {
            if (recorder != nullptr)
                visit(*recorder);
        }
    }
    void flushRecorders();
    /// For `first`, which may be null, and for any other that has to.
    void startParts(const WorldRecorder* first);
    void checkRecorder();

    void readMail();
    void receive(LinkServer::Visit visit);
    void setPaused(bool isPaused);
    void tellEditor(const LinkNews& news);

    std::shared_ptr<WorldNpc> npcFor(const waywright::Spawn& spawn, EntityId entity);
    EntityId enrol(const waywright::Spawn& spawn, bool isOfLevel);
    void dismiss(EntityId entity);
    /// Gives each role a member, keeping those that it has by name.
    void matchMembersToRoles();
    /// Spawns those that an edit has added to the level, and despawns those that it has removed.
    void followSpawnEdits(const Snapshot& saved);
    /// Logs each that an edit has left without its behavior or its agent, and lets it do without.
    [[nodiscard]] std::vector<waywright::Spawn> spawnsFor(const Snapshot& saved,
                                                          const Level::Impl::Build& build, bool logs) const;
    bool arrive(EntityId entity, const waywright::Spawn& spawn);
    void releaseNames();
    /// Frees what the despawned still hold, if they have become many.
    void tidy();
    void closeGaps();

    Level::Impl::Build m_build;
    std::uint64_t m_seed;
    std::optional<std::uint64_t> m_groundPrint;
    std::shared_ptr<LoadedLevel> m_loaded;
    std::optional<waywright::World> m_simulation;
    WorldCalls m_calls{*this};
    bool m_isAsItOpened = true;

    std::unordered_map<EntityId, Member> m_members; ///< By the game's number.
    std::map<std::string, EntityId, std::less<>> m_membersByName;
    std::vector<EntityId> m_entities;  ///< The game's number for each actor.
    std::vector<EntityId> m_dismissed; ///< Their names outlast them a little, for the listeners.

    bool m_isBusy = false; ///< In the simulation, and so perhaps in one of the game's functions.
    bool m_isTelling = false;
    std::vector<std::function<void()>> m_deferred;

    std::unique_ptr<LinkServer> m_link;
    LinkServer::Visit m_visit;
    bool m_isPaused = false;
    int m_stepsAllowed = 0; ///< While it is paused.

    std::unique_ptr<WorldRecorder> m_recorder;
    std::unique_ptr<WorldRecorder> m_editorsRecorder;
    bool m_needsNewPart = false;
};

} // namespace waywright::runtime
