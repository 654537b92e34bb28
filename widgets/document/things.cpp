#include "widgets/document/things.h"

#include "core/base/text.h"
#include "core/level/places.h"
#include "widgets/document/document.h"

#include <glm/gtc/quaternion.hpp>

namespace waywright {
namespace {

bool isCurved(const Level& level)
{
    return level.traits().placeStyle == PlaceStyle::Degrees;
}

/// `move` works on points of the world.
Motion motionBy(const Level& level, double turn, const std::function<glm::dvec3(const glm::dvec3&)>& move)
{
    return {[ground = level.ground, move](const glm::dvec3& place) {
                constexpr double steps = 1e4;
                return ground->clamped(
                    glm::round(ground->exactPlaceOf(move(ground->pointOf(place))) * steps) / steps + 0.0);
            },
            turn};
}

bool hasThing(const Level& level, const ThingName& thing)
{
    const LevelList* list = listOf(thing.kind, level);
    return list != nullptr && std::ranges::count(list->names(level), thing.name) > 0;
}

Motion motionClearOf(const ThingNames& things, const Level& level)
{
    constexpr int mostSteps = 64;
    const glm::dvec3 middle = exactPlaceOf(level, middleOf(things, level));
    const glm::dvec3 from = worldPointOf(level, middle);
    glm::dvec3 aside = level.ground->placeBeside(middle);
    const glm::dvec3 way = glm::normalize(worldPointOf(level, aside) - from);
    double first = 0;
    double last = 0;
    for (const ThingName& thing : things) {
        for (const glm::dvec3& point : pointsOf(thing, level)) {
            first = std::min(first, glm::dot(point - from, way));
            last = std::max(last, glm::dot(point - from, way));
        }
    }
    for (int step = 0;
         step < mostSteps && glm::distance(worldPointOf(level, aside), from) < last - first + 1.5; ++step)
        aside = level.ground->placeBeside(aside);
    return motionBetween(level, from, worldPointOf(level, aside));
}

} // namespace

ThingNames thingsIn(const Level& level)
{
    ThingNames things;
    for (auto kind = Subject::Kind::Spawn; kind <= Subject::Kind::Route;
         kind = static_cast<Subject::Kind>(static_cast<int>(kind) + 1)) {
        const LevelList* list = listOf(kind, level);
        for (std::string& name :
             list != nullptr && list->move ? list->names(level) : std::vector<std::string>())
            things.insert({kind, std::move(name)});
    }
    return things;
}

bool canBeAmongThings(const Subject& subject, const Level& level)
{
    const LevelList* list = listOf(subject.kind, level);
    return list != nullptr && list->move;
}

std::vector<glm::dvec3> pointsOf(const ThingName& thing, const Level& level)
{
    std::vector<glm::dvec3> points = listOf(thing.kind, level)->places(level, thing.name);
    for (glm::dvec3& point : points)
        point = worldPointOf(level, point);
    return points;
}

glm::dvec3 middleOf(const ThingNames& things, const Level& level)
{
    glm::dvec3 low(HUGE_VAL);
    glm::dvec3 high(-HUGE_VAL);
    for (const ThingName& thing : things) {
        for (const glm::dvec3& point : pointsOf(thing, level)) {
            low = glm::min(low, point);
            high = glm::max(high, point);
        }
    }
    // On whole units, so that a quarter turn keeps things on the grid.
    return low.x > high.x    ? glm::dvec3(0)
           : isCurved(level) ? (low + high) / 2.0
                             : glm::round((low + high) / 2.0);
}

Motion motionBetween(const Level& level, const glm::dvec3& from, const glm::dvec3& to)
{
    if (!isCurved(level))
        return motionBy(level, 0, [way = to - from](const glm::dvec3& point) { return point + way; });
    return motionBy(level, 0,
                    [turn = glm::dquat(glm::normalize(from), glm::normalize(to))](const glm::dvec3& point) {
                        return turn * point;
                    });
}

Motion motionAbout(const Level& level, const glm::dvec3& point, double degrees)
{
    const glm::dvec3 axis =
        level.traits().placeStyle == PlaceStyle::Flat ? glm::dvec3(0, 0, 1) : upAt(level, point);
    return motionBy(level, degrees,
                    [point, turn = glm::angleAxis(glm::radians(degrees), axis)](const glm::dvec3& other) {
                        return point + turn * (other - point);
                    });
}

void moveThings(Level& level, const ThingNames& things, const Motion& motion)
{
    for (const ThingName& thing : things) {
        if (!level.arrangement.locked.contains(thing))
            listOf(thing.kind, level)->move(level, thing.name, motion);
    }
}

ThingNames chosenThings(const Document& document)
{
    if (document.level() != nullptr && canBeAmongThings(document.selection(), *document.level()))
        return {ThingName::of(document.selection())};
    return document.things();
}

void duplicateChosenThings(Document& document)
{
    const Level& original = *document.level();
    ThingNames things = document.things();
    things.erase({Subject::Kind::Spawn, std::string(playerName)});
    Level moved = original;
    moved.arrangement = {};
    moveThings(moved, things, motionClearOf(things, original));
    std::map<ThingName, std::string> names;
    document.editLevel("Duplicate Selection", [&](Level& level) {
        for (const ThingName& thing : things) {
            const LevelList& list = *listOf(thing.kind, level);
            list.adopt(level, moved, thing.name, names[thing] = unusedName(thing.name, list.names(level)));
        }
        for (const auto& [thing, name] : names) {
            Spawn* copy = thing.kind == Subject::Kind::Spawn ? findNamed(level.spawns, name) : nullptr;
            if (const auto route =
                    copy != nullptr ? names.find({Subject::Kind::Route, copy->route}) : names.end();
                route != names.end())
                copy->route = route->second;
        }
    });
    ThingNames copies;
    for (const auto& [thing, name] : names)
        copies.insert({thing.kind, name});
    document.selectThings(copies);
}

void removeChosenThings(Document& document)
{
    document.editLevel("Delete Selection", [things = document.things()](Level& level) {
        for (const ThingName& thing : things) {
            if (level.arrangement.locked.contains(thing))
                continue;
            // A place may have gone with its prop.
            if (hasThing(level, thing))
                listOf(thing.kind, level)->remove(level, thing.name);
            level.arrangement.rename(thing, {});
        }
    });
}

void groupChosenThings(Document& document)
{
    document.editLevel("Group", [things = document.things()](Level& level) {
        std::vector<ThingGroup>& groups = level.arrangement.groups;
        if (things.size() > 1 && std::ranges::count(groups, things, &ThingGroup::members) == 0)
            groups.push_back({unusedName("group", namesOf(groups)), things});
    });
}

void toggleThings(Document& document, const ThingNames& things, ThingNames Arrangement::*flag)
{
    const bool takesBack = std::ranges::includes(document.level()->arrangement.*flag, things);
    document.editLevel(flag == &Arrangement::hidden ? (takesBack ? "Show" : "Hide")
                                                    : (takesBack ? "Unlock" : "Lock"),
                       [&](Level& level) {
                           for (const ThingName& thing : things) {
                               if (takesBack)
                                   (level.arrangement.*flag).erase(thing);
                               else
                                   (level.arrangement.*flag).insert(thing);
                           }
                       });
}

std::shared_ptr<const Level> withoutHiddenThings(std::shared_ptr<const Level> level)
{
    if (level->arrangement.hidden.empty())
        return level;
    auto shown = std::make_shared<Level>(*level);
    for (const ThingName& thing : level->arrangement.hidden) {
        if (hasThing(*shown, thing))
            listOf(thing.kind, *shown)->remove(*shown, thing.name);
    }
    return shown;
}

} // namespace waywright
