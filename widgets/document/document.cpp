#include "widgets/document/document.h"

#include "core/behavior/inheritance.h"
#include "core/behavior/state_path.h"
#include "core/level/linked_stamps.h"
#include "core/level/project_edits.h"
#include "core/simulation/standard_vocabulary.h"
#include "core/worlds/ground_changes.h"
#include "widgets/document/background_checker.h"
#include "widgets/document/debug_setup.h"
#include "widgets/document/route_watcher.h"
#include "widgets/document/subjects.h"
#include "widgets/document/things.h"
#include "widgets/theme/theme.h"

#include <QUndoStack>

namespace waywright {
namespace {

constexpr const char* droppedRemark = " was dropped, as the level changed while it was worked out.";

Document::Focus focusedOn(const Subject& subject, const Project& project, Document::Focus focus)
{
    focus.selection = subject;
    if (isInLevel(subject))
        focus.level = subject.owner;
    if (isInBehavior(subject))
        focus.behavior = subject.owner;
    const Level* level = project.findLevel(focus.level);
    const Spawn* spawn =
        level && subject.kind == Subject::Kind::Spawn ? findNamed(level->spawns, subject.name) : nullptr;
    if (spawn != nullptr && project.findBehavior(spawn->behavior) != nullptr) {
        focus.npc = spawn->name;
        focus.behavior = spawn->behavior;
    }
    return focus;
}

/// Replaces whatever the project no longer has.
void mendFocus(Document::Focus& focus, const Project& project, const std::vector<Spawn>& guests)
{
    if (!project.levels.contains(focus.level))
        focus.level = project.firstLevelName();
    if (!project.library.behaviors.contains(focus.behavior))
        focus.behavior = project.library.behaviors.empty() ? "" : project.library.behaviors.begin()->first;
    const Level* level = project.findLevel(focus.level);
    const Spawn* npc = findNamed(guests, focus.npc);
    if (npc == nullptr && level != nullptr)
        npc = findNamed(level->spawns, focus.npc);
    if (npc != nullptr && npc->behavior == focus.behavior)
        return;
    focus.npc.clear();
    if (level == nullptr || focus.behavior.empty())
        return;
    if (const auto first = std::ranges::find(level->spawns, focus.behavior, &Spawn::behavior);
        first != level->spawns.end())
        focus.npc = first->name;
}

bool haveSameGround(const Level& a, const Level& b)
{
    return a.voxels == b.voxels && a.scale == b.scale && a.ground.isSurelySameAs(b.ground);
}

/// But for their terrain. The navmesh is flooded from the spawns, so their places count.
bool navigateAlike(const Level& a, const Level& b)
{
    const auto standAlike = [](const Spawn& one, const Spawn& other) {
        return one.at == other.at && one.agent == other.agent;
    };
    return a.agent == b.agent && a.props == b.props && a.zones == b.zones && a.links == b.links &&
           a.seeds == b.seeds && a.structures == b.structures && a.navmesh == b.navmesh &&
           a.airspace == b.airspace && std::ranges::equal(a.spawns, b.spawns, standAlike);
}

} // namespace

/// Holds the project before and after. They share all that the edit did not touch.
class Document::Command final : public QUndoCommand {
public:
    Command(Document& document, const UndoStep& step, Project after, Focus focusAfter)
        : QUndoCommand(step.text), m_document(document), m_gesture(step.gesture),
          m_before(document.m_project), m_after(std::move(after)), m_focusBefore(document.m_focus),
          m_focusAfter(std::move(focusAfter))
    {
    }

    std::function<void(bool isUndone)> onSwitch = [](bool) {};

    void undo() override
    {
        onSwitch(true);
        m_document.apply(m_before, m_focusBefore);
    }

    void redo() override
    {
        onSwitch(false);
        m_document.apply(m_after, m_focusAfter);
    }
    [[nodiscard]] int id() const override { return m_gesture > 0 ? m_gesture : -1; }

    bool mergeWith(const QUndoCommand* other) override
    {
        const auto* later = static_cast<const Command*>(other);
        m_after = later->m_after;
        m_focusAfter = later->m_focusAfter;
        setObsolete(m_after == m_before);
        return true;
    }

