#pragma once

#include "core/exchange/opening.h"
#include "core/worlds/navigator_cache.h"
#include "widgets/document/document_files.h"
#include "widgets/document/jobs.h"
#include "widgets/theme/state_colors.h"

class QUndoStack;

namespace waywright {

class BackgroundChecker;
class DebugSetup;
class RouteWatcher;

using PlaceTaker = std::function<void(const glm::dvec3& place)>;

/// How an edit appears in the undo history. Edits that share a gesture, such as one drag, are one step.
struct UndoStep {
    UndoStep(const char* name) : text(name) {}
    UndoStep(QString name, int inGesture = 0) : text(std::move(name)), gesture(inGesture) {}

    QString text;
    int gesture = 0;
};

/// The open project, what is selected in it, and its undo history. All views share one.
class Document : public QObject {
    Q_OBJECT

public:
    /// What the views show.
    struct Focus {
        std::string level;
        std::string behavior;
        std::string npc; ///< The last one selected; the graph lights its states.
        Subject selection;
    };

    Document();
    ~Document() override;

    /// Replaces everything, and clears the undo history.
    void reset(Opened content);

    [[nodiscard]] const Project& project() const { return m_project; }
    [[nodiscard]] const Focus& focus() const { return m_focus; }
    [[nodiscard]] const Subject& selection() const { return m_focus.selection; }
    /// They may be an edit behind, until `problemsChanged`.
    [[nodiscard]] const Problems& problems() const { return m_problems; }
    /// Waits for those of the project as it is.
    const Problems& awaitProblems();

    [[nodiscard]] const Vocabulary& vocabulary() const { return m_vocabulary; }

    /// Null if the project has none.
    [[nodiscard]] const Level* level() const { return m_project.findLevel(m_focus.level); }
    /// The same without what is hidden; with no level, an empty one.
    [[nodiscard]] const std::shared_ptr<const Level>& shownLevel() const { return m_shownLevel; }
    /// Those of the level that is shown, or of a voxel level.
    [[nodiscard]] VoxelScale scale() const { return level() != nullptr ? level()->scale : VoxelScale(); }

    [[nodiscard]] const Ground::Traits& traits() const
    {
        return level() != nullptr ? level()->traits() : AnyGround::plain().traits();
    }
    [[nodiscard]] const Behavior* resolvedBehavior() const { return m_resolved ? &*m_resolved : nullptr; }

    [[nodiscard]] const StateColors& colorsOf(const std::string& behavior) const;
    [[nodiscard]] const RouteWatcher& routes() const { return *m_routes; }

    /// The agent of this name, or else the level's.
    [[nodiscard]] Agent agentOrLevels(const std::string& name) const;

    /// Also shows its level or behavior. Inside an edit it becomes part of that edit.
    void select(const Subject& subject);

    /// Several of the level's things at once. `selection` is then empty.
    void selectThings(ThingNames things);
    [[nodiscard]] const ThingNames& things() const { return m_things; }
    /// The spawns among them, in the level's order.
    [[nodiscard]] const std::vector<std::string>& group() const { return m_group; }

    /// The NPCs of a game's recording. One that the level lacks cannot be edited, so selecting it only makes
    /// it the focus's `npc`.
    void setGuests(std::vector<Spawn> guests);
    [[nodiscard]] const std::vector<Spawn>& guests() const { return m_guests; }
    /// Whether nothing is selected, and that `npc` is such a one.
    [[nodiscard]] bool showsGuest() const;

    void edit(const UndoStep& step, const std::function<void(Project&)>& change);
    /// A change to one linked copy of a stamp is made to the others too.
    void editLevel(const UndoStep& step, const std::function<void(Level&)>& change);

    /// A built-in agent becomes the project's own. It does nothing if there is no such agent.
    void editAgent(const UndoStep& step, const std::string& name, const std::function<void(Agent&)>& change);

