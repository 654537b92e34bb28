#pragma once

#include "core/behavior/expression_compiler.h"

namespace waywright {

template <typename Items>
int countOf(const Items& items)
{
    return static_cast<int>(items.size());
}

/// A program that is being compiled, and the place in it that mistakes are reported at.
struct Compilation {
    Program program;
    const Vocabulary& vocabulary;
    Problems& problems;
    int state = Program::global;
    int transition = -1;

    [[nodiscard]] ExpressionScope scope() { return {program, vocabulary, state}; }
    void report(std::string code, SourceLocation where, std::string message);

    // These give -1 for an expression that cannot be parsed.
    int rootOrReport(const CompiledExpression& compiled, const Phrase& phrase);
    int compileAs(Type type, const Phrase& phrase, std::string_view user);
};

} // namespace waywright
