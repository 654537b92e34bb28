#include "core/formats/text_file.h"

#include <algorithm>
#include <array>
#include <bit>
#include <optional>

namespace waywright {
namespace {

using Form = TextEncoding::Form;

/// In the order of `Form`.
constexpr std::array<std::string_view, 4> byteOrderMarks{"", "\xef\xbb\xbf", "\xff\xfe", "\xfe\xff"};

bool isSurrogate(char32_t code)
{
    return code >= 0xd800 && code < 0xe000;
}

std::size_t plainLengthOf(std::string_view bytes)
{
    return std::ranges::find_if(bytes, [](unsigned char byte) { return byte < ' ' || byte > '~'; }) -
           bytes.begin();
}

/// Takes one character off the front of `text`; nothing if it is not valid UTF-8.
std::optional<char32_t> takeUtf8(std::string_view& text)
{
    constexpr std::array<char32_t, 5> lowest{0, 0, 0x80, 0x800, 0x10000};
    const auto lead = static_cast<unsigned char>(text[0]);
    const std::size_t ones = std::countl_one(lead);
    const std::size_t length = std::max<std::size_t>(ones, 1);
    if (ones == 1 || ones > 4 || length > text.size())
        return std::nullopt;
    char32_t code = lead & (0x7fU >> ones);
    for (std::size_t i = 1; i < length; ++i) {
        if ((text[i] & 0xc0) != 0x80)
            return std::nullopt;
        code = code << 6 | (text[i] & 0x3f);
    }
    text.remove_prefix(length);
    return code >= lowest[length] && code <= 0x10ffff && !isSurrogate(code) ? std::optional(code)
                                                                            : std::nullopt;
}

std::optional<char32_t> takeUtf16(std::string_view& text, bool isBigEndian)
{
    const auto takeUnit = [&]() -> char32_t {
        if (text.size() < 2)
            return 0xd800;
        const auto high = static_cast<unsigned char>(text[isBigEndian ? 0 : 1]);
        const auto low = static_cast<unsigned char>(text[isBigEndian ? 1 : 0]);
        text.remove_prefix(2);
        return high << 8U | low;
    };
    const char32_t first = takeUnit();
    if (!isSurrogate(first))
        return first;
    const char32_t second = takeUnit();
    if (first >= 0xdc00 || second < 0xdc00 || !isSurrogate(second))
        return std::nullopt;
    return 0x10000 + ((first - 0xd800) << 10) + (second - 0xdc00);
}

void appendCharacter(std::string& bytes, char32_t code, Form form)
{
    if (form >= Form::Utf16Little) {
        const auto appendUnit = [&](char32_t unit) {
            bytes.push_back(static_cast<char>(form == Form::Utf16Big ? unit >> 8 : unit));
            bytes.push_back(static_cast<char>(form == Form::Utf16Big ? unit : unit >> 8));
        };
        if (code >= 0x10000)
            appendUnit(0xd800 + ((code - 0x10000) >> 10));
        appendUnit(code >= 0x10000 ? 0xdc00 + (code & 0x3ff) : code);
        return;
    }
    const int more = (code >= 0x80 ? 1 : 0) + (code >= 0x800 ? 1 : 0) + (code >= 0x10000 ? 1 : 0);
    bytes.push_back(static_cast<char>(more == 0 ? code : 0xff80U >> more | code >> (6 * more)));
    for (int shift = 6 * (more - 1); shift >= 0; shift -= 6)
        bytes.push_back(static_cast<char>(0x80 | (code >> shift & 0x3f)));
}

} // namespace

Result<DecodedText> decodeText(std::string_view bytes, const std::string& file)
{
    DecodedText decoded;
    Form& form = decoded.encoding.form;
    for (std::size_t i = 0; i < byteOrderMarks.size(); ++i)
        form = bytes.starts_with(byteOrderMarks[i]) ? static_cast<Form>(i) : form;
    bytes.remove_prefix(byteOrderMarks[static_cast<std::size_t>(form)].size());
    decoded.text.reserve(bytes.size());

    SourceLocation place{file, 1, 1};
    char32_t before = 0;
    while (!bytes.empty()) {
        // Most of any file needs no decoding.
        if (const std::size_t plain = form < Form::Utf16Little ? plainLengthOf(bytes) : 0; plain > 0) {
            decoded.text.append(bytes.substr(0, plain));
            bytes.remove_prefix(plain);
            place.column += static_cast<int>(plain);
            before = ' ';
            continue;
        }
        const auto code =
            form >= Form::Utf16Little ? takeUtf16(bytes, form == Form::Utf16Big) : takeUtf8(bytes);
        if (!code)
            return failure(place, "this is not UTF-8 text; save the file as UTF-8");
        if (*code < ' ' && *code != '\t' && *code != '\n' && *code != '\r')
            return failure(place, "this is a control character, not text; is the file binary or damaged?");
        // A file that had a mark, and was converted, has two.
        if (*code == U'\ufeff' && decoded.text.empty())
            continue;
        const bool endsPair = *code == '\n' && before == '\r';
        if (place.line == (endsPair ? 2 : 1) && (endsPair || *code == '\r'))
            decoded.encoding.lineEnd = endsPair ? "\r\n" : "\r";
        before = *code;
        if (endsPair)
            continue;
        const bool endsLine = *code == '\n' || *code == '\r';
        appendCharacter(decoded.text, endsLine ? U'\n' : *code, Form::Utf8);
        place.line += endsLine ? 1 : 0;
        place.column = endsLine ? 1 : place.column + 1;
    }
    return decoded;
}

std::string encodeText(std::string_view text, const TextEncoding& encoding)
{
    std::string bytes(byteOrderMarks[static_cast<std::size_t>(encoding.form)]);
    while (!text.empty()) {
        const std::size_t left = text.size();
        const char32_t code = takeUtf8(text).value_or(U'\ufffd');
        if (text.size() == left)
            text.remove_prefix(1);
        if (code != '\n') {
            appendCharacter(bytes, code, encoding.form);
            continue;
        }
        for (const char letter : encoding.lineEnd)
            appendCharacter(bytes, letter, encoding.form);
    }
    return bytes;
}

Result<DecodedText> readTextFile(const Path& path, std::size_t mostBytes)
{
    return readFile(path, mostBytes).and_then([&](const std::string& bytes) {
        return decodeText(bytes, textOf(path));
    });
}

} // namespace waywright
