#include "core/simulation/crowd/avoidance.h"

#include "core/geometry/lattice.h"

#include <algorithm>
#include <cmath>
#include <optional>

namespace waywright {

namespace {

glm::dvec2 leftOf(const glm::dvec2& vector)
{
    return {-vector.y, vector.x};
}

/// The best step on the edge of the last plane.
std::optional<glm::dvec2> nearestOnEdge(std::span<const HalfPlane> planes, const glm::dvec2& wanted,
                                        double longest)
{
    constexpr double rounding = 1e-12;
    const HalfPlane& edge = planes.back();
    if (std::abs(edge.limit) > longest)
        return std::nullopt;
    const glm::dvec2 foot = edge.normal * edge.limit;
    const glm::dvec2 along = leftOf(edge.normal);
    double high = std::sqrt(longest * longest - edge.limit * edge.limit);
    double low = -high;
    for (const HalfPlane& plane : planes.first(planes.size() - 1)) {
        const double rate = glm::dot(plane.normal, along);
        const double room = plane.limit - glm::dot(plane.normal, foot);
        if (std::abs(rate) > rounding)
            rate > 0 ? high = std::min(high, room / rate) : low = std::max(low, room / rate);
        else if (room < -rounding)
            return std::nullopt;
    }
    if (low > high + rounding)
        return std::nullopt;
    return foot + along * std::max(low, std::min(high, glm::dot(wanted, along)));
}

} // namespace

bool Encounter::endsInContact(const glm::dvec2& step) const
{
    const glm::dvec2 closing = step - otherStep;
    if (glm::dot(closing, offset) <= 0)
        return false;
    const glm::dvec2 miss = nearestOnSegment({0, 0}, closing * horizon, offset) - offset;
    return glm::dot(miss, miss) < width * width;
}

HalfPlane Encounter::safeSteps() const
{
    const glm::dvec2 closing = ownStep - otherStep;
    // `excess` is how far the present steps are on the wrong side of the edge.
    const auto planeOf = [&](const glm::dvec2& normal, double excess) {
        return HalfPlane{normal, glm::dot(normal, ownStep) - share * excess};
    };
    const double distance = glm::length(offset);
    const glm::dvec2 toward = offset / distance;
    if (distance <= width)
        return planeOf(toward, glm::dot(toward, closing));

    const glm::dvec2 pastCentre = closing - offset / horizon;
    const double gap = glm::length(pastCentre);
    if (gap > width / horizon && -glm::dot(pastCentre, offset) > width * gap)
        return planeOf(-pastCentre / gap, width / horizon - gap);

    const bool passesOnLeft = crossOf(offset, closing) > rightBias * width * glm::length(closing);
    const double sine = width / distance;
    const glm::dvec2 normal =
        toward * sine + leftOf(toward) * (std::sqrt(1 - sine * sine) * (passesOnLeft ? -1 : 1));
    return planeOf(normal, glm::dot(normal, closing));
}

glm::dvec2 nearestStepWithin(std::span<HalfPlane> planes, const glm::dvec2& wanted, double longest)
{
    glm::dvec2 best = wanted;
    for (std::size_t count = 1; count <= planes.size(); ++count) {
        HalfPlane& plane = planes[count - 1];
        if (glm::dot(plane.normal, best) <= plane.limit)
            continue;
        if (const auto step = nearestOnEdge(planes.first(count), wanted, longest))
            best = *step;
        else
            plane.limit = longest;
    }
    return best;
}

} // namespace waywright
