#pragma once

#include "core/behavior/program.h"
#include "core/behavior/queries/query.h"

namespace waywright {

/// A query, checked for one behavior and one type of target.
struct CompiledQuery {
    /// An expression, as a machine of `program` works it out.
    struct Part {
        Routine routine;
        Type type = Type::Number;
        SenseSpec::Effort effort = SenseSpec::Effort::Slight;
        int listedAt = 0;
        int root = -1;
    };

    /// The places of its own three among the program's variables.
    enum Variable : std::uint8_t { Item, Target, Range };

    std::shared_ptr<const Query> source;
    std::shared_ptr<const Program> program;
    Generator generator = Generator::Rings;
    std::vector<Part> arguments; ///< One for each of the generator's parameters.
    std::vector<Part> filters;   ///< The cheapest first.
    std::vector<Part> terms;
    std::vector<std::pair<int, int>>
        borrowed; ///< Variables that it reads: in its program, and in the behavior's.
};

/// `asker` has the variables, named expressions and perception that it may use. The first mistake is the
/// error.
Result<CompiledQuery> compileQuery(const std::shared_ptr<const Query>& query, Type targetType,
                                   const Program& asker, const Vocabulary& vocabulary);

/// A program with only the names that a query's expressions can use.
Program declarationsForQuery(Generator generator, Type targetType, const Program& asker);

} // namespace waywright
