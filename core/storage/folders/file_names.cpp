#include "core/storage/folders/file_names.h"

#include "core/base/text.h"

namespace waywright {

namespace {

bool namesDevice(std::string_view stem)
{
    const std::string name = lowerCased(trimmed(stem.substr(0, stem.find('.'))));
    const bool isPort = name.size() == 4 && (name.starts_with("com") || name.starts_with("lpt")) &&
                        name[3] >= '0' && name[3] <= '9';
    return isPort || name == "con" || name == "prn" || name == "aux" || name == "nul";
}

int smallLetterOf(int code)
{
    if (code >= 0x400 && code <= 0x40f)
        return code + 0x50;
    const bool isCapital = (code >= 0xc0 && code <= 0xde && code != 0xd7) ||
                           (code >= 0x391 && code <= 0x3ab) || (code >= 0x410 && code <= 0x42f);
    return isCapital ? code + 0x20 : code;
}

} // namespace

void FileNames::reserve(std::string_view path)
{
    m_taken.insert(withCaseFolded(path));
}

std::string FileNames::claim(std::string_view prefix, std::string stem, std::string_view extension)
{
    if (namesDevice(stem))
        stem.insert(0, "_");
    while (!m_taken.insert(withCaseFolded(std::string(prefix).append(stem).append(extension))).second)
        stem += '_';
    return stem;
}

std::string withCaseFolded(std::string_view name)
{
    std::string folded = lowerCased(name);
    for (std::size_t i = 0; i + 1 < folded.size(); ++i) {
        // All of these letters take two bytes.
        if ((folded[i] & 0xe0) == 0xc0) {
            const int code = smallLetterOf((folded[i] & 0x1f) << 6 | (folded[i + 1] & 0x3f));
            folded[i] = static_cast<char>(0xc0 | code >> 6);
            folded[++i] = static_cast<char>(0x80 | (code & 0x3f));
        }
    }
    return folded;
}

} // namespace waywright
