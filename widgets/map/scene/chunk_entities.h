#pragma once

#include "widgets/map/scene/camera.h"
#include "widgets/map/scene/drawables.h"
#include "widgets/map/scene/qt3d_parts.h"

#include <map>

namespace waywright {

/// The terrain's entities, one for each chunk in or near the view: Qt3D spends time on every entity in every
/// frame, drawn or not. While the view has more quads than the budget, far chunks are drawn coarsely.
class ChunkEntities {
public:
    ChunkEntities(Qt3DCore::QEntity* root, Qt3DRender::QLayer* stage, std::size_t quadBudget);

    void set(const ChunkMesh& mesh);
    void clear();
    void setCamera(const Camera& camera);
    void setHidden(bool isHidden);

    [[nodiscard]] std::size_t quadsDrawn() const { return m_quadsDrawn; }

private:
    /// One mesh of a chunk. They all share its buffers.
    struct Detail {
        int grain;
        int firstVertex;
        int quads;
    };

    struct Item {
        CellBox box;
        QByteArray solids;
        bool facesOnlyDown;
        QByteArray vertices;
        std::vector<Detail> details;
        std::optional<double> pixelSize; ///< In voxels, where it is nearest; nothing if it is out of view.
        Drawn drawn{};                   ///< Null while it has no entity.
        Qt3DRender::QParameter* grain = nullptr;
        int quadsDrawn = 0;

        /// The coarsest whose cubes are at most `pixels` wide.
        [[nodiscard]] const Detail& detailFor(double pixels) const;
    };

    static Item makeItem(const ChunkMesh& mesh);
    void giveEntity(Item& item) const;
    [[nodiscard]] bool isInView(const Item& item, int margin) const;
    [[nodiscard]] std::optional<double> pixelSizeOf(const Item& item) const;
    void show(Item& item);
    void fitBudget();

    Qt3DCore::QEntity* m_root;
    Qt3DRender::QLayer* m_stage;
    Qt3DRender::QEffect* m_effect;
    std::size_t m_quadBudget;
    std::map<ChunkCoord, Item> m_items;
    Camera m_camera;
    glm::dvec3 m_eye{0};
    std::array<glm::dvec4, 4> m_sides{}; ///< The planes round the view, facing in.
    double m_cubePixels = 0;             ///< How wide a coarse cube may look.
    std::size_t m_quadsDrawn = 0;
    bool m_isHidden = false;
};

} // namespace waywright
