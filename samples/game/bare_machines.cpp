// A watchman walks round a yard, and chases the player on sight. The game moves the bodies; Waywright runs
// the behaviors and finds the paths. With --live it runs in real time, so that you can export again
// meanwhile.
#include <waywright/runtime.h>

#include <chrono>
#include <cmath>
#include <iostream>
#include <map>
#include <thread>

using namespace waywright::runtime;

struct Body {
    Spawn spawn;
    std::optional<Npc> npc;
    Vec3 at = spawn.at;
    double facing = spawn.facing;
    double waypoint = 0; // The player's. An NPC's is in its action's memory, so that a patrol can resume.
};

/// One tick's walk along the path. True once it is there.
bool walkToward(const Level& level, Body& body, Vec3 goal, double step)
{
    const Path path = level.findPath(body.at, goal, {body.spawn.agent, body.spawn.team});
    for (const PathPoint& next : path.points) {
        const double x = next.at.x - body.at.x;
        const double z = next.at.z - body.at.z;
        if (const double length = std::hypot(x, z); length > step) {
            body.at = {body.at.x + x * step / length, next.at.y, body.at.z + z * step / length};
            body.facing = level.toHeading(body.at, {x, 0, z});
            return false;
        }
        step -= std::hypot(x, z);
        body.at = next.at;
    }
    return true;
}

void patrol(const Level& level, Body& body, double& waypoint, double step)
{
    const std::vector<Waypoint> stops = level.route(body.spawn.route).value_or(Route()).waypoints;
    if (!stops.empty() && walkToward(level, body, stops[std::size_t(waypoint) % stops.size()].at, step))
        ++waypoint;
}

int main(int argc, char** argv)
{
    if (argc < 3) {
        std::cerr << "Usage: yard-game EXPORT RECORDING.wwrun [--live]\n";
        return 2;
    }
    Game game;
    std::optional<Level> level;
    std::map<int, Body> bodies;
    const auto me = [&](const Call& call) -> Body& { return bodies[call.npc().entity().id]; };
    const auto placeOf = [&](const Value& target) {
        const Vec3 nowhere{NAN, NAN, NAN}; // For `none`, which has no distance and no path.
        return target.entity()                          ? bodies[target.entity().id].at
               : target.type() == Value::Type::Position ? target.position()
                                                        : nowhere;
    };
    const auto step = [&](double pace) { return 3 * pace / game.tickRate(); };
    const auto distance = [&](const Call& call) {
        return level->distance(me(call).at, placeOf(call["target"]));
    };

    game.onAction("move_to", [&](const Call& call) {
        walkToward(*level, me(call), placeOf(call["target"]), step(call["pace"].number()));
    });
    game.onAction("follow_route", [&](const Call& call) {
        patrol(*level, me(call), call.memory()[0], step(call["pace"].number()));
    });
    game.onAction("say",
                  [](const Call& call) { std::cout << call.npc().name() << ": " << call[0].text() << '\n'; });
    game.onSense("distance", distance);
    game.onSense("can_see", [&](const Call& call) {
        return distance(call) <= call["range"].number() &&
               level->isClear(me(call).at, 1.7, placeOf(call["target"]), 1.7);
    });
    const Report loaded = game.load(argv[1]);
    if (level = game.openLevel(); !loaded || !level) {
        std::cerr << (loaded ? "The export has no level" : loaded.message) << '\n';
        return 2;
    }

    Recorder recorder(*level);
    for (const Spawn& spawn : level->spawns()) {
        Body& body = bodies[game.entity(spawn.name).id] = {spawn, game.spawn(*level, spawn.name)};
        recorder.place(game.entity(spawn.name), body.at, body.facing);
        if (body.npc && recorder.add(*body.npc))
            body.npc->start();
    }
    for (int tick = 0; tick < 60 * game.tickRate() && recorder.nextTick(); ++tick) {
        if (game.hasExportChanged()) {
            const Report reloaded = game.load(argv[1]);
            std::cout << (reloaded ? "Reloaded" : reloaded.message) << '\n';
        }
        for (auto& [id, body] : bodies) {
            body.npc ? body.npc->tick() : patrol(*level, body, body.waypoint, step(1));
            recorder.place({id}, body.at, body.facing);
        }
        if (argc > 3)
            std::this_thread::sleep_for(std::chrono::duration<double>(1 / game.tickRate()));
    }
    const Report saved = recorder.save(argv[2]);
    std::cout << (saved ? "Recorded a minute in " + std::string(argv[2]) : saved.message) << '\n';
    return saved ? 0 : 1;
}
