#include "core/level/templates.h"
#include "core/project/game_export.h"
#include "core/storage/files/packed_file.h"
#include "tests/fuzz/targets/fuzz_targets.h"
#include "waywright/runtime.h"

namespace waywright {

namespace {

/// A lawn with a route, as the world that was saved for the seed had.
runtime::Game gameForSavedWorlds()
{
    Project project = starterProject("lawn");
    Level level = *project.findLevel("main");
    level.routes = {{"round", Route::Mode::Loop, {{{5.5, 1, 5.5}}, {{20.5, 1, 9.5}}}}};
    project.put(std::move(level));
    const Path folder = writeFuzzFile("world/note", "").parent_path() / "export";
    promise(exportGame(project, folder).has_value(), "the lawn cannot be exported");
    runtime::Game game;
    game.onLog([](const runtime::Game::LogLine&) {});
    promise(static_cast<bool>(game.load(folder)), "the lawn cannot be loaded");
    return game;
}

} // namespace

runtime::World worldForFuzzing(bool changesGame)
{
    // A game keeps every name that it has met, so one game for all inputs would grow without end.
    static runtime::Game game;
    static int usesLeft = 0;
    if (usesLeft-- == 0) {
        game = gameForSavedWorlds();
        usesLeft = 1000;
    }
    usesLeft = changesGame ? 0 : usesLeft;
    return game.openWorld().value();
}

/// What the frame of a saved world holds, which is also how a game's recording starts. Once restored, it must
/// step and save again.
bool fuzzSavedWorld(std::string_view input)
{
    runtime::World world = worldForFuzzing(false);
    if (!world.restore(PackedFormat{"WWSW", {}, input.size()}.pack(input)))
        return false;
    world.advance(0.1);
    return world.restore(world.save()).succeeded;
}

} // namespace waywright
