#include "core/behavior/queries/query_compiler.h"

#include "core/base/named.h"
#include "core/base/text.h"
#include "core/behavior/action_compiler.h"
#include "core/behavior/expression_coder.h"

#include <fmt/core.h>

namespace waywright {
namespace {

class QueryCompiler : Compilation {
public:
    QueryCompiler(Program declarations, const Vocabulary& words, Problems& found)
        : Compilation{std::move(declarations), words, found}
    {
    }

    void compile(const Query& query, const ActionSpec& generator, CompiledQuery& compiled)
    {
        for (const int root : compileArguments(query.generator, generator, *this))
            compiled.arguments.push_back(partOf(root, {{}, query.generator.origin}, false));
        for (const Phrase& filter : query.filters) {
            compiled.filters.push_back(partOf(compileAs(Type::Boolean, filter, "a filter"), filter, true));
            compiled.filters.back().listedAt = countOf(compiled.filters) - 1;
        }
        std::ranges::stable_sort(compiled.filters, {}, &CompiledQuery::Part::effort);
        for (const ScoreTerm& term : query.terms) {
            compiled.terms.push_back(partOf(
                rootOrReport(compileExpression(term.value.text, scope()), term.value), term.value, true));
            if (const Type type = compiled.terms.back().type; type > Type::Boolean)
                report("type-mismatch", term.value.origin,
                       fmt::format("a score needs a number, or true or false, but '{}' is {}",
                                   term.value.text, describe(type)));
        }
    }

    Program finish() && { return std::move(program); }

private:
    CompiledQuery::Part partOf(int root, const Phrase& phrase, bool mayUseItem)
    {
        CompiledQuery::Part part;
        if (root < 0 || !problems.empty())
            return part;
        for (std::vector pending{root}; !pending.empty();) {
            const int index = pending.back();
            pending.pop_back();
            const ExpressionNode& node = program.nodes[index];
            if (node.op == Op::Sense)
                part.effort = std::max(part.effort, vocabulary.senses[node.left].effort);
            refuseIfMeaningless(index, phrase, mayUseItem);
            std::ranges::copy(program.operandsOf(index), std::back_inserter(pending));
        }
        ExpressionCoder coder(program);
        part.root = root;
        part.type = program.nodes[root].type;
        part.routine.entry = coder.here();
        part.routine.result = coder.add(root);
        coder.emit(Op::End);
        return part;
    }

    void refuseIfMeaningless(int index, const Phrase& phrase, bool mayUseItem)
    {
        const ExpressionNode& node = program.nodes[index];
        const auto refuse = [&](std::string_view why) {
            report("unknown-name", phrase.origin, fmt::format("'{}' {}", program.sourceOf(index), why));
        };
        if (node.op > Op::Sense)
            refuse(
                "belongs to a state, and a query has none; give it as the target, or keep it in a variable");
        else if (node.op == Op::Sense && vocabulary.senses[node.left].effort == SenseSpec::Effort::Query)
            refuse("asks a query, and one query cannot ask another; keep its answer in a variable");
        else if (!mayUseItem && node.op == Op::Variable &&
                 node.left == program.variables[CompiledQuery::Item].slot)
            refuse("is each candidate in turn, so the generator cannot use it; write 'self' or 'target'");
    }
};

} // namespace

Program declarationsForQuery(Generator generator, Type targetType, const Program& asker)
{
    Program program{.tickRate = asker.tickRate,
                    .definitions = asker.definitions,
                    .perception = asker.perception,
                    .states = {{}},
                    .statePaths = {""}};
    program.addVariable(std::string(itemName),
                        blankLiteral(generator == Generator::Actors ? Type::Entity : Type::Position));
    program.addVariable(std::string(targetName), blankLiteral(targetType));
    program.addVariable(std::string(rangeName), 0.0);
    for (const CompiledVariable& variable : asker.variables) {
        if (variable.name != itemName && variable.name != targetName && variable.name != rangeName)
            program.addVariable(variable.name, variable.initial);
    }
    return program;
}

Result<CompiledQuery> compileQuery(const std::shared_ptr<const Query>& query, Type targetType,
                                   const Program& asker, const Vocabulary& vocabulary)
{
    const Action& call = query->generator;
    const int generator = indexOfNamed(generatorSpecs(), call.name);
    if (generator < 0)
        return failure(call.origin, fmt::format("there is no generator '{}'{}", call.name,
                                                suggestionFor(call.name, namesOf(generatorSpecs()))));
    CompiledQuery compiled{.source = query, .generator = static_cast<Generator>(generator)};
    Problems problems;
    QueryCompiler compiler(declarationsForQuery(compiled.generator, targetType, asker), vocabulary, problems);
    compiler.compile(*query, generatorSpecs()[generator], compiled);
    if (!problems.empty())
        return failure(problems.front().error);

    compiled.program = std::make_shared<Program>(std::move(compiler).finish());
    const Program& program = *compiled.program;
    for (int own = CompiledQuery::Range + 1; own < countOf(program.variables); ++own) {
        const CompiledVariable& variable = program.variables[own];
        if (std::ranges::any_of(program.nodes, [&](const ExpressionNode& node) {
                return node.op == Op::Variable && node.left == variable.slot;
            }))
            compiled.borrowed.emplace_back(own, indexOfNamed(asker.variables, variable.name));
    }
    return compiled;
}

} // namespace waywright
