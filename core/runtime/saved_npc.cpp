#include "core/formats/tape_format.h"
#include "core/runtime/npc_impl.h"

// A saved NPC is a tape with one cue, so that it needs no format of its own.

namespace waywright::runtime {

namespace {

template <typename VisitValue, typename VisitEvent>
void forEachNamed(MachineMemory& memory, VisitValue visitValue, VisitEvent visitEvent)
{
    for (MachineMemory::OfVariable& variable : memory.variables)
        visitValue(variable.value);
    std::ranges::for_each(memory.events, visitEvent);
    visitEvent(memory.takenEvent);
}

} // namespace

std::string Npc::save()
{
    const GameNames& names = m_impl->game->names;
    if (!m_impl->isBusy)
        m_impl->readInbox();
    MachineMemory memory = m_impl->ownMemory();
    Tape tape;
    const auto keepText = [&](const waywright::Value& value) {
        if (value.type == Type::Text)
            tape.texts[value.symbol()] = names.toGame(value).text();
    };
    forEachNamed(memory, keepText,
                 [&](const waywright::Event& event) { keepText(waywright::Value::ofSymbol(event.name)); });

    TapeTrack own{m_impl->entity, m_impl->name, m_impl->behavior};
    std::set<EntityId> mentioned{own.number};
    own.append(0, std::move(memory), mentioned);
    for (const EntityId entity : mentioned) {
        if (entity != nobody)
            tape.tracks.push_back(entity == own.number ? own : TapeTrack{entity, names.nameOf(entity)});
    }
    return encodeTape(tape, {}, {});
}

bool Npc::restore(std::string_view saved)
{
    const auto recording = decodeTape(saved, {});
    if (!recording || m_impl->isBusy || !recording->level.empty())
        return false;
    const Tape& tape = *recording->tape;
    const auto own = std::ranges::find(tape.tracks, m_impl->behavior, &TapeTrack::behavior);
    std::vector<TapeCue> cues = own != tape.tracks.end() ? tape.cuesAt(*own, 0) : std::vector<TapeCue>();
    auto* memory = cues.empty() ? nullptr : std::get_if<MachineMemory>(cues.data());
    if (memory == nullptr)
        return false;

    GameNames& names = m_impl->game->names;
    for (const auto& [symbol, text] : tape.texts)
        names.remember(text);
    const auto entityHere = [&](EntityId track) {
        return track == nobody ? nobody : names.entityNamed(tape.tracks[track].name);
    };
    forEachNamed(
        *memory,
        [&](waywright::Value& value) {
            if (value.type == Type::Entity)
                value = waywright::Value::ofEntity(entityHere(value.entity()));
        },
        [&](waywright::Event& event) { event.sender = entityHere(event.sender); });
    m_impl->readInbox(); // What was sent to the machine that it replaces goes with that one.
    Npc handle = *this;
    handle.m_impl->recall(handle, *memory);
    return true;
}

} // namespace waywright::runtime
