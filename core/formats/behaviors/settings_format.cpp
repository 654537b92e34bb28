#include "core/formats/behaviors/settings_format.h"

#include "core/formats/behaviors/declaration_format.h"
#include "core/formats/behaviors/gait_format.h"
#include "core/storage/fields/variable_format.h"

#include <fmt/core.h>

namespace waywright {

namespace {

constexpr std::array heightKeys{std::pair("min_height", &Agent::minHeight),
                                std::pair("max_height", &Agent::maxHeight)};

void readHeights(const Field& entry, Agent& agent)
{
    for (const auto& [key, height] : heightKeys) {
        if (entry.has(key))
            agent.*height = entry.required(key).number(0, -Agent::farthestHeight, Agent::farthestHeight);
    }
    if (agent.minHeight && agent.maxHeight && *agent.minHeight > *agent.maxHeight)
        entry["max_height"].fail(
            fmt::format("'max_height' must be at least the 'min_height' of {}", *agent.minHeight));
}

} // namespace

ProjectSettings readSettings(const Field& root, std::vector<std::string> moreKeys)
{
    moreKeys.insert(moreKeys.end(), {"format", "name", "tick_rate", "start_level", "agents", "actions",
                                     "senses", "events", "event_data", "properties"});
    root.allowKeys(moreKeys);
    ProjectSettings settings{
        .name = root["name"].text(),
        .tickRate = root["tick_rate"].number(ProjectSettings().tickRate, 1, ProjectSettings::highestTickRate),
        .startLevel = root["start_level"].text(),
        .startLevelOrigin = root["start_level"].origin(),
        .properties = readProperties(root)};
    const Agent usual;
    std::vector<std::string> agentKeys = gaitAndPursuitKeys();
    agentKeys.insert(agentKeys.begin(), {"radius", "height", "step_up", "drop", "speed", "turn_rate",
                                         "acceleration", "min_height", "max_height", "search", "properties"});
    for (const Field& entry : root["agents"].entries()) {
        entry.allowKeys(agentKeys);
        settings.agents.push_back(
            {entry.key(), entry["radius"].number(usual.radius, 0, Agent::largestRadius),
             entry["height"].number(usual.height, Agent::lowestHeight, Agent::largestReach),
             entry["step_up"].number(usual.stepUp, 0, Agent::largestReach),
             entry["drop"].number(usual.drop, 0, Agent::largestReach),
             entry["speed"].number(usual.speed, 0, Agent::highestSpeed), readProperties(entry),
             static_cast<Agent::Search>(entry["search"].choice(Agent::searchNames)), readGait(entry),
             readPursuit(entry),
             entry["turn_rate"].number(usual.turnRate, Agent::lowestRate, Agent::highestRate)});
        if (entry.has("acceleration"))
            settings.agents.back().acceleration =
                entry.required("acceleration").number(1, Agent::lowestRate, Agent::highestRate);
        readHeights(entry, settings.agents.back());
    }
    readDeclarations(root, settings);
    return settings;
}

Data writeSettings(const ProjectSettings& settings, Data into)
{
    Data agents = Data::map();
    for (const Agent& agent : settings.agents) {
        Data entry = Data::map();
        entry.add("radius", Data::ofNumber(agent.radius))
            .add("height", Data::ofNumber(agent.height))
            .add("step_up", Data::ofNumber(agent.stepUp))
            .add("drop", Data::ofNumber(agent.drop))
            .add("speed", Data::ofNumber(agent.speed));
        if (agent.turnRate != Agent().turnRate)
            entry.add("turn_rate", Data::ofNumber(agent.turnRate));
        if (agent.acceleration)
            entry.add("acceleration", Data::ofNumber(*agent.acceleration));
        if (agent.search != Agent::Search::Auto)
            entry.add("search",
                      Data::ofText(std::string(Agent::searchNames[static_cast<std::size_t>(agent.search)])));
        addGaitAndPursuit(entry, agent, false);
        for (const auto& [key, height] : heightKeys) {
            if (agent.*height)
                entry.add(key, Data::ofNumber(*(agent.*height)));
        }
        agents.add(agent.name, entry.addUnlessEmpty("properties", agent.properties));
    }
    into.addUnlessEmpty("name", Data::ofText(settings.name))
        .add("tick_rate", Data::ofNumber(settings.tickRate))
        .addUnlessEmpty("start_level", Data::ofText(settings.startLevel))
        .addUnlessEmpty("agents", std::move(agents));
    writeDeclarations(settings, into);
    return into.addUnlessEmpty("properties", settings.properties);
}

} // namespace waywright
