#include "core/behavior/needs.h"

namespace waywright {

Needs needsOf(const SharedByName<Program>& programs)
{
    Needs needs;
    const auto add = [](std::vector<std::string>& users, const std::string& name) {
        if (users.empty() || users.back() != name)
            users.push_back(name);
    };
    for (const auto& [name, program] : programs) {
        for (const CompiledAction& action : program->actions) {
            if (action.action != CompiledAction::assignment)
                add(needs.actions[action.action], name);
        }
        for (const ExpressionNode& node : program->nodes) {
            if (node.op == ExpressionNode::Op::Sense)
                add(needs.senses[node.left], name);
        }
    }
    return needs;
}

} // namespace waywright
