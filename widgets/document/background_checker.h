#pragma once

#include "core/project/project_checks.h"
#include "widgets/document/jobs.h"

namespace waywright {

/// Keeps a project's problems up to date, off the UI thread. Edits made during a check wait for the next.
class BackgroundChecker {
public:
    /// It calls `found` when a check in the background is over.
    BackgroundChecker(const Project& project, JobList& jobs, std::function<void()> found)
        : m_project(project), m_found(std::move(found)), m_job(jobs)
    {
    }

    void noteEdit();
    /// Checks on this thread, for a caller that cannot go on without the answer.
    void catchUp();

    /// They may be an edit behind.
    [[nodiscard]] const Problems& problems() const { return m_problems; }

private:
    const Project& m_project;
    std::function<void()> m_found;
    ProjectChecker m_checker;
    Problems m_problems;
    bool m_isDue = false; ///< The project has changed since the last check began.
    JobSlot m_job;
};

} // namespace waywright
