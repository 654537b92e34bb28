#pragma once

#include "core/behavior/needs.h"
#include "core/behavior/queries/query_compiler.h"
#include "core/level/project.h"

namespace waywright {

/// All of a project's queries, compiled for one behavior.
class QuerySet {
public:
    /// `asker` is null for an actor with no behavior.
    QuerySet(const Project& project, const Program* asker, const Vocabulary& vocabulary);

    /// Null if there is no query of that name.
    [[nodiscard]] const Result<CompiledQuery>* find(Symbol name, Type targetType) const;

    /// Those that the behavior asks, each once for a type of target.
    [[nodiscard]] const std::vector<const Result<CompiledQuery>*>& asked() const { return m_asked; }

    QuerySet(const QuerySet&) = delete;
    QuerySet& operator=(const QuerySet&) = delete;

private:
    void noteAsked(const Program& asker, const Vocabulary& vocabulary);
    void noteAsked(Symbol name, Type targetType);

    std::map<std::pair<Symbol, Type>, Result<CompiledQuery>> m_queries;
    std::vector<const Result<CompiledQuery>*> m_asked;
};

/// The senses in the queries that these behaviors ask.
Needs::Users sensesOfQueries(const SharedByName<Program>& programs, const Project& project,
                             const Vocabulary& vocabulary);

} // namespace waywright
