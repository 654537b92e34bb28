#include "widgets/graph/lineage.h"

#include "core/behavior/state_path.h"
#include "core/level/library_edits.h"
#include "widgets/theme/theme.h"

namespace waywright {

void traceLineage(const Behavior& resolved, const Project& project, DiagramOptions& options)
{
    options.tags.clear();
    options.inheritedEdges.clear();
    const Behavior& source = *project.findBehavior(resolved.name);
    forEachState(resolved.global, [&](const State& state, const std::string& path) {
        const auto inherited = inheritedState(project, resolved.name, path);
        if (!inherited)
            return;
        const State* own = findState(source.global, path);
        const bool uses = own != nullptr && !own->use.empty();
        const bool isOverridden = !overriddenKeys(state, *inherited, uses).empty();
        if (uses)
            options.tags[path] = "uses " + qt(own->use.text) + (isOverridden ? ", overridden" : "");
        else
            options.tags[path] = isOverridden ? "overridden" : DiagramOptions::inheritedTag;
        for (int index = 0; index < std::ssize(state.transitions); ++index) {
            if (std::ranges::count(inherited->transitions, state.transitions[index]) > 0)
                options.inheritedEdges.emplace(path, index);
        }
        if (state.next == inherited->next && state.criteria == inherited->criteria)
            options.inheritedEdges.emplace(path, Subject::nextEdge);
    });
}

} // namespace waywright
