#include "widgets/search/findings.h"

#include "core/base/text.h"
#include "widgets/search/search_session.h"
#include "widgets/search/settings_row.h"
#include "widgets/search/strategy_panel.h"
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

/// Such as "Walk 2.1 s, jump 0.6 s".
QString listOf(std::span<const SidePlan::Leg> legs)
{
    QStringList names;
    for (const SidePlan::Leg& leg : legs) {
        // A shuffle before a jump is not worth naming.
        if (leg.seconds >= 0.05 || legs.size() == 1)
            names.append(qt(leg.kind).replace('_', ' ') + QChar::Nbsp + qt(formatRounded(leg.seconds, 1)) +
                         QChar::Nbsp + 's');
    }
    return names.isEmpty() ? QString() : asSentence(names.join(", ").toStdString());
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
    layout->addWidget(new StrategyPanel(session));

    connect(m_askVia, &QToolButton::clicked, this, &Findings::placeVia);
    connect(m_compare, &QToolButton::clicked, this, [this](bool compares) {
        if (m_session.isInSideView()) {
            m_session.setTrial(compares ? std::optional(TrialSettings{m_session.agent().pursuit})
                                        : std::nullopt);
            return;
        }
        const SearchSettings other =
            m_session.settings() == SearchSettings() ? SearchSettings{.weight = 2} : SearchSettings();
        m_session.setRival(compares ? std::optional(other) : std::nullopt);
    });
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
        return m_session.isOnPlanet() ? "Searching… After a change of the land, its navmesh is built first."
                                      : "Searching…";
    if (!result->found)
        return QString("No path: %1.").arg(qt(m_session.whyNoPath()));
    if (m_session.isInSideView())
        return QString("%1 seconds, the quickest way").arg(qt(formatRounded(result->cost)));
    const Searched& searched = *m_session.searched();
    QString cost =
        QString("Cost %1, %2")
            .arg(qt(formatRounded(result->cost)), searched.isCheapest ? "the cheapest path"
                                                  : searched.cheapest ? "not the cheapest"
                                                                      : "not promised to be the cheapest");
    if (!m_session.isOnPlanet())
        return cost;
    double draped = 0;
    for (std::size_t end = 1; end < result->points.size(); ++end)
        draped += glm::distance(result->points[end - 1], result->points[end]);
    return cost + QString("\nDraped length %1").arg(qt(formatRounded(draped)));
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
    if (const Searched* searched = m_session.searched(); searched != nullptr && searched->cheapest)
        lines.append(lossOf(*searched));
    if (const Searched* searched = m_session.searched(); searched != nullptr && searched->mayMissLinks)
        lines.append("This search takes no links. Funnel and Any-angle do.");
    if (const Searched* searched = m_session.searched();
        searched != nullptr && searched->settings.usesMesh() && searched->result.reason.starts_with("no way"))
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
    const QString legs = result != nullptr ? listOf(m_session.legs()) : QString();
    showUnlessEmpty(*m_legs, legs.size() > 160 ? legs.left(legs.lastIndexOf(',', 150)) + ", …" : legs);
    m_legs->setToolTip(asToolTip(legs));
    m_askVia->setVisible(m_session.cursor() != nullptr);

    m_askVia->setChecked(m_session.via().has_value());
    m_compare->setVisible(m_session.cursor() != nullptr && !m_session.isOnPlanet());
    m_compare->setChecked(m_session.rivalSettings() || m_session.trialSettings());
    m_compare->setToolTip(m_session.isInSideView()
                              ? "Try the cheap strategy on the same query, over many seeds"
                              : "Run a second algorithm or heuristic on the same query");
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
