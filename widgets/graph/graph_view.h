#pragma once

#include "widgets/graph/graph_canvas.h"

class QComboBox;
class QLabel;
class QToolBar;

namespace waywright {

class RunController;
class TryPanel;

/// The behavior graph with its tool bar. It lights the states of the trial, or else of the NPC in focus.
class GraphView : public QWidget {
public:
    GraphView(Document& document, RunController& runs, const TryPanel& trying, QWidget* parent = nullptr);

    [[nodiscard]] GraphEditor& editor() const { return *m_editor; }
    [[nodiscard]] GraphCanvas& canvas() const { return *m_canvas; }

    /// For the Behavior menu. They are enabled while the graph is shown.
    [[nodiscard]] const QList<QAction*>& commands() const { return m_commands; }

    /// Near enough to read it.
    void zoomTo(const std::string& state);

protected:
    bool event(QEvent* event) override;

private:
    void addCommands(QToolBar& bar);
    void offerNewStates();
    void find(bool skipsSelected);
    void askAndExport();
    void listBehaviors();
    void showActivity();

    Document& m_document;
    RunController& m_runs;
    const TryPanel& m_trying;
    GraphEditor* m_editor;
    GraphCanvas* m_canvas;
    QComboBox* m_behaviors;
    QLabel* m_watching;
    QLineEdit* m_find;
    QList<QAction*> m_commands;
};

} // namespace waywright
