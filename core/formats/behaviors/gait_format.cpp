#include "core/formats/behaviors/gait_format.h"

namespace waywright {

namespace {

struct GaitNumber {
    const char* key;
    double Gait::*value;
    double lowest;
    double highest;
};

constexpr std::array gaitNumbers{
    GaitNumber{"jump_height", &Gait::jumpHeight, 0, Gait::highestJump},
    GaitNumber{"gravity", &Gait::gravity, Gait::lowestGravity, Gait::highestGravity},
    GaitNumber{"air_control", &Gait::airControl, 0, 1},
    GaitNumber{"steepest_slope", &Gait::steepestSlope, 0, Gait::steepestLimit},
    GaitNumber{"safe_fall", &Gait::safeFall, 0, Gait::longestFall},
    GaitNumber{"climb_speed", &Gait::climbSpeed, 0, Agent::highestSpeed}};

Data dataOfGaitAndWits(const Agent& agent)
{
    Data map = Data::map();
    for (const GaitNumber& number : gaitNumbers)
        map.add(number.key, Data::ofNumber(agent.gait.*number.value));
    return map.add("flies", Data::ofBoolean(agent.gait.flies))
        .add("strategy", Data::ofText(std::string(
                             Pursuit::strategyNames[static_cast<std::size_t>(agent.pursuit.strategy)])))
        .add("look_ahead", Data::ofNumber(agent.pursuit.lookAhead))
        .add("randomness", Data::ofNumber(agent.pursuit.randomness));
}

} // namespace

std::vector<std::string> gaitAndPursuitKeys()
{
    const Data usual = dataOfGaitAndWits({});
    std::vector<std::string> keys(usual.children.size());
    std::ranges::transform(usual.children, keys.begin(), &Data::key);
    return keys;
}

Gait readGait(const Field& agent)
{
    Gait gait;
    for (const auto& [key, value, lowest, highest] : gaitNumbers)
        gait.*value = agent[key].number(gait.*value, lowest, highest);
    gait.flies = agent["flies"].boolean();
    return gait;
}

Pursuit readPursuit(const Field& agent)
{
    const Pursuit usual;
    return {static_cast<Pursuit::Strategy>(agent["strategy"].choice(Pursuit::strategyNames)),
            agent["look_ahead"].integer(usual.lookAhead, 1, Pursuit::farthestLookAhead),
            agent["randomness"].number(usual.randomness, 0, 1)};
}

void addGaitAndPursuit(Data& entry, const Agent& agent, bool addsDefaults)
{
    const Data usual = dataOfGaitAndWits({});
    const Data own = dataOfGaitAndWits(agent);
    for (const Data& value : own.children) {
        if (entry.find(value.key) == nullptr && (addsDefaults || value != *usual.find(value.key)))
            entry.add(value.key, value);
    }
}

} // namespace waywright
