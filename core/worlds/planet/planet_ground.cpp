#include "core/worlds/planet/planet_ground.h"
#include "core/geometry/orientation.h"
#include "core/geometry/trigonometry.h"

#include <cassert>

namespace waywright {

namespace {

constexpr Ground::Traits planetTraits{
    .key = "planet", .noun = "planet", .placeStyle = PlaceStyle::Degrees, .hasStructures = true};

class PlanetGround final : public Ground {
public:
    PlanetGround(SharedPlanet shared, double listed) : planet(std::move(shared)), listedSeaLevel(listed) {}

    [[nodiscard]] const Traits& traits() const override { return planetTraits; }

    [[nodiscard]] std::unique_ptr<Ground> copy() const override
    {
        return std::make_unique<PlanetGround>(*this);
    }

    [[nodiscard]] bool equals(const Ground& other) const override { return planet == planetIn(other); }

    /// An edit makes a new planet, so there is no need to look into it.
    [[nodiscard]] bool isSurelySameAs(const Ground& other) const override
    {
        return planet.get() == planetIn(other).get();
    }

    [[nodiscard]] glm::dvec3 pointOf(const glm::dvec3& place) const override
    {
        // An expression can give any numbers at all.
        const glm::dvec3 direction = directionAt(place);
        return std::isfinite(direction.x) ? planet->groundAt(direction).point : direction;
    }

    [[nodiscard]] glm::dvec3 exactPlaceOf(const glm::dvec3& point) const override
    {
        return {degreesOf(point), 0};
    }

    [[nodiscard]] glm::dvec3 roundedPlaceOf(const glm::dvec3& point) const override
    {
        // Adding 0 turns -0 into 0.
        return {glm::round(degreesOf(point) * 1e4) / 1e4 + 0.0, 0};
    }

    [[nodiscard]] std::string describe(const glm::dvec3& point) const override
    {
        return formatDegrees(point);
    }

    [[nodiscard]] glm::dmat3 axesAt(const glm::dvec3& point, double heading) const override
    {
        return axesOnGlobe(point, heading);
    }

    [[nodiscard]] glm::dvec3 upAt(const glm::dvec3& point) const override { return glm::normalize(point); }

    [[nodiscard]] glm::dvec3 directionAlong(const glm::dvec3& point, double heading) const override
    {
        return axesOnGlobe(point, heading)[0];
    }

    [[nodiscard]] double headingAt(const glm::dvec3& point, const glm::dvec3& direction) const override
    {
        return headingOf(direction * axesOnGlobe(point));
    }

    [[nodiscard]] double distanceBetween(const glm::dvec3& from, const glm::dvec3& to) const override
    {
        // Close up this is the straight line, and between two of one height it is the arc at that height.
        const double rise = glm::length(to) - glm::length(from);
        const double angle = angleBetween(from, to);
        return std::sqrt(rise * rise + angle * angle * glm::length(from) * glm::length(to));
    }

    [[nodiscard]] bool isWithin(const Zone& zone, const glm::dvec3& point) const override
    {
        return distanceOutside(zone, point) == 0;
    }

    [[nodiscard]] double distanceOutside(const Zone& zone, const glm::dvec3& point) const override
    {
        return std::max(angleBetween(directionAt(zone.centre), point) * planet->seaLevel() - zone.radius,
                        0.0);
    }

    [[nodiscard]] bool passesThrough(const Zone& zone, const glm::dvec3& from,
                                     const glm::dvec3& to) const override
    {
        const glm::dvec3 start = glm::normalize(from);
        const glm::dvec3 along = glm::normalize(to) - start;
        const double share = glm::dot(directionAt(zone.centre) - start, along) / glm::dot(along, along);
        return share > 0 && share < 1 && isWithin(zone, start + along * share);
    }

    [[nodiscard]] Aabb boundsOf(const Zone& zone) const override
    {
        const glm::dvec3 centre = amongZones(directionAt(zone.centre));
        return Aabb{centre, centre}.grown(zone.radius);
    }

    [[nodiscard]] glm::dvec3 amongZones(const glm::dvec3& point) const override
    {
        return glm::normalize(point) * planet->seaLevel();
    }

    [[nodiscard]] glm::dvec3 clamped(const glm::dvec3& place) const override
    {
        return {std::clamp(place.x, -90.0, 90.0), std::remainder(place.y, 360), 0};
    }

    [[nodiscard]] glm::dvec3 placeBeside(const glm::dvec3& place) const override
    {
        std::array places{glm::dvec2(place)};
        slide(places, 0, 1, *this);
        return {places.front(), 0};
    }

    [[nodiscard]] std::optional<std::string> faultInSite(const glm::dvec3& place) const override
    {
        const glm::dvec3 direction = directionAt(place);
        return planet->groundAt(direction).elevation <= 0
                   ? std::optional(formatDegrees(direction) + " is in the water")
                   : std::nullopt;
    }

    SharedPlanet planet;
    double listedSeaLevel;
};

} // namespace

AnyGround planetGround(SharedPlanet planet, double listedSeaLevel)
{
    return AnyGround(std::make_unique<PlanetGround>(std::move(planet), listedSeaLevel));
}

bool isPlanet(const Level& level)
{
    return &level.traits() == &planetTraits;
}

const SharedPlanet& planetIn(const Ground& ground)
{
    static const SharedPlanet none;
    return &ground.traits() == &planetTraits ? static_cast<const PlanetGround&>(ground).planet : none;
}

const SharedPlanet& planetIn(const Level& level)
{
    return planetIn(*level.ground);
}

double seaLevelOf(const Level& level)
{
    assert(isPlanet(level));
    return planetIn(level) ? planetIn(level)->seaLevel()
                           : static_cast<const PlanetGround&>(*level.ground).listedSeaLevel;
}

void slide(std::span<glm::dvec2> places, double heading, double distance, const Ground& ground)
{
    const glm::dmat3 axes = axesOnGlobe(directionAt(places.front()), heading);
    const double angle = distance / planetIn(ground)->seaLevel();
    const glm::dmat3 moved{axes[0] * cosineOf(angle) - axes[1] * sineOf(angle),
                           axes[1] * cosineOf(angle) + axes[0] * sineOf(angle), axes[2]};
    for (glm::dvec2& place : places)
        place = ground.roundedPlaceOf(moved * (directionAt(place) * axes));
}

} // namespace waywright
