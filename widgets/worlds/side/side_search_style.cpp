#include "widgets/worlds/side/side_search_style.h"

#include "core/base/text.h"
#include "core/search/explanations.h"
#include "core/worlds/side/navigation/out_of_reach.h"
#include "widgets/theme/plain_text.h"
#include "widgets/theme/theme.h"
#include "widgets/worlds/side/strategy_panel.h"
#include "widgets/worlds/side/trial_session.h"

namespace waywright {

namespace {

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

class SideViewSearchStyle final : public SearchStyle {
public:
    [[nodiscard]] QString summaryOf(const Searched& searched) const override
    {
        return QString("%1 seconds, the quickest way").arg(qt(formatRounded(searched.result.cost)));
    }

    [[nodiscard]] QString describeStepOf(const Searched& searched) const override
    {
        return qt(describeStep(searched.cursor->trace(), searched.cursor->step()));
    }

    [[nodiscard]] bool hasArcs() const override { return true; }

    [[nodiscard]] QString listMoves(const Navigator& navigator, const PathQuery& query) const override
    {
        const auto& side = static_cast<const SideNavigator&>(navigator);
        const auto plan = side.findPlan(query).plan;
        return plan ? listOf(plan->legsIn(side.space())) : QString();
    }

    [[nodiscard]] std::string whyNoPath(const Navigator& navigator, const PathQuery& query) const override
    {
        return whyOutOfReach(static_cast<const SideNavigator&>(navigator), query.from, query.to,
                             query.progress)
            .value_or("");
    }

    [[nodiscard]] QString compareTip() const override
    {
        return "Try the cheap strategy on the same query, over many seeds";
    }

    [[nodiscard]] bool isComparing(const SearchSession& session) const override
    {
        return TrialSession::of(session).settings().has_value();
    }

    void setComparing(SearchSession& session, bool compares) const override
    {
        TrialSession::of(session).setSettings(compares ? std::optional(TrialSettings{session.agent().pursuit})
                                                       : std::nullopt);
    }

    [[nodiscard]] QWidget* makeComparison(SearchSession& session) const override
    {
        return new StrategyPanel(session);
    }
};

} // namespace

const SearchStyle& sideViewSearchStyle()
{
    static const SideViewSearchStyle style;
    return style;
}

} // namespace waywright
