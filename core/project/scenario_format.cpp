#include "core/project/scenario_format.h"

#include "core/formats/recordings/input_format.h"

namespace waywright {
namespace {

Expectation readExpectation(const Field& item)
{
    std::vector<std::string> keys{"npc", "any", "all", "after", "within"};
    keys.insert(keys.end(), Expectation::kindNames.begin(), Expectation::kindNames.end());
    item.allowKeys(keys);
    const std::size_t kind = chooseByKey(item, Expectation::kindNames);
    const Field what = item.required(Expectation::kindNames[kind]);
    const std::size_t who = item.has("any") || item.has("all") ? chooseByKey(item, Expectation::whoNames) : 0;
    return {item.required(Expectation::whoNames[who]).text(),
            static_cast<Expectation::Kind>(kind),
            {what.text(), what.origin()},
            item["after"].number(0, 0, Scenario::longest),
            item["within"].text().empty() ? std::nullopt
                                          : std::optional(item["within"].number(0, 0, Scenario::longest)),
            item.origin(),
            static_cast<Expectation::Who>(who)};
}

Data writeExpectation(const Expectation& expectation)
{
    Data map = Data::flowMap()
                   .add(std::string(Expectation::whoNames[static_cast<std::size_t>(expectation.who)]),
                        Data::ofText(expectation.npc))
                   .add(std::string(Expectation::kindNames[static_cast<std::size_t>(expectation.kind)]),
                        Data::ofText(expectation.what.text));
    if (expectation.after > 0)
        map.add("after", Data::ofNumber(expectation.after));
    if (expectation.within)
        map.add("within", Data::ofNumber(*expectation.within));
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

} // namespace waywright
