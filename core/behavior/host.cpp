#include "core/behavior/host.h"

namespace waywright {
namespace {

/// Left unset until a call fills it: clearing it would take as long as the call.
template <typename Item, std::size_t Size>
union Unset {
    Unset() {} // NOLINT(modernize-use-equals-default): that would be deleted.

    std::array<Item, Size> items;
};

std::span<const Value> argumentsOf(const CallSite& call, const Code& code, const double* slots,
                                   Unset<Value, mostParameters>& buffer)
{
    for (int i = 0; i < call.arguments.size(); ++i)
        std::construct_at(&buffer.items[i], valueAt(code.operands[call.arguments.begin + i], slots));
    return std::span(buffer.items).first(call.arguments.size());
}

} // namespace

ActionStatus ValueHost::callAction(int call, const Code& code, double* slots)
{
    const CallSite& site = code.calls[call];
    Unset<Value, mostParameters> arguments;
    Unset<Datum, mostData> data;
    for (std::size_t i = 0; i < site.data.size(); ++i)
        std::construct_at(&data.items[i],
                          Datum{site.data[i], valueAt(code.operands[site.arguments.end + i], slots)});
    return act({site.callee,
                site.state,
                argumentsOf(site, code, slots, arguments),
                {slots + site.memory.begin, slots + site.memory.end},
                std::span(data.items).first(site.data.size()),
                site.isStep});
}

void ValueHost::callSense(int call, const Code& code, double* slots)
{
    const CallSite& site = code.calls[call];
    Unset<Value, mostParameters> arguments;
    putAt(site.result, sense(site.callee, argumentsOf(site, code, slots, arguments), site.state).data, slots);
}

} // namespace waywright
