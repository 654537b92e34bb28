#pragma once

#include "widgets/map/scene/camera.h"
#include "widgets/map/scene/drawables.h"

class QImage;
class QWindow;

namespace waywright {

/// Why the map cannot be shown on this machine, or an empty string.
QString findGraphicsFault();

/// The 3D view, as meshes, instances, lines and a camera. Nothing outside this folder knows of Qt3D.
class Scene {
public:
    enum class Layer {
        Structures,
        Shores,
        Grid,
        Shapes,
        Mesh,
        Reach,
        Run,
        Search,
        Query,
        Playtest,
        Entities,
        Tool
    };

    Scene();
    ~Scene();

    /// Whoever embeds the window owns it, and must keep it for as long as the scene is used.
    [[nodiscard]] QWindow* window() const;

    /// Chunks and shadows are in voxels of this size.
    void setCamera(const Camera& camera, double voxelSize = 1);
    void setBackground(const QColor& color);
    void setChunk(const ChunkMesh& mesh);
    void clearChunks();
    void setSourceMesh(const std::vector<TexturedMesh>& meshes);
    /// Draws that mesh, if there is one, in place of the chunks. It is cut off at `top`, in voxels.
    void showSourceMesh(bool isShown, std::optional<int> top);
    /// An empty one removes it.
    void setGlobe(const GlobeMesh& mesh);
    /// Flat shapes, from the back to the front.
    void setFlatTriangles(const std::vector<FlatTriangle>& triangles);
    /// Their images.
    void setAtlas(const QImage& premultipliedRgba);
    void setShadows(const ShadowMap& shadows);
    void patchShadows(const ShadowPatch& patch);
    void setOverlay(Layer layer, const Overlay& overlay);

    /// A premultiplied RGBA picture laid over the view, since no widget can stand above it. It may be null.
    void setPicture(const QImage& picture);

    /// Drapes a picture over the terrain from above, its x along x and its y along z. A null one removes it.
    void setPlan(const QImage& premultipliedRgba, const QRectF& areaInXz);

    /// How many quads of terrain are in view, at the detail chosen for the camera.
    [[nodiscard]] std::size_t terrainQuadsDrawn() const;

    /// Calls `drawn` once a frame with everything set so far has been rendered.
    void whenDrawn(const std::function<void()>& drawn);

private:
    struct Parts;
    std::unique_ptr<Parts> m_parts;
};

} // namespace waywright
