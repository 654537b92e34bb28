#include "widgets/map/tools/gizmo.h"

#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

namespace waywright {
namespace {

/// A handle in the world. It slides along `axis`, or turns round it.
struct Grip {
    Handle::Kind kind;
    int index; ///< Of the axis.
    glm::dvec3 axis;
    glm::dvec3 point;
};

double snapped(double value, double step)
{
    // Even with no snapping, files should not fill with sixteen digits.
    const double stepsInOne = step > 0 ? 1 / step : 100;
    return std::round(value * stepsInOne) / stepsInOne;
}

std::vector<Grip> gripsOf(const Gizmo& gizmo, const Camera& camera)
{
    const auto& [at, size, rotation] = gizmo.placement;
    const Obb box{at, size / 2.0, rotationOf(rotation)};
    const double pixel = camera.pixelSizeAt(at);
    const std::array turningAxes{rotationOf({0, rotation.y, 0})[0], glm::dvec3(0, 1, 0), box.axes[2]};
    std::vector<Grip> grips;
    for (int i = 0; i < 3; ++i) {
        glm::dvec3 loaded(0);
        loaded[i] = 1;
        // A handle that points at the camera could not be dragged, and would cover the others.
        const auto isAcross = [&](const glm::dvec3& axis) {
            return std::abs(glm::dot(axis, camera.forward())) < 0.97;
        };
        if (isAcross(loaded))
            grips.push_back(
                {Handle::Kind::Move, i, loaded, at + loaded * (box.bounds().max[i] - at[i] + 46 * pixel)});
        for (const double side : {1.0, -1.0}) {
            if (isAcross(box.axes[i]))
                grips.push_back({Handle::Kind::Scale, i, box.axes[i] * side,
                                 at + box.axes[i] * side * std::max(size[i] / 2, 14 * pixel)});
        }
        const glm::dvec3 between = glm::cross(turningAxes[i], box.axes[(i + 1) % 3] - box.axes[(i + 2) % 3]);
        if (gizmo.turns && std::abs(glm::dot(turningAxes[i], camera.forward())) > 0.15 &&
            glm::length(between) > 0.1)
            grips.push_back({Handle::Kind::Turn, i, turningAxes[i],
                             at + glm::normalize(between) * (glm::length(size) / 2 + 26 * pixel)});
    }
    return grips;
}

class GripDrag final : public Drag {
public:
    using Measure = std::function<std::optional<Placement>(const Ray&)>;

    GripDrag(Handle::Kind kind, Measure measure, Gizmo::Change change, std::function<void()> cancel)
        : m_kind(kind), m_measure(std::move(measure)), m_change(std::move(change)),
          m_cancel(std::move(cancel))
    {
    }

    void move(const ToolInput& input) override
    {
        if (const auto placement = m_measure(input.ray);
            placement && VoxelMap::limits.contains(cellAt(placement->at)))
            m_change(*placement, m_kind);
    }

