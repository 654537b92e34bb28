#pragma once

#include "core/runtime/npc_impl.h"
#include "core/runtime/track_writer.h"

namespace waywright::runtime {

/// A machine with no world: the game does its actions and answers its senses.
struct BareNpc final : Npc::Impl {
    /// Null if it cannot be made, which it logs. `level` is empty if the spawn is not a level's.
    static std::shared_ptr<BareNpc> make(const std::shared_ptr<Game::Impl>& game,
                                         const waywright::Spawn& spawn, std::string level);

    BareNpc(const std::shared_ptr<Game::Impl>& owner, const waywright::Spawn& spawn, std::string home,
            std::shared_ptr<const LoadedExport> loaded);

    [[nodiscard]] const Machine* currentMachine() const override { return &machine; }
    [[nodiscard]] Value valueForGame(const waywright::Value& value) const override
    {
        return game->names.toGame(value);
    }
    void start(Npc& handle) override;
    void tick(Npc& handle) override;
    std::string save() override;
    bool restore(Npc& handle, std::string_view saved) override;
    bool assign(const CompiledVariable& variable, const Value& given) override;
    void send(const Event& event) override;

    void recordTo(std::shared_ptr<TrackWriter> writer);

    std::string level;
    std::vector<Variable> overrides; ///< Its spawn's, as they last were.

    std::shared_ptr<const LoadedExport> loadedExport;
    std::shared_ptr<const LoadedExport>
        lastSeen;                              ///< A later one than `loadedExport`, if it cannot run in that.
    const LoadedExport::BoundCall* boundCalls; ///< Those of its program.
    Call::Impl* openCall = nullptr;            ///< While the game's functions run.
    Machine machine;
    std::set<int> ownSlots; ///< Of the variables that the game has set, or that a reload has found changed.
    bool isBusy = false;

    TrackLease track;
    std::optional<RecordedTick> recordedTick; ///< While it ticks and is recorded.
    int actionsInTick = 0;

private:
    /// With only the variables that are no longer the designer's to change.
    [[nodiscard]] MachineMemory ownMemory() const;
    void recall(Npc& handle, const MachineMemory& memory);
    void readInbox();
    [[nodiscard]] Machine newMachine() const;
    [[nodiscard]] bool hasSeenLatestExport() const
    {
        return game->latest.load(std::memory_order_relaxed) == lastSeen.get();
    }
    void takeUpLatestExport(Npc& handle);
    /// With all that the game has done to it since its last tick.
    void catchUpAndTick(Npc& handle);
    void recordMemory();
    template <typename Run>
    void runRecorded(bool isStart, Run run);

    std::mutex m_inboxMutex;
    std::vector<std::pair<waywright::Event, double>> m_inbox; ///< With their lifetimes.
    std::atomic<bool> m_hasMail = false;
};

} // namespace waywright::runtime
