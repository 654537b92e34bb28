#pragma once

#include <glm/vec3.hpp>

#include <span>
#include <vector>

namespace waywright {

/// Three places in `outline` for each triangle that covers the face, turning the way that it does. It may be
/// concave, and may reach its holes along doubled edges.
std::vector<std::size_t> triangulateFace(std::span<const glm::vec3> outline);

} // namespace waywright
