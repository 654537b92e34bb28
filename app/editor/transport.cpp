#include "app/editor/transport.h"

#include "widgets/panels/text_field.h"
#include "widgets/search/search_session.h"
#include "widgets/theme/theme.h"
#include "widgets/timeline/run_controller.h"
#include "widgets/viewport/tool_box.h"

#include <QComboBox>
#include <QLabel>
#include <QToolButton>

namespace waywright {

Transport::Transport(RunController& runs, SearchSession& search, const ToolBox& tools, QObject* parent)
    : QObject(parent), m_runs(runs), m_search(search), m_tools(tools), m_position(makeLabel({}, "quiet"))
{
    const auto make = [this](const QString& name, const QString& icon, const QKeySequence& key,
                             const std::function<void()>& act) {
        auto* action = new QAction(themedIcon(icon), name, this);
        action->setShortcut(key);
        action->setToolTip(QString("%1 (%2)").arg(name, key.toString()));
        connect(action, &QAction::triggered, this, commitTyping);
        connect(action, &QAction::triggered, this, act);
        return action;
    };
    m_play = make("Play", "play", Qt::Key_F5, [this] {
        drivesSearch() ? m_search.setPlaying(!m_search.isPlaying()) : m_runs.setPlaying(!m_runs.isPlaying());
    });
    m_stepBack = make("Step Back", "step_back", Qt::SHIFT | Qt::Key_F10, [this] { stepBy(-1); });
    m_step = make("Step", "step", Qt::Key_F10, [this] { stepBy(1); });
    m_stop = make("Stop", "stop", Qt::SHIFT | Qt::Key_F5,
                  [this] { drivesSearch() ? m_search.clear() : m_runs.stop(); });
    m_play->setToolTip("Play or pause (F5)");
    connect(&runs, &RunController::changed, this, &Transport::refresh);
    connect(&search, &SearchSession::changed, this, &Transport::refresh);
    connect(&tools, &ToolBox::toolChanged, this, &Transport::refresh);
    connect(&tools, &ToolBox::shownOrHidden, this, &Transport::refresh, Qt::QueuedConnection);
    refresh();
}

void Transport::addTo(QToolBar& bar)
{
    // Fixed widths, so that the buttons do not move from under the mouse.
    m_position->setFixedWidth(m_position->fontMetrics().horizontalAdvance("Search, step 888,888") + 12);
    m_position->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    m_position->setIndent(8);
    bar.addWidget(m_position);
    bar.addActions(actions());
    auto* play = static_cast<QToolButton*>(bar.widgetForAction(m_play));
    play->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    play->setFixedWidth(play->fontMetrics().horizontalAdvance("Pause") + 44);

    auto* speed = new QComboBox;
    speed->setToolTip("How fast the NPCs play");
    speed->setFocusPolicy(Qt::TabFocus);
    for (const double factor : {0.25, 0.5, 1.0, 2.0, 4.0, 8.0})
        speed->addItem(QString("%1×").arg(factor), factor);
    speed->setCurrentIndex(speed->findData(1.0));
    connect(speed, &QComboBox::currentIndexChanged, this,
            [this, speed] { m_runs.setSpeed(speed->currentData().toDouble()); });
    bar.addWidget(speed);
}

bool Transport::drivesSearch() const
{
    return m_tools.isVisible() && m_tools.currentId() == ToolBox::FindPath && m_search.cursor() != nullptr;
}

void Transport::stepBy(int steps)
{
    if (drivesSearch())
        m_search.stepBy(steps);
    else
        m_runs.stepBy(steps);
}

void Transport::refresh()
{
    const Run* run = m_runs.run();
    const bool isPlaying = drivesSearch() ? m_search.isPlaying() : m_runs.isPlaying();
    if (const QString name = isPlaying ? "Pause" : "Play"; m_play->text() != name) {
        m_play->setText(name);
        m_play->setIcon(themedIcon(name.toLower()));
    }
    m_stepBack->setEnabled(drivesSearch() || run != nullptr);
    m_stop->setEnabled(drivesSearch() || run != nullptr);
    if (drivesSearch())
        m_position->setText(QString("Search, step %L1").arg(m_search.step()));
    else if (run != nullptr)
        m_position->setText(QString("%1 s, tick %2")
                                .arg(static_cast<double>(run->tick()) / run->loaded().tickRate, 0, 'f', 1)
                                .arg(run->tick()));
    else
        m_position->clear();
}

} // namespace waywright
