#include "core/level/project.h"

#include "core/base/named.h"
#include "core/base/text.h"

#include <fmt/core.h>

namespace waywright {
namespace {

template <typename T>
const T* findShared(const SharedByName<T>& items, std::string_view name)
{
    const auto found = items.find(name);
    return found == items.end() ? nullptr : found->second.get();
}

} // namespace

std::vector<Agent> ProjectSettings::allAgents() const
{
    std::vector<Agent> all{Agent{}, Agent{.name = "point", .radius = 0}};
    for (const Agent& agent : agents)
        putNamed(all, agent);
    return all;
}

Result<Agent> ProjectSettings::findAgent(std::string_view agentName) const
{
    const std::vector<Agent> all = allAgents();
    if (const Agent* agent = findNamed(all, agentName))
        return *agent;
    return failure(
        {}, fmt::format("there is no agent '{}'{}", agentName, suggestionFor(agentName, namesOf(all))));
}

const Level* Project::findLevel(std::string_view name) const
{
    return findShared(levels, name);
}

const Behavior* Project::findBehavior(std::string_view name) const
{
    return findShared(library.behaviors, name);
}

std::string Project::firstLevelName() const
{
    if (levels.contains(settings.startLevel))
        return settings.startLevel;
    return levels.empty() ? std::string() : levels.begin()->first;
}

void Project::put(Level level)
{
    auto& slot = levels[level.name];
    slot = std::make_shared<Level>(std::move(level));
}

void Project::put(Scenario scenario)
{
    const std::string name = scenario.name;
    scenarios[name] = std::make_shared<Scenario>(std::move(scenario));
}

const Scenario* Project::findScenario(std::string_view name) const
{
    const auto found = scenarios.find(name);
    return found == scenarios.end() ? nullptr : found->second.get();
}

void Project::put(Query query)
{
    auto& slot = queries[query.name];
    slot = std::make_shared<Query>(std::move(query));
}

SharedByName<Query> Project::allQueries() const
{
    SharedByName<Query> all = queries;
    all.insert(standardQueries().begin(), standardQueries().end());
    return all;
}

void Project::addLevel(Level level)
{
    if (settings.startLevel.empty())
        settings.startLevel = firstLevelName();
    put(std::move(level));
}

void Project::put(Behavior behavior)
{
    auto& slot = library.behaviors[behavior.name];
    slot = std::make_shared<Behavior>(std::move(behavior));
}

std::optional<std::string> faultInFileName(std::string_view name)
{
    constexpr std::size_t longest = 200;
    if (trimmed(name).empty() || name.size() > longest)
        return fmt::format("a name needs 1 to {} characters", longest);
    const auto isForbidden = [](char letter) {
        return (letter >= 0 && letter < ' ') ||
               std::string_view("/\\:*?\"<>|").find(letter) != std::string_view::npos;
    };
    if (name.front() == '.' || std::ranges::any_of(name, isForbidden))
        return "this name is also a file's, so it cannot start with a dot or hold any of / \\ : * ? \" < > |";
    return std::nullopt;
}

} // namespace waywright
