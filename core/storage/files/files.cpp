#include "core/storage/files/files.h"

#include "core/base/text.h"
#include "core/storage/files/disk.h"

#include <fmt/core.h>

#include <cerrno>
#include <fstream>

namespace waywright {
namespace {

tl::unexpected<Error> failureOfSize(const Path& path, std::uintmax_t size, std::size_t mostBytes)
{
    return failureIn(path,
                     fmt::format("the file has {} bytes; the limit for its kind is {}", size, mostBytes));
}

std::string lastSystemError()
{
    return std::generic_category().message(errno);
}

} // namespace

std::string textOf(const Path& path)
{
    const std::u8string text = path.generic_u8string();
    return {text.begin(), text.end()};
}

Path pathOf(std::string_view text)
{
    return std::u8string(text.begin(), text.end());
}

bool staysInside(std::string_view relative)
{
    // Windows drops the spaces and dots that a name ends in.
    const auto leadsOut = [](std::string_view part) {
        return part != "." && part.find_first_not_of(". ") == std::string_view::npos;
    };
    return relative.find_first_of(std::string_view("\\:\n\0", 4)) == std::string_view::npos &&
           std::ranges::none_of(splitAt(relative, '/'), leadsOut);
}

bool isFile(const Path& path)
{
    std::error_code missing;
    return std::filesystem::is_regular_file(path, missing);
}

bool isFolder(const Path& path)
{
    std::error_code missing;
    return std::filesystem::is_directory(path, missing);
}

Result<std::string> readFile(const Path& path, std::size_t mostBytes)
{
    if (isFolder(path))
        return failureIn(path, "this is a folder; expected a file");
    std::error_code error;
    const auto size = std::filesystem::file_size(path, error);
    if (error)
        return failureIn(path, "cannot read it: " + error.message());
    if (size > mostBytes)
        return failureOfSize(path, size, mostBytes);
    std::string bytes(size, '\0');
    std::ifstream stream(path, std::ios::binary);
    if (!stream.read(bytes.data(), static_cast<std::streamsize>(size)))
        return failureIn(path, "cannot read it: " + lastSystemError());
    return bytes;
}

Result<std::string> SourceFolder::read(std::string_view relative, std::size_t mostBytes) const
{
    const Path file = pathTo(relative);
    if (!reader)
        return readFile(file, mostBytes);
    Result<std::string> bytes = reader(file);
    return bytes && bytes->size() > mostBytes ? failureOfSize(file, bytes->size(), mostBytes)
                                              : std::move(bytes);
}

Result<void> stageFile(const Path& path, std::string_view bytes)
{
    if (isFolder(path))
        return failureIn(path, "cannot write it: a folder has this name");
    std::error_code error;
    if (path.has_parent_path())
        std::filesystem::create_directories(path.parent_path(), error);
    if (error)
        return failureIn(path.parent_path(), "cannot make this folder: " + error.message());
    const std::error_code cause = writeNewFile(stagingPathOf(path), bytes);
    if (!cause) {
        // The file that it replaces may have been opened to a group, or closed to others.
        if (const auto former = std::filesystem::status(path, error);
            std::filesystem::is_regular_file(former))
            std::filesystem::permissions(stagingPathOf(path),
                                         former.permissions() | std::filesystem::perms::owner_write, error);
        return {};
    }
    std::filesystem::remove(stagingPathOf(path), error);
    return failureIn(path, "cannot write it: " + cause.message());
}

Path stagingPathOf(const Path& path)
{
    return path.parent_path() / pathOf("." + textOf(path.filename()) + ".saving");
}

Result<void> replaceFile(const Path& path, std::string_view bytes)
{
    if (auto staged = stageFile(path, bytes); !staged)
        return staged;
    std::error_code error;
    std::filesystem::rename(stagingPathOf(path), path, error);
    if (!error)
        return {};
    const std::string cause = error.message();
    std::filesystem::remove(stagingPathOf(path), error);
    return failureIn(path, "cannot replace it: " + cause);
}

} // namespace waywright
