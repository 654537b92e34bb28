#include "core/exchange/tiled/tiled_points.h"

#include "core/base/text.h"
#include "core/exchange/tiled/distinct_names.h"
#include "core/exchange/tiled/tiled_outlines.h"

namespace waywright {

namespace {

struct TiledPoint {
    const TiledLabels* labels;
    std::string name;
    glm::dvec3 at;
    bool isSpawn;
    int claimToBePlayer;
};

TiledPoint pointOfObject(const TiledMap& map, const TiledLayer& layer, const TiledObject& object,
                         bool isTopDown)
{
    const TiledLabels& labels = object.labels;
    const std::string own = labels.name + " " + labels.type;
    const std::string all = own + " " + layer.name;
    const glm::dvec2 at =
        outlineOfBox({0, 0}, frameOfLayer(map, layer) * TiledFrame{object.at}, object.place).front();
    const bool isOther = hasWordOf(all, "enemy,enemies,npc,monster,mob,boss");
    const bool isStart = hasWordOf(own, "spawn,spawnpoint,start");
    const int claim =
        labels.name == playerName                                                     ? 3
        : hasWordOf(all, "player,hero") && !hasWordOf(own, "enemy,npc,goal,exit,end") ? 2
        : isStart && !isOther &&
                hasWordOf(labels.name.empty() ? labels.type : labels.name, "spawn,spawnpoint,start")
            ? 1
            : 0;
    const std::string_view called = trimmed(labels.name.empty() ? labels.type : labels.name);
    return {&labels, std::string(called.empty() ? layer.name : called),
            isTopDown ? glm::dvec3(at.x, 1, map.size.y - at.y) : glm::dvec3(at, 0),
            claim > 0 || isOther || hasWordOf(all, "spawn,spawnpoint"), claim};
}

} // namespace

void addTiledPoints(const TiledMap& map, Level& level)
{
    std::vector<TiledPoint> points;
    for (const TiledLayer& layer : map.layers) {
        for (const TiledObject& object : layer.objects) {
            if (object.form == TiledObject::Form::Point)
                points.push_back(pointOfObject(map, layer, object, level.hasVoxels()));
        }
    }
    const auto player = std::ranges::max_element(points, {}, &TiledPoint::claimToBePlayer);
    DistinctNames names;
    names.take(std::string(playerName));
    for (TiledPoint& point : points) {
        // A dot in a place's name would say that a prop carries it.
        std::ranges::replace(point.name, '.', '_');
        const bool isPlayer = &point == &*player && point.claimToBePlayer > 0;
        const std::string name = isPlayer ? std::string(playerName) : names.take(point.name);
        const std::string& type = point.labels->type;
        if (point.isSpawn)
            level.spawns.push_back({.name = name, .at = point.at, .properties = propertiesOf(*point.labels)});
        else
            level.places.push_back({.name = name,
                                    .at = point.at,
                                    .tags = type.empty() ? std::vector<std::string>() : std::vector{type},
                                    .properties = propertiesOf(*point.labels)});
    }
}

} // namespace waywright
