#include "widgets/search/findings.h"

#include "core/base/text.h"
#include "core/level/places.h"
#include "widgets/search/search_session.h"
#include "widgets/search/settings_row.h"
#include "widgets/theme/plain_text.h"
#include "widgets/theme/theme.h"

#include <QLabel>
#include <QToolButton>
#include <QVBoxLayout>

namespace waywright {
namespace {

QString lossOf(const Searched& searched)
{
    return asSentence(describeLoss(searched.settings, searched.result.cost, *searched.cheapest)) + ".";
}

void showUnlessEmpty(QLabel& label, const QString& text)
{
    label.setText(text);
    label.setVisible(!text.isEmpty());
}

} // namespace

Findings::Findings(SearchSession& session)
    : m_session(session), m_origin(makeLabel({}, "item")), m_summary(makeLabel({}, "heading")),
      m_legs(makeLabel({}, "quiet")), m_warnings(makeLabel({}, "error")),
      m_askVia(makeToggle(
          "Why not this way?",
          "Drag a via point to see its extra cost, or what blocks it. Shift+click also places one")),
      m_compare(makeToggle("Compare", {})), m_detour(makeLabel({}, "")),
      m_rivalSettings(new SettingsRow(
          "rival_", [&session](const SearchSettings& settings) { session.setRival(settings); })),
      m_comparison(makeLabel({}, ""))
{
    m_origin->setObjectName("searchOrigin");
    m_summary->setObjectName("searchSummary");
    m_legs->setObjectName("searchLegs");
    m_warnings->setObjectName("searchWarnings");
    m_detour->setObjectName("detour");
    m_comparison->setObjectName("comparison");
    m_comparison->setTextFormat(Qt::RichText);
    m_comparison->setWordWrap(true);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(4);
    for (QLabel* label : {m_origin, m_summary, m_legs, m_warnings, m_detour}) {
        label->setWordWrap(true);
        layout->addWidget(label);
    }
    auto* toggles = new QHBoxLayout;
    toggles->addWidget(m_askVia);
    toggles->addWidget(m_compare);
    layout->insertLayout(layout->indexOf(m_detour), toggles);
    layout->addWidget(m_rivalSettings);
    layout->addWidget(m_comparison);
    for (const SearchStyle* style : allSearchStyles()) {
        if (QWidget* comparison = style->makeComparison(session))
            layout->addWidget(comparison);
    }

    connect(m_askVia, &QToolButton::clicked, this, &Findings::placeVia);
    connect(m_compare, &QToolButton::clicked, this,
            [this](bool compares) { m_session.style().setComparing(m_session, compares); });
    connect(&session, &SearchSession::changed, this, &Findings::refresh);
    refresh();
}

void Findings::placeVia(bool isWanted)
{
    const std::vector<glm::dvec3>& path = m_session.result()->points;
    m_session.setVia(!isWanted ? std::nullopt : path.empty() ? m_session.start() : path[path.size() / 2]);
}

QString Findings::summary() const
{
    const PathResult* result = m_session.result();
    if (!m_session.start())
        return "Choose the Path tool (P), then click a start and a goal on the map.";
    if (result == nullptr && !m_session.goal())
        return "Now click the goal.";
    if (result == nullptr)
        return m_session.style().waitingNote();
    if (!result->found)
        return QString("No path: %1.").arg(qt(m_session.whyNoPath()));
    return m_session.style().summaryOf(*m_session.searched());
}

QString Findings::warnings() const
{
    QStringList lines;
    for (const Searched* searched : {m_session.searched(), m_session.rival()}) {
        if (searched != nullptr && !searched->result.fallback.empty())
            lines.append(asSentence(searched->result.fallback) + ".");
    }
    if (const Searched* searched = m_session.searched(); searched != nullptr && searched->deadEnd)
        lines.append(asSentence(describe(*searched->deadEnd, searched->cursor->trace())) + ".");
    else if (searched != nullptr && searched->partial.found && m_session.navigator())
        lines.append(
            QString("The nearest place with a path is %1.")
                .arg(qt(describePoint(*m_session.document().level(), searched->partial.points.back()))));
    if (const Searched* searched = m_session.searched(); searched != nullptr && searched->cheapest)
        lines.append(lossOf(*searched));

    if (const Searched* searched = m_session.searched(); searched != nullptr &&
                                                         searched->settings.usesMesh() && !searched->flies &&
                                                         searched->result.reason.starts_with("no way"))
        lines.append("Choose A* to see how near the agent gets, and what stops it.");
    return lines.join('\n');
}

QString Findings::comparison() const
{
    if (m_session.rival() == nullptr)
        return {};
    QString table = QString("<table width='100%'><tr style='color: %1'><td></td><td "
                            "align='right'>Expanded</td><td align='right'>Cost</td></tr>")
                        .arg(currentTheme().quiet.name());
    for (const auto& [searched, color] : {std::pair(m_session.searched(), search_colors::closed),
                                          {m_session.rival(), search_colors::rival}}) {
        table += QString("<tr><td><span style='color: %1'>■</span> %2</td><td align='right'>%L3</td><td "
                         "align='right'>%4</td></tr>")
                     .arg(QColor(color).name(), qt(describe(searched->settings)))
                     .arg(searched->result.expanded)
                     .arg(searched->result.found ? qt(formatRounded(searched->result.cost)) : "none");
    }
    table += "</table>";
    return m_session.rival()->cheapest
               ? table + QString("<span style='color: %1'>%2</span>")
                             .arg(currentTheme().error.name(), lossOf(*m_session.rival()))
               : table;
}

void Findings::refresh()
{
    const PathResult* result = m_session.result();
    showUnlessEmpty(*m_origin, m_session.origin());
    m_summary->setText(summary());
    showUnlessEmpty(*m_warnings, warnings());
    // A long list would push the open and closed lists out of the panel.
    const QString legs = result != nullptr ? m_session.moves() : QString();
    showUnlessEmpty(*m_legs, legs.size() > 160 ? legs.left(legs.lastIndexOf(',', 150)) + ", …" : legs);
    m_legs->setToolTip(asToolTip(legs));
    m_askVia->setVisible(m_session.cursor() != nullptr);

    m_askVia->setChecked(m_session.via().has_value());
    m_compare->setVisible(m_session.cursor() != nullptr && !m_session.style().compareTip().isEmpty());
    m_compare->setChecked(m_session.style().isComparing(m_session));
    m_compare->setToolTip(m_session.style().compareTip());
    const Detour* detour = m_session.detour();
    const bool isOnPath =
        detour != nullptr &&
        (m_session.via() == m_session.start() ||
         (std::ranges::count(result->points, m_session.via()) > 0 && !m_session.searched()->cheapest));
    showUnlessEmpty(*m_detour, isOnPath            ? "Click or drag to where you expected it to go."
                               : detour != nullptr ? asSentence(detour->verdict) + "."
                                                   : "");
    m_rivalSettings->setVisible(m_session.rivalSettings() && m_session.cursor() != nullptr);
    m_rivalSettings->present(m_session.rivalSettings().value_or(SearchSettings()));
    showUnlessEmpty(*m_comparison, comparison());
}

} // namespace waywright
