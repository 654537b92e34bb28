#include "core/level/query_questions.h"

#include "core/behavior/state_path.h"
#include "core/behavior/tokens.h"
#include "core/level/project_edits.h"

#include <fmt/core.h>

namespace waywright {

namespace {

bool asksQuery(std::string_view sense)
{
    return sense == "best" || sense == "has_best" || sense == "best_actor";
}

std::string withNamesake(std::string expression, const std::string& name)
{
    const std::string source = expression;
    const std::vector<Token> tokens = tokenize(source);
    const int position = name == targetName ? 1 : 2;
    // From the end, so that the offsets hold. Questions are not nested.
    for (std::size_t call = tokens.size() - 1; call-- > 0;) {
        if (!asksQuery(tokens[call].text) || tokens[call + 1].text != "(")
            continue;
        bool isGiven = false;
        std::size_t end = call + 2;
        for (int depth = 0, commas = 0; end + 1 < tokens.size() && (depth > 0 || tokens[end].text != ")");
             ++end) {
            const std::string_view text = tokens[end].text;
            depth += text == "(" || text == "[" ? 1 : text == ")" || text == "]" ? -1 : 0;
            if (depth == 0 && text == ",")
                isGiven |= isLabel(tokens, end + 1) ? tokens[end + 1].text == name : ++commas == position;
        }
        if (!isGiven)
            expression.insert(tokens[end].offset, fmt::format(", {0} = {0}", name));
    }
    return expression;
}

} // namespace

void spellOutNamesake(Behavior& behavior, const std::string& name)
{
    if (name != targetName && name != rangeName)
        return;
    const auto spellOut = [&](Phrase& phrase) { phrase.text = withNamesake(phrase.text, name); };
    forEachDeclaredExpression(behavior, spellOut);
    forEachState(behavior.global, [&](State& state, const std::string&) {
        forEachExpression(state, spellOut);
        forEachActionList(state, [&](std::string_view, Actions& actions) {
            for (Action& action : actions) {
                if (action.name != "move_to_best" || findNamed(action.arguments, name) != nullptr)
                    continue;
                if (Argument* alone = findNamed(action.arguments, ""))
                    alone->name = "query";
                action.arguments.push_back({name, {name}});
            }
        });
    });
}

void forEachQuestion(Behavior& behavior,
                     const std::function<void(std::string_view query, const std::string& state)>& visit)
{
    const auto lookIn = [&](const std::string& path) {
        return [&visit, path](const Phrase& phrase) {
            replaceTexts(phrase.text, [&](std::string_view user, std::string_view text) {
                if (asksQuery(user))
                    visit(text, path);
                return std::nullopt;
            });
        };
    };
    const auto lookInDeclared = lookIn({});
    forEachDeclaredExpression(behavior, std::cref(lookInDeclared));
    forEachState(behavior.global, [&](State& state, const std::string& path) {
        forEachExpression(state, lookIn(path));
        forEachActionList(state, [&](std::string_view, const Actions& actions) {
            for (const Action& action : actions) {
                const Argument* named =
                    findNamed(action.arguments, findNamed(action.arguments, "") != nullptr ? "" : "query");
                if (action.name == "move_to_best" && named != nullptr)
                    visit(named->value.text, path);
                else if (standardQueries().contains(action.name))
                    visit(action.name, path);
            }
        });
    });
}

std::vector<Subject> usersOfQuery(const Project& project, const std::string& query)
{
    std::vector<Subject> users;
    for (const auto& entry : project.library.behaviors) {
        Behavior resolved = resolvedIn(project, entry.first);
        forEachQuestion(resolved, [&](std::string_view asked, const std::string& path) {
            if (const Subject user{Subject::Kind::State, entry.first, path};
                asked == query && (users.empty() || users.back() != user))
                users.push_back(user);
        });
    }
    return users;
}

} // namespace waywright
