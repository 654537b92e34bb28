#include "widgets/worlds/voxel/voxel_surface.h"

#include "core/base/named.h"
#include "core/base/text.h"
#include "core/geometry/heading.h"
#include "core/navigation/navigator.h"
#include "core/voxel/sculpting/floods.h"
#include "widgets/document/document.h"
#include "widgets/map/entity_overlay.h"
#include "widgets/map/link_overlay.h"
#include "widgets/map/prop_overlay.h"
#include "widgets/map/tools/zone_tool.h"
#include "widgets/search/search_overlay.h"
#include "widgets/theme/theme.h"
#include "widgets/worlds/voxel/voxel_rig.h"

namespace waywright {

namespace {

constexpr glm::dvec3 overVoxels{0, 0.25, 0};

/// As if there were no voxels from the height of `top` up.
std::optional<VoxelHit> castRayBelow(const VoxelMap& voxels, const Ray& ray, int top)
{
    if (top >= VoxelMap::limits.max.y)
        return castRay(voxels, ray);
    const auto toTop = distanceToPlane(ray, 1, top - 1e-7);
    if (ray.origin.y < top)
        return castRay(voxels, ray, toTop.value_or(std::numeric_limits<double>::infinity()));
    auto hit = toTop ? castRay(voxels, {ray.at(*toTop), ray.direction}) : std::nullopt;
    if (hit) {
        hit->distance += *toTop;
        hit->normal.y += hit->normal == glm::ivec3(0) ? 1 : 0;
    }
    return hit;
}

void drawEmptyFloor(Overlay& overlay)
{
    constexpr float reach = 16;
    for (int line = -16; line <= 16; line += 2) {
        const auto at = static_cast<float>(line);
        overlay.lines.push_back({{at, 0, -reach}, {at, 0, reach}, rgba(currentTheme().faint), 1});
        overlay.lines.push_back({{-reach, 0, at}, {reach, 0, at}, rgba(currentTheme().faint), 1});
    }
    overlay.labels.push_back(
        {glm::dvec3(0), "This level is empty", "draw on the grid with the Add tool", Qt::white});
}

/// Where a ray that meets a walkable prop from above would put someone.
std::optional<glm::dvec3> groundOn(const Prop& prop, const Ray& ray)
{
    const Obb box = prop.box();
    const glm::dvec3 met = ray.at(box.clip(ray)->enter);
    const glm::dvec3 above(std::round(met.x * 10) / 10, box.bounds().max.y + 1, std::round(met.z * 10) / 10);
    const auto top = prop.isWalkable ? box.clip({above, {0, -1, 0}}) : std::nullopt;
    if (!top || above.y - top->enter > met.y + 0.1)
        return std::nullopt;
    return glm::dvec3(above.x, std::round((above.y - top->enter) * 1e4) / 1e4, above.z);
}

class ZoneDrag final : public Drag {
public:
    ZoneDrag(Document& document, const glm::ivec3& first)
        : m_document(document), m_first(first), m_box(boxTo(first))
    {
    }

    void move(const ToolInput& input) override
    {
        m_box = input.ground ? boxTo(m_document.scale().voxelAt(*input.ground)) : m_box;
    }
    void draw(Overlay& overlay) const override
    {
        outlineBox(overlay, m_box.min, m_box.max, glm::vec4(1));
        labelSize(m_box, overlay);
    }

    void finish() override { addZone(m_document, m_box); }

private:
    [[nodiscard]] CellBox boxTo(const glm::ivec3& last) const
    {
        const CellBox feet =
            m_document.scale().unitsRound(groundBetween(m_document.level()->voxels, m_first, last));
        return {feet.min, feet.max + glm::ivec3(0, 2, 0)};
    }

    Document& m_document;
    glm::ivec3 m_first;
    CellBox m_box;
};

class VoxelSurface final : public Surface {
public:
    using Surface::Surface;

    [[nodiscard]] glm::dvec3 settled(const glm::dvec3& point) const override { return point; }
    [[nodiscard]] glm::dvec3 besideFeet(const glm::dvec3& point, const glm::dvec3& feet) const override
    {
        return {point.x, feet.y, point.z};
    }
    [[nodiscard]] bool isInSight(const glm::dvec3& point, const glm::dvec3& viewer) const override
    {
        return isLineClear(level().voxels, level().scale.toVoxels(point), level().scale.toVoxels(viewer));
    }
    [[nodiscard]] CellBox boundsOf(const Zone& zone) const override { return zone.box; }

