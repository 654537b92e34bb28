#pragma once

#include "core/debugger/player_standing.h"
#include "core/search/explanations.h"
#include "widgets/map/camera_controls.h"
#include "widgets/map/scene/scene.h"
#include "widgets/map/surface.h"
#include "widgets/viewport/map_extension.h"
#include "widgets/viewport/run_camera.h"
#include "widgets/viewport/tool_box.h"
#include "widgets/worlds/voxel/source_mesh_updater.h"
#include "widgets/worlds/voxel/terrain_updater.h"

#include <QWidget>

class QMouseEvent;

namespace waywright {

class Insights;

class MeshSession;
class PlaytestSession;
class QuerySession;

/// The level in 3D, with the tools that work on it.
class MapView : public QWidget {
    Q_OBJECT

public:
    using Viewpoint = waywright::Viewpoint;

    MapView(Document& document, RunController& runs, const Insights& insights, SearchSession& search,
            QuerySession& query, MeshSession& mesh, const PlaytestSession& playtest,
            QWidget* parent = nullptr);
    ~MapView() override;

    [[nodiscard]] ToolBox& tools() const { return *m_tools; }
    [[nodiscard]] Scene& scene() { return m_scene; }
    [[nodiscard]] const Camera& camera() const { return m_camera; }
    [[nodiscard]] const TerrainUpdater& terrain() const { return m_terrain; }

    /// Frames the selection, or the search, or else the level.
    void frameSelection();
    void frameLevel();
    void lookFrom(Viewpoint viewpoint);

    /// Moves the camera only if the point is out of view.
    void reveal(const glm::dvec3& point);

    /// Moves the camera only if some of the box is out of view, or it is too small there to make out.
    void reveal(const CellBox& box);

    /// Hides the voxels from this height up, and lets the tools reach through them.
    void setSlice(std::optional<int> top);
    void showStructure(bool isShown);
    /// In place of the voxels, but for while a tool that works on those is in hand.
    void showSourceMesh(bool isShown);
    /// For the labels, for following the watched NPC, and for the play view.
    [[nodiscard]] QList<QAction*> toggles() const { return {m_showsLabels, m_follows, m_showsPlayView}; }
    /// What the play view shows over the map; nothing outside it, or with no run.
    [[nodiscard]] const std::optional<PlayerStanding>& standing() const { return m_standing; }
    /// Over the tools.
    void addBanner(QWidget* banner);
    [[nodiscard]] const std::vector<Handle>& handles() const { return m_handles; }

    /// The cell under the mouse in which someone would stand.
    [[nodiscard]] std::optional<glm::ivec3> pointedCell() const
    {
        return m_pointed ? std::optional(m_pointed->cell) : std::nullopt;
    }

    /// What the search did with that cell, or with the wall that is pointed at.
    [[nodiscard]] std::vector<CellNote> pointedHistory() const
    {
        return m_pointed ? m_pointed->history : std::vector<CellNote>();
    }

    /// Cancels the drag, or else what the tool has under way, or else goes back to selecting.
    void escape();

Q_SIGNALS:
    void pointerMoved(const QString& place);
    void hintChanged(const QString& hint);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void changeEvent(QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    enum Part {
        CameraPart = 1,
        SearchPart = 2,
        EntitiesPart = 4,
        ToolPart = 8,
        RunPart = 16,
        MeshPart = 32,
        ExtensionsPart = 64,
        QueryPart = 128,
        PlaytestPart = 256
    };

    struct Pointed {
        glm::ivec3 cell;
        std::vector<CellNote> history;
    };

    [[nodiscard]] ToolInput inputAt(const glm::dvec2& pixel) const;
    /// The level's units in one of those that the tool in hand works in.
    [[nodiscard]] double unitOfTool() const;
    [[nodiscard]] ToolInput forTool(ToolInput input);
    void handleMouse(const QMouseEvent& event);
    bool handleKey(QKeyEvent& event);
    [[nodiscard]] std::unique_ptr<CameraRig> rig() { return surfaceOf(m_document)->rigFor(m_camera); }
    void followTerrain();
    void paintBackground();
    void startAfresh();
    void drapePlans();

    void cancelDrag();
    void addToggles();
    /// The watched NPC, if the camera is to follow it; or nobody.
    [[nodiscard]] EntityId followed() const;
    void followRun();
    [[nodiscard]] bool isInPlayView() const;
    /// The slice; or in a run, under the roof that hides what is of interest.
    void cutAway();

    /// False if it is the same as before.
    bool pointAt(const ToolInput& input);

    /// Changes are gathered and drawn once, however many signals announce them.
    void invalidate(int parts);
    void redraw();
    [[nodiscard]] Overlay drawTool(const ToolInput& input);
    void repaintPicture();

    Document& m_document;
    RunController& m_runs;
    const Insights& m_insights;
    SearchSession& m_search;
    QuerySession& m_query;
    MeshSession& m_mesh;
    const PlaytestSession& m_playtest;
    Scene m_scene;
    QWidget* m_container;
    ToolBox* m_tools;

    QAction* m_showsLabels = nullptr;
    QAction* m_follows = nullptr;
    QAction* m_showsPlayView = nullptr;
    Camera m_camera;
    RunCamera m_runCamera{m_camera, m_document, m_runs};
    Camera m_cameraOfTool;
    double m_voxelSize = 1; ///< As it was last drawn.
    CameraControls m_controls;
    TerrainUpdater m_terrain;
    SourceMeshUpdater m_sourceMesh;
    std::vector<std::unique_ptr<MapExtension>> m_extensions;
    std::optional<int> m_chosenSliceTop;
    std::optional<int> m_cutaway;
    std::optional<int> m_sliceTop;
    bool m_showsStructure = false;
    std::vector<Plan> m_drapedPlans;
    JobSlot m_draping;
    bool m_keepsLevelFramed = true; ///< Through resizes, until the designer moves the camera.

    std::unique_ptr<Drag> m_drag;
    std::optional<glm::dvec2> m_pointer;
    std::optional<glm::dvec2> m_pressedAt; ///< Until the mouse has gone far enough to be a drag.
    bool m_isShiftDown = false;

    int m_staleParts = 0;
    QTimer m_redrawTimer;
    std::array<std::vector<Label>, static_cast<std::size_t>(Scene::Layer::Tool) + 1> m_labels;
    QRectF m_rubberBand;
    std::vector<Handle> m_handles;
    std::optional<PlayerStanding> m_standing;
    std::optional<Pointed> m_pointed;
    std::weak_ptr<const Trace> m_pointedTrace;
};

} // namespace waywright
