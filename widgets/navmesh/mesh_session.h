#pragma once

#include "widgets/document/document.h"
#include "widgets/navmesh/mesh_counts.h"
#include "widgets/navmesh/stage_overlay.h"

namespace waywright {

/// For a level with no voxels. It builds what the navigator needs, so it is too slow for the UI thread, and
/// it is incomplete if it is cancelled. Each kind gives its own in `widgets/worlds`.
MeshPicture drawNavigation(const Level& level, const Navigator& navigator, const MeshView& view,
                           Progress& progress);

/// The navmesh that the map shows. While it is shown, it is built and drawn again after every edit, off the
/// UI thread.
class MeshSession : public QObject {
    Q_OBJECT

public:
    explicit MeshSession(Document& document);

    [[nodiscard]] bool isShown() const { return m_isShown; }
    void setShown(bool isShown);

    /// The one chosen here, or else the level's.
    [[nodiscard]] Agent agent() const { return m_document.agentOrLevels(m_agentName); }
    void setAgent(const std::string& name);

    [[nodiscard]] const MeshView& view() const { return m_view; }
    void setStage(MeshView::Stage stage);
    void showLeftOut(bool isShown);
    void showMoves(int kind, bool areShown);
    void setSlice(std::optional<int> top);

    /// It draws again only if the point is near the end of the detail.
    void lookAt(const glm::dvec3& point);

    /// They are those of the mesh before, until a build is done.
    [[nodiscard]] const MeshPicture& picture() const { return m_built.picture; }
    [[nodiscard]] const MeshCounts* counts() const
    {
        return m_built.flooded.mesh ? &m_built.counts : nullptr;
    }

    /// For a level with no voxels, in place of the counts.
    [[nodiscard]] const Navigator* navigator() const
    {
        return m_traits == &m_document.traits() ? m_built.navigator.get() : nullptr;
    }

    /// Nothing until it has been worked out.
    [[nodiscard]] std::optional<std::size_t> polygonsWith(MeshSettings::Fill fill) const;

    [[nodiscard]] bool isBuilding() const { return m_job.isBusy(); }
    void rebuild();

Q_SIGNALS:
    void changed();
    void pictureChanged();

private:
    struct Built {
        FloodedMesh flooded;
        MeshCounts counts;
        MeshPicture picture;
        std::shared_ptr<const Navigator> navigator;
    };

    void redraw();
    void countOtherFill();
    void forget();

    Document& m_document;
    bool m_isShown = false;
    std::string m_agentName;
    Agent m_builtAgent;
    MeshView m_view;
    glm::dvec3 m_lookedAt{0};
    Built m_built;
    const Ground::Traits* m_traits = &m_document.traits(); ///< Of the level that it was built for.
    bool m_isCurrent = false; ///< Whether the mesh is that of the level as it stands.
    std::shared_ptr<const NavMesh> m_other;
    std::optional<std::size_t> m_otherPolygons;
    JobSlot m_job;
    JobSlot m_otherJob;
};

} // namespace waywright
