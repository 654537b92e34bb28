#include "widgets/debugger/playtest_panel.h"

#include "core/base/named.h"
#include "core/base/text.h"
#include "widgets/debugger/playtest_form.h"
#include "widgets/debugger/sweep_chart.h"
#include "widgets/map/playtest_overlay.h"
#include "widgets/playtest/playtest_session.h"
#include "widgets/theme/theme.h"
#include "widgets/timeline/run_controller.h"

#include <QHeaderView>
#include <QLabel>
#include <QProgressBar>
#include <QScrollArea>
#include <QToolBar>
#include <QTreeWidget>
#include <QVBoxLayout>

namespace waywright {

PlaytestPanel::PlaytestPanel(Document& document, RunController& runs, PlaytestSession& session,
                             QWidget* parent)
    : QWidget(parent), m_document(document), m_runs(runs), m_session(session),
      m_form(new PlaytestForm(document)), m_summary(makeLabel({}, "")), m_progress(new QProgressBar),
      m_tree(new QTreeWidget), m_chart(new SweepChart)
{
    auto* scroll = new QScrollArea;
    scroll->setWidget(m_form);
    scroll->setWidgetResizable(true);
    scroll->setFrameShape(QFrame::NoFrame);
    scroll->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    scroll->setFixedWidth(fontMetrics().averageCharWidth() * 52);
    m_summary->setObjectName("playtestSummary");
    m_summary->setWordWrap(true);
    m_summary->setContentsMargins(8, 4, 8, 4);
    m_summary->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_summary->setMaximumHeight(fontMetrics().lineSpacing() * 4 + 8);
    m_summary->setAlignment(Qt::AlignTop);
    m_progress->setTextVisible(false);
    m_progress->setFixedHeight(4);
    m_tree->setObjectName("finds");
    m_tree->setColumnCount(2);
    m_tree->setHeaderHidden(true);
    m_tree->setRootIsDecorated(false);
    m_tree->setMinimumHeight(30);
    m_tree->header()->setSectionResizeMode(0, QHeaderView::ResizeToContents);

    auto* answer = new QVBoxLayout;
    answer->addWidget(buildBar());
    answer->addWidget(m_progress);
    answer->addWidget(m_summary);
    answer->addWidget(m_tree, 1);
    answer->addWidget(m_chart, 1);
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(scroll);
    layout->addLayout(answer, 1);

    connect(m_tree, &QTreeWidget::currentItemChanged, this, [this](QTreeWidgetItem* item) {
        const int row = m_tree->indexOfTopLevelItem(item);
        m_session.choose(row < std::ssize(m_session.answer().entries) ? row : -1);
        m_keep->setEnabled(m_session.chosen() >= 0);
    });
    connect(m_tree, &QTreeWidget::itemActivated, this, [this] {
        if (m_session.chosen() >= 0)
            open(Find(m_session.answer().entries[m_session.chosen()].find));
    });
    connect(m_chart, &SweepChart::picked, this, &PlaytestPanel::openPoint);
    connect(&session, &PlaytestSession::changed, this, &PlaytestPanel::refresh);
    connect(&document, &Document::projectChanged, this, &PlaytestPanel::refresh);
    refresh();
}

QToolBar* PlaytestPanel::buildBar()
{
    auto* bar = new QToolBar;
    bar->setIconSize({16, 16});
    bar->setProperty("role", "slim");
    bar->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    m_start = bar->addAction(themedIcon("play"), "Start Playtest", this, &PlaytestPanel::ask);
    m_cancel = bar->addAction(themedIcon("stop"), "Cancel Playtest", &m_session, &PlaytestSession::cancel);
    m_again = bar->addAction(themedIcon("redo"), "Ask Again", this, &PlaytestPanel::askAgain);
    m_keep = bar->addAction(themedIcon("scenario"), "Keep as Scenario", this, &PlaytestPanel::keepChosen);
    bar->addSeparator();
    using Shown = PlaytestSession::Shown;
    for (const auto& [name, tip, part] :
         {std::tuple("Tried", "Show where the search has been", &Shown::visited),
          {"Caught", "Show where its player was caught", &Shown::caught},
          {"Routes", "Show the route of each find", &Shown::routes}}) {
        QAction* toggle = bar->addAction(name);
        toggle->setToolTip(tip);
        toggle->setCheckable(true);
        toggle->setChecked(true);
        connect(toggle, &QAction::toggled, &m_session,
                [this, shown = part](bool isOn) { m_session.show(shown, isOn); });
    }
    return bar;
}

void PlaytestPanel::ask()
{
    const std::optional<Inquiry> inquiry = m_form->inquiry();
    if (!inquiry) {
        Q_EMIT m_document.remarked("The question is not complete; see the form.");
        return;
    }
    const Scenario* own = m_document.project().findScenario(inquiry->scenario.name);
    m_startedFromScratch = own != nullptr && own->inputs != inquiry->scenario.inputs;
    m_session.ask(*inquiry);
}

void PlaytestPanel::askAgain()
{
    const Scenario* own = m_document.project().findScenario(m_session.inquiry()->scenario.name);
    m_session.askAgain(own == nullptr
                           ? std::nullopt
                           : std::optional(m_startedFromScratch ? withoutPlayersMoves(*own) : *own));
}

void PlaytestPanel::keepChosen()
{
    Scenario scenario = m_session.answer().entries.at(m_session.chosen()).find.scenario;
    scenario.name = unusedName(faultInFileName(scenario.name) ? "playtest" : scenario.name,
                               keysOf(m_document.project().scenarios));
    scenario.origin = {};
    m_document.edit("Keep as Scenario", [&](Project& project) { project.put(scenario); });
    Q_EMIT kept(qt(scenario.name));
}

void PlaytestPanel::open(const Find& find, const QString& opening,
                         std::function<Result<Project>(Project)> variation)
{
    if (m_document.project().findLevel(find.scenario.level.text) == nullptr)
        return;
    const QString text = (m_session.isStale() ? "Before the last edit: " : "") + opening + qt(find.summary);
    m_runs.open(find.scenario, find.scenario.seed, find.tick,
                RunController::Flag{find.tick, asSentence(text.toStdString())}, std::move(variation));
    m_document.select({Subject::Kind::Spawn, m_document.focus().level, find.npc});
    Q_EMIT runOpened();
}

void PlaytestPanel::openPoint(const SweepPoint& point)
{
    const Inquiry& inquiry = *m_session.inquiry();
    if (!point.find) {
        Q_EMIT m_document.remarked("Nothing was found with " + describeValues(point, inquiry.sweep) +
                                   ", so there is no run to open.");
        return;
    }
    open(*point.find, "with " + describeValues(point, inquiry.sweep) + ": ",
         [level = inquiry.scenario.level.text, variables = inquiry.sweep.variables, values = point.values](
             Project project) { return withValues(std::move(project), level, variables, values); });
}

void PlaytestPanel::refresh()
{
    const std::optional<Inquiry>& inquiry = m_session.inquiry();
    const InquiryAnswer& answer = m_session.answer();
    const bool isBusy = m_session.isBusy();
    m_start->setVisible(!isBusy);
    m_cancel->setVisible(isBusy);
    m_again->setEnabled(inquiry && !isBusy);
    m_progress->setVisible(isBusy);
    m_progress->setValue(static_cast<int>(100 * std::max(m_session.fraction(), 0.0)));
    const QString summary = qt(answer.summary + (answer.change.empty() ? "" : " " + answer.change));
    m_summary->setText(
        !inquiry ? "Choose a question, and start. The playtester then searches what a player could do."
        : isBusy ? QString("Playtesting… It has been to %1 places.").arg(answer.tracks.visited.size())
                 : (m_session.isStale() ? "Before the last edit: " : "") + summary);
    m_summary->setToolTip("<p>" + summary.toHtmlEscaped().replace('\n', "<br>"));
    const bool isSweep = inquiry && inquiry->kind == Inquiry::Kind::Sweep;
    m_tree->setVisible(!isSweep);
    m_chart->setVisible(isSweep);
    m_chart->present(answer.sweep, isSweep ? inquiry->sweep : SweepOptions());
    listEntries();
    m_keep->setEnabled(m_session.chosen() >= 0);
}

void PlaytestPanel::listEntries()
{
    using enum InquiryAnswer::Entry::Tone;
    const InquiryAnswer& answer = m_session.answer();
    // Entries only come at the end, so those that are listed keep their selection.
    if (m_tree->topLevelItemCount() > std::ssize(answer.entries) + std::ssize(answer.untaken))
        m_tree->clear();
    for (std::size_t row = m_tree->topLevelItemCount(); row < answer.entries.size() + answer.untaken.size();
         ++row) {
        auto* item = new QTreeWidgetItem(m_tree);
        if (row >= answer.entries.size()) {
            item->setText(0, "Never taken");
            item->setText(1, qt(answer.untaken[row - answer.entries.size()]));
            item->setDisabled(true);
            continue;
        }
        const InquiryAnswer::Entry& entry = answer.entries[row];
        item->setIcon(0, entry.tone == Good ? swatchIcon(colorOfRoute(row))
                                            : themedIcon(entry.tone == Bad ? "error" : "scenario"));
        item->setText(0, (entry.tone == Example ? "Example" : qt(entry.title)) + "  ");
        item->setText(1, entry.tone == Example ? qt(entry.title) : asSentence(entry.find.summary));
        item->setToolTip(1, "<p>" + item->text(1).toHtmlEscaped() + "<br>Double-click to open the run.");
    }
}

} // namespace waywright
