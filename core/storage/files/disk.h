#pragma once

#include "core/storage/files/files.h"

#include <map>

namespace waywright {

/// Enough of a file to notice that it was written. A missing file has the default one.
struct FileStamp {
    std::uintmax_t size = 0;
    std::filesystem::file_time_type time = std::filesystem::file_time_type::min();

    static FileStamp of(const Path& path);
    bool operator==(const FileStamp&) const = default;
};

using FileStamps = std::map<std::string, FileStamp>;

/// Makes a file, in place of any other of that name, and returns once its bytes are on the disk. It never
/// writes through a symbolic link.
std::error_code writeNewFile(const Path& path, std::string_view bytes);

/// Returns once the names in a folder are on the disk.
std::error_code flushFolder(const Path& folder);

/// Whether `inner` is `folder` or lies in it, with symbolic links followed. Neither needs to exist.
bool isReallyInside(const Path& inner, const Path& folder);

/// Keeps two programs from saving to one folder at once, and one from reading what another is saving.
/// The system lets go of it when a process dies.
class FolderLock {
public:
    enum class Use { Reading, Writing };
    enum class Outcome { Held, Busy, Unsupported };

    /// It waits a few seconds for another holder.
    FolderLock(const Path& folder, Use use);
    FolderLock(const FolderLock&) = delete;
    FolderLock& operator=(const FolderLock&) = delete;
    ~FolderLock();

    [[nodiscard]] Outcome outcome() const { return m_outcome; }

private:
    int m_descriptor = -1;
    Outcome m_outcome = Outcome::Unsupported;
};

/// Empty if the variable is not set.
Path pathInEnvironment(const char* variable);

} // namespace waywright
