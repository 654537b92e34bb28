#pragma once

#include "core/exchange/opening.h"
#include "tests/core/exported_game.h"
#include "tests/support/worlds.h"

namespace waywright {

inline constexpr std::array sampleNames{"castle", "planet", "caverns", "heist"};

inline Project sampleProject(const char* name)
{
    return openPath(sourceFolder() / "samples" / name, OpenScope::WholeProject).value().project;
}

/// A game that keeps its faults.
struct WorldGame : ExportedGame {
    std::vector<std::string> faults;

    WorldGame()
    {
        game.onLog([this](const runtime::Game::LogLine& line) {
            if (line.isFault)
                faults.push_back(line.text);
        });
    }

    runtime::World open(const Project& project, std::uint64_t seed = 1)
    {
        if (const std::string message = load(project, runtime::Game::Missing::Refuse); !message.empty())
            qFatal("%s", message.c_str());
        return game.openWorld({}, seed).value();
    }
};

inline void stepTimes(runtime::World& world, int times)
{
    while (times-- > 0)
        world.step();
}

inline double gapBetween(const runtime::Vec3& a, const runtime::Vec3& b)
{
    return std::hypot(a.x - b.x, a.y - b.y, a.z - b.z);
}

/// Does, between two ticks, some of all that a game may do to a world of any kind.
inline void meddle(runtime::World& world, Random& random)
{
    const std::vector<runtime::Entity> all = world.entities();
    const std::vector<runtime::Spawn> spawns = world.level().spawns();
    const runtime::Entity someone = pickFrom(all, random);
    const runtime::Vec3 place = pickFrom(spawns, random).at;
    const runtime::Vec3 beside{place.x + random.between(-3, 3), place.y, place.z};
    const std::string name = "added" + std::to_string(random.between(0, 3));
    const runtime::Level::Kind kind = world.level().kind();
    switch (random.between(0, 90)) {
    case 0: {
        runtime::Spawn spawn = pickFrom(spawns, random);
        spawn.name = name;
        world.spawn(spawn);
        break;
    }
    case 1:
        if (all.size() > 2)
            world.despawn(someone);
        break;
    case 2: world.setPose(someone, beside, random.between(0, 359)); break;
    case 3: world.release(someone); break;
    case 4: world.sendTo(someone, place); break;
    case 5: world.setThinkInterval(someone, random.between(1, 5)); break;
    case 6: world.setHealth(someone, random.between(20, 100)); break;
    case 7:
        if (auto npc = world.npc(someone))
            npc->send({random.between(0, 1) == 0 ? "noise" : "ping", pickFrom(all, random), 1, place});
        break;
    case 8: world.throwNoise(someone, place); break;
    case 9:
        if (kind == runtime::Level::Kind::Planet)
            world.addBuilding({name, beside});
        else if (kind == runtime::Level::Kind::SideView)
            world.hold(someone, random.between(-1, 1), 0, true);
        else if (!world.addObstacle({name, world.pose(someone).at, {1, 3, 2}, {0, 30, 0}}))
            world.removeObstacle(name);
        break;
    case 10:
        if (const runtime::Vec3 at = world.pose(someone).at; kind == runtime::Level::Kind::Voxel)
            world.fillVoxels({at.x + 1, at.y, at.z}, {at.x + 2, at.y + 1, at.z + 1}, random.between(0, 1));
        break;
    default: break;
    }
}

} // namespace waywright
