#pragma once

#include "core/debugger/scenarios/test_report.h"
#include "widgets/document/jobs.h"

#include <QWidget>

class QLabel;
class QSpinBox;
class QTreeWidget;
class QTreeWidgetItem;

namespace waywright {

class Document;
class RunController;

/// Runs the project's scenarios, and lists what failed and what they never reached.
class TestsPanel : public QWidget {
    Q_OBJECT

public:
    TestsPanel(Document& document, RunController& runs, QWidget* parent = nullptr);

    void runAll();

    /// Runs one, and opens it at `tick`; without one, at its first failure or else its start.
    void runAndOpen(const std::string& scenario, std::optional<std::uint64_t> seed,
                    std::optional<std::int64_t> tick);

Q_SIGNALS:
    void runOpened();

    /// A state, a transition or a scenario has been selected.
    void subjectOpened();

private:
    void run(const TestOptions& options, const std::function<void(const TestReport&)>& then = {});
    void open(const std::string& scenario, std::uint64_t seed, const std::optional<Failure>& failure,
              std::optional<std::int64_t> tick = {});
    void refresh();
    void listResult(QTreeWidgetItem* row, const ScenarioResult& result);
    QTreeWidgetItem* addRow(QTreeWidgetItem* parent, const QStringList& texts,
                            std::function<void()> activate);

    Document& m_document;
    RunController& m_runs;
    QSpinBox* m_seeds;
    QLabel* m_summary;
    QTreeWidget* m_tree;
    std::map<const QTreeWidgetItem*, std::function<void()>> m_activations;
    std::optional<TestReport> m_report;
    Project m_tested;
    JobSlot m_job;
};

} // namespace waywright
