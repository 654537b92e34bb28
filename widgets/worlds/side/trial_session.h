#pragma once

#include "widgets/search/search_session.h"
#include "widgets/worlds/side/strategy_trial.h"

namespace waywright {

/// Null unless it has searched in a side view.
std::shared_ptr<const SideNavigator> sideNavigatorOf(const SearchSession& session);

/// Tries the cheap strategy on the query of a search, and follows that search off the UI thread. It is the
/// search's child, and announces its changes as the search's.
class TrialSession : public QObject {
    Q_OBJECT

public:
    explicit TrialSession(SearchSession& search);

    static TrialSession& of(const SearchSession& search) { return *search.findChild<TrialSession*>(); }

    [[nodiscard]] const std::optional<TrialSettings>& settings() const { return m_settings; }

    void setSettings(const std::optional<TrialSettings>& settings);

    /// Null until it has been worked out.
    [[nodiscard]] const StrategyTrial* trial() const { return m_trial ? &*m_trial : nullptr; }

private:
    void tryAgain();

    SearchSession& m_search;
    std::optional<TrialSettings> m_settings;
    std::optional<StrategyTrial> m_trial;
    JobSlot m_job;
};

} // namespace waywright
