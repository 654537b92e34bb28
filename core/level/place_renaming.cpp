#include "core/level/place_renaming.h"

#include "core/behavior/state_path.h"
#include "core/behavior/tokens.h"
#include "core/level/level_places.h"
#include "core/level/project_edits.h"
#include "core/level/shared_edits.h"

namespace waywright {

namespace {

bool hasPlace(const Level& level, PlaceKind kind, const std::string& name)
{
    if (kind == PlaceKind::Route)
        return findNamed(level.routes, name) != nullptr;
    if (kind == PlaceKind::Place)
        return findPlace(level, name).has_value();
    if (kind == PlaceKind::Spawn)
        return findNamed(level.spawns, name) != nullptr;
    return kind == PlaceKind::Zone ? findNamed(level.zones, name) != nullptr
                                   : findNamed(level.props, name) != nullptr;
}

/// Those that its spawns run, and all that they extend.
std::vector<std::string> behaviorsRunIn(const Project& project, const Level& level)
{
    std::set<std::string> names;
    for (const Spawn& spawn : level.spawns) {
        for (std::string& name : ancestryOf(project, spawn.behavior))
            names.insert(std::move(name));
    }
    return {names.begin(), names.end()};
}

class PlaceRenamer {
public:
    PlaceRenamer(const Project& project, PlaceKind kind, std::string from, std::string to)
        : m_settings(project.settings), m_kind(kind), m_from(std::move(from)), m_to(std::move(to))
    {
        const auto findCarriers = [this](State root) {
            forEachState(root, [this](State& state, const std::string&) {
                forEachMention(state, [this](const std::string& mention) { m_carriers.insert(mention); });
            });
        };
        for (const auto& [name, behavior] : project.library.behaviors) {
            findCarriers(behavior->global);
            findCarriers({.with = behavior->definitions});
        }
        for (const auto& [name, shared] : project.library.states)
            findCarriers(shared->state);
    }

    /// `taken` are the variables or parameters in reach: a plain word that is one of them means that.
    void renameIn(State& root, const std::vector<std::string>& taken) const
    {
        const bool isWordTaken = std::ranges::count(taken, m_from) > 0;
        forEachState(root, [&](State& state, const std::string&) {
            forEachMention(state, [&](std::string& mention) { rename(mention, !isWordTaken); });
            renameIn(state.with, !isWordTaken);
            forEachActionList(state, [&](std::string_view, Actions& actions) {
                for (Action& action : actions) {
                    if (action.name == setAction)
                        renameIn(action.arguments, false);
                }
            });
        });
    }

    void renameIn(std::vector<Argument>& arguments, bool takesWords) const
    {
        for (Argument& argument : arguments) {
            if (m_carriers.contains(argument.name))
                rename(argument.value.text, takesWords);
        }
    }

    void renameIn(std::vector<Variable>& variables) const
    {
        for (Variable& variable : variables) {
            if (auto* text = std::get_if<std::string>(&variable.value);
                text != nullptr && *text == m_from && m_carriers.contains(variable.name))
                *text = m_to;
        }
    }

    void renameIn(Phrase& condition) const
    {
        forEachMention(condition, [this](std::string& mention) { rename(mention, false); });
    }

private:
    void rename(std::string& mention, bool takesWords) const
    {
        const auto inQuotes = [](char quote, const std::string& name) { return quote + name + quote; };
        if (mention == inQuotes('\'', m_from) || mention == inQuotes('"', m_from)) {
            mention = quotedForExpression(m_to, mention.front()).value_or(mention);
        } else if (takesWords && m_kind != PlaceKind::Zone && m_kind != PlaceKind::Door &&
                   mention == m_from) {
            mention = m_to;
        }
    }

    [[nodiscard]] bool takesName(const Action& action, const Argument& argument) const
    {
        if (m_kind == PlaceKind::Route && action.name == "follow_route")
            return argument.name.empty() || argument.name == "route";
        if (m_kind == PlaceKind::Query && action.name == "move_to_best")
            return argument.name.empty() || argument.name == "query";
        if (m_kind == PlaceKind::Place && action.name == "occupy")
            return argument.name == "place";
        const ActionSpec* declared = findNamed(m_settings.actions, action.name);
        if (declared == nullptr || declared->parameters.empty())
            return false;
        const ParameterSpec* parameter = argument.name.empty()
                                             ? &declared->parameters.front()
                                             : findNamed(declared->parameters, argument.name);
        using Kind = ParameterSpec::Kind;
        return parameter != nullptr && ((m_kind == PlaceKind::Route && parameter->kind == Kind::Route) ||
                                        (m_kind == PlaceKind::Place && parameter->kind == Kind::PlaceName) ||
                                        (m_kind == PlaceKind::Query && parameter->kind == Kind::Query));
    }

    [[nodiscard]] bool asksByName(std::string_view sense) const
    {
        static const std::map<std::string_view, PlaceKind> askers{
            {"in_zone", PlaceKind::Zone}, {"is_open", PlaceKind::Door},   {"place", PlaceKind::Place},
            {"best", PlaceKind::Query},   {"has_best", PlaceKind::Query}, {"best_actor", PlaceKind::Query}};
        return askers.contains(sense) && askers.at(sense) == m_kind;
    }