    [[nodiscard]] const Project& before() const { return m_before; }

    [[nodiscard]] Command* reversed() const
    {
        return new Command(m_document, {text(), m_gesture}, m_before, m_focusBefore);
    }

private:
    Document& m_document;
    int m_gesture;
    Project m_before;
    Project m_after;
    Focus m_focusBefore;
    Focus m_focusAfter;
};

Document::Document()
    : m_debugging(std::make_unique<DebugSetup>(*this)), m_undoStack(std::make_unique<QUndoStack>()),
      m_routes(std::make_unique<RouteWatcher>(*this)),
      m_checker(std::make_unique<BackgroundChecker>(m_project, m_jobs, [this] { announceProblems(); }))
{
    connect(m_routes.get(), &RouteWatcher::found, this, &Document::announceProblems);
    connect(this, &Document::saved, this, &Document::announceProblems);
}

Document::~Document()
{
    // The stack announces that it is cleared as it goes, to views that are already gone.
    m_undoStack->blockSignals(true);
}

void Document::reset(Opened content)
{
    std::ignore = m_files.awaitSave();
    m_files.take(content);
    m_routes->forget();
    m_undoStack->clear();
    m_undoStack->setClean(); // Clearing an empty stack does not.
    Focus focus{.level = content.level, .behavior = content.behavior};
    if (!content.behavior.empty())
        focus.selection = {Subject::Kind::Behavior, content.behavior};
    apply(std::move(content.project), std::move(focus), true);
    Q_EMIT saved();
}

void Document::apply(Project project, Focus focus, bool isReset)
{
    mendFocus(focus, project, m_guests);
    const Project before = std::exchange(m_project, std::move(project));
    const Focus focusBefore = std::exchange(m_focus, std::move(focus));
    const bool hasChanged = isReset || before != m_project;
    if (before.library != m_project.library)
        m_colors.clear();
    if (level() == nullptr)
        m_shownLevel = std::make_shared<Level>();
    else if (level() != before.findLevel(focusBefore.level))
        m_shownLevel = withoutHiddenThings(m_project.levels.at(m_focus.level));
    if (hasChanged) {
        if (isReset || before.settings != m_project.settings || before.library != m_project.library ||
            keysOf(before.queries) != keysOf(m_project.queries))
            m_vocabulary = vocabularyOf(m_project);
        // The window opens on the problems, if there are any.
        if (isReset)
            m_checker->catchUp();
        else
            m_checker->noteEdit();
        listProblems();
    }
    bool behaviorDiffers = isReset;
    if (isReset || before.library != m_project.library || focusBefore.behavior != m_focus.behavior) {
        Problems alreadyListed;
        const Behavior* source = m_project.findBehavior(m_focus.behavior);
        auto resolved = source != nullptr ? std::optional(resolve(*source, m_project.library, alreadyListed))
                                          : std::nullopt;
        behaviorDiffers = true; // Even if it resolves alike, what it inherits may not be.
        m_resolved = std::move(resolved);
    }
    if (!exists(m_focus.selection, *this))
        m_focus.selection = {};

    static const Level none;
    const Level& was =
        before.levels.contains(focusBefore.level) ? *before.findLevel(focusBefore.level) : none;
    const Level& now = level() != nullptr ? *level() : none;
    const bool isSameGround = haveSameGround(was, now);
    const bool isRename =
        isSameGround && !m_project.levels.contains(was.name) && !before.levels.contains(now.name);
    const bool hasSwitched = isReset || (was.name != now.name && !isRename);
    const bool terrainDiffers = hasSwitched || !isSameGround || was.materials != now.materials;
    const bool entitiesDiffer = hasSwitched || was.spawns != now.spawns || was.routes != now.routes ||
                                was.structures != now.structures;
    const std::size_t thingCount = m_things.size();
    if (hasSwitched || m_focus.selection.kind != Subject::Kind::None)
        m_things.clear();
    keepThingsThatExist();
    if (isReset)
        Q_EMIT opened();
    if (hasSwitched)
        Q_EMIT levelSwitched();
    if (terrainDiffers)
        Q_EMIT terrainChanged();
    if (entitiesDiffer)
        Q_EMIT entitiesChanged();
    if (terrainDiffers || (hasChanged && !navigateAlike(was, now)))
        Q_EMIT navigationChanged();
    if (behaviorDiffers)
        Q_EMIT behaviorChanged();
    if (hasChanged)
        Q_EMIT projectChanged();
    if (isReset || focusBefore.selection != m_focus.selection || focusBefore.npc != m_focus.npc ||
        thingCount != m_things.size())
        Q_EMIT selectionChanged();
}

void Document::keepThingsThatExist()
{
    m_group.clear();
    if (m_things.empty())
        return;
    const ThingNames all = thingsIn(*level());
    std::erase_if(m_things, [&](const ThingName& thing) { return !all.contains(thing); });
    for (const Spawn& spawn : level()->spawns) {
        if (m_things.contains({Subject::Kind::Spawn, spawn.name}))
            m_group.push_back(spawn.name);
    }
}

const StateColors& Document::colorsOf(const std::string& behavior) const
{
    const auto [colors, isNew] = m_colors.try_emplace(behavior);
    if (isNew && m_project.findBehavior(behavior) != nullptr)
        colors->second = StateColors(resolvedIn(m_project, behavior));
    return colors->second;
}

const Problems& Document::awaitProblems()
{
    m_checker->catchUp();
    announceProblems();
    return m_problems;
}

void Document::announceProblems()
{
    const Problems before = std::exchange(m_problems, {});
    listProblems();
    const auto isSame = [](const Problem& a, const Problem& b) {
        return a.subject == b.subject && a.error.toString() == b.error.toString();
    };
    if (!std::ranges::equal(before, m_problems, isSame))
        Q_EMIT problemsChanged();
}

void Document::listProblems()
{
    m_problems = m_checker->problems();
    m_files.addProblemsTo(m_problems);
    m_routes->addProblemsTo(m_problems);
    if (m_files.store() != nullptr)
        addBlanks(m_problems, m_files.store()->blanks());
}

Agent Document::agentOrLevels(const std::string& name) const
{
    const ProjectSettings& settings = m_project.settings;
    const Agent levels = settings.findAgent(level() != nullptr ? level()->agent : "").value_or(Agent());
    return settings.findAgent(name).value_or(levels);
}

void Document::select(const Subject& subject)
{
    if (m_selectionOfEdit != nullptr)
        *m_selectionOfEdit = subject;
    else if (subject.kind == Subject::Kind::None)
        selectThings({});
    else if (const Spawn* guest =
                 subject.kind == Subject::Kind::Spawn ? findNamed(m_guests, subject.name) : nullptr;
             guest != nullptr && !guest->behavior.empty() && !exists(subject, *this))
        apply(m_project, {m_focus.level, guest->behavior, guest->name});
    else
        apply(m_project, focusedOn(subject, m_project, m_focus));
}

void Document::setGuests(std::vector<Spawn> guests)
{
    const bool showedGuest = showsGuest();
    m_guests = std::move(guests);
    if (showedGuest)
        apply(m_project, m_focus);
}

bool Document::showsGuest() const
{
    return m_focus.selection.kind == Subject::Kind::None && findNamed(m_guests, m_focus.npc) != nullptr &&
           level() != nullptr && findNamed(level()->spawns, m_focus.npc) == nullptr;
}

void Document::selectThings(ThingNames things)
{
    if (things.size() == 1) {
        select({things.begin()->kind, m_focus.level, things.begin()->name});
        return;
    }
    if (things == m_things && m_focus.selection == Subject())
        return;
    m_things = std::move(things);
    keepThingsThatExist();
    m_focus.selection = {};
    Q_EMIT selectionChanged();
}

void Document::edit(const UndoStep& step, const std::function<void(Project&)>& change)
{
    Project after = m_project;
    Subject selection = m_focus.selection;
    m_selectionOfEdit = &selection;
    change(after);
    m_selectionOfEdit = nullptr;
    if (after == m_project) {
        if (selection != m_focus.selection || m_things.empty())
            select(selection);
        return;
    }
    Focus focus = focusedOn(selection, after, m_focus);
    m_undoStack->push(new Command(*this, step, std::move(after), std::move(focus)));
}

void Document::editLevel(const UndoStep& step, const std::function<void(Level&)>& change)
{
    if (level() == nullptr)
        return;
    edit(step, [&](Project& project) {
        Level edited = *level();
        change(edited);
        if (edited == *level())
            return;
        project.put(std::move(edited));
        const auto* last = static_cast<const Command*>(m_undoStack->command(m_undoStack->index() - 1));
        const bool goesOn = last != nullptr && step.gesture != 0 && last->id() == step.gesture;
        followLinkedStamps(project, m_focus.level, goesOn ? last->before() : m_project, m_project);
    });
}

void Document::editAgent(const UndoStep& step, const std::string& name,
                         const std::function<void(Agent&)>& change)
{
    const Result<Agent> before = m_project.settings.findAgent(name);
    if (!before)
        return;
    Agent edited = *before;
    change(edited);
    if (edited != *before)
        edit(step, [&](Project& project) { putNamed(project.settings.agents, edited); });
}

void Document::editVoxelsInBackground(const QString& step,
                                      const std::function<Result<VoxelMap>(const VoxelMap&, Progress&)>& work)
{
    const VoxelMap before = level()->voxels;
    m_terrainJob.start(
        step,
        [before, work](Progress& progress) {
            const Result<VoxelMap> after = work(before, progress);
            return progress.cancelled() ? Result<VoxelMap>(before) : after;
        },
        [this, step, before](const Result<VoxelMap>& after) {
            if (!after)
                Q_EMIT remarked(asSentence(after.error().message) + ".");
            else if (level() == nullptr || level()->voxels != before)
                Q_EMIT remarked(step + droppedRemark);
            else
                editLevel(step, [&](Level& edited) { edited.voxels = *after; });
        });
}

void Document::editGroundInBackground(const QString& step,
                                      const std::function<AnyGround(const Ground&)>& work)
{
    m_terrainJob.start(
        step,
        [before = level()->ground, work](Progress& progress) {
            const AnyGround after = work(*before);
            return progress.cancelled() || after == before ? before : after;
        },
        [this, step, before = level()->ground, name = level()->name](const AnyGround& after) {
            if (m_focus.level != name || !level()->ground.isSurelySameAs(before)) {
                Q_EMIT remarked(step + droppedRemark);
                return;
            }
            editLevel(step, [&](Level& edited) { edited.ground = after; });
            if (const Problems stranded = thingsWithoutFooting(*level(), *level(), m_project);
                !stranded.empty())
                Q_EMIT remarked(qt(counted(stranded.size(), "thing")) +
                                " left without footing: see Problems.");
        });
}

void Document::editBehavior(const UndoStep& step, const std::function<void(Behavior&)>& change)
{
    if (m_resolved)
        edit(step, [&](Project& project) { editResolved(project, m_focus.behavior, change); });
}

void Document::editState(const UndoStep& step, const std::string& path,
                         const std::function<void(State&)>& change)
{
    editBehavior(step, [&](Behavior& behavior) {
        if (State* state = findState(behavior.global, path))
            change(*state);
    });
}

void Document::cancelGesture(int gesture)
{
    const QUndoCommand* last = m_undoStack->command(m_undoStack->index() - 1);
    if (last != nullptr && last->id() == gesture)
        m_undoStack->push(static_cast<const Command*>(last)->reversed());
}

bool Document::isModified() const
{
    return !m_undoStack->isClean();
}

void Document::replaceProject(const QString& step, Project project, std::function<void(bool)> onSwitch)
{
    auto* command = new Command(*this, step, std::move(project), m_focus);
    command->onSwitch = std::move(onSwitch);
    m_undoStack->push(command);
}

void Document::recheck()
{
    listProblems();
    Q_EMIT projectChanged();
}

} // namespace waywright
