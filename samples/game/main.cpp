// Plays a minute of the castle. Waywright runs the guards, and the game moves the player.

#include <waywright/runtime.h>

#include <cmath>
#include <iostream>

using namespace waywright::runtime;

int main(int argc, char** argv)
{
    if (argc != 3) {
        std::cerr << "Usage: castle-game EXPORT RECORDING.wwrun\n";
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
    world->onTransition([&](const World::Transition& taken) {
        std::cout << game.nameOf(taken.npc) << ": " << taken.to << '\n';
    });
    world->onHit([&](const World::Hit& hit) {
        std::cout << game.nameOf(hit.attacker) << " hits " << game.nameOf(hit.target) << '\n';
    });

    // In place of a gamepad, the player runs along a path into the courtyard.
    const Entity player = world->find("player");
    Vec3 at = world->pose(player).at;
    const Path way = world->level().findPath(at, {0.5, 1, -8.5}, {"runner", "intruders"});
    auto next = way.points.begin();

    constexpr double frameSeconds = 1.0 / 60;
    constexpr double stride = 4 * frameSeconds;
    for (int frame = 0; frame < 3600 && world->health(player) > 0; ++frame) {
        if (next != way.points.end()) {
            const Vec3 toward{next->at.x - at.x, 0, next->at.z - at.z};
            const double share = stride / std::fmax(std::hypot(toward.x, toward.z), stride);
            at = {at.x + toward.x * share, next->at.y, at.z + toward.z * share};
            world->setPose(player, at, world->level().toHeading(at, toward));
            next += share == 1 ? 1 : 0;
        }
        world->advance(frameSeconds);
        // A game would draw here: world->pose(entity) for each of world->entities().
    }
    std::cout << "The player has " << world->health(player) << " health after " << world->tick()
              << " ticks\n";
    return world->stopRecording() ? 0 : 1;
}
