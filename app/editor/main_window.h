#pragma once

#include "app/editor/debug_commands.h"
#include "app/editor/file_commands.h"
#include "app/editor/live_link.h"
#include "widgets/navmesh/mesh_session.h"
#include "widgets/playtest/playtest_session.h"
#include "widgets/queries/query_session.h"
#include "widgets/search/search_session.h"
#include "widgets/timeline/insights.h"

#include <QMainWindow>

class QLabel;

namespace waywright {

class GraphView;
class Inspector;
class MapView;
class NavmeshPanel;
class Outline;
class PlaytestPanel;
class ProblemsPanel;
class SearchPanel;
class SliceControl;
class TestsPanel;
class TimelinePanel;
class TryPanel;
class WatchPanel;
class WhyPanel;
class Workspaces;

/// Owns the document and its views, and passes word between them.
class MainWindow : public QMainWindow {
public:
    MainWindow();
    ~MainWindow() override;

    [[nodiscard]] Document& document() { return m_document; }
    [[nodiscard]] RunController& runs() { return m_runs; }
    [[nodiscard]] SearchSession& search() { return m_search; }
    [[nodiscard]] QuerySession& query() { return m_query; }
    [[nodiscard]] MeshSession& mesh() { return m_mesh; }
    [[nodiscard]] PlaytestSession& playtest() { return m_playtest; }
    [[nodiscard]] NavmeshPanel& navmesh() const { return *m_navmesh; }
    [[nodiscard]] FileCommands& files() { return m_files; }
    [[nodiscard]] Insights& insights() { return m_insights; }
    [[nodiscard]] DebugCommands& debugging() { return m_debugging; }
    [[nodiscard]] LiveLink& link() { return m_link; }
    [[nodiscard]] TimelinePanel& timeline() const { return *m_timeline; }
    [[nodiscard]] WatchPanel& watches() const { return *m_watches; }
    [[nodiscard]] TestsPanel& tests() const { return *m_tests; }
    [[nodiscard]] MapView& map() const { return *m_map; }
    [[nodiscard]] SliceControl& slice() const { return *m_slice; }
    [[nodiscard]] GraphView& graph() const { return *m_graph; }
    [[nodiscard]] Outline& outline() const { return *m_outline; }
    [[nodiscard]] Inspector& inspector() const { return *m_inspector; }
    [[nodiscard]] Workspaces& workspaces() const { return *m_workspaces; }

    /// Switches to the view that has the selection, if that is hidden.
    void showSelection();
    /// The same, and brings it into view.
    void goToSelection();
    /// Of the manual: that for the panel under the mouse, or else the one with the focus.
    [[nodiscard]] QString pageOfPanelInHand() const;
    /// Brings the timeline and the Why panel to the front.
    void showRun();
    /// Brings the Navmesh panel to the front, or if it is there already, the inspector.
    void toggleNavmesh();
    void showPlaytest();
    /// Adds a level, behavior, material or agent, and lets the designer name it.
    void create(Subject::Kind kind);
    void frameSelection();
    void renameSelection();
    void escape();

protected:
    void closeEvent(QCloseEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void buildStatusBar();
    void connectViews();
    void connectDebugger();
    void connectNavmesh();
    void connectPlaytest();
    void showSearchBetween(const glm::dvec3& from, const glm::dvec3& to);
    void revealWatched();
    void revealQuery();
    void openRequest(const Happening& happening);
    void remark(const QString& text);
    void reportFailedJob(const QString& title, const QString& cause);
    void refreshTitles();
    void refreshHint();

    Document m_document;
    RunController m_runs{m_document};
    SearchSession m_search{m_document};
    QuerySession m_query{m_document, m_runs};
    MeshSession m_mesh{m_document};
    PlaytestSession m_playtest{m_document};
    Insights m_insights{m_document, m_runs};
    DebugCommands m_debugging{*this};
    FileCommands m_files{m_document, this, std::bind_front(&DebugCommands::resume, &m_debugging)};
    LiveLink m_link{*this};
    MapView* m_map;
    SliceControl* m_slice;
    TryPanel* m_trying;
    GraphView* m_graph;
    Outline* m_outline;
    Inspector* m_inspector;
    SearchPanel* m_searchPanel;
    ProblemsPanel* m_problems;
    TimelinePanel* m_timeline;
    WhyPanel* m_why;
    WatchPanel* m_watches;
    TestsPanel* m_tests;
    NavmeshPanel* m_navmesh;
    PlaytestPanel* m_playtestPanel;
    Workspaces* m_workspaces;
    QLabel* m_hint;
    QString m_remark;
    QTimer m_remarkTimer;
    QStringList m_failedJobs; ///< The titles of those that a dialog has told of.
};

} // namespace waywright