    [[nodiscard]] std::vector<glm::dvec3> placesRound(const glm::dvec3& centre, std::size_t count,
                                                      const Navigator& navigator) const override
    {
        constexpr glm::dvec3 chest{0, 1.5, 0};
        const glm::ivec3 reach =
            glm::ivec3(1, 0, 1) * static_cast<int>(std::sqrt(count) + 1) + glm::ivec3(0, 1, 0);
        std::vector<glm::dvec3> places =
            navigator.standingPointsIn(CellBox::spanning(cellAt(centre) - reach, cellAt(centre) + reach));
        std::erase_if(places,
                      [&](const glm::dvec3& place) { return !isInSight(centre + chest, place + chest); });
        std::ranges::stable_sort(places, {},
                                 [&](const glm::dvec3& place) { return glm::distance(place, centre); });
        places.resize(count, centre);
        return count == 1 ? std::vector{centre} : places;
    }

    void drawBody(Overlay& overlay, const Body& body) const override
    {
        Surface::drawBody(overlay, body);
        if (!body.flies)
            return;
        drawStalk(overlay, body.foot, body.color);
        for (const double turn : {45, 135, 225, 315})
            drawRing(overlay,
                     raised(body.foot, 0.8 * body.size.y) +
                         directionOfHeading(body.heading + turn) * (0.6 * body.size.x),
                     0.35 * body.size.x, glm::vec4(1));
    }

    void drawStalk(Overlay& overlay, const glm::dvec3& point, const glm::vec4& color) const override
    {
        const auto ground = level().voxels.solidAtOrBelow(level().scale.voxelAt(point));
        const glm::dvec3 foot(point.x, ground ? level().scale.toUnits(ground->y + 1) : point.y, point.z);
        if (point.y - foot.y < 0.5)
            return;
        drawDashed(overlay, foot, point, color, 1, 0.4);
        drawRing(overlay, foot, 0.25, color);
    }

    [[nodiscard]] std::unique_ptr<CameraRig> rigFor(Camera& camera) const override
    {
        return std::make_unique<VoxelRig>(camera, level().voxels, level().scale);
    }

    std::unique_ptr<Drag> dragZone(Document& document, const ToolInput& input) const override
    {
        return input.ground ? std::make_unique<ZoneDrag>(document, level().scale.voxelAt(*input.ground))
                            : nullptr;
    }

    [[nodiscard]] CellBox boundsOfFixture(const Subject& subject) const override
    {
        if (subject.kind == Subject::Kind::Prop)
            return findNamed(level().props, subject.name)->box().bounds().cells();
        if (subject.kind == Subject::Kind::Seed)
            return CellBox::ofCell(cellAt(findNamed(level().seeds, subject.name)->at));
        if (subject.kind != Subject::Kind::Link)
            return {};
        const NavLink& link = *findNamed(level().links, subject.name);
        return CellBox::spanning(cellAt(subject.index == 1 ? link.to : link.from),
                                 cellAt(subject.index == 0 ? link.from : link.to));
    }

    void drawSearch(Overlay& overlay, const SearchSession& session) const override
    {
        drawSearchOverVoxels(overlay, session, *this);
    }

    void aim(ToolInput& input) const override
    {
        const VoxelMap& voxels = level().voxels;
        const VoxelScale& scale = level().scale;
        // Distances along it stay in the level's units.
        const Ray ray = scale.toVoxels(input.ray);
        input.hit = castRayBelow(voxels, ray, input.ceiling);
        const double clear = input.hit ? input.hit->distance : std::numeric_limits<double>::infinity();
        const Prop* prop = pickProp(level().props, input.ray, clear, scale.toUnits(input.ceiling));
        if (prop != nullptr && input.entity.kind == Subject::Kind::None)
            input.entity = {Subject::Kind::Prop, level().name, prop->name};
        if (input.hit) {
            input.pointed = input.ray.at(input.hit->distance);
            if (const auto ground = voxels.solidAtOrBelow(input.hit->cell + input.hit->normal))
                input.ground = scale.footOfVoxel(*ground + glm::ivec3(0, 1, 0));
        } else if (const auto distance = distanceToPlane(ray, 1, voxels.bounds().min.y);
                   distance && *distance < 4 * glm::distance(input.camera->eye(), input.camera->target)) {
            const glm::ivec3 cell = cellAt(ray.at(*distance));
            input.hit = VoxelHit{{cell.x, voxels.bounds().min.y - 1, cell.z}, {0, 1, 0}, *distance};
        }
        if (const auto top = prop != nullptr ? groundOn(*prop, input.ray) : std::nullopt)
            input.ground = top;
        input.pixelSize = input.hit ? input.camera->pixelSizeAt(input.ray.at(input.hit->distance)) : 0;
    }

