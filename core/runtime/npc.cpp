#include "core/base/named.h"
#include "core/base/text.h"
#include "core/runtime/npc_impl.h"
#include "core/simulation/standard_vocabulary.h"

#include <fmt/format.h>

namespace waywright::runtime {

namespace {

/// Null if there is none, which it logs.
const CompiledVariable* variableOf(const Npc::Impl& npc, std::string_view name)
{
    const Machine* machine = npc.currentMachine();
    if (machine == nullptr)
        return nullptr;
    const std::vector<CompiledVariable>& variables = machine->program().variables;
    const CompiledVariable* found = findNamed(variables, name);
    if (found == nullptr)
        npc.fault(fmt::format("'{}' has no variable '{}'{}", npc.behavior, name,
                              suggestionFor(std::string(name), namesOf(variables))));
    return found;
}

} // namespace

bool checkAnswer(const Npc::Impl& npc, const SenseSpec& sense, const Value& answer)
{
    return answer.type() == toGame(sense.result) ||
           npc.fault(fmt::format("the sense '{}' must give {}, and the game gave {}", sense.name,
                                 describe(sense.result), describeType(answer.type())));
}

void checkReported(const Npc::Impl& npc, int step)
{
    if (const StandardAction::Legs legs = legsOf(step); walks(legs) || legs == StandardAction::Waits)
        npc.fault(fmt::format("the step '{}' takes time, and the game's action did not report how it stands",
                              standardActions()[step].spec.name));
}

EventData checkedData(const Npc::Impl& npc, const EventData& data)
{
    EventData kept;
    const auto loadedExport = npc.game->currentExport();
    const auto& types = loadedExport->vocabulary.eventData;
    for (const auto& [name, value] : data) {
        const auto type = types.find(name);
        if (type == types.end())
            npc.fault(
                fmt::format("no event is known to carry '{}'{}", name, suggestionFor(name, keysOf(types))));
        else if (value.type() != toGame(type->second))
            npc.fault(fmt::format("an event's '{}' is {}, and the game gave {}", name, describe(type->second),
                                  describeType(value.type())));
        else if (kept.size() == mostData)
            npc.fault(fmt::format("an event carries at most {} values", mostData));
        else
            kept.emplace_back(name, value);
    }
    return kept;
}

Npc::Npc(std::shared_ptr<Impl> impl)
    : m_impl(std::move(impl)), m_userData(m_impl ? &m_impl->userData : nullptr)
{
}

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

// These work on a copy of the handle, since an action may well remove this one from the game's list.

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

bool Npc::restore(std::string_view saved)
{
    Npc handle = *this;
    return handle.m_impl->restore(handle, saved);
}

std::string Npc::save()
{
    return m_impl->save();
}

std::string Npc::state() const
{
    const Machine* machine = m_impl->currentMachine();
    return machine != nullptr ? machine->program().statePaths[machine->innermostState()] : std::string();
}

std::vector<std::string> Npc::leaves() const
{
    std::vector<std::string> paths;
    if (const Machine* machine = m_impl->currentMachine()) {
        for (const int leaf : machine->leaves())
            paths.push_back(machine->program().statePaths[leaf]);
    }
    return paths;
}

bool Npc::isIn(std::string_view path) const
{
    const Machine* machine = m_impl->currentMachine();
    if (machine == nullptr)
        return false;
    const int state = machine->program().findState(path);
    if (state < 0)
        return m_impl->fault(fmt::format("'{}' has no state '{}'{}", behavior(), path,
                                         suggestionFor(std::string(path), machine->program().statePaths)));
    return state > Program::global && machine->isActive(state);
}

bool Npc::hasStopped() const
{
    const Machine* machine = m_impl->currentMachine();
    return machine == nullptr || machine->hasStopped();
}

Value Npc::variable(std::string_view name) const
{
    const CompiledVariable* found = variableOf(*m_impl, name);
    return found != nullptr ? m_impl->valueForGame(m_impl->currentMachine()->variable(*found)) : Value();
}

bool Npc::setVariable(std::string_view name, const Value& value)
{
    const CompiledVariable* found = variableOf(*m_impl, name);
    if (found != nullptr && value.type() != toGame(typeOf(found->initial)))
        return m_impl->fault(fmt::format("the variable '{}' is {}, and the game gave {}", name,
                                         describe(typeOf(found->initial)), describeType(value.type())));
    return found != nullptr && m_impl->assign(*found, value);
}

void Npc::send(const Event& event)
{
    if (!event.name.empty())
        m_impl->send(event.data.empty() ? event
                                        : Event{event.name, event.sender, event.lifetime, event.position,
                                                checkedData(*m_impl, event.data)});
}

} // namespace waywright::runtime
