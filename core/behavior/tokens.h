#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace waywright {

// What follows either of these is part of the same name.
constexpr std::string_view teamPrefix = "team.";
constexpr std::string_view eventPrefix = "event.";

struct Token {
    enum class Kind { Number, Name, Text, Operator, Invalid, End };

    Kind kind = Kind::End;
    std::string_view text; ///< A view of the expression, with the quotes of a `Text`.
    std::size_t offset = 0;

    [[nodiscard]] std::size_t end() const { return offset + text.size(); }
};

/// Splits an expression. The last token is always `End`.
std::vector<Token> tokenize(std::string_view expression);

/// Whether an expression could refer to a variable of this name.
bool isVariableName(std::string_view name);

/// Such as `team.alert`.
bool isTeamVariableName(std::string_view name);

/// Whether the token at `index` names the argument that follows, as in `can_see(player, range = 5)`.
bool isLabel(const std::vector<Token>& tokens, std::size_t index);

/// A text without its quotes, or a name without its backticks.
std::string_view unquoted(const Token& token);

/// `text` in the quotes `quote`, or in the other kind if it holds those. Nothing if it holds both.
std::optional<std::string> quotedForExpression(std::string_view text, char quote = '\'');

/// Replaces each text in quotes for which `replacement` gives something. Its `user` is the sense whose first
/// argument it is, or else the name that it is compared with, or empty.
std::string replaceTexts(std::string_view expression,
                         const std::function<std::optional<std::string>(std::string_view user,
                                                                        std::string_view text)>& replacement);

/// Replaces each name for which `replacement` gives something. A call is a sense's, never a variable's.
/// Labels and axes are not names.
std::string replaceNames(std::string_view expression,
                         const std::function<std::optional<std::string>(std::string_view)>& replacement,
                         bool includesCalls = false);

} // namespace waywright
