#pragma once

#include "core/geometry/obb.h"
#include "core/voxel/chunk.h"

#include <QColor>
#include <QImage>
#include <QRectF>
#include <QString>
#include <glm/gtc/quaternion.hpp>
#include <glm/vec2.hpp>
#include <glm/vec4.hpp>

namespace waywright {

using Bytes4 = glm::vec<4, std::uint8_t>;

/// Directions are stored from 0 to 255 for -1 to 1.
struct TerrainVertex {
    glm::vec3 position;
    Bytes4 color;
    Bytes4 normal;
    Bytes4 outward;
};

/// A chunk as cubes of `grain` voxels a side, to stand in for it from afar.
struct CoarseMesh {
    int grain;
    std::vector<TerrainVertex> vertices;
};

struct ChunkMesh {
    ChunkCoord coord;
    std::vector<TerrainVertex> vertices; ///< Four a quad, counter-clockwise. None removes the chunk.
    CellBox solidsBox;                   ///< The chunk's voxels and one more on every side.
    QByteArray solids;                   ///< 255 for each solid voxel of that box; x runs fastest, then y.
    std::vector<CoarseMesh> coarser;     ///< By rising grain, each with fewer quads than the one before.
};

struct GlobeVertex {
    glm::vec3 position;
    float height; ///< Over sea level.
    Bytes4 normal;
    Bytes4 tint;
};

/// A part of a globe's dry land, and of the surface of its sea.
struct GlobePatch {
    std::size_t number = 0;
    std::vector<GlobeVertex> vertices;
    std::vector<std::uint32_t> corners; ///< Three a triangle, counter-clockwise.
};

struct GlobeMesh {
    std::size_t patchCount = 0;
    std::vector<GlobePatch> patches; ///< Those that are left out stay as they are drawn.
    float relief = 1;                ///< The height that has the colour of a peak.
};

/// The triangles of an imported mesh that share a texture.
struct TexturedMesh {
    struct Vertex {
        glm::vec3 position;
        glm::vec2 uv;
        Bytes4 color;
    };

    std::vector<Vertex> vertices; ///< Three a triangle.
    QImage texture;               ///< RGBA, not premultiplied.
    bool isCutOut = false;
};

/// The sun stands over the diagonal, so that a shadow steps from texel to texel.
constexpr glm::vec3 towardSun{-0.45F, 0.77F, 0.45F};

/// For each point of the plan, the height below which it is out of the sun.
struct ShadowMap {
    CellBox bounds;
    glm::ivec2 size{1};
    std::vector<float> heights{-1e9F};
};

/// New heights for a rectangle of the shadow map's texels, which may be empty.
struct ShadowPatch {
    CellBox bounds; ///< The whole map's: the same in x and z, but perhaps not in y.
    glm::ivec2 corner{0};
    glm::ivec2 size{0};
    std::vector<float> heights;
};

inline glm::vec4 rgba(const QColor& color, float alpha = 1)
{
    return {color.redF(), color.greenF(), color.blueF(), alpha};
}

struct Instance {
    glm::vec3 position;
    glm::vec3 scale;
    glm::vec4 color;
    glm::vec2 facing{1, 0};     ///< Where its +X points, as x and z.
    glm::vec4 tilt{0, 0, 0, 1}; ///< A quaternion that turns it before that.
};

/// One whose x, y and z point along `axes`.
inline Instance instanceOf(const glm::dvec3& position, const glm::dvec3& scale, const glm::dmat3& axes,
                           const glm::vec4& color)
{
    const glm::dquat turn = glm::quat_cast(axes);
    return {position, scale, color, {1, 0}, {turn.x, turn.y, turn.z, turn.w}};
}

/// For `Overlay::boxes` or `Overlay::solids`.
inline Instance instanceOf(const Obb& box, const glm::vec4& color)
{
    return instanceOf(box.corners().front(), 2.0 * box.halfSize, box.axes, color);
}

struct Line {
    glm::vec3 from;
    glm::vec3 to;
    glm::vec4 color;
    float width; ///< In pixels.
};

/// A triangle of one colour, seen from both sides.
struct Face {
    glm::vec3 a;
    glm::vec3 b;
    glm::vec3 c;
    glm::vec4 color;
};

/// A triangle of a flat shape.
struct FlatTriangle {
    glm::vec2 a{0};
    glm::vec2 b{0};
    glm::vec2 c{0};
    glm::vec4 color{1};
    float stripes = 0;  ///< How much darker its slanting stripes are.
    glm::vec4 image{0}; ///< The corner and size, in the atlas, of an image that takes the colour's place.
    // Times x, y and 1, these give a point's place in copies of the image.
    glm::vec3 across{0};
    glm::vec3 down{0};
    float repeats = 1; ///< With 0 there is one copy, and its far edge does not bleed into its near one.
};

/// What the colours of an overlay mean.
struct Legend {
    QString title;
    std::vector<std::pair<QRgb, QString>> rows;
};

/// Text over a point of the world.
struct Label {
    glm::dvec3 anchor;
    QString text;
    QString detail;
    QColor color;

    // Of a figure.
    std::optional<glm::dvec3> foot; ///< No label covers it from here up to `anchor`.
    std::vector<QColor> states;
    std::optional<double> meter; ///< From 0 to 1.
};

/// All that is drawn over the terrain for one purpose. Each list is one instanced draw.
struct Overlay {
    std::vector<Instance> tiles;   ///< Flat, from their corner, with a gap drawn between cells.
    std::vector<Instance> boxes;   ///< See-through, from their corner.
    std::vector<Instance> solids;  ///< Boxes that hide what is behind them.
    std::vector<Instance> figures; ///< Standing on their position; 1 wide and high.
    std::vector<Instance> pins;    ///< Pointing down at their position.
    std::vector<Instance> roofs;   ///< Over their position, with the ridge along x.
    std::vector<Instance> trees;   ///< Standing on their position.
    std::vector<Face> faces;
    std::vector<Line> lines;
    std::vector<Label> labels;
    QRectF rubberBand; ///< In pixels.

    void add(const Overlay& other);

    /// About the origin, as from voxels to a level's units.
    void scale(double factor);

    /// Leaves out what stands higher than this, as on a floor that a slice has taken off.
    void dropAbove(double height);
};

} // namespace waywright
