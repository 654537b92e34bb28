#pragma once

#include "core/behavior/machine.h"
#include "core/geometry/ray.h"
#include "core/simulation/prop_set.h"

#include <variant>

// A game's own actions and senses are inputs of a run like any other. While the game plays, `GameHooks` calls
// them and notes what they did. A replay does the same again from those notes, with no game.

namespace waywright {

class SenseContext;
class Turn;

/// The memory of a replaced action: that of the standard actions which it runs, the game's own, and one
/// number for the log.
constexpr int standardMemorySize = 5;
constexpr int gamesMemorySize = 8;
constexpr int replacedMemorySize = standardMemorySize + gamesMemorySize + 1;

/// The actions and senses that a game has registered, by name.
struct Replacements {
    std::vector<std::string> actions;
    std::vector<std::string> senses;
    bool castsRays = false;
    bool isEverything = false; ///< Bare machines have no world, so the game does it all.

    template <typename Archive>
    void fields(Archive& archive)
    {
        archive(actions, senses, castsRays);
    }
};

/// The game's function runs a standard action, or asks a standard sense.
struct StandardCall {
    Symbol name = Symbol::Empty;
    std::vector<Value> arguments;

    template <typename Archive>
    void fields(Archive& archive)
    {
        archive(name, arguments);
    }
};

/// Sets a variable, or the health of an actor that has no variable of that name.
struct Assignment {
    EntityId actor = nobody;
    Symbol variable = Symbol::Empty;
    Value value;

    template <typename Archive>
    void fields(Archive& archive)
    {
        archive.id(actor);
        archive(variable, value);
    }
};

/// Sends an event to one actor.
struct Delivery {
    EntityId receiver = nobody;
    Symbol name = Symbol::Empty;
    EntityId sender = nobody;
    glm::dvec3 place{0};
    double lifetime = 1;
    std::vector<Datum> data;

    template <typename Archive>
    void fields(Archive& archive)
    {
        archive.id(receiver);
        archive.id(sender);
        archive(name, place, lifetime, data);
    }
};

/// The game's part of an action's memory, as its function left it.
using GamesMemory = std::array<double, gamesMemorySize>;

/// How an action stands, and if it has failed, why.
struct ActionReport {
    ActionStatus status = ActionStatus::Succeeded;
    std::string reason;

    template <typename Archive>
    void fields(Archive& archive)
    {
        archive(status, reason);
        archive.require(status <= ActionStatus::Failed, "an action has no such status");
    }
};

using Effect = std::variant<StandardCall, Assignment, Delivery, GamesMemory, ActionReport>;

struct GameAnswer {
    Symbol sense = Symbol::Empty;
    std::vector<Value> arguments;
    Value value;
    std::string reason;
    std::vector<Effect> effects;

    template <typename Archive>
    void fields(Archive& archive)
    {
        archive(sense, arguments, value, reason, effects);
    }
};

/// An action, or the leaving of a state, that had effects.
struct GameAction {
    int ordinal = 0;             ///< Among the actor's replaced actions and left states on that tick, from 1.
    Symbol name = Symbol::Empty; ///< Empty for a state that was left, or if it is not known.
    std::vector<Effect> effects;

    template <typename Archive>
    void fields(Archive& archive)
    {
        archive(ordinal, name, effects);
    }
};

/// Those of one actor on one tick, in order.
struct GameCalls {
    std::vector<GameAnswer> answers;
    std::vector<GameAction> actions;

    /// The first that matches after the `used` ones, which it then counts too; or else the last; or null.
    const GameAnswer* answerTo(Symbol sense, std::span<const Value> arguments, std::size_t& used) const;

    template <typename Archive>
    void fields(Archive& archive)
    {
        archive(answers, actions);
    }
};

/// A ray cast is kept as the answer of a sense: how much of the way is clear, or -1 for all, with the name of
/// what it hit as the reason.
GameAnswer questionOfRay(const Ray& ray, Blocks blocks);

/// A game that is playing.
class GameHooks {
public:
    virtual ~GameHooks() = default;

    virtual void act(Turn& turn, const ActionRequest& request) = 0;
    virtual Value sense(SenseContext& context, int sense, std::span<const Value> arguments) = 0;
    virtual void stateLeft(Turn& turn, int state) = 0;
    virtual GameAnswer castRay(EntityId viewer, const Ray& ray, Blocks blocks) = 0;
    virtual void eventRaised(const Event& event) = 0;
};

} // namespace waywright
