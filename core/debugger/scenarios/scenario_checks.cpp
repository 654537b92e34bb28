#include "core/debugger/scenarios/scenario_checks.h"

#include "core/base/named.h"
#include "core/base/text.h"
#include "core/debugger/checks/level_names.h"
#include "core/debugger/probe.h"
#include "core/level/input_checks.h"
#include "core/simulation/standard_vocabulary.h"

#include <fmt/core.h>

namespace waywright {
namespace {

class ScenarioChecker {
public:
    ScenarioChecker(const Project& project, const Level& level, const SharedByName<Program>& programs)
        : m_project(project), m_level(level), m_programs(programs)
    {
    }

    [[nodiscard]] std::optional<Error> faultIn(const Input& input, const Scenario& scenario) const
    {
        const Spawn* spawn = findNamed(m_level.spawns, input.actor);
        if (spawn == nullptr && !input.isForDoor())
            return missing("NPC", input.actor, input.origin, namesOf(m_level.spawns));
        if (const int last = Program::ticksIn(scenario.seconds, m_project.settings.tickRate);
            input.tick > last)
            return Error{
                input.origin,
                fmt::format("an input is for tick {}, and the run ends at tick {}; make the run longer",
                            input.tick, last)};
        if (auto fault = faultInFormOfPlace(input, m_level))
            return Error{input.origin, std::move(*fault)};
        if (input.isForDoor())
            return !m_level.hasVoxels() || input.kind > Input::Kind::Wall ? std::nullopt
                                                                          : faultInDoorName(input, scenario);
        const Program* program = programOf(*spawn);
        if (const auto events = eventsAwaited(program, m_level);
            input.kind == Input::Kind::Tell && (program != nullptr || spawn->behavior.empty()) &&
            std::ranges::count(events, input.name) == 0)
            return missing("awaited event", input.name, input.origin, events);
        if (input.kind == Input::Kind::Tell)
            return faultInData(input);
        if (input.kind != Input::Kind::Set || (program == nullptr && !spawn->behavior.empty()))
            return std::nullopt;
        std::vector<CompiledVariable> variables =
            program != nullptr ? program->variables : std::vector<CompiledVariable>();
        variables.push_back({"health", 0.0});
        const CompiledVariable* variable = findNamed(variables, input.name);
        if (variable == nullptr)
            return missing("variable", input.name, input.origin, namesOf(variables));
        return faultInValue({input.name, input.value, input.origin}, typeOf(variable->initial));
    }

    [[nodiscard]] std::optional<Error> faultIn(const Expectation& expectation, const Scenario& scenario) const
    {
        const std::vector<const Spawn*> spawns = spawnsUnder(expectation, m_level);
        if (spawns.empty() && expectation.who != Expectation::Who::Npc)
            return missing("team", expectation.npc, expectation.origin, teamNames());
        if (spawns.empty() && std::ranges::count(teamNames(), expectation.npc) > 0)
            return Error{expectation.origin,
                         fmt::format("'{0}' is a team; write 'any: {0}' or 'all: {0}' in place of 'npc'",
                                     expectation.npc)};
        if (spawns.empty())
            return missing("NPC", expectation.npc, expectation.origin, namesOf(m_level.spawns));
        const double end = expectation.within.value_or(scenario.seconds);
        if (end > scenario.seconds)
            return Error{expectation.origin,
                         fmt::format("'{}' cannot be judged, as the run ends at {} s; make the run longer",
                                     describe(expectation), formatNumber(scenario.seconds))};
        if (expectation.after > end)
            return Error{expectation.origin,
                         fmt::format("'{}' ends before it begins; both times count from the start of the run",
                                     describe(expectation))};
        if (expectation.hasPatience() && expectation.patience >= scenario.seconds &&
            expectation.kind != Expectation::Kind::NeverTrapped)
            return Error{expectation.origin,
                         fmt::format("'{}' cannot fail, as the run ends at {} s; make the run longer",
                                     describe(expectation), formatNumber(scenario.seconds))};
        if (expectation.namesNothing() && expectation.kind != Expectation::Kind::NeverFlickers)
            return std::nullopt;
        const Phrase& what = expectation.what;
        if (expectation.kind == Expectation::Kind::Reaches)
            return findNamed(m_level.zones, what.text)
                       ? std::nullopt
                       : std::optional(missing("zone", what.text, what.origin, namesOf(m_level.zones)));
        if (expectation.kind == Expectation::Kind::NeverSeenBy)
            return faultInWatchers(expectation);
        // A state concerns only those of a team who have it.
        const bool needsAll = expectation.hasCondition();
        std::optional<Error> fault;
        for (const Spawn* spawn : spawns) {
            fault = faultFor(spawn, expectation, scenario);
            if (fault && needsAll && expectation.who != Expectation::Who::Npc)
                fault->message = fmt::format("for {}: {}", spawn->name, fault->message);
            if (fault.has_value() == needsAll)
                break;
        }
        return fault;
    }

