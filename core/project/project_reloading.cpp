#include "core/project/damaged_ground.h"
#include "core/project/project_parts.h"
#include "core/project/project_store.h"

#include <fmt/core.h>

namespace waywright {

namespace {

std::optional<std::string_view> entryIn(const std::map<std::string, std::string>& map, const std::string& key)
{
    const auto found = map.find(key);
    return found == map.end() ? std::nullopt : std::optional<std::string_view>(found->second);
}

} // namespace

/// Sorts the files that differ in a later load into those to take and those to leave.
class ProjectStore::Reloader {
public:
    Reloader(const ProjectStore& store, const ProjectStore& fresh, const Project& project)
        : m_fresh(fresh), m_ours(store.m_sources.contentsOf(project))
    {
        const std::set<std::string> edited = store.editedFilesIn(m_ours);
        for (const auto* files : {&store.m_onDisk.yaml, &fresh.m_onDisk.yaml}) {
            for (const auto& [relative, bytes] : *files) {
                const auto theirs = entryIn(fresh.m_onDisk.yaml, relative);
                if (fresh.m_leftOut.contains(relative) || theirs == entryIn(store.m_onDisk.yaml, relative))
                    continue;
                m_changed.insert(relative);
                if (edited.contains(relative) && theirs != entryIn(m_ours.yaml, relative))
                    m_contested.insert(relative);
            }
        }
        sortOutMendedLevels(store, project, edited);
    }

    [[nodiscard]] const std::set<std::string>& contested() const { return m_contested; }

    std::vector<std::string> apply(ProjectStore& store, const LoadedProject& theirs, LoadedProject& ours,
                                   bool keepsEdits)
    {
        std::set<std::string> taken = m_changed;
        if (keepsEdits)
            std::erase_if(taken,
                          [this](const std::string& relative) { return m_contested.contains(relative); });
        ours.unreadable = theirs.unreadable;
        store.m_leftOut = m_fresh.m_leftOut;
        while (leaveOutNamesake(taken, store, ours.unreadable)) {
        }
        forEachPartFolder([&](const std::string& subfolder, const auto& partsOf) {
            takeParts(store, subfolder, taken, partsOf(theirs.project), partsOf(ours.project));
        });
        if (taken.contains(std::string(projectFileName))) {
            ours.project.settings = theirs.project.settings;
            store.m_sources.settingsOrigin = m_fresh.m_sources.settingsOrigin;
        }
        for (const auto& [file, original] : m_fresh.m_sources.originals) {
            if (taken.contains(original.relative))
                store.m_sources.originals[file] = original;
        }
        noteDisk(store, taken);
        takePictures("levels/", ours.project.levels, taken);
        takePictures("stamps/", ours.project.stamps, taken);
        return {taken.begin(), taken.end()};
    }

private:
    static std::size_t openHolesOf(const Original* original)
    {
        return original != nullptr && original->holes
                   ? std::ranges::count(*original->holes, false, &GroundHole::isGivenUp)
                   : 0;
    }

    [[nodiscard]] std::string pathTo(const std::string& relative) const
    {
        return textOf((m_fresh.m_folder / pathOf(relative)).lexically_normal());
    }

    /// A level whose damaged file is back is read again; if it has edits, once they are saved.
    void sortOutMendedLevels(const ProjectStore& store, const Project& project,
                             const std::set<std::string>& edited)
    {
        for (const auto& [relative, name] : m_ours.names) {
            const bool isStamp = relative.starts_with("stamps/");
            if (!isStamp && !relative.starts_with("levels/"))
                continue;
            const Origin& origin = (isStamp ? project.stamps : project.levels).at(name)->origin;
            const Original* ours = store.m_sources.originalOf(origin);
            const Original* theirs = m_fresh.m_sources.originalOf({{pathTo(relative)}});
            if (theirs == nullptr || openHolesOf(theirs) >= openHolesOf(ours))
                continue;
            if (edited.contains(relative))
                m_postponed[relative] = origin.file;
            else
                m_changed.insert(relative);
        }
    }

    /// A file cannot be taken if it has the name of something that stays.
    bool leaveOutNamesake(std::set<std::string>& taken, ProjectStore& store, Problems& unreadable)
    {
        for (const auto& [staying, name] : m_ours.names) {
            if (taken.contains(staying))
                continue;
            const auto namesake = std::ranges::find_if(
                taken, [this, &own = name, folder = pathOf(staying).parent_path()](const std::string& file) {
                    return entryIn(m_fresh.m_onDisk.names, file) == own &&
                           pathOf(file).parent_path() == folder;
                });
            if (namesake == taken.end())
                continue;
            if (!m_fresh.m_leftOut.contains(staying))
                unreadable.push_back(
                    {Severity::Error,
                     "unreadable",
                     {{pathTo(*namesake), 1, 1},
                      fmt::format("{} also has the name '{}'; give this one another", staying, name)}});
            store.m_leftOut[*namesake] = m_fresh.m_onDisk.yaml.at(*namesake);
            m_changed.erase(*namesake);
            taken.erase(namesake);
            return true;
        }
        return false;
    }

