#include "tests/saving/faulty_disk.h"

#include <cerrno>
#include <csignal>
#include <cstdarg>
#include <cstdio>

#include <dlfcn.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace waywright {

namespace {

thread_local FaultyDisk* diskOfThread = nullptr;

bool isSpoilt(const char* name, const char* path = nullptr, std::size_t* bytes = nullptr)
{
    const int error = diskOfThread != nullptr ? diskOfThread->meet(name, path, bytes) : 0;
    if (error != 0)
        errno = error;
    return error != 0;
}

template <typename Function>
Function* realCall(const char* name)
{
    return reinterpret_cast<Function*>(dlsym(RTLD_NEXT, name));
}

} // namespace

FaultyDisk::FaultyDisk(Fault fault, std::size_t atCall) : m_fault(fault), m_atCall(atCall)
{
    diskOfThread = this;
}

FaultyDisk::~FaultyDisk()
{
    diskOfThread = nullptr;
}

int FaultyDisk::meet(const std::string& name, const char* path, std::size_t* bytes)
{
    const bool isFirst = m_calls.size() == m_atCall;
    m_calls.push_back(path != nullptr ? name + " " + path : name);
    if (m_fault == Fault::None || m_calls.size() <= m_atCall)
        return 0;
    if (bytes != nullptr &&
        (m_fault == Fault::ShortWrite || (isFirst && (m_fault == Fault::Kill || m_fault == Fault::Full)))) {
        *bytes = (*bytes + 1) / 2;
        return 0;
    }
    switch (m_fault) {
    case Fault::Kill: return raise(SIGKILL);
    case Fault::FailOnce: return isFirst ? EIO : 0;
    case Fault::Full: return name == "remove" ? 0 : ENOSPC;
    case Fault::ReadOnly: return EROFS;
    default: return 0;
    }
}

} // namespace waywright

// A program's own definitions come before the C library's, for the standard library's calls too.
// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
extern "C" {

int open(const char* path, int flags, ...)
{
    mode_t mode = 0;
    if ((flags & O_CREAT) != 0 || (flags & O_TMPFILE) == O_TMPFILE) {
        va_list rest;
        va_start(rest, flags);
        mode = va_arg(rest, mode_t);
        va_end(rest);
    }
    return (flags & O_CREAT) != 0 && waywright::isSpoilt("open", path) ? -1
                                                                       : openat(AT_FDCWD, path, flags, mode);
}

ssize_t write(int file, const void* bytes, size_t count)
{
    if (file > STDERR_FILENO && waywright::isSpoilt("write", nullptr, &count))
        return -1;
    return waywright::realCall<ssize_t(int, const void*, size_t)>("write")(file, bytes, count);
}

/// No test cuts the power, so none needs to wait for the disk.
int fsync(int /*file*/)
{
    return waywright::isSpoilt("fsync") ? -1 : 0;
}

int rename(const char* from, const char* to) noexcept
{
    return waywright::isSpoilt("rename", to) ? -1 : renameat(AT_FDCWD, from, AT_FDCWD, to);
}

int remove(const char* path) noexcept
{
    return waywright::isSpoilt("remove", path) ? -1 : waywright::realCall<int(const char*)>("remove")(path);
}

int mkdir(const char* path, mode_t mode) noexcept
{
    return waywright::isSpoilt("mkdir", path) ? -1 : mkdirat(AT_FDCWD, path, mode);
}
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
