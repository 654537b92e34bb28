#pragma once

#include "core/base/problem.h"
#include "core/base/progress.h"
#include "core/level/project.h"
#include "core/project/load_problems.h"
#include "core/project/project_sources.h"
#include "core/storage/files/disk.h"
#include "core/storage/folders/file_transaction.h"
#include "core/storage/yaml/yaml_file.h"

namespace waywright {

struct AutosaveNote;

/// The project folder that `path` is, or is a file of.
std::optional<Path> projectFolderOf(const Path& path);

struct LoadedProject {
    Project project;
    Problems unreadable; ///< One for each file that was left out, a warning for a scenario or a stamp. A save
                         ///< does not touch those files.
};

/// A project's folder. It knows what is on the disk, and so what a save must write and what someone else has
/// changed. Files are named by their paths in the folder.
class ProjectStore {
public:
    /// Says which levels, scenarios and stamps to read.
    using LevelFilter = std::function<bool(const Path&)>;

    /// What becomes of a level with a chunk or a patch that cannot be read.
    enum class OnDamage { LeaveLevelOut, LeaveHoles };

    explicit ProjectStore(Path folder) : m_folder(std::move(folder)), m_sources{m_folder} {}

    [[nodiscard]] const Path& folder() const { return m_folder; }

    [[nodiscard]] const ProjectSources& sources() const { return m_sources; }

    [[nodiscard]] ProjectSources& sources() { return m_sources; }

    /// A store for another folder that will write the same text, comments included.
    [[nodiscard]] ProjectStore movedTo(Path folder) const;

    Result<LoadedProject> load(const LevelFilter& wanted = {}, Progress* progress = nullptr,
                               OnDamage onDamage = OnDamage::LeaveLevelOut);

    /// The files that a save would write or remove, and no others.
    [[nodiscard]] FileChanges changesToSave(const Project& project) const;

    /// The YAML files that `project` has otherwise than they were last read or saved.
    [[nodiscard]] std::set<std::string> editedFiles(const Project& project) const;

    /// Those of the changed files that someone else has written since this store last did.
    [[nodiscard]] std::vector<std::string> conflictsIn(const FileChanges& changes) const;

    /// Saves everything or nothing. It refuses while a hole is built over and not given up, and if a file
    /// would not load again.
    Result<void> save(const Project& project);
    /// The same, unless there are conflicts: then it saves nothing, and gives them. No other program can save
    /// between the test and the save.
    Result<std::vector<std::string>> saveUnlessInConflict(const Project& project);

    /// The values that the files on the disk leave blank.
    [[nodiscard]] std::vector<Error> blanks() const;

    /// Where a level is, or will be, relative to the folder.
    [[nodiscard]] std::string fileOf(const Level& level) const;

    /// The chunks and patches that were deleted or damaged since they were read. A save writes them again.
    std::vector<std::string> findLostGround();

    /// Of the YAML files, the pictures and the files of holes: as they were read or saved, and as they are.
    [[nodiscard]] const FileStamps& knownStamps() const { return m_stamps; }
    [[nodiscard]] FileStamps stampsOnDisk() const;

    /// The files with unsaved edits that are different again in `fresh`, a later load of the same folder.
    [[nodiscard]] std::vector<std::string> contestedBy(const ProjectStore& fresh,
                                                       const Project& project) const;

    /// Takes into `ours` each file that has changed in `fresh`, which loaded `theirs`, and gives their names.
    /// What we have stays where the file is now unreadable, and with `keepsEdits` where it is contested.
    std::vector<std::string> reloadFrom(const ProjectStore& fresh, const LoadedProject& theirs,
                                        LoadedProject& ours, bool keepsEdits);

    /// For when a reload of these files is undone or redone: while it is undone, they count as conflicts.
    void setOverruled(const std::vector<std::string>& files, bool isOverruled);

    /// Saves the whole project in the folder of `copy`, with a note of which files have unsaved edits.
    Result<void> autosave(const Project& project, AutosaveNote note, ProjectStore& copy) const;

    /// Loads the folder with the edits of an autosave on top, as yet unsaved.
    Result<LoadedProject> restore(const Path& autosave, Progress* progress = nullptr);

private:
    using Original = ProjectSources::Original;
    using Contents = ProjectSources::Contents;

    class Loader;
    class Reloader;

    Result<LoadedProject> loadThrough(const FolderView& view, const LevelFilter& wanted, Progress* progress,
                                      OnDamage onDamage);

    [[nodiscard]] std::set<std::string> editedFilesIn(const Contents& wanted) const;
    [[nodiscard]] FileChanges changesTo(const Contents& wanted) const;
    Result<void> save(const Project& project, std::vector<std::string>* conflicts);
    Result<void> commit(Contents wanted, std::vector<std::string>* conflicts = nullptr);
    void restoreHoles(const AutosaveNote& note);
    /// Makes the folder go on looking changed, until this file is read again.
    void postponeReloadOf(const std::string& relative) { m_stamps[relative + "/"] = {.size = 1}; }

    Path m_folder;
    ProjectSources m_sources;
    Contents m_onDisk;
    std::map<std::string, std::string>
        m_leftOut; ///< The bytes of the YAML files that are not in the project.
    std::map<std::string, std::vector<Error>> m_blanks; ///< By file.
    std::set<std::string> m_overruled;                  ///< Files whose change outside was passed over.
    FileStamps m_stamps;
    FileStamps m_groundStamps;
};

} // namespace waywright
