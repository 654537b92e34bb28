#include "core/project/load_problems.h"

#include "core/storage/files/files.h"

#include <algorithm>

namespace waywright {

bool followsFrom(const Error& error, const Problem& unreadable)
{
    const auto missing = error.message.find("there is no ");
    const std::string quotedStem = "'" + textOf(pathOf(unreadable.error.where.file).stem()) + "'";
    return missing != std::string::npos &&
           error.message.find(quotedStem) == error.message.find('\'', missing);
}

void addBlanks(Problems& problems, const std::vector<Error>& blanks)
{
    for (const Error& blank : blanks)
        problems.push_back({Severity::Warning, "blank-value", blank});
}

void addUnreadable(Problems& problems, const Problems& unreadable)
{
    for (const Problem& cause : unreadable)
        std::erase_if(problems, [&](const Problem& problem) {
            // The level or behavior that is missing may be the one that raises an event.
            if (problem.code == "unraised-event")
                return cause.severity == Severity::Error;
            return (problem.code == "unknown-name" || problem.code == "scenario") &&
                   followsFrom(problem.error, cause);
        });
    problems.insert(problems.begin(), unreadable.begin(), unreadable.end());
    std::ranges::stable_sort(problems, {}, &Problem::severity);
}

} // namespace waywright
