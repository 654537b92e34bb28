#pragma once

#include <glm/vec3.hpp>

#include <array>
#include <functional>
#include <span>

namespace waywright {

/// A rectangle whose sides run along the axes.
using QuadCorners = std::array<glm::ivec3, 4>;

/// Cuts the quads into triangles, so that no corner lies in the middle of another's side. An engine would
/// show a crack there. Each turns the way of its quad.
void forEachWatertightTriangle(
    std::span<const QuadCorners> quads,
    const std::function<void(std::size_t quad, const std::array<glm::ivec3, 3>&)>& visit);

} // namespace waywright
