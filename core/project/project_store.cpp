#include "core/project/project_store.h"

#include "core/project/damaged_ground.h"
#include "core/project/project_parts.h"

namespace waywright {

namespace {

Path parentFolderOf(const Path& path)
{
    return (path / "..").lexically_normal();
}

} // namespace

std::optional<Path> projectFolderOf(const Path& path)
{
    Path folder = isFolder(path) ? path : parentFolderOf(path);
    if (isFile(folder / projectFileName) && (isFolder(path) || path.filename() == projectFileName))
        return folder;
    std::error_code unknown;
    const Path name = std::filesystem::weakly_canonical(folder, unknown).filename();
    const bool isPart = name == "levels" || name == "behaviors" || name == "states" || name == "queries" ||
                        name == "scenarios";
    if (isPart && hasYamlExtension(path) && isFile(parentFolderOf(folder) / projectFileName))
        return parentFolderOf(folder);
    return std::nullopt;
}

ProjectStore ProjectStore::movedTo(Path folder) const
{
    ProjectStore moved(std::move(folder));
    moved.m_sources = m_sources;
    moved.m_sources.projectFolder = moved.m_folder;
    return moved;
}

std::vector<Error> ProjectStore::blanks() const
{
    std::vector<Error> all;
    for (const auto& [relative, ofFile] : m_blanks)
        all.insert(all.end(), ofFile.begin(), ofFile.end());
    return all;
}

std::vector<std::string> ProjectStore::findLostGround()
{
    std::vector<std::string> lost;
    for (const auto& [relative, encode] : m_onDisk.ground) {
        const Path path = m_folder / pathOf(relative);
        const FileStamp stamp = FileStamp::of(path);
        if (stamp == m_groundStamps[relative])
            continue;
        if (const std::string bytes = encode(); readFile(path, bytes.size()) == bytes)
            m_groundStamps[relative] = stamp;
        else
            lost.push_back(relative);
    }
    return lost;
}

FileStamps ProjectStore::stampsOnDisk() const
{
    FileStamps stamps;
    const auto add = [&](const std::string& relative) {
        stamps[relative] = FileStamp::of(m_folder / pathOf(relative));
    };
    add(std::string(projectFileName));
    for (const auto& [relative, stamp] : m_stamps)
        add(relative);
    forEachPartFolder([&](const std::string& subfolder, const auto&) {
        for (const Path& path : yamlFilesIn(m_folder / subfolder)) {
            if (const std::string relative = subfolder + "/" + textOf(path.filename());
                !stamps.contains(relative))
                add(relative);
        }
    });
    return stamps;
}

} // namespace waywright
