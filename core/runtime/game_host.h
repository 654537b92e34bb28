#pragma once

#include "core/runtime/bare_npc.h"

namespace waywright::runtime {

/// Passes a bare machine's calls on to the game's functions.
class GameHost final : public Host {
public:
    GameHost(Npc& handle, BareNpc& npc)
        : m_npc(npc), m_calls(npc.boundCalls), m_call(handle), m_outer(std::exchange(npc.openCall, &m_call))
    {
    }
    GameHost(const GameHost&) = delete;
    GameHost& operator=(const GameHost&) = delete;
    ~GameHost() override { m_npc.openCall = m_outer; }

    ActionStatus callAction(int call, const Code& code, double* slots) override;
    void callSense(int call, const Code& code, double* slots) override;
    [[nodiscard]] bool hasPlacesInDegrees() const override;
    void share(const CompiledVariable& variable, const waywright::Value& value) override;
    void stateLeft(int state) override;

private:
    ActionStatus noteStep(int action);
    void storeAnswer(const CallSite& site, const Value& given, double* slots);
    void answerAndRecord(int call, const Code& code, double* slots);

    BareNpc& m_npc;
    const LoadedExport::BoundCall* m_calls;
    Call::Impl m_call;
    Call::Impl* m_outer;
};

[[gnu::always_inline]] inline ActionStatus GameHost::callAction(int call, const Code& code, double* slots)
{
    ++m_npc.actionsInTick;
    const LoadedExport::BoundCall& bound = m_calls[call];
    if (bound.action == nullptr)
        return ActionStatus::Succeeded;
    m_call.memory = slots + bound.slot;
    m_call.status.reset();
    (*bound.action)(m_call.open(bound.site, slots));
    return bound.isStep ? noteStep(code.calls[call].callee) : ActionStatus::Succeeded;
}

[[gnu::always_inline]] inline void GameHost::callSense(int call, const Code& code, double* slots)
{
    const LoadedExport::BoundCall& bound = m_calls[call];
    if (bound.sense == nullptr || m_npc.recordedTick) [[unlikely]] {
        answerAndRecord(call, code, slots);
        return;
    }
    const Value given = (*bound.sense)(m_call.open(bound.site, slots));
    double* answer = slots + bound.slot;
    switch (given.type() == bound.answerType ? given.type() : Value::Type::Nothing) {
    case Value::Type::Boolean: *answer = given.boolean() ? 1 : 0; break;
    case Value::Type::Number: *answer = given.number(); break;
    case Value::Type::Position: putAt({0, Type::Position}, fromGame(given.position()), answer); break;
    default: storeAnswer(code.calls[call], given, slots);
    }
}

} // namespace waywright::runtime
