#pragma once

#include "core/storage/files/files.h"

#include <functional>
#include <map>
#include <optional>
#include <set>

namespace waywright {

/// Changes to the files of one folder, by path relative to it.
struct FileChanges {
    std::map<std::string, std::string> written;
    std::set<std::string> removed;
};

/// Makes all of the changes or none, and none outside the folder. New content is staged beside each file, a
/// journal then lists the changes, and only after that are files replaced. If it fails at that last stage,
/// the changes count as made, and `unfinishedCommitIn` has the rest.
/// `precondition` is asked once no other program can write to the folder, and stops the commit if it fails.
Result<void> commitChanges(const Path& folder, const FileChanges& changes,
                           const std::function<Result<void>()>& precondition = {});

/// Completes a commit that was interrupted after its journal was written, and clears one away that was
/// interrupted before.
Result<void> finishInterruptedCommit(const Path& folder);

/// How a folder is to be read: some of its files are elsewhere, and some count as gone.
struct FolderView {
    Path folder;
    std::map<std::string, Path> elsewhere;
    std::set<std::string> gone;

    [[nodiscard]] Path locate(const std::string& relative) const;
};

/// The folder as it will be once its journal is carried out, for when that cannot be done, as on a disk that
/// is read-only. Nothing if it has no journal.
std::optional<FolderView> unfinishedCommitIn(const Path& folder);

} // namespace waywright
