#include "core/formats/export/world_points.h"

#include "core/formats/levels/level_format.h"
#include "core/level/places.h"
#include "core/storage/fields/structure_format.h"

#include <algorithm>

namespace waywright {

namespace {

/// Visits each map that holds a place of two numbers, and says whether it faces some way even if
/// it names none.
template <typename Visit>
void forEachPlaced(Data& level, const Visit& visit)
{
    const PlaceStyle style = writtenStyleOf(level);
    if (style == PlaceStyle::Coordinates)
        return;
    for (Data& part : level.children) {
        const bool stands = part.key == "spawns" || std::ranges::count(structureListNames, part.key) > 0;
        for (Data& item : part.children) {
            if (stands || part.key == "places" || (part.key == "zones" && style == PlaceStyle::Degrees))
                visit(item, stands || item.find("facing") != nullptr);
            for (Data& list : part.key == "routes" ? std::span(item.children) : std::span<Data>()) {
                for (Data& waypoint : list.key == "waypoints" ? std::span(list.children) : std::span<Data>())
                    visit(waypoint, false);
            }
        }
    }
}

/// Nine digits of its largest part are more than an engine's floats hold.
Data dataOfRounded(const glm::dvec3& vector)
{
    double steps = 1;
    while (steps < 1e18 && glm::length(vector) * steps < 1e8)
        steps *= 10;
    // Adding zero turns -0 into 0.
    return dataOfPoint(glm::round(vector * steps) / steps + 0.0);
}

} // namespace

void addWorldPoints(Data& written, const Level& level, const glm::dmat3& toEngine)
{
    const auto groundUnder = [&](const Field& place) {
        return worldPointOf(level, readPlace(place, level.traits().placeStyle));
    };
    forEachPlaced(written, [&](Data& item, bool stands) {
        const Field field(item, level.origin.file);
        if (field.has("points")) {
            Data positions = Data::list();
            for (const Field& point : field["points"].items())
                positions.append(dataOfRounded(toEngine * groundUnder(point)));
            item.add("positions", std::move(positions));
            return;
        }
        const glm::dvec3 ground = groundUnder(field["at"]);
        const double heading = field[stands ? "facing" : "face"].number(0, -HUGE_VAL, HUGE_VAL);
        const bool faces = stands || field.has("face");
        item.add("position", dataOfRounded(toEngine * ground));
        if (faces)
            item.add("forward",
                     dataOfRounded(glm::normalize(toEngine * directionOfHeadingAt(level, ground, heading))));
    });
}

void removeWorldPoints(Data& written)
{
    forEachPlaced(written, [](Data& item, bool /*stands*/) {
        std::erase_if(item.children, [](const Data& value) {
            return value.key == "position" || value.key == "positions" || value.key == "forward";
        });
    });
}

} // namespace waywright
