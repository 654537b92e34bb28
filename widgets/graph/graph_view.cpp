#include "widgets/graph/graph_view.h"

#include "core/base/named.h"
#include "widgets/theme/theme.h"
#include "widgets/timeline/run_controller.h"

#include <QComboBox>
#include <QLabel>
#include <QToolBar>
#include <QVBoxLayout>

namespace waywright {

GraphView::GraphView(Document& document, RunController& runs, QWidget* parent)
    : QWidget(parent), m_document(document), m_runs(runs), m_editor(new GraphEditor(document, this)),
      m_canvas(new GraphCanvas(*m_editor, this)), m_behaviors(new QComboBox),
      m_watching(makeLabel({}, "quiet"))
{
    auto* bar = new QToolBar(this);
    bar->setIconSize({20, 20});
    m_behaviors->setToolTip("The behavior shown");
    m_behaviors->setMinimumContentsLength(8);
    m_behaviors->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    bar->addWidget(m_behaviors);
    m_commands = {bar->addAction(themedIcon("add"), "Add State", this, [this] { m_canvas->addState({}); }),
                  bar->addAction(themedIcon("arrange"), "Arrange States", m_editor, &GraphEditor::arrange),
                  bar->addAction(themedIcon("frame"), "Fit Graph", m_canvas, &GraphCanvas::fit)};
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

void GraphView::listBehaviors()
{
    m_behaviors->clear();
    for (const std::string& name : keysOf(m_document.project().library.behaviors))
        m_behaviors->addItem(qt(name));
    m_behaviors->setCurrentText(qt(m_document.focus().behavior));
}

void GraphView::showActivity()
{
    const Machine* machine = m_runs.watchedMachine();
    if (machine == nullptr || machine->program().name != m_document.focus().behavior) {
        m_watching->clear();
        m_canvas->setActivity({}, {});
        return;
    }
    const Program& program = machine->program();
    const Run& run = *m_runs.run();
    const EntityId watched = indexOfNamed(run.world().level->spawns, m_document.focus().npc);
    const auto latest =
        std::find_if(run.happenings().rbegin(), run.happenings().rend(), [&](const Happening& happening) {
            return happening.tick <= run.tick() && happening.actor == watched &&
                   happening.kind == Happening::Kind::Transition;
        });
    Subject lastTaken;
    if (latest != run.happenings().rend()) {
        const CompiledTransition& transition = program.transitions[latest->transition.transition];
        lastTaken = {Subject::Kind::Transition, program.name, program.statePaths[transition.source],
                     transition.listedAt};
    }
    m_watching->setText("Watching " + qt(m_document.focus().npc));
    m_canvas->setActivity(program.statePaths[machine->innermostState()], lastTaken);
}

} // namespace waywright
