#include "widgets/debugger/playtest_form.h"

#include "core/base/named.h"
#include "core/debugger/scenarios/scenario_checks.h"
#include "widgets/document/document.h"
#include "widgets/theme/theme.h"

namespace waywright {
namespace {

const std::vector<std::string>& questionNames()
{
    static const std::vector<std::string> names{"Find faults in the level", "Find a way to pass",
                                                "Find a way to fail",       "Sweep a scenario",
                                                "Sweep for a way to pass",  "Sweep for a way to fail"};
    return names;
}

/// Those of the player's own team do not count.
std::vector<std::string> watchersOfPlayer(const Level& level, const SharedByName<Program>& programs)
{
    const Spawn* player = findNamed(level.spawns, playerName);
    std::vector<std::string> watchers;
    for (const Spawn& spawn : level.spawns) {
        const std::string& name = spawn.team.empty() ? spawn.name : spawn.team;
        if (programs.contains(spawn.behavior) && looksAtEntities(*programs.at(spawn.behavior)) &&
            (spawn.team.empty() || spawn.team != player->team) && std::ranges::count(watchers, name) == 0)
            watchers.push_back(name);
    }
    return watchers;
}

} // namespace

PlaytestForm::PlaytestForm(Document& document, QWidget* parent) : Form(parent), m_document(document)
{
    connect(&document, &Document::projectChanged, this, &PlaytestForm::refresh);
    connect(&document, &Document::levelSwitched, this, &PlaytestForm::refresh);
}

template <typename Value>
auto PlaytestForm::setter(Value& value)
{
    return [this, &value](const auto& chosen) {
        value = static_cast<Value>(chosen);
        // Not while the field is still handling its change.
        QMetaObject::invokeMethod(
            this, [this] { refresh(); }, Qt::QueuedConnection);
    };
}

void PlaytestForm::showEvent(QShowEvent* event)
{
    Form::showEvent(event);
    refresh();
}

std::vector<std::pair<std::string, Scenario>> PlaytestForm::goals() const
{
    using enum Expectation::Kind;
    const Level& level = *m_document.level();
    std::vector<std::pair<std::string, Scenario>> goals;
    for (const auto& [name, scenario] : m_document.project().scenarios) {
        if (scenario->level.text == level.name)
            goals.emplace_back(name, m_startsFromScratch && searches() ? withoutPlayersMoves(*scenario)
                                                                       : *scenario);
    }
    if (!searches() || findNamed(level.spawns, playerName) == nullptr)
        return goals;
    const std::vector<std::string> watchers = watchersOfPlayer(level, compileAll(m_document.project()));
    for (const Zone& zone : level.zones) {
        const std::string player(playerName);
        Scenario scenario{.name = "reach_" + zone.name,
                          .level = {level.name},
                          .seconds = m_seconds,
                          .expectations = {{player, Reaches, {zone.name}}}};
        goals.emplace_back("Reach " + zone.name, scenario);
        scenario.name += "_unseen";
        for (const std::string& watcher : watchers)
            scenario.expectations.push_back({player, NeverSeenBy, {watcher}});
        if (!watchers.empty())
            goals.emplace_back("Reach " + zone.name + " unseen", scenario);
    }
    return goals;
}

std::optional<Inquiry> PlaytestForm::inquiry() const
{
    using enum Question;
    if (m_document.level() == nullptr)
        return std::nullopt;
    Inquiry inquiry{.scenario = {.level = {m_document.level()->name}},
                    .options = {m_question == Fail || m_question == SweepFail ? Aim::Fail : Aim::Pass,
                                m_moves,
                                {.runs = m_question == Faults ? m_surveyRuns : m_runs}},
                    .ways = m_ways};
    if (m_question == Faults)
        return inquiry;
    const auto all = goals();
    const auto goal = std::ranges::find(all, m_goal, &decltype(all)::value_type::first);
    if (goal == all.end() || (m_question >= Sweep && m_variables[0].name.empty()))
        return std::nullopt;
    inquiry.scenario = goal->second;
    inquiry.kind = m_question >= Sweep ? Inquiry::Kind::Sweep : Inquiry::Kind::Playtest;
    inquiry.sweep = {{m_variables.begin(), m_variables.end() - (m_variables[1].name.empty() ? 1 : 0)},
                     m_steps,
                     m_seeds,
                     searches() ? std::optional(inquiry.options) : std::nullopt};
    return inquiry;
}

void PlaytestForm::refresh()
{
    if (!isVisible())
        return;
    begin(false);
    choice("Question", questionNames()[static_cast<std::size_t>(m_question)], questionNames(),
           [this](const std::string& name) {
               setter(m_question)(std::ranges::find(questionNames(), name) - questionNames().begin());
           });
    if (m_document.level() != nullptr) {
        if (m_question != Question::Faults)
            presentGoal();
        if (m_question >= Question::Sweep)
            presentSweep();
        if (searches())
            presentSearch();
    }
    end();
}

void PlaytestForm::presentGoal()
{
    std::vector<std::string> names;
    std::ranges::transform(goals(), std::back_inserter(names), [](const auto& goal) { return goal.first; });
    if (names.empty()) {
        note(searches() ? "This takes a scenario of this level, or a player and a zone to reach."
                        : "This takes a scenario of this level.");
        return;
    }
    if (std::ranges::count(names, m_goal) == 0)
        m_goal = names.front();
    choice("Scenario", m_goal, names, setter(m_goal));
    if (const Scenario* own = m_document.project().findScenario(m_goal); own == nullptr) {
        number("Length", m_seconds, {1, Scenario::longest, 10, "s"}, setter(m_seconds));
        explain("The player must get there in this time, and stay unseen for all of it.");
    } else if (searches() && withoutPlayersMoves(*own) != *own) {
        check("From scratch", m_startsFromScratch, setter(m_startsFromScratch));
        explain("Leaves out the moves that the scenario gives the player.");
    }
}

void PlaytestForm::presentSweep()
{
    const auto numbers = sweepableIn(m_document.project(), *m_document.level());
    std::vector<std::string> names;
    std::ranges::transform(numbers, std::back_inserter(names), [](const auto& each) { return each.first; });
    if (names.empty()) {
        m_variables = {};
        note("No behavior on this level has a variable that is a number.");
        return;
    }
    const auto sweptAs = [numbers, names](const std::string& name) {
        const double now = name.empty() ? 0 : numbers[std::ranges::find(names, name) - names.begin()].second;
        return SweptVariable{name, std::min(2 * now, 0.0), now == 0 ? 10 : std::max(2 * now, 0.0)};
    };
    for (const bool isFirst : {true, false}) {
        SweptVariable& variable = m_variables[isFirst ? 0 : 1];
        if (std::ranges::count(names, variable.name) == 0)
            variable = sweptAs(isFirst ? names.front() : "");
        choice(
            isFirst ? "Variable" : "Second", variable.name, names,
            [sweptAs, set = setter(variable)](const std::string& name) { set(sweptAs(name)); },
            isFirst ? "" : "None");
        if (variable.name.empty())
            continue;
        number(isFirst ? "From" : "Second from", variable.low, {-1e6}, setter(variable.low));
        number(isFirst ? "To" : "Second to", variable.high, {-1e6}, setter(variable.high));
    }
    number("Steps", m_steps, {.lowest = 2, .highest = SweepOptions::mostSteps, .isWhole = true},
           setter(m_steps));
    number("Seeds", m_seeds, {.lowest = 1, .highest = Scenario::mostSeeds, .isWhole = true}, setter(m_seeds));
}

void PlaytestForm::presentSearch()
{
    if (m_question == Question::Pass || m_question == Question::Fail) {
        number("Ways", m_ways, {.lowest = 1, .highest = 100, .isWhole = true}, setter(m_ways));
        explain("How many to find. The map shows the route of each.");
    }
    std::uint64_t& runs = m_question == Question::Faults ? m_surveyRuns : m_runs;
    number("Runs", static_cast<double>(runs), {.lowest = 1, .highest = 1e8, .step = 1000, .isWhole = true},
           setter(runs));
    explain("How many short runs one search may take before it gives up.");
    for (std::size_t move = 0; move < MoveSet::names.size(); ++move)
        check("May " + qt(MoveSet::names[move]), m_moves.*MoveSet::members[move],
              setter(m_moves.*MoveSet::members[move]));
}

} // namespace waywright
