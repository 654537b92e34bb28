#include "widgets/graph/graph_view.h"

#include "core/base/named.h"
#include "core/behavior/state_path.h"
#include "widgets/graph/diagram_export.h"
#include "widgets/panels/action_rows.h"
#include "widgets/panels/choice_popup.h"
#include "widgets/panels/try_panel.h"
#include "widgets/theme/theme.h"
#include "widgets/timeline/run_controller.h"

#include <QComboBox>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QToolBar>
#include <QVBoxLayout>

namespace waywright {

GraphView::GraphView(Document& document, RunController& runs, const TryPanel& trying, QWidget* parent)
    : QWidget(parent), m_document(document), m_runs(runs), m_trying(trying),
      m_editor(new GraphEditor(document, this)), m_canvas(new GraphCanvas(*m_editor, this)),
      m_behaviors(new QComboBox), m_watching(makeLabel({}, "quiet")), m_find(new QLineEdit)
{
    auto* bar = new QToolBar(this);
    bar->setIconSize({20, 20});
    m_behaviors->setToolTip("The behavior shown");
    m_behaviors->setMinimumContentsLength(8);
    m_behaviors->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    bar->addWidget(m_behaviors);
    addCommands(*bar);
    m_find->setPlaceholderText("Find");
    m_find->setMaximumWidth(84);
    bar->addWidget(m_find);
    connect(m_find, &QLineEdit::textEdited, this, [this] { find(false); });
    connect(m_find, &QLineEdit::returnPressed, this, [this] { find(true); });
    connect(&trying, &TryPanel::changed, this, &GraphView::showActivity);
    m_watching->setIndent(6);
    m_watching->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    m_watching->setMinimumWidth(1);
    bar->addWidget(m_watching);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(bar);
    layout->addWidget(m_canvas, 1);
    setFocusProxy(m_canvas);

    connect(m_behaviors, &QComboBox::textActivated, this, [this](const QString& name) {
        m_document.select({Subject::Kind::Behavior, name.toStdString()});
    });
    connect(&document, &Document::projectChanged, this, &GraphView::listBehaviors);
    connect(&document, &Document::behaviorChanged, this, &GraphView::listBehaviors);
    connect(&document, &Document::selectionChanged, this, &GraphView::showActivity);
    connect(&runs, &RunController::changed, this, &GraphView::showActivity);
}

bool GraphView::event(QEvent* event)
{
    if (event->type() == QEvent::Show || event->type() == QEvent::Hide) {
        for (QAction* command : m_commands)
            command->setEnabled(event->type() == QEvent::Show);
    }
    return QWidget::event(event);
}

void GraphView::listBehaviors()
{
    m_behaviors->clear();
    for (const std::string& name : keysOf(m_document.project().library.behaviors))
        m_behaviors->addItem(qt(name));
    m_behaviors->setCurrentText(qt(m_document.focus().behavior));
}

void GraphView::showActivity()
{
    const bool isTrying = m_trying.machine() != nullptr;
    const Machine* machine = isTrying ? m_trying.machine() : m_runs.watchedMachine();
    if (machine == nullptr || machine->program().name != m_document.focus().behavior) {
        m_watching->clear();
        m_canvas->setActivity({});
        return;
    }

    m_watching->setText(isTrying ? "Trying" : qt(m_document.focus().npc));
    m_watching->setToolTip("Whose active state is lit");
    m_canvas->setActivity(
        activityOf(*machine, isTrying ? m_trying.lastTransition() : m_runs.lastTransitionOfWatched()));
}

void GraphView::addCommands(QToolBar& bar)
{
    const auto add = [this](const QString& name, const QKeySequence& key, const std::function<void()>& act) {
        auto* action = new QAction(name, this);
        action->setShortcut(key);
        action->setEnabled(false);
        connect(action, &QAction::triggered, this, act);
        m_commands.append(action);
        return action;
    };
    const auto addButton = [&](QAction* action, const QString& icon) {
        action->setIcon(themedIcon(icon));
        bar.addAction(action);
    };
    addButton(add("Add State…", Qt::CTRL | Qt::Key_Space, [this] { offerNewStates(); }), "add");
    addButton(add("Arrange States", {}, [this] { m_editor->arrange(); }), "arrange");
    addButton(add("Fit Graph", {}, [this] { m_canvas->fit(); }), "frame");
    add("Find in Graph", QKeySequence::Find, [this] {
        m_find->setFocus();
        m_find->selectAll();
    });
    add("Copy States", QKeySequence::Copy, [this] { m_editor->copy(); });
    add("Cut States", QKeySequence::Cut, [this] {
        m_editor->copy();
        m_editor->removeChosen();
    });
    add("Paste States", QKeySequence::Paste, [this] {
        const auto [parent, point] = m_canvas->insertionPlace();
        m_editor->paste(parent, point);
    });
    add("Export Graph as Picture…", {}, [this] { askAndExport(); });
}

void GraphView::offerNewStates()
{
    const auto [parent, point] = m_canvas->insertionPlace();
    Choices choices{{"state", "An empty state."}, {"final state", "The NPC does nothing more after it."}};
    for (const auto& [name, shared] : m_document.project().library.states)
        choices.emplace_back("use " + qt(name), "From the library. " + qt(shared->state.note));
    for (const ActionSpec& action : m_document.vocabulary().actions) {
        if (!action.name.empty())
            choices.emplace_back("do " + qt(action.name), qt(action.summary));
    }
    const auto choose = [this, group = parent, at = point](const std::string& choice) {
        const std::string subject = choice.substr(choice.find(' ') + 1);
        State state{.name = faultInStateName(subject) ? "state" : subject,
                    .isFinal = choice == "final state"};
        if (choice.starts_with("use "))
            state.use.text = subject;
        else if (choice.starts_with("do "))
            state.execute = {freshAction(subject, m_document)};
        m_canvas->addState(group, at, state);
    };
    popUpChoices(m_canvas->underMouse() ? QCursor::pos() : m_canvas->mapToGlobal(QPoint(8, 8)), choices,
                 choose, this);
}

void GraphView::find(bool skipsSelected)
{
    if (m_find->text().isEmpty() || m_document.resolvedBehavior() == nullptr)
        return;
    std::vector<std::string> matches;
    forEachState(m_document.resolvedBehavior()->global, [&](const State& state, const std::string& path) {
        std::string text = state.name + '\n' + state.note;
        forEachExpression(state, [&](const Phrase& phrase) { text += '\n' + phrase.text; });
        forEachActionList(state, [&](std::string_view, const Actions& actions) {
            text += '\n' + joined(namesOf(actions), "\n");
        });
        for (const Transition& transition : state.transitions)
            text += '\n' + transition.event;
        if (qt(text).contains(m_find->text(), Qt::CaseInsensitive))
            matches.insert(qt(state.name).compare(m_find->text(), Qt::CaseInsensitive) == 0 ? matches.begin()
                                                                                            : matches.end(),
                           path);
    });
    if (matches.empty()) {
        Q_EMIT m_document.remarked(QString("No state mentions '%1'.").arg(m_find->text()));
        return;
    }
    const auto selected = std::ranges::find(matches, m_document.selection().name);
    const std::size_t place =
        skipsSelected && selected != matches.end() ? (selected - matches.begin() + 1) % matches.size() : 0;
    m_editor->choose({matches[place]});
    zoomTo(matches[place]);
    Q_EMIT m_document.remarked(
        QString("Match %1 of %2. Enter goes to the next.").arg(place + 1).arg(matches.size()));
}

void GraphView::zoomTo(const std::string& state)
{
    m_editor->expandTo(state);
    if (const DiagramNode* node = m_editor->diagram().findNode(state))
        m_canvas->centreOn(node->port() - QPointF(60, 0), 0.7);
}

void GraphView::askAndExport()
{
    // The dialog adds the ending itself, so that it asks about the file that would really be replaced.
    QFileDialog dialog(this, "Export the Graph", QDir::home().filePath(qt(m_document.focus().behavior)),
                       "SVG (*.svg);;PNG (*.png)");
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix("svg");
    connect(&dialog, &QFileDialog::filterSelected, &dialog,
            [&dialog](const QString& filter) { dialog.setDefaultSuffix(filter.left(3).toLower()); });
    if (dialog.exec() != QDialog::Accepted)
        return;
    const QString file = dialog.selectedFiles().value(0);
    const auto written = exportDiagram(m_editor->diagram(), pathOf(file.toStdString()));
    Q_EMIT m_document.remarked(written ? "Exported " + file : qt(written.error().toString()));
}

} // namespace waywright
