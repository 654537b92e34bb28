#include "core/playtest/survey.h"

#include "core/base/named.h"
#include "core/base/text.h"
#include "core/debugger/scenarios/test_report.h"
#include "core/playtest/shrinking.h"
#include "core/worlds/worlds.h"

#include <fmt/core.h>

namespace waywright {
namespace {

/// NPCs who share a behavior share its faults, so a clue's owner is the first of them.
class SurveyLookout {
public:
    explicit SurveyLookout(const LoadedLevel& loaded) : m_longStay(loaded.ticksIn(Survey::longStay))
    {
        for (const Role& role : loaded.roles)
            m_owners.push_back(static_cast<int>(
                std::ranges::find(loaded.roles, role.program, &Role::program) - loaded.roles.begin()));
    }

    void operator()(const JudgedRun& run, const Happenings& happenings, std::vector<Clue>& clues) const
    {
        const World& world = run.world();
        for (const JudgedRun::Jury& jury : run.juries()) {
            for (const Referee& referee : jury) {
                if (referee.eventTick() == run.tick())
                    clues.push_back({Clue::Kind::Failure, m_owners[referee.actor()],
                                     static_cast<int>(referee.expectation().kind), referee.actor()});
            }
        }
        for (const Happening& happening : happenings) {
            if (const TakenTransition* taken = happening.transition())
                noteTransition(*taken, happening.actor, *world.loaded().roles[happening.actor].program,
                               clues);
        }
        if (run.tick() % world.loaded().ticksIn(1) != 0)
            return;
        for (EntityId id = 0; id < std::ssize(m_owners); ++id) {
            const std::optional<Machine>& machine = world.state().actors[id].machine;
            for (const int state :
                 machine && !machine->hasStopped() ? machine->activeStates() : std::vector<int>()) {
                // One that it has been in all along is no trap.
                if (const std::int64_t stay = machine->ticksIn(state);
                    stay >= m_longStay && stay < run.tick() && !machine->program().states[state].isFinal)
                    clues.push_back({Clue::Kind::LongStay, m_owners[id], state, id});
            }
        }
    }

private:
    void noteTransition(const TakenTransition& taken, EntityId actor, const Program& program,
                        std::vector<Clue>& clues) const
    {
        clues.push_back({Clue::Kind::Transition, m_owners[actor], taken.transition, actor, taken.to});
        // Dying is no way out, though finishing is.
        const bool isDeath =
            program.states[taken.to].isFinal && program.transitions[taken.transition].source != taken.from;
        for (int state = Program::global + 1; !isDeath && state < std::ssize(program.states); ++state) {
            if (program.leaves(taken, state))
                clues.push_back({Clue::Kind::Departure, m_owners[actor], state, actor});
        }
    }

    int m_longStay;
    std::vector<int> m_owners;
};

Scenario surveyScenarioOf(const LoadedLevel& loaded)
{
    using enum Expectation::Kind;
    Scenario scenario{.level = {loaded.level->name}, .seconds = Survey::seconds};
    for (const Role& role : loaded.roles) {
        if (role.spawn->isPlayer()) {
            scenario.expectations.push_back({role.name, NeverTrapped});
        } else if (role.program) {
            scenario.expectations.push_back({role.name, NeverStuck});
            scenario.expectations.push_back({role.name, NeverFlickers});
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

bool isNeverLeft(const Clue& stay, const Program& program, const std::map<Clue, Play>& finds)
{
    const CompiledState& state = program.states[stay.index];
    // A state that only groups others is a trap only if it has a way out that nobody takes.
    const bool isMeantToEnd = state.end == stay.index + 1 || state.transitions.size() > 0;
    return isMeantToEnd && !finds.contains({Clue::Kind::Departure, stay.owner, stay.index});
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
    scenario.note = fmt::format("{} of the level.", Find::noteOpening);
    scenario.seconds = std::ceil(time) + 1;
    scenario.expectations = {expectation};
    finding.find = findOf(scenario, play.inputs, loaded);
    if (finding.kind == Example)
        finding.find.tick = play.tick;
    return finding;
}

} // namespace

Result<Survey> surveyLevel(const Project& project, const std::string& level, const PlaytestOptions& options,
                           NavigatorCache& navigators, Progress* progress)
{
    const auto loaded = loadLevel(project, level, navigators, progress);
    const auto untested = loaded.and_then(
        [&](const auto&) { return untestedIn(project, options.effort.threads, navigators, progress); });
    if (!untested)
        return failure(untested.error());
    const Scenario scenario = surveyScenarioOf(**loaded);
    const Quest quest{{std::make_shared<Scenario>(scenario), *loaded, scenario.seed},
                      Aim::Roam,
                      options.moves,
                      SurveyLookout(**loaded)};
    Exploration explored = explore(quest, options.effort, progress);
    Survey survey{.runs = explored.runs, .tracks = std::move(explored.tracks)};
    const auto isUntested = [&](const Program& program, int transition) {
        return !program.transitions[transition].isOption() &&
               std::ranges::count(*untested, program.subjectOf(transition)) > 0;
    };

    std::vector<std::string> names = keysOf(project.scenarios);
    for (const auto& [clue, play] : explored.finds) {
        const Program* program = (*loaded)->roles[clue.owner].program.get();
        if (clue.kind == Clue::Kind::Failure ||
            (clue.kind == Clue::Kind::LongStay && isNeverLeft(clue, *program, explored.finds)) ||
            (clue.kind == Clue::Kind::Transition && isUntested(*program, clue.index))) {
            survey.findings.push_back(
                findingOf(shrink(quest, play, options.effort.threads, progress), scenario, *loaded));
            std::string& name = survey.findings.back().find.scenario.name;
            name = names.emplace_back(unusedName(faultInFileName(name) ? "playtest" : name, names));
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
