#pragma once

#include "core/base/problem.h"
#include "core/level/project.h"
#include "core/storage/yaml/yaml_file.h"
#include "core/worlds/kind/ground_files.h"

namespace waywright {

struct GroundHole;
struct LevelFile;

constexpr std::string_view projectFileName = "waywright.yaml";

/// The code of the problem that a hole in a level's ground is.
constexpr std::string_view damagedGroundCode = "damaged-ground";

/// The text that a project was read from. It turns a project into files by patching that text, so undoing an
/// edit gives the original bytes back even after a save. It never touches the disk.
struct ProjectSources {
    struct Original {
        std::string relative;
        std::string name;
        std::string bytes;
        DecodedText decoded;
        std::shared_ptr<const LevelFile> level; ///< With its ground, if it is a level.
        std::shared_ptr<const std::vector<GroundHole>> holes;
    };

    struct Contents {
        std::map<std::string, std::string> yaml;
        std::map<std::string, std::string> names; ///< Of what each YAML file holds.
        GroundFiles ground;
        std::map<std::string, std::shared_ptr<const std::string>> images;
    };

    Path projectFolder; ///< Empty until it has one.
    Origin settingsOrigin;
    std::map<std::string, Original> originals; ///< By the file name in each `Origin`.

    /// Null for something that was not read from a file.
    [[nodiscard]] const Original* originalOf(const Origin& origin) const;

    /// All the files that a project is saved as.
    [[nodiscard]] Contents contentsOf(const Project& project) const;

    /// A problem for each hole, or for those that have been built over. A save keeps the others listed.
    [[nodiscard]] Problems holesIn(const Project& project, bool onlyBuiltOver = false) const;
    /// Lets a save drop the same holes from their lists. Their files are never removed.
    void giveUpHoles(const Project& project, bool onlyBuiltOver = false);

private:
    [[nodiscard]] std::map<std::string, std::string> namesByFile(const Project& project) const;
    [[nodiscard]] Data addLevel(const std::string& relative, const Level& level, Contents& contents) const;
};

} // namespace waywright
