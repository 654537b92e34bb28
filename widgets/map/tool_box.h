#pragma once

#include "widgets/map/tool_options.h"
#include "widgets/map/tools/tool.h"

class QActionGroup;

namespace waywright {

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
        PlaceNpc,
        PlacePlayer,
        DrawZone,
        DrawRoute,
        PlaceLink,
        PlaceSeed,
        FindPath,
        Send,
        Drive,
        WorkDoors
    };

    ToolBox(Document& document, RunController& runs, SearchSession& search, QWidget* parent);

    [[nodiscard]] ToolId currentId() const { return m_current; }
    [[nodiscard]] Tool& current() const { return *m_tools[m_current]; }
    [[nodiscard]] QAction* actionOf(ToolId tool) const;
    [[nodiscard]] ToolOptions& options() const { return *m_options; }
    [[nodiscard]] RegionTool& region() const;
    [[nodiscard]] const QList<QAction*>& regionCommands() const { return m_regionCommands; }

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
    void addRegionCommands();
    void choose(ToolId tool);

    ToolOptions* m_options;
    std::vector<std::unique_ptr<Tool>> m_tools;
    ToolId m_current = Select;
    ToolId m_lastBrush = AddVoxels; ///< What the eyedropper goes back to.
    QActionGroup* m_toolActions;
    QList<QAction*> m_regionCommands;
};

} // namespace waywright
