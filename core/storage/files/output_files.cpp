#include "core/storage/files/output_files.h"

#include <fmt/format.h>

namespace waywright {

Result<void> checkOutput(const Path& path, std::string_view bytes, const OutputKind& kind)
{
    std::error_code unknown;
    if (!std::filesystem::exists(path, unknown) || isFolder(path))
        return {};
    if (!isFile(path))
        return failureIn(path, "this is a device or a pipe; name a file");
    // A script may have made an empty file to reserve the name.
    if (std::filesystem::is_empty(path, unknown) || readFile(path, bytes.size()) == bytes ||
        kind.isEarlierOutput(path))
        return {};
    return failureIn(path, fmt::format("this file is not {} that Waywright wrote, so it is left as it is; "
                                       "write somewhere else, or move it away",
                                       kind.name));
}

Result<void> writeOutput(const Path& path, std::string_view bytes, const OutputKind& kind)
{
    return checkOutput(path, bytes, kind).and_then([&] { return replaceFile(path, bytes); });
}

} // namespace waywright
