#include "core/formats/behaviors/behavior_format.h"
#include "core/formats/behaviors/query_format.h"
#include "core/formats/behaviors/settings_format.h"
#include "core/project/damaged_ground.h"
#include "core/project/project_store.h"
#include "core/project/scenario_format.h"
#include "core/storage/yaml/yaml_parser.h"

#include <fmt/core.h>

namespace waywright {

namespace {

template <typename Model>
const std::string& nameIn(const Model& model)
{
    if constexpr (requires { model.name; })
        return model.name;
    else if constexpr (requires { model.state; })
        return model.state.name;
    else
        return model.level.name;
}

} // namespace

class ProjectStore::Loader {
public:
    Loader(ProjectStore& store, const FolderView& view, Progress* progress, OnDamage onDamage)
        : m_store(store), m_view(view), m_progress(progress), m_onDamage(onDamage)
    {
    }

    Result<LoadedProject> load(const LevelFilter& wanted)
    {
        const std::string settingsFile(projectFileName);
        const auto file = read(settingsFile);
        if (!file)
            return failure(file.error());
        auto settings = readFields(
            file->root, file->name, [](const Field& root) { return readSettings(root); },
            &m_store.m_blanks[settingsFile]);
        if (!settings)
            return failure(settings.error());
        remember(*file, settingsFile, {});
        m_store.m_sources.settingsOrigin.file = file->name;

        Project project{.settings = std::move(*settings)};
        loadFolder("states", {}, readLibraryState, [&](LibraryState shared, const auto& keep) {
            project.library.states[keep().name] = std::make_shared<LibraryState>(std::move(shared));
            return Result<void>();
        });
        const auto put = [&](auto part, const auto& keep) {
            keep();
            project.put(std::move(part));
            return Result<void>();
        };
        loadFolder("behaviors", {}, readBehavior, put);
        loadFolder("queries", {}, readQuery, put);
        loadLevels("levels", wanted, project.levels);
        loadLevels("stamps", wanted, project.stamps);
        loadFolder(
            "scenarios", wanted,
            [&](const Field& root, const std::string& name) { return readScenarioIn(project, root, name); },
            put);
        if (m_progress != nullptr && m_progress->cancelled())
            return failure({}, "cancelled");
        return LoadedProject{std::move(project), std::move(m_unreadable)};
    }

private:
    [[nodiscard]] Path pathTo(const std::string& relative) const
    {
        return (m_view.folder / pathOf(relative)).lexically_normal();
    }

    void watch(const std::string& relative)
    {
        m_store.m_stamps.try_emplace(relative, FileStamp::of(pathTo(relative)));
    }

    [[nodiscard]] Result<YamlFile> read(const std::string& relative) const
    {
        return readYamlFileFrom(m_view.locate(relative), pathTo(relative));
    }

    [[nodiscard]] std::set<std::string> filesIn(const std::string& subfolder) const
    {
        std::set<std::string> files;
        for (const Path& path : yamlFilesIn(pathTo(subfolder)))
            files.insert(subfolder + "/" + textOf(path.filename()));
        for (const auto& [relative, place] : m_view.elsewhere) {
            if (pathOf(relative).parent_path() == subfolder && hasYamlExtension(pathOf(relative)))
                files.insert(relative);
        }
        std::erase_if(files, [this](const std::string& relative) { return m_view.gone.contains(relative); });
        return files;
    }

    Original& remember(const YamlFile& file, const std::string& relative, const std::string& name)
    {
        m_store.m_onDisk.yaml[relative] = file.bytes;
        m_store.m_onDisk.names[relative] = name;
        return m_store.m_sources.originals[file.name] = {relative, name, file.bytes, file.decoded};
    }

    void report(const std::string& subfolder, const Error& error)
    {
        m_unreadable.push_back(
            {subfolder == "scenarios" || subfolder == "stamps" ? Severity::Warning : Severity::Error,
             "unreadable", error});
    }

