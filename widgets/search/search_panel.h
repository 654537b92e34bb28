#pragma once

#include <QWidget>

class QLabel;
class QLayout;
class QSlider;
class QToolButton;

namespace waywright {

class Document;
class NodeTable;
class SearchSession;
class SettingsRow;

/// The path debugger's controls, its two lists, and the sentence on what the step did.
class SearchPanel : public QWidget {
public:
    SearchPanel(Document& document, SearchSession& session, QWidget* parent = nullptr);

private:
    QLayout* buildTransport();
    static QLayout* buildLegend();

    void refresh();

    SearchSession& m_session;
    SettingsRow* m_settings;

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
