#include "core/behavior/expression_compiler.h"
#include "core/behavior/state_path.h"
#include "core/exchange/opening.h"
#include "core/level/library_edits.h"
#include "core/level/project_edits.h"
#include "core/project/game_export.h"
#include "core/project/project_checks.h"
#include "core/simulation/standard_vocabulary.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

namespace waywright {
namespace {

Project sampleProject()
{
    return openPath(castleFolder(), OpenScope::WholeProject).value().project;
}

State stateIn(const Project& project, const std::string& behavior, const std::string& path)
{
    const Behavior resolved = resolvedIn(project, behavior);
    return *findState(resolved.global, path);
}

std::string signatureOf(const std::string& name, const std::vector<ParameterSpec>& parameters)
{
    std::vector<std::string> parts;
    parts.reserve(parameters.size());
    for (const ParameterSpec& parameter : parameters) {
        parts.push_back("`" + parameter.name + "`" +
                        (parameter.fallback.value_or("").empty() ? "" : " = " + *parameter.fallback) +
                        (parameter.unit.empty() ? "" : " " + parameter.unit));
    }
    return "| `" + name + "` | " + joined(parts, ", ") + " |";
}

} // namespace

class SharingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void anHeirOverridesByNameAndInheritsTheRest()
    {
        const Project project = sampleProject();
        const State combat = stateIn(project, "thief", "combat");
        QCOMPARE(combat.transitions.size(), 1U);
        QCOMPARE(combat.transitions[0].to.text, "hide");
        QVERIFY(combat.states == stateIn(project, "guard", "combat").states);
        QCOMPARE(findNamed(stateIn(project, "thief", "hide").execute.at(0).arguments, "pace")->value.text,
                 "1.3");
    }

    void anEditOverridesOnlyWhatItChangesAndRevertingRemovesIt()
    {
        Project project = sampleProject();
        const Behavior before = *project.findBehavior("thief");
        const auto setCriteria = [&](const Phrase& criteria) {
            editResolved(project, "thief", [&](Behavior& thief) {
                findState(thief.global, "combat/chase")->criteria = criteria;
            });
        };
        setCriteria({"false"});
        QVERIFY(*findState(project.findBehavior("thief")->global, "combat/chase") ==
                (State{.name = "chase", .criteria = {"false"}}));
        setCriteria(inheritedState(project, "thief", "combat/chase")->criteria);
        QVERIFY(*project.findBehavior("thief") == before);
    }

    void renamingReachesHeirsSpawnsAndTheLibrary()
    {
        Project project = sampleProject();
        shareState(project, "guard", "investigate");
        Level level = *project.findLevel("castle");
        findNamed(level.spawns, "Wren")->variables = {{"sight", 3.0}};
        project.put(level);
        renameVariable(project, "thief", "sight", "reach_of_eye");
        renameState(project, "guard", "patrol", "rounds");
        QVERIFY(checkProject(project).empty());
        QCOMPARE(project.library.states.at("investigate")->state.criteria.text,
                 "arrived or can_see(player, reach_of_eye)");
        QCOMPARE(stateIn(project, "thief", "hide").next.text, "rounds");
        QCOMPARE(findNamed(project.findLevel("castle")->spawns, "Wren")->variables[0].name, "reach_of_eye");
    }

    void aLevelThatLacksWhatItsBehaviorsNeedIsWarnedOf()
    {
        Project project = sampleProject();
        Level level = *project.findLevel("castle");
        level.zones.front().name = "fields";
        removeRoute(level, "village");
        project.put(level);
        project.settings.startLevel = "casle";
        project.scenarios.clear();
        const Problems problems = checkProject(project);
        QCOMPARE(problems.size(), 3U);
        QCOMPARE(problems[0].error.message, "there is no level 'casle' to start in; did you mean 'castle'?");
        QCOMPARE(problems[1].code + " " + problems[2].code, "no-route unknown-place");
    }

    void whatAnOverrideBreaksIsBlamedOnTheHeir()
    {
        Project project = sampleProject();
        Behavior thief = *project.findBehavior("thief");
        thief.global.states.push_back({.name = "flee", .removed = true});
        project.put(thief);
        const Error error = checkProject(project).at(0).error;
        QVERIFY(error.where.file.ends_with("thief.yaml") &&
                error.message.starts_with("with the overrides of 'thief', on line 13 of 'guard': "));
    }

    void renamingADeclarationUpdatesItsUses()
    {
        Project project;
        project.settings.actions = {{"play", "", {{"volume"}}}};
        project.settings.senses = {{.name = "fear", .value = 0.0}};
        project.put(
            behaviorFrom("initial: a\nstates: {a: {enter: [play: {volume: fear + fear()}]}}").value());
        for (std::string* name :
             {&project.settings.senses[0].name, &project.settings.actions[0].parameters[0].name,
              &project.settings.actions[0].name}) {
            const ProjectSettings before = project.settings;
            *name += "_2";
            followRenamedDeclarations(project, before);
        }
        QVERIFY(stateIn(project, "test", "a").enter ==
                (Actions{{"play_2", {{"volume_2", {"fear_2 + fear_2()"}}}}}));
    }

    void aLibraryStateTakesItsParameters()
    {
        Project project = sampleProject();
        setLibraryArgument(project, "thief", "hide", {"haste", {"sight / 4"}});
        QCOMPARE(findNamed(stateIn(project, "thief", "hide").execute.at(0).arguments, "pace")->value.text,
                 "sight / 4");
        const State used = stateIn(project, "thief", "hide");
        useLibraryState(project, "thief", "hide", {});
        QVERIFY(stateIn(project, "thief", "hide").execute == used.execute);
    }

    void declarationsSurviveTheExport()
    {
        const Scratch scratch;
        Project project = sampleProject();
        project.settings.actions = {{"play",
                                     "Plays a clip.",
                                     {{"clip", ParameterSpec::Kind::Text},
                                      {"volume", ParameterSpec::Kind::Number, "", "1", "dB", 0, 2}}}};
        project.settings.senses = {{.name = "is_night", .value = true}};
        project.settings.events = {"dawn"};
        QCOMPARE(errorOf(exportGame(project, scratch.path())), "no error");
        const ProjectSettings loaded =
            openPath(scratch.path(), OpenScope::WholeProject).value().project.settings;
        QVERIFY(loaded.actions == project.settings.actions && loaded.senses == project.settings.senses &&
                loaded.events == project.settings.events);
    }

    void theManualListsEveryActionAndSense()
    {
        const std::string manual =
            readFile(sourceFolder() / "docs/behaviors/actions-and-senses.md", 1 << 20).value_or("");
        std::string missing;
        const auto expect = [&](const auto& specs) {
            for (const auto& spec : specs) {
                const std::string row = signatureOf(spec.name, spec.parameters) + " " + spec.summary + " |\n";
                missing += manual.find(row) == std::string::npos ? row : "";
            }
        };
        expect(standardVocabulary().actions);
        expect(standardVocabulary().senses);
        expect(builtInSenses());
        std::fputs(missing.c_str(), stderr);
        QVERIFY(missing.empty());
    }
};

const bool hasSharingSuite = addSuite<SharingTest>("sharing");

} // namespace waywright

#include "sharing_test.moc"
