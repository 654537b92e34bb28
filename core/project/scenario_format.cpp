#include "core/project/scenario_format.h"

#include "core/base/text.h"
#include "core/formats/recordings/input_format.h"
#include "core/storage/files/output_files.h"
#include "core/storage/yaml/yaml_file.h"
#include "core/storage/yaml/yaml_writer.h"

namespace waywright {
namespace {

/// For a kind that names nothing: `true`, or its patience.
double readSwitch(const Field& what, const Expectation& expectation)
{
    if (expectation.hasPatience() && parseNumber(what.text()))
        return what.number(0, 0, Scenario::longest);
    if (parseBoolean(what.text()) != true)
        what.failAsNot(expectation.hasPatience() ? "true, or a number of seconds" : "true");
    return Expectation::usualPatience;
}

Expectation readExpectation(const Field& item)
{
    std::vector<std::string> keys{"npc", "any", "all", "after", "within"};
    keys.insert(keys.end(), Expectation::kindNames.begin(), Expectation::kindNames.end());
    item.allowKeys(keys);
    const std::size_t kind = chooseByKey(item, Expectation::kindNames);
    const Field what = item.required(Expectation::kindNames[kind]);
    const std::size_t who = item.has("any") || item.has("all") ? chooseByKey(item, Expectation::whoNames) : 0;
    Expectation expectation{item.required(Expectation::whoNames[who]).text(),
                            static_cast<Expectation::Kind>(kind),
                            {what.text(), what.origin()},
                            item["after"].number(0, 0, Scenario::longest),
                            item["within"].text().empty()
                                ? std::nullopt
                                : std::optional(item["within"].number(0, 0, Scenario::longest)),
                            item.origin(),
                            static_cast<Expectation::Who>(who)};
    if (expectation.namesNothing()) {
        expectation.patience = readSwitch(what, expectation);
        expectation.what.text.clear();
    } else if (expectation.kind == Expectation::Kind::Leaves) {
        if (!expectation.within)
            item.fail("'leaves' needs 'within': the seconds for which it may stay in the state");
        expectation.patience = *std::exchange(expectation.within, std::nullopt);
    }
    return expectation;
}

Data writeExpectation(const Expectation& expectation)
{
    Data map = Data::flowMap()
                   .add(std::string(Expectation::whoNames[static_cast<std::size_t>(expectation.who)]),
                        Data::ofText(expectation.npc))
                   .add(std::string(Expectation::kindNames[static_cast<std::size_t>(expectation.kind)]),
                        !expectation.namesNothing() ? Data::ofText(expectation.what.text)
                        : expectation.hasPatience() ? Data::ofNumber(expectation.patience)
                                                    : Data::ofBoolean(true));
    if (expectation.after > 0)
        map.add("after", Data::ofNumber(expectation.after));
    if (const auto within =
            expectation.kind == Expectation::Kind::Leaves ? expectation.patience : expectation.within)
        map.add("within", Data::ofNumber(*within));
    return map;
}

} // namespace

Scenario readScenarioIn(const Project& project, const Field& root, const std::string& fallbackName)
{
    root.allowKeys({"format", "name", "note", "level", "seed", "seeds", "seconds", "inputs", "expect"});
    // With its level missing, nothing is refused that some level would take.
    const Level* level = project.findLevel(root["level"].text());
    const bool isFlat = level == nullptr || level->traits().placeStyle == PlaceStyle::Flat;
    Scenario scenario{.name = root["name"].text(fallbackName),
                      .note = root["note"].text(),
                      .level = {root.required("level").text(), root["level"].origin()},
                      .seed = readSeed(root["seed"]),
                      .seeds = root["seeds"].integer(1, 1, Scenario::mostSeeds),
                      .seconds = root.required("seconds").number(0, 0, Scenario::longest),
                      .inputs = readInputs(root["inputs"], isFlat ? PlaceStyle::Flat : PlaceStyle::Degrees),
                      .origin = root.origin()};
    for (const Field& item : root["expect"].items())
        scenario.expectations.push_back(readExpectation(item));
    return scenario;
}

Data writeScenario(const Scenario& scenario, Data into)
{
    Data expectations = Data::list();
    for (const Expectation& expectation : scenario.expectations)
        expectations.append(writeExpectation(expectation));
    into.add("name", Data::ofText(scenario.name))
        .addUnlessEmpty("note", Data::ofText(scenario.note))
        .add("level", Data::ofText(scenario.level.text))
        .add("seed", writeSeed(scenario.seed));
    if (scenario.seeds > 1)
        into.add("seeds", Data::ofNumber(scenario.seeds));
    return into.add("seconds", Data::ofNumber(scenario.seconds))
        .addUnlessEmpty("inputs", writeInputs(scenario.inputs))
        .addUnlessEmpty("expect", std::move(expectations));
}

Result<void> saveFoundScenario(Scenario scenario, const Path& file)
{
    const auto isEarlierFind = [&](const Path& earlier) {
        const auto read = readYamlFile(earlier);
        const Data* note = read ? read->root.find("note") : nullptr;
        const Data* expected = read ? read->root.find("expect") : nullptr;
        return note != nullptr && note->text == scenario.note && expected != nullptr &&
               expected->children.size() == scenario.expectations.size();
    };
    if (!hasYamlExtension(file))
        return failureIn(file, "a scenario's file must end in .yaml");
    scenario.name = textOf(file.stem());
    return writeOutput(file, writeYaml(writeScenario(scenario, newDocument())),
                       {"a find for the same question", isEarlierFind});
}

} // namespace waywright
