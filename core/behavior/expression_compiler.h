#pragma once

#include "core/behavior/built_ins.h"
#include "core/behavior/program.h"
#include "core/behavior/vocabulary.h"

#include <tl/expected.hpp>

namespace waywright {

struct ExpressionError {
    std::string code;
    std::string message;
    std::size_t offset = 0;
};

/// What names mean in an expression: the program's variables and definitions, then senses, then built-ins.
/// In that order, a sense added in a later release cannot change the meaning of an older file.
struct ExpressionScope {
    Program& program;
    const Vocabulary& vocabulary;
    int state = Program::global;
    int depth = 0; ///< In defaults and definitions, which may use others.
};

using CompiledExpression = tl::expected<int, ExpressionError>;

/// Parses and type-checks `text`, appends it to the program, and gives the index of its root node.
CompiledExpression compileExpression(std::string_view text, const ExpressionScope& scope);

/// The same for the argument of an action, which must also suit its parameter.
CompiledExpression compileArgument(std::string_view text, const ParameterSpec& parameter,
                                   const ExpressionScope& scope);

/// What stands for an argument that is left out. The parameter must have a fallback.
std::string defaultOf(const ParameterSpec& parameter, const Program& program);

/// If a node is given for a parameter that names a query, and says in so many words one that there is not.
std::optional<std::string> faultInQueryName(int node, const ParameterSpec& parameter,
                                            const ExpressionScope& scope);

/// The sense or the built-in that a name means, or null.
const SenseSpec* findSense(std::string_view name, const Vocabulary& vocabulary);

} // namespace waywright
