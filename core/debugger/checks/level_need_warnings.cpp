#include "core/behavior/state_path.h"
#include "core/behavior/tokens.h"
#include "core/debugger/checks/behavior_warnings.h"
#include "core/debugger/checks/level_names.h"
#include "core/simulation/asked_queries.h"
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
    const bool sharesKnowledge =
        program.sharesVariables || std::ranges::any_of(program.nodes, [](const ExpressionNode& node) {
            return standardNameOf(node).starts_with("team_");
        });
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
        else if (sharesKnowledge && spawn.team.empty())
            warn("no-team", spawn.origin,
                 "its behavior shares what it knows with its team, but it has none, so it shares with all "
                 "others who have none; give it a team");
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

void warnOfQueries(const Level& level, const KnownNames& known, const Program& program,
                   const Project& project, const Vocabulary& vocabulary, Problems& problems)
{
    const QuerySet queries(project, &program, vocabulary);
    for (const Result<CompiledQuery>* query : queries.asked()) {
        for (const LevelName& name : *query ? levelNamesIn(**query, vocabulary) : std::vector<LevelName>()) {
            const Query& source = *(*query)->source;
            const std::string message =
                fmt::format("{} names the {} '{}', which the level {} lacks{}", source.name, name.noun(),
                            name.name, level.name, known.adviceOn(name));
            if (!known.has(name) && std::ranges::none_of(problems, [&](const Problem& each) {
                    return each.error.message == message;
                }))
                problems.push_back({Severity::Warning,
                                    codeOfMissing(name.kind),
                                    {source.origin, message},
                                    {Subject::Kind::Query, {}, source.name}});
        }
    }
}

/// A team's variable starts as its first member has it, so that what a later one says would be lost.
void warnOfTeamVariables(const Level& level, const SharedByName<Program>& programs, Problems& problems)
{
    std::map<std::pair<std::string, std::string>, std::pair<const Spawn*, const Literal*>> firsts;
    for (const Spawn& spawn : level.spawns) {
        const auto found = programs.find(spawn.behavior);
        if (found == programs.end() || !found->second->sharesVariables)
            continue;
        for (const CompiledVariable& variable : found->second->variables) {
            if (!variable.isOfTeam)
                continue;
            const Variable* own = findNamed(spawn.variables, variable.name);
            const Literal& value = own != nullptr ? own->value : variable.initial;
            const auto [first, start] =
                firsts.try_emplace({spawn.team, variable.name}, &spawn, &value).first->second;
            if (typeOf(*start) != typeOf(value) ||
                (*start != value && (own != nullptr || first->behavior != spawn.behavior)))
                problems.push_back(
                    {Severity::Warning,
                     "team-mismatch",
                     {spawn.origin, fmt::format("{}: '{}' starts as {} for it, but as {} for {}, who is of "
                                                "its team and comes first; give it one starting value",
                                                spawn.name, variable.name, formatLiteral(value),
                                                formatLiteral(*start), first->name)},
                     {Subject::Kind::Spawn, level.name, spawn.name}});
        }
    }
}

/// The team variables of `program` that `other` lacks, without their prefix.
std::vector<std::string> unsharedNames(const Program& program, const Program& other)
{
    std::vector<std::string> names;
    for (const CompiledVariable& variable : program.variables) {
        if (variable.isOfTeam && findNamed(other.variables, variable.name) == nullptr)
            names.push_back(variable.name.substr(teamPrefix.size()));
    }
    return names;
}

/// Each behavior declares its own, so a misspelt one would quietly be another variable.
void warnOfTeamSpellings(const Level& level, const SharedByName<Program>& programs, Problems& problems)
{
    std::map<std::string, std::map<std::string, const Spawn*>> teams; // The first of each behavior.
    for (const Spawn& spawn : level.spawns) {
        const auto found = programs.find(spawn.behavior);
        if (found == programs.end() || !found->second->sharesVariables ||
            !teams[spawn.team].emplace(spawn.behavior, &spawn).second)
            continue;
        for (const auto& [behavior, mate] : teams[spawn.team]) {
            const std::vector<std::string> theirs = unsharedNames(*programs.at(behavior), *found->second);
            for (const std::string& name : unsharedNames(*found->second, *programs.at(behavior))) {
                if (const std::string* near = nearlySpelledLike(name, theirs))
                    problems.push_back(
                        {Severity::Warning,
                         "team-mismatch",
                         {spawn.origin,
                          fmt::format("{0} has '{1}{2}' where {3}, of its team, has '{1}{4}', so they do not "
                                      "share it; spell them alike, or further apart",
                                      spawn.name, teamPrefix, name, mate->name, *near)},
                         {Subject::Kind::Spawn, level.name, spawn.name}});
            }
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

void warnOfLevelNeeds(const Level& level, const Project& project, const SharedByName<Program>& programs,
                      const Vocabulary& vocabulary, Problems& problems)
{
    KnownNames known;
    known.add(level, project);
    std::set<std::string> spawned;
    for (const Spawn& spawn : level.spawns)
        spawned.insert(spawn.behavior);
    for (const std::string& behavior : spawned) {
        if (!programs.contains(behavior))
            continue;
        warnOfSpawns(level, known, *programs.at(behavior), vocabulary, problems);
        warnOfQueries(level, known, *programs.at(behavior), project, vocabulary, problems);
    }
    warnOfTeamVariables(level, programs, problems);
    warnOfTeamSpellings(level, programs, problems);
}

void warnOfNamesInNoLevel(const Project& project, const SharedByName<Program>& programs,
                          const Vocabulary& vocabulary, Problems& problems)
{
    if (project.levels.empty())
        return;
    KnownNames anywhere;
    std::set<std::string> inUse;
    for (const auto& [name, level] : project.levels) {
        anywhere.add(*level, project);
        for (const Spawn& spawn : level->spawns)
            inUse.insert(spawn.behavior);
    }
    // A parent's names are checked in its heirs, which may override them.
    for (const auto& [name, behavior] : project.library.behaviors)
        inUse.insert(behavior->extends.text);
    for (const auto& [behavior, program] : programs) {
        if (inUse.contains(behavior))
            continue;
        for (const LevelName& name : levelNamesIn(*program, vocabulary)) {
            if (!anywhere.has(name))
                problems.push_back(lackedByEveryLevel(name, anywhere, behavior,
                                                      project.findBehavior(behavior)->global.origin,
                                                      {Subject::Kind::Behavior, behavior}));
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