    static Error missing(std::string_view kind, const std::string& name, const Origin& origin,
                         const std::vector<std::string>& known)
    {
        return {origin, fmt::format("there is no {} '{}'{}", kind, name, suggestionFor(name, known))};
    }

private:
    [[nodiscard]] std::vector<std::string> teamNames() const
    {
        std::vector<std::string> names = m_level.teams();
        names.emplace_back(everyNpc);
        return names;
    }

    [[nodiscard]] std::optional<Error> faultInWatchers(const Expectation& expectation) const
    {
        const Phrase& what = expectation.what;
        const std::vector<const Spawn*> watchers = watchersIn(expectation, m_level);
        if (watchers.empty()) {
            std::vector<std::string> known = teamNames();
            std::ranges::copy(namesOf(m_level.spawns), std::back_inserter(known));
            return missing("team or NPC", what.text, what.origin, known);
        }
        const auto looks = [&](const Spawn* spawn) {
            const Program* program = programOf(*spawn);
            return program == nullptr ? !spawn->behavior.empty() : looksAtEntities(*program);
        };
        if (std::ranges::none_of(watchers, looks))
            return Error{what.origin, fmt::format("'{}' never looks, so this cannot fail; name those whose "
                                                  "behavior asks 'can_see' or 'awareness' of an entity",
                                                  what.text)};
        return std::nullopt;
    }

    [[nodiscard]] std::optional<Error> faultFor(const Spawn* spawn, const Expectation& expectation,
                                                const Scenario& scenario) const
    {
        const Phrase& what = expectation.what;
        const Program* program = programOf(*spawn);
        if (program == nullptr && !spawn->behavior.empty())
            return std::nullopt;
        if (expectation.hasCondition())
            return faultInCondition(
                what, {program, spawn, m_level, scenario.inputs, vocabulary(), m_project.settings.tickRate});
        if (program == nullptr)
            return Error{what.origin,
                         fmt::format("'{}' has no behavior, and so no states; use 'reaches' or 'always'",
                                     spawn->name)};
        if (expectation.namesNothing() || program->findState(what.text) > Program::global)
            return std::nullopt;
        return missing("state", what.text, what.origin,
                       {program->statePaths.begin() + 1, program->statePaths.end()});
    }

    [[nodiscard]] const Program* programOf(const Spawn& spawn) const
    {
        const auto found = m_programs.find(spawn.behavior);
        return found == m_programs.end() ? nullptr : found->second.get();
    }

    [[nodiscard]] const Vocabulary& vocabulary() const
    {
        if (!m_vocabulary)
            m_vocabulary = vocabularyOf(m_project);
        return *m_vocabulary;
    }

    [[nodiscard]] std::optional<Error> faultInValue(const Variable& given, Type type) const
    {
        if (type != typeOf(given.value))
            return Error{given.origin, fmt::format("'{}' needs {}, not '{}'", given.name, describe(type),
                                                   formatLiteral(given.value))};
        if (const auto* entity = std::get_if<EntityName>(&given.value);
            entity != nullptr && !entity->name.empty() && !findNamed(m_level.spawns, entity->name))
            return missing("NPC", entity->name, given.origin, namesOf(m_level.spawns));
        return std::nullopt;
    }

    [[nodiscard]] std::optional<Error> faultInData(const Input& tell) const
    {
        for (const Variable& datum : tell.data) {
            const auto& known = vocabulary().eventData;
            if (!known.contains(datum.name))
                return missing("event data", datum.name, datum.origin, keysOf(known));
            if (auto fault = faultInValue(datum, known.at(datum.name)))
                return fault;
        }
        return std::nullopt;
    }

    [[nodiscard]] std::optional<Error> faultInDoorName(const Input& input, const Scenario& scenario) const
    {
        const auto doors = namesOfKind(LevelName::Kind::Door, m_level, scenario.inputs);
        return std::ranges::count(doors, input.actor) > 0
                   ? std::nullopt
                   : std::optional(missing("door", input.actor, input.origin, doors));
    }

    static std::optional<Error> faultInCondition(const Phrase& condition, const Probe::Scope& scope)
    {
        const auto probe = Probe::compile(condition.text, scope).and_then(Probe::asCondition);
        if (probe)
            return std::nullopt;
        Error error{condition.origin, probe.error().message};
        error.where.column += static_cast<int>(probe.error().offset);
        return error;
    }

