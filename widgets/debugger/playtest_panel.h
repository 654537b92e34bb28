#pragma once

#include "core/playtest/inquiry.h"

#include <QWidget>

class QLabel;
class QProgressBar;
class QToolBar;
class QTreeWidget;

namespace waywright {

class Document;
class PlaytestForm;
class PlaytestSession;
class RunController;
class SweepChart;

/// Asks the playtester a question, and lists or charts its answer.
class PlaytestPanel : public QWidget {
    Q_OBJECT

public:
    PlaytestPanel(Document& document, RunController& runs, PlaytestSession& session,
                  QWidget* parent = nullptr);

Q_SIGNALS:
    void runOpened();
    /// A scenario has been added to the project.
    void kept(const QString& name);

private:
    QToolBar* buildBar();
    void ask();
    void askAgain();
    void keepChosen();
    void open(const Find& find, const QString& opening = {},
              std::function<Result<Project>(Project)> variation = {});
    void openPoint(const SweepPoint& point);
    void refresh();
    void listEntries();

    Document& m_document;
    RunController& m_runs;
    PlaytestSession& m_session;
    PlaytestForm* m_form;
    QLabel* m_summary;
    QProgressBar* m_progress;
    QTreeWidget* m_tree;
    SweepChart* m_chart;
    QAction* m_start = nullptr;
    QAction* m_cancel = nullptr;
    QAction* m_again = nullptr;
    QAction* m_keep = nullptr;
    bool m_startedFromScratch = false;
};

} // namespace waywright
