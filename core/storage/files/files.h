#pragma once

#include "core/base/result.h"

#include <filesystem>
#include <functional>
#include <string_view>

namespace waywright {

using Path = std::filesystem::path;

// Paths are UTF-8 with forward slashes wherever they are text, on every platform.
std::string textOf(const Path& path);
Path pathOf(std::string_view text);

/// Whether a path from a file stays inside the folder that it is relative to.
bool staysInside(std::string_view relative);

bool isFile(const Path& path);
bool isFolder(const Path& path);

/// Refuses a file of more than `mostBytes` without reading it.
Result<std::string> readFile(const Path& path, std::size_t mostBytes);

/// A folder whose files may come from somewhere other than the disk, such as a game's own archive.
struct SourceFolder {
    using Reader = std::function<Result<std::string>(const Path&)>;

    SourceFolder(Path onDisk, Reader from = {}) : path(std::move(onDisk)), reader(std::move(from)) {}

    [[nodiscard]] Path pathTo(std::string_view relative) const { return path / pathOf(relative); }
    [[nodiscard]] Result<std::string> read(std::string_view relative, std::size_t mostBytes) const;

    Path path;
    Reader reader; ///< It is given the whole path. Without one, the disk is read.
};

/// Where the new content of a file waits until it replaces the file.
Path stagingPathOf(const Path& path);

/// Writes to the staging path, creating the folders on the way. It returns once the bytes are on the disk.
Result<void> stageFile(const Path& path, std::string_view bytes);

/// Leaves the old file or the new one, whole.
Result<void> replaceFile(const Path& path, std::string_view bytes);

inline tl::unexpected<Error> failureIn(const Path& path, std::string message)
{
    return failure({textOf(path)}, std::move(message));
}

} // namespace waywright
