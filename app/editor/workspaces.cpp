#include "app/editor/workspaces.h"

#include <QActionGroup>
#include <QDataStream>
#include <QDockWidget>
#include <QMainWindow>
#include <QScreen>
#include <QSettings>
#include <QSplitter>

namespace waywright {
namespace {

QDockWidget* dockOf(QWidget* panel)
{
    return qobject_cast<QDockWidget*>(panel->parentWidget());
}

QString settingOf(Workspaces::Id workspace, const char* part)
{
    return QString("workspace%1/%2").arg(workspace).arg(part);
}

} // namespace

Workspaces::Workspaces(QMainWindow& window, const Parts& parts)
    : QObject(&window), m_window(window), m_parts(parts), m_views(new QSplitter(&window)),
      m_actions(new QActionGroup(this)), m_hidesPanels(new QAction("Hide Panels", this))
{
    m_views->addWidget(parts.map);
    m_views->addWidget(parts.graph);
    m_views->setChildrenCollapsible(false);
    window.setCentralWidget(m_views);
    window.setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
    window.setTabPosition(Qt::AllDockWidgetAreas, QTabWidget::North);
    window.setDockOptions(QMainWindow::AllowTabbedDocks | QMainWindow::AllowNestedDocks);
    for (const auto& [panel, title] : {std::pair(parts.outline, "Outline"),
                                       {parts.inspector, "Inspector"},
                                       {parts.why, "Why"},
                                       {parts.search, "Path"},
                                       {parts.navmesh, "Navmesh"},
                                       {parts.watches, "Watch"},
                                       {parts.timeline, "Timeline"},
                                       {parts.tests, "Tests"},
                                       {parts.playtest, "Playtest"},
                                       {parts.problems, "Problems"},
                                       {parts.log, "Log"},
                                       {parts.trying, "Try"},
                                       {parts.tuning, "Tuning"}}) {
        auto* dock = new QDockWidget(title, &window);
        dock->setObjectName(title);
        dock->setWidget(panel);
        m_docks.append(dock);
    }
    for (const auto& [id, name] :
         {std::pair(LevelSpace, "Level"), {BehaviorSpace, "Behavior"}, {DebugSpace, "Debug"}}) {
        QAction* action = m_actions->addAction(name);
        action->setCheckable(true);
        action->setShortcut(Qt::CTRL | static_cast<Qt::Key>(Qt::Key_1 + static_cast<int>(id)));
        action->setToolTip(QString("%1 workspace (%2)").arg(name, action->shortcut().toString()));
        connect(action, &QAction::triggered, this, [this, workspace = id] { switchTo(workspace); });
    }
    m_hidesPanels->setCheckable(true);
    m_hidesPanels->setShortcut(Qt::CTRL | Qt::Key_Space);
    m_hidesPanels->setToolTip("Give the whole window to the map or the graph (Ctrl+Space)");
    connect(m_hidesPanels, &QAction::toggled, this, &Workspaces::hidePanels);
}

void Workspaces::hidePanels(bool hides)
{
    if (!hides) {
        m_window.restoreState(std::exchange(m_hiddenLayout, {}));
        return;
    }
    m_hiddenLayout = m_window.saveState();
    for (QDockWidget* dock : m_docks)
        dock->hide();
}

/// A tab already names its panel, so a title bar under it would say the same again.
void Workspaces::titleLoneDocks()
{
    for (QDockWidget* dock : m_docks) {
        const bool isTabbed = !m_window.tabifiedDockWidgets(dock).isEmpty() ||
                              (dock->isHidden() && dock->widget() != m_parts.outline);
        if (QWidget* blank = dock->titleBarWidget(); isTabbed != (blank != nullptr)) {
            dock->setTitleBarWidget(isTabbed ? new QWidget(dock) : nullptr);
            delete blank;
        }
    }
}

void Workspaces::spreadOut()
{
    m_hidesPanels->setChecked(false);
    arrangeByDefault();
    m_window.addDockWidget(Qt::LeftDockWidgetArea, dockOf(m_parts.inspector), Qt::Vertical);
    m_window.addDockWidget(Qt::RightDockWidgetArea, dockOf(m_parts.why), Qt::Vertical);
    dockOf(m_parts.search)->raise();
    m_window.resizeDocks({dockOf(m_parts.outline), dockOf(m_parts.inspector)}, {1, 2}, Qt::Vertical);
    m_window.resizeDocks({dockOf(m_parts.search), dockOf(m_parts.why)}, {2, 3}, Qt::Vertical);
    titleLoneDocks();
}

QList<QAction*> Workspaces::actions() const
{
    return m_actions->actions();
}

QList<QAction*> Workspaces::dockToggles() const
{
    QList<QAction*> toggles;
    for (const QDockWidget* dock : m_docks)
        toggles.append(dock->toggleViewAction());
    return toggles;
}

void Workspaces::switchTo(Id workspace)
{
    if (workspace == m_current)
        return;
    remember();
    m_current = workspace;
    arrange(true);
}

void Workspaces::resetCurrent()
{
    arrange(false);
}

void Workspaces::arrange(bool usesRemembered)
{
    m_hidesPanels->setChecked(false);
    const QSettings settings;
    actions().at(m_current)->setChecked(true);
    m_parts.map->setVisible(m_current != BehaviorSpace);
    m_parts.graph->setVisible(m_current != LevelSpace);
    if (const QByteArray layout = settings.value(settingOf(m_current, "docks")).toByteArray();
        usesRemembered && m_window.restoreState(layout))
        placeDocksNewTo(layout);
    else
        arrangeByDefault();
    if (!usesRemembered ||
        !m_views->restoreState(settings.value(settingOf(m_current, "views")).toByteArray()))
        m_views->setSizes({5500, 4500});
    titleLoneDocks();
    (m_current == BehaviorSpace ? m_parts.graph : m_parts.map)->setFocus();
}

/// A layout from an earlier release lacks some docks, and Qt would stack those anywhere.
void Workspaces::placeDocksNewTo(const QByteArray& layout)
{
    for (QDockWidget* dock : m_docks) {
        QByteArray name;
        QDataStream stream(&name, QIODevice::WriteOnly);
        stream << dock->objectName();
        if (layout.contains(name))
            continue;
        QDockWidget* beside =
            dockOf(dock->widget() == m_parts.tests || dock->widget() == m_parts.playtest ? m_parts.timeline
                                                                                         : m_parts.inspector);
        m_window.tabifyDockWidget(beside, dock);
        dock->show();
        beside->raise();
    }
}

void Workspaces::arrangeByDefault()
{
    const auto stack = [this](Qt::DockWidgetArea area, std::initializer_list<QWidget*> panels,
                              QWidget* front) {
        for (QWidget* panel : panels) {
            dockOf(panel)->setFloating(false);
            m_window.addDockWidget(area, dockOf(panel));
            if (panel != *panels.begin())
                m_window.tabifyDockWidget(dockOf(*panels.begin()), dockOf(panel));
            dockOf(panel)->show();
        }
        dockOf(front)->raise();
    };
    stack(Qt::LeftDockWidgetArea, {m_parts.outline}, m_parts.outline);
    stack(Qt::RightDockWidgetArea,
          {m_parts.inspector, m_parts.why, m_parts.search, m_parts.navmesh, m_parts.watches, m_parts.trying},
          m_parts.inspector);
    stack(Qt::BottomDockWidgetArea,
          {m_parts.timeline, m_parts.tests, m_parts.playtest, m_parts.problems, m_parts.log, m_parts.tuning},
          m_current == BehaviorSpace ? m_parts.problems : m_parts.timeline);
    m_window.resizeDocks({dockOf(m_parts.outline), dockOf(m_parts.inspector)}, {170, 330}, Qt::Horizontal);
    m_window.resizeDocks({dockOf(m_parts.timeline)}, {m_current == DebugSpace ? 215 : 145}, Qt::Vertical);
}

void Workspaces::reveal(QWidget* part)
{
    if (QDockWidget* dock = dockOf(part)) {
        m_hidesPanels->setChecked(false);
        dock->show();
        dock->raise();
    } else if (part->isHidden()) {
        switchTo(part == m_parts.map ? LevelSpace : BehaviorSpace);
    }
}

void Workspaces::makeRoomFor(QWidget* panel, int height)
{
    if (QDockWidget* dock = dockOf(panel); dock->height() < height)
        m_window.resizeDocks({dock}, {height}, Qt::Vertical);
}

void Workspaces::setTitle(QWidget* panel, const QString& title)
{
    dockOf(panel)->setWindowTitle(title);
}

void Workspaces::restore()
{
    const QSettings settings;
    if (!m_window.restoreGeometry(settings.value("geometry").toByteArray())) {
        m_window.resize(m_window.screen()->availableSize().boundedTo({1600, 1000}));
        m_window.setWindowState(Qt::WindowMaximized);
    }
    m_current = static_cast<Id>(std::clamp<int>(settings.value("workspace").toInt(), LevelSpace, DebugSpace));
    arrangeByDefault();
    arrange(true);
}

void Workspaces::remember() const
{
    QSettings settings;
    settings.setValue("geometry", m_window.saveGeometry());
    settings.setValue("workspace", m_current);
    settings.setValue(settingOf(m_current, "docks"),
                      m_hiddenLayout.isEmpty() ? m_window.saveState() : m_hiddenLayout);
    settings.setValue(settingOf(m_current, "views"), m_views->saveState());
}

} // namespace waywright
