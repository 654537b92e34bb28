#include "widgets/search/search_panel.h"

#include "core/base/text.h"
#include "widgets/search/agent_choice.h"
#include "widgets/search/findings.h"
#include "widgets/search/node_table.h"
#include "widgets/search/search_session.h"
#include "widgets/search/settings_row.h"
#include "widgets/theme/theme.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QSlider>
#include <QToolButton>

namespace waywright {

SearchPanel::SearchPanel(Document& document, SearchSession& session, QWidget* parent)
    : QWidget(parent), m_session(session),
      m_settings(
          new SettingsRow({}, [&session](const SearchSettings& settings) { session.setSettings(settings); })),
      m_stepping(new QWidget), m_scrubber(new QSlider(Qt::Horizontal)), m_stepNumber(makeLabel({}, "quiet")),
      m_sentence(makeLabel({}, "")), m_openTitle(makeLabel({}, "quiet")),
      m_closedTitle(makeLabel({}, "quiet")), m_open(new NodeTable(session, TraceCursor::Status::Open, this)),
      m_closed(new NodeTable(session, TraceCursor::Status::Closed, this))
{
    m_scrubber->setObjectName("searchScrubber");
    m_sentence->setObjectName("stepSentence");
    m_open->setObjectName("openList");
    m_closed->setObjectName("closedList");

    m_sentence->setWordWrap(true);
    m_sentence->setAlignment(Qt::AlignTop);
    // A fixed height, so that the lists do not jump from step to step.
    m_sentence->setFixedHeight(4 * fontMetrics().lineSpacing() + 2);

    auto* stepping = new QVBoxLayout(m_stepping);
    stepping->setContentsMargins({});
    stepping->setSpacing(4);
    stepping->addLayout(buildTransport());
    for (QWidget* row : std::initializer_list<QWidget*>{m_scrubber, m_stepNumber, m_sentence, m_openTitle})
        stepping->addWidget(row);
    stepping->addWidget(m_open, 1);
    stepping->addWidget(m_closedTitle);
    stepping->addWidget(m_closed, 1);
    stepping->addLayout(buildLegend());

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(8, 6, 8, 6);
    layout->setSpacing(4);
    layout->addWidget(makeAgentChoice(document, session));
    layout->addWidget(m_settings);
    layout->addWidget(new Findings(session));
    layout->addWidget(m_stepping, 1);
    layout->addStretch();

    connect(m_scrubber, &QSlider::valueChanged, &session, &SearchSession::seek);
    connect(&session, &SearchSession::changed, this, &SearchPanel::refresh);

    refresh();
}

QLayout* SearchPanel::buildTransport()
{
    auto* row = new QHBoxLayout;
    row->setSpacing(0);
    const auto addButton = [&](const QString& icon, const QString& tip, const std::function<void()>& act) {
        auto* button = new QToolButton;
        button->setObjectName("search_" + icon);
        button->setIcon(themedIcon(icon));
        button->setToolTip(tip);
        button->setAutoRepeat(icon.startsWith("step"));
        connect(button, &QToolButton::clicked, this, act);
        row->addWidget(button);
        return button;
    };
    addButton("to_start", "First step", [this] { m_session.stepBy(-m_scrubber->maximum()); });
    addButton("step_back", "Step back (Shift+F10)", [this] { m_session.stepBy(-1); });
    m_play =
        addButton("play", "Play or pause (F5)", [this] { m_session.setPlaying(!m_session.isPlaying()); });
    addButton("step", "Step (F10)", [this] { m_session.stepBy(1); });
    addButton("to_end", "Last step, or the next breakpoint",
              [this] { m_session.runTo(m_session.lastStep()); });
    row->addStretch();

    auto* speed = new QComboBox;
    speed->setObjectName("searchSpeed");
    speed->setToolTip("How fast it plays");
    for (const int steps : {1, 3, 10, 30, 100, 1000, 10000, 50000})
        speed->addItem(QString(steps == 1 ? "%L1 step/s" : "%L1 steps/s").arg(steps), steps);
    connect(speed, &QComboBox::currentIndexChanged, this,
            [this, speed] { m_session.setStepsASecond(speed->currentData().toInt()); });
    speed->setCurrentIndex(3);
    row->addWidget(speed);
    return row;
}

QLayout* SearchPanel::buildLegend()
{
    using namespace search_colors;
    auto* row = new QHBoxLayout;
    row->setSpacing(1);
    for (const auto& [color, name] : {std::pair(open, "open"),
                                      {closed, "closed"},
                                      {current, "current"},
                                      {path, "path"},
                                      {rejected, "rejected"}}) {
        auto* swatch = new QLabel;
        swatch->setPixmap(swatchIcon(color).pixmap(13));
        row->addWidget(swatch);
        row->addWidget(makeLabel(name, "quiet"), 1);
    }
    return row;
}

void SearchPanel::refresh()
{
    const TraceCursor* cursor = m_session.cursor();
    m_settings->present(m_session.settings());
    m_settings->setVisible(m_session.hasSettings());
    m_stepping->setVisible(cursor != nullptr);
    if (cursor == nullptr)
        return;
    const auto steps = static_cast<int>(m_session.lastStep());
    const QSignalBlocker isNotScrubbing(m_scrubber);
    m_scrubber->setRange(0, steps);
    m_scrubber->setPageStep(std::max(steps / 20, 1));
    m_scrubber->setValue(static_cast<int>(m_session.step()));
    m_play->setIcon(themedIcon(m_session.isPlaying() ? "pause" : "play"));
    m_stepNumber->setText(QString("Step %L1 of %L2").arg(m_session.step()).arg(steps));
    m_sentence->setText(m_session.style().describeStepOf(*m_session.searched()));
    m_openTitle->setText(QString("Open list: %L1, next to close first").arg(m_open->rowCount()));
    m_closedTitle->setText(QString("Closed list: %L1, latest first").arg(m_closed->rowCount()));
}

} // namespace waywright
