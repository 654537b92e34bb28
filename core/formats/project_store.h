#pragma once

#include "core/base/problem.h"
#include "core/base/progress.h"
#include "core/formats/file_transaction.h"
#include "core/formats/ground_files.h"
#include "core/formats/yaml/yaml_patcher.h"
#include "core/formats/yaml_file.h"
#include "core/level/project.h"

namespace waywright {

struct LevelFile;

constexpr std::string_view projectFileName = "waywright.yaml";

/// The project folder that `path` is, or is a file of.
std::optional<Path> projectFolderOf(const Path& path);

struct LoadedProject {
    Project project;
    Problems unreadable; ///< One for each file that was left out, a warning for a scenario or a stamp. A save
                         ///< does not touch those files.
};

/// Whether `error` only says that a name is missing because `unreadable` is about the file that has it.
bool followsFrom(const Error& error, const Problem& unreadable);

/// Lists unreadable files first, in place of the problems that follow from them.
void addUnreadable(Problems& problems, const Problems& unreadable);

/// A project's folder. It keeps the text that it read, and saves by patching that text, so undoing an
/// edit gives the original bytes back even after a save.
class ProjectStore {
public:
    /// Says which levels, scenarios and stamps to read.
    using LevelFilter = std::function<bool(const Path&)>;

    explicit ProjectStore(Path folder) : m_folder(std::move(folder)) {}

    [[nodiscard]] const Path& folder() const { return m_folder; }

    /// A store for another folder that will write the same text, comments included.
    [[nodiscard]] ProjectStore movedTo(Path folder) const;

    Result<LoadedProject> load(const LevelFilter& wanted = {}, Progress* progress = nullptr);

    /// The files that a save would write or remove, and no others.
    [[nodiscard]] FileChanges changesToSave(const Project& project) const;

    /// Those of the changed files that someone else has written since this store last did.
    [[nodiscard]] std::vector<std::string> conflictsIn(const FileChanges& changes) const;

    /// Saves everything or nothing.
    Result<void> save(const Project& project);

    /// Where a level is, or will be, relative to the folder.
    [[nodiscard]] std::string fileOf(const Level& level) const;

private:
    struct Original {
        std::string relative;
        std::string name;
        std::string bytes;
        DecodedText decoded;
        std::shared_ptr<const LevelFile> level; ///< With its ground, if it is a level.
    };

    struct Contents {
        std::map<std::string, std::string> yaml;
        GroundFiles ground;
        std::map<std::string, std::shared_ptr<const std::string>> images;
    };

    template <typename Read, typename Accept>
    void loadFolder(std::string_view subfolder, const LevelFilter& wanted, Problems& unreadable, Read read,
                    Accept accept);
    Original& remember(const YamlFile& file, const std::string& relative, const std::string& name);

    [[nodiscard]] const Original* originalOf(const Origin& origin) const;
    [[nodiscard]] std::string fileOf(std::string_view subfolder, const std::string& name,
                                     const Origin& origin) const;
    [[nodiscard]] Contents contentsOf(const Project& project) const;
    [[nodiscard]] FileChanges changesTo(const Contents& wanted) const;
    [[nodiscard]] std::string bytesOf(const Data& wanted, const Origin& origin,
                                      const Canonicalizer& canonical) const;
    void addLevel(const std::string& subfolder, const Level& level, Contents& contents) const;
    void loadLevels(const std::string& subfolder, const LevelFilter& wanted, SharedByName<Level>& levels,
                    Problems& unreadable, Progress* progress);

    Path m_folder;
    Origin m_settingsOrigin;
    std::map<std::string, Original> m_originals; ///< By the file name in each `Origin`.
    Contents m_onDisk;
};

} // namespace waywright
