#include "widgets/panels/try_panel.h"

#include "core/base/text.h"
#include "core/simulation/loaded_level.h"
#include "widgets/panels/page.h"

#include <QLabel>
#include <QScrollArea>
#include <QToolBar>
#include <QVBoxLayout>

namespace waywright {

TryPanel::TryPanel(Document& document, RunController& runs, QWidget* parent)
    : QWidget(parent), m_document(document), m_runs(runs), m_form(new Form),
      m_position(makeLabel({}, "quiet"))
{
    auto* bar = new QToolBar;
    bar->setIconSize({16, 16});
    bar->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    bar->addAction(themedIcon("step"), "Tick", this, &TryPanel::step);
    m_play = bar->addAction(themedIcon("play"), "Run", this,
                            [this](bool plays) { plays ? m_timer.start(100) : m_timer.stop(); });
    m_play->setCheckable(true);
    bar->addAction(themedIcon("to_start"), "Restart", this, [this] {
        m_moves.clear();
        replay();
    });
    bar->addWidget(m_position);
    auto* scroller = new QScrollArea;
    scroller->setWidget(m_form);
    scroller->setWidgetResizable(true);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(bar);
    layout->addWidget(scroller);
    connect(&m_timer, &QTimer::timeout, this, &TryPanel::step);
    connect(&document, &Document::behaviorChanged, this, &TryPanel::replay);
    connect(&document, &Document::projectChanged, this, &TryPanel::replay);
}

void TryPanel::setInFront(bool isInFront)
{
    if (std::exchange(m_isInFront, isInFront) == isInFront)
        return;
    m_timer.stop();
    m_play->setChecked(false);
    replay();
}

void TryPanel::perform(const Move& move)
{
    if (!m_trial)
        return;
    m_moves.push_back(move);
    move();
    present();
}

void TryPanel::step()
{
    if (!m_timer.isActive())
        commitTyping();
    perform([this] {
        m_raised.clear();
        for (const TakenTransition& taken : m_trial->step())
            m_lastTransition = taken.transition;
    });
}

void TryPanel::replay()
{
    if (std::exchange(m_behavior, m_document.focus().behavior) != m_document.focus().behavior)
        m_moves.clear();
    if (!m_isInFront && !m_trial)
        return;
    m_trial.reset();
    m_raised.clear();
    m_lastTransition = -1;
    Problems listedElsewhere;
    const Behavior* behavior = m_isInFront ? m_document.project().findBehavior(m_behavior) : nullptr;
    if (const auto program = behavior != nullptr
                                 ? compileInProject(*behavior, m_document.project(), listedElsewhere)
                                 : nullptr) {
        m_trial.emplace(program, m_document.project());
        for (const Move& move : m_moves)
            move();
    }
    present();
}

void TryPanel::present()
{
    const Page page{*m_form, m_document, m_runs, {}};
    const auto offer = [&](const std::string& name, const Literal& value) {
        page.literal(qt(name), roundedLiteral(value), [this, name](const Literal& chosen) {
            perform([this, name, chosen] {
                std::ignore = m_trial->set(name, formatLiteral(chosen));
            }); // An edit may have removed it.
        });
    };
    m_form->begin(false);
    m_position->setText(m_trial ? QString("  tick %1").arg(machine()->tickCount()) : QString());
    if (m_trial) {
        const Program& program = machine()->program();
        m_form->title(qt(machine()->describeState()) + (machine()->hasStopped() ? " (stopped)" : ""));
        m_form->note("No level is used. Change a value or raise an event, then press Tick.");
        m_form->heading("Variables");
        for (const CompiledVariable& variable : program.variables)
            offer(variable.name, m_trial->valueOf(variable));
        m_form->heading("Senses");
        for (const Variable& sense : m_trial->sensesInUse()) {
            if (sense.name != playerName && sense.name != "self")
                offer(sense.name, sense.value);
        }
        m_form->heading("Events");
        if (std::ranges::all_of(program.transitions, [](const CompiledTransition& transition) {
                return transition.event == Symbol::Empty;
            }))
            m_form->note("No transition waits for one.");
        for (const auto& [symbol, name] : program.texts) {
            if (symbol == Symbol::Empty ||
                std::ranges::count(program.transitions, symbol, &CompiledTransition::event) == 0)
                continue;
            const Move raise = [this, event = name] { m_trial->raise(m_raised.emplace_back(event)); };
            m_form->link("Raise " + qt(name) + (std::ranges::count(m_raised, name) > 0 ? " (raised)" : ""),
                         [this, raise] { perform(raise); });
        }
    } else {
        m_form->note("A behavior with no errors can be tried here, without a level. See Problems.");
    }
    m_form->end();
    Q_EMIT changed();
}

} // namespace waywright
