#include "core/formats/export/engine_space.h"

#include "core/formats/levels/level_format.h"
#include "core/geometry/obb.h"
#include "core/geometry/trigonometry.h"

#include <fmt/core.h>
#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <map>

namespace waywright {
namespace {

struct EngineHabits {
    glm::dmat3 axes; ///< Where its glTF importer sends x, y and z. Each is its own inverse.
    double unitsPerMetre;
    double yawSign; ///< With `yawOfEast`, turns a heading into the yaw at which an actor faces that way.
    double yawOfEast;
};

EngineHabits habitsOf(EnginePreset preset)
{
    switch (preset) {
    case EnginePreset::Unity: return {{-1, 0, 0, 0, 1, 0, 0, 0, 1}, 1, -1, -90}; // Forward is +Z.
    case EnginePreset::Unreal: return {{1, 0, 0, 0, 0, 1, 0, 1, 0}, 100, -1, 0}; // Forward is +X.
    default: return {glm::dmat3(1), 1, 1, -90};                                  // Forward is -Z.
    }
}

enum class Measure { Point, Size, Heading, Rotation };

/// Visits each converted value of a level but the zones' corners, with a name that tells it from the rest.
template <typename Visit>
void forEachMeasure(Data& level, const Visit& visit)
{
    static const std::map<std::string, Measure> measures{
        {"at", Measure::Point},     {"size", Measure::Size},         {"facing", Measure::Heading},
        {"face", Measure::Heading}, {"rotation", Measure::Rotation}, {"quaternion", Measure::Rotation}};
    const auto visitList = [&](Data& list, const std::string& owner) {
        for (std::size_t i = 0; i < list.children.size(); ++i) {
            Data& item = list.children[i];
            const std::string name = fmt::format("{}/{}/{}/", owner, list.key, i + 1);
            if (item.kind == Data::Kind::List)
                visit(item, Measure::Point, name + "at");
            for (Data& value : item.children) {
                if (const auto found = measures.find(value.key); found != measures.end())
                    visit(value, found->second,
                          name + (found->second == Measure::Rotation ? "rotation" : value.key));
            }
        }
    };
    for (Data& part : level.children) {
        if (part.key == "spawns" || part.key == "props")
            visitList(part, level.key);
        const bool holdsPoints = part.key == "links" || part.key == "seeds" || part.key == "places";
        for (Data& entry : holdsPoints ? std::span(part.children) : std::span<Data>()) {
            for (Data& value : entry.children) {
                if (value.key == "from" || value.key == "to" || value.key == "at" || value.key == "facing")
                    visit(value, value.key == "facing" ? Measure::Heading : Measure::Point,
                          fmt::format("{}/{}/{}/{}", level.key, part.key, entry.key, value.key));
            }
        }
        for (Data& route : part.key == "routes" ? std::span(part.children) : std::span<Data>()) {
            for (Data& list : route.children) {
                if (list.key == "waypoints")
                    visitList(list, level.key + "/routes/" + route.key);
            }
        }
    }
}

/// Its zones and its airspace.
std::vector<Data*> boxesIn(Data& level)
{
    std::vector<Data*> boxes;
    for (Data& part : level.children) {
        if (part.key == "airspace" && part.kind == Data::Kind::Map)
            boxes.push_back(&part);
        for (Data& zone : part.key == "zones" ? std::span(part.children) : std::span<Data>())
            boxes.push_back(&zone);
    }
    return boxes;
}

/// Keeps the node's place in its file, for errors.
void replaceNode(Data& node, std::string key, Data value)
{
    value.key = std::move(key);
    value.source = node.source;
    for (Data& child : value.children)
        child.source = node.source;
    node = std::move(value);
}

class SpaceConverter {
public:
    SpaceConverter(const EngineSpace& space, std::string file)
        : m_habits(habitsOf(space.preset)), m_scale(space.metresPerUnit * m_habits.unitsPerMetre),
          m_file(std::move(file))
    {
    }

