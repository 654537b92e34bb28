#include "widgets/document/autosaver.h"

#include "widgets/theme/theme.h"

#include <QDateTime>
#include <QDir>
#include <QLockFile>
#include <QStandardPaths>
#include <QUndoStack>
#include <QUuid>

namespace waywright {

namespace {

constexpr std::chrono::seconds pauseBeforeAutosave{2};
constexpr std::chrono::seconds longestWithoutAutosave{20};

/// Null if another program has it, or it cannot be made.
std::shared_ptr<QLockFile> lockAutosave(const Path& folder)
{
    auto lock = std::make_shared<QLockFile>(qt(textOf(folder)) + ".lock");
    lock->setStaleLockTime(0); // An editor may stay open for weeks; only its death frees the lock.
    return lock->tryLock() ? lock : nullptr;
}

} // namespace

Result<Opened> LockedAutosave::restore(Progress* progress) const
{
    const bool hasFolder = !note.project.empty();
    ProjectStore store(hasFolder ? pathOf(note.project) : folder);
    auto loaded = hasFolder ? store.restore(folder, progress) : store.load({}, progress);
    if (!loaded)
        return failure(loaded.error());
    Opened opened{std::move(*loaded)};
    opened.level = opened.project.firstLevelName();
    if (hasFolder) {
        opened.source = store.folder() / ".";
        opened.store = std::move(store);
    }
    return opened;
}

void LockedAutosave::remove() const
{
    // The note first: without it, a half-removed autosave is never offered.
    std::error_code ignored;
    std::filesystem::remove(folder / autosaveNoteName, ignored);
    std::filesystem::remove_all(folder, ignored);
}

Path autosaveFolder()
{
    return pathOf(QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation).toStdString()) /
           "autosaves";
}

std::vector<LockedAutosave> abandonedAutosaves()
{
    std::vector<LockedAutosave> found;
    for (const QString& name :
         QDir(qt(textOf(autosaveFolder()))).entryList(QDir::Dirs | QDir::NoDotAndDotDot)) {
        LockedAutosave autosave{autosaveFolder() / pathOf(name.toStdString())};
        if (!QUuid::fromString(name).isNull())
            autosave.lock = lockAutosave(autosave.folder);
        if (!autosave.lock)
            continue;
        if (auto note = readAutosaveNote(autosave.folder)) {
            autosave.note = std::move(*note);
            found.push_back(std::move(autosave));
        } else if (!isFile(autosave.folder / autosaveNoteName) && !unfinishedCommitIn(autosave.folder)) {
            autosave.remove();
        }
    }
    std::ranges::sort(found, std::greater(), [](const LockedAutosave& each) { return each.note.time; });
    return found;
}

struct Autosaver::Shelf {
    std::optional<LockedAutosave> own;
    std::optional<ProjectStore> copy;
    std::optional<LockedAutosave> restored;

    Result<void> write(const ProjectStore& store, const Project& project)
    {
        if (!own) {
            const Path folder =
                autosaveFolder() / QUuid::createUuid().toString(QUuid::WithoutBraces).toStdString();
            auto lock = QDir().mkpath(qt(textOf(autosaveFolder()))) ? lockAutosave(folder) : nullptr;
            if (!lock)
                return failureIn(autosaveFolder(), "cannot write in this folder");
            own = {folder, std::move(lock)};
            copy.emplace(folder);
        }
        const std::string time = QDateTime::currentDateTimeUtc().toString(Qt::ISODateWithMs).toStdString();
        return store.autosave(project, {.name = project.settings.name, .time = time}, *copy).map([this] {
            drop(restored);
        });
    }

    static void drop(std::optional<LockedAutosave>& autosave)
    {
        if (autosave)
            autosave->remove();
        autosave.reset();
    }
};

Autosaver::Autosaver(Document& document) : m_document(document), m_shelf(std::make_shared<Shelf>())
{
    m_thread.setMaxThreadCount(1); // So that a removal never overtakes a write.
    m_pause.setSingleShot(true);
    connect(&m_pause, &QTimer::timeout, this, &Autosaver::write);
    connect(&document, &Document::projectChanged, this, &Autosaver::schedule);
    connect(&document.undoStack(), &QUndoStack::cleanChanged, this, [this](bool isClean) {
        if (isClean)
            clear();
        else
            schedule();
    });
}

Autosaver::~Autosaver()
{
    clear();
    m_thread.waitForDone();
}

void Autosaver::takeOver(const LockedAutosave& restored)
{
    m_thread.start([shelf = m_shelf, restored] { shelf->restored = restored; });
}

void Autosaver::schedule()
{
    if (!m_pause.isActive())
        m_due.setRemainingTime(longestWithoutAutosave);
    if (!m_due.hasExpired())
        m_pause.start(std::min<std::chrono::milliseconds>(pauseBeforeAutosave,
                                                          std::chrono::milliseconds(m_due.remainingTime())));
}

void Autosaver::write()
{
    if (!m_document.isModified())
        return;
    if (m_isWriting) {
        schedule();
        return;
    }
    m_isWriting = true;
    m_thread.start(
        [this, shelf = m_shelf, project = m_document.project(),
         store = m_document.files().store() != nullptr ? *m_document.files().store() : ProjectStore(Path())] {
            Result<void> outcome;
            try {
                outcome = shelf->write(store, project);
            } catch (const std::exception& error) {
                outcome = failure({}, error.what());
            }
            QMetaObject::invokeMethod(
                this, [this, outcome] { report(outcome); }, Qt::QueuedConnection);
        });
}

void Autosaver::report(const Result<void>& outcome)
{
    m_isWriting = false;
    if (!outcome) {
        Q_EMIT m_document.remarked("Autosave failed, so save soon: " + qt(outcome.error().message));
        m_pause.start(longestWithoutAutosave);
    }
}

void Autosaver::clear()
{
    m_pause.stop();
    m_thread.start([shelf = m_shelf] {
        Shelf::drop(shelf->own);
        Shelf::drop(shelf->restored);
        shelf->copy.reset();
    });
}

} // namespace waywright
