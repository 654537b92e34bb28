#include "widgets/map/place_overlay.h"

#include "core/base/text.h"
#include "core/debugger/run.h"
#include "core/level/level_places.h"
#include "core/simulation/occupying.h"
#include "widgets/map/surface.h"
#include "widgets/theme/theme.h"

namespace waywright {
namespace {

QString captionOfUse(const PlaceUse& use, const LoadedLevel& loaded)
{
    const auto listed = [&](const std::vector<EntityId>& actors) {
        return actors.size() > 2    ? QString::number(actors.size())
               : actors.size() == 2 ? qt(loaded.nameOf(actors[0]) + ", " + loaded.nameOf(actors[1]))
                                    : qt(loaded.nameOf(actors[0]));
    };
    QStringList parts;
    if (!use.holders.empty())
        parts.append("held by " + listed(use.holders));
    if (!use.waiters.empty())
        parts.append(listed(use.waiters) + (use.waiters.size() == 1 ? " waits" : " wait"));
    return parts.join("; ");
}

} // namespace

void drawPlaces(Overlay& overlay, const Surface& surface, const Run* run, const Subject& selection)
{
    constexpr std::size_t mostLinesToWaiters = 12;
    const std::vector<PlaceUse> uses =
        run != nullptr ? usesOfPlaces(run->loaded(), run->state()) : std::vector<PlaceUse>();
    for (const NamedPlace& place : placesIn(surface.level())) {
        const bool isSelected = selection.kind == Subject::Kind::Place && selection.name == place.name;
        const int index = run != nullptr ? run->loaded().placeNamed(symbolOf(place.name)) : -1;
        const PlaceUse use = index >= 0 ? uses[index] : PlaceUse();
        const QColor color = isSelected ? QColor(Qt::white) : QColor(placeColor);
        const glm::dvec3 at = surface.pointOf(place.at);
        const double radius = 0.45 * std::sqrt(place.capacity);
        surface.drawCircle(overlay, at, radius, rgba(color));
        overlay.pins.push_back(surface.upright(at, {0.3, 0.6, 0.3}, rgba(color)));
        if (place.facing) {
            const glm::dvec3 ahead = directionOfHeadingAt(surface.level(), at, *place.facing);
            surface.drawLine(overlay, at, at + ahead * (radius + 0.45), rgba(color), 3);
        }
        if (isSelected || !use.holders.empty() || !use.waiters.empty())
            overlay.labels.push_back(
                {surface.raised(at, 0.7), qt(place.name),
                 index >= 0 ? captionOfUse(use, run->loaded()) : qt(joined(place.tags, ", ")), color});
        for (const EntityId waiter :
             std::span(use.waiters).first(std::min(use.waiters.size(), mostLinesToWaiters))) {
            if (isSelected ||
                (selection.kind == Subject::Kind::Spawn && selection.name == run->loaded().nameOf(waiter)))
                surface.drawDashes(overlay, run->state().actors[waiter].walker.position(), at,
                                   rgba(search_colors::detour), 2);
        }
    }
}

} // namespace waywright
