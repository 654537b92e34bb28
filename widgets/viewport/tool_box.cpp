#include "widgets/viewport/tool_box.h"

#include "widgets/document/document.h"
#include "widgets/map/tools/entity_tools.h"
#include "widgets/map/tools/path_tool.h"
#include "widgets/map/tools/run_tools.h"
#include "widgets/map/tools/zone_tool.h"
#include "widgets/theme/theme.h"
#include "widgets/timeline/run_controller.h"
#include "widgets/worlds/planet/land_tool.h"
#include "widgets/worlds/planet/structure_tools.h"
#include "widgets/worlds/side/jump_slider.h"
#include "widgets/worlds/side/reach_session.h"
#include "widgets/worlds/side/reach_tool.h"
#include "widgets/worlds/side/shape_tool.h"
#include "widgets/worlds/voxel/ground_tool.h"
#include "widgets/worlds/voxel/link_tools.h"
#include "widgets/worlds/voxel/region_tool.h"
#include "widgets/worlds/voxel/voxel_tool.h"

#include <QActionGroup>
#include <QEvent>

namespace waywright {

ToolBox::ToolBox(Document& document, RunController& runs, SearchSession& search, QWidget* parent)
    : QToolBar(parent), m_options(new ToolOptions(document, parent)),
      m_reach(new ReachSession(document, search, this)), m_toolActions(new QActionGroup(this))
{
    // Or letting go of the Shift of Shift+F5 would be an input, and start a new run.
    connect(&runs, &RunController::rewritten, this, [this, &runs] {
        if (runs.run() == nullptr && currentId() == Drive)
            current().letGo();
    });
    using enum VoxelTool::Mode;
    const Brush& brush = m_options->brush();
    const auto picked = [this](MaterialId material) {
        m_options->chooseMaterial(material);
        actionOf(m_lastBrush)->trigger();
    };
    setIconSize({20, 20});
    setProperty("role", "tools");
    addTool(std::make_unique<SelectTool>(document, runs, search, brush), "Select", "Select", "select",
            Qt::Key_V);
    addSeparator();
    addTool(std::make_unique<VoxelTool>(Add, brush, document), "Add Voxels", "Add", "voxel_add", Qt::Key_B);
    addTool(std::make_unique<VoxelTool>(Erase, brush, document), "Erase Voxels", "Erase", "voxel_erase",
            Qt::Key_E);
    addTool(std::make_unique<VoxelTool>(Paint, brush, document), "Paint Voxels", "Paint", "voxel_paint",
            Qt::Key_C);
    addTool(std::make_unique<Eyedropper>(picked), "Pick a Material", {}, "eyedropper", Qt::Key_I);
    addTool(std::make_unique<GroundTool>(brush, document), "Shape the Ground", "Ground", "ground", Qt::Key_U);
    addTool(std::make_unique<RegionTool>(document), "Select a Region", "Region", "region", Qt::Key_M);
    addSeparator();
    addTool(std::make_unique<PropTool>(brush, document), "Place Prop", "Prop", "prop", Qt::Key_O);
    addPlanetTools(document);
    addShapeTools(document);
    addTool(std::make_unique<SpawnTool>(document, false), "Place NPC", "NPC", "npc", Qt::Key_N);
    addTool(std::make_unique<SpawnTool>(document, true), "Place Player", "Player", "player", Qt::Key_L);
    addTool(std::make_unique<ZoneTool>(document), "Draw Zone", "Zone", "zone", Qt::Key_Z);
    addTool(std::make_unique<RouteTool>(document), "Draw Route", "Route", "route", Qt::Key_R);
    addTool(std::make_unique<LinkTool>(brush, document), "Place Jump, Ladder or Teleport", "Link", "jump",
            Qt::Key_J);
    addTool(std::make_unique<SeedTool>(document), "Place Navmesh Seed", "Seed", "seed", Qt::Key_Y);
    addSeparator();
    addTool(std::make_unique<ReachTool>(*m_reach), "Show Reach", "Reach", "reach", Qt::Key_M);
    m_options->addOption(ToolOptions::Page::Reach, new JumpSlider(document, search), "jumpHeight", {});
    addTool(std::make_unique<PathTool>(search), "Find Path", "Path", "path", Qt::Key_P);
    addTool(std::make_unique<SendTool>(document, runs), "Send Somewhere", "Send", "send", Qt::Key_G);
    addTool(std::make_unique<DriveTool>(document, runs), "Drive the Player", "Drive", "drive", Qt::Key_F6);
    addTool(std::make_unique<DoorTool>(document, runs), "Work Doors and Walls", "Doors", "door", Qt::Key_K);
    addTool(std::make_unique<RunBuildingTool>(document, runs), "Build and Remove in the Run", "Build", "door",
            Qt::Key_K);
    addSeparator();
    m_landMasses =
        addOverlayToggle("Land Masses", "Masses", "land_masses", "Give each land mass its own colour");
    m_shores = addOverlayToggle("Shores", "Shores", "shores",
                                "Show how near the agent can come to water and structures");
    removeAction(actionOf(PickMaterial));
    m_options->addCommand(ToolOptions::Page::Voxels, actionOf(PickMaterial));
    addRegionCommands();
    actionOf(Select)->trigger();
    fitTo(document);

    connect(m_options, &ToolOptions::brushChanged, this, &ToolBox::previewChanged);
    connect(&document, &Document::projectChanged, this, [this] {
        region().followUndo();
        Q_EMIT previewChanged();
    });
    connect(&document, &Document::levelSwitched, this, [this, &document] {
        while (region().escape()) {
        }
        m_tools[PlaceLink]->escape();
        m_tools[DrawWall]->letGo();
        m_tools[DrawRoad]->letGo();
        dropOutlines();
        fitTo(document);
    });
    connect(&document, &Document::stampWanted, this, [this, &document](const QString& name) {
        if (!actionOf(Region)->isVisible()) {
            Q_EMIT document.remarked(QString("A stamp is made of voxels, and %1 has none.")
                                         .arg(document.showsPlanet() ? "a planet" : "a side view"));
            return;
        }
        region().beginPasting(*document.project().stamps.at(name.toStdString()));
        choose(Region);
    });
}

QAction* ToolBox::actionOf(ToolId tool) const
{
    return m_toolActions->actions().at(tool);
}

RegionTool& ToolBox::region() const
{
    return static_cast<RegionTool&>(*m_tools[Region]);
}

void ToolBox::addTool(std::unique_ptr<Tool> tool, const QString& name, const QString& caption,
                      const QString& icon, const QKeySequence& key)
{
    const auto id = static_cast<ToolId>(m_tools.size());
    m_tools.push_back(std::move(tool));
    QAction* action = m_toolActions->addAction(themedIcon(icon), name);
    action->setCheckable(true);
    action->setIconText(caption);
    action->setShortcut(key);
    action->setToolTip(QString("%1 (%2)").arg(name, key.toString()));
    connect(action, &QAction::triggered, this, [this, id] { choose(id); });
    addAction(action);
}

void ToolBox::addPlanetTools(Document& document)
{
    using enum Structure::Kind;
    addTool(std::make_unique<LandTool>(m_options->brush(), document), "Shape the Land and Sea", "Land",
            "ground", Qt::Key_U);
    addTool(std::make_unique<StructureTool>(document, Tree), "Plant Trees", "Tree", "tree", Qt::Key_T);
    addTool(std::make_unique<StructureTool>(document, Building), "Place Building", "Building", "building",
            Qt::Key_B);
    addTool(std::make_unique<LineTool>(document, Wall), "Draw Wall", "Wall", "wall", Qt::Key_E);
    addTool(std::make_unique<LineTool>(document, Road), "Draw Road", "Road", "road", Qt::Key_O);
}

void ToolBox::addShapeTools(Document& document)
{
    constexpr std::array keys{Qt::Key_B, Qt::Key_O, Qt::Key_J, Qt::Key_X, Qt::Key_C};
    for (std::size_t kind = 0; kind < keys.size(); ++kind) {
        const QString name = asSentence(SideShape::kindNames[kind]);
        addTool(std::make_unique<ShapeTool>(document, m_options->brush(), static_cast<SideShape::Kind>(kind)),
                "Draw " + name, name, name.toLower(), keys[kind]);
    }
    addTool(std::make_unique<ShapeTool>(document, m_options->brush(), std::nullopt), "Cut Hole", "Hole",
            "hole", Qt::Key_E);
}

void ToolBox::dropOutlines()
{
    for (int tool = DrawSolid; tool <= CutHole; ++tool)
        m_tools[tool]->escape();
}

QAction* ToolBox::addOverlayToggle(const QString& name, const QString& caption, const QString& icon,
                                   const QString& tip)
{
    QAction* action = addAction(themedIcon(icon), name);
    action->setCheckable(true);
    action->setIconText(caption);
    action->setToolTip(tip);
    return action;
}

void ToolBox::fitTo(const Document& document)
{
    // A hidden action gives up its key, so a tool of each kind can have the same one.
    const bool isPlanet = document.showsPlanet();
    const bool isSideView = document.showsSideView();
    for (const ToolId tool : {AddVoxels, EraseVoxels, PaintVoxels, PickMaterial, ShapeGround, Region,
                              PlaceProp, PlaceLink, PlaceSeed, WorkDoors})
        actionOf(tool)->setVisible(!isPlanet && !isSideView);
    for (const ToolId tool :
         {DrawSolid, DrawPlatform, DrawLadder, DrawHazard, DrawBackdrop, CutHole, ShowReach})
        actionOf(tool)->setVisible(isSideView);
    for (const ToolId tool : {ShapeLand, PlantTrees, PlaceBuilding, DrawWall, DrawRoad, BuildInRun})
        actionOf(tool)->setVisible(isPlanet);
    for (QAction* command : m_regionCommands)
        command->setEnabled(!isPlanet && !isSideView);
    m_landMasses->setVisible(isPlanet);
    m_shores->setVisible(isPlanet);
    // The separators before the props and before the overlays.
    actions().at(actions().indexOf(actionOf(PlaceProp)) - 1)->setVisible(!isPlanet && !isSideView);
    actions().at(actions().indexOf(m_landMasses) - 1)->setVisible(isPlanet);
    if (!actionOf(m_current)->isVisible())
        choose(Select);
    showOptions();
}

void ToolBox::addRegionCommands()
{
    // The tool takes these keys itself, since they mean other things while it is not in hand.
    const auto add = [this](const QString& name, const QString& key, const QString& icon,
                            const std::function<void()>& act) {
        auto* action = new QAction(themedIcon(icon), key.isEmpty() ? name : name + '\t' + key, this);
        action->setToolTip(key.isEmpty() ? name : QString("%1 (%2)").arg(name, key));
        action->setIconText(key.isEmpty() ? name + ' ' : action->text());
        connect(action, &QAction::triggered, this, [this, act] {
            choose(Region);
            act();
            Q_EMIT previewChanged();
        });
        m_options->addCommand(ToolOptions::Page::Region, action);
        m_regionCommands.append(action);
    };
    add("Turn", "R", "rotate", [this] { region().turn(); });
    add("Mirror Along X", "X", "mirror_x", [this] { region().mirror(0); });
    add("Mirror Along Z", "Z", "mirror_z", [this] { region().mirror(2); });
    add("Copy Voxels", "Ctrl+C", "copy", [this] { region().copy(); });
    add("Paste Voxels", "Ctrl+V", "paste", [this] { region().beginPasting(); });
    add("Erase the Region", "Del", "remove", [this] { region().erase(); });
    add("Save as Stamp", {}, "stamp", [this] { region().saveAsStamp(); });
}

bool ToolBox::event(QEvent* event)
{
    if (event->type() == QEvent::Show || event->type() == QEvent::Hide) {
        // Or a stray letter typed in the graph would arm a tool.
        m_toolActions->setEnabled(event->type() == QEvent::Show);
        Q_EMIT shownOrHidden();
    }
    return QToolBar::event(event);
}

void ToolBox::showOptions()
{
    using enum ToolOptions::Page;
    constexpr std::array pages{None,  Voxels, Erasing, Voxels, Voxels, Ground, ToolOptions::Page::Region,
                               Props, Land};
    // Every tool of a side view has a bar, so that the map does not jump from one to the next.
    if (actionOf(ShowReach)->isVisible())
        m_options->showPage(m_current <= CutHole ? Shapes : ToolOptions::Page::Reach);
    else
        m_options->showPage(m_current < pages.size() ? pages[m_current]
                            : m_current == PlaceLink ? Links
                                                     : None);
}

void ToolBox::choose(ToolId tool)
{
    current().letGo();
    dropOutlines();
    m_tools[PlaceLink]->escape();
    m_current = tool;
    actionOf(tool)->setChecked(true);
    if (tool == AddVoxels || tool == PaintVoxels)
        m_lastBrush = tool;
    showOptions();
    Q_EMIT toolChanged();
}

} // namespace waywright