    /// The first argument of each call of the sense that asks about this kind of place.
    template <typename Visit>
    void forEachMention(Phrase& expression, Visit visit) const
    {

        const std::string written = expression.text;
        const std::vector<Token> tokens = tokenize(written);
        // From the end, so that a longer name moves nothing that is still to come.
        for (std::size_t i = tokens.size() - 1; i >= 2; --i) {
            if (!asksByName(tokens[i - 2].text) || tokens[i - 1].text != "(")
                continue;
            std::string mention(tokens[i].text);
            visit(mention);
            expression.text.replace(tokens[i].offset, tokens[i].text.size(), mention);
        }
    }

    template <typename Visit>
    void forEachMention(State& state, Visit visit) const
    {
        forEachExpression(state, [&](Phrase& expression) { forEachMention(expression, visit); });
        forEachActionList(state, [&](std::string_view, Actions& actions) {
            for (Action& action : actions) {
                for (Argument& argument : action.arguments) {
                    if (takesName(action, argument))
                        visit(argument.value.text);
                }
            }
        });
    }

    const ProjectSettings& m_settings;
    PlaceKind m_kind;
    std::string m_from;
    std::string m_to;
    /// All that is written where such a place is expected, and so the variables and parameters that hold one.
    std::set<std::string> m_carriers;
};

/// The behaviors that mean another level's place by the name.
std::vector<std::string> behaviorsMeaningAnother(const Project& project, const Level& level, PlaceKind kind,
                                                 const std::string& name)
{
    std::set<std::string> others;
    for (const auto& [otherName, other] : project.levels) {
        if (otherName == level.name || !hasPlace(*other, kind, name))
            continue;
        for (std::string& behavior : behaviorsRunIn(project, *other))
            others.insert(std::move(behavior));
    }
    return {others.begin(), others.end()};
}

} // namespace

void followRenamedPlace(Project& project, const std::string& levelName, PlaceKind kind,
                        const std::string& from, const std::string& to)
{
    const Project before = project;
    const PlaceRenamer renamer(before, kind, from, to);
    const bool isOfProject = kind == PlaceKind::Query;
    const auto kept = isOfProject ? std::vector<std::string>()
                                  : behaviorsMeaningAnother(before, *before.findLevel(levelName), kind, from);
    const std::set<std::string> keptStates = libraryStatesOf(before, kept);

    editEach(project.library.behaviors, [&](Behavior& behavior) {
        if (std::ranges::count(kept, behavior.name) > 0)
            return;
        std::vector<Variable> texts = resolvedIn(before, behavior.name).variables;
        std::erase_if(texts, [](const Variable& variable) { return typeOf(variable.value) != Type::Text; });
        renamer.renameIn(behavior.global, namesOf(texts));
        renamer.renameIn(behavior.variables);
        renamer.renameIn(behavior.definitions, false);
        forEachDeclaredExpression(behavior, [&](Phrase& phrase) { renamer.renameIn(phrase); });
    });
    editEach(project.library.states, [&](LibraryState& shared) {
        if (keptStates.contains(shared.state.name))
            return;
        renamer.renameIn(shared.state, namesOf(shared.parameters));
        renamer.renameIn(shared.parameters, true);
    });
    editEach(project.queries, [&](Query& query) {
        if (kept.empty())
            forEachExpressionOfQuery(query, [&](Phrase& phrase) { renamer.renameIn(phrase); });
    });
    editEach(project.levels, [&](Level& level) {
        for (Spawn& spawn : level.spawns) {
            if (isOfProject || level.name == levelName)
                renamer.renameIn(spawn.variables);
        }
    });
    editEach(project.scenarios, [&](Scenario& scenario) {
        for (Expectation& expectation : scenario.expectations) {
            if ((isOfProject || scenario.level.text == levelName) && expectation.hasCondition())
                renamer.renameIn(expectation.what);
        }
    });
}

void followRenamedSpawn(Project& project, const std::string& levelName, const std::string& from,
                        const std::string& to)
{
    const Literal old = EntityName{from};
    const auto rename = [&](Literal& value) { value = value == old ? EntityName{to} : value; };
    const auto kept = behaviorsMeaningAnother(project, *project.findLevel(levelName), PlaceKind::Spawn, from);
    editEach(project.library.behaviors, [&](Behavior& behavior) {
        for (Variable& variable : behavior.variables) {
            if (std::ranges::count(kept, behavior.name) == 0)
                rename(variable.value);
        }
    });

    Level level = *project.findLevel(levelName);
    std::map<std::string, std::vector<Variable>> declared;
    for (Spawn& spawn : level.spawns) {
        const auto [variables, isNew] = declared.try_emplace(spawn.behavior);
        if (isNew && project.findBehavior(spawn.behavior) != nullptr)
            variables->second = resolvedIn(project, spawn.behavior).variables;
        for (const Variable& variable : variables->second) {
            if (variable.value == old && findNamed(spawn.variables, variable.name) == nullptr)
                spawn.variables.push_back({variable.name, old});
        }
        for (Variable& variable : spawn.variables)
            rename(variable.value);
    }
    project.put(std::move(level));

    const auto hasIt = [&](const auto& entry) { return hasPlace(*entry.second, PlaceKind::Spawn, from); };
    for (DeclaredSense& sense : project.settings.senses) {
        if (std::ranges::none_of(project.levels, hasIt))
            rename(sense.value);
    }
}

} // namespace waywright
