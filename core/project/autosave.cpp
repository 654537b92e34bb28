#include "core/project/autosave.h"

#include "core/base/hash.h"
#include "core/project/project_store.h"
#include "core/storage/yaml/field.h"
#include "core/storage/yaml/yaml_writer.h"

#include <fmt/core.h>

namespace waywright {

namespace {

std::string hashOfFileIn(const std::map<std::string, std::string>& files, const std::string& relative)
{
    const auto found = files.find(relative);
    return found == files.end() ? "none" : fmt::format("{:016x}", Hasher().addBytes(found->second).value());
}

std::string writeAutosaveNote(const AutosaveNote& note)
{
    Data edited = Data::map();
    for (const auto& [relative, hash] : note.edited)
        edited.add(relative, Data::ofText(hash));
    Data holes = Data::list();
    for (const auto& [relative, hole] : note.holesBuiltOver) {
        Data item = Data::map().add("level", Data::ofText(relative)).add("file", Data::ofText(hole.file));
        if (hole.patch)
            item.add("patch", Data::ofNumber(static_cast<double>(*hole.patch)));
        else
            item.add("corner", dataOfPoint(hole.coord.corner()));
        holes.append(std::move(item));
    }
    return writeYaml(newDocument()
                         .add("name", Data::ofText(note.name))
                         .add("project", Data::ofText(note.project))
                         .add("time", Data::ofText(note.time))
                         .add("edited", std::move(edited))
                         .addUnlessEmpty("built_over", std::move(holes)));
}

GroundHole readHoleBuiltOver(const Field& item)
{
    GroundHole hole{{item["file"].text()}};
    hole.isRestored = true;
    if (item.has("patch"))
        hole.patch = item["patch"].integer(0, 0, std::numeric_limits<int>::max());
    else
        hole.coord = ChunkCoord::holding(cellAt(item["corner"].point()));
    return hole;
}

/// The edited files come from the autosave, and so do all ground and any picture that the project lacks.
FolderView viewWithEdits(FolderView view, const Path& autosave, const AutosaveNote& note, bool takesAll)
{
    std::error_code error;
    const Path root = std::filesystem::absolute(autosave, error);
    for (std::filesystem::recursive_directory_iterator entry(root, error), end; entry != end;
         entry.increment(error)) {
        const Path& path = entry->path();
        const std::string relative = textOf(path.lexically_relative(root));
        const bool isGround =
            path.extension() == ".chunk" || path.extension() == ".vertices" || path.extension() == ".faces";
        const bool isWanted = hasYamlExtension(path) ? note.edited.contains(relative)
                                                     : isGround || !isFile(view.locate(relative));
        if (isFile(path) && (takesAll || isWanted)) {
            view.elsewhere[relative] = path;
            view.gone.erase(relative);
        }
    }
    for (const auto& [relative, hash] : note.edited) {
        if (!isFile(root / pathOf(relative)))
            view.gone.insert(relative);
    }
    return view;
}

} // namespace

Result<AutosaveNote> readAutosaveNote(const Path& autosave)
{
    return finishInterruptedCommit(autosave)
        .and_then([&] { return readYamlFile(autosave / autosaveNoteName); })
        .and_then([](const YamlFile& file) {
            return readFields(file.root, file.name, [](const Field& root) {
                AutosaveNote note{root["name"].text(), root["project"].text(), root["time"].text()};
                for (const Field& entry : root["edited"].entries())
                    note.edited[entry.key()] = entry.text();
                for (const Field& item : root["built_over"].items())
                    note.holesBuiltOver.emplace(item["level"].text(), readHoleBuiltOver(item));
                return note;
            });
        });
}

Result<void> ProjectStore::autosave(const Project& project, AutosaveNote note, ProjectStore& copy) const
{
    Contents contents = m_sources.contentsOf(project);
    note.project = textOf(m_folder);
    for (const std::string& relative : editedFilesIn(contents))
        note.edited[relative] =
            m_overruled.contains(relative) ? "overruled" : hashOfFileIn(m_onDisk.yaml, relative);
    for (const auto& [relative, name] : contents.names) {
        const bool isStamp = relative.starts_with("stamps/");
        if (!isStamp && !relative.starts_with("levels/"))
            continue;
        const Level& level = *(isStamp ? project.stamps : project.levels).at(name);
        const Original* original = m_sources.originalOf(level.origin);
        if (original == nullptr || !original->holes)
            continue;
        for (const GroundHole& hole : *original->holes) {
            if (!hole.isGivenUp && hole.isBuiltOver(level, original->level->level))
                note.holesBuiltOver.emplace(relative, hole);
        }
    }
    contents.yaml[std::string(autosaveNoteName)] = writeAutosaveNote(note);
    return copy.commit(std::move(contents));
}

Result<LoadedProject> ProjectStore::restore(const Path& autosave, Progress* progress)
{
    const auto note = readAutosaveNote(autosave);
    if (!note)
        return failure(note.error());
    ProjectStore disk(m_folder);
    const bool isThere = disk.load({}, progress, OnDamage::LeaveHoles).has_value();
    const FolderView view =
        viewWithEdits(unfinishedCommitIn(m_folder).value_or(FolderView{m_folder}), autosave, *note, !isThere);
    auto loaded = loadThrough(view, {}, progress, OnDamage::LeaveHoles);
    m_onDisk = std::move(disk.m_onDisk);
    m_groundStamps = std::move(disk.m_groundStamps);
    // Or a save would take them for deleted.
    for (const auto& [relative, bytes] : m_leftOut)
        m_onDisk.yaml.erase(relative);
    for (const auto& [relative, hash] : note->edited) {
        if (hash != hashOfFileIn(m_onDisk.yaml, relative))
            m_overruled.insert(relative);
    }
    restoreHoles(*note);
    return loaded;
}

void ProjectStore::restoreHoles(const AutosaveNote& note)
{
    for (auto& [file, original] : m_sources.originals) {
        auto [entry, end] = note.holesBuiltOver.equal_range(original.relative);
        if (entry == end || !original.level)
            continue;
        std::vector<GroundHole> holes = original.holes ? *original.holes : std::vector<GroundHole>();
        for (; entry != end; ++entry)
            holes.emplace_back(entry->second).error.where = original.level->level.origin;
        original.holes = std::make_shared<std::vector<GroundHole>>(std::move(holes));
        postponeReloadOf(original.relative); // Their files may be back by now.
    }
}

} // namespace waywright
