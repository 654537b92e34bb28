#pragma once

#include "core/base/progress.h"
#include "core/level/level.h"

#include <glm/mat3x3.hpp>

namespace waywright {

/// What a mesh file holds, whatever its format.
struct SurfaceMesh {
    struct Face {
        std::array<glm::vec3, 4> corners; ///< Counter-clockwise as seen from outside.
        glm::vec3 normal;
        std::uint32_t cornerCount = 4; ///< Or 3.

        [[nodiscard]] std::span<const glm::vec3> outline() const
        {
            return std::span(corners).first(cornerCount);
        }
    };

    struct Paint {
        std::string name;
        std::uint32_t color;
    };

    struct Part {
        std::size_t paint;
        std::vector<Face> faces;
    };

    struct Object {
        enum class Collision { None, Faces, Convex };

        std::string name;
        std::vector<Part> parts; ///< From its position, and along its axes.
        glm::dvec3 position{0};
        glm::dmat3 axes{1};
        Collision collision = Collision::None;
        Data extras;                  ///< For the game.
        std::vector<Object> children; ///< Only under markers, which lie at the origin then.
    };

    std::vector<Paint> paints;   ///< Their names differ, and hold no spaces.
    std::vector<Object> objects; ///< Likewise. None is empty.
    std::vector<Object> markers; ///< With no parts.
};

/// The ground as one object, which is the greedy mesh of the voxels or a planet's faces, and an object for
/// each prop or structure. A side view has one for each shape but its backdrops, from z = -0.5 to 0.5.
/// `toFile` turns and scales them, and must not mirror.
Result<SurfaceMesh> surfaceOf(const Level& level, const glm::dmat3& toFile, Progress* progress = nullptr);

/// The corners are counter-clockwise as seen from outside.
SurfaceMesh::Face triangleThrough(const std::array<glm::dvec3, 3>& corners, const glm::dmat3& toFile);

/// `name` with `_` in place of what would end a word in an OBJ file.
std::string asOneWord(std::string name);

} // namespace waywright
