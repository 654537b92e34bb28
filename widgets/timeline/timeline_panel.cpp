#include "widgets/timeline/timeline_panel.h"

#include "widgets/theme/theme.h"
#include "widgets/timeline/run_controller.h"
#include "widgets/timeline/timeline_view.h"

#include <QLabel>
#include <QLineEdit>
#include <QRegularExpressionValidator>
#include <QToolBar>
#include <QToolButton>
#include <QVBoxLayout>

namespace waywright {

namespace {

QString describeGame(const RunController::LiveGame& game, bool isPlaying)
{
    const QString name = game.name.toHtmlEscaped();
    if (!game.ask)
        return "What was watched of " + name;
    const char* doing = game.isPaused ? "is paused" : isPlaying ? "is playing" : "plays on; F5 catches up";
    return QString("Live: <b>%1</b> %2%3")
        .arg(name, doing, game.lacksEdits ? ". It runs another version of this project" : "");
}

QString describeRecording(const RunController& runs)
{
    if (runs.liveGame())
        return describeGame(*runs.liveGame(), runs.isPlaying());
    const Recording* recording = runs.recording();
    if (recording == nullptr)
        return {};
    QString text = recording->isOfGame() ? "A game's recording" : "A recording";
    if (recording->partCount > 1)
        text += QString(", part %1 of %2").arg(recording->part).arg(recording->partCount);
    return runs.replaysInOtherProject() ? text + ", replayed in this project" : text;
}

} // namespace

TimelinePanel::TimelinePanel(Document& document, RunController& runs, const Insights& insights,
                             QWidget* parent)
    : QWidget(parent), m_runs(runs), m_bar(new QToolBar), m_seed(new QLineEdit(this)),
      m_notice(makeLabel({}, "quiet", this)), m_view(new TimelineView(document, runs, insights))
{
    m_bar->setIconSize({16, 16});
    m_bar->setProperty("role", "slim");
    m_seed->setObjectName("seed");
    m_seed->setToolTip("Decides every chance in the run");
    m_seed->setValidator(new QRegularExpressionValidator(QRegularExpression("[0-9]{1,19}"), this));
    m_seed->setFixedWidth(54);
    m_seed->setFocusPolicy(Qt::ClickFocus);
    m_notice->setObjectName("runNotice");
    m_notice->setTextFormat(Qt::RichText);
    m_notice->setIndent(8);
    m_notice->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    m_notice->setMinimumWidth(1);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(m_bar);
    layout->addWidget(m_view, 1);

    connect(m_seed, &QLineEdit::editingFinished, this, [this] {
        if (m_seed->isModified())
            m_runs.setSeed(m_seed->text().toULongLong());
        m_seed->setModified(false);
        m_seed->clearFocus();
    });
    connect(
        m_notice, &QLabel::linkActivated, this,
        [this](const QString& tick) { m_runs.seek(tick.toLongLong()); }, Qt::QueuedConnection);
    connect(&runs, &RunController::changed, this, &TimelinePanel::refresh);
    refresh();
}

void TimelinePanel::addCommands(const QList<QAction*>& before, const QList<QAction*>& after)
{
    const auto add = [this](const QList<QAction*>& actions) {
        for (QAction* action : actions) {
            m_bar->addAction(action != nullptr ? action : m_bar->addSeparator());
            if (auto* button = qobject_cast<QToolButton*>(m_bar->widgetForAction(action));
                button != nullptr && action->iconText() != action->text().remove('&'))
                button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
        }
    };
    m_bar->addWidget(makeLabel(" Seed ", "quiet"));
    m_bar->addWidget(m_seed);
    add(before);
    m_bar->addWidget(m_notice);
    add(after);
}

void TimelinePanel::resizeEvent(QResizeEvent* /*event*/)
{
    QMetaObject::invokeMethod(this, &TimelinePanel::refresh, Qt::QueuedConnection);
}

void TimelinePanel::refresh()
{
    if (!m_seed->hasFocus())
        m_seed->setText(m_runs.showsGame() ? "" : QString::number(m_runs.seed()));
    m_seed->setEnabled(!m_runs.showsGame());
    std::optional<RunController::Flag> flag = m_runs.flag();
    const QColor color = flag ? currentTheme().error : currentTheme().accent;
    if (const auto& difference = m_runs.difference(); difference && !flag)
        flag = {difference->tick,
                QString("First differs at tick %1: %2").arg(difference->tick).arg(qt(difference->text))};
    if (flag && !m_runs.flag() && m_runs.replaysInOtherProject())
        flag->text.prepend("Replayed in this project. ");
    m_notice->setToolTip(flag ? "<p>" + flag->text.toHtmlEscaped() : "");
    if (flag)
        m_notice->setText(QString("<a href='%1' style='text-decoration: none; color: %2'>%3</a>")
                              .arg(QString::number(flag->tick), color.name(),
                                   fontMetrics()
                                       .elidedText(flag->text, Qt::ElideRight, m_notice->width() - 12)
                                       .toHtmlEscaped()));
    else
        m_notice->setText(m_runs.isCompared() && m_runs.isCurrent() ? "So far the same as before the edit"
                                                                    : describeRecording(m_runs));
}

} // namespace waywright
