#include "core/behavior/tokens.h"

#include <algorithm>
#include <array>

namespace waywright {
namespace {

bool isDigit(char letter)
{
    return letter >= '0' && letter <= '9';
}

/// Every byte beyond ASCII counts as a letter, so names can be in any language.
bool isNameLetter(char letter)
{
    return isDigit(letter) || (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') ||
           letter == '_' || static_cast<unsigned char>(letter) >= 0x80;
}

std::size_t numberLength(std::string_view text)
{
    std::size_t length = 1;
    for (; length < text.size(); ++length) {
        const char letter = text[length];
        const bool isExponentSign =
            (letter == '+' || letter == '-') && (text[length - 1] == 'e' || text[length - 1] == 'E');
        if (!isNameLetter(letter) && letter != '.' && !isExponentSign)
            break;
    }
    return length;
}

std::size_t nameLength(std::string_view text)
{
    std::size_t start = 0;
    for (const std::string_view prefix : {teamPrefix, eventPrefix}) {
        if (text.starts_with(prefix) && text.size() > prefix.size() && isNameLetter(text[prefix.size()]))
            start = prefix.size();
    }
    return std::find_if_not(text.begin() + start, text.end(), isNameLetter) - text.begin();
}

bool isAxis(const std::vector<Token>& tokens, std::size_t index)
{
    const std::string_view name = tokens[index].text;
    return index > 0 && tokens[index - 1].text == "." && (name == "x" || name == "y" || name == "z");
}

Token firstToken(std::string_view text)
{
    const char first = text.front();
    if (isDigit(first) || (first == '.' && text.size() > 1 && isDigit(text[1])))
        return {Token::Kind::Number, text.substr(0, numberLength(text))};
    if (isNameLetter(first))
        return {Token::Kind::Name, text.substr(0, nameLength(text))};
    if (first == '"' || first == '\'' || first == '`') {
        const auto closing = text.find(first, 1);
        if (closing == std::string_view::npos)
            return {Token::Kind::Invalid, text};
        return {first == '`' ? Token::Kind::Name : Token::Kind::Text, text.substr(0, closing + 1)};
    }
    for (const std::string_view pair : {"==", "!=", "<=", ">="}) {
        if (text.starts_with(pair))
            return {Token::Kind::Operator, text.substr(0, 2)};
    }
    const bool isOperator = std::string_view("+-*/%<>()[],.").find(first) != std::string_view::npos;
    return {isOperator ? Token::Kind::Operator : Token::Kind::Invalid, text.substr(0, 1)};
}

} // namespace

std::vector<Token> tokenize(std::string_view expression)
{
    constexpr std::string_view blanks = " \t\r\n";
    std::vector<Token> tokens;
    for (auto offset = expression.find_first_not_of(blanks); offset != std::string_view::npos;
         offset = expression.find_first_not_of(blanks, tokens.back().end())) {
        tokens.push_back(firstToken(expression.substr(offset)));
        tokens.back().offset = offset;
    }
    tokens.push_back({Token::Kind::End, {}, expression.size()});
    return tokens;
}

bool isVariableName(std::string_view name)
{
    constexpr std::array<std::string_view, 5> keywords{"and", "or", "not", "true", "false"};
    return !name.empty() && !isDigit(name.front()) && std::ranges::all_of(name, isNameLetter) &&
           std::ranges::count(keywords, name) == 0;
}

bool isTeamVariableName(std::string_view name)
{
    return name.starts_with(teamPrefix) && isVariableName(name.substr(teamPrefix.size()));
}

bool isLabel(const std::vector<Token>& tokens, std::size_t index)
{
    return index > 0 && tokens[index].kind == Token::Kind::Name &&
           (tokens[index - 1].text == "(" || tokens[index - 1].text == ",") &&
           (tokens[index + 1].text == "=" || tokens[index + 1].text == ":");
}

std::string_view unquoted(const Token& token)
{
    const bool isQuoted =
        token.kind == Token::Kind::Text || (token.kind == Token::Kind::Name && token.text.starts_with('`'));
    return isQuoted ? token.text.substr(1, token.text.size() - 2) : token.text;
}

std::optional<std::string> quotedForExpression(std::string_view text, char quote)
{
    for (const char each : {quote, quote == '"' ? '\'' : '"'}) {
        if (text.find(each) == std::string_view::npos)
            return each + std::string(text) + each;
    }
    return std::nullopt;
}

std::string replaceTexts(std::string_view expression,
                         const std::function<std::optional<std::string>(std::string_view user,
                                                                        std::string_view text)>& replacement)
{
    const std::vector<Token> tokens = tokenize(expression);
    const auto compares = [&](std::size_t at) { return tokens[at].text == "==" || tokens[at].text == "!="; };
    std::string result(expression);
    // From the end, so that a longer text moves nothing that is still to come.
    for (std::size_t i = tokens.size() - 1; i-- > 0;) {
        if (tokens[i].kind != Token::Kind::Text)
            continue;
        std::string_view user;
        if (i >= 2 && (tokens[i - 1].text == "(" || compares(i - 1)) && isVariableName(tokens[i - 2].text))
            user = tokens[i - 2].text;
        else if (compares(i + 1))
            user = tokens[i + 2].text;
        const auto text = replacement(user, unquoted(tokens[i]));
        if (const auto written = text ? quotedForExpression(*text, tokens[i].text.front()) : std::nullopt)
            result.replace(tokens[i].offset, tokens[i].text.size(), *written);
    }
    return result;
}

std::string replaceNames(std::string_view expression,
                         const std::function<std::optional<std::string>(std::string_view)>& replacement,
                         bool includesCalls)
{
    const std::vector<Token> tokens = tokenize(expression);
    std::string result;
    std::size_t copied = 0;
    for (std::size_t i = 0; i + 1 < tokens.size(); ++i) {
        if (tokens[i].kind != Token::Kind::Name || (tokens[i + 1].text == "(" && !includesCalls) ||
            isLabel(tokens, i) || isAxis(tokens, i))
            continue;
        if (const auto text = replacement(tokens[i].text)) {
            result += expression.substr(copied, tokens[i].offset - copied);
            result += *text;
            copied = tokens[i].end();
        }
    }
    result += expression.substr(copied);
    return result;
}

} // namespace waywright