    /// For work that may be slow. Its outcome is dropped if the voxels have been edited meanwhile.
    void editVoxelsInBackground(const QString& step,
                                const std::function<Result<VoxelMap>(const VoxelMap&, Progress&)>& work);

    /// The same for any other ground. It reports what is left without footing.
    void editGroundInBackground(const QString& step, const std::function<AnyGround(const Ground&)>& work);

    /// `change` works on the resolved behavior; what it inherits is overridden as needed.
    void editBehavior(const UndoStep& step, const std::function<void(Behavior&)>& change);
    void editState(const UndoStep& step, const std::string& path, const std::function<void(State&)>& change);

    [[nodiscard]] int newGesture() { return ++m_lastGesture; }

    /// Takes back the edits of a gesture, leaving nothing to redo.
    void cancelGesture(int gesture);

    [[nodiscard]] QUndoStack& undoStack() const { return *m_undoStack; }
    [[nodiscard]] bool isModified() const;

    [[nodiscard]] DocumentFiles& files() { return m_files; }

    [[nodiscard]] const DocumentFiles& files() const { return m_files; }

    // For those files.
    /// As one undo step. `onSwitch` hears whether it is being undone or done.
    void replaceProject(const QString& step, Project project, std::function<void(bool isUndone)> onSwitch);
    /// Finds the problems again, and announces them.
    void recheck();

    [[nodiscard]] DebugSetup& debugging() const { return *m_debugging; }
    [[nodiscard]] JobList& jobs() { return m_jobs; }
    [[nodiscard]] const std::shared_ptr<NavigatorCache>& navigators() const { return m_navigators; }

Q_SIGNALS:
    /// Another project was opened. All the signals below follow it.
    void opened();

    /// Another level is shown. The next two signals follow it.
    void levelSwitched();
    void terrainChanged();    ///< Voxels, materials or the ground of the level shown.
    void entitiesChanged();   ///< Its spawns, routes or structures.
    void navigationChanged(); ///< Anything of that level that paths or its navmesh depend on.
    void behaviorChanged();   ///< The resolved behavior shown, or which one that is.
    void projectChanged();    ///< Anything that is saved.
    void problemsChanged();   ///< Some time after an edit, or without one.
    void selectionChanged();
    void saved();
    void stampWanted(const QString& name); ///< To be placed on the map.
    /// The next click on the map gives a place, as in places.h.
    void placeWanted(const waywright::PlaceTaker& take);
    void levelWanted(int kind); ///< As a new level: its place in `allKindPages`.

    /// For the graph, which knows where each node is: a transition's label, or a state's colour.
    void lookWanted(const waywright::Subject& subject, const std::string& label,
                    std::optional<std::uint32_t> color);

    /// Something to tell the designer in passing, such as why a click did nothing.
    void remarked(const QString& text);

private:
    class Command;

    void apply(Project project, Focus focus, bool isReset = false);
    void keepThingsThatExist();
    void listProblems();
    void announceProblems();

    Project m_project;
    Focus m_focus;
    ThingNames m_things;
    std::vector<std::string> m_group;
    std::shared_ptr<const Level> m_shownLevel = std::make_shared<Level>();
    mutable std::map<std::string, StateColors> m_colors;
    std::vector<Spawn> m_guests;
    DocumentFiles m_files{*this};
    std::unique_ptr<DebugSetup> m_debugging;
    std::optional<Behavior> m_resolved;
    Vocabulary m_vocabulary;

    Problems m_problems;

    std::unique_ptr<QUndoStack> m_undoStack;
    Subject* m_selectionOfEdit = nullptr;
    int m_lastGesture = 0;
    std::shared_ptr<NavigatorCache> m_navigators = std::make_shared<NavigatorCache>();
    JobList m_jobs;
    JobSlot m_terrainJob{m_jobs};
    std::unique_ptr<RouteWatcher> m_routes;
    std::unique_ptr<BackgroundChecker> m_checker;
};

} // namespace waywright
