#include "core/base/named.h"
#include "core/runtime/npc_impl.h"

#include <algorithm>
#include <utility>

namespace waywright::runtime {

Entity Npc::entity() const
{
    return {m_impl->entity};
}

const std::string& Npc::name() const
{
    return m_impl->name;
}

const std::string& Npc::behavior() const
{
    return m_impl->behavior;
}

// Each works on a copy of the handle, since an action may well remove this one from the game's list.
void Npc::start()
{
    Npc handle = *this;
    handle.m_impl->start(handle);
}

void Npc::tick()
{
    Npc handle = *this;
    handle.m_impl->tick(handle);
}

std::string Npc::state() const
{
    return m_impl->machine.program().statePaths[m_impl->machine.innermostState()];
}

bool Npc::isIn(std::string_view path) const
{
    const int state = m_impl->machine.program().findState(path);
    return state > Program::global && m_impl->machine.isActive(state);
}

bool Npc::hasStopped() const
{
    return m_impl->machine.hasStopped();
}

Value Npc::variable(std::string_view name) const
{
    const CompiledVariable* found = findNamed(m_impl->machine.program().variables, name);
    return found != nullptr ? m_impl->game->names.toGame(m_impl->machine.variable(*found)) : Value();
}

bool Npc::setVariable(std::string_view name, const Value& value)
{
    const CompiledVariable* found = findNamed(m_impl->machine.program().variables, name);
    const auto given =
        found != nullptr ? m_impl->game->names.fromGame(value, typeOf(found->initial)) : std::nullopt;
    if (given)
        m_impl->set(*found, *given);
    return given.has_value();
}

void Npc::send(const Event& event)
{
    // Room for those that no transition awaits, and still a bound for an NPC that is never ticked.
    constexpr std::size_t mostUnread = 64 * Machine::mostEvents;
    const Symbol name = m_impl->game->names.remember(event.name);
    const std::scoped_lock lock(m_impl->inboxMutex);
    if (name == Symbol::Empty)
        return;
    auto& inbox = m_impl->inbox;
    const auto isNamesake = [name](const auto& letter) { return letter.first.name == name; };
    if (std::cmp_greater_equal(std::ranges::count_if(inbox, isNamesake), Machine::mostEvents))
        inbox.erase(std::ranges::find_if(inbox, isNamesake));
    else if (inbox.size() == mostUnread)
        inbox.erase(inbox.begin());
    inbox.emplace_back(waywright::Event{name, fromGame(event.sender), fromGame(event.position)},
                       event.lifetime);
    m_impl->hasMail = true;
}

void Npc::setUserData(void* data)
{
    m_impl->userData = data;
}

void* Npc::userData() const
{
    return m_impl->userData;
}

Npc& Call::npc() const
{
    return m_impl->npc;
}

const std::string& Call::name() const
{
    return m_impl->name;
}

std::size_t Call::size() const
{
    return m_impl->arguments.size();
}

Value Call::operator[](std::size_t index) const
{
    return index < size() ? m_impl->names.toGame(m_impl->arguments[index]) : Value();
}

Value Call::operator[](std::string_view parameter) const
{
    const int index = indexOfNamed(m_impl->parameters, parameter);
    return index >= 0 ? (*this)[static_cast<std::size_t>(index)] : Value();
}

const std::string& Call::state() const
{
    return m_impl->state;
}

double* Call::memory() const
{
    return m_impl->memory;
}

} // namespace waywright::runtime
