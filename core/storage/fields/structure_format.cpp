#include "core/storage/fields/structure_format.h"

#include "core/storage/fields/place_format.h"
#include "core/storage/fields/value_format.h"
#include "core/storage/fields/variable_format.h"

#include <fmt/core.h>

#include <map>

namespace waywright {

namespace {

struct StructureMeasure {
    std::string key;
    double Structure::*member;
    double lowest = Structure::smallest;
    double highest = Structure::largest;
};

std::vector<StructureMeasure> measuresOf(Structure::Kind kind)
{
    const StructureMeasure width{"width", &Structure::width};
    const StructureMeasure height{"height", &Structure::height};
    const StructureMeasure facing{"facing", &Structure::facing, -widestHeading, widestHeading};
    switch (kind) {
    case Structure::Kind::Tree: return {facing, width, height};
    case Structure::Kind::Wall: return {width, height};
    case Structure::Kind::Road: return {width, {"cost", &Structure::cost, Structure::lowestCost, 1}};
    default: return {facing, {"length", &Structure::length}, width, height};
    }
}

std::string_view nounFor(const Structure& structure)
{
    return Structure::kindNames[static_cast<std::size_t>(structure.kind)];
}

Structure readStructure(const Field& item, Structure::Kind kind)
{
    Structure structure = Structure::ofKind(kind);
    std::vector<std::string> keys{"name", structure.isLine() ? "points" : "at", "color", "properties"};
    for (const StructureMeasure& measure : measuresOf(kind))
        keys.push_back(measure.key);
    item.allowKeys(keys);
    structure.name = item.required("name").text();
    if (structure.name.empty())
        item["name"].fail(fmt::format("a {} needs a name", nounFor(structure)));
    for (const Field& point :
         structure.isLine() ? item.required("points").items() : std::vector{item.required("at")})
        structure.points.push_back(readDegrees(point));
    if (structure.points.empty())
        item["points"].fail(fmt::format("a {} needs points, as in [[0, 10], [5, 12]]", nounFor(structure)));
    readMeasures(item, structure);
    structure.color = readColor(item["color"], structure.color);
    structure.properties = readProperties(item);
    structure.origin = item.origin();
    return structure;
}

/// The name has a line to itself, so git merges changes to neighbours in a list.
Data writeStructure(const Structure& structure)
{
    Data item = Data::map().add("name", Data::ofText(structure.name));
    if (!structure.isLine())
        item.add("at", dataOfDegrees(structure.points.front()));
    addMeasures(item, structure);
    if (structure.color != Structure::ofKind(structure.kind).color)
        item.add("color", writeColor(structure.color));
    if (structure.isLine()) {
        Data points = Data::list();
        for (const glm::dvec2& point : structure.points)
            points.append(dataOfDegrees(point));
        item.add("points", std::move(points));
    }
    return item.addUnlessEmpty("properties", structure.properties);
}

} // namespace

std::vector<Structure> readStructures(const Field& level)
{
    std::vector<Structure> structures;
    std::map<std::string, std::size_t> places;
    for (std::size_t kind = 0; kind < structureListNames.size(); ++kind) {
        for (const Field& item : level[structureListNames[kind]].items()) {
            structures.push_back(readStructure(item, static_cast<Structure::Kind>(kind)));
            const auto [first, isNew] = places.try_emplace(structures.back().name, structures.size() - 1);
            if (const Structure& other = structures[first->second]; !isNew)
                item["name"].fail(fmt::format("the {} on line {} is also named '{}'; rename one",
                                              nounFor(other), other.origin.line, other.name));
        }
    }
    return structures;
}

void addStructures(Data& level, const std::vector<Structure>& structures)
{
    std::vector<Data> lists(structureListNames.size(), Data::list());
    for (const Structure& structure : structures) {
        if (!structure.points.empty())
            lists[static_cast<std::size_t>(structure.kind)].append(writeStructure(structure));
    }
    for (std::size_t kind = 0; kind < lists.size(); ++kind)
        level.addUnlessEmpty(std::string(structureListNames[kind]), std::move(lists[kind]));
}

void spellOutStructures(Data& level)
{
    for (std::size_t kind = 0; kind < structureListNames.size(); ++kind) {
        const auto list = std::ranges::find(level.children, structureListNames[kind], &Data::key);
        const Structure usual = Structure::ofKind(static_cast<Structure::Kind>(kind));
        for (Data& item : list != level.children.end() ? std::span(list->children) : std::span<Data>()) {
            for (const StructureMeasure& measure : measuresOf(usual.kind)) {
                if (item.find(measure.key) == nullptr)
                    item.add(measure.key, Data::ofNumber(usual.*measure.member));
            }
            if (item.find("color") == nullptr)
                item.add("color", writeColor(usual.color));
        }
    }
}

void readMeasures(const Field& item, Structure& structure)
{
    for (const auto& [key, member, lowest, highest] : measuresOf(structure.kind))
        structure.*member = item[key].number(structure.*member, lowest, highest);
}

void addMeasures(Data& item, const Structure& structure)
{
    const Structure usual = Structure::ofKind(structure.kind);
    for (const StructureMeasure& measure : measuresOf(structure.kind)) {
        if (structure.*measure.member != usual.*measure.member)
            item.add(measure.key, Data::ofNumber(structure.*measure.member));
    }
}

} // namespace waywright
