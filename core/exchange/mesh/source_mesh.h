#pragma once

#include "core/exchange/encoding/bitmap.h"
#include "core/storage/files/files.h"

#include <glm/mat4x4.hpp>

#include <memory>

namespace waywright {

/// What a mesh file holds, whatever its format. Y is up, and colours are sRGB.
struct SourceMesh {
    static constexpr std::size_t mostTriangles = 1 << 24;
    static constexpr std::size_t largestFile = 512 << 20;
    static constexpr int widestTexture = 1024;

    struct Paint {
        std::string name;
        glm::vec3 color{1};                    ///< It multiplies the texture and the corners' colours.
        std::shared_ptr<const Bitmap> texture; ///< It repeats. Null for none.
        bool isCutOut = false;                 ///< Whether clear parts of the texture are holes.
    };

    /// Triangles, as three corners each, counter-clockwise.
    struct Part {
        std::size_t paint = 0;
        std::vector<glm::vec3> corners;
        std::vector<glm::vec2> uvs; ///< From the texture's top left. Empty for none, as are the colours.
        std::vector<glm::vec3> colors;
    };

    struct Copy {
        std::size_t part = 0;
        glm::dmat4 place{1}; ///< In doubles, so that a distant one keeps its shape.
    };

    std::vector<Paint> paints;
    std::vector<Part> parts;
    std::vector<Copy> copies;
    std::vector<Path> files; ///< The others that it names, whether or not they are there.
    std::vector<Error> warnings;

    /// Moves all its copies.
    void transform(const glm::dmat4& by);

    /// Null, with a warning, if it is no image. `name` and `owner` are for that.
    std::shared_ptr<const Bitmap> textureFrom(const Result<std::string>& bytes, const std::string& name,
                                              const Path& owner);
};

std::string tooManyTriangles();

/// An OBJ, MTL or glTF file in UTF-8 if it was UTF-16, with no byte-order mark, and no line that ends in CR
/// alone. The first two name no encoding, so any other bytes stay.
Result<std::string> readMeshText(const Path& path);

} // namespace waywright
