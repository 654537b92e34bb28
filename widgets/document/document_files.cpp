#include "widgets/document/document_files.h"

#include "widgets/document/document.h"
#include "widgets/theme/theme.h"

#include <QUndoStack>

namespace waywright {

void DocumentFiles::take(Opened& content)
{
    m_store = std::move(content.store);
    m_source = std::move(content.source);
    m_unreadable = std::move(content.unreadable);
}

void DocumentFiles::addProblemsTo(Problems& problems) const
{
    if (m_store) {
        const Problems holes = m_store->sources().holesIn(m_document.project());
        problems.insert(problems.begin(), holes.begin(), holes.end());
    }
    addUnreadable(problems, m_unreadable);
}

Result<void> DocumentFiles::save()
{
    std::ignore = awaitSave();
    return noteSaved(m_document.project(), m_store->save(m_document.project()));
}

void DocumentFiles::saveInBackground(JobSlot& job,
                                     const std::function<void(const std::optional<Result<void>>&)>& done)
{
    std::ignore = awaitSave();
    m_saving = std::async(std::launch::async, [store = *m_store, project = m_document.project()]() mutable {
        auto outcome = store.conflictsIn(store.changesToSave(project)).empty()
                           ? std::optional(store.save(project))
                           : std::nullopt;
        return Saved{std::move(store), std::move(project), std::move(outcome)};
    });
    job.start(
        "Saving", [saving = m_saving](Progress&) { return saving.get().outcome; },
        [this, done](const std::optional<Result<void>>& outcome) {
            std::ignore = awaitSave();
            done(outcome);
        });
}

Result<void> DocumentFiles::awaitSave()
{
    if (!isSaving())
        return {};
    const Saved saved = std::exchange(m_saving, {}).get();
    if (!saved.outcome)
        return {};
    m_store = saved.store;
    return noteSaved(saved.project, *saved.outcome);
}

Result<void> DocumentFiles::noteSaved(const Project& saved, Result<void> outcome)
{
    if (outcome) {
        if (saved == m_document.project())
            m_document.undoStack().setClean();
        else
            m_document.undoStack().resetClean();
        Q_EMIT m_document.saved();
    } else if (unfinishedCommitIn(m_store->folder())) {
        m_document.undoStack().resetClean(); // The folder no longer holds the step that was saved last.
    }
    return outcome;
}

Result<void> DocumentFiles::saveAs(const Path& folder)
{
    std::ignore = awaitSave();
    std::optional<ProjectStore> former =
        std::exchange(m_store, m_store ? m_store->movedTo(folder) : ProjectStore(folder));
    auto outcome = save();
    if (!outcome)
        m_store = std::move(former);
    return outcome;
}

void DocumentFiles::reload(const ProjectStore& fresh, const LoadedProject& theirs, bool keepsEdits)
{
    LoadedProject ours{m_document.project()};
    const std::vector<std::string> files = m_store->reloadFrom(fresh, theirs, ours, keepsEdits);
    m_unreadable = std::move(ours.unreadable);
    const QString what = files.size() == 1 ? qt(files.front()) : QString("%1 files").arg(files.size());
    if (ours.project != m_document.project()) {
        // Saving after a reload is undone would undo it for whoever changed those files, so that has to ask.
        m_document.replaceProject("Reload " + what, std::move(ours.project), [this, files](bool isUndone) {
            if (m_store)
                m_store->setOverruled(files, isUndone);
        });
    } else {
        m_document.recheck();
    }
    if (m_store->editedFiles(m_document.project()).empty())
        m_document.undoStack().setClean();
    else if (keepsEdits || !files.empty())
        m_document.undoStack().resetClean();
    if (!files.empty())
        Q_EMIT m_document.remarked("Reloaded " + what + ", which changed on the disk.");
}

void DocumentFiles::noteUnreadableProject(const Error& error)
{
    std::erase_if(m_unreadable,
                  [&](const Problem& known) { return known.error.where.file == error.where.file; });
    m_unreadable.push_back({Severity::Error, "unreadable", error});
    m_document.recheck();
    // This may be the only copy now, so it is autosaved, and closing asks.
    if (!isFile(m_store->folder() / projectFileName))
        m_document.undoStack().resetClean();
}

Result<void> DocumentFiles::checkGround(const std::string& levelName) const
{
    for (const Problem& problem : m_document.problems()) {
        if (problem.code == damagedGroundCode && problem.severity == Severity::Error &&
            (levelName.empty() || problem.subject.owner == levelName))
            return failure(problem.error);
    }
    return {};
}

void DocumentFiles::lookForLostGround()
{
    if (!m_store || m_document.isModified())
        return;
    if (const std::vector<std::string> lost = m_store->findLostGround(); !lost.empty()) {
        m_document.undoStack().resetClean();
        Q_EMIT m_document.remarked(qt(lost.front()) +
                                   " is gone or damaged on the disk. Save to write it again.");
    }
}

void DocumentFiles::giveUpHoles(bool onlyBuiltOver)
{
    m_store->sources().giveUpHoles(m_document.project(), onlyBuiltOver);
    m_document.undoStack().resetClean();
    m_document.recheck();
}

} // namespace waywright
