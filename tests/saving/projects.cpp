#include "tests/saving/projects.h"

#include "core/behavior/state_path.h"
#include "core/level/project_edits.h"

#include <QProcess>

#include <fstream>

namespace waywright {

Path frozenProjectFolder()
{
    return sourceFolder() / "tests/frozen/format1";
}

Path writeFolder(Scratch& scratch, const FolderFiles& files, const std::string& folder)
{
    std::filesystem::remove_all(scratch.path(folder));
    // Not by staging, which would disturb the staged files of a save that was cut short.
    for (const auto& [relative, bytes] : files) {
        const Path path = scratch.path(folder) / pathOf(relative);
        std::filesystem::create_directories(path.parent_path());
        std::ofstream(path, std::ios::binary) << bytes;
    }
    return scratch.path(folder);
}

Opened openForEditing(const Path& folder)
{
    auto opened = openPath(folder, OpenScope::ForEditing);
    if (!opened)
        throw std::runtime_error(opened.error().toString());
    return std::move(*opened);
}

FolderFiles filesOfModel(const Project& project)
{
    const Scratch empty;
    return ProjectStore(empty.path()).changesToSave(project).written;
}

bool mentions(std::string_view text, std::string_view part)
{
    return text.find(part) != std::string_view::npos;
}

void changeLevel(Project& project, const std::string& name, const std::function<void(Level&)>& change)
{
    Level level = *project.levels.at(name);
    change(level);
    project.put(std::move(level));
}

void setVoxel(Project& project, const std::string& level, const glm::ivec3& cell, MaterialId material)
{
    changeLevel(project, level, [&](Level& edited) {
        VoxelEdit edit(edited.voxels);
        edit.set(cell, material);
        edited.voxels = std::move(edit).finish();
    });
}

void setNote(Project& project, const std::string& behavior, const std::string& state, const std::string& note)
{
    editResolved(project, behavior, [&](Behavior& edited) { findState(edited.global, state)->note = note; });
}

ProgramOutcome runProgram(const QString& program, const QStringList& arguments, const Path& folder)
{
    QProcess process;
    process.setWorkingDirectory(QString::fromStdString(textOf(folder)));
    process.setProcessChannelMode(QProcess::MergedChannels);
    process.start(program, arguments);
    const bool hasEnded = process.waitForFinished(120000) && process.exitStatus() == QProcess::NormalExit;
    return {hasEnded ? process.exitCode() : -1, process.readAll().toStdString()};
}

ProgramOutcome runWaywright(const QStringList& arguments, const Path& folder)
{
    return runProgram(QCoreApplication::applicationDirPath() + "/waywright", arguments, folder);
}

} // namespace waywright
