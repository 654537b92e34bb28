#include "core/storage/files/text_file.h"

#include <utf8.h>

#include <algorithm>
#include <array>

namespace waywright {

namespace {

using Form = TextEncoding::Form;

/// In the order of `Form`.
constexpr std::array<std::string_view, 4> byteOrderMarks{"", "\xef\xbb\xbf", "\xff\xfe", "\xfe\xff"};

/// As far as the bytes are valid. False if that is not to their end.
bool convertToUtf8(std::string_view bytes, Form form, std::string& text)
{
    if (form < Form::Utf16Little) {
        text.assign(bytes.begin(), utf8::find_invalid(bytes.begin(), bytes.end()));
        return text.size() == bytes.size();
    }
    const std::size_t high = form == Form::Utf16Big ? 0 : 1;
    std::u16string units;
    for (std::size_t at = 0; at + 1 < bytes.size(); at += 2)
        units.push_back(static_cast<char16_t>(static_cast<std::uint8_t>(bytes[at + high]) << 8U |
                                              static_cast<std::uint8_t>(bytes[at + 1 - high])));
    try {
        utf8::utf16to8(units.begin(), units.end(), std::back_inserter(text));
        return bytes.size() % 2 == 0;
    } catch (const utf8::exception&) {
        return false;
    }
}

/// Gives the line end of the first line.
std::string_view endLinesInLf(std::string& text)
{
    const std::size_t first = text.find('\r');
    if (first == std::string::npos)
        return "\n";
    const std::string_view lineEnd = text.find('\n') < first ? "\n" : text[first + 1] == '\n' ? "\r\n" : "\r";
    std::size_t kept = first;
    for (std::size_t at = first; at < text.size(); ++at) {
        if (text[at] != '\r' || text[at + 1] != '\n')
            text[kept++] = text[at] == '\r' ? '\n' : text[at];
    }
    text.resize(kept);
    return lineEnd;
}

SourceLocation placeAfter(std::string_view text, const std::string& file)
{
    const std::string_view line = text.substr(text.rfind('\n') + 1);
    return {file, 1 + static_cast<int>(std::ranges::count(text, '\n')),
            1 + static_cast<int>(utf8::distance(line.begin(), line.end()))};
}

} // namespace

Result<DecodedText> decodeText(std::string_view bytes, const std::string& file)
{
    DecodedText decoded;
    Form& form = decoded.encoding.form;
    for (std::size_t i = 0; i < byteOrderMarks.size(); ++i)
        form = bytes.starts_with(byteOrderMarks[i]) ? static_cast<Form>(i) : form;
    std::string& text = decoded.text;
    const bool isValid = convertToUtf8(bytes, form, text);

    // A file that had a mark, and was converted, has two.
    const std::string_view mark = byteOrderMarks[static_cast<std::size_t>(Form::Utf8WithMark)];
    std::size_t start = 0;
    while (text.compare(start, mark.size(), mark) == 0)
        start += mark.size();
    text.erase(0, start);
    decoded.encoding.lineEnd = endLinesInLf(text);

    const auto control = std::ranges::find_if(
        text, [](unsigned char byte) { return byte < ' ' && byte != '\t' && byte != '\n'; });
    if (control != text.end())
        return failure(placeAfter({text.begin(), control}, file),
                       "this is a control character, not text; is the file binary or damaged?");
    if (!isValid)
        return failure(placeAfter(text, file), "this is not UTF-8 text; save the file as UTF-8");
    return decoded;
}

std::string encodeText(std::string_view text, const TextEncoding& encoding)
{
    std::string lines;
    for (const char& letter : utf8::replace_invalid(std::string(text)))
        lines += letter == '\n' ? encoding.lineEnd : std::string_view(&letter, 1);
    std::string bytes(byteOrderMarks[static_cast<std::size_t>(encoding.form)]);
    if (encoding.form < Form::Utf16Little)
        return bytes + lines;
    const bool isBigEndian = encoding.form == Form::Utf16Big;
    for (const char16_t unit : utf8::utf8to16(lines))
        bytes += {static_cast<char>(isBigEndian ? unit >> 8 : unit),
                  static_cast<char>(isBigEndian ? unit : unit >> 8)};
    return bytes;
}

Result<DecodedText> readTextFile(const Path& path, std::size_t mostBytes)
{
    return readFile(path, mostBytes).and_then([&](const std::string& bytes) {
        return decodeText(bytes, textOf(path));
    });
}

} // namespace waywright
