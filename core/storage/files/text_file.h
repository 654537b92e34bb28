#pragma once

#include "core/storage/files/files.h"

namespace waywright {

/// How a text file was saved, so that it can be saved the same way again.
struct TextEncoding {
    enum class Form { Utf8, Utf8WithMark, Utf16Little, Utf16Big };

    Form form = Form::Utf8;
    std::string_view lineEnd = "\n";
};

struct DecodedText {
    std::string text; ///< UTF-8, with no byte-order mark, and lines that end in LF.
    TextEncoding encoding;
};

Result<DecodedText> decodeText(std::string_view bytes, const std::string& file);
std::string encodeText(std::string_view text, const TextEncoding& encoding);

Result<DecodedText> readTextFile(const Path& path, std::size_t mostBytes);

} // namespace waywright