    template <typename Part>
    void takeParts(ProjectStore& store, const std::string& subfolder, const std::set<std::string>& taken,
                   const SharedByName<Part>& theirs, SharedByName<Part>& ours) const
    {
        for (const auto& [relative, name] : m_ours.names) {
            if (!relative.starts_with(subfolder + "/"))
                continue;
            if (taken.contains(relative)) {
                ours.erase(name);
                continue;
            }
            // A part that was renamed still patches its old file's text, which is about to be replaced.
            const Original* original = store.m_sources.originalOf(originOfPart(*ours.at(name)));
            if (original != nullptr && taken.contains(original->relative)) {
                Part moved = *ours.at(name);
                originOfPart(moved).file = pathTo(relative);
                store.m_sources.originals[pathTo(relative)] = *original;
                ours[name] = std::make_shared<Part>(std::move(moved));
            }
        }
        for (const auto& [relative, name] : m_fresh.m_onDisk.names) {
            if (relative.starts_with(subfolder + "/") && taken.contains(relative))
                ours[name] = theirs.at(name);
        }
    }

    void noteDisk(ProjectStore& store, const std::set<std::string>& taken) const
    {
        Contents& known = store.m_onDisk;
        for (const std::string& relative : m_changed) {
            known.yaml.erase(relative);
            known.names.erase(relative);
            if (const auto bytes = entryIn(m_fresh.m_onDisk.yaml, relative)) {
                known.yaml[relative] = *bytes;
                known.names[relative] = m_fresh.m_onDisk.names.at(relative);
            }
            store.setOverruled({relative}, !taken.contains(relative));
        }
        known.ground = m_fresh.m_onDisk.ground;
        store.m_groundStamps = m_fresh.m_groundStamps;
        store.m_stamps = m_fresh.m_stamps;
        store.m_blanks = m_fresh.m_blanks;
        for (const auto& [relative, file] : m_postponed) {
            store.postponeReloadOf(relative);
            noteWhatIsBack(store.m_sources.originals.at(file),
                           *m_fresh.m_sources.originalOf({{pathTo(relative)}}));
        }
    }

    static void noteWhatIsBack(Original& ours, const Original& theirs)
    {
        std::vector<GroundHole> holes = *ours.holes;
        for (GroundHole& hole : holes)
            hole.isBack =
                !theirs.holes || std::ranges::count(*theirs.holes, hole.file, &GroundHole::file) == 0;
        ours.holes = std::make_shared<std::vector<GroundHole>>(std::move(holes));
    }

    void takePictures(const std::string& folder, SharedByName<Level>& levels,
                      std::set<std::string>& taken) const
    {
        for (auto& [name, level] : levels) {
            Level updated = *level;
            changePictures(updated, [&](const std::string& file, std::shared_ptr<const std::string>& bytes) {
                const auto found = m_fresh.m_onDisk.images.find(folder + file);
                if (found != m_fresh.m_onDisk.images.end() && (!bytes || *bytes != *found->second)) {
                    bytes = found->second;
                    taken.insert(found->first);
                }
            });
            if (updated != *level)
                level = std::make_shared<Level>(std::move(updated));
        }
    }

    const ProjectStore& m_fresh;
    Contents m_ours;
    std::set<std::string> m_changed;
    std::set<std::string> m_contested;
    std::map<std::string, std::string> m_postponed; ///< Each with the file name in its level's origin.
};

void ProjectStore::setOverruled(const std::vector<std::string>& files, bool isOverruled)
{
    for (const std::string& relative : files) {
        if (isOverruled)
            m_overruled.insert(relative);
        else
            m_overruled.erase(relative);
    }
}

std::vector<std::string> ProjectStore::contestedBy(const ProjectStore& fresh, const Project& project) const
{
    const Reloader reloader(*this, fresh, project);
    return {reloader.contested().begin(), reloader.contested().end()};
}

std::vector<std::string> ProjectStore::reloadFrom(const ProjectStore& fresh, const LoadedProject& theirs,
                                                  LoadedProject& ours, bool keepsEdits)
{
    return Reloader(*this, fresh, ours.project).apply(*this, theirs, ours, keepsEdits);
}

} // namespace waywright
