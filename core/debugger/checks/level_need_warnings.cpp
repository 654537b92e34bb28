#include "core/behavior/state_path.h"
#include "core/debugger/checks/behavior_warnings.h"
#include "core/debugger/checks/level_names.h"
#include "core/simulation/standard_vocabulary.h"

#include <fmt/format.h>

namespace waywright {
namespace {

std::string codeOfMissing(LevelName::Kind kind)
{
    if (kind == LevelName::Kind::Team)
        return "unknown-team";
    return kind == LevelName::Kind::Spawn ? "unknown-spawn" : "unknown-place";
}

/// Whether a standard action of this name is ever given `text`, in so many words, as one of its arguments.
bool passesText(const Program& program, std::string_view action, int argument, std::string_view text)
{
    return std::ranges::any_of(program.actions, [&](const CompiledAction& each) {
        return standardNameOf(each) == action &&
               program.constantTextAt(program.operands[each.operands.begin + argument]) == text;
    });
}

/// The names that one level has, or several together, in order.
class KnownNames {
public:
    void add(const Level& level, const Project& project)
    {
        Inputs inputs;
        for (const auto& [name, scenario] : project.scenarios) {
            if (scenario->level.text == level.name)
                inputs.insert(inputs.end(), scenario->inputs.begin(), scenario->inputs.end());
        }
        for (std::size_t kind = 0; kind < m_names.size(); ++kind) {
            for (std::string& name : namesOfKind(static_cast<LevelName::Kind>(kind), level, inputs))
                m_names[kind].insert(std::move(name));
        }
    }

    [[nodiscard]] bool has(const LevelName& name) const { return ofKind(name).contains(name.name); }
    [[nodiscard]] std::string adviceOn(const LevelName& name) const
    {
        return suggestionFor(name.name, {ofKind(name).begin(), ofKind(name).end()});
    }

private:
    [[nodiscard]] const std::set<std::string>& ofKind(const LevelName& name) const
    {
        return m_names[static_cast<std::size_t>(name.kind)];
    }

    std::array<std::set<std::string>, LevelName::kindNames.size()> m_names;
};

void warnOfSpawns(const Level& level, const KnownNames& known, const Program& program,
                  const Vocabulary& vocabulary, Problems& problems)
{
    const bool needsRoute = passesText(program, "follow_route", 0, "");
    const bool needsTeam = passesText(program, "raise", 1, "team");
    std::set<std::pair<LevelName::Kind, std::string>> reported;
    bool hasSeenPlainSpawn = false;
    for (const Spawn& spawn : level.spawns) {
        if (spawn.behavior != program.name)
            continue;
        const auto warn = [&](std::string code, const Origin& origin, const std::string& message) {
            problems.push_back({Severity::Warning,
                                std::move(code),
                                {origin, spawn.name + ": " + message},
                                {Subject::Kind::Spawn, level.name, spawn.name}});
        };
        if (needsRoute && spawn.route.empty())
            warn("no-route", spawn.origin,
                 "its behavior follows a route, but it has none; choose or draw one");
        if (needsTeam && spawn.team.empty())
            warn("no-team", spawn.origin,
                 "its behavior raises an event to its team, but it has none, so that goes to all others who "
                 "have none; give it a team, or raise the event to 'nearby'");
        if (spawn.variables.empty() && std::exchange(hasSeenPlainSpawn, true))
            continue;
        for (const LevelName& name : levelNamesIn(program, vocabulary, spawn.variables)) {
            if (!known.has(name) && reported.emplace(name.kind, name.name).second)
                warn(codeOfMissing(name.kind), spawn.behaviorOrigin,
                     fmt::format("its behavior names the {} '{}', which this level lacks{}", name.noun(),
                                 name.name, known.adviceOn(name)));
        }
    }
}

Problem lackedByEveryLevel(const LevelName& name, const KnownNames& known, const std::string& user,
                           const SourceLocation& where, Subject subject)
{
    return {Severity::Warning,
            codeOfMissing(name.kind),
            {where, fmt::format("{} names the {} '{}', which no level has{}", user, name.noun(), name.name,
                                known.adviceOn(name))},
            std::move(subject)};
}

} // namespace

void warnOfLevelNeeds(const Project& project, const CheckedBehaviors& behaviors, const Vocabulary& vocabulary,
                      Problems& problems)
{
    KnownNames anywhere;
    std::set<std::string> inUse;
    for (const auto& [name, level] : project.levels) {
        KnownNames known;
        known.add(*level, project);
        anywhere.add(*level, project);
        std::set<std::string> spawned;
        for (const Spawn& spawn : level->spawns)
            spawned.insert(spawn.behavior);
        for (const CheckedBehavior& behavior : behaviors) {
            if (behavior.program && spawned.contains(behavior.resolved.name))
                warnOfSpawns(*level, known, *behavior.program, vocabulary, problems);
        }
        inUse.merge(spawned);
    }
    if (project.levels.empty())
        return;

    // A parent's names are checked in its heirs, which may override them.
    for (const auto& [name, behavior] : project.library.behaviors)
        inUse.insert(behavior->extends.text);
    for (const auto& [resolved, program] : behaviors) {
        if (!program || inUse.contains(resolved.name))
            continue;
        for (const LevelName& name : levelNamesIn(*program, vocabulary)) {
            if (!anywhere.has(name))
                problems.push_back(lackedByEveryLevel(name, anywhere, resolved.name, resolved.global.origin,
                                                      {Subject::Kind::Behavior, resolved.name}));
        }
    }
    for (const DeclaredSense& sense : project.settings.senses) {
        const auto* entity = std::get_if<EntityName>(&sense.value);
        if (const LevelName name{LevelName::Kind::Spawn, entity != nullptr ? entity->name : ""};
            !name.name.empty() && !anywhere.has(name))
            problems.push_back(lackedByEveryLevel(name, anywhere, "the sense " + sense.name, sense.origin,
                                                  {Subject::Kind::Project}));
    }
}

} // namespace waywright
