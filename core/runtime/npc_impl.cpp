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

/// Drops the variables that are still as they are in `fresh`.
template <typename MayDrop>
void forgetUnchanged(MachineMemory& memory, const Machine& fresh, MayDrop mayDrop)
{
    for (const CompiledVariable& variable : fresh.program().variables) {
        std::erase_if(memory.variables, [&](const MachineMemory::OfVariable& kept) {
            return kept.name == symbolOf(variable.name) && kept.value == fresh.variable(variable) &&
                   mayDrop(kept.value);
        });
    }
}

} // namespace

std::shared_ptr<Npc::Impl> Npc::Impl::make(const std::shared_ptr<Game::Impl>& game, std::string_view name,
                                           std::string_view behavior, std::string level)
{
    const auto edition = game->currentEdition();
    const auto program = edition->programs.find(behavior);
    if (program == edition->programs.end() || name.empty())
        return nullptr;
    // An aggregate with a mutex can be neither moved nor, before GCC 13, built by `make_shared` from a list.
    std::shared_ptr<Impl> npc(new Impl{.game = game,
                                       .name = std::string(name),
                                       .behavior = std::string(behavior),
                                       .level = std::move(level),
                                       .entity = game->names.entityNamed(name),
                                       .edition = edition,
                                       .lastSeen = edition,
                                       .machine = Machine(program->second)});
    npc->machine = npc->newMachineIn(*edition);
    return npc;
}

Machine Npc::Impl::newMachineIn(const Edition& source) const
{
    Machine fresh(source.programs.find(behavior)->second);
    const waywright::Level* home = source.project.findLevel(level);
    const waywright::Spawn* spawn = home != nullptr ? findNamed(home->spawns, name) : nullptr;
    for (const CompiledVariable& variable : fresh.program().variables) {
        const Variable* own = spawn != nullptr && spawn->behavior == behavior
                                  ? findNamed(spawn->variables, variable.name)
                                  : nullptr;
        fresh.setVariable(variable, game->names.fromFile(own != nullptr ? own->value : variable.initial));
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
    isBusy = true;
    takeUpLatestEdition(handle);
    GameHost host(handle, *this, *edition);
    runBeat(true, [&] { machine.start(host); });
    isBusy = false;
}

void Npc::Impl::tick(Npc& handle)
{
    if (isBusy)
        return;
    start(handle);
    isBusy = true;
    takeUpLatestEdition(handle);
    readInbox();
    GameHost host(handle, *this, *edition);
    runBeat(false, [&] {
        if (const TakenTransition* taken = machine.tick(host); taken != nullptr && beat) {
            beat->from = symbolOf(machine.program().statePaths[taken->from]);
            beat->to = symbolOf(machine.program().statePaths[taken->to]);
        }
    });
    isBusy = false;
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
    MachineMemory memory = machine.memory(edition->vocabulary);
    // So that a designer's new starting value reaches the NPCs that are already about.
    forgetUnchanged(memory, newMachineIn(*edition), [](const waywright::Value&) { return true; });
    edition = lastSeen;
    machine = newMachineIn(*edition);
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
    if (track.isOpen() && value != machine.variable(variable)) {
        if (beat)
            beat->settings.push_back({symbolOf(variable.name), value, actionsInBeat});
        else
            track.write(TapeSetting{symbolOf(variable.name), value});
    }
    machine.setVariable(variable, value);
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
    MachineMemory memory = machine.memory(edition->vocabulary);
    // So that a starting value that is edited later shows in the replay. Only the game knows who is who.
    forgetUnchanged(memory, Machine(edition->programs.find(behavior)->second),
                    [](const waywright::Value& value) { return value.type != Type::Entity; });
    track.write(std::move(memory));
}

} // namespace waywright::runtime
