#include "core/storage/files/disk.h"

#include <algorithm>
#include <cerrno>
#include <thread>

#include <fcntl.h>
#include <sys/stat.h>
#ifdef _WIN32
#include <io.h>
#else
#include <sys/file.h>
#include <unistd.h>
#endif

namespace waywright {

namespace {

std::error_code errorOfLastCall()
{
    return {errno, std::generic_category()};
}

#ifdef _WIN32
int createFile(const Path& path)
{
    return _wopen(path.c_str(), _O_WRONLY | _O_CREAT | _O_EXCL | _O_BINARY, _S_IREAD | _S_IWRITE);
}

std::ptrdiff_t writeSome(int file, std::string_view bytes)
{
    return _write(file, bytes.data(), static_cast<unsigned>(std::min<std::size_t>(bytes.size(), 1 << 30)));
}

constexpr auto flushFile = _commit;
constexpr auto closeFile = _close;
#else
int createFile(const Path& path)
{
    return open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
}

std::ptrdiff_t writeSome(int file, std::string_view bytes)
{
    return write(file, bytes.data(), bytes.size());
}

int openFolder(const Path& folder)
{
    return open(folder.empty() ? "." : folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
}

constexpr auto flushFile = fsync;
constexpr auto closeFile = close;
#endif

} // namespace

FileStamp FileStamp::of(const Path& path)
{
    std::error_code missing;
    const std::uintmax_t bytes = std::filesystem::file_size(path, missing);
    return missing ? FileStamp() : FileStamp{bytes, std::filesystem::last_write_time(path, missing)};
}

std::error_code writeNewFile(const Path& path, std::string_view bytes)
{
    std::error_code error;
    int file = createFile(path);
    if (file < 0 && errno == EEXIST) {
        if (std::filesystem::remove(path, error); error)
            return error;
        file = createFile(path);
    }
    if (file < 0)
        return errorOfLastCall();
    while (!bytes.empty() && !error) {
        if (const std::ptrdiff_t count = writeSome(file, bytes); count >= 0)
            bytes.remove_prefix(count);
        else if (errno != EINTR)
            error = errorOfLastCall();
    }
    if (!error && flushFile(file) != 0)
        error = errorOfLastCall();
    if (closeFile(file) != 0 && !error)
        error = errorOfLastCall();
    return error;
}

bool isReallyInside(const Path& inner, const Path& folder)
{
    std::error_code error;
    const auto resolved = [&](const Path& path) {
        return error
                   ? Path()
                   : std::filesystem::weakly_canonical(std::filesystem::absolute(path / ".", error), error) /
                         "";
    };
    const Path outer = resolved(folder);
    return textOf(resolved(inner)).starts_with(textOf(outer)) && !error;
}

#ifdef _WIN32
// Windows journals the names in a folder itself, and has no lock on one.
std::error_code flushFolder(const Path& /*folder*/)
{
    return {};
}

FolderLock::FolderLock(const Path& /*folder*/, Use /*use*/) {}

Path pathInEnvironment(const char* variable)
{
    const wchar_t* value = _wgetenv(Path(variable).c_str());
    return value != nullptr ? value : Path();
}
#else
Path pathInEnvironment(const char* variable)
{
    const char* value = std::getenv(variable);
    return value != nullptr ? value : Path();
}

std::error_code flushFolder(const Path& folder)
{
    const int descriptor = openFolder(folder);
    if (descriptor < 0)
        return {};
    // Some network file systems cannot flush a folder.
    const bool hasFailed = fsync(descriptor) != 0 && errno != EINVAL && errno != ENOTSUP && errno != EBADF;
    const std::error_code error = hasFailed ? errorOfLastCall() : std::error_code();
    close(descriptor);
    return error;
}

FolderLock::FolderLock(const Path& folder, Use use) : m_descriptor(openFolder(folder))
{
    constexpr int mostTries = 500;
    for (int tries = 0; m_descriptor >= 0 && tries < mostTries; ++tries) {
        if (flock(m_descriptor, (use == Use::Reading ? LOCK_SH : LOCK_EX) | LOCK_NB) == 0)
            m_outcome = Outcome::Held;
        else
            m_outcome = errno == EWOULDBLOCK ? Outcome::Busy : Outcome::Unsupported;
        if (m_outcome != Outcome::Busy)
            return;
        std::this_thread::sleep_for(std::chrono::milliseconds(20));
    }
}
#endif

FolderLock::~FolderLock()
{
    if (m_descriptor >= 0)
        closeFile(m_descriptor);
}

} // namespace waywright
