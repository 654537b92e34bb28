#pragma once

#include <set>
#include <string>

namespace waywright {

/// Hands out names of files that every system can hold side by side. Windows and macOS take `Guard` and
/// `guard` for one file, and Windows keeps names such as `con` and `aux` for devices.
class FileNames {
public:
    /// Notes a path that is in use.
    void reserve(std::string_view path);

    /// `stem`, with underscores added if it needs any, such that `prefix + stem + extension` is free. It is
    /// taken from then on.
    std::string claim(std::string_view prefix, std::string stem, std::string_view extension);

private:
    std::set<std::string> m_taken;
};

/// The same for names that differ only by case, in the Latin-1, Greek and Cyrillic alphabets.
std::string withCaseFolded(std::string_view name);

} // namespace waywright
