#include "core/behavior/event_data.h"

#include "core/behavior/compiler.h"
#include "core/behavior/expression_compiler.h"
#include "core/behavior/inheritance.h"
#include "core/behavior/state_path.h"

namespace waywright {
namespace {

void collectData(const State& state, std::vector<Argument>& data)
{
    forEachActionList(state, [&](std::string_view, const Actions& actions) {
        for (const Action& action : actions)
            std::ranges::copy_if(action.arguments, std::back_inserter(data), [](const Argument& argument) {
                return argument.name.starts_with(dataPrefix);
            });
    });
    for (const State& child : state.states)
        collectData(child, data);
}

bool givesData(const State& state)
{
    std::vector<Argument> data;
    collectData(state, data);
    return !data.empty();
}

struct Raiser {
    Program declarations;
    std::vector<Argument> data;
};

std::vector<Raiser> raisersIn(const BehaviorLibrary& library)
{
    const bool libraryGivesData =
        std::ranges::any_of(library.states, [](const auto& entry) { return givesData(entry.second->state); });
    std::vector<Raiser> raisers;
    for (const auto& [name, source] : library.behaviors) {
        if (!libraryGivesData && !givesData(source->global))
            continue;
        Problems reportedByChecks;
        const Behavior resolved = resolve(*source, library, reportedByChecks);
        raisers.push_back({declarationsOf(resolved)});
        collectData(resolved.global, raisers.back().data);
    }
    return raisers;
}

} // namespace

void inferEventData(const BehaviorLibrary& library, Vocabulary& vocabulary)
{
    std::vector<Raiser> raisers = raisersIn(library);
    // A value may be worked out from that of another event.
    for (bool hasLearnt = true; std::exchange(hasLearnt, false);) {
        for (auto& [declarations, data] : raisers) {
            for (const auto& [key, value] : data) {
                const std::string name = key.substr(dataPrefix.size());
                if (vocabulary.eventData.contains(name))
                    continue;
                if (const auto root = compileExpression(value.text, {declarations, vocabulary})) {
                    vocabulary.eventData[name] = declarations.nodes[*root].type;
                    hasLearnt = true;
                }
            }
        }
    }
}

} // namespace waywright
