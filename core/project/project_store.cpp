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
    const bool isPart = name == "levels" || name == "behaviors" || name == "states" || name == "scenarios";
    if (isPart && hasYamlExtension(path) && isFile(parentFolderOf(folder) / projectFileName))
        return parentFolderOf(folder);
    return std::nullopt;
}

bool followsFrom(const Error& error, const Problem& unreadable)
{
    const auto missing = error.message.find("there is no ");
    const std::string quotedStem = "'" + textOf(pathOf(unreadable.error.where.file).stem()) + "'";
    return missing != std::string::npos &&
           error.message.find(quotedStem) == error.message.find('\'', missing);
}

void addBlanks(Problems& problems, const std::vector<Error>& blanks)
{
    for (const Error& blank : blanks)
        problems.push_back({Severity::Warning, "blank-value", blank});
}

void addUnreadable(Problems& problems, const Problems& unreadable)
{
    for (const Problem& cause : unreadable)
        std::erase_if(problems, [&](const Problem& problem) {
            // The level or behavior that is missing may be the one that raises an event.
            if (problem.code == "unraised-event")
                return cause.severity == Severity::Error;
            return (problem.code == "unknown-name" || problem.code == "scenario") &&
                   followsFrom(problem.error, cause);
        });
    problems.insert(problems.begin(), unreadable.begin(), unreadable.end());
    std::ranges::stable_sort(problems, {}, &Problem::severity);
}

ProjectStore ProjectStore::movedTo(Path folder) const
{
    ProjectStore moved(std::move(folder));
    moved.m_settingsOrigin = m_settingsOrigin;
    moved.m_originals = m_originals;
    return moved;
}

const ProjectStore::Original* ProjectStore::originalOf(const Origin& origin) const
{
    const auto found = m_originals.find(origin.file);
    return found == m_originals.end() ? nullptr : &found->second;
}

Problems ProjectStore::holesIn(const Project& project, bool onlyBuiltOver) const
{
    Problems problems;
    const auto add = [&](const Level& level, Severity severity, const Subject& subject) {
        const Original* original = originalOf(level.origin);
        if (original == nullptr || !original->holes)
            return;
        for (const GroundHole& hole : *original->holes) {
            const bool isBuiltOver = hole.isBuiltOver(level, original->level->level);
            if (!hole.isGivenUp && (!onlyBuiltOver || isBuiltOver))
                problems.push_back({severity,
                                    std::string(damagedGroundCode),
                                    {hole.error.where, hole.describe(isBuiltOver)},
                                    subject});
        }
    };
    for (const auto& [name, level] : project.levels)
        add(*level, Severity::Error, {Subject::Kind::Level, name});
    for (const auto& [name, stamp] : project.stamps)
        add(*stamp, Severity::Warning, {Subject::Kind::Stamp, {}, name});
    return problems;
}

void ProjectStore::giveUpHoles(const Project& project, bool onlyBuiltOver)
{
    for (const auto* levels : {&project.levels, &project.stamps}) {
        for (const auto& [name, level] : *levels) {
            const auto found = m_originals.find(level->origin.file);
            if (found == m_originals.end() || !found->second.holes)
                continue;
            std::vector<GroundHole> holes = *found->second.holes;
            for (GroundHole& hole : holes)
                hole.isGivenUp =
                    hole.isGivenUp || !onlyBuiltOver || hole.isBuiltOver(*level, found->second.level->level);
            found->second.holes = std::make_shared<std::vector<GroundHole>>(std::move(holes));
        }
    }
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
