#include "core/runtime/bare_npc.h"

#include "core/base/named.h"
#include "core/base/text.h"
#include "core/behavior/interpreter.h"
#include "core/runtime/game_host.h"

#include <algorithm>
#include <fmt/format.h>

namespace waywright::runtime {

namespace {

/// Marks an NPC as in the midst of the game's functions, even if one of them throws.
class Busy {
public:
    explicit Busy(BareNpc& npc) : m_npc(npc), m_wasBusy(std::exchange(npc.isBusy, true)) {}
    Busy(const Busy&) = delete;
    Busy& operator=(const Busy&) = delete;
    ~Busy()
    {
        m_npc.isBusy = m_wasBusy;
        m_npc.recordedTick.reset();
    }

private:
    BareNpc& m_npc;
    bool m_wasBusy;
};

template <typename IsKept>
MachineMemory memoryOf(const Machine& machine, const LoadedExport& loadedExport, IsKept isKept)
{
    MachineMemory memory = machine.memory(loadedExport.vocabulary);
    memory.variables.clear();
    for (const CompiledVariable& variable : machine.program().variables) {
        if (isKept(variable))
            memory.variables.push_back({symbolOf(variable.name), machine.variable(variable)});
    }
    return memory;
}

} // namespace

std::shared_ptr<BareNpc> BareNpc::make(const std::shared_ptr<Game::Impl>& game, const waywright::Spawn& spawn,
                                       std::string level)
{
    const auto loadedExport = game->currentExport();
    const std::string& wanted = spawn.behavior;
    // A game asks this of each of a level's spawns, to find which are NPCs.
    if (wanted.empty() && !level.empty()) {
        game->log.remember(fmt::format("{} has no behavior, and so no machine", spawn.name));
        return nullptr;
    }
    std::string fault;
    if (spawn.name.empty())
        fault = "an NPC needs a name";

    else if (!loadedExport->programs.contains(wanted))
        fault = fmt::format("there is no behavior '{}'{}", wanted,
                            suggestionFor(wanted, keysOf(loadedExport->programs)));
    else if (const auto unmet = loadedExport->unmetNeeds.find(wanted);
             unmet != loadedExport->unmetNeeds.end())
        fault = fmt::format("a bare machine of '{}' needs {}; register what is missing, or open a world",
                            wanted, unmet->second);
    if (fault.empty())
        return std::make_shared<BareNpc>(game, spawn, std::move(level), loadedExport);
    game->log.fault(fault);
    return nullptr;
}

BareNpc::BareNpc(const std::shared_ptr<Game::Impl>& owner, const waywright::Spawn& spawn, std::string home,
                 std::shared_ptr<const LoadedExport> loaded)
    : Impl(owner, spawn, owner->names.entityNamed(spawn.name)), level(std::move(home)),
      overrides(spawn.variables), loadedExport(std::move(loaded)), lastSeen(loadedExport),
      boundCalls(loadedExport->boundPrograms.at(behavior).calls.data()), machine(newMachine())
{
}

Machine BareNpc::newMachine() const
{
    Machine fresh(loadedExport->programs.find(behavior)->second);
    for (const CompiledVariable& variable : fresh.program().variables) {
        const Variable* own = findNamed(overrides, variable.name);
        const bool isOverridden = own != nullptr && typeOf(own->value) == typeOf(variable.initial);
        fresh.setVariable(variable, game->names.fromFile(isOverridden ? own->value : variable.initial));
    }
    return fresh;
}

template <typename Run>
void BareNpc::runRecorded(bool isStart, Run run)
{
    if (track.isOpen())
        recordedTick = {.isStart = isStart};
    actionsInTick = 0;
    run();
    if (recordedTick)
        track.write(*std::exchange(recordedTick, std::nullopt));
}

void BareNpc::start(Npc& handle)
{
    if (isBusy || machine.hasStarted())
        return;
    const Busy busy(*this);
    takeUpLatestExport(handle);
    GameHost host(handle, *this);
    runRecorded(true, [&] { machine.start(host); });
}

void BareNpc::tick(Npc& handle)
{
    if (isBusy)
        return;
    if (!machine.hasStarted() || !hasSeenLatestExport() || m_hasMail.load(std::memory_order_acquire) ||
        track.isHeld()) [[unlikely]] {
        catchUpAndTick(handle);
        return;
    }
    const Busy busy(*this);
    GameHost host(handle, *this);
    machine.tickWith(host);
}

[[gnu::noinline]] void BareNpc::catchUpAndTick(Npc& handle)
{
    start(handle);
    const Busy busy(*this);
    takeUpLatestExport(handle);
    readInbox();
    GameHost host(handle, *this);
    runRecorded(false, [&] {
        for (const TakenTransition& taken : machine.tick(host)) {
            if (const std::vector<std::string>& paths = machine.program().statePaths; recordedTick)
                recordedTick->transitions.emplace_back(symbolOf(paths[taken.from]),
                                                       symbolOf(paths[taken.to]));
        }
    });
}

void BareNpc::takeUpLatestExport(Npc& handle)
{
    if (hasSeenLatestExport())
        return;
    lastSeen = game->currentExport();
    const auto program = lastSeen->programs.find(behavior);
    if (program == lastSeen->programs.end() || lastSeen == loadedExport)
        return;
    if (const auto unmet = lastSeen->unmetNeeds.find(behavior); unmet != lastSeen->unmetNeeds.end()) {
        fault(
            fmt::format("it keeps its behavior as it was, since '{}' now needs {}", behavior, unmet->second));
        return;
    }
    if (GameHost host(handle, *this); machine.hasStarted())
        machine.leaveStatesMissingFrom(*program->second, host);
    const MachineMemory memory = ownMemory();
    loadedExport = lastSeen;
    boundCalls = loadedExport->boundPrograms.at(behavior).calls.data();
    const waywright::Level* home = loadedExport->project.findLevel(level);
    if (const auto* spawn = home != nullptr ? findNamed(home->spawns, name) : nullptr;
        spawn != nullptr && spawn->behavior == behavior)
        overrides = spawn->variables;
    recall(handle, memory);
}

MachineMemory BareNpc::ownMemory() const
{
    const Machine fresh = newMachine();
    return memoryOf(machine, *loadedExport, [&](const CompiledVariable& variable) {
        return ownSlots.contains(variable.slot) || machine.variable(variable) != fresh.variable(variable);
    });
}

void BareNpc::recall(Npc& handle, const MachineMemory& memory)
{
    const Busy busy(*this);
    machine = newMachine();
    ownSlots.clear();
    for (const CompiledVariable& variable : machine.program().variables) {
        if (std::ranges::count(memory.variables, symbolOf(variable.name), &MachineMemory::OfVariable::name) >
            0)
            ownSlots.insert(variable.slot);
    }
    GameHost host(handle, *this);
    machine.recall(memory, loadedExport->vocabulary, host);
    recordMemory();
}

void BareNpc::send(const Event& event)
{
    // Room for those that no transition awaits, and still a bound for an NPC that is never ticked.
    constexpr std::size_t mostUnread = 64 * Machine::mostEvents;
    const Symbol symbol = game->names.remember(event.name);
    waywright::Event sent{symbol, fromGame(event.sender), fromGame(event.position)};
    for (const auto& [datum, value] : event.data)
        sent.data.push_back(
            {game->names.remember(datum), game->names.fromGame(value, typeOfGames(value)).value()});
    const std::scoped_lock lock(m_inboxMutex);
    const auto isNamesake = [symbol](const auto& letter) { return letter.first.name == symbol; };
    if (std::cmp_greater_equal(std::ranges::count_if(m_inbox, isNamesake), Machine::mostEvents))
        m_inbox.erase(std::ranges::find_if(m_inbox, isNamesake));
    else if (m_inbox.size() == mostUnread)
        m_inbox.erase(m_inbox.begin());
    m_inbox.emplace_back(std::move(sent), event.lifetime);
    m_hasMail = true;
}

void BareNpc::readInbox()
{
    if (!m_hasMail.load(std::memory_order_acquire))
        return;
    const std::scoped_lock lock(m_inboxMutex);
    for (auto& [event, lifetime] : m_inbox) {
        event.raisedAt = machine.tickCount();
        event.lastSeenAt =
            event.raisedAt + std::max(1, Program::ticksIn(lifetime, machine.program().tickRate));
        machine.deliver(event);
        if (track.isOpen())
            track.write(event);
    }
    m_inbox.clear();
    m_hasMail = false;
}

bool BareNpc::assign(const CompiledVariable& variable, const Value& given)
{
    const waywright::Value value = game->names.fromGame(given, typeOf(variable.initial)).value();
    if (track.isOpen() && (value != machine.variable(variable) || !ownSlots.contains(variable.slot))) {
        if (recordedTick)
            recordedTick->settings.push_back({symbolOf(variable.name), value, actionsInTick});
        else
            track.write(TapeSetting{symbolOf(variable.name), value});
    }
    if (openCall != nullptr)
        openCall->keepArguments(machine.program().slots.size());
    machine.setVariable(variable, value);
    ownSlots.insert(variable.slot);
    return true;
}

void BareNpc::recordTo(std::shared_ptr<TrackWriter> writer)
{
    track.take(std::move(writer));
    recordMemory();
}

void BareNpc::recordMemory()
{
    if (!track.isOpen())
        return;
    // The others are left out, so that a starting value that is edited later shows in the replay.
    track.write(memoryOf(machine, *loadedExport, [&](const CompiledVariable& variable) {
        return ownSlots.contains(variable.slot) || typeOf(variable.initial) == Type::Entity ||
               machine.variable(variable) != valueOf(variable.initial);
    }));
}

} // namespace waywright::runtime
