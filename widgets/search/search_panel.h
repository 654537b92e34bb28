#pragma once

#include <QWidget>

class QComboBox;
class QDoubleSpinBox;
class QLabel;
class QLayout;
class QSlider;
class QToolButton;

namespace waywright {

class Document;
class NodeTable;
class SearchSession;

/// The path debugger's controls, its two lists, and the sentence on what the step did.
class SearchPanel : public QWidget {
public:
    SearchPanel(Document& document, SearchSession& session, QWidget* parent = nullptr);

private:
    QLayout* buildSettings();
    QLayout* buildTransport();
    static QLayout* buildLegend();
    void applySettings();
    void listAgents();
    void refresh();
    [[nodiscard]] QString summary() const;

    Document& m_document;
    SearchSession& m_session;
    QComboBox* m_algorithm;
    QComboBox* m_heuristic;
    QDoubleSpinBox* m_weight;
    QComboBox* m_agent;
    QLabel* m_summary;
    QWidget* m_stepping;
    QToolButton* m_play = nullptr;
    QSlider* m_scrubber;
    QLabel* m_stepNumber;
    QLabel* m_sentence;
    QLabel* m_openTitle;
    QLabel* m_closedTitle;
    NodeTable* m_open;
    NodeTable* m_closed;
};

} // namespace waywright
