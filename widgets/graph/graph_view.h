#pragma once

#include "widgets/graph/graph_canvas.h"

class QComboBox;
class QLabel;

namespace waywright {

class RunController;

/// The behavior graph with its tool bar. During a run it lights the states of the NPC in focus.
class GraphView : public QWidget {
public:
    GraphView(Document& document, RunController& runs, QWidget* parent = nullptr);

    [[nodiscard]] GraphEditor& editor() const { return *m_editor; }
    [[nodiscard]] GraphCanvas& canvas() const { return *m_canvas; }

    /// Those of its tool bar, for the Behavior menu.
    [[nodiscard]] const QList<QAction*>& commands() const { return m_commands; }

private:
    void listBehaviors();
    void showActivity();

    Document& m_document;
    RunController& m_runs;
    GraphEditor* m_editor;
    GraphCanvas* m_canvas;
    QComboBox* m_behaviors;
    QLabel* m_watching;
    QList<QAction*> m_commands;
};

} // namespace waywright
