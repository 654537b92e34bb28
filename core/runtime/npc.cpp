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

WorldCall* worldCallOf(const Call::Impl& call)
{
    if (call.inWorld == nullptr)
        Internals::of(call.npc)->fault(
            "a bare machine has no standard actions or senses; open a world for those");
    return call.inWorld;
}

} // namespace

bool checkAnswer(const Npc::Impl& npc, const SenseSpec& sense, const Value& answer)
{
    return answer.type() == toGame(sense.result) ||
           npc.fault(fmt::format("the sense '{}' must give {}, and the game gave {}", sense.name,
                                 describe(sense.result), describeType(answer.type())));
}

void checkReported(const Npc::Impl& npc, const ActionRequest& request)
{
    if (request.action >= std::ssize(standardActions()))
        return;
    if (const StandardAction& action = standardActions()[request.action];
        action.legs != StandardAction::Free && action.spec.name != "stop")
        npc.fault(fmt::format("the step '{}' takes time, and the game's action did not report how it stands",
                              action.spec.name));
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
    if (index >= m_impl->arguments.size())
        return {};
    const waywright::Value& argument = m_impl->arguments[index];
    return argument.type == Type::Number ? Value(argument.number())
                                         : Internals::of(m_impl->npc)->valueForGame(argument);
}

Value Call::operator[](std::string_view parameter) const
{
    const int index = indexOfNamed(m_impl->parameters, parameter);
    if (index < 0)
        Internals::of(npc())->fault(
            fmt::format("'{}' has no parameter '{}'{}", name(), parameter,
                        suggestionFor(std::string(parameter), namesOf(m_impl->parameters))));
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

void Call::report(Status status) const
{
    static_assert(static_cast<int>(Status::Failed) == static_cast<int>(ActionStatus::Failed));
    m_impl->status = static_cast<ActionStatus>(status);
}

EventData Call::data() const
{
    const Npc::Impl& owner = *Internals::of(npc());
    EventData carried;
    for (const Datum& datum : m_impl->data)
        carried.emplace_back(owner.textFor(datum.name), owner.valueForGame(datum.value));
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
