#include "core/behavior/layout.h"

#include "core/base/problem.h"
#include "core/behavior/state_path.h"

#include <span>

namespace waywright {

std::string edgeKeyOf(const State& source, const std::string& path, int index)
{
    const auto earlier =
        std::span(source.transitions).first(index == Subject::nextEdge ? source.transitions.size() : index);
    const std::string target =
        pathOfTarget(path, (index == Subject::nextEdge ? source.next : source.transitions[index].to).text);
    const auto twins = std::ranges::count_if(
        earlier, [&](const Transition& other) { return pathOfTarget(path, other.to.text) == target; });
    return twins == 0 ? target : childPath(target, "(" + std::to_string(twins + 1) + ")");
}

} // namespace waywright
