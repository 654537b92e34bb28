#pragma once

#include "core/formats/recordings/recording.h"
#include "core/runtime/npc_impl.h"

namespace waywright::runtime {

/// Calls the game's functions for a world, and notes what they did, so that a replay can do it again.
class WorldCalls final : public GameHooks {
public:
    explicit WorldCalls(World::Impl& world) : m_world(world) {}

    void act(Turn& turn, const ActionRequest& request) override;
    waywright::Value sense(SenseContext& context, int sense,
                           std::span<const waywright::Value> arguments) override;
    void stateLeft(Turn& turn, int state) override;
    GameAnswer castRay(EntityId viewer, const Ray& ray, Blocks blocks) override;
    void eventRaised(const waywright::Event& event) override;

    /// From an action or a sense that is under way: applies it at once. False if there is none.
    bool applyFromCall(const Effect& effect);

    // Each gives what has been noted since it was last asked.
    std::vector<GameFrame::OfActor> takeCalls();
    std::vector<waywright::Event> takeEvents() { return std::exchange(m_events, {}); }

private:
    class OpenCall;

    struct Notes {
        GameCalls calls;
        int actionsDone = 0;
    };

    void noteAction(EntityId actor, Symbol name, std::vector<Effect> effects);

    World::Impl& m_world;
    OpenCall* m_open = nullptr;
    std::map<EntityId, Notes> m_notes;
    std::vector<waywright::Event> m_events;
};

} // namespace waywright::runtime
