#pragma once

#include "widgets/map/tool.h"
#include "widgets/viewport/tool_options.h"

#include <map>

class QActionGroup;

namespace waywright {

class QuerySession;
class RegionTool;
class RunController;
class DriveTool;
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
        AddPlace,
        PlaceLink,
        PlaceSeed,
        ShowReach,
        FindPath,
        Send,
        Drive,
        WorkDoors,
        BuildInRun,
        PickPlace
    };

    ToolBox(Document& document, RunController& runs, SearchSession& search, QuerySession& query,
            QWidget* parent);

    [[nodiscard]] ToolId currentId() const { return m_current; }
    [[nodiscard]] Tool& current() const { return toolOf(m_current); }

    [[nodiscard]] Tool& toolOf(ToolId tool) const { return *m_tools.at(tool).tool; }
    [[nodiscard]] const DriveTool& driveTool() const;
    [[nodiscard]] QAction* actionOf(ToolId tool) const;
    [[nodiscard]] ToolOptions& options() const { return *m_options; }
    [[nodiscard]] RegionTool& region() const;

    [[nodiscard]] const QList<QAction*>& regionCommands() const { return m_regionCommands; }

    /// Hands the next click's place to `take`, and goes back to selecting.
    void pickPlace(const std::function<void(const glm::dvec3&)>& take);

    struct Button {
        QString name;
        QString caption;
        QString icon;
        QKeySequence key;
    };

    // For the kinds of level. What each adds is shown only while `applies` holds.
    using Applies = std::function<bool()>;
    /// Tools stand in the order of their ids.
    void addTool(ToolId id, std::unique_ptr<Tool> tool, const Button& button, Applies applies = {});
    /// After the tools.
    QAction* addOverlayToggle(const Button& button, const QString& tip, const Applies& applies);

    [[nodiscard]] QList<QAction*> overlayToggles() const { return m_overlayToggles; }

    /// Chooses the page of options for each tool, in place of the usual one.
    void addPageChooser(Applies applies, std::function<ToolOptions::Page(ToolId)> choose);
    /// Shows the tools of the level's kind, and hides the rest.
    void fitToLevel();
    /// Gives up the tools' names, and then some of their size, so that none is hidden.
    void fitToWidth(int width);

Q_SIGNALS:
    void toolChanged();

    /// What the tool in hand would show has changed.
    void previewChanged();
    void shownOrHidden();

protected:
    bool event(QEvent* event) override;

private:
    struct Entry {
        std::unique_ptr<Tool> tool;
        QAction* action;
    };

    void addRegionCommands();
    void showOptions();
    void choose(ToolId tool);

    ToolOptions* m_options;
    const Document& m_document;
    std::map<ToolId, Entry> m_tools;
    std::vector<std::pair<QAction*, Applies>> m_conditional;
    std::vector<std::pair<Applies, std::function<ToolOptions::Page(ToolId)>>> m_pageChoosers;
    ToolId m_current = Select;
    ToolId m_lastBrush = AddVoxels; ///< What the eyedropper goes back to.
    QActionGroup* m_toolActions;
    QList<QAction*> m_regionCommands;
    QList<QAction*> m_overlayToggles;
};

} // namespace waywright
