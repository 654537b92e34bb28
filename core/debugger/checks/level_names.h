#pragma once

#include "core/behavior/program.h"
#include "core/behavior/queries/query_compiler.h"
#include "core/behavior/vocabulary.h"
#include "core/level/input.h"
#include "core/level/level.h"

namespace waywright {

/// A name by which a behavior or a condition refers to something in the level that it runs in.
struct LevelName {
    enum class Kind : std::uint8_t { Route, Zone, Door, Team, Spawn, Place, Tag };
    static constexpr std::array<std::string_view, 7> kindNames{"route", "zone",  "door", "team",
                                                               "spawn", "place", "tag"};

    Kind kind = Kind::Route;
    std::string name;
    int node = -1; ///< The part of an expression that gives it; -1 for an entity variable's starting value.

    [[nodiscard]] std::string_view noun() const { return kindNames[static_cast<std::size_t>(kind)]; }
};

/// Those in a program's actions, entity variables and expressions, each once. A text variable stands for what
/// it starts as, which `overrides` may change, and for each text that `set` gives it.
std::vector<LevelName> levelNamesIn(const Program& program, const Vocabulary& vocabulary,
                                    const std::vector<Variable>& overrides = {});
/// Those that a query spells out.
std::vector<LevelName> levelNamesIn(const CompiledQuery& query, const Vocabulary& vocabulary);
/// Only those in the expressions from `firstNode` on.
std::vector<LevelName> levelNamesFrom(int firstNode, const Program& program, const Vocabulary& vocabulary,
                                      const std::vector<Variable>& overrides);

/// The other side, if `node` compares two things of which one satisfies `isSide`; or else -1.
template <typename IsSide>
int comparedWith(const ExpressionNode& node, IsSide isSide)
{
    if (node.op != ExpressionNode::Op::Equal && node.op != ExpressionNode::Op::NotEqual)
        return -1;
    return isSide(node.left) ? node.right : isSide(node.right) ? node.left : -1;
}

std::vector<std::string> eventsAwaitedBy(const Program& program);
/// The texts, as nodes, that `event_name` is compared with and can never be.
std::vector<int> unawaitedEventNamesFrom(int firstNode, const Program& program);

/// All that a level has of one kind. The walls that `inputs` put up count as doors.
std::vector<std::string> namesOfKind(LevelName::Kind kind, const Level& level, const Inputs& inputs = {});

} // namespace waywright
