#include "core/storage/files/file_start.h"

#include <fstream>

namespace waywright {

std::string readFileStart(const Path& path, std::size_t count)
{
    std::error_code unreadable;
    const std::uintmax_t size = std::filesystem::file_size(path, unreadable);
    std::string bytes(unreadable ? 0 : std::min<std::uintmax_t>(size, count), '\0');
    if (bytes.empty() || !std::ifstream(path, std::ios::binary).read(bytes.data(), std::ssize(bytes)))
        return {};
    return bytes;
}

Result<DecodedText> readTextStart(const Path& path, std::size_t count)
{
    std::string bytes = readFileStart(path, count);
    if (bytes.empty())
        return readTextFile(path, count); // It says why.
    if (bytes.size() == count) {
        // The cut may fall inside a character.
        const bool isBigEndian = bytes.starts_with("\xfe\xff");
        if (isBigEndian || bytes.starts_with("\xff\xfe")) {
            const bool endsInHalf = (bytes[count - (isBigEndian ? 2 : 1)] & 0xfc) == 0xd8;
            bytes.resize(endsInHalf ? count - 2 : count);
        } else {
            while (!bytes.empty() && (bytes.back() & 0x80) != 0)
                bytes.pop_back();
        }
    }
    return decodeText(bytes, textOf(path));
}

} // namespace waywright
