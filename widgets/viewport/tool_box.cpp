#include "widgets/viewport/tool_box.h"

#include "widgets/document/document.h"
#include "widgets/map/tools/drive_tool.h"
#include "widgets/map/tools/entity_tools.h"
#include "widgets/map/tools/path_tool.h"
#include "widgets/map/tools/place_picker.h"
#include "widgets/map/tools/run_tools.h"
#include "widgets/map/tools/zone_tool.h"
#include "widgets/theme/theme.h"
#include "widgets/timeline/run_controller.h"
#include "widgets/worlds/voxel/ground_tool.h"
#include "widgets/worlds/voxel/link_tools.h"
#include "widgets/worlds/voxel/region_tool.h"
#include "widgets/worlds/voxel/voxel_tool.h"

#include <QActionGroup>
#include <QEvent>

namespace waywright {

ToolBox::ToolBox(Document& document, RunController& runs, SearchSession& search, QuerySession& query,
                 QWidget* parent)
    : QToolBar(parent), m_options(new ToolOptions(document, parent)), m_document(document),
      m_toolActions(new QActionGroup(this))
{

    using enum VoxelTool::Mode;
    const Brush& brush = m_options->brush();
    const auto picked = [this](MaterialId material) {
        m_options->chooseMaterial(material);
        actionOf(m_lastBrush)->trigger();
    };
    setIconSize({20, 20});
    setProperty("role", "tools");
    const Applies hasVoxels = [&document] { return document.traits().hasVoxels; };
    addTool(Select, std::make_unique<SelectTool>(document, runs, search, query, brush),
            {"Select", "Select", "select", Qt::Key_V});
    addSeparator();
    addTool(AddVoxels, std::make_unique<VoxelTool>(Add, brush, document),
            {"Add Voxels", "Add", "voxel_add", Qt::Key_B}, hasVoxels);
    addTool(EraseVoxels, std::make_unique<VoxelTool>(Erase, brush, document),
            {"Erase Voxels", "Erase", "voxel_erase", Qt::Key_E}, hasVoxels);
    addTool(PaintVoxels, std::make_unique<VoxelTool>(Paint, brush, document),
            {"Paint Voxels", "Paint", "voxel_paint", Qt::Key_C}, hasVoxels);
    addTool(PickMaterial, std::make_unique<Eyedropper>(picked),
            {"Pick a Material", {}, "eyedropper", Qt::Key_I}, hasVoxels);
    addTool(ShapeGround, std::make_unique<GroundTool>(brush, document),
            {"Shape the Ground", "Ground", "ground", Qt::Key_U}, hasVoxels);
    addTool(Region, std::make_unique<RegionTool>(document),
            {"Select a Region", "Region", "region", Qt::Key_M}, hasVoxels);
    m_conditional.emplace_back(addSeparator(), hasVoxels);
    addTool(PlaceProp, std::make_unique<PropTool>(brush, document), {"Place Prop", "Prop", "prop", Qt::Key_O},
            hasVoxels);
    addTool(PlaceNpc, std::make_unique<SpawnTool>(document, false), {"Place NPC", "NPC", "npc", Qt::Key_N});
    addTool(PlacePlayer, std::make_unique<SpawnTool>(document, true),
            {"Place Player", "Player", "player", Qt::Key_L});
    addTool(DrawZone, std::make_unique<ZoneTool>(document), {"Draw Zone", "Zone", "zone", Qt::Key_Z});
    addTool(DrawRoute, std::make_unique<RouteTool>(document), {"Draw Route", "Route", "route", Qt::Key_R});
    addTool(AddPlace, std::make_unique<PlaceTool>(document),
            {"Add a Place to Occupy", "Place", "place", Qt::Key_A});
    addTool(PlaceLink, std::make_unique<LinkTool>(brush, document),
            {"Place Jump, Ladder or Teleport", "Link", "jump", Qt::Key_J}, hasVoxels);
    addTool(PlaceSeed, std::make_unique<SeedTool>(document),
            {"Place Navmesh Seed", "Seed", "seed", Qt::Key_Y}, hasVoxels);
    addSeparator();
    addTool(FindPath, std::make_unique<PathTool>(search), {"Find Path", "Path", "path", Qt::Key_P});
    addTool(Send, std::make_unique<SendTool>(document, runs), {"Send Somewhere", "Send", "send", Qt::Key_G});
    addTool(Drive, std::make_unique<DriveTool>(document, runs, brush, [this] { return m_current == Drive; }),
            {"Drive the Player", "Drive", "drive", Qt::Key_F6});
    addTool(WorkDoors, std::make_unique<DoorTool>(document, runs),
            {"Work Doors and Walls", "Doors", "door", Qt::Key_K}, hasVoxels);
    addTool(PickPlace, std::make_unique<PlacePicker>(document), {"Pick a Place", {}, "pin"});
    removeAction(actionOf(PickPlace));
    connect(&document, &Document::selectionChanged, this, [this, &document] {
        if (document.selection().kind == Subject::Kind::Query)
            choose(Select);
    });
    // The field that asked may be gone.
    for (const auto signal : {&Document::selectionChanged, &Document::projectChanged}) {
        connect(&document, signal, this, [this] {
            if (m_current == PickPlace)
                choose(Select);
        });
    }
    removeAction(actionOf(PickMaterial));
    m_options->addCommand(ToolOptions::Page::Voxels, actionOf(PickMaterial));
    addRegionCommands();
    actionOf(Select)->trigger();

    connect(m_options, &ToolOptions::brushChanged, this, &ToolBox::previewChanged);
    connect(&document, &Document::projectChanged, this, [this] {
        region().followUndo();
        Q_EMIT previewChanged();
    });
    connect(&document, &Document::levelSwitched, this, [this] {
        while (region().escape()) {
        }
        toolOf(PlaceLink).escape();
        fitToLevel();
    });
    connect(&document, &Document::stampWanted, this, [this, &document](const QString& name) {
        if (!actionOf(Region)->isVisible()) {
            Q_EMIT document.remarked(
                QString("A stamp is made of voxels, and a %1 has none.").arg(qt(document.traits().noun)));
            return;
        }
        region().beginPasting(*document.project().stamps.at(name.toStdString()));
        choose(Region);
    });
}

void ToolBox::pickPlace(const std::function<void(const glm::dvec3&)>& take)
{
    static_cast<PlacePicker&>(toolOf(PickPlace)).begin([this, take](const glm::dvec3& place) {
        choose(Select);
        take(place);
    });
    choose(PickPlace);
}

QAction* ToolBox::actionOf(ToolId tool) const
{
    return m_tools.at(tool).action;
}

RegionTool& ToolBox::region() const
{
    return static_cast<RegionTool&>(toolOf(Region));
}

void ToolBox::addTool(ToolId id, std::unique_ptr<Tool> tool, const Button& button, Applies applies)
{
    QAction* action = m_toolActions->addAction(themedIcon(button.icon), button.name);
    action->setCheckable(true);
    action->setIconText(button.caption);
    action->setShortcut(button.key);
    action->setToolTip(QString("%1 (%2)").arg(button.name, button.key.toString()));
    connect(action, &QAction::triggered, this, [this, id] { choose(id); });
    const auto next = m_tools.upper_bound(id);
    insertAction(next != m_tools.end() ? next->second.action : nullptr, action);
    m_tools[id] = {std::move(tool), action};
    if (applies)
        m_conditional.emplace_back(action, std::move(applies));
}

QAction* ToolBox::addOverlayToggle(const Button& button, const QString& tip, const Applies& applies)
{
    if (actions().back()->actionGroup() == m_toolActions)
        m_conditional.emplace_back(addSeparator(), applies);
    QAction* action = addAction(themedIcon(button.icon), button.name);
    action->setCheckable(true);
    action->setIconText(button.caption);
    action->setToolTip(tip);
    m_conditional.emplace_back(action, applies);
    m_overlayToggles.append(action);
    return action;
}

void ToolBox::addPageChooser(Applies applies, std::function<ToolOptions::Page(ToolId)> choose)
{
    m_pageChoosers.emplace_back(std::move(applies), std::move(choose));
}

void ToolBox::fitToWidth(int width)
{
    for (const auto& [style, size] : {std::pair(Qt::ToolButtonTextUnderIcon, 20),
                                      {Qt::ToolButtonIconOnly, 20},
                                      {Qt::ToolButtonIconOnly, 17},
                                      {Qt::ToolButtonIconOnly, 15}}) {
        setToolButtonStyle(style);
        setIconSize({size, size});
        if (sizeHint().width() <= width)
            return;
    }
}

void ToolBox::fitToLevel()
{
    // A hidden action gives up its key, so a tool of each kind can have the same one.
    for (const auto& [action, applies] : m_conditional)
        action->setVisible(applies());
    for (QAction* command : m_regionCommands)
        command->setEnabled(m_document.traits().hasVoxels);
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
    add("Save as Stamp", {}, "stamp", [this] { region().saveAsStamp(false); });
    add("Save as Linked Stamp", {}, "stamp", [this] { region().saveAsStamp(true); });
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
    const auto own =
        std::ranges::find_if(m_pageChoosers, [](const auto& chooser) { return chooser.first(); });
    if (m_current == Drive)
        m_options->showPage(Driving);
    else if (own != m_pageChoosers.end())
        m_options->showPage(own->second(m_current));
    else
        m_options->showPage(m_current < pages.size() ? pages[m_current]
                            : m_current == PlaceLink ? Links
                                                     : None);
}

void ToolBox::choose(ToolId tool)
{
    current().letGo();
    toolOf(PlaceLink).escape();
    m_current = tool;
    actionOf(tool)->setChecked(true);
    if (tool == AddVoxels || tool == PaintVoxels)
        m_lastBrush = tool;
    showOptions();
    Q_EMIT toolChanged();
}

const DriveTool& ToolBox::driveTool() const
{
    return static_cast<const DriveTool&>(toolOf(Drive));
}

} // namespace waywright
