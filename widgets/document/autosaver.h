#pragma once

#include "core/project/autosave.h"
#include "widgets/document/document.h"

#include <QDeadlineTimer>
#include <QTimer>

class QLockFile;

namespace waywright {

/// One editor's autosave. While a program holds the lock, no other takes it for a crash's.
struct LockedAutosave {
    Path folder;
    std::shared_ptr<QLockFile> lock;
    AutosaveNote note;

    /// The project with the unsaved edits on top.
    [[nodiscard]] Result<Opened> restore(Progress* progress) const;
    void remove() const;
};

/// Among the user's application data.
Path autosaveFolder();

/// The autosaves of editors that are no longer running, the newest first.
std::vector<LockedAutosave> abandonedAutosaves();

/// Keeps a copy of a document for as long as it has unsaved edits. A thread of its own writes it.
class Autosaver : public QObject {
public:
    explicit Autosaver(Document& document);
    /// An editor that ends in order has asked about its edits, so this removes the copy.
    ~Autosaver() override;

    /// For an autosave that has been restored: it is removed once the edits are safe elsewhere.
    void takeOver(const LockedAutosave& restored);

private:
    struct Shelf;

    void schedule();
    void write();
    void clear();
    void report(const Result<void>& outcome);

    Document& m_document;
    std::shared_ptr<Shelf> m_shelf; ///< Only the thread touches it.
    QTimer m_pause;
    QDeadlineTimer m_due;
    bool m_isWriting = false;
    QThreadPool m_thread;
};

} // namespace waywright
