#include "core/formats/recordings/input_format.h"

#include "core/base/text.h"
#include "core/storage/fields/place_format.h"
#include "core/storage/fields/structure_format.h"
#include "core/storage/fields/variable_format.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

namespace waywright {
namespace {

bool hasPlace(const Input& input)
{
    return input.kind == Input::Kind::Send || input.kind == Input::Kind::Throw ||
           input.kind == Input::Kind::Wall;
}

/// A building is spelled as it is in a level.
void readBuilding(const Field& item, Input& input)
{
    Structure building = Structure::ofKind(Structure::Kind::Building);
    readMeasures(item, building);
    input.to = readPlace(item.required("at"), PlaceStyle::Degrees);
    input.isInDegrees = true;
    input.heading = building.facing;
    input.size = {building.length, building.height, building.width};
}

void addBuilding(Data& map, const Input& input)
{
    map.add("at", dataOfDegrees(input.to));
    addMeasures(
        map,
        {.length = input.size.x, .width = input.size.z, .height = input.size.y, .facing = input.heading});
}

PlaceStyle destinationStyleOf(const Input& input)
{
    if (input.isFlat)
        return PlaceStyle::Flat;
    return input.isInDegrees ? PlaceStyle::Degrees : PlaceStyle::Coordinates;
}

/// Which kind of place fits the level is left to the checks, since the level is in another file.
void readDestination(const Field& to, PlaceStyle pairs, Input& input)
{
    const bool isPair = input.kind != Input::Kind::Wall && to.data().children.size() == 2;
    input.isFlat = isPair && pairs == PlaceStyle::Flat;
    input.isInDegrees = isPair && !input.isFlat;
    input.to = readPlace(to, destinationStyleOf(input));
}

constexpr std::array<std::string_view, 2> runKeyNames{"left", "right"};
constexpr std::array<std::string_view, 2> climbKeyNames{"down", "up"};

int readHeldKey(const Field& field, std::span<const std::string_view> names)
{
    return field.isEmpty() ? 0 : 2 * static_cast<int>(field.choice(names)) - 1;
}

void addHeldKeys(Data& map, const Input& input)
{
    if (input.run != 0)
        map.add("run", Data::ofText(std::string(runKeyNames[input.run > 0 ? 1 : 0])));
    if (input.climb != 0)
        map.add("climb", Data::ofText(std::string(climbKeyNames[input.climb > 0 ? 1 : 0])));
    if (input.jumps)
        map.add("jump", Data::ofBoolean(true));
}

Input readInput(const Field& item, PlaceStyle pairs)
{
    // In the order of `Input::Kind`.
    static const std::array<std::vector<std::string>, Input::kindNames.size()> ownKeys{
        {{"to"},
         {"heading", "sneak"},
         {"sneak"},
         {"to"},
         {},
         {"variable", "value"},
         {"event", "data"},
         {"run", "climb", "jump"},
         {},
         {},
         {"from", "to"},
         {"at", "facing", "length", "width", "height"},
         {}}};
    std::vector<std::string> anyKey{"tick",   "from",  "to",    "heading", "sneak",  "variable",
                                    "value",  "event", "at",    "facing",  "length", "width",
                                    "height", "run",   "climb", "jump",    "data"};
    anyKey.insert(anyKey.end(), Input::kindNames.begin(), Input::kindNames.end());
    item.allowKeys(anyKey);
    const std::size_t kind = chooseByKey(item, Input::kindNames);
    std::vector<std::string> keys = ownKeys[kind];
    keys.insert(keys.end(), {"tick", std::string(Input::kindNames[kind])});
    item.allowKeys(keys);

    Input input{.tick = item.required("tick").integer(1, 1, lastTick),
                .kind = static_cast<Input::Kind>(kind),
                .actor = item.required(Input::kindNames[kind]).text(),
                .sneaks = item["sneak"].boolean(),
                .origin = item.origin()};
    if (input.kind == Input::Kind::Wall)
        input.from = item.required("from").point();
    if (hasPlace(input))
        readDestination(item.required("to"), pairs, input);
    input.run = readHeldKey(item["run"], runKeyNames);
    input.climb = readHeldKey(item["climb"], climbKeyNames);
    input.jumps = item["jump"].boolean();
    if (input.kind == Input::Kind::Build)
        readBuilding(item, input);
    if (input.kind == Input::Kind::Walk)
        input.heading = item.required("heading").number(0, -widestHeading, widestHeading);
    if (input.kind == Input::Kind::Tell) {
        input.name = item.required("event").text();
        input.data = readVariables(item["data"]);
    }
    if (input.kind == Input::Kind::Set) {
        input.name = item.required("variable").text();
        input.value = readLiteral(item.required("value"));
    }
    return input;
}

Data writeInput(const Input& input)
{
    Data map = Data::flowMap()
                   .add("tick", Data::ofNumber(static_cast<double>(input.tick)))
                   .add(std::string(Input::kindNames[static_cast<std::size_t>(input.kind)]),
                        Data::ofText(input.actor));
    if (input.kind == Input::Kind::Wall)
        map.add("from", dataOfPoint(input.from));
    if (hasPlace(input))
        map.add("to", dataOfPlace(input.to, destinationStyleOf(input)));
    if (input.kind == Input::Kind::Hold)
        addHeldKeys(map, input);
    if (input.kind == Input::Kind::Build)
        addBuilding(map, input);
    if (input.kind == Input::Kind::Walk)
        map.add("heading", Data::ofNumber(input.heading));
    if (input.sneaks && (input.kind == Input::Kind::Walk || input.kind == Input::Kind::Stand))
        map.add("sneak", Data::ofBoolean(true));
    if (input.kind == Input::Kind::Tell)
        map.add("event", Data::ofText(input.name)).addUnlessEmpty("data", writeVariables(input.data));
    if (input.kind == Input::Kind::Set)
        map.add("variable", Data::ofText(input.name)).add("value", writeLiteral(input.value));
    return map;
}

} // namespace

Inputs readInputs(const Field& list, PlaceStyle pairs)
{
    Inputs inputs;
    for (const Field& item : list.items()) {
        Input input = readInput(item, pairs);
        if (!inputs.empty() && input.tick < inputs.back().tick)
            item["tick"].fail(fmt::format("tick {} comes after tick {}; list the inputs in order", input.tick,
                                          inputs.back().tick));
        inputs.push_back(std::move(input));
    }
    return inputs;
}

Data writeInputs(const Inputs& inputs)
{
    Data list = Data::list();
    for (const Input& input : inputs)
        list.append(writeInput(input));
    return list;
}

std::uint64_t readSeed(const Field& field)
{
    const std::string text(trimmed(field.text("1")));
    std::uint64_t seed = 0;
    if (const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), seed);
        error != std::errc() || end != text.data() + text.size())
        field.failAsNot(
            fmt::format("a whole number from 0 to {}", std::numeric_limits<std::uint64_t>::max()));
    return seed;
}

Data writeSeed(std::uint64_t seed)
{
    return {.kind = Data::Kind::Scalar, .text = std::to_string(seed)};
}

std::size_t chooseByKey(const Field& map, std::span<const std::string_view> keys)
{
    const auto isPresent = [&](std::string_view key) { return map.has(key); };
    if (std::ranges::count_if(keys, isPresent) != 1)
        map.fail("this needs exactly one of: " + joined({keys.begin(), keys.end()}, ", "));
    return std::ranges::find_if(keys, isPresent) - keys.begin();
}

} // namespace waywright
