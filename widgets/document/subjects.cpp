#include "widgets/document/subjects.h"

#include "core/behavior/behavior_edits.h"
#include "core/behavior/state_path.h"
#include "core/level/level_places.h"
#include "core/level/library_edits.h"
#include "core/level/linked_stamps.h"
#include "core/level/project_edits.h"
#include "core/level/templates.h"
#include "widgets/document/document.h"
#include "widgets/document/level_list.h"
#include "widgets/theme/theme.h"

namespace waywright {
namespace {

using Kind = Subject::Kind;

/// Null unless it is in a list of the level that is shown.
const LevelList* shownListOf(const Subject& subject, const Document& document)
{
    return subject.owner == document.focus().level && document.level() != nullptr
               ? listOf(subject.kind, *document.level())
               : nullptr;
}

/// The names that it must differ from, its own included.
std::vector<std::string> siblingNames(const Subject& subject, const Document& document)
{
    const Project& project = document.project();
    if (const LevelList* list = shownListOf(subject, document))
        return list->names(*document.level());
    const Behavior* behavior =
        subject.owner == document.focus().behavior ? document.resolvedBehavior() : nullptr;
    const State* group =
        behavior != nullptr ? findState(behavior->global, parentPath(subject.name)) : nullptr;
    const std::vector<std::string> none;
    switch (subject.kind) {
    case Kind::Agent: return namesOf(project.settings.allAgents());
    case Kind::Scenario: return keysOf(project.scenarios);
    case Kind::Stamp: return keysOf(project.stamps);
    case Kind::LibraryState: return keysOf(project.library.states);
    case Kind::Query: return keysOf(project.allQueries());
    case Kind::Level: return keysOf(project.levels);
    case Kind::Behavior: return keysOf(project.library.behaviors);

    case Kind::State: return group != nullptr ? namesOf(group->states) : none;
    default: return {};
    }
}

bool isBuiltIn(const Subject& subject)
{
    return subject.kind == Kind::Query
               ? standardQueries().contains(subject.name)
               : subject.kind == Kind::Agent && ProjectSettings().findAgent(subject.name).has_value();
}

bool isPreviousNode(const Subject& subject)
{
    return subject.kind == Kind::State && lastNameOf(subject.name) == previousTarget;
}

UndoStep stepNamed(const char* verb, const Subject& subject, const Document& document)
{

    return QString("%1 %2").arg(verb, subject.kind == Kind::Transition ? "Transition"
                                                                       : qt(nameOf(subject, document)));
}

template <typename Item>
void putCopyAs(SharedByName<Item>& items, const std::string& of, const std::string& name)
{
    auto copy = std::make_shared<Item>(*items.at(of));
    copy->name = name;
    if constexpr (std::is_same_v<Item, Level>) {
        for (StampLink& link : copy->arrangement.stamps)
            link.stamp = name;
    }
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

void addLibraryState(const UndoStep& step, LibraryState shared, const std::string& name, Document& document)
{
    shared.state.name = name;
    document.edit(step, [&](Project& project) {
        project.library.states[name] = std::make_shared<LibraryState>(std::move(shared));
        document.select({Kind::LibraryState, {}, name});
    });
}

void addQuery(const UndoStep& step, Query query, const std::string& name, Document& document)
{
    query.name = name;
    document.edit(step, [&](Project& project) {
        project.put(std::move(query));
        document.select({Kind::Query, {}, name});
    });
}

/// A place of a prop keeps that prop's name before its own.
std::string wholeNameOf(const Subject& subject, const std::string& name, const Document& document)
{
    const Prop* carrier = subject.kind == Kind::Place ? carrierOf(*document.level(), subject.name) : nullptr;
    return carrier != nullptr && !name.starts_with(nameInLevel(carrier->name, ""))
               ? nameInLevel(carrier->name, name)
               : name;
}

void renameInLevel(Project& project, const Subject& subject, const std::string& name,
                   const Document& document)
{
    shownListOf(subject, document)->rename(project, subject, name, document);
    Level level = *project.findLevel(subject.owner);
    level.arrangement.rename(ThingName::of(subject), name);
    project.put(std::move(level));
}

/// Only the point that is selected, if the rest can do without it.
void removeFromLevel(const Subject& subject, const LevelList& list, Document& document)
{
    Level edited = *document.level();
    const auto next =
        subject.index >= 0 && list.removePoint ? list.removePoint(edited, subject) : std::nullopt;
    if (!next) {
        list.remove(edited, subject.name);
        edited.arrangement.rename(ThingName::of(subject), {});
    }
    document.editLevel(next ? UndoStep(QString("Delete ") + list.pointName)
                            : stepNamed("Delete", subject, document),
                       [&](Level& level) {
                           level = std::move(edited);
                           if (next)
                               document.select({subject.kind, subject.owner, subject.name, *next});
                       });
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
    const LevelList* list = shownListOf(subject, document);
    return list == nullptr || !list->countPoints ||
           subject.index < list->countPoints(*document.level(), subject.name);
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
    if (wholeNameOf(subject, name, document) == own)
        return std::nullopt;
    if (trimmed(name).empty())
        return "it needs a name";
    // Windows and macOS take file names that differ only in case for the same.
    const bool isFileName = isOnShelf(subject) || subject.kind == Kind::LibraryState ||
                            subject.kind == Kind::Query || subject.kind == Kind::Level ||
                            subject.kind == Kind::Behavior;
    for (const std::string& other : siblingNames(subject, document)) {
        if (isFileName ? lowerCased(other) == lowerCased(name)
                       : other == wholeNameOf(subject, name, document))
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
    return subject.kind == Kind::Project || (canDuplicate(subject) && !isBuiltIn(subject));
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
    if (subject.kind == Kind::Query)
        return document.project().queries.contains(subject.name);
    return subject.kind == Kind::State ? canDuplicate(subject) : subject.kind > Kind::Project;
}

void renameSubject(const Subject& subject, const std::string& typed, Document& document)
{
    const std::string name = wholeNameOf(subject, typed, document);
    if (name == nameOf(subject, document))
        return;
    Subject renamed = subject;
    (subject.kind == Kind::Level || subject.kind == Kind::Behavior ? renamed.owner : renamed.name) =
        subject.kind == Kind::State ? childPath(parentPath(subject.name), name) : name;
    document.edit(QString("Rename %1").arg(qt(nameOf(subject, document))), [&](Project& project) {
        switch (subject.kind) {
        case Kind::Project: project.settings.name = name; return;
        case Kind::Agent: renameAgent(project, subject.name, name); break;
        case Kind::Scenario:
        case Kind::Stamp:
            editShelfOf(subject, project, [&](auto& items) {
                putCopyAs(items, subject.name, name);
                items.erase(subject.name);
            });
            if (subject.kind == Kind::Stamp)
                renameStampLinks(project, subject.name, name);
            break;
        case Kind::LibraryState: renameLibraryState(project, subject.name, name); break;
        case Kind::Query: renameQuery(project, subject.name, name); break;
        case Kind::Level: renameLevel(project, subject.owner, name); break;
        case Kind::Behavior: renameBehavior(project, subject.owner, name); break;
        case Kind::State: renameState(project, subject.owner, subject.name, name); break;
        default: renameInLevel(project, subject, name, document); break;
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
    } else if (subject.kind == Kind::LibraryState) {
        addLibraryState(step, *document.project().library.states.at(subject.name), name, document);
    } else if (subject.kind == Kind::Query) {
        addQuery(step, *document.project().allQueries().at(subject.name), name, document);
    } else if (isOnShelf(subject)) {
        document.edit(step, [&](Project& project) {
            editShelfOf(subject, project, [&](auto& items) { putCopyAs(items, subject.name, name); });
            document.select({subject.kind, {}, name});
        });
    } else if (isInLevel(subject)) {
        document.editLevel(step, [&](Level& level) {
            listOf(subject.kind, level)->duplicate(level, subject.name, name);
            document.select({subject.kind, subject.owner, name});
        });
    }
}

void removeSubject(const Subject& subject, Document& document)
{
    const UndoStep step = stepNamed("Delete", subject, document);
    if (subject.kind == Kind::Transition) {
        document.editState(step, subject.name, [&](State& state) {
            removeTransition(state, subject.index);
            document.select({});
        });
    } else if (subject.kind == Kind::State) {
        document.editBehavior(step, [&](Behavior& behavior) { removeState(behavior, subject.name); });
    } else if (subject.kind == Kind::Behavior) {
        document.edit(step, [&](Project& project) { project.library.behaviors.erase(subject.owner); });
    } else if (subject.kind == Kind::LibraryState) {
        document.edit(step, [&](Project& project) { removeLibraryState(project, subject.name); });
    } else if (subject.kind == Kind::Query) {
        document.edit(step, [&](Project& project) { project.queries.erase(subject.name); });
    } else if (subject.kind == Kind::Agent) {
        document.edit(step, [&](Project& project) { eraseNamed(project.settings.agents, subject.name); });
    } else if (isOnShelf(subject)) {
        document.edit(step, [&](Project& project) {
            editShelfOf(subject, project, [&](auto& items) { items.erase(subject.name); });
            if (subject.kind == Kind::Stamp)
                renameStampLinks(project, subject.name, {});
        });
    } else if (subject.kind == Kind::Level) {
        document.edit(step, [&](Project& project) {
            project.levels.erase(subject.owner);
            if (project.settings.startLevel == subject.owner)
                project.settings.startLevel.clear();
        });
    } else {
        removeFromLevel(subject, *shownListOf(subject, document), document);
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
    } else if (kind == Kind::LibraryState) {
        addLibraryState("New Library State", {}, freshName("state"), document);
    } else if (kind == Kind::Query) {
        addQuery("New Query",
                 {.generator = {"ring", {{"around", {"target"}}, {"from", {"3"}}, {"to", {"9"}}}},
                  .terms = {{{"path_cost(item)"}, true}}},
                 freshName("query"), document);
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

void restackSubject(const Subject& subject, std::size_t place, Document& document)
{
    document.editLevel("Reorder " + qt(subject.name), [&](Level& level) {
        listOf(subject.kind, level)->restack(level, subject.name, place);
    });
}

} // namespace waywright
