#pragma once

#include "core/formats/files.h"

#include <map>
#include <set>

namespace waywright {

/// Changes to the files of one folder, by path relative to it.
struct FileChanges {
    std::map<std::string, std::string> written;
    std::set<std::string> removed;
};

/// Makes all of the changes or none. New content is staged beside each file, a journal then lists
/// the changes, and only after that are files replaced.
Result<void> commitChanges(const Path& folder, const FileChanges& changes);

/// Completes a commit that was interrupted after its journal was written.
Result<void> finishInterruptedCommit(const Path& folder);

} // namespace waywright
