#include "app/editor/file_commands.h"
#include "app/editor/folder_dialog.h"
#include "app/editor/save_questions.h"
#include "widgets/document/autosaver.h"
#include "widgets/panels/text_field.h"
#include "widgets/theme/theme.h"

#include <QDir>
#include <QUndoStack>

namespace waywright {

bool FileCommands::mayReplaceHoles()
{
    const ProjectStore* store = m_document.files().store();
    const Problems lost =
        store != nullptr ? store->sources().holesIn(m_document.project(), true) : Problems();
    if (lost.empty())
        return true;
    if (!askToGiveUpGround(lost, true, m_window))
        return false;
    m_document.files().giveUpHoles(true);
    return true;
}

void FileCommands::askAndGiveUpGround()
{
    std::ignore = m_document.files().awaitSave();
    const ProjectStore* store = m_document.files().store();
    const Problems holes = store != nullptr ? store->sources().holesIn(m_document.project()) : Problems();
    if (!holes.empty() && askToGiveUpGround(holes, false, m_window))
        m_document.files().giveUpHoles(false);
}

bool FileCommands::save()
{
    commitTyping();
    std::ignore = m_document.files().awaitSave();
    const ProjectStore* store = m_document.files().store();
    if (store == nullptr)
        return saveAs();
    const std::vector<std::string> conflicts = store->conflictsIn(store->changesToSave(m_document.project()));
    return (conflicts.empty() || askToSaveOver(conflicts, m_window)) && mayReplaceHoles() &&
           concludeSave(m_document.files().save());
}

void FileCommands::startSaving()
{
    commitTyping();
    std::ignore = m_document.files().awaitSave();
    const ProjectStore* store = m_document.files().store();
    // Where there is something to ask, the designer is waiting anyway.
    if (store == nullptr || !store->sources().holesIn(m_document.project(), true).empty()) {
        save();
        return;
    }
    m_document.files().saveInBackground(m_saving, [this, folder = store->folder()](
                                                      const std::optional<Result<void>>& saved) {
        if (const ProjectStore* now = m_document.files().store(); now != nullptr && now->folder() == folder)
            std::ignore = saved ? concludeSave(*saved) : save();
    });
}

bool FileCommands::concludeSave(const Result<void>& saved)
{
    if (saved) {
        Q_EMIT m_document.remarked("Saved in " + qt(textOf(m_document.files().store()->folder())));
        return true;
    }
    const AfterFailedSave next = askAfterFailedSave(saved.error(), m_window);
    return next == AfterFailedSave::TryAgain ? save() : next == AfterFailedSave::SaveAs && saveAs();
}

bool FileCommands::saveAs()
{
    commitTyping();
    if (!mayReplaceHoles())
        return false;
    const auto faultIn = [](const QString& folder) {
        return QDir(folder).exists() && !QDir(folder).isEmpty()
                   ? "This folder is not empty. Add a new folder's name to the end."
                   : QString();
    };
    const std::string& name = m_document.project().settings.name;
    const auto folder =
        askForFolder({"Save Project As", "A project is a folder. Name a new or empty one:",
                      QDir::home().filePath(faultInFileName(name) ? "project" : qt(name)), "Save", faultIn},
                     m_window);
    if (!folder)
        return false;
    if (name == untitled)
        m_document.edit("Name the Project", [&](Project& project) {
            project.settings.name = QDir(*folder).dirName().toStdString();
        });
    return saveIn(*folder);
}

bool FileCommands::saveIn(const QString& folder)
{
    const Path path = pathOf(folder.toStdString());
    const Result<void> saved = m_document.files().saveAs(path);
    if (saved) {
        remember(path);
        return true;
    }
    const AfterFailedSave next = askAfterFailedSave(saved.error(), m_window);
    return next == AfterFailedSave::TryAgain ? saveIn(folder) : next == AfterFailedSave::SaveAs && saveAs();
}

bool FileCommands::offerAutosaves()
{
    for (const LockedAutosave& autosave : abandonedAutosaves()) {
        const AutosaveChoice choice = askAboutAutosave(autosave.note, m_window);
        if (choice == AutosaveChoice::Discard)
            autosave.remove();
        if (choice != AutosaveChoice::Restore)
            continue;
        m_job.start(
            "Restoring", [autosave](Progress& progress) { return autosave.restore(&progress); },
            [this, autosave](Result<Opened> opened) {
                if (!opened) {
                    complain("Cannot Restore", opened.error());
                    return;
                }
                if (!mayDiscard())
                    return;
                if (opened->store)
                    remember(opened->store->folder());
                m_document.reset(std::move(*opened));
                m_document.undoStack().resetClean();
                m_autosaver->takeOver(autosave);
                m_resume(std::nullopt, {});
                Q_EMIT m_document.remarked("Your edits are restored. Save to keep them.");
            });
        return true;
    }
    return false;
}

} // namespace waywright
