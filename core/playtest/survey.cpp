#include "core/playtest/survey.h"

#include "core/base/named.h"
#include "core/base/text.h"
#include "core/debugger/scenarios/test_report.h"
#include "core/playtest/shrinking.h"
#include "core/simulation/standard_vocabulary.h"
#include "core/worlds/worlds.h"

#include <fmt/core.h>

namespace waywright {
namespace {

/// NPCs who share a behavior share its faults, so a clue's owner is the first of them.
class SurveyLookout {
public:
    explicit SurveyLookout(const LoadedLevel& loaded)
    {
        for (const Role& role : loaded.roles)
            m_owners.push_back(static_cast<int>(
                std::ranges::find(loaded.roles, role.program, &Role::program) - loaded.roles.begin()));
    }

    void operator()(const JudgedRun& run, const Happenings& happenings, std::vector<Clue>& clues) const
    {
        for (const JudgedRun::Jury& jury : run.juries()) {
            for (const Referee& referee : jury) {
                if (referee.eventTick() != run.tick())
                    continue;
                const bool isStay = referee.expectation().kind == Expectation::Kind::Leaves;
                clues.push_back({isStay ? Clue::Kind::LongStay : Clue::Kind::Failure,
                                 m_owners[referee.actor()],
                                 isStay ? referee.state() : static_cast<int>(referee.expectation().kind),
                                 referee.actor()});
            }
        }
        for (const Happening& happening : happenings) {
            if (const TakenTransition* taken = happening.transition())
                clues.push_back({Clue::Kind::Transition, m_owners[happening.actor], taken->transition,
                                 happening.actor, taken->to});
        }
    }

private:
    std::vector<int> m_owners;
};

/// Whether a way out of the state waits for something that only the game can bring about.
bool isEndedByGame(const Program& program, int state, const ProjectSettings& settings)
{
    return std::ranges::any_of(program.transitions, [&](const CompiledTransition& transition) {
        const IndexRange nodes = program.states[transition.source].nodes;
        const auto isGames = [](const ExpressionNode& node) {
            return node.op == Op::Sense && standardNameOf(node).empty();
        };
        return program.contains(transition.source, state) &&
               (std::ranges::count(settings.events, transition.event, symbolOf) > 0 ||
                std::any_of(program.nodes.begin() + nodes.begin, program.nodes.begin() + nodes.end, isGames));
    });
}

/// Not one that it starts in, a final one, or one that only groups others.
bool isMeantToBeLeft(const Machine& atStart, int state, const ProjectSettings& settings)
{
    const CompiledState& compiled = atStart.program().states[state];
    return !atStart.isActive(state) && !compiled.isFinal &&
           (compiled.end == state + 1 || compiled.transitions.size() > 0) &&
           !isEndedByGame(atStart.program(), state, settings);
}

Scenario surveyScenarioOf(const World& start, const ProjectSettings& settings)
{
    using enum Expectation::Kind;
    const LoadedLevel& loaded = start.loaded();
    Scenario scenario{.level = {loaded.level->name}, .seconds = Survey::seconds};
    for (const Role& role : loaded.roles) {
        if (role.spawn->isPlayer()) {
            scenario.expectations.push_back({role.name, NeverTrapped});
        } else if (role.program) {
            scenario.expectations.push_back({role.name, NeverStuck});
            scenario.expectations.push_back({role.name, NeverFlickers});
            for (int state = Program::global + 1; state < std::ssize(role.program->states); ++state) {
                if (isMeantToBeLeft(*start.state().actors[loaded.idOf(role.name)].machine, state, settings))
                    scenario.expectations.push_back({.npc = role.name,
                                                     .kind = Leaves,
                                                     .what = {role.program->statePaths[state]},
                                                     .patience = Survey::longStay});
            }
        }
    }
    return scenario;
}

/// The transitions that the project's sound scenarios do not take.
Result<std::vector<Subject>> untestedIn(const Project& project, int threads, NavigatorCache& navigators,
                                        Progress* progress)
{
    return runTests(project, {.threads = threads}, navigators, progress).map([](const TestReport& report) {
        std::vector<Subject> subjects;
        std::ranges::transform(report.unreached, std::back_inserter(subjects), &Unreached::subject);
        return subjects;
    });
}

std::string titleOfTransition(const Program& program, int transition)
{
    return fmt::format("{}: {}: {}", program.name, program.titleOf(transition),
                       program.transitionLabels[transition]);
}

/// Plays on from a long stay, first by waiting and then by a search, for any way out but death.
bool isNeverLeft(const Play& stay, const std::shared_ptr<const LoadedLevel>& loaded,
                 const PlaytestOptions& options, const Progress* progress)
{
    constexpr double moreSeconds = 600;
    constexpr std::uint64_t runs = 600;
    const Clue& clue = stay.clue;
    const auto longer =
        std::make_shared<Scenario>(Scenario{.seconds = Survey::seconds + moreSeconds, .inputs = stay.inputs});
    Quest quest{{longer, loaded, longer->seed},
                Aim::Roam,
                options.moves,
                [clue](const JudgedRun& run, const Happenings& happenings, std::vector<Clue>& clues) {
                    const Machine& machine = *run.world().state().actors[clue.actor].machine;
                    for (const Happening& happening : happenings) {
                        const TakenTransition* taken =
                            happening.actor == clue.actor ? happening.transition() : nullptr;
                        if (taken != nullptr && machine.program().leaves(*taken, clue.index) &&
                            !machine.isActive(clue.index) &&
                            healthOf(run.world().loaded(), run.world().state(), clue.actor) > 0)
                            clues.emplace_back();
                    }
                }};
    Happenings happenings;
    while (quest.start.tick() < stay.tick)
        quest.start.step(happenings);
    // Most are left by themselves, and soon.
    std::vector<Clue> clues;
    for (JudgedRun waiting = quest.start; clues.empty() && !quest.isOver(waiting);
         quest.lookout(waiting, happenings, clues))
        waiting.step(happenings);
    return clues.empty() && (progress == nullptr || !progress->cancelled()) &&
           explore(quest, {.runs = runs, .seed = options.effort.seed, .threads = options.effort.threads})
               .finds.empty();
}

std::string lastPartOf(const std::string& path)
{
    return path.substr(path.rfind('/') + 1);
}

Survey::Finding findingOf(const Play& play, Scenario scenario,
                          const std::shared_ptr<const LoadedLevel>& loaded)
{
    using enum Survey::Finding::Kind;
    const Role& role = loaded->roles[play.clue.actor];
    const double time = static_cast<double>(play.tick) / loaded->tickRate;
    Survey::Finding finding;
    Expectation expectation{role.name};
    if (play.clue.kind == Clue::Kind::Failure) {
        expectation.kind = static_cast<Expectation::Kind>(play.clue.index);
        const std::string& owner = role.program ? role.program->name : role.name;
        finding.kind = expectation.kind == Expectation::Kind::NeverStuck      ? Stuck
                       : expectation.kind == Expectation::Kind::NeverFlickers ? Flicker
                                                                              : Trapped;
        finding.title = owner + (finding.kind == Stuck     ? " gets stuck"
                                 : finding.kind == Flicker ? " flickers"
                                                           : " falls out or is trapped");
        scenario.name = fmt::format("{}_{}", owner, Expectation::kindNames.at(play.clue.index));
    } else if (play.clue.kind == Clue::Kind::LongStay) {
        expectation = {.npc = role.name,
                       .kind = Expectation::Kind::Leaves,
                       .what = {role.program->statePaths[play.clue.index]},
                       .patience = Survey::longStay};
        finding = {NeverLeft, fmt::format("{} never leaves {}", role.program->name, expectation.what.text)};
        scenario.name = fmt::format("{}_leaves_{}", role.program->name, lastPartOf(expectation.what.text));
    } else {
        const int target = role.program->transitions[play.clue.index].target;
        const std::string& source =
            role.program->statePaths[role.program->transitions[play.clue.index].source];
        expectation.what.text = role.program->statePaths[target >= 0 ? target : play.clue.entered];
        expectation.after = std::max(std::ceil(time * 10 - 2), 0.0) / 10;
        finding = {Example, titleOfTransition(*role.program, play.clue.index)};
        scenario.name =
            fmt::format("{}_from_{}_to_{}", role.program->name,
                        source.empty() ? "anywhere" : lastPartOf(source), lastPartOf(expectation.what.text));
    }
    scenario.name = loaded->level->name + "_" + scenario.name;
    scenario.note = fmt::format("{} of {}: {}", Find::noteOpening, loaded->level->name, finding.title);
    scenario.seconds = std::ceil(time) + 1;
    scenario.expectations = {expectation};
    finding.find = findOf(scenario, play.inputs, loaded);
    if (finding.kind == Example)
        finding.find.tick = play.tick;
    return finding;
}

/// It takes the name of no other scenario, though that of the same find as it was kept before.
void nameAmong(Scenario& found, const Project& project, std::vector<std::string>& given)
{
    std::vector<std::string> taken = given;
    for (const auto& [name, scenario] : project.scenarios) {
        if (scenario->note != found.note)
            taken.push_back(name);
    }
    found.name = given.emplace_back(unusedName(faultInFileName(found.name) ? "playtest" : found.name, taken));
}

} // namespace

Result<Survey> surveyLevel(const Project& project, const std::string& level, const PlaytestOptions& options,
                           NavigatorCache& navigators, Progress* progress)
{
    if (project.findLevel(level) == nullptr)
        return failure(
            {}, fmt::format("there is no level '{}'{}", level, suggestionFor(level, keysOf(project.levels))));
    const auto loaded = loadLevel(project, level, navigators, progress);
    const auto untested = loaded.and_then(
        [&](const auto&) { return untestedIn(project, options.effort.threads, navigators, progress); });
    if (!untested)
        return failure(untested.error());
    const Scenario scenario = surveyScenarioOf(World(*loaded, Scenario().seed), project.settings);
    const Quest quest{{std::make_shared<Scenario>(scenario), *loaded, scenario.seed},
                      Aim::Roam,
                      options.moves,
                      SurveyLookout(**loaded),
                      true};
    Exploration explored = explore(quest, options.effort, progress);
    Survey survey{.runs = explored.runs, .tracks = std::move(explored.tracks)};
    const auto isUntested = [&](const Program& program, int transition) {
        return !program.transitions[transition].isOption() &&
               std::ranges::count(*untested, program.subjectOf(transition)) > 0;
    };

    std::vector<std::string> names;
    std::vector<Clue> traps;
    const auto isNewTrap = [&](const Play& stay, const Program& program) {
        const auto holdsIt = [&](const Clue& trap) {
            return trap.owner == stay.clue.owner && program.contains(trap.index, stay.clue.index);
        };
        return std::ranges::none_of(traps, holdsIt) && isNeverLeft(stay, *loaded, options, progress);
    };
    for (const auto& [clue, play] : explored.finds) {
        const Program* program = (*loaded)->roles[clue.owner].program.get();
        if (clue.kind == Clue::Kind::Failure ||
            (clue.kind == Clue::Kind::LongStay && isNewTrap(play, *program)) ||
            (clue.kind == Clue::Kind::Transition && isUntested(*program, clue.index))) {
            survey.findings.push_back(
                findingOf(shrink(quest, play, options.effort.threads, progress), scenario, *loaded));
            if (clue.kind == Clue::Kind::LongStay)
                traps.push_back(clue);
            nameAmong(survey.findings.back().find.scenario, project, names);
        }
    }
    std::ranges::stable_sort(survey.findings, {}, &Survey::Finding::kind);

    std::set<const Program*> listed{nullptr};
    for (EntityId id = 0; id < std::ssize((*loaded)->roles); ++id) {
        const Program* program = (*loaded)->roles[id].program.get();
        for (int index = 0,
                 count = listed.insert(program).second ? static_cast<int>(program->transitions.size()) : 0;
             index < count; ++index) {
            if (isUntested(*program, index) && !explored.finds.contains({Clue::Kind::Transition, id, index}))
                survey.untaken.push_back(titleOfTransition(*program, index));
        }
    }
    return survey;
}

std::string describe(const Survey& survey)
{
    const std::size_t faults = survey.faultCount();
    const std::size_t examples = survey.findings.size() - faults;
    std::string text = fmt::format("Found {} in {}", faults > 0 ? counted(faults, "fault") : "no fault",
                                   counted(survey.runs, "run"));
    if (examples + survey.untaken.size() > 0)
        text += fmt::format(", and examples for {} of the {} that no scenario takes", examples,
                            counted(examples + survey.untaken.size(), "transition"));
    return text + ".";
}

} // namespace waywright
