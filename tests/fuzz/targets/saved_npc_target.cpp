#include "core/storage/files/packed_file.h"
#include "tests/fuzz/targets/fuzz_targets.h"
#include "waywright/runtime.h"

namespace waywright {

namespace {

/// The behavior is that of the NPC which was saved for the seed.
runtime::Game gameForSavedNpcs()
{
    runtime::Game game;
    const runtime::Report report = game.load(writeFuzzFile("saved/game.yaml", R"yaml(format: 1
levels: {}
behaviors:
  test:
    variables: {sight: 10, seen: 0, foe: {entity: player}, mood: calm}
    initial: watch
    states:
      watch:
        execute: [follow_route: {}]
        transitions: [{to: fight, event: alarm}, {to: rest, for: 1}]
      rest: {}
      fight:
        transitions: [{to: previous, event: peace}]
        initial: chase
        states:
          chase: {enter: [log: chases], transitions: [{to: strike, event: near, cooldown: 1}]}
          strike: {exit: [log: strike ends]}
)yaml"),
                                             runtime::Game::Missing::Allow);
    promise(static_cast<bool>(report), report.message);
    return game;
}

} // namespace

/// What the frame of a saved NPC holds. Once restored, it must tick and save again.
bool fuzzSavedNpc(std::string_view input)
{
    // A game keeps every name that it has met, so one game for all inputs would grow without end.
    static runtime::Game game;
    if (static int inputs = 0; inputs++ % 1000 == 0)
        game = gameForSavedNpcs();
    runtime::Npc npc = game.spawn("npc", "test").value();
    if (!npc.restore(PackedFormat{"WWRN", {}, input.size()}.pack(input)))
        return false;
    for (const char* event : {"near", "peace", "alarm"}) {
        npc.tick();
        npc.send({event});
    }
    runtime::Npc again = game.spawn("npc", "test").value();
    promise(again.restore(npc.save()) && again.state() == npc.state(), "it cannot be restored a second time");
    return true;
}

} // namespace waywright
