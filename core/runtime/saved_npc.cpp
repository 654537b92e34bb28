#include "core/formats/recordings/tape_format.h"
#include "core/runtime/bare_npc.h"

// A saved NPC is a tape with one cue, so that it needs no format of its own.

namespace waywright::runtime {

std::string BareNpc::save()
{
    const GameNames& names = game->names;
    if (!isBusy)
        readInbox();
    MachineMemory memory = ownMemory();
    Tape tape;
    const auto keepText = [&](const waywright::Value& value) {
        if (value.type == Type::Text)
            tape.texts[value.symbol()] = names.toGame(value).text();
    };
    memory.forEachValue(keepText);

    TapeTrack own{entity, name, behavior};
    std::set<EntityId> mentioned{own.number};
    own.append(0, std::move(memory), mentioned);
    for (const EntityId other : mentioned) {
        if (other != nobody)
            tape.tracks.push_back(other == own.number ? own : TapeTrack{other, names.nameOf(other)});
    }
    return packedTape.pack(contentOfTape(tape));
}

bool BareNpc::restore(Npc& handle, std::string_view saved)
{
    const auto recording = decodeTape(saved, {});
    if (!recording || isBusy || !recording->level.empty())
        return fault(isBusy ? "it cannot be restored while it ticks"
                            : "these bytes are damaged, or are no saved NPC");
    const Tape& tape = *recording->tape;
    const auto own = std::ranges::find(tape.tracks, behavior, &TapeTrack::behavior);
    std::vector<TapeCue> cues = own != tape.tracks.end() ? tape.cuesAt(*own, 0) : std::vector<TapeCue>();
    auto* memory = cues.empty() ? nullptr : std::get_if<MachineMemory>(cues.data());
    if (memory == nullptr)
        return fault("these bytes are of another behavior than '" + behavior + "'");

    GameNames& names = game->names;
    for (const auto& [symbol, text] : tape.texts)
        names.remember(text);
    const auto entityHere = [&](EntityId number) {
        return number == nobody ? nobody : names.entityNamed(tape.tracks[number].name);
    };
    memory->forEachValue([&](waywright::Value& value) {
        if (value.type == Type::Entity)
            value = waywright::Value::ofEntity(entityHere(value.entity()));
    });
    memory->forEachEvent([&](waywright::Event& event) { event.sender = entityHere(event.sender); });
    readInbox(); // What was sent to the machine that it replaces goes with that one.
    recall(handle, *memory);
    return true;
}

} // namespace waywright::runtime
