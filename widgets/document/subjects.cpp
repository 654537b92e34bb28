#include "widgets/document/subjects.h"

#include "core/behavior/behavior_edits.h"
#include "core/behavior/state_path.h"
#include "core/level/places.h"
#include "core/level/project_edits.h"
#include "core/level/templates.h"
#include "widgets/document/document.h"
#include "widgets/document/shape_vertices.h"
#include "widgets/theme/theme.h"

namespace waywright {
namespace {

using Kind = Subject::Kind;

/// The names that it must differ from, its own included.
std::vector<std::string> siblingNames(const Subject& subject, const Document& document)
{
    const Project& project = document.project();
    const Level* level = subject.owner == document.focus().level ? document.level() : nullptr;
    const Behavior* behavior =
        subject.owner == document.focus().behavior ? document.resolvedBehavior() : nullptr;
    const State* group =
        behavior != nullptr ? findState(behavior->global, parentPath(subject.name)) : nullptr;
    const std::vector<std::string> none;
    switch (subject.kind) {
    case Kind::Agent: return namesOf(project.settings.allAgents());
    case Kind::Scenario: return keysOf(project.scenarios);
    case Kind::Stamp: return keysOf(project.stamps);
    case Kind::Prop: return level != nullptr ? namesOf(level->props) : none;
    case Kind::Plan: return level != nullptr ? namesOf(level->plans) : none;
    case Kind::Link: return level != nullptr ? namesOf(level->links) : none;
    case Kind::Seed: return level != nullptr ? namesOf(level->seeds) : none;
    case Kind::Structure: return level != nullptr ? namesOf(level->structures) : none;
    case Kind::Shape: return level != nullptr ? namesOf(level->shapes) : none;
    case Kind::Level: return keysOf(project.levels);
    case Kind::Behavior: return keysOf(project.library.behaviors);
    case Kind::Material: return level != nullptr ? namesOf(level->materials) : none;
    case Kind::Spawn: return level != nullptr ? namesOf(level->spawns) : none;
    case Kind::Zone: return level != nullptr ? namesOf(level->zones) : none;
    case Kind::Route: return level != nullptr ? namesOf(level->routes) : none;
    case Kind::State: return group != nullptr ? namesOf(group->states) : none;
    default: return {};
    }
}

bool isBuiltInAgent(const Subject& subject)
{
    return subject.kind == Kind::Agent && ProjectSettings().findAgent(subject.name).has_value();
}

bool isPreviousNode(const Subject& subject)
{
    return subject.kind == Kind::State && lastNameOf(subject.name) == previousTarget;
}

/// Whether deleting it leaves the rest of its wall, road or shape.
bool isSparePoint(const Subject& subject, const Level& level)
{
    if (subject.kind == Kind::Shape && subject.index >= 0) {
        const SideShape& shape = *findNamed(level.shapes, subject.name);
        return shape.rings.front().size() > 3 || placeOfVertex(shape, subject.index).ring > 0;
    }
    return subject.kind == Kind::Structure && subject.index >= 0 &&
           findNamed(level.structures, subject.name)->points.size() > 2;
}

UndoStep stepNamed(const char* verb, const Subject& subject, const Document& document)
{
    if (subject.kind == Kind::Route && subject.index >= 0)
        return QString("%1 Waypoint").arg(verb);
    return QString("%1 %2").arg(verb, subject.kind == Kind::Transition ? "Transition"
                                                                       : qt(nameOf(subject, document)));
}

template <typename Item>
Item& appendCopy(std::vector<Item>& items, const std::string& of, const std::string& name)
{
    Item copy = *findNamed(items, of);
    copy.name = name;
    return items.emplace_back(std::move(copy));
}

template <typename Item>
void putCopyAs(SharedByName<Item>& items, const std::string& of, const std::string& name)
{
    auto copy = std::make_shared<Item>(*items.at(of));
    copy->name = name;
    items[name] = std::move(copy);
}

/// Reaches the scenarios or the stamps.
template <typename Edit>
void editShelfOf(const Subject& subject, Project& project, Edit edit)
{
    if (subject.kind == Kind::Scenario)
        edit(project.scenarios);
    else
        edit(project.stamps);
}

bool isOnShelf(const Subject& subject)
{
    return subject.kind == Kind::Scenario || subject.kind == Kind::Stamp;
}

/// Slides places over a planet, so that the first goes `distance` toward `heading` and their shape is kept.
void slide(std::span<glm::dvec2> places, double heading, double distance, const Level& level)
{
    const glm::dmat3 axes = axesOnGlobe(directionAt(places.front()), heading);
    const double angle = distance / level.planet->seaLevel();
    const glm::dmat3 moved{axes[0] * std::cos(angle) - axes[1] * std::sin(angle),
                           axes[1] * std::cos(angle) + axes[0] * std::sin(angle), axes[2]};
    for (glm::dvec2& place : places)
        place = levelPlaceOf(level, moved * (directionAt(place) * axes));
}

void moveAside(Structure& structure, const Level& level)
{
    constexpr double gap = 1;
    const glm::dvec3 first = directionAt(structure.points.front());
    const double ahead = structure.points.size() > 1
                             ? headingAt(level, first, directionAt(structure.points[1]) - first)
                             : structure.facing;
    slide(structure.points, ahead - 90, structure.width + gap, level);
}

void moveAside(Spawn& spawn, const Level& level)
{
    if (!level.planet) {
        spawn.at.x += 1;
        return;
    }
    std::array places{glm::dvec2(spawn.at)};
    slide(places, 0, 1, level);
    spawn.at = {places.front(), 0};
}

/// Whether it shows no more than one copy of its image, as a sprite does.
bool isOnePicture(const SideShape& shape)
{
    const ShapeImage& image = shape.image;
    const glm::dvec2 right{std::cos(glm::radians(image.angle)), std::sin(glm::radians(image.angle))};
    return !image.file.empty() && std::ranges::all_of(shape.rings.front(), [&](const glm::dvec2& point) {
        const glm::dvec2 within =
            (point - image.corner) * glm::dmat2(right, {-right.y, right.x}) / image.size;
        return std::min(within.x, within.y) > -0.01 && std::max(within.x, within.y) < 1.01;
    });
}

/// To the right. A sprite takes its picture along; an image that repeats stays, so that there is no seam.
void moveAside(SideShape& shape)
{
    const auto [low, high] = shape.bounds();
    const double width = std::ceil(high.x - low.x);
    const double shift =
        std::min(width, std::floor(SideShape::farthest - std::max(high.x, shape.image.corner.x)));
    if (isOnePicture(shape))
        shape.image.corner.x += shift;
    for (Ring& ring : shape.rings) {
        for (glm::dvec2& point : ring)
            point.x += shift;
    }
}

void duplicateInLevel(const Subject& subject, const std::string& name, Level& level)
{
    if (subject.kind == Kind::Route) {
        appendCopy(level.routes, subject.name, name);
    } else if (subject.kind == Kind::Zone) {
        appendCopy(level.zones, subject.name, name);
    } else if (subject.kind == Kind::Prop) {
        Prop& copy = appendCopy(level.props, subject.name, name);
        copy.at.x = std::min<double>(copy.at.x + std::ceil(copy.size.x), VoxelMap::limits.max.x);
    } else if (subject.kind == Kind::Plan) {
        appendCopy(level.plans, subject.name, name);
    } else if (subject.kind == Kind::Link) {
        // Beside the original, so that a second ladder stands at the same wall.
        NavLink& copy = appendCopy(level.links, subject.name, name);
        const int axis = std::abs(copy.to.x - copy.from.x) > std::abs(copy.to.z - copy.from.z) ? 2 : 0;
        for (glm::dvec3* end : {&copy.from, &copy.to})
            (*end)[axis] = std::min<double>((*end)[axis] + 1, VoxelMap::limits.max.x);
    } else if (subject.kind == Kind::Seed) {
        Seed& copy = appendCopy(level.seeds, subject.name, name);
        copy.at.x = std::min<double>(copy.at.x + 1, VoxelMap::limits.max.x);
    } else if (subject.kind == Kind::Spawn) {
        moveAside(appendCopy(level.spawns, subject.name, name), level);
    } else if (subject.kind == Kind::Structure) {
        moveAside(appendCopy(level.structures, subject.name, name), level);
    } else if (subject.kind == Kind::Shape) {
        moveAside(appendCopy(level.shapes, subject.name, name));
    } else {
        Material copy = *findNamed(level.materials, subject.name);
        copy.name = name;
        addMaterial(level, std::move(copy));
    }
}

void removeFromLevel(const Subject& subject, Level& level, Document& document)
{
    if (subject.kind == Kind::Spawn) {
        eraseNamed(level.spawns, subject.name);
    } else if (subject.kind == Kind::Zone) {
        eraseNamed(level.zones, subject.name);
    } else if (subject.kind == Kind::Prop) {
        eraseNamed(level.props, subject.name);
    } else if (subject.kind == Kind::Plan) {
        eraseNamed(level.plans, subject.name);
    } else if (subject.kind == Kind::Link) {
        eraseNamed(level.links, subject.name);
    } else if (subject.kind == Kind::Seed) {
        eraseNamed(level.seeds, subject.name);
    } else if (subject.kind == Kind::Shape && isSparePoint(subject, level)) {
        document.select({Kind::Shape, subject.owner, subject.name,
                         eraseVertex(*findNamed(level.shapes, subject.name), subject.index)});
    } else if (subject.kind == Kind::Shape) {
        eraseNamed(level.shapes, subject.name);
    } else if (isSparePoint(subject, level)) {
        std::vector<glm::dvec2>& points = findNamed(level.structures, subject.name)->points;
        points.erase(points.begin() + subject.index);
        document.select({Kind::Structure, subject.owner, subject.name, std::max(subject.index - 1, 0)});
    } else if (subject.kind == Kind::Structure) {
        eraseNamed(level.structures, subject.name);
    } else if (subject.kind == Kind::Material) {
        removeMaterial(level, findNamed(level.materials, subject.name)->id);
    } else if (auto& waypoints = findNamed(level.routes, subject.name)->waypoints;
               subject.index >= 0 && waypoints.size() > 1) {
        waypoints.erase(waypoints.begin() + subject.index);
        document.select({Kind::Route, subject.owner, subject.name, std::max(subject.index - 1, 0)});
    } else {
        removeRoute(level, subject.name);
    }
}

} // namespace

bool isInLevel(const Subject& subject)
{
    return subject.kind >= Kind::Level && subject.kind <= Kind::Route;
}

bool isInBehavior(const Subject& subject)
{
    return subject.kind >= Kind::Behavior;
}

bool exists(const Subject& subject, const Document& document)
{
    if (subject.kind <= Kind::Project)
        return true;
    if (subject.kind >= Kind::State) {
        const Behavior* behavior =
            subject.owner == document.focus().behavior ? document.resolvedBehavior() : nullptr;
        const std::string path = isPreviousNode(subject) ? parentPath(subject.name) : subject.name;
        const State* state = behavior != nullptr ? findState(behavior->global, path) : nullptr;
        if (state == nullptr || subject.kind == Kind::State)
            return state != nullptr;
        return subject.index == Subject::nextEdge ? !state->next.empty()
                                                  : subject.index < std::ssize(state->transitions);
    }
    if (std::ranges::count(siblingNames(subject, document), nameOf(subject, document)) == 0)
        return false;
    if (subject.kind == Kind::Structure)
        return subject.index < std::ssize(findNamed(document.level()->structures, subject.name)->points);
    if (subject.kind == Kind::Shape)
        return subject.index < vertexCountIn(*findNamed(document.level()->shapes, subject.name));
    return subject.kind != Kind::Route ||
           subject.index < std::ssize(findNamed(document.level()->routes, subject.name)->waypoints);
}

std::string nameOf(const Subject& subject, const Document& document)
{
    switch (subject.kind) {
    case Kind::Project: return document.project().settings.name;
    case Kind::Level:
    case Kind::Behavior: return subject.owner;
    case Kind::State: return lastNameOf(subject.name);
    case Kind::Transition: return {};
    default: return subject.name;
    }
}

std::optional<std::string> faultInName(const Subject& subject, const std::string& name,
                                       const Document& document)
{
    const std::string own = nameOf(subject, document);
    if (name == own)
        return std::nullopt;
    if (trimmed(name).empty())
        return "it needs a name";
    // Windows and macOS take file names that differ only in case for the same.
    const bool isFileName =
        isOnShelf(subject) || subject.kind == Kind::Level || subject.kind == Kind::Behavior;
    for (const std::string& other : siblingNames(subject, document)) {
        if (isFileName ? lowerCased(other) == lowerCased(name) : other == name)
            return "the name '" + other + "' is taken";
    }
    if (subject.kind == Kind::Spawn && name == playerName &&
        !findNamed(document.project().findLevel(subject.owner)->spawns, subject.name)->behavior.empty())
        return "'player' is the name of the player, who has no behavior; place one with the Player tool";
    if (subject.kind == Kind::Spawn && (trimmed(name) == "none" || name.find('`') != std::string::npos))
        return "behaviors and conditions could not refer to this name; 'none' means nobody, and ` quotes a "
               "name";
    if (isFileName)
        return faultInFileName(name);
    return subject.kind == Kind::State ? faultInStateName(name) : std::nullopt;
}

bool canRename(const Subject& subject)
{
    return subject.kind == Kind::Project || (canDuplicate(subject) && !isBuiltInAgent(subject));
}

bool canDuplicate(const Subject& subject)
{
    if (subject.kind == Kind::State)
        return !subject.name.empty() && !isPreviousNode(subject);
    return subject.kind > Kind::Project && subject.kind != Kind::Transition &&
           !(subject.kind == Kind::Spawn && subject.name == playerName);
}

bool canRemove(const Subject& subject, const Document& document)
{
    if (subject.kind == Kind::Agent)
        return findNamed(document.project().settings.agents, subject.name) != nullptr;
    return subject.kind == Kind::State ? canDuplicate(subject) : subject.kind > Kind::Project;
}

void renameSubject(const Subject& subject, const std::string& name, Document& document)
{
    if (name == nameOf(subject, document))
        return;
    Subject renamed = subject;
    (subject.kind == Kind::Level || subject.kind == Kind::Behavior ? renamed.owner : renamed.name) =
        subject.kind == Kind::State ? childPath(parentPath(subject.name), name) : name;
    document.edit(QString("Rename %1").arg(qt(nameOf(subject, document))), [&](Project& project) {
        const auto renameInLevel = [&](const auto& rename) {
            Level level = *document.level();
            rename(level);
            project.put(std::move(level));
        };
        switch (subject.kind) {
        case Kind::Project: project.settings.name = name; return;
        case Kind::Agent: renameAgent(project, subject.name, name); break;
        case Kind::Scenario:
        case Kind::Stamp:
            editShelfOf(subject, project, [&](auto& items) {
                putCopyAs(items, subject.name, name);
                items.erase(subject.name);
            });
            break;
        case Kind::Level: renameLevel(project, subject.owner, name); break;
        case Kind::Behavior: renameBehavior(project, subject.owner, name); break;
        case Kind::State: renameState(project, subject.owner, subject.name, name); break;
        case Kind::Zone: renameZone(project, subject.owner, subject.name, name); break;
        case Kind::Prop: renameProp(project, subject.owner, subject.name, name); break;
        case Kind::Structure: renameStructure(project, subject.owner, subject.name, name); break;
        case Kind::Plan:
            renameInLevel([&](Level& level) { findNamed(level.plans, subject.name)->name = name; });
            break;
        case Kind::Link:
            renameInLevel([&](Level& level) { findNamed(level.links, subject.name)->name = name; });
            break;
        case Kind::Seed:
            renameInLevel([&](Level& level) { findNamed(level.seeds, subject.name)->name = name; });
            break;
        case Kind::Shape:
            renameInLevel([&](Level& level) { findNamed(level.shapes, subject.name)->name = name; });
            break;
        case Kind::Spawn:
            renameSpawn(project, subject.owner, subject.name, name, document.vocabulary());
            break;
        case Kind::Material:
            renameInLevel([&](Level& level) { findNamed(level.materials, subject.name)->name = name; });
            break;
        default: renameRoute(project, subject.owner, subject.name, name); break;
        }
        document.select(renamed);
    });
}

void duplicateSubject(const Subject& subject, Document& document)
{
    const UndoStep step = stepNamed("Duplicate", subject, document);
    const std::string name = unusedName(nameOf(subject, document), siblingNames(subject, document));
    const auto putCopy = [&](Project& project, auto copy) {
        copy.name = name;
        project.put(std::move(copy));
        document.select({subject.kind, name});
    };
    if (subject.kind == Kind::Level) {
        document.edit(step, [&](Project& project) { putCopy(project, *project.findLevel(subject.owner)); });
    } else if (subject.kind == Kind::Behavior) {
        document.edit(step,
                      [&](Project& project) { putCopy(project, *project.findBehavior(subject.owner)); });
    } else if (subject.kind == Kind::Agent) {
        document.edit(step, [&](Project& project) {
            project.settings.agents.push_back(project.settings.findAgent(subject.name).value());
            project.settings.agents.back().name = name;
            document.select({Kind::Agent, {}, name});
        });
    } else if (isOnShelf(subject)) {
        document.edit(step, [&](Project& project) {
            editShelfOf(subject, project, [&](auto& items) { putCopyAs(items, subject.name, name); });
            document.select({subject.kind, {}, name});
        });
    } else if (isInLevel(subject)) {
        document.editLevel(step, [&](Level& level) {
            duplicateInLevel(subject, name, level);
            document.select({subject.kind, subject.owner, name});
        });
    }
}

void removeSubject(const Subject& subject, Document& document)
{
    const UndoStep step = document.level() != nullptr && isSparePoint(subject, *document.level())
                              ? UndoStep(subject.kind == Kind::Shape ? "Delete Vertex" : "Delete Point")
                              : stepNamed("Delete", subject, document);
    if (subject.kind == Kind::Transition) {
        document.editState(step, subject.name, [&](State& state) {
            removeTransition(state, subject.index);
            document.select({});
        });
    } else if (subject.kind == Kind::State) {
        document.editBehavior(step, [&](Behavior& behavior) { removeState(behavior, subject.name); });
    } else if (subject.kind == Kind::Behavior) {
        document.edit(step, [&](Project& project) { project.library.behaviors.erase(subject.owner); });
    } else if (subject.kind == Kind::Agent) {
        document.edit(step, [&](Project& project) { eraseNamed(project.settings.agents, subject.name); });
    } else if (isOnShelf(subject)) {
        document.edit(step, [&](Project& project) {
            editShelfOf(subject, project, [&](auto& items) { items.erase(subject.name); });
        });
    } else if (subject.kind == Kind::Level) {
        document.edit(step, [&](Project& project) {
            project.levels.erase(subject.owner);
            if (project.settings.startLevel == subject.owner)
                project.settings.startLevel.clear();
        });
    } else {
        document.editLevel(step, [&](Level& level) { removeFromLevel(subject, level, document); });
    }
}

void addSubject(Kind kind, Document& document)
{
    const auto freshName = [&](const std::string& stem) {
        return unusedName(stem, siblingNames({kind, document.focus().level}, document));
    };
    if (kind == Kind::Material) {
        document.editLevel("New Material", [&](Level& level) {
            if (const Material* added = addMaterial(level, {.name = "material"}))
                document.select({kind, level.name, added->name});
            else
                Q_EMIT document.remarked(
                    QString("A level can have at most %1 materials.").arg(mostMaterials));
        });
    } else if (kind == Kind::Agent) {
        document.edit("New Agent", [&](Project& project) {
            project.settings.agents.push_back({.name = freshName("agent")});
            document.select({kind, {}, project.settings.agents.back().name});
        });
    } else if (kind == Kind::Level) {
        document.edit("New Level", [&](Project& project) {
            project.addLevel(starterLevel(freshName("level")));
            document.select({kind, freshName("level")});
        });
    } else {
        document.edit("New Behavior", [&](Project& project) {
            project.put(starterBehavior(freshName("behavior")));
            document.select({kind, freshName("behavior")});
        });
    }
}

void addSideView(Document& document)
{
    const std::string name = unusedName("side_view", keysOf(document.project().levels));
    document.edit("New Side View", [&](Project& project) {
        if (!project.settings.findAgent(jumperAgent().name))
            project.settings.agents.push_back(jumperAgent());
        project.addLevel(starterSideView(name));
        document.select({Kind::Level, name});
    });
}

void restackShape(const Subject& shape, std::size_t place, Document& document)
{
    document.editLevel("Reorder " + qt(shape.name), [&](Level& level) {
        SideShape moved = *findNamed(level.shapes, shape.name);
        eraseNamed(level.shapes, shape.name);
        level.shapes.insert(level.shapes.begin() +
                                static_cast<std::ptrdiff_t>(std::min(place, level.shapes.size())),
                            std::move(moved));
    });
}

} // namespace waywright
