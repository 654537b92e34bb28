#include "widgets/document/background_checker.h"

namespace waywright {

void BackgroundChecker::noteEdit()
{
    m_isDue = m_job.isBusy();
    if (m_isDue)
        return;
    m_job.start(
        "Checking",
        [before = m_checker, project = m_project](Progress&) {
            ProjectChecker checker = before;
            Problems problems = checker.check(project);
            return std::pair(std::move(checker), std::move(problems));
        },
        [this](std::pair<ProjectChecker, Problems> result) {
            std::tie(m_checker, m_problems) = std::move(result);
            if (m_isDue)
                noteEdit();
            m_found();
        });
}

void BackgroundChecker::catchUp()
{
    m_job.abandon();
    m_isDue = false;
    m_problems = m_checker.check(m_project);
}

} // namespace waywright
