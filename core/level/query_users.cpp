#include "core/level/query_users.h"

#include "core/behavior/state_path.h"
#include "core/behavior/tokens.h"
#include "core/level/project_edits.h"

namespace waywright {

std::vector<Subject> usersOfQuery(const Project& project, const std::string& query)
{
    std::vector<Subject> users;
    for (const auto& entry : project.library.behaviors) {
        Behavior resolved = resolvedIn(project, entry.first);
        bool asks = false;
        const auto look = [&](const Phrase& phrase) {
            replaceTexts(phrase.text, [&](std::string_view user, std::string_view text) {
                asks |= text == query && (user == "best" || user == "has_best" || user == "best_actor");
                return std::nullopt;
            });
        };
        forEachDeclaredExpression(resolved, look);
        forEachState(resolved.global, [&](State& state, const std::string& path) {
            forEachExpression(state, look);
            forEachActionList(state, [&](std::string_view, const Actions& actions) {
                for (const Action& action : actions) {
                    const Argument* named = findNamed(
                        action.arguments, findNamed(action.arguments, "") != nullptr ? "" : "query");
                    asks |= action.name == "move_to_best"
                                ? named != nullptr && named->value.text == query
                                : action.name == query && standardQueries().contains(query);
                }
            });
            if (std::exchange(asks, false))
                users.push_back({Subject::Kind::State, entry.first, path});
        });
    }
    return users;
}

} // namespace waywright
