#include "widgets/worlds/side/strategy_panel.h"

#include "core/base/text.h"
#include "widgets/search/search_session.h"
#include "widgets/theme/theme.h"
#include "widgets/worlds/side/side_colors.h"
#include "widgets/worlds/side/trial_session.h"

#include <QGridLayout>
#include <QLabel>
#include <QSpinBox>

namespace waywright {

namespace {

QString secondsText(const std::optional<double>& seconds)
{
    return seconds ? qt(formatRounded(*seconds, 1) + " s") : "–";
}

QString strategyRow(QRgb color, const QString& name, const QString& arrivals,
                    const std::optional<double>& seconds)
{
    return QString("<tr><td><span style='color: %1'>■</span> %2</td><td align='right'>%3</td><td "
                   "align='right'>%4</td></tr>")
        .arg(QColor(color).name(), name, arrivals, secondsText(seconds));
}

} // namespace

StrategyPanel::StrategyPanel(SearchSession& session)
    : m_session(session), m_lookAhead(new QSpinBox), m_randomness(new QDoubleSpinBox), m_seeds(new QSpinBox),
      m_report(makeLabel({}, ""))
{
    m_lookAhead->setRange(1, Pursuit::farthestLookAhead);
    m_randomness->setRange(0, 1);
    m_randomness->setSingleStep(0.05);
    m_seeds->setRange(1, TrialSettings::mostSeeds);
    m_report->setObjectName("strategyReport");
    m_report->setTextFormat(Qt::RichText);
    m_report->setWordWrap(true);

    auto* layout = new QGridLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(2);
    int column = 0;
    const auto addField = [&](QAbstractSpinBox* field, const QString& name, const QString& tip) {
        field->setObjectName("trial" + name);
        field->setToolTip(tip);
        field->setKeyboardTracking(false);
        field->setMinimumWidth(50);
        layout->addWidget(makeLabel(name, "quiet"), 0, column);
        layout->addWidget(field, 1, column++);
    };
    addField(m_lookAhead, "Look-ahead", "How many moves ahead it looks for the place closest to the goal");
    addField(m_randomness, "Randomness", "The chance, at each choice, that it takes any move at all");
    addField(m_seeds, "Seeds", "How many attempts it makes, each with other random choices");
    layout->addWidget(m_report, 2, 0, 1, column);

    const auto apply = [this] {
        TrialSession::of(m_session).setSettings(TrialSettings{
            {Pursuit::Strategy::Closest, m_lookAhead->value(), m_randomness->value()}, m_seeds->value()});
    };
    connect(m_lookAhead, &QSpinBox::valueChanged, this, apply);
    connect(m_randomness, &QDoubleSpinBox::valueChanged, this, apply);
    connect(m_seeds, &QSpinBox::valueChanged, this, apply);
    connect(&session, &SearchSession::changed, this, &StrategyPanel::refresh);
    hide();
}

void StrategyPanel::refresh()
{
    const std::optional<TrialSettings>& settings = TrialSession::of(m_session).settings();
    setVisible(settings && m_session.cursor() != nullptr);
    if (!settings)
        return;
    const auto present = [](auto* field, auto value) {
        const QSignalBlocker isNotEdited(field);
        if (field->value() != value)
            field->setValue(value);
    };
    present(m_lookAhead, settings->pursuit.lookAhead);
    present(m_randomness, settings->pursuit.randomness);
    present(m_seeds, settings->seeds);
    m_report->setText(report());
}

QString StrategyPanel::report() const
{
    const StrategyTrial* trial = TrialSession::of(m_session).trial();
    if (trial == nullptr)
        return m_session.agent().gait.flies ? "An agent that flies always takes the shortest way." : "";
    const StrategyComparison& comparison = trial->comparison;
    QString text = QString("<table width='100%'><tr style='color: %1'><td></td><td "
                           "align='right'>Arrives</td><td align='right'>Median</td></tr>")
                       .arg(currentTheme().quiet.name());
    text += strategyRow(search_colors::path, "A*", comparison.quickestSeconds ? "always" : "never",
                        comparison.quickestSeconds);
    text += strategyRow(cheapStrategyColor, "Cheap",
                        QString("%L1 of %L2").arg(comparison.arrivals()).arg(comparison.attempts.size()),
                        comparison.medianSeconds());
    text += "</table>";
    double slowest = 0;
    for (const StrategyComparison::Attempt& attempt : comparison.attempts)
        slowest = std::max(slowest, attempt.hasArrived ? attempt.seconds : 0);
    if (slowest > comparison.medianSeconds().value_or(0))
        text += QString("The slowest took %1. ").arg(secondsText(slowest));
    if (!trial->traps.empty())
        text += QString("After %1, %L2 %3 stuck near %4.")
                    .arg(secondsText(comparison.patience))
                    .arg(trial->traps.front().attempts)
                    .arg(trial->traps.front().attempts == 1 ? "is" : "are",
                         qt(formatSidePoint(glm::round(trial->traps.front().point * 10.0) / 10.0)));
    return text;
}

} // namespace waywright