    const Project& m_project;
    const Level& m_level;
    const SharedByName<Program>& m_programs;
    mutable std::optional<Vocabulary> m_vocabulary; ///< It takes a look at every behavior, and few need it.
};

template <typename Item>
void addFaultsIn(const std::vector<Item>& items, const Scenario& scenario, const ScenarioChecker& checker,
                 std::vector<Error>& faults)
{
    for (const Item& item : items) {
        if (auto fault = checker.faultIn(item, scenario);
            fault && std::ranges::count(faults, fault->message, &Error::message) == 0)
            faults.push_back(std::move(*fault));
    }
}

} // namespace

bool looksAtEntities(const Program& program)
{
    return std::ranges::any_of(program.nodes, [&](const ExpressionNode& node) {
        const std::string_view sense = standardNameOf(node);
        return (sense == "can_see" && program.nodes[program.operands[node.right]].type == Type::Entity) ||
               sense == "awareness" || sense.ends_with("_seen");
    });
}

std::vector<std::string> eventsAwaited(const Program* program, const Level& level)
{
    std::set<std::string> events;
    if (program != nullptr)
        std::ranges::copy(eventsAwaitedBy(*program), std::inserter(events, events.end()));
    for (const Prop& prop : level.props) {
        if (prop.door)
            events.insert({prop.door->opensOn, prop.door->closesOn});
    }
    events.erase("");
    return {events.begin(), events.end()};
}

std::vector<Error> faultsInInputs(const Scenario& scenario, const Project& project,
                                  const SharedByName<Program>& programs)
{
    const Level* level = project.findLevel(scenario.level.text);
    if (level == nullptr)
        return {ScenarioChecker::missing("level", scenario.level.text, scenario.level.origin,
                                         keysOf(project.levels))};
    std::vector<Error> faults;
    const auto refusals = refusalsOf(scenario.inputs, *level);
    for (std::size_t i = 0; i < refusals.size(); ++i) {
        if (refusals[i])
            faults.push_back({scenario.inputs[i].origin, *refusals[i]});
    }
    addFaultsIn(scenario.inputs, scenario, {project, *level, programs}, faults);
    return faults;
}

std::vector<Error> faultsIn(const Scenario& scenario, const Project& project,
                            const SharedByName<Program>& programs)
{
    std::vector<Error> faults = faultsInInputs(scenario, project, programs);
    if (const Level* level = project.findLevel(scenario.level.text))
        addFaultsIn(scenario.expectations, scenario, {project, *level, programs}, faults);
    if (scenario.expectations.empty())
        faults.push_back(
            {scenario.origin, "this scenario expects nothing, so it tests nothing; add an expectation"});
    return faults;
}

std::vector<Error> misspellingsUnderTest(const Scenario& scenario, const Project& project,
                                         const SharedByName<Program>& programs)
{
    const Level* level = project.findLevel(scenario.level.text);
    const Vocabulary vocabulary = vocabularyOf(project.settings);
    std::set<const Spawn*> underTest;
    for (const Expectation& expectation :
         level != nullptr ? std::span(scenario.expectations) : std::span<const Expectation>())
        std::ranges::copy(spawnsUnder(expectation, *level), std::inserter(underTest, underTest.end()));
    std::vector<Error> faults;
    for (const Spawn& spawn : level != nullptr ? std::span(level->spawns) : std::span<const Spawn>()) {
        if (!programs.contains(spawn.behavior) || !underTest.contains(&spawn))
            continue;
        const Program& program = *programs.at(spawn.behavior);
        std::vector<LevelName> names = levelNamesIn(program, vocabulary, spawn.variables);
        if (std::ranges::any_of(
                program.nodes, [](const ExpressionNode& node) { return standardNameOf(node) == playerName; }))
            names.push_back({LevelName::Kind::Spawn, std::string(playerName)});
        for (const LevelName& name : names) {
            const auto isIn = [&](const auto& other) {
                return std::ranges::count(namesOfKind(name.kind, *other.second, scenario.inputs), name.name) >
                       0;
            };
            if (std::ranges::any_of(project.levels, isIn))
                continue;
            // A game may add the others as it plays.
            const bool isFixed = name.kind == LevelName::Kind::Zone || name.kind == LevelName::Kind::Route ||
                                 name.kind >= LevelName::Kind::Place;
            if (const auto known = namesOfKind(name.kind, *level);
                isFixed || nearlySpelledLike(name.name, known) != nullptr)
                faults.push_back(
                    {spawn.behaviorOrigin,
                     fmt::format("{}: its behavior names the {} '{}', which no level has{}", spawn.name,
                                 name.noun(), name.name, suggestionFor(name.name, known))});
        }
    }
    return faults;
}

} // namespace waywright
