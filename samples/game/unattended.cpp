// Plays any export with nobody at the controls, and records it. The hash that it prints is that of
// `waywright simulate`, so it shows whether a platform plays as the editor does.

#include <waywright/runtime.h>

#include <iomanip>
#include <iostream>

using namespace waywright::runtime;

int main(int argc, char** argv)
{
    constexpr int ticks = 1800;
    if (argc != 3) {
        std::cerr << "Usage: unattended-game EXPORT RECORDING.wwrun\n";
        return 2;
    }
    Game game;
    const Report loaded = game.load(argv[1]);
    std::optional<World> world = loaded ? game.openWorld() : std::nullopt;
    const Report recording = world ? world->startRecording(argv[2]) : loaded;
    if (!world || !recording) {
        std::cerr << recording.message << '\n';
        return 2;
    }
    while (world->tick() < ticks)
        world->step();
    std::cout << "After " << ticks << " ticks the hash is " << std::hex << std::setfill('0') << std::setw(16)
              << world->hash() << '\n';
    return world->stopRecording() ? 0 : 1;
}
