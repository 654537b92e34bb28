#pragma once

#include "core/storage/files/files.h"

#include <glm/vec3.hpp>

namespace waywright {

struct ObjText {
    std::string text;
    glm::dvec3 origin{0}; ///< What has been taken from every vertex.
};

/// Names the faults that Assimp would pass over or report vaguely, and moves a distant mesh to the origin,
/// because Assimp reads vertices as floats.
Result<ObjText> prepareObj(const Path& path, std::string text);

} // namespace waywright
