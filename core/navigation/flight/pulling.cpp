#include "core/navigation/flight/pulling.h"

#include <glm/geometric.hpp>

namespace waywright {

namespace {

/// From each point that it keeps, it goes on to a far one in sight, which it finds by halving.
std::vector<glm::dvec3> withoutNeedlessBends(const std::vector<glm::dvec3>& line, const FreeSpace& space)
{
    std::vector<glm::dvec3> kept{line.front()};
    for (std::size_t seen = 0; seen + 1 < line.size();) {
        std::size_t hidden = line.size();
        if (++seen + 1 < hidden && kept.size() > 1 && space.isClear(kept.back(), line.back()))
            seen = hidden - 1;
        for (--hidden; seen + 1 < hidden;) {
            const std::size_t middle = (seen + hidden) / 2;
            (space.isClear(kept.back(), line[middle]) ? seen : hidden) = middle;
        }
        kept.push_back(line[seen]);
    }
    return kept;
}

/// Moves a bend toward the straight line between its neighbours. One axis at a time lets it slide along the
/// edge of a voxel. A move that would gain less than `worthwhile` is not tried.
void tighten(const glm::dvec3& before, glm::dvec3& bend, const glm::dvec3& after, const FreeSpace& space,
             double worthwhile)
{
    const auto lengthBy = [&](const glm::dvec3& point) {
        return glm::distance(before, point) + glm::distance(point, after);
    };
    const auto tryMove = [&](glm::dvec3 move) {
        for (int attempt = 0; attempt < 3 && lengthBy(bend) - lengthBy(bend + move) > worthwhile; ++attempt) {
            if (space.isClear(before, bend + move) && space.isClear(bend + move, after))
                bend += move;
            move /= 2;
        }
    };
    tryMove((before - bend) / 2.0);
    tryMove((after - bend) / 2.0);
    for (int axis = 0; axis < 3; ++axis) {
        glm::dvec3 move(0);
        move[axis] = glm::mix(before, after, glm::distance(before, bend) / lengthBy(bend))[axis] - bend[axis];
        tryMove(move);
    }
}

} // namespace

std::vector<glm::dvec3> pulledStraight(const std::vector<glm::dvec3>& line, const FreeSpace& space)
{
    // Smaller gains would take longer than the search.
    constexpr double worthwhileShare = 0.04;
    std::vector<glm::dvec3> pulled = withoutNeedlessBends(line, space);
    const double worthwhile = worthwhileShare * glm::distance(line.front(), line.back());
    for (std::size_t index = 1; index + 1 < pulled.size();) {
        if (pulled.size() > 3 && space.isClear(pulled[index - 1], pulled[index + 1])) {
            pulled.erase(pulled.begin() + static_cast<std::ptrdiff_t>(index));
        } else {
            tighten(pulled[index - 1], pulled[index], pulled[index + 1], space, worthwhile);
            ++index;
        }
    }
    return pulled;
}

} // namespace waywright
