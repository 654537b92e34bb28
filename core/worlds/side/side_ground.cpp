#include "core/worlds/side/side_ground.h"

#include "core/base/text.h"

#include <cassert>

namespace waywright {

namespace {

constexpr Ground::Traits sideViewTraits{
    .key = "platform", .noun = "side view", .placeStyle = PlaceStyle::Flat, .hasGaits = true};

class SideGround final : public Ground {
public:
    explicit SideGround(std::vector<SideShape> drawn) : shapes(std::move(drawn)) {}

    [[nodiscard]] const Traits& traits() const override { return sideViewTraits; }

    [[nodiscard]] std::unique_ptr<Ground> copy() const override
    {
        return std::make_unique<SideGround>(*this);
    }

    [[nodiscard]] bool equals(const Ground& other) const override
    {
        return this == &other || shapes == static_cast<const SideGround&>(other).shapes;
    }

    [[nodiscard]] glm::dvec3 pointOf(const glm::dvec3& place) const override { return {place.x, place.y, 0}; }

    [[nodiscard]] std::string describe(const glm::dvec3& point) const override
    {
        return formatRounded(point.x) + ", " + formatRounded(point.y);
    }

    [[nodiscard]] glm::dvec3 directionAlong(const glm::dvec3& /*point*/, double heading) const override
    {
        return {std::abs(std::remainder(heading, 360)) > 90 ? -1 : 1, 0, 0};
    }

    [[nodiscard]] glm::dvec3 clamped(const glm::dvec3& place) const override
    {
        return glm::clamp(pointOf(place), -farthestFlatPlace, farthestFlatPlace);
    }

    void forEachImage(const ImageVisitor& visit) const override
    {
        for (const SideShape& shape : shapes)
            SideShape::forEachImageOf(shape,
                                      [&](const ShapeImage& image) { visit(image.file, image.bytes); });
    }

    void changeImages(const ImageChange& change) override
    {
        for (SideShape& shape : shapes)
            SideShape::forEachImageOf(shape, [&](ShapeImage& image) { change(image.file, image.bytes); });
    }

    std::vector<SideShape> shapes;
};

} // namespace

AnyGround sideGround(std::vector<SideShape> shapes)
{
    return AnyGround(std::make_unique<SideGround>(std::move(shapes)));
}

bool isSideView(const Level& level)
{
    return &level.traits() == &sideViewTraits;
}

const std::vector<SideShape>& shapesIn(const Level& level)
{
    static const std::vector<SideShape> none;
    return isSideView(level) ? static_cast<const SideGround&>(*level.ground).shapes : none;
}

std::vector<SideShape>& shapesToEdit(Level& level)
{
    assert(isSideView(level));
    return static_cast<SideGround&>(*level.ground.changeable()).shapes;
}

} // namespace waywright
