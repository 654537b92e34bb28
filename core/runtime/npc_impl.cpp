#include "core/runtime/npc_impl.h"

#include "core/base/named.h"

#include <algorithm>

namespace waywright::runtime {

namespace {

/// Passes a machine's calls on to the game's functions.
class GameHost final : public Host {
public:
    GameHost(Npc& handle, Npc::Impl& npc, const Edition& edition)
        : m_handle(handle), m_npc(npc), m_edition(edition)
    {
    }

    void act(const ActionRequest& request) override
    {
        ++m_npc.actionsInBeat;
        const ActionSpec& spec = m_edition.vocabulary.actions[request.action];
        if (const Game::Action& action = m_edition.actions[request.action])
            action(Call({m_handle, m_npc.game->names, spec.name, spec.parameters, request.arguments,
                         pathOf(request.state), request.memory.data()}));
    }

    waywright::Value sense(int index, std::span<const waywright::Value> arguments) override
    {
        const Edition::Sense& sense = m_edition.senses[index];
        const SenseSpec& spec = m_edition.vocabulary.senses[index];
        waywright::Value answer = sense.isSelf ? waywright::Value::ofEntity(m_npc.entity) : sense.value;
        if (sense.function) {
            GameNames& names = m_npc.game->names;
            const Value given = sense.function(
                Call({m_handle, names, spec.name, spec.parameters, arguments, pathOf(Program::global)}));
            answer = names.fromGame(given, spec.result).value_or(waywright::Value::blank(spec.result));
        }
        // The editor knows who is who.
        if (m_npc.beat && (sense.function || !(sense.isSelf || spec.name == playerName)))
            m_npc.beat->answers.push_back(
                {symbolOf(spec.name), {arguments.begin(), arguments.end()}, answer});
        return answer;
    }

    void stateLeft(int state) override
    {
        ++m_npc.actionsInBeat;
        if (m_edition.stateLeft)
            m_edition.stateLeft(m_handle, pathOf(state));
    }

private:
    [[nodiscard]] const std::string& pathOf(int state) const
    {
        return m_npc.machine.program().statePaths[state];
    }

