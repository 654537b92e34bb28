#include "app/editor/folder_watcher.h"

#include "app/editor/save_questions.h"
#include "widgets/panels/text_field.h"

#include <QApplication>
#include <QUndoStack>

namespace waywright {

namespace {

/// A drag, a menu or a dialog counts on the project staying as it is.
bool isDesignerBusy()
{
    return QApplication::mouseButtons() != Qt::NoButton || QApplication::activeModalWidget() != nullptr ||
           QApplication::activePopupWidget() != nullptr;
}

} // namespace

FolderWatcher::FolderWatcher(Document& document, QWidget* window) : m_document(document), m_window(window)
{
    connect(&m_timer, &QTimer::timeout, this, &FolderWatcher::look);
    connect(&document, &Document::saved, this, [this] {
        ++m_saveCount;
        m_job.abandon();
        m_lastLoaded.clear();
        m_hasUnreadable = std::ranges::count(m_document.problems(), "unreadable", &Problem::code) > 0;
    });
    // A chunk that is back waits for its level's edits to be saved or undone.
    connect(&document.undoStack(), &QUndoStack::cleanChanged, this, [this](bool isClean) {
        if (isClean)
            m_lastLoaded.clear();
    });
    m_timer.start(std::chrono::milliseconds(400));
}

void FolderWatcher::look()
{
    const ProjectStore* store = m_document.files().store();
    if (store == nullptr || m_job.isBusy() || m_document.files().isSaving() || isDesignerBusy())
        return;
    // Files that are still changing, as in a checkout, are left until they look the same twice.
    const FileStamps now = store->stampsOnDisk();
    if (std::exchange(m_lastSeen, now) != now)
        return;
    if (now == m_lastLoaded || (now == store->knownStamps() && !m_hasUnreadable)) {
        // A level may have thousands of chunks, so they are looked at less often.
        if (constexpr int looksBetween = 5; ++m_quietLooks % looksBetween == 0)
            m_document.files().lookForLostGround();
        return;
    }
    m_lastLoaded = now;
    const auto fresh = std::make_shared<ProjectStore>(store->folder());
    m_job.start(
        "Reloading",
        [fresh](Progress& progress) {
            return fresh->load({}, &progress, ProjectStore::OnDamage::LeaveHoles);
        },
        [this, fresh](const Result<LoadedProject>& theirs) { take(*fresh, theirs); });
}

void FolderWatcher::take(const ProjectStore& fresh, const Result<LoadedProject>& theirs)
{
    if (isDesignerBusy() || m_document.files().isSaving()) {
        m_lastLoaded.clear();
        return;
    }
    m_hasUnreadable = !theirs;
    if (!theirs) {
        if (theirs.error().message != "cancelled")
            m_document.files().noteUnreadableProject(theirs.error());
        return;
    }
    commitTyping();
    const int saveCount = m_saveCount;
    const std::vector<std::string> contested =
        m_document.files().store()->contestedBy(fresh, m_document.project());
    const bool keepsEdits = !contested.empty() && askToKeepEdits(contested, m_window);
    // A job may have opened another project while the dialog was up.
    if (saveCount == m_saveCount)
        m_document.files().reload(fresh, *theirs, keepsEdits);
}

} // namespace waywright
