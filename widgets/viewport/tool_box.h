#pragma once

#include "widgets/map/tool.h"
#include "widgets/viewport/tool_options.h"

class QActionGroup;

namespace waywright {

class ReachSession;
class RegionTool;
class RunController;
class SearchSession;

/// The map's tools.
class ToolBox : public QToolBar {
    Q_OBJECT

public:
    enum ToolId {
        Select,
        AddVoxels,
        EraseVoxels,
        PaintVoxels,
        PickMaterial,
        ShapeGround,
        Region,
        PlaceProp,
        ShapeLand,
        PlantTrees,
        PlaceBuilding,
        DrawWall,
        DrawRoad,
        DrawSolid,
        DrawPlatform,
        DrawLadder,
        DrawHazard,
        DrawBackdrop,
        CutHole,
        PlaceNpc,
        PlacePlayer,
        DrawZone,
        DrawRoute,
        PlaceLink,
        PlaceSeed,
        ShowReach,
        FindPath,
        Send,
        Drive,
        WorkDoors,
        BuildInRun
    };

    ToolBox(Document& document, RunController& runs, SearchSession& search, QWidget* parent);

    [[nodiscard]] ToolId currentId() const { return m_current; }
    [[nodiscard]] Tool& current() const { return *m_tools[m_current]; }
    [[nodiscard]] QAction* actionOf(ToolId tool) const;
    [[nodiscard]] ToolOptions& options() const { return *m_options; }
    [[nodiscard]] RegionTool& region() const;
    [[nodiscard]] ReachSession& reach() const { return *m_reach; }
    [[nodiscard]] const QList<QAction*>& regionCommands() const { return m_regionCommands; }

    // A planet's overlays.
    [[nodiscard]] QAction* landMassesToggle() const { return m_landMasses; }
    [[nodiscard]] QAction* shoresToggle() const { return m_shores; }

Q_SIGNALS:
    void toolChanged();

    /// What the tool in hand would show has changed.
    void previewChanged();
    void shownOrHidden();

protected:
    bool event(QEvent* event) override;

private:
    void addTool(std::unique_ptr<Tool> tool, const QString& name, const QString& caption, const QString& icon,
                 const QKeySequence& key);
    void addPlanetTools(Document& document);
    void addShapeTools(Document& document);
    QAction* addOverlayToggle(const QString& name, const QString& caption, const QString& icon,
                              const QString& tip);
    void addRegionCommands();
    /// Shows the tools of the level's kind, and hides the rest.
    void fitTo(const Document& document);
    /// Forgets the corners of a shape that is half drawn.
    void dropOutlines();
    void showOptions();
    void choose(ToolId tool);

    ToolOptions* m_options;
    ReachSession* m_reach;
    std::vector<std::unique_ptr<Tool>> m_tools;
    ToolId m_current = Select;
    ToolId m_lastBrush = AddVoxels; ///< What the eyedropper goes back to.
    QActionGroup* m_toolActions;
    QList<QAction*> m_regionCommands;
    QAction* m_landMasses = nullptr;
    QAction* m_shores = nullptr;
};

} // namespace waywright
