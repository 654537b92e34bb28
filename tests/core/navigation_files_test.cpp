#include "core/base/text.h"
#include "core/exchange/exporters.h"
#include "core/exchange/opening.h"
#include "core/level/project_edits.h"
#include "core/level/templates.h"
#include "core/project/project_checks.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

namespace waywright {
namespace {

/// A lawn whose top is at y = 1, with every navigation entry away from its default.
Project projectWithLinks()
{
    Level level = starterLevel("lawn");
    level.links = {{.name = "hop", .from = {1.0 / 3, 1, 2.5}, .to = {9.5, 1, 2.5}},
                   {.name = "gate",
                    .kind = NavLink::Kind::Teleport,
                    .from = {4.5, 1, 4.5},
                    .to = {40.5, 1, 30.5},
                    .isTwoWay = false,
                    .cost = 0,
                    .agents = {"imp", "point"},
                    .properties = Data::map().add("at", Data::ofText("dusk"))}};
    level.seeds = {{"middle", {20.5, 1, 10.5}}};
    level.navmesh = {MeshSettings::Fill::Rectangles, 0.25};
    Project project;
    project.settings.agents = {{.name = "imp", .search = Agent::Search::Funnel}};
    project.put(std::move(level));
    return project;
}

void compareNavigationIn(const Path& path, const Project& expected)
{
    const Project opened = openPath(path, OpenScope::WholeProject).value().project;
    const Level& level = *opened.findLevel("lawn");
    QVERIFY(level.links == expected.findLevel("lawn")->links);
    QVERIFY(level.seeds == expected.findLevel("lawn")->seeds);
    QVERIFY(level.navmesh == expected.findLevel("lawn")->navmesh);
    QVERIFY(opened.settings.findAgent("imp")->search == Agent::Search::Funnel);
}

} // namespace

class NavigationFilesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void everythingIsSavedAndDefaultsAreNot()
    {
        const Scratch scratch;
        Project project = projectWithLinks();
        ProjectStore store(scratch.path());
        QCOMPARE(errorOf(store.save(project)), "no error");
        compareNavigationIn(scratch.path(), project);

        Level plain = *project.findLevel("lawn");
        plain.links.pop_back();
        plain.seeds.clear();
        plain.navmesh = {};
        project.put(plain);
        project.settings.agents[0].search = Agent::Search::Auto;
        QCOMPARE(errorOf(store.save(project)), "no error");
        const std::string text = scratch.read("levels/lawn.yaml") + scratch.read("waywright.yaml");
        for (const char* key : {"two_way", "seeds", "navmesh", "search"})
            QVERIFY2(text.find(key) == std::string::npos, key);
    }

    void anExportHasThemInTheEnginesSpaceAndLoadsBackExactly()
    {
        const Scratch scratch;
        const Project project = projectWithLinks();
        QCOMPARE(errorOf(exportProject(project, scratch.path(), {{EnginePreset::Unreal, 0.5}})), "no error");
        const YamlFile file = readYamlFile(scratch.path("game.yaml")).value();
        const Field lawn = Field(file.root, file.name)["levels"]["lawn"];
        QCOMPARE(formatPoint(lawn["links"]["gate"]["from"].point()), "225, 225, 50");
        QCOMPARE(formatPoint(lawn["links"]["gate"]["to"].point()), "2025, 1525, 50");
        QCOMPARE(formatPoint(lawn["seeds"]["middle"]["at"].point()), "1025, 525, 50");
        compareNavigationIn(scratch.path(), project);
    }

    void mistakesNameTheirLineAndCause()
    {
        const std::string ends = "    from: [0, 1, 0]\n    to: [3, 1, 0]\n";
        const std::string jump = "links:\n  a:\n    kind: jump\n";
        const std::vector<std::array<std::string, 3>> cases{
            {"links:\n  a:\n    kind: ledge\n" + ends, ":5:", "'kind' cannot be 'ledge'"},
            {"links:\n  a:\n" + ends, ":5:", "'kind' is missing"},
            {jump + "    from: [0, 1, 0]\n", ":5:", "'to' is missing"},
            {jump + ends + "    twoway: no\n", ":8:", "did you mean 'two_way'?"},
            {jump + ends + "    cost: -1\n", ":8:", "'cost' needs a number from 0"},
            {jump + ends + "    agents: imp\n", ":8:", "'agents' needs a list"},
            {"seeds:\n  a: {at: [0, 1, 99999]}\n", ":4:", "'at' needs a number from -32768"},
            {"navmesh:\n  fill: rectangle\n", ":4:", "did you mean 'rectangles'?"},
            {"navmesh:\n  tolerance: 5\n", ":4:", "'tolerance' needs a number from 0 to 4"}};
        for (const auto& [yaml, line, cause] : cases) {
            Scratch scratch;
            const std::string error = errorOf(openPath(
                scratch.write("lawn.yaml", "format: 1\nchunks: []\n" + yaml), OpenScope::WholeProject));
            QVERIFY2(error.find("lawn.yaml" + line) != std::string::npos &&
                         error.find(cause) != std::string::npos,
                     error.c_str());
        }
    }

    void checksFindUnknownAgentsAndEndsWithNoFooting()
    {
        Project project = projectWithLinks();
        renameAgent(project, "imp", "goblin");
        QCOMPARE(joined(project.findLevel("lawn")->links[1].agents, " "), "goblin point");
        QVERIFY(checkProject(project).empty());

        Level level = *project.findLevel("lawn");
        level.links[0].to = {-5.5, 1, 2.5};
        level.links[1].agents = {"gobiln"};
        level.seeds[0].at.y = 0;
        project.put(level);
        std::set<std::string> messages;
        for (const Problem& problem : checkProject(project))
            messages.insert(problem.code + " " + problem.subject.name + " " +
                            std::to_string(problem.subject.index));
        QCOMPARE(joined({messages.begin(), messages.end()}, ", "),
                 "no-footing hop 1, no-footing middle -1, unknown-name gate -1");
    }
};

const bool hasNavigationFilesSuite = addSuite<NavigationFilesTest>("navigation_files");

} // namespace waywright

#include "navigation_files_test.moc"
