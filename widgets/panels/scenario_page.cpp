#include "core/behavior/state_path.h"
#include "core/level/project_edits.h"
#include "widgets/panels/expression_rules.h"
#include "widgets/panels/page.h"
#include "widgets/timeline/run_controller.h"

namespace waywright {
namespace {

/// In the order of `Expectation::Kind`.
const Choices& expectationKinds()
{
    static const Choices kinds{
        {"enters", "A state, within a time."},
        {"never enters", "A state."},
        {"reaches", "A zone, within a time."},
        {"always has", "A condition that holds on every tick."},
        {"is never seen by", "A team, or one NPC."},
        {"eventually has", "A condition that holds on some tick, within a time."},
        {"leaves", "A state, within so long of entering it."},
        {"is never stuck", "With no path, or held up on one."},
        {"never flickers", "It takes no transition four times in a second."},
        {"is never trapped", "It does not fall out, and keeps a way to its spawn or a zone."}};
    return kinds;
}

auto scenarioEditor(const Page& page)
{
    return [page](const QString& step, const auto& change) {
        page.document.edit(step, [&](Project& project) {
            Scenario edited = *project.findScenario(page.subject.name);
            change(edited);
            if (edited != *project.findScenario(page.subject.name))
                project.put(std::move(edited));
        });
    };
}

std::vector<std::string> teamsToName(const Level& level)
{
    std::vector<std::string> teams = level.teams();
    std::erase(teams, "");
    teams.emplace_back(everyNpc);
    return teams;
}

/// The states, zones or watchers that an expectation can name.
std::vector<std::string> optionsFor(const Expectation& expectation, const Level& level,
                                    const Project& project)
{
    if (expectation.kind == Expectation::Kind::Reaches)
        return namesOf(level.zones);
    std::vector<std::string> options;
    if (expectation.kind == Expectation::Kind::NeverSeenBy) {
        options = teamsToName(level);
        std::ranges::rotate(options, options.end() - 1);
        std::ranges::copy(namesOf(level.spawns), std::back_inserter(options));
        return options;
    }
    std::set<std::string> behaviors;
    for (const Spawn* spawn : spawnsUnder(expectation, level)) {
        if (project.findBehavior(spawn->behavior) == nullptr || !behaviors.insert(spawn->behavior).second)
            continue;
        const Behavior resolved = resolvedIn(project, spawn->behavior);
        forEachState(resolved.global, [&](const State&, const std::string& path) {
            if (!path.empty() && std::ranges::count(options, path) == 0)
                options.push_back(path);
        });
    }
    return options;
}

void presentExpectation(const Page& page, const Scenario& scenario, const Level& level, int index)
{
    const Expectation& expectation = scenario.expectations[index];
    const auto editScenario = scenarioEditor(page);
    const auto edit = [editScenario, index](const QString& step, const auto& change) {
        editScenario(step, [&](Scenario& edited) { change(edited.expectations[index]); });
    };
    const auto setWhat = [edit](const std::string& text) {
        edit("Change Expectation", [&](Expectation& edited) { edited.what.text = text; });
    };
    const bool isOpen = page.subject.index == index;
    page.form.link(qt(describe(expectation)),
                   [page, index, isOpen] {
                       page.document.select({page.subject.kind, {}, page.subject.name, isOpen ? -1 : index});
                   },
                   {{"remove", "Remove this expectation", [editScenario, index] {
                         editScenario("Remove Expectation", [&](Scenario& edited) {
                             edited.expectations.erase(edited.expectations.begin() + index);
                         });
                     }}});
    if (!isOpen)
        return;
    constexpr std::array<std::string_view, 3> quantifiers{"one NPC", "any of a team", "all of a team"};
    page.choice("Of", quantifiers, static_cast<std::size_t>(expectation.who),
                [edit, page, name = level.name](std::size_t who) {
                    const Level& where = *page.document.project().findLevel(name);
                    edit("Change Expectation", [&](Expectation& edited) {
                        const std::vector<const Spawn*> before = spawnsUnder(edited, where);
                        const bool wasOne = std::exchange(edited.who, static_cast<Expectation::Who>(who)) ==
                                            Expectation::Who::Npc;
                        if (!before.empty() && edited.who == Expectation::Who::Npc)
                            edited.npc = before.front()->name;
                        else if (wasOne)
                            edited.npc = !before.empty() && !before.front()->team.empty()
                                             ? before.front()->team
                                             : std::string(everyNpc);
                    });
                });
    const bool isOfOne = expectation.who == Expectation::Who::Npc;
    page.form.choice(isOfOne ? "NPC" : "Team", expectation.npc,
                     isOfOne ? namesOf(level.spawns) : teamsToName(level),
                     set(edit, "NPC", &Expectation::npc));
    if (expectation.hasCondition())
        page.form.text(
            "Condition", expectation.what.text, setWhat,
            probeRules(page.document, level.name, isOfOne ? expectation.npc : "", true, scenario.inputs));
    else if (!expectation.namesNothing())
        page.form.choice(expectation.kind == Expectation::Kind::Reaches       ? "Zone"
                         : expectation.kind == Expectation::Kind::NeverSeenBy ? "Seen by"
                                                                              : "State",
                         expectation.what.text, optionsFor(expectation, level, page.document.project()),
                         setWhat);
    if (expectation.hasPatience())
        page.form.number("At most", expectation.patience, {0, Scenario::longest, 1, "s"},
                         set(edit, "Time", &Expectation::patience));
    page.form.number("From", expectation.after, {0, Scenario::longest, 1, "s"},
                     set(edit, "Time", &Expectation::after));
    if (expectation.kind == Expectation::Kind::Leaves)
        return;
    page.form.number("Until", expectation.within.value_or(scenario.seconds), {0, Scenario::longest, 1, "s"},
                     set(edit, "Time", &Expectation::within));
    page.form.explain("Both count from the start of the run.");
}

void presentExpectations(const Page& page, const Scenario& scenario, const Level& level)
{
    const auto add = [page, levelName = level.name](const std::string& kind) {
        const Level& where = *page.document.project().findLevel(levelName);
        const bool isWatched = findNamed(where.spawns, page.document.focus().npc) != nullptr;
        Expectation added{isWatched || where.spawns.empty() ? page.document.focus().npc
                                                            : where.spawns.front().name,
                          static_cast<Expectation::Kind>(
                              std::ranges::find(expectationKinds(), qt(kind), &Choices::value_type::first) -
                              expectationKinds().begin())};
        if ((added.kind == Expectation::Kind::NeverSeenBy || added.kind == Expectation::Kind::NeverTrapped) &&
            findNamed(where.spawns, playerName) != nullptr)
            added.npc = playerName;
        const std::vector<std::string> options = optionsFor(added, where, page.document.project());
        added.what.text = added.hasCondition()   ? "health > 0"
                          : added.namesNothing() ? ""
                          : options.empty()      ? "none"
                                                 : options.front();
        scenarioEditor(page)("Add Expectation", [&](Scenario& edited) {
            page.document.select(
                {page.subject.kind, {}, page.subject.name, static_cast<int>(edited.expectations.size())});
            edited.expectations.push_back(added);
        });
    };
    page.form.heading(
        "Expectations",
        {{.icon = "add", .tip = "Add an expectation", .menu = expectationKinds(), .choose = add}});
    for (int index = 0; index < std::ssize(scenario.expectations); ++index)
        presentExpectation(page, scenario, level, index);
}

void presentInputs(const Page& page, const Scenario& scenario)
{
    constexpr int mostListed = 40;
    const auto edit = scenarioEditor(page);
    const auto takeFromRun = [page, edit, level = scenario.level.text] {
        if (const Run* run = page.runs.run(); run != nullptr && run->loaded().level->name == level)
            edit("Take Inputs", [&](Scenario& edited) { edited.inputs = run->inputs(); });
        else
            Q_EMIT page.document.remarked("Watch the scenario first, and steer it; then take its inputs.");
    };
    page.form.heading("Inputs", {{"down", "Replace them with those of the present run", takeFromRun}});
    if (scenario.inputs.empty())
        page.form.note("None: everyone follows their behavior or route.");
    for (int index = 0; index < std::min<int>(static_cast<int>(scenario.inputs.size()), mostListed);
         ++index) {
        const Input& input = scenario.inputs[index];
        page.form.link(QString("Tick %1: %2").arg(input.tick).arg(qt(input.actor + " " + describe(input))),
                       [page, tick = input.tick] {
                           const Scenario shown = *page.document.project().findScenario(page.subject.name);
                           page.runs.open(shown, shown.seed, tick);
                       },
                       {{"remove", "Remove this input", [edit, index] {
                             edit("Remove Input", [&](Scenario& edited) {
                                 edited.inputs.erase(edited.inputs.begin() + index);
                             });
                         }}});
    }
    if (std::ssize(scenario.inputs) > mostListed)
        page.form.note(QString("And %1 more.").arg(std::ssize(scenario.inputs) - mostListed));
}

} // namespace

void presentScenario(const Page& page)
{
    const Project& project = page.document.project();
    const Scenario& scenario = *project.findScenario(page.subject.name);
    const auto edit = scenarioEditor(page);
    Form& form = page.form;
    page.introduce("Scenario");
    form.text("Note", scenario.note, set(edit, "Note", &Scenario::note), {.placeholder = "what it is for"});
    form.explain(qt(scenario.note));
    form.choice("Level", scenario.level.text, keysOf(project.levels), [edit](const std::string& name) {
        edit("Change Level", [&](Scenario& edited) { edited.level.text = name; });
    });
    const auto checkSeed = [](const std::string& text) {
        bool isNumber = false;
        std::ignore = qt(text).toULongLong(&isNumber);
        return isNumber ? std::nullopt : std::optional(TextFault{"a seed is a whole number, from 0 up"});
    };
    form.text("Seed", std::to_string(scenario.seed),
              [change = set(edit, "Seed", &Scenario::seed)](const std::string& text) {
                  change(qt(text).toULongLong());
              },
              {.check = checkSeed, .refusesFaults = true});
    form.number("Seeds", scenario.seeds, {.lowest = 1, .highest = Scenario::mostSeeds, .isWhole = true},
                set(edit, "Seeds", &Scenario::seeds));
    form.explain("How many runs, with seeds from the one above upward. All must pass.");
    form.number("Length", scenario.seconds, {0, Scenario::longest, 1, "s"},
                set(edit, "Length", &Scenario::seconds));
    for (const Problem& problem : page.document.problems()) {
        if (problem.subject.kind == Subject::Kind::Scenario && problem.subject.name == scenario.name)
            form.note(asSentence(problem.error.message), "error");
    }
    const Level* level = project.findLevel(scenario.level.text);
    if (level == nullptr)
        return;
    form.link("Watch it", [page] {
        const Scenario shown = *page.document.project().findScenario(page.subject.name);
        page.runs.open(shown, shown.seed, 0);
        page.runs.setPlaying(true);
    });
    presentExpectations(page, scenario, *level);
    presentInputs(page, scenario);
}

} // namespace waywright
