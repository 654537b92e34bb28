#include "tests/support/puzzles.h"

#include "core/base/named.h"
#include "core/debugger/scenarios/test_report.h"
#include "core/exchange/opening.h"
#include "core/project/scenario_format.h"
#include "core/storage/yaml/yaml_parser.h"
#include "core/storage/yaml/yaml_writer.h"
#include "tests/support/fixtures.h"

namespace waywright {

Puzzles::Puzzles()
    : m_project(openPath(sourceFolder() / "tests/puzzles", OpenScope::WholeProject).value().project)
{
}

std::vector<std::string> Puzzles::names() const
{
    std::vector<std::string> names = keysOf(m_project.scenarios);
    std::erase_if(names, [](const std::string& name) { return name.ends_with("_twin"); });
    return names;
}

Aim Puzzles::aimOf(const std::string& name) const
{
    return std::ranges::any_of(m_project.findScenario(name)->expectations, &Expectation::isAwaited)
               ? Aim::Pass
               : Aim::Fail;
}

Playtest Puzzles::play(const std::string& name, const SearchEffort& effort, const MoveSet& moves)
{
    return playtest(m_project, *m_project.findScenario(name), {aimOf(name), moves, effort}, m_navigators)
        .value();
}

bool Puzzles::passes(const Scenario& scenario)
{
    const std::string file = "find.yaml";
    const Data written = parseYaml(writeYaml(writeScenario(scenario, newDocument())), file).value();
    Project project = m_project;
    project.put(readFields(written, file, [&](const Field& root) {
                    return readScenarioIn(project, root, "find");
                }).value());
    const ScenarioResult result = runTests(project, {{scenario.name}}, m_navigators).value().results.front();
    if (!result.faults.empty())
        throw std::runtime_error(result.faults.front().toString());
    return result.passed();
}

} // namespace waywright
