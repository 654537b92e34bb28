#include "core/simulation/asked_queries.h"

#include "core/simulation/standard_vocabulary.h"

#include <fmt/core.h>

namespace waywright {
namespace {

using CompiledQueries = std::map<std::pair<Symbol, Type>, Result<CompiledQuery>>;

void compileInto(CompiledQueries& compiled, const SharedByName<Query>& queries, const Program& asker,
                 const Vocabulary& vocabulary)
{
    for (const auto& [name, query] : queries) {
        for (const Type type : {Type::Entity, Type::Position})
            compiled.insert_or_assign({symbolOf(name), type}, compileQuery(query, type, asker, vocabulary));
    }
}

/// They mean the same in every project, whatever senses of its own that declares.
const CompiledQueries& compiledStandardQueries()
{
    static const CompiledQueries compiled = [] {
        CompiledQueries made;
        compileInto(made, standardQueries(), {}, standardVocabulary());
        return made;
    }();
    return compiled;
}

} // namespace

QuerySet::QuerySet(const Project& project, const Program* asker, const Vocabulary& vocabulary)
    : m_queries(compiledStandardQueries())
{
    if (asker == nullptr) {
        compileInto(m_queries, project.queries, {.tickRate = project.settings.tickRate}, vocabulary);
        return;
    }
    compileInto(m_queries, project.queries, *asker, vocabulary);
    for (auto& [key, query] : m_queries) {
        if (!query)
            query.error().message = fmt::format("asked by '{}': {}", asker->name, query.error().message);
    }
    noteAsked(*asker, vocabulary);
}

const Result<CompiledQuery>* QuerySet::find(Symbol name, Type targetType) const
{
    const auto found = m_queries.find({name, targetType});
    return found != m_queries.end() ? &found->second : nullptr;
}

void QuerySet::noteAsked(Symbol name, Type targetType)
{
    if (const auto* query = find(name, targetType);
        query != nullptr && std::ranges::count(m_asked, query) == 0)
        m_asked.push_back(query);
}

void QuerySet::noteAsked(const Program& asker, const Vocabulary& vocabulary)
{
    const auto typeOfOperand = [&](int operand) { return asker.nodes[asker.operands[operand]].type; };
    // The standard ones take the query first, and then its target.
    const auto noteCall = [&](const std::vector<ParameterSpec>& parameters, int first) {
        if (parameters.empty() || parameters.front().kind != ParameterSpec::Kind::Query)
            return;
        const auto name = asker.constantTextAt(asker.operands[first]);
        for (const auto& [symbol, text] : asker.texts) {
            if (!name || text == *name)
                noteAsked(symbol, typeOfOperand(first + 1));
        }
    };
    for (const CompiledAction& action : asker.actions) {
        const std::string_view name = standardNameOf(action);
        if (standardQueries().contains(name))
            noteAsked(symbolOf(name),
                      name == "wander" ? Type::Position : typeOfOperand(action.operands.begin));
        else if (!name.empty())
            noteCall(vocabulary.actions[action.action].parameters, action.operands.begin);
    }
    for (const ExpressionNode& node : asker.nodes) {
        if (!standardNameOf(node).empty())
            noteCall(vocabulary.senses[node.left].parameters, node.right);
    }
}

Needs::Users sensesOfQueries(const SharedByName<Program>& programs, const Project& project,
                             const Vocabulary& vocabulary)
{
    Needs::Users senses;
    for (const auto& [name, program] : programs) {
        const QuerySet queries(project, program.get(), vocabulary);
        for (const Result<CompiledQuery>* query : queries.asked()) {
            for (const auto& entry : *query ? needsOf({{name, (*query)->program}}).senses : Needs::Users()) {
                if (std::vector<std::string>& users = senses[entry.first];
                    users.empty() || users.back() != name)
                    users.push_back(name);
            }
        }
    }
    return senses;
}

} // namespace waywright
