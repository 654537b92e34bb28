#include "core/base/text.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <numeric>

namespace waywright {
namespace {

constexpr std::string_view whitespace = " \t\r\n";

std::size_t editDistance(std::string_view from, std::string_view to)
{
    std::vector<std::size_t> row(to.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : from) {
        std::size_t diagonal = row[0]++;
        for (std::size_t i = 1; i < row.size(); ++i) {
            const std::size_t replaced = diagonal + (letter == to[i - 1] ? 0 : 1);
            diagonal = row[i];
            row[i] = std::min({replaced, row[i] + 1, row[i - 1] + 1});
        }
    }
    return row.back();
}

} // namespace

std::string formatNumber(double value)
{
    if (value == 0)
        return "0";
    const bool ordinary = std::abs(value) >= 1e-6 && std::abs(value) < 1e15;
    std::array<char, 64> buffer{};
    const auto written = std::to_chars(buffer.data(), buffer.data() + buffer.size(), value,
                                       ordinary ? std::chars_format::fixed : std::chars_format::scientific);
    std::string text(buffer.data(), written.ptr);
    // YAML 1.1 takes 1e+20 for a string, and 1.0e+20 for a number.
    if (const auto exponent = text.find('e'); exponent != std::string::npos && text.find('.') > exponent)
        text.insert(exponent, ".0");
    return text;
}

std::string formatRounded(double value, int decimals)
{
    // A number too long for this has no decimals to round.
    std::array<char, 64> digits{};
    char* const first = digits.data();
    const auto [end, error] =
        std::to_chars(first, first + digits.size(), value, std::chars_format::fixed, decimals);
    return formatNumber(error == std::errc() ? parseNumber({first, end}).value_or(value) : value);
}

std::string formatPoint(const glm::dvec3& point)
{
    return fmt::format("{}, {}, {}", formatRounded(point.x), formatRounded(point.y), formatRounded(point.z));
}

std::optional<double> parseNumber(std::string_view text)
{
    if (text.starts_with('+') && !text.starts_with("+-"))
        text.remove_prefix(1);
    double value = 0;
    const char* const begin = text.data();
    const auto [end, error] = std::from_chars(begin, begin + text.size(), value);
    if (error != std::errc() || end != begin + text.size() || !std::isfinite(value))
        return std::nullopt;
    return value;
}

std::optional<glm::dvec3> parsePoint(std::string_view text)
{
    text = trimmed(text);
    if (text.starts_with('[') && text.ends_with(']'))
        text = text.substr(1, text.size() - 2);
    const auto parts = splitAt(text, ',');
    glm::dvec3 point(0);
    for (int axis = 0; axis < 3; ++axis) {
        const auto number = parts.size() == 3 ? parseNumber(trimmed(parts[axis])) : std::nullopt;
        if (!number)
            return std::nullopt;
        point[axis] = *number;
    }
    return point;
}

std::optional<bool> parseBoolean(std::string_view text)
{
    const std::string word = lowerCased(text);
    if (word == "true" || word == "yes" || word == "on")
        return true;
    if (word == "false" || word == "no" || word == "off")
        return false;
    return std::nullopt;
}

std::string_view trimmed(std::string_view text)
{
    const auto first = text.find_first_not_of(whitespace);
    if (first == std::string_view::npos)
        return {};
    return text.substr(first, text.find_last_not_of(whitespace) - first + 1);
}

std::string lowerCased(std::string_view text)
{
    std::string result(text);
    for (char& letter : result) {
        if (letter >= 'A' && letter <= 'Z')
            letter = static_cast<char>(letter - 'A' + 'a');
    }
    return result;
}

std::vector<std::string_view> splitAt(std::string_view text, char separator)
{
    std::vector<std::string_view> parts;
    for (auto end = text.find(separator); end != std::string_view::npos; end = text.find(separator)) {
        parts.push_back(text.substr(0, end));
        text.remove_prefix(end + 1);
    }
    parts.push_back(text);
    return parts;
}

std::vector<std::string_view> splitIntoWords(std::string_view text)
{
    std::vector<std::string_view> words;
    for (text = trimmed(text); !text.empty(); text = trimmed(text.substr(words.back().size())))
        words.push_back(text.substr(0, text.find_first_of(whitespace)));
    return words;
}

std::string joined(const std::vector<std::string>& parts, std::string_view separator)
{
    std::string result;
    for (const std::string& part : parts) {
        if (&part != parts.data())
            result += separator;
        result += part;
    }
    return result;
}

std::string counted(std::size_t count, std::string_view noun)
{
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

const std::string* nearlySpelledLike(std::string_view wrong, const std::vector<std::string>& valid)
{
    constexpr std::size_t longestCompared = 64;
    const std::string sought = lowerCased(wrong.substr(0, longestCompared));
    const std::string* nearest = nullptr;
    std::size_t bound = std::max<std::size_t>(2, sought.size() / 3) + 1;
    for (const std::string& candidate : valid) {
        const std::size_t distance = editDistance(sought, lowerCased(candidate.substr(0, longestCompared)));
        if (distance < bound && distance < std::max(sought.size(), candidate.size())) {
            bound = distance;
            nearest = &candidate;
        }
    }
    return nearest;
}

std::string suggestionFor(std::string_view wrong, const std::vector<std::string>& valid)
{
    constexpr std::size_t mostListed = 24;
    if (const std::string* nearest = nearlySpelledLike(wrong, valid))
        return fmt::format("; did you mean '{}'?", *nearest);
    if (valid.empty() || valid.size() > mostListed)
        return {};
    return "; expected one of: " + joined(valid, ", ");
}

std::string unusedName(const std::string& stem, const std::vector<std::string>& taken)
{
    std::string name = stem;
    for (int number = 2; std::ranges::find(taken, name) != taken.end(); ++number)
        name = fmt::format("{}_{}", stem, number);
    return name;
}

} // namespace waywright
