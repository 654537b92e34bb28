#pragma once

#include "core/runtime/game_impl.h"
#include "core/runtime/track_writer.h"

namespace waywright::runtime {

struct Npc::Impl {
    /// Null if there is no such behavior. `level` is empty if the spawn is not a level's.
    static std::shared_ptr<Impl> make(const std::shared_ptr<Game::Impl>& game, const waywright::Spawn& spawn,
                                      std::string level);

    /// `handle` is what the game's functions are given.
    void start(Npc& handle);
    void tick(Npc& handle);

    void set(const CompiledVariable& variable, const waywright::Value& value);
    /// With only the variables that are no longer the designer's to change.
    [[nodiscard]] MachineMemory ownMemory() const;
    void recall(Npc& handle, const MachineMemory& memory);
    void readInbox();
    void recordTo(std::shared_ptr<TrackWriter> writer);

    std::shared_ptr<Game::Impl> game;
    std::string name;
    std::string behavior;
    std::string level;
    std::vector<Variable> overrides; ///< Its spawn's, as they last were.
    EntityId entity = nobody;
    void* userData = nullptr;

    std::shared_ptr<const Edition> edition;
    std::shared_ptr<const Edition> lastSeen; ///< A later one than `edition`, if that lacks the behavior.
    Machine machine;
    std::set<int> ownSlots; ///< Of the variables that the game has set, or that a reload has found changed.
    bool isBusy = false;

    TrackLease track;
    std::optional<TapeBeat> beat; ///< While it ticks and is recorded.
    int actionsInBeat = 0;

    std::mutex inboxMutex;
    std::vector<std::pair<waywright::Event, double>> inbox; ///< With their lifetimes.
    std::atomic<bool> hasMail = false;

private:
    [[nodiscard]] Machine newMachine() const;
    void takeUpLatestEdition(Npc& handle);
    void recordMemory();
    template <typename Run>
    void runBeat(bool isStart, Run run);
};

struct Call::Impl {
    Npc& npc;
    const GameNames& names;
    const std::string& name;
    const std::vector<ParameterSpec>& parameters;
    std::span<const waywright::Value> arguments;
    const std::string& state;
    double* memory = nullptr;
};

} // namespace waywright::runtime
