#include "widgets/worlds/side/trial_session.h"

namespace waywright {

std::shared_ptr<const SideNavigator> sideNavigatorOf(const SearchSession& session)
{
    return std::dynamic_pointer_cast<const SideNavigator>(session.navigator());
}

TrialSession::TrialSession(SearchSession& search)
    : QObject(&search), m_search(search), m_job(search.document().jobs())
{
    connect(&search, &SearchSession::outcomeChanged, this, &TrialSession::tryAgain);
    connect(&search.document(), &Document::levelSwitched, this, [this] { setSettings({}); });
}

void TrialSession::setSettings(const std::optional<TrialSettings>& settings)
{
    m_settings = settings;
    tryAgain();
    Q_EMIT m_search.changed();
}

void TrialSession::tryAgain()
{
    const auto navigator = sideNavigatorOf(m_search);
    if (!m_settings || !navigator) {
        m_job.abandon();
        m_trial.reset();
        return;
    }
    m_job.start(
        "Trying the cheap strategy",
        [navigator, from = *m_search.start(), to = *m_search.goal(), settings = *m_settings](
            Progress& progress) { return tryCheapStrategy(*navigator, from, to, settings, progress); },
        [this](std::optional<StrategyTrial> tried) {
            m_trial = std::move(tried);
            Q_EMIT m_search.changed();
        });
}

} // namespace waywright
