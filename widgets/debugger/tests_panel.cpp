#include "widgets/debugger/tests_panel.h"

#include "core/base/text.h"
#include "core/level/runs_alike.h"
#include "widgets/theme/theme.h"
#include "widgets/timeline/run_controller.h"

#include <QHeaderView>
#include <QLabel>
#include <QSpinBox>
#include <QToolBar>
#include <QTreeWidget>
#include <QVBoxLayout>

namespace waywright {

TestsPanel::TestsPanel(Document& document, RunController& runs, QWidget* parent)
    : QWidget(parent), m_document(document), m_runs(runs), m_seeds(new QSpinBox),
      m_summary(makeLabel({}, "quiet")), m_tree(new QTreeWidget), m_job(document.jobs())
{
    auto* bar = new QToolBar;
    bar->setIconSize({16, 16});
    bar->setProperty("role", "slim");
    bar->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    bar->addAction(themedIcon("play"), "Run All", this, &TestsPanel::runAll);
    m_seeds->setRange(0, Scenario::mostSeeds);
    m_seeds->setSpecialValueText("Own seeds");
    m_seeds->setSuffix(" seeds");
    m_seeds->setToolTip("How many seeds to run each scenario with");
    bar->addWidget(m_seeds);
    m_summary->setObjectName("testSummary");
    m_summary->setIndent(8);
    m_summary->setMinimumWidth(1);
    m_summary->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    bar->addWidget(m_summary);
    m_tree->setObjectName("tests");
    m_tree->setColumnCount(2);
    m_tree->setHeaderHidden(true);
    m_tree->setExpandsOnDoubleClick(false);
    m_tree->setIndentation(14);
    m_tree->header()->setSectionResizeMode(0, QHeaderView::ResizeToContents);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(bar);
    layout->addWidget(m_tree, 1);

    connect(m_tree, &QTreeWidget::itemActivated, this,
            [this](const QTreeWidgetItem* item) { std::function(m_activations.at(item))(); });
    connect(&document, &Document::opened, this, [this] {
        m_job.abandon();
        m_report.reset();
    });
    connect(&document, &Document::projectChanged, this, &TestsPanel::refresh);
    connect(&document.jobs(), &JobList::failed, this, &TestsPanel::refresh);
}

void TestsPanel::runAll()
{
    run({.seeds = m_seeds->value() > 0 ? std::optional(m_seeds->value()) : std::nullopt});
}

void TestsPanel::runAndOpen(const std::string& scenario, std::optional<std::uint64_t> seed,
                            std::optional<std::int64_t> tick)
{
    run({.scenarios = {scenario}, .seed = seed, .seeds = seed ? std::optional(1) : std::nullopt},
        [this, scenario, seed, tick](const TestReport& report) {
            const ScenarioResult& result = report.results.front();
            if (const ScenarioRun* failed = result.firstFailedRun())
                open(scenario, failed->seed, failed->failures.front(), tick);
            else if (!result.runs.empty())
                open(scenario, result.runs.front().seed, std::nullopt, tick);
            else if (m_document.project().findLevel(result.scenario->level.text) != nullptr)
                open(scenario, seed.value_or(result.scenario->seed), std::nullopt, tick);
        });
}

void TestsPanel::run(const TestOptions& options, const std::function<void(const TestReport&)>& then)
{
    m_summary->setText("Running…");
    m_job.start(
        "Testing",
        [project = m_document.project(), options, navigators = m_document.navigators(),
         ground = m_document.files().checkGround()](Progress& progress) {
            return ground.and_then([&] { return runTests(project, options, *navigators, &progress); });
        },
        [this, then, tested = m_document.project()](const Result<TestReport>& report) {
            m_report = report ? std::optional(*report) : std::nullopt;
            m_tested = tested;
            refresh();
            if (!report)
                m_summary->setText("Not run: " + qt(report.error().message));
            else if (then)
                then(*report);
        });
}

void TestsPanel::open(const std::string& scenario, std::uint64_t seed, const std::optional<Failure>& failure,
                      std::optional<std::int64_t> tick)
{
    const Scenario* found = m_document.project().findScenario(scenario);
    if (found == nullptr || m_document.project().findLevel(found->level.text) == nullptr)
        return;
    std::optional<RunController::Flag> flag;
    if (failure)
        flag = {failure->tick, qt("Expected: " + failure->expected + ". Actual: " + failure->actual)};
    m_runs.open(*found, seed, tick.value_or(failure ? failure->tick : 0), flag);
    if (failure)
        m_document.select({Subject::Kind::Spawn, m_document.focus().level, failure->npc});
    Q_EMIT runOpened();
}

QTreeWidgetItem* TestsPanel::addRow(QTreeWidgetItem* parent, const QStringList& texts,
                                    std::function<void()> activate)
{
    auto* row = new QTreeWidgetItem(parent, texts);
    row->setToolTip(1, "<p>" + texts.value(1).toHtmlEscaped().replace('\n', "<br>"));
    m_activations[row] = std::move(activate);
    return row;
}

void TestsPanel::listResult(QTreeWidgetItem* row, const ScenarioResult& result)
{
    constexpr int mostRows = 50;
    const std::string name = result.scenario->name;
    row->setIcon(0, themedIcon(result.passed() ? "passed" : "error"));
    const std::string seeds = counted(result.runs.size(), "seed");
    row->setText(1,
                 qt(!result.faults.empty() ? "Cannot run"
                    : result.passed()      ? "Passed on " + seeds
                                      : "Failed on " + std::to_string(result.failedRuns()) + " of " + seeds));
    for (const Error& fault : result.faults)
        addRow(row, {"mistake", asSentence(fault.message)}, [this, name] {
            m_document.select({Subject::Kind::Scenario, {}, name});
        });
    for (const ScenarioRun& run : result.runs) {
        for (const Failure& failure : run.failures) {
            if (row->childCount() < mostRows)
                addRow(row,
                       {QString("seed %1, tick %2").arg(run.seed).arg(failure.tick),
                        qt("Expected: " + failure.expected + "\nActual: " + failure.actual)},
                       [this, name, seed = run.seed, failure] { open(name, seed, failure); });
        }
    }
    row->setExpanded(true);
}

void TestsPanel::refresh()
{
    const Project& project = m_document.project();
    m_tree->clear();
    m_activations.clear();
    const std::vector<ScenarioResult> none;
    const std::vector<ScenarioResult>& results = m_report ? m_report->results : none;
    int failures = 0;
    for (const auto& [name, scenario] : project.scenarios) {
        const auto result =
            std::ranges::find(results, name, [](const ScenarioResult& each) { return each.scenario->name; });
        const ScenarioRun* failed = result != results.end() ? result->firstFailedRun() : nullptr;
        QTreeWidgetItem* row =
            addRow(nullptr, {qt(name) + "  ", qt(scenario->note)},
                   [this, named = name, seed = failed != nullptr ? failed->seed : scenario->seed,
                    failure = failed != nullptr ? std::optional(failed->failures.front()) : std::nullopt] {
                       open(named, seed, failure);
                   });
        row->setIcon(0, themedIcon("scenario"));
        m_tree->insertTopLevelItem(
            result != results.end() && !result->passed() ? failures++ : m_tree->topLevelItemCount(), row);
        if (result != results.end())
            listResult(row, *result);
    }
    if (!m_report) {
        m_summary->setText(project.scenarios.empty()
                               ? "No scenarios yet. Play a run, then choose Debug > Keep as Test."
                               : "Double-click a scenario to watch it.");
        return;
    }
    m_summary->setText(QString("%1%2 passed, %3 failed; %4")
                           .arg(project.scenarios == m_tested.scenarios && runsAlike(project, m_tested)
                                    ? ""
                                    : "Before the last edit: ")
                           .arg(m_report->passed())
                           .arg(m_report->failed())
                           .arg(qt(m_report->describeCoverage())));
    if (m_report->unreached.empty())
        return;
    QTreeWidgetItem* unreached =
        addRow(m_tree->invisibleRootItem(), {"Not reached", "States and transitions that no scenario got to"},
               [] {});
    for (const Unreached& part : m_report->unreached) {
        addRow(unreached, {qt(part.subject.owner), qt(part.title)}, [this, subject = part.subject] {
            m_document.select(subject);
            Q_EMIT subjectOpened();
        });
    }
    unreached->setExpanded(true);
}

} // namespace waywright
