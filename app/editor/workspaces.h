#pragma once

#include <QList>
#include <QObject>

class QAction;
class QActionGroup;
class QDockWidget;
class QMainWindow;
class QSplitter;

namespace waywright {

/// Three arrangements of the same views and docks. Each remembers how the designer left it.
class Workspaces : public QObject {
public:
    enum Id { LevelSpace, BehaviorSpace, DebugSpace };

    struct Parts {
        QWidget* map;
        QWidget* graph;
        QWidget* outline;
        QWidget* inspector;
        QWidget* search;
        QWidget* timeline;
        QWidget* problems;
        QWidget* log;
        QWidget* trying;
        QWidget* tuning;
        QWidget* why;
        QWidget* watches;
        QWidget* tests;
        QWidget* navmesh;
        QWidget* playtest;
    };

    Workspaces(QMainWindow& window, const Parts& parts);

    [[nodiscard]] Id current() const { return m_current; }
    [[nodiscard]] QList<QAction*> actions() const;
    [[nodiscard]] QList<QAction*> dockToggles() const;
    /// Gives the whole window to the views, until a panel is wanted.
    [[nodiscard]] QAction* panelsHider() const { return m_hidesPanels; }
    void switchTo(Id workspace);
    void resetCurrent();
    /// Gives Why, Path and the inspector each a place of its own.
    void spreadOut();

    /// Brings a panel to the front, or switches to a workspace that has the view.
    void reveal(QWidget* part);
    /// Makes a panel's dock at least so high.
    void makeRoomFor(QWidget* panel, int height);
    static void setTitle(QWidget* panel, const QString& title);

    void restore();
    void remember() const;

private:
    void arrange(bool usesRemembered);
    void arrangeByDefault();
    void hidePanels(bool hides);
    void titleLoneDocks();
    void placeDocksNewTo(const QByteArray& layout);

    QMainWindow& m_window;
    Parts m_parts;
    QSplitter* m_views;
    QList<QDockWidget*> m_docks;
    QActionGroup* m_actions;
    QAction* m_hidesPanels;
    QByteArray m_hiddenLayout; ///< Empty while the panels are shown.
    Id m_current = LevelSpace;
};

} // namespace waywright
