#pragma once

#include "core/behavior/machine.h"
#include "core/runtime/call_impl.h"
#include "core/runtime/game_impl.h"

namespace waywright::runtime {

/// What a bare NPC and a world's have in common.
struct Npc::Impl {
    Impl(std::shared_ptr<Game::Impl> owner, const waywright::Spawn& spawn, EntityId id)
        : game(std::move(owner)), name(spawn.name), behavior(spawn.behavior), entity(id)
    {
    }
    virtual ~Impl() = default;

    /// Null if its world no longer has it, which it logs.
    [[nodiscard]] virtual const Machine* currentMachine() const = 0;
    [[nodiscard]] virtual Value valueForGame(const waywright::Value& value) const = 0;
    [[nodiscard]] std::string textFor(Symbol symbol) const
    {
        return valueForGame(waywright::Value::ofSymbol(symbol)).text();
    }

    // `handle` is what the game's functions are given.
    virtual void start(Npc& handle) = 0;
    virtual void tick(Npc& handle) = 0;
    virtual std::string save() = 0;
    virtual bool restore(Npc& handle, std::string_view saved) = 0;

    /// The value is of the variable's type.
    virtual bool assign(const CompiledVariable& variable, const Value& value) = 0;
    virtual void send(const Event& event) = 0;

    /// Gives false.
    bool fault(const std::string& text) const { return game->log.fault(name + ": " + text, {entity}); }

    void dropHandleInC()
    {
        handleInC = nullptr;
        ownedHandleInC.reset();
    }

    const std::shared_ptr<Game::Impl> game;
    const std::string name;
    const std::string behavior;
    const EntityId entity;
    void* userData = nullptr;

    /// The handle that the C API gives for it. A world's NPC owns that until it is despawned.
    void* handleInC = nullptr;
    std::shared_ptr<void> ownedHandleInC;
};

/// What a game's function can do beyond reading its arguments, when it is called from a world.
class WorldCall {
public:
    virtual ~WorldCall() = default;

    [[nodiscard]] virtual World world() const = 0;
    virtual Value runReplaced() = 0;
    virtual Value runStandard(std::string_view name, const std::vector<Value>& arguments) = 0;

    std::string reason;
};

/// Logs a step that takes time in the editor, and of which the game has said nothing.
void checkReported(const Npc::Impl& npc, int step);

/// Leaves out, and logs, what no behavior could read.
EventData checkedData(const Npc::Impl& npc, const EventData& data);

/// Logs an answer that is not of the sense's type.
bool checkAnswer(const Npc::Impl& npc, const SenseSpec& sense, const Value& answer);

} // namespace waywright::runtime
