#include "core/debugger/checks/query_checks.h"

#include "core/simulation/asked_queries.h"

namespace waywright {

QueriesOfBehavior checkQueriesOf(const Program& program, const Project& project, const Vocabulary& vocabulary)
{
    const QuerySet queries(project, &program, vocabulary);
    QueriesOfBehavior found;
    for (const auto& entry : project.queries) {
        const std::string& name = entry.first;
        for (const Type type : {Type::Entity, Type::Position}) {
            const Result<CompiledQuery>* query = queries.find(symbolOf(name), type);
            if (*query)
                found.sound.insert(name);
            if (std::ranges::count(queries.asked(), query) == 0)
                continue;
            found.asked.insert(name);
            if (!*query) {
                found.errors.push_back(
                    {Severity::Error, "query", query->error(), {Subject::Kind::Query, {}, name}});
                continue;
            }
            for (const auto& borrowed : (*query)->borrowed)
                found.variablesUsed.insert(program.variables[borrowed.second].name);
        }
    }
    return found;
}

Problems problemsOfQueries(const Project& project,
                           const std::map<std::string, QueriesOfBehavior>& ofBehaviors,
                           const Vocabulary& vocabulary)
{
    Problems problems;
    std::set<std::string> settled;
    for (const auto& [name, found] : ofBehaviors) {
        for (const Problem& error : found.errors) {
            if (std::ranges::none_of(problems,
                                     [&](const Problem& known) { return known.subject == error.subject; }))
                problems.push_back(error);
        }
        settled.insert(found.asked.begin(), found.asked.end());
        settled.insert(found.sound.begin(), found.sound.end());
    }
    for (const auto& [name, query] : project.queries) {
        if (settled.contains(name) || compileQuery(query, Type::Position, {}, vocabulary))
            continue;
        if (const auto compiled = compileQuery(query, Type::Entity, {}, vocabulary); !compiled)
            problems.push_back(
                {Severity::Warning, "query", compiled.error(), {Subject::Kind::Query, {}, name}});
    }
    return problems;
}

} // namespace waywright