    [[nodiscard]] QString describe(const ToolInput& input) const override
    {
        const Material* material = input.hit ? findMaterial(level().materials, input.hit->material) : nullptr;
        if (material == nullptr)
            return {};
        const std::string place =
            level().scale.size != 1 && input.ground ? formatPoint(*input.ground) + "   " : "";
        return qt(place + "voxel " + formatPoint(input.hit->cell) + "   " + material->name);
    }

    void drawLine(Overlay& overlay, const glm::dvec3& from, const glm::dvec3& to, const glm::vec4& color,
                  float width) const override
    {
        overlay.lines.push_back({from + overVoxels, to + overVoxels, color, width});
    }
    void drawDashes(Overlay& overlay, const glm::dvec3& from, const glm::dvec3& to, const glm::vec4& color,
                    float width) const override
    {
        drawDashed(overlay, from + overVoxels, to + overVoxels, color, width);
    }
    void drawCircle(Overlay& overlay, const glm::dvec3& centre, double radius,
                    const glm::vec4& color) const override
    {
        drawRing(overlay, centre, radius, color);
    }
    void drawTile(Overlay& overlay, const glm::dvec3& point, const glm::vec4& color,
                  float lift) const override
    {
        const double side = std::max(1.0, level().scale.size);
        const glm::dvec3 corner = glm::floor(point / side) * side;
        overlay.tiles.push_back({{corner.x, point.y + lift, corner.z}, glm::dvec3(side), color});
    }

    void drawCursor(Overlay& overlay, const ToolInput& input, const QColor& color) const override
    {
        const auto side = static_cast<float>(level().scale.size);
        const glm::vec3 corner = glm::vec3(*input.ground) + side * glm::vec3(-0.5, 0.08, -0.5);
        overlay.boxes.push_back({corner, {side, 0.02, side}, rgba(color, 0.45F)});
        outlineBox(overlay, corner, corner + glm::vec3(side, 0, side), rgba(color));
    }

    [[nodiscard]] Label drawBlocker(Overlay& overlay, const glm::ivec3& cell, const glm::dvec3& /*point*/,
                                    bool isTerrain) const override
    {
        const VoxelScale& scale = level().scale;
        const auto side = static_cast<float>(scale.size);
        if (isTerrain)
            overlay.boxes.push_back({(glm::vec3(cell) - 0.04F) * side, glm::vec3(1.08F * side),
                                     rgba(search_colors::rejected, 0.9F)});
        const glm::dvec3 corner = isTerrain ? scale.toUnits(glm::dvec3(cell)) : glm::dvec3(cell);
        return {corner + glm::dvec3(0.5, 1, 0.5) * scale.size,
                {},
                qt(formatPoint(corner)),
                search_colors::rejected};
    }

    void drawFixtures(Overlay& overlay, const Scenery* scenery, const Subject& selection) const override
    {
        if (level().voxels.empty())
            drawEmptyFloor(overlay);
        drawProps(overlay, level(), scenery, selection.kind == Subject::Kind::Prop ? selection.name : "");
        for (const Zone& zone : level().zones) {
            const bool isSelected = selection.kind == Subject::Kind::Zone && selection.name == zone.name;
            const glm::vec3 low = glm::vec3(zone.box.min) + glm::vec3(0, 0.1, 0);
            outlineBox(
                overlay, low,
                {zone.box.max.x, isSelected ? static_cast<float>(zone.box.max.y) : low.y, zone.box.max.z},
                {1, 1, 1, isSelected ? 1 : 0.3});
            if (isSelected)
                overlay.labels.push_back(
                    {glm::dvec3(zone.box.min + zone.box.max) / 2.0, qt(zone.name), {}, Qt::white});
        }
        drawLinksAndSeeds(overlay, level(), selection);
        for (const StampLink& link :
             scenery == nullptr ? std::span(level().arrangement.stamps) : std::span<const StampLink>())
            outlineBox(
                overlay, level().scale.toUnits(glm::dvec3(link.box.min)),
                level().scale.toUnits(glm::dvec3(link.box.max)),
                rgba(search_colors::open,
                     selection.kind == Subject::Kind::Stamp && selection.name == link.stamp ? 1 : 0.45F));
    }
};

} // namespace

std::shared_ptr<const Surface> surfaceOfVoxels(std::shared_ptr<const Level> level)
{
    return std::make_shared<VoxelSurface>(std::move(level));
}

} // namespace waywright