    [[nodiscard]] Data toEngine(const Data& value, Measure measure) const
    {
        constexpr double precision = 1e9;
        const Field field(value, m_file);
        if (measure == Measure::Heading)
            return tidied({m_habits.yawOfEast + m_habits.yawSign * angleIn(field)}, precision);
        if (measure == Measure::Rotation) {
            const glm::dquat turn = glm::quat_cast(m_habits.axes * rotationOf(field.point()) * m_habits.axes);
            return tidied({turn.x, turn.y, turn.z, turn.w}, precision);
        }
        const glm::dvec3 point = alongAxes(field.point(), measure) * m_scale;
        return tidied({point.x, point.y, point.z}, precision);
    }

    [[nodiscard]] Data toLevel(const Data& value, Measure measure) const
    {
        constexpr double precision = 1e6;
        const Field field(value, m_file);
        if (measure == Measure::Heading)
            return tidied({(angleIn(field) - m_habits.yawOfEast) * m_habits.yawSign}, precision);
        const glm::dvec3 point =
            measure == Measure::Rotation ? anglesIn(field) : alongAxes(field.point(), measure) / m_scale;
        return tidied({point.x, point.y, point.z}, precision);
    }

    /// A zone's cells, both included, become the corners of its box.
    void convertZone(Data& zone, bool isToEngine) const
    {
        const std::array<std::string, 2> cellKeys{"from", "to"};
        const std::array<std::string, 2> cornerKeys{"min", "max"};
        const auto& oldKeys = isToEngine ? cellKeys : cornerKeys;
        const auto& newKeys = isToEngine ? cornerKeys : cellKeys;
        std::array<glm::dvec3, 2> ends{};
        for (std::size_t i = 0; i < 2; ++i) {
            const glm::dvec3 given = Field(zone, m_file).required(oldKeys[i]).point();
            ends[i] = isToEngine ? m_habits.axes * (given + static_cast<double>(i)) * m_scale
                                 : glm::round(m_habits.axes * given / m_scale);
        }
        ends = {glm::min(ends[0], ends[1]), glm::max(ends[0], ends[1]) - (isToEngine ? 0.0 : 1.0)};
        for (std::size_t i = 0; i < 2; ++i)
            replaceNode(*std::ranges::find(zone.children, oldKeys[i], &Data::key), newKeys[i],
                        tidied({ends[i].x, ends[i].y, ends[i].z}, 1e9));
    }

private:
    /// So that a file says 0.45, and not 0.45000000000000007.
    static Data tidied(std::initializer_list<double> numbers, double precision)
    {
        Data list = Data::flowList();
        for (const double number : numbers)
            list.append(Data::ofNumber(std::round(number * precision) / precision));
        return numbers.size() == 1 ? list.children.front() : list;
    }

    static double angleIn(const Field& field) { return field.number(0, -7200, 7200); }

    [[nodiscard]] glm::dvec3 alongAxes(const glm::dvec3& vector, Measure measure) const
    {
        return measure == Measure::Size ? glm::abs(m_habits.axes * vector) : m_habits.axes * vector;
    }

    /// The degrees for which `rotationOf` gives the turn of a quaternion.
    [[nodiscard]] glm::dvec3 anglesIn(const Field& field) const
    {
        const std::vector<Field> parts = field.items();
        if (parts.size() != 4)
            field.failAsNot("four numbers, as in [x, y, z, w]");
        const auto part = [&](std::size_t i) { return parts[i].number(0, -1, 1); };
        const glm::dmat3 turn =
            m_habits.axes * glm::mat3_cast(glm::normalize(glm::dquat(part(3), part(0), part(1), part(2)))) *
            m_habits.axes;
        const double cosineOfX = glm::length(glm::dvec2(turn[0][1], turn[1][1]));
        const double x = arcTangentOf(-turn[2][1], cosineOfX);
        if (cosineOfX < 1e-7)
            return glm::degrees(glm::dvec3(x, arcTangentOf(-turn[0][2], turn[0][0]), 0));
        return glm::degrees(
            glm::dvec3(x, arcTangentOf(turn[2][0], turn[2][2]), arcTangentOf(turn[0][1], turn[1][1])));
    }

