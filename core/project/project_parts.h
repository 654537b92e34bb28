#pragma once

#include "core/level/project.h"

namespace waywright {

/// Visits each of a project's folders, as its name and a function that gives its parts in any project.
template <typename Visit>
void forEachPartFolder(Visit visit)
{
    visit(
        std::string("states"), [](auto& project) -> auto& { return project.library.states; });
    visit(
        std::string("behaviors"), [](auto& project) -> auto& { return project.library.behaviors; });
    visit(
        std::string("queries"), [](auto& project) -> auto& { return project.queries; });
    visit(
        std::string("levels"), [](auto& project) -> auto& { return project.levels; });
    visit(
        std::string("stamps"), [](auto& project) -> auto& { return project.stamps; });
    visit(
        std::string("scenarios"), [](auto& project) -> auto& { return project.scenarios; });
}

/// What ties a part to the text that it was read from.
template <typename Part>
auto& originOfPart(Part& part)
{
    if constexpr (requires { part.global; })
        return part.global.origin;
    else if constexpr (requires { part.state; })
        return part.state.origin;
    else
        return part.origin;
}

} // namespace waywright
