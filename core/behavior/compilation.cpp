#include "core/behavior/compilation.h"

#include <fmt/core.h>

namespace waywright {

void Compilation::report(std::string code, SourceLocation where, std::string message)
{
    const auto kind = transition == -1 ? Subject::Kind::State : Subject::Kind::Transition;
    problems.push_back({Severity::Error,
                        std::move(code),
                        {std::move(where), std::move(message)},
                        {kind, program.name, program.statePaths[state], transition}});
}

int Compilation::rootOrReport(const CompiledExpression& compiled, const Phrase& phrase)
{
    if (compiled)
        return *compiled;
    SourceLocation where = phrase.origin;
    where.column += static_cast<int>(compiled.error().offset);
    report(compiled.error().code, where, compiled.error().message);
    return -1;
}

int Compilation::compileAs(Type type, const Phrase& phrase, std::string_view user)
{
    const int root = rootOrReport(compileExpression(phrase.text, scope()), phrase);
    if (root >= 0 && program.nodes[root].type != type)
        report("type-mismatch", phrase.origin,
               fmt::format("{} needs {}, but '{}' is {}", user, describe(type), phrase.text,
                           describe(program.nodes[root].type)));
    return root;
}

} // namespace waywright
