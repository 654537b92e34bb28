#pragma once

#include <string>
#include <vector>

namespace waywright {

/// While one exists, it counts each call of the C library that changes the disk, and spoils the chosen one.
class FaultyDisk {
public:
    enum class Fault {
        None,
        Kill,       ///< SIGKILL before the call, or halfway through a write.
        FailOnce,   ///< EIO.
        Full,       ///< From then on ENOSPC for whatever needs room. The first write is cut short.
        ReadOnly,   ///< From then on EROFS.
        ShortWrite, ///< From then on each write takes half of its bytes, which is no error.
    };

    /// Calls count from 0.
    FaultyDisk(Fault fault, std::size_t atCall);
    FaultyDisk(const FaultyDisk&) = delete;
    FaultyDisk& operator=(const FaultyDisk&) = delete;
    ~FaultyDisk();

    /// Each as its name, and a space and its path if it has one.
    [[nodiscard]] const std::vector<std::string>& calls() const { return m_calls; }

    /// What the call is to do: 0 to go ahead, or else its `errno`. It may lessen the `bytes` of a write.
    int meet(const std::string& name, const char* path, std::size_t* bytes);

private:
    Fault m_fault;
    std::size_t m_atCall;
    std::vector<std::string> m_calls;
};

} // namespace waywright