    EngineHabits m_habits;
    double m_scale;
    std::string m_file;
};

bool saysTheSame(const Data& a, const Data& b)
{
    return a.text == b.text && std::ranges::equal(a.children, b.children, saysTheSame);
}

} // namespace

glm::dmat3 EngineSpace::toEngine() const
{
    const EngineHabits habits = habitsOf(preset);
    return habits.axes * (metresPerUnit * habits.unitsPerMetre);
}

glm::dmat3 EngineSpace::toGltf() const
{
    return glm::dmat3(metresPerUnit);
}

glm::dmat3 EngineSpace::toObj() const
{
    // Unreal takes an OBJ file to be in centimetres with Z up, and only negates its y.
    return preset == EnginePreset::Unreal ? glm::dmat3(1, 0, 0, 0, -1, 0, 0, 0, 1) * toEngine() : toGltf();
}

Data convertToEngine(Data& levels, const EngineSpace& space)
{
    const SpaceConverter converter(space, {});
    // A run depends on the last bit of each number, so those that would not come back are kept as well.
    Data exact = Data::map();
    for (Data& level : levels.children) {
        if (writtenStyleOf(level) != PlaceStyle::Coordinates)
            continue;
        forEachMeasure(level, [&](Data& value, Measure measure, const std::string& name) {
            Data converted = converter.toEngine(value, measure);
            if (!saysTheSame(converter.toLevel(converted, measure), value))
                exact.add(name, value);
            replaceNode(value, measure == Measure::Rotation ? "quaternion" : value.key, std::move(converted));
        });
        for (Data* box : boxesIn(level))
            converter.convertZone(*box, true);
    }
    const glm::dmat3 axes = space.toEngine();
    return Data::map()
        .add("preset", Data::ofText(std::string(enginePresetNames[static_cast<std::size_t>(space.preset)])))
        .add("metres_per_voxel", Data::ofNumber(space.metresPerUnit))
        .add("voxel_axes", Data::flowMap()
                               .add("x", dataOfPoint(axes[0]))
                               .add("y", dataOfPoint(axes[1]))
                               .add("z", dataOfPoint(axes[2])))
        .addUnlessEmpty("exact", std::move(exact));
}

EngineSpace readEngineSpace(const Field& game)
{
    const Field space = game["space"];
    if (space.isEmpty())
        return {};
    space.allowKeys({"preset", "metres_per_voxel", "voxel_axes", "exact"});
    return {static_cast<EnginePreset>(space.required("preset").choice(enginePresetNames)),
            space["metres_per_voxel"].number(1, EngineSpace::smallestScale, EngineSpace::largestScale)};
}

Data convertFromEngine(const Field& game, const std::string& file)
{
    Data levels = game["levels"].data();
    const EngineSpace space = readEngineSpace(game);
    if (space.preset == EnginePreset::None)
        return levels;
    const SpaceConverter converter(space, file);
    std::map<std::string_view, const Data*> originals;
    for (const Field& entry : game["space"]["exact"].entries())
        originals[entry.key()] = &entry.data();
    for (Data& level : levels.children) {
        if (writtenStyleOf(level) != PlaceStyle::Coordinates)
            continue;
        forEachMeasure(level, [&](Data& value, Measure measure, const std::string& name) {
            // A value that has been edited since no longer matches its original.
            const auto original = originals.find(name);
            const bool isKept = original != originals.end() &&
                                saysTheSame(converter.toEngine(*original->second, measure), value);
            replaceNode(value, measure == Measure::Rotation ? "rotation" : value.key,
                        isKept ? *original->second : converter.toLevel(value, measure));
        });
        for (Data* box : boxesIn(level))
            converter.convertZone(*box, false);
    }
    return levels;
}

} // namespace waywright
