#pragma once

#include "core/exchange/opening.h"
#include "widgets/document/jobs.h"
#include <future>

namespace waywright {

class Document;

/// Keeps a document and its folder in step: saving, reloading, and files that cannot be read.
class DocumentFiles {
public:
    explicit DocumentFiles(Document& document) : m_document(document) {}

    /// Takes over all of `content` but its project.
    void take(Opened& content);

    /// Null until the project has a folder.
    [[nodiscard]] const ProjectStore* store() const { return m_store ? &*m_store : nullptr; }
    /// What it was opened from; empty if it is new.
    [[nodiscard]] const Path& source() const { return m_source; }
    Result<void> save();
    Result<void> saveAs(const Path& folder);
    /// Editing can go on meanwhile. `done` gets nothing, with nothing saved, if a file has changed on the
    /// disk.
    void saveInBackground(JobSlot& job, const std::function<void(const std::optional<Result<void>>&)>& done);
    [[nodiscard]] bool isSaving() const { return m_saving.valid(); }
    /// If it fails, the project counts as modified.
    Result<void> awaitSave();

    /// Takes what has changed in the folder, as one undo step. The arguments are those of `reloadFrom`.
    void reload(const ProjectStore& fresh, const LoadedProject& theirs, bool keepsEdits);
    /// Lists why the folder can no longer be read. The project stays as it is.
    void noteUnreadableProject(const Error& error);

    /// Fails if this level, or with no name any level, has ground that could not be read.
    [[nodiscard]] Result<void> checkGround(const std::string& levelName = {}) const;
    void giveUpHoles(bool onlyBuiltOver);
    /// Counts the project as modified if it now holds the only copy of some ground.
    void lookForLostGround();

    /// Those of files and ground that could not be read.
    void addProblemsTo(Problems& problems) const;

private:
    struct Saved {
        ProjectStore store;
        Project project;
        std::optional<Result<void>> outcome;
    };

    Result<void> noteSaved(const Project& saved, Result<void> outcome);

    Document& m_document;
    std::shared_future<Saved> m_saving;
    Path m_source;
    std::optional<ProjectStore> m_store;
    Problems m_unreadable;
};

} // namespace waywright
