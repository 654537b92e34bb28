#pragma once

#include "core/debugger/checks/behavior_warnings.h"
#include "core/debugger/checks/query_checks.h"

namespace waywright {

/// Checks a project after each edit, and looks again only at what the edit can have changed. It is a plain
/// value, and cheap to copy to another thread.
class ProjectChecker {
public:
    /// Every problem in every behavior and level, errors first. One that is inherited is listed once.
    Problems check(const Project& project);

    /// The behaviors, levels and scenarios that the last check could not take over from the one before.
    [[nodiscard]] const std::vector<Subject>& examined() const { return m_examined; }

private:
    struct OfBehavior;
    struct OfLevel {
        Problems own;
        Problems ofNeeds;
    };

    /// Gives the names of those that are new, changed or gone.
    std::set<std::string> checkBehaviors(const Project& project, const Vocabulary& vocabulary,
                                         bool isAllStale);
    void checkEvents(const Project& project, const std::set<std::string>& changed);
    void checkQueries(const Project& project, const Vocabulary& vocabulary,
                      const std::set<std::string>& changed);
    void checkLevelsAndScenarios(const Project& project, const Vocabulary& vocabulary,
                                 const std::set<std::string>& changed, bool isAllStale);
    [[nodiscard]] Problems problemsOfBehaviors() const;

    Project m_project; ///< As it was last checked.
    std::map<std::string, Type, std::less<>> m_eventData;
    SharedByName<OfBehavior> m_behaviors;
    SharedByName<Program> m_programs;
    RaisedEvents m_raised;
    std::map<std::string, Problems> m_ofEvents; ///< By behavior.
    std::map<std::string, QueriesOfBehavior> m_ofQueries;
    std::map<std::string, OfLevel> m_levels;
    std::map<std::string, Problems> m_scenarios;
    std::vector<Subject> m_examined;
};

inline Problems checkProject(const Project& project)
{
    return ProjectChecker().check(project);
}

/// What to do about it: the advice that ends its message, or else the usual cure for its code.
std::string suggestedFix(const Problem& problem);

} // namespace waywright
