#include "widgets/search/search_style.h"

#include "core/base/text.h"
#include "core/search/explanations.h"
#include "widgets/search/search_session.h"
#include "widgets/theme/plain_text.h"
#include "widgets/theme/theme.h"

namespace waywright {

QString SearchStyle::summaryOf(const Searched& searched) const
{
    return QString("Cost %1, %2")
        .arg(qt(formatRounded(searched.result.cost)), searched.isCheapest ? "the cheapest path"
                                                      : searched.cheapest
                                                          ? "not the cheapest"
                                                          : "not promised to be the cheapest");
}

/// A search over the navmesh ends with a g that need not be what its path costs, so that gets a word too.
QString SearchStyle::describeStepOf(const Searched& searched) const
{
    const TraceCursor& cursor = *searched.cursor;
    QString sentence = qt(describeStep(cursor.trace(), cursor.step()));
    const std::string cost = formatRounded(searched.result.cost);
    if (searched.isOnMesh() && searched.isAtEnd() && searched.result.found &&
        cost != formatRounded(cursor.stateOf(cursor.current()).g))
        sentence += QString(searched.flies || searched.settings.algorithm == Algorithm::Funnel
                                ? " Pulled straight, it costs %1."
                                : " With the costs of the ground and links, it costs %1.")
                        .arg(qt(cost));
    return sentence;
}

bool SearchStyle::isComparing(const SearchSession& session) const
{
    return session.rivalSettings().has_value();
}

void SearchStyle::setComparing(SearchSession& session, bool compares) const
{
    const SearchSettings other =
        session.settings() == SearchSettings() ? SearchSettings{.weight = 2} : SearchSettings();
    session.setRival(compares ? std::optional(other) : std::nullopt);
}

} // namespace waywright
