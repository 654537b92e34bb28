#pragma once

#include <QObject>

class QAction;
class QLabel;
class QToolBar;

namespace waywright {

class RunController;
class SearchSession;
class ToolBox;

/// Play, step and stop. They drive the search while the Find Path tool has one, and otherwise the NPCs.
class Transport : public QObject {
public:
    Transport(RunController& runs, SearchSession& search, const ToolBox& tools, QObject* parent);

    [[nodiscard]] QList<QAction*> actions() const { return {m_play, m_stepBack, m_step, m_stop}; }
    void addTo(QToolBar& bar);

private:
    [[nodiscard]] bool drivesSearch() const;
    void stepBy(int steps);
    void refresh();

    RunController& m_runs;
    SearchSession& m_search;
    const ToolBox& m_tools;
    QAction* m_play;
    QAction* m_stepBack;
    QAction* m_step;
    QAction* m_stop;
    QLabel* m_position;
};

} // namespace waywright
