#include "core/base/named.h"
#include "core/base/text.h"
#include "core/runtime/npc_impl.h"

#include <fmt/format.h>

namespace waywright::runtime {
namespace {

WorldCall* worldCallOf(const Call::Impl& impl)
{
    if (impl.inWorld == nullptr)
        Internals::of(impl.call.npc())
            ->fault("a bare machine has no standard actions or senses; open a world for those");
    return impl.inWorld;
}

} // namespace

SlotsOfValues::SlotsOfValues(const Npc& npc, std::span<const waywright::Value> arguments,
                             std::span<const Datum> data)
{
    std::size_t count = 0;
    const auto add = [&](const waywright::Value& value) {
        const auto slot = static_cast<int>(3 * count);
        putAt({slot, value.type}, value.data, slots.data());
        if (value.type == Type::Entity)
            slots[slot] = Internals::of(npc)->valueForGame(value).entity().id;
        m_arguments[count++] = {slot, toGame(value.type)};
    };
    std::ranges::for_each(arguments, add);
    std::ranges::for_each(data, add, &Datum::value);
    std::ranges::transform(data, m_names.begin(), &Datum::name);
    site.arguments = m_arguments.data();
    site.size = arguments.size();
    site.data = std::span(m_names).first(data.size());
}

const std::string& Call::name() const
{
    return *m_impl->site().name;
}

std::string Call::textOf(double symbol) const
{
    return Internals::of(npc())->textFor(waywright::Value::ofNumber(symbol).symbol());
}

std::size_t Call::indexOf(std::string_view parameter) const
{
    const std::vector<ParameterSpec>& parameters = *m_impl->site().parameters;
    const int index = indexOfNamed(parameters, parameter);
    if (index < 0)
        Internals::of(npc())->fault(fmt::format("'{}' has no parameter '{}'{}", name(), parameter,
                                                suggestionFor(std::string(parameter), namesOf(parameters))));
    return index >= 0 ? static_cast<std::size_t>(index) : size();
}

const std::string& Call::state() const
{
    return *m_impl->site().state;
}

double* Call::memory() const
{
    return m_impl->site().isAction ? m_impl->memory : nullptr;
}

void Call::report(Status status) const
{
    static_assert(static_cast<int>(Status::Failed) == static_cast<int>(ActionStatus::Failed));
    m_impl->status = static_cast<ActionStatus>(status);
}

EventData Call::data() const
{
    const std::span<const Symbol> names = m_impl->site().data;
    const Site values{m_site->arguments + size(), names.size()};
    Call reader = *this;
    reader.m_site = &values;
    EventData carried;
    carried.reserve(names.size());
    for (const Symbol name : names)
        carried.emplace_back(Internals::of(npc())->textFor(name), reader[carried.size()]);
    return carried;
}

std::optional<World> Call::world() const
{
    return m_impl->inWorld != nullptr ? std::optional(m_impl->inWorld->world()) : std::nullopt;
}

Value Call::standard() const
{
    WorldCall* call = worldCallOf(*m_impl);
    return call != nullptr ? call->runReplaced() : Value();
}

Value Call::standard(std::string_view name, const std::vector<Value>& arguments) const
{
    WorldCall* call = worldCallOf(*m_impl);
    return call != nullptr ? call->runStandard(name, arguments) : Value();
}

void Call::explain(std::string reason) const
{
    if (m_impl->inWorld != nullptr)
        m_impl->inWorld->reason = std::move(reason);
}

} // namespace waywright::runtime
