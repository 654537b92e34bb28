#pragma once

#include "core/behavior/host.h"
#include "waywright/runtime.h"

namespace waywright::runtime {

class WorldCall;

/// The library's side of the `Call` that a game's function is given. One serves any number of calls in turn.
struct Call::Impl {
    /// What stays the same about the calls from one place in a behavior.
    struct Site : Call::Site {
        const std::string* name = nullptr;
        const std::vector<ParameterSpec>* parameters = nullptr;
        const std::string* state = nullptr;
        bool isAction = false;
        std::span<const Symbol> data; ///< Their values follow the arguments.

        template <typename Spec>
        void describe(const Spec& spec, const std::string& path)
        {
            name = &spec.name;
            parameters = &spec.parameters;
            state = &path;
            isAction = std::is_same_v<Spec, ActionSpec>;
        }
    };
    using Argument = Site::Argument;

    explicit Impl(Npc& npc, WorldCall* world = nullptr) : call(npc), inWorld(world) { call.m_impl = this; }
    Impl(const Impl&) = delete;
    Impl& operator=(const Impl&) = delete;

    const Call& open(const Site& site, const double* slots)
    {
        call.m_site = &site;
        call.m_slots = slots;
        return call;
    }
    /// Keeps the arguments as they are, before the game sets a variable that is one of them.
    void keepArguments(std::size_t slotCount)
    {
        if (call.m_slots == nullptr || call.m_slots == m_kept.data())
            return;
        m_kept.assign(call.m_slots, call.m_slots + slotCount);
        call.m_slots = m_kept.data();
    }
    [[nodiscard]] const Site& site() const { return static_cast<const Site&>(*call.m_site); }

    Call call;
    WorldCall* inWorld;
    double* memory = nullptr;           ///< Of the last action.
    std::optional<ActionStatus> status; ///< What the game has reported.

private:
    std::vector<double> m_kept;
};

/// Slots for a call whose arguments are values.
class SlotsOfValues {
public:
    SlotsOfValues(const Npc& npc, std::span<const waywright::Value> arguments, std::span<const Datum> data);
    SlotsOfValues(const SlotsOfValues&) = delete;
    SlotsOfValues& operator=(const SlotsOfValues&) = delete;

    Call::Impl::Site site;
    std::array<double, 3 * (mostParameters + mostData)> slots{};

private:
    std::array<Call::Impl::Argument, mostParameters + mostData> m_arguments{};
    std::array<Symbol, mostData> m_names{};
};

} // namespace waywright::runtime
