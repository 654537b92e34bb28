#include "core/simulation/followed_path.h"

#include <algorithm>

namespace waywright {

FollowedPath::FollowedPath(std::vector<glm::dvec3> points, std::vector<Crossing> crossings, Lines lines)
    : m_shared(std::make_shared<Shared>(Shared{std::move(points), std::move(crossings), lines})),
      m_isOnLine(lines == Lines::Draped)
{
}

std::optional<NavLink::Kind> FollowedPath::leapTo(std::size_t index) const
{
    const auto crossing = std::ranges::find(m_shared->crossings, index, &Crossing::end);
    return crossing != m_shared->crossings.end() ? std::optional(crossing->kind) : std::nullopt;
}

void FollowedPath::rejoinBy(PathResult way, std::size_t index)
{
    if (way.points.back() != points()[index])
        way.points.push_back(points()[index]);
    const std::size_t joinedAt = way.points.size() - 1;
    for (const Crossing& crossing : m_shared->crossings) {
        if (crossing.end > index)
            way.crossings.push_back({crossing.end - index + joinedAt, crossing.kind});
    }
    std::ranges::copy(points().subspan(index + 1), std::back_inserter(way.points));
    *this = FollowedPath(std::move(way.points), std::move(way.crossings), m_shared->lines);
}

bool FollowedPath::isSound() const
{
    const auto isKnown = [this](const Crossing& crossing) {
        return crossing.end > 0 && crossing.end < points().size() && crossing.kind <= NavLink::Kind::Ledge;
    };
    const auto isFinite = [](const glm::dvec3& point) { return std::isfinite(glm::length(point)); };
    return m_target <= points().size() && std::ranges::all_of(points(), isFinite) &&
           (!m_shared ||
            (std::ranges::all_of(m_shared->crossings, isKnown) && m_shared->lines <= Lines::Sketched));
}

} // namespace waywright
