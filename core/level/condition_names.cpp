#include "core/level/condition_names.h"

#include "core/behavior/expression_compiler.h"
#include "core/behavior/state_path.h"
#include "core/behavior/tokens.h"

namespace waywright {

std::vector<std::string> namesHidingSpawns(const std::vector<Variable>& variables,
                                           const Vocabulary& vocabulary)
{
    std::vector<std::string> names = namesOf(variables);
    for (const auto* senses : {&vocabulary.senses, &builtInSenses()}) {
        for (const SenseSpec& sense : *senses) {
            if (sense.standsAlone())
                names.push_back(sense.name);
        }
    }
    std::erase(names, playerName); // That sense gives the spawn of its name.
    names.insert(names.end(), {"state", "health", "True", "False"});
    return names;
}

std::string withSpawnRenamed(std::string_view condition, const std::string& from, const std::string& to,
                             const std::vector<std::string>& hiding)
{
    const auto isPlain = [&](const std::string& name) {
        return isVariableName(name) && std::ranges::count(hiding, name) == 0;
    };
    return replaceNames(condition, [&](std::string_view name) -> std::optional<std::string> {
        if (name != "`" + from + "`" && (name != from || !isPlain(from)))
            return std::nullopt;
        return isPlain(to) ? to : "`" + to + "`";
    });
}

std::string withStateRenamed(std::string_view condition, const std::string& from, const std::string& to)
{
    return replaceTexts(condition, [&](std::string_view user, std::string_view path) {
        return user == "state" && isWithin(path, from)
                   ? std::optional(to + std::string(path.substr(from.size())))
                   : std::nullopt;
    });
}

} // namespace waywright