    Npc& m_handle;
    Npc::Impl& m_npc;
    const Edition& m_edition;
};

/// Marks an NPC as in the midst of the game's functions, even if one of them throws.
class Busy {
public:
    explicit Busy(Npc::Impl& npc) : m_npc(npc), m_wasBusy(std::exchange(npc.isBusy, true)) {}
    Busy(const Busy&) = delete;
    Busy& operator=(const Busy&) = delete;
    ~Busy()
    {
        m_npc.isBusy = m_wasBusy;
        m_npc.beat.reset();
    }

private:
    Npc::Impl& m_npc;
    bool m_wasBusy;
};

template <typename IsKept>
MachineMemory memoryOf(const Machine& machine, const Edition& edition, IsKept isKept)
{
    MachineMemory memory = machine.memory(edition.vocabulary);
    memory.variables.clear();
    for (const CompiledVariable& variable : machine.program().variables) {
        if (isKept(variable))
            memory.variables.push_back({symbolOf(variable.name), machine.variable(variable)});
    }
    return memory;
}

} // namespace

std::shared_ptr<Npc::Impl> Npc::Impl::make(const std::shared_ptr<Game::Impl>& game,
                                           const waywright::Spawn& spawn, std::string level)
{
    const auto edition = game->currentEdition();
    const auto program = edition->programs.find(spawn.behavior);
    if (program == edition->programs.end() || spawn.name.empty())
        return nullptr;
    // It has a mutex, so `make_shared` could not move it into place.
    std::shared_ptr<Impl> npc(new Impl{.game = game,
                                       .name = spawn.name,
                                       .behavior = spawn.behavior,
                                       .level = std::move(level),
                                       .overrides = spawn.variables,
                                       .entity = game->names.entityNamed(spawn.name),
                                       .edition = edition,
                                       .lastSeen = edition,
                                       .machine = Machine(program->second)});
    npc->machine = npc->newMachine();
    return npc;
}

Machine Npc::Impl::newMachine() const
{
    Machine fresh(edition->programs.find(behavior)->second);
    for (const CompiledVariable& variable : fresh.program().variables) {
        const Variable* own = findNamed(overrides, variable.name);
        const bool isOverridden = own != nullptr && typeOf(own->value) == typeOf(variable.initial);
        fresh.setVariable(variable, game->names.fromFile(isOverridden ? own->value : variable.initial));
    }
    return fresh;
}

template <typename Run>
void Npc::Impl::runBeat(bool isStart, Run run)
{
    if (track.isOpen())
        beat = {.isStart = isStart};
    actionsInBeat = 0;
    run();
    if (beat)
        track.write(*std::exchange(beat, std::nullopt));
}

void Npc::Impl::start(Npc& handle)
{
    if (isBusy || machine.hasStarted())
        return;
    const Busy busy(*this);
    takeUpLatestEdition(handle);
    GameHost host(handle, *this, *edition);
    runBeat(true, [&] { machine.start(host); });
}

void Npc::Impl::tick(Npc& handle)
{
    if (isBusy)
        return;
    start(handle);
    const Busy busy(*this);
    takeUpLatestEdition(handle);
    readInbox();
    GameHost host(handle, *this, *edition);
    runBeat(false, [&] {
        if (const TakenTransition* taken = machine.tick(host); taken != nullptr && beat) {
            beat->from = symbolOf(machine.program().statePaths[taken->from]);
            beat->to = symbolOf(machine.program().statePaths[taken->to]);
        }
    });
}

void Npc::Impl::takeUpLatestEdition(Npc& handle)
{
    if (game->latest.load(std::memory_order_relaxed) == lastSeen.get())
        return;
    lastSeen = game->currentEdition();
    const auto program = lastSeen->programs.find(behavior);
    if (program == lastSeen->programs.end() || lastSeen == edition)
        return;
    if (GameHost host(handle, *this, *edition); machine.hasStarted())
        machine.leaveStatesMissingFrom(*program->second, host);
    const MachineMemory memory = ownMemory();
    edition = lastSeen;
    const waywright::Level* home = edition->project.findLevel(level);
    if (const auto* spawn = home != nullptr ? findNamed(home->spawns, name) : nullptr;
        spawn != nullptr && spawn->behavior == behavior)
        overrides = spawn->variables;
    recall(handle, memory);
}

MachineMemory Npc::Impl::ownMemory() const
{
    const Machine fresh = newMachine();
    return memoryOf(machine, *edition, [&](const CompiledVariable& variable) {
        return ownSlots.contains(variable.slot) || machine.variable(variable) != fresh.variable(variable);
    });
}

void Npc::Impl::recall(Npc& handle, const MachineMemory& memory)
{
    const Busy busy(*this);
    machine = newMachine();
    ownSlots.clear();
    for (const CompiledVariable& variable : machine.program().variables) {
        if (std::ranges::count(memory.variables, symbolOf(variable.name), &MachineMemory::OfVariable::name) >
            0)
            ownSlots.insert(variable.slot);
    }
    GameHost host(handle, *this, *edition);
    machine.recall(memory, edition->vocabulary, host);
    recordMemory();
}

void Npc::Impl::readInbox()
{
    if (!hasMail.load(std::memory_order_acquire))
        return;
    const std::scoped_lock lock(inboxMutex);
    for (auto& [event, lifetime] : inbox) {
        event.raisedAt = machine.tickCount();
        event.lastSeenAt =
            event.raisedAt + std::max(1, Program::ticksIn(lifetime, machine.program().tickRate));
        machine.deliver(event);
        if (track.isOpen())
            track.write(event);
    }
    inbox.clear();
    hasMail = false;
}

void Npc::Impl::set(const CompiledVariable& variable, const waywright::Value& value)
{
    if (track.isOpen() && (value != machine.variable(variable) || !ownSlots.contains(variable.slot))) {
        if (beat)
            beat->settings.push_back({symbolOf(variable.name), value, actionsInBeat});
        else
            track.write(TapeSetting{symbolOf(variable.name), value});
    }
    machine.setVariable(variable, value);
    ownSlots.insert(variable.slot);
}

void Npc::Impl::recordTo(std::shared_ptr<TrackWriter> writer)
{
    track.take(std::move(writer));
    recordMemory();
}

void Npc::Impl::recordMemory()
{
    if (!track.isOpen())
        return;
    // The others are left out, so that a starting value that is edited later shows in the replay.
    track.write(memoryOf(machine, *edition, [&](const CompiledVariable& variable) {
        return ownSlots.contains(variable.slot) || typeOf(variable.initial) == Type::Entity ||
               machine.variable(variable) != valueOf(variable.initial);
    }));
}

} // namespace waywright::runtime
