#include "core/formats/behaviors/behavior_format.h"
#include "core/formats/behaviors/query_format.h"
#include "core/formats/behaviors/settings_format.h"
#include "core/project/damaged_ground.h"
#include "core/project/project_parts.h"
#include "core/project/project_store.h"
#include "core/project/scenario_format.h"
#include "core/storage/folders/file_names.h"
#include "core/storage/yaml/yaml_parser.h"

namespace waywright {

namespace {

/// Gives the values that it leaves blank.
Result<std::vector<Error>> readBack(const Path& folder, const std::string& relative, const std::string& bytes)
{
    const auto read = [&](const Field& root) {
        if (relative == projectFileName)
            readSettings(root);
        else if (relative.starts_with("states/"))
            readLibraryState(root, "state");
        else if (relative.starts_with("behaviors/"))
            readBehavior(root, "behavior");
        else if (relative.starts_with("queries/"))
            readQuery(root, "query");
        else if (relative.starts_with("scenarios/"))
            readScenarioIn({}, root, "scenario");
        else if (relative.starts_with("levels/") || relative.starts_with("stamps/"))
            readLevel(root, "level");
        return true;
    };
    std::vector<Error> blanks;
    return checkLoadsAgain(bytes, (folder / pathOf(relative)).lexically_normal(),
                           [&](const YamlFile& file) {
                               return readFields(file.root, file.name, read, &blanks).map([](bool) {});
                           })
        .map([&] { return std::move(blanks); });
}

} // namespace

std::string ProjectStore::fileOf(const Level& level) const
{
    if (const Original* original = m_sources.originalOf(level.origin);
        original != nullptr && original->name == level.name)
        return original->relative;
    FileNames taken;
    for (const auto& [relative, name] : m_onDisk.names) {
        if (name != level.name)
            taken.reserve(relative);
    }
    return "levels/" + taken.claim("levels/", level.name, ".yaml") + ".yaml";
}

std::set<std::string> ProjectStore::editedFilesIn(const Contents& wanted) const
{
    std::set<std::string> edited;
    for (const auto& [relative, bytes] : wanted.yaml) {
        if (const auto known = m_onDisk.yaml.find(relative);
            known == m_onDisk.yaml.end() || known->second != bytes)
            edited.insert(relative);
    }
    for (const auto& [relative, bytes] : m_onDisk.yaml) {
        if (!wanted.yaml.contains(relative))
            edited.insert(relative);
    }
    return edited;
}

std::set<std::string> ProjectStore::editedFiles(const Project& project) const
{
    return editedFilesIn(m_sources.contentsOf(project));
}

FileChanges ProjectStore::changesTo(const Contents& wanted) const
{
    FileChanges changes;
    const std::set<std::string> edited = editedFilesIn(wanted);
    for (const auto& [relative, bytes] : wanted.yaml) {
        if (edited.contains(relative) || !isFile(m_folder / pathOf(relative)))
            changes.written[relative] = bytes;
    }
    std::ranges::copy_if(edited, std::inserter(changes.removed, changes.removed.end()),
                         [&](const std::string& relative) { return !wanted.yaml.contains(relative); });
    // Ground that was lost or damaged on the disk since it was read is written again.
    for (const auto& [relative, encode] : wanted.ground) {
        const Path path = m_folder / pathOf(relative);
        const auto known = m_groundStamps.find(relative);
        if (known != m_groundStamps.end() && known->second != FileStamp() &&
            known->second == FileStamp::of(path))
            continue;
        if (std::string bytes = encode(); readFile(path, bytes.size()) != bytes)
            changes.written[relative] = std::move(bytes);
    }
    // A picture is never removed: the designer may have put it there, and use it elsewhere.
    for (const auto& [relative, image] : wanted.images) {
        if (!isFile(m_folder / pathOf(relative)))
            changes.written[relative] = *image;
    }
    // The file of a hole may have been put back since, and is not in the level yet.
    std::set<std::string> holes;
    for (const auto& [file, original] : m_sources.originals) {
        for (const GroundHole& hole :
             original.holes ? std::span(*original.holes) : std::span<const GroundHole>())
            holes.insert(hole.file);
    }
    for (const auto& entry : m_onDisk.ground) {
        const std::string listedAs = entry.first.substr(entry.first.find('/') + 1);
        const auto listsIt = [&](const auto& file) {
            return !changes.written.contains(file.first) && file.second.find(listedAs) != std::string::npos;
        };
        // A level that cannot be read, such as a copy that still has this one's name, may need it.
        if (!wanted.ground.contains(entry.first) && !holes.contains(listedAs) &&
            std::ranges::none_of(m_leftOut, listsIt))
            changes.removed.insert(entry.first);
    }
    return changes;
}

FileChanges ProjectStore::changesToSave(const Project& project) const
{
    return changesTo(m_sources.contentsOf(project));
}

std::vector<std::string> ProjectStore::conflictsIn(const FileChanges& changes) const
{
    const FolderView view = unfinishedCommitIn(m_folder).value_or(FolderView{m_folder});
    std::vector<std::string> conflicts;
    const auto check = [&](const std::string& relative) {
        const Path path = view.locate(relative);
        if (!hasYamlExtension(pathOf(relative)) || !isFile(path) || view.gone.contains(relative))
            return;
        const auto known = m_onDisk.yaml.find(relative);
        if (known == m_onDisk.yaml.end() || m_overruled.contains(relative) ||
            readFile(path, largestYamlFile) != known->second)
            conflicts.push_back(relative);
    };
    for (const auto& [relative, bytes] : changes.written)
        check(relative);
    std::ranges::for_each(changes.removed, check);
    return conflicts;
}

Result<void> ProjectStore::commit(Contents wanted, std::vector<std::string>* conflicts)
{
    if (auto finished = finishInterruptedCommit(m_folder); !finished)
        return finished;
    const FileChanges changes = changesTo(wanted);
    auto blanks = m_blanks;
    for (const auto& [relative, bytes] : changes.written) {
        const auto loaded =
            wanted.yaml.contains(relative) ? readBack(m_folder, relative, bytes) : std::vector<Error>();
        if (!loaded)
            return failure(loaded.error());
        blanks[relative] = *loaded;
    }
    std::erase_if(blanks, [&](const auto& entry) { return !wanted.yaml.contains(entry.first); });

    bool hasBegun = false;
    Result<void> outcome = commitChanges(m_folder, changes, [&]() -> Result<void> {
        if (conflicts != nullptr)
            *conflicts = conflictsIn(changes);
        hasBegun = conflicts == nullptr || conflicts->empty();
        return hasBegun ? Result<void>() : failureIn(m_folder, "another program has changed its files");
    });
    if (!outcome && !(hasBegun && unfinishedCommitIn(m_folder)))
        return outcome;
    if (!outcome)
        outcome.error().message +=
            "; the save is recorded, and is finished when the project is next saved or opened";

    m_onDisk = std::move(wanted);
    m_blanks = std::move(blanks);
    m_overruled.clear();
    m_groundStamps.clear();
    for (const auto& [relative, encode] : m_onDisk.ground)
        m_groundStamps[relative] = FileStamp::of(m_folder / pathOf(relative));
    for (const auto& [relative, bytes] : changes.written) {
        m_leftOut.erase(relative);
        if (!m_onDisk.ground.contains(relative))
            m_stamps[relative] = FileStamp::of(m_folder / pathOf(relative));
    }
    for (const std::string& relative : changes.removed)
        m_stamps.erase(relative);
    return outcome;
}

Result<void> ProjectStore::save(const Project& project)
{
    return save(project, nullptr);
}

Result<std::vector<std::string>> ProjectStore::saveUnlessInConflict(const Project& project)
{
    std::vector<std::string> conflicts;
    if (const Result<void> saved = save(project, &conflicts); !saved && conflicts.empty())
        return failure(saved.error());
    return conflicts;
}

Result<void> ProjectStore::save(const Project& project, std::vector<std::string>* conflicts)
{
    if (const Problems lost = m_sources.holesIn(project, true); !lost.empty())
        return failure(lost.front().error.where,
                       "saving would replace ground that could not be read: " + lost.front().error.message);
    return commit(m_sources.contentsOf(project), conflicts).map([this] {
        for (const std::string_view subfolder : {"behaviors", "states", "levels", "scenarios"}) {
            std::error_code notNeeded;
            std::filesystem::create_directory(m_folder / subfolder, notNeeded);
        }
    });
}

} // namespace waywright