    template <typename Read, typename Accept>
    void loadFolder(const std::string& subfolder, const LevelFilter& wanted, Read readModel, Accept accept)
    {
        std::map<std::string, std::string> filesByName;
        const auto loadOne = [&](const YamlFile& file, const std::string& relative) -> Result<void> {
            auto model = readFields(
                file.root, file.name, [&](const Field& root) { return readModel(root, file.stem); },
                &m_store.m_blanks[relative]);
            if (!model)
                return failure(model.error());
            const std::string name = nameIn(*model);
            const Origin namePlace = Field(file.root, file.name)["name"].origin();
            if (const auto fault = name == file.stem ? std::nullopt : faultInFileName(name))
                return failure(namePlace, *fault);
            if (const auto [first, isNew] = filesByName.try_emplace(name, file.name); !isNew)
                return failure(namePlace, fmt::format("{} also has the name '{}'; give this one another",
                                                      first->second, name));
            return accept(std::move(*model), [&]() -> Original& { return remember(file, relative, name); });
        };
        for (const std::string& relative : filesIn(subfolder)) {
            if (wanted && !wanted(pathTo(relative)))
                continue;
            const auto loaded =
                read(relative).and_then([&](const YamlFile& file) { return loadOne(file, relative); });
            if (!loaded) {
                report(subfolder, loaded.error());
                m_store.m_blanks.erase(relative);
                m_store.m_leftOut[relative] = readFile(m_view.locate(relative), largestYamlFile).value_or("");
            }
        }
    }

    Result<Level> loadGroundOf(const LevelFile& listed, const std::string& subfolder,
                               std::vector<GroundHole>& holes)
    {
        if (!listed.level.hasVoxels() && subfolder == "stamps")
            return failure(listed.groundOrigin,
                           fmt::format("a stamp is made of voxels; a {} belongs in the levels folder",
                                       listed.level.traits().noun));
        const std::string folder = subfolder + "/";
        forEachPicture(listed.level, [&](const std::string& name, const auto&) { watch(folder + name); });
        auto level = loadGroundWithHoles(listed, m_view, subfolder, holes, m_progress);
        for (const GroundHole& hole : holes)
            watch(folder + hole.file);
        // The first piece may be one that nothing can stand in for.
        if (!level && !listed.pieces.empty())
            watch(folder + listed.pieces.front().file);
        if (holes.empty() || (level && m_onDamage == OnDamage::LeaveHoles))
            return level;
        for (const GroundHole& hole : std::span(holes).first(holes.size() - 1))
            report(subfolder, hole.error);
        return failure(holes.back().error);
    }

    /// A file that is listed but holds nothing is not in use, and so is neither kept track of nor removed.
    void noteFilesInUse(const LevelFile& listed, const std::string& subfolder,
                        const std::vector<GroundHole>& holes)
    {
        const std::string folder = subfolder + "/";
        GroundFiles inUse;
        storeGround(listed.level, {}, &listed, inUse);
        for (const GroundHole& hole : holes)
            inUse.erase(hole.file);
        for (auto& [name, encode] : inUse) {
            m_store.m_onDisk.ground[folder + name] = std::move(encode);
            m_store.m_groundStamps[folder + name] = FileStamp::of(pathTo(folder + name));
        }
        forEachPicture(listed.level, [&](const std::string& name, const auto& bytes) {
            if (bytes)
                m_store.m_onDisk.images[folder + name] = bytes;
        });
    }

    void loadLevels(const std::string& subfolder, const LevelFilter& wanted, SharedByName<Level>& levels)
    {
        loadFolder(subfolder, wanted, readLevel, [&](LevelFile listed, const auto& keep) {
            std::vector<GroundHole> holes;
            return loadGroundOf(listed, subfolder, holes).map([&](Level level) {
                listed.level = level;
                noteFilesInUse(listed, subfolder, holes);
                Original& original = keep();
                original.level = std::make_shared<LevelFile>(std::move(listed));
                if (!holes.empty())
                    original.holes = std::make_shared<std::vector<GroundHole>>(std::move(holes));
                levels[original.name] = std::make_shared<Level>(std::move(level));
            });
        });
    }

    ProjectStore& m_store;
    const FolderView& m_view;
    Progress* m_progress;
    OnDamage m_onDamage;
    Problems m_unreadable;
};

Result<LoadedProject> ProjectStore::load(const LevelFilter& wanted, Progress* progress, OnDamage onDamage)
{
    const Result<void> finished = finishInterruptedCommit(m_folder);
    const FolderLock lock(m_folder, FolderLock::Use::Reading);
    const std::optional<FolderView> unfinished = unfinishedCommitIn(m_folder);
    if (!finished && !unfinished)
        return failure(finished.error());
    return loadThrough(unfinished.value_or(FolderView{m_folder}), wanted, progress, onDamage);
}

Result<LoadedProject> ProjectStore::loadThrough(const FolderView& view, const LevelFilter& wanted,
                                                Progress* progress, OnDamage onDamage)
{
    *this = ProjectStore(m_folder);
    // Before reading, so that a change made meanwhile is noticed later.
    m_stamps = stampsOnDisk();
    return Loader(*this, view, progress, onDamage).load(wanted);
}

} // namespace waywright
