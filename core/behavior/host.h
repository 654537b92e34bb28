#pragma once

#include "core/behavior/code.h"
#include "core/behavior/vocabulary.h"

namespace waywright {

struct CompiledVariable;

/// The world as one machine sees it.
class Host {
public:
    virtual ~Host() = default;

    // Each makes one of the code's calls, on the machine's slots. A sense leaves its answer there.
    virtual ActionStatus callAction(int call, const Code& code, double* slots) = 0;
    virtual void callSense(int call, const Code& code, double* slots) = 0;

    /// Whether a position is a latitude and a longitude.
    [[nodiscard]] virtual bool hasPlacesInDegrees() const { return false; }

    /// The behavior has set a variable that its team shares.
    virtual void share(const CompiledVariable& /*variable*/, const Value& /*value*/) {}
    /// Follows the action that failed.
    virtual void stepFailed(int /*state*/, int /*step*/) {}

    /// Called after a state's `exit`, so that what its actions started can end with it.
    virtual void stateLeft(int /*state*/) {}
    /// A waiting event was dropped, because it would have undone the newer one that was just taken.
    virtual void eventSuperseded(const Event& /*event*/) {}
};

/// A host that takes its arguments as values: complete, and in the order of their parameters.
class ValueHost : public Host {
public:
    virtual ActionStatus act(const ActionRequest& request) = 0;
    /// `state` is the one that asks.
    virtual Value sense(int sense, std::span<const Value> arguments, int state) = 0;

private:
    ActionStatus callAction(int call, const Code& code, double* slots) final;
    void callSense(int call, const Code& code, double* slots) final;
};

inline Value valueAt(const Operand& operand, const double* slots)
{
    const double* slot = slots + operand.slot;
    return {operand.type,
            operand.type == Type::Position ? glm::dvec3(slot[0], slot[1], slot[2]) : glm::dvec3(*slot, 0, 0)};
}

inline void putAt(const Operand& operand, const glm::dvec3& data, double* slots)
{
    double* slot = slots + operand.slot;
    slot[0] = data.x;
    if (operand.type == Type::Position) {
        slot[1] = data.y;
        slot[2] = data.z;
    }
}

} // namespace waywright
