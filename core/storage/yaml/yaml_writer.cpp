#include "core/storage/yaml/yaml_writer.h"

#include "core/base/text.h"

#include <fmt/core.h>

#include <algorithm>

namespace waywright {
namespace {

struct YamlEscape {
    std::size_t length = 0; ///< Of the character; 0 if it can be written as it is.
    std::string spelling;
};

/// For the first character of `text`, if YAML 1.1 forbids it or takes it for a line end.
YamlEscape escapeAtStartOf(std::string_view text)
{
    static constexpr std::array<std::pair<std::string_view, std::string_view>, 6> named{
        {{"\n", "\\n"},
         {"\xe2\x80\xa8", "\\L"},
         {"\xe2\x80\xa9", "\\P"},
         {"\xef\xbb\xbf", "\\ufeff"},
         {"\xef\xbf\xbe", "\\ufffe"},
         {"\xef\xbf\xbf", "\\uffff"}}};
    const auto first = static_cast<unsigned char>(text[0]);
    if (first >= ' ' && first <= '~')
        return {};
    for (const auto& [character, spelling] : named) {
        if (text.starts_with(character))
            return {character.size(), std::string(spelling)};
    }
    if (first < 0x80)
        return {1, fmt::format("\\x{:02x}", first)};
    if (const auto second = static_cast<unsigned char>(text.size() > 1 ? text[1] : 0);
        first == 0xc2 && second >= 0x80 && second < 0xa0)
        return {2, fmt::format("\\x{:02x}", second)};
    return {};
}

bool needsEscapes(std::string_view text)
{
    while (!text.empty() && escapeAtStartOf(text).length == 0)
        text.remove_prefix(1);
    return !text.empty();
}

bool breaksSyntax(std::string_view text, bool isInBrackets)
{
    constexpr auto absent = std::string_view::npos;
    if (text.empty() || trimmed(text) != text || text.ends_with(':') || needsEscapes(text))
        return true;
    const bool startsBadly = std::string_view("?:,[]{}#&*!|>'\"%@`").find(text[0]) != absent ||
                             (text[0] == '-' && (text.size() == 1 || text[1] == ' ' || text[1] == '-'));
    // The reader takes a colon and a no-break space for a key that was pasted.
    return startsBadly || text.find(": ") != absent || text.find(":\xc2\xa0") != absent ||
           text.find(" #") != absent || (isInBrackets && text.find_first_of(",[]{}?:") != absent);
}

/// Whether some version of YAML would read it as a boolean, null, number or date.
bool looksLikeAnotherType(std::string_view text)
{
    const std::string lower = lowerCased(text);
    for (const std::string_view word : {"y", "n", "null", "~", "=", "<<", ".inf", "-.inf", "+.inf", ".nan"}) {
        if (lower == word)
            return true;
    }
    const auto digit = lower.find_first_not_of("+-._");
    // To some readers an underscore is a digit.
    if (digit == std::string::npos && lower.find('_') != std::string::npos)
        return true;
    const bool startsWithDigit = digit != std::string::npos && lower[digit] >= '0' && lower[digit] <= '9';
    return parseBoolean(text) ||
           (startsWithDigit && lower.find_first_not_of("0123456789abcdefxotz_+-.: ") == std::string::npos);
}

std::string inQuotes(std::string_view text)
{
    std::string result = "\"";
    while (!text.empty()) {
        const YamlEscape escape = escapeAtStartOf(text);
        const char letter = text.front();
        if (escape.length > 0)
            result += escape.spelling;
        else
            result.append(letter == '"' || letter == '\\' ? 1 : 0, '\\').push_back(letter);
        text.remove_prefix(std::max<std::size_t>(escape.length, 1));
    }
    return result + "\"";
}

std::string writeScalar(const std::string& text, bool isText, bool isInBrackets)
{
    return breaksSyntax(text, isInBrackets) || (isText && looksLikeAnotherType(text)) ? inQuotes(text) : text;
}

/// YAML looks only so far for the colon after a key, unless a `?` announces it.
std::string keyWithColon(const std::string& key, const std::string& gapIfLong)
{
    constexpr std::size_t longestImplicitKey = 1000;
    const std::string written = writeKey(key);
    return written.size() <= longestImplicitKey ? written + ":" : "? " + written + gapIfLong + ":";
}

std::string writeBlock(const Data& collection, std::size_t column)
{
    std::string text;
    for (const Data& child : collection.children) {
        if (!text.empty())
            text.append("\n").append(column, ' ');
        text += writeEntry(child, collection.kind, column);
    }
    return text;
}

/// Digits are kept as they are where they can be, since an id may have more than a double holds.
std::string portableNumber(std::string_view written, double value)
{
    const bool isNegative = written.starts_with('-');
    written.remove_prefix(isNegative || written.starts_with('+') ? 1 : 0);
    if (written.find_first_not_of("0123456789.") != std::string_view::npos || written.ends_with('.'))
        return formatNumber(value);
    written.remove_prefix(std::min(written.find_first_not_of('0'), written.size()));
    return fmt::format("{}{}{}", isNegative ? "-" : "",
                       written.empty() || written.starts_with('.') ? "0" : "", written);
}

} // namespace

void spellPortably(Data& tree)
{
    std::ranges::for_each(tree.children, spellPortably);
    if (tree.kind != Data::Kind::Scalar || tree.isText)
        return;
    if (const auto number = parseNumber(tree.text))
        tree.text = portableNumber(tree.text, *number);
    else if (const auto truth = parseBoolean(tree.text))
        tree.text = *truth ? "true" : "false";
    else
        tree.isText = true;
}

std::string writeYaml(const Data& root)
{
    return (fitsOnOneLine(root) ? writeInline(root, false) : writeBlock(root, 0)) + "\n";
}

bool fitsOnOneLine(const Data& value)
{
    return value.isFlow || value.children.empty();
}

std::string writeKey(const std::string& key)
{
    return writeScalar(key, true, true);
}

std::string writeInline(const Data& value, bool isInBrackets)
{
    if (!value.isCollection())
        return value.kind == Data::Kind::Null ? "null" : writeScalar(value.text, value.isText, isInBrackets);
    const bool isMap = value.kind == Data::Kind::Map;
    std::vector<std::string> parts;
    parts.reserve(value.children.size());
    for (const Data& child : value.children)
        parts.push_back((isMap ? keyWithColon(child.key, " ") + " " : "") + writeInline(child, true));
    return (isMap ? "{" : "[") + joined(parts, ", ") + (isMap ? "}" : "]");
}

std::string writeEntry(const Data& value, Data::Kind parent, std::size_t column)
{
    const std::string head =
        parent == Data::Kind::Map ? keyWithColon(value.key, "\n" + std::string(column, ' ')) : "-";
    if (fitsOnOneLine(value))
        return head + " " + writeInline(value, false);
    const std::string gap = parent == Data::Kind::Map ? "\n" + std::string(column + 2, ' ') : " ";
    return head + gap + writeBlock(value, column + 2);
}

} // namespace waywright