    void cancel() override { m_cancel(); }

private:
    Handle::Kind m_kind;
    Measure m_measure;
    Gizmo::Change m_change;
    std::function<void()> m_cancel;
};

/// Where a ray meets the plane through `centre`, from that centre.
std::optional<glm::dvec3> offsetInPlane(const Ray& ray, const glm::dvec3& centre, const glm::dvec3& normal)
{
    const double distance = glm::dot(centre - ray.origin, normal) / glm::dot(ray.direction, normal);
    return distance > 0 && std::isfinite(distance) ? std::optional(ray.at(distance) - centre) : std::nullopt;
}

std::optional<Placement> draggedBy(const Gizmo& gizmo, const Grip& grip, const Ray& first, const Ray& now)
{
    Placement placement = gizmo.placement;
    if (grip.kind == Handle::Kind::Turn) {
        const auto from = offsetInPlane(first, placement.at, grip.axis);
        const auto to = offsetInPlane(now, placement.at, grip.axis);
        if (!from || !to)
            return std::nullopt;
        const double angle =
            glm::degrees(std::atan2(glm::dot(glm::cross(*from, *to), grip.axis), glm::dot(*from, *to)));
        const double step = gizmo.snap > 0 ? 15 : 1;
        placement.rotation[grip.index] =
            std::remainder(std::round((placement.rotation[grip.index] + angle) / step) * step, 360) + 0.0;
        return placement;
    }
    const auto from = nearestAlong({grip.point, grip.axis}, first);
    const auto to = nearestAlong({grip.point, grip.axis}, now);
    if (!from || !to)
        return std::nullopt;
    double travel = snapped(*to - *from, gizmo.snap);
    if (grip.kind == Handle::Kind::Scale) {
        const double size =
            std::clamp(snapped(placement.size[grip.index] + travel, 0), gizmo.thinnest, gizmo.largest);
        travel = (size - std::exchange(placement.size[grip.index], size)) / 2;
    }
    placement.at = glm::round((placement.at + grip.axis * travel) * 1e4) / 1e4;
    return placement;
}

} // namespace

std::vector<Handle> Gizmo::handles(const Camera& camera) const
{
    constexpr std::array<QRgb, 3> colors{0xffff6b5e, 0xff6fdc6f, 0xff5eaaff};
    std::vector<Handle> all;
    for (const Grip& grip : gripsOf(*this, camera)) {
        Handle handle{grip.kind, colors[grip.index]};
        std::vector<glm::dvec3> points{grip.point};
        if (grip.kind == Handle::Kind::Move)
            points.push_back(grip.point - grip.axis * 28.0 * camera.pixelSizeAt(placement.at));
        for (int degrees = -24; grip.kind == Handle::Kind::Turn && degrees <= 24; degrees += 6) {
            const glm::dvec3 spoke = grip.point - placement.at;
            points.push_back(placement.at + spoke * std::cos(glm::radians(1.0 * degrees)) +
                             glm::cross(grip.axis, spoke) * std::sin(glm::radians(1.0 * degrees)));
        }
        for (const glm::dvec3& point : points) {
            if (const auto pixel = camera.pixelOf(point))
                handle.pixels.append({pixel->x, pixel->y});
        }
        if (handle.pixels.size() == std::ssize(points))
            all.push_back(handle);
    }
    return all;
}

std::unique_ptr<Drag> Gizmo::grab(const ToolInput& input, Change change, std::function<void()> cancel) const
{
    std::optional<Grip> grabbed;
    double nearest = 9;
    for (const Grip& grip : gripsOf(*this, *input.camera)) {
        if (const auto pixel = input.camera->pixelOf(grip.point);
            pixel && glm::distance(*pixel, input.pixel) < nearest) {
            nearest = glm::distance(*pixel, input.pixel);
            grabbed = grip;
        }
    }
    if (!grabbed)
        return nullptr;
    return std::make_unique<GripDrag>(
        grabbed->kind,
        [gizmo = *this, grip = *grabbed, first = input.ray](const Ray& ray) {
            return draggedBy(gizmo, grip, first, ray);
        },
        std::move(change), std::move(cancel));
}

std::unique_ptr<Drag> Gizmo::grabBody(const ToolInput& input, Change change,
                                      std::function<void()> cancel) const
{
    const auto span = Obb{placement.at, placement.size / 2.0, rotationOf(placement.rotation)}.clip(input.ray);
    if (!span)
        return nullptr;
    const auto measure = [gizmo = *this, grip = input.ray.at(span->enter)](const Ray& ray) {
        const auto offset = offsetInPlane(ray, grip, {0, 1, 0});
        Placement moved = gizmo.placement;
        if (offset)
            moved.at = glm::round((moved.at + glm::dvec3(snapped(offset->x, gizmo.snap), 0,
                                                         snapped(offset->z, gizmo.snap))) *
                                  1e4) /
                       1e4;
        return offset ? std::optional(moved) : std::nullopt;
    };
    return std::make_unique<GripDrag>(Handle::Kind::Move, measure, std::move(change), std::move(cancel));
}

} // namespace waywright
