#include "core/formats/yaml/yaml_skimmer.h"

#include "core/formats/yaml/yaml_spans.h"
#include "core/formats/yaml/yaml_tally.h"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

namespace waywright {
namespace {

bool isGap(char letter)
{
    return letter == ' ' || letter == '\n' || letter == '\t' || letter == '\0';
}

bool isBracketOrComma(char letter)
{
    return letter == ',' || letter == '[' || letter == ']' || letter == '{' || letter == '}';
}

/// Folding drops blanks, an escape shrinks by up to ten bytes, and `null` is no text at all.
std::size_t leastBytesOf(std::string_view scalar)
{
    std::ptrdiff_t bytes = -4;
    for (const char letter : scalar) {
        if (letter == '\\')
            bytes -= 10;
        else if (!isGap(letter) && letter != '\'' && letter != '"')
            ++bytes;
    }
    return std::max<std::ptrdiff_t>(bytes, 0);
}

/// Tells structure from text, and leaves every mistake for the parser to name.
class YamlSkimmer {
public:
    YamlSkimmer(std::string_view text, const YamlLimits& limits) : m_text(text), m_tally(limits) {}

    void skim()
    {
        for (skipGaps(); at(m_at) == '%'; skipGaps())
            m_at = endOfLine(m_text, m_at);
        m_at += isAtMarker("---") ? 3 : 0;
        for (skipGaps(); !isAtEndOfDocument(); skipGaps())
            readToken();
        while (!m_open.empty())
            close();
        m_tally.endValue();
    }

private:
    /// A `Pair` is the map without braces in `[a: 1]`.
    enum class Kind : std::uint8_t { BlockList, BlockMap, FlowList, FlowMap, Pair };

    struct Collection {
        Kind kind;
        std::size_t column;
    };

    [[nodiscard]] char at(std::size_t offset) const { return offset < m_text.size() ? m_text[offset] : '\0'; }
    [[nodiscard]] bool isIn(Kind kind) const { return !m_open.empty() && m_open.back().kind == kind; }
    [[nodiscard]] bool isInBrackets() const
    {
        return !m_open.empty() && m_open.back().kind >= Kind::FlowList;
    }

    [[nodiscard]] bool isColon(std::size_t offset) const
    {
        const char next = at(offset + 1);
        return at(offset) == ':' &&
               (isGap(next) || (isInBrackets() && (next == ',' || next == ']' || next == '}')));
    }

    void stop() { m_at = m_text.size(); }

    void skipGaps()
    {
        while (m_at < m_text.size() && (isGap(at(m_at)) || at(m_at) == '#')) {
            if (at(m_at) == '\n') {
                m_lineStart = m_at + 1;
                if (!isInBrackets())
                    startValue();
            }
            m_at = at(m_at) == '#' ? endOfLine(m_text, m_at) : m_at + 1;
        }
    }

    [[nodiscard]] bool isAtMarker(std::string_view marker) const
    {
        return m_at == m_lineStart && m_text.substr(m_at).starts_with(marker) && isGap(at(m_at + 3));
    }

    [[nodiscard]] bool isAtEndOfFlowEntry() const
    {
        return at(m_at) == ',' || at(m_at) == ']' || at(m_at) == '}';
    }

    [[nodiscard]] bool isAtEndOfDocument() const
    {
        return m_at >= m_text.size() || isAtMarker("---") || isAtMarker("...") ||
               (m_at == m_lineStart && at(m_at) == '%') || (isAtEndOfFlowEntry() && !isInBrackets());
    }

    void readToken()
    {
        const char letter = at(m_at);
        const bool isDash = letter == '-' && isGap(at(m_at + 1));
        if (!isInBrackets())
            closeBlocksEndedAt(m_at - m_lineStart, isDash);
        if (m_open.empty() && m_hasRoot)
            return stop();
        if (isAtEndOfFlowEntry())
            return endFlowEntry();
        if (std::exchange(m_awaitsFlowEntry, false))
            m_tally.startEntry();
        m_nodeStart = m_nodeStart.value_or(m_at);
        if (letter == '[' || letter == '{')
            openBrackets();
        else if (isDash || isColon(m_at) || (letter == '?' && isGap(at(m_at + 1))))
            readIndicator();
        else if (letter == '&')
            m_anchor = readWord();
        else if (letter == '!')
            skipTag();
        else
            readScalarOrAlias();
    }

    void open(Kind kind, std::size_t offset)
    {
        m_hasRoot = true;
        m_tally.open(offset);
        m_open.push_back({kind, offset - m_lineStart});
    }

    void close()
    {
        m_tally.close();
        m_open.pop_back();
    }

    /// A list may stand in the same column as the key that holds it.
    void closeBlocksEndedAt(std::size_t column, bool isDash)
    {
        while (!m_open.empty() && m_open.back().column + (isIn(Kind::BlockList) && !isDash ? 1 : 0) > column)
            close();
        if (isIn(Kind::BlockMap) && m_open.back().column == column && !isDash)
            m_tally.endValue();
    }

    void startBlockEntry(Kind kind, std::size_t offset)
    {
        if (!isIn(kind) || m_open.back().column < offset - m_lineStart)
            open(kind, offset);
        m_tally.startEntry();
    }

    void openBrackets()
    {
        const std::size_t start = m_nodeStart.value_or(m_at);
        startValue();
        open(at(m_at++) == '[' ? Kind::FlowList : Kind::FlowMap, start);
        m_awaitsFlowEntry = true;
    }

    void endFlowEntry()
    {
        startValue();
        if (isIn(Kind::Pair))
            close();
        m_awaitsFlowEntry = at(m_at++) == ',';
        if (!m_awaitsFlowEntry)
            close();
    }

    /// A dash, or the `?` or `:` of an entry whose key stands apart.
    void readIndicator()
    {
        const std::size_t start = m_nodeStart.value_or(m_at);
        if (isInBrackets() ||
            (at(m_at) == ':' && isIn(Kind::BlockMap) && m_open.back().column == start - m_lineStart))
            m_tally.endValue();
        else
            startBlockEntry(at(m_at) == '-' ? Kind::BlockList : Kind::BlockMap, start);
        startKey();
        ++m_at;
    }

    std::string_view readWord()
    {
        const std::size_t start = ++m_at;
        while (!isGap(at(m_at)) && !isBracketOrComma(at(m_at)))
            ++m_at;
        return m_text.substr(start, m_at - start);
    }

    void skipTag()
    {
        constexpr std::string_view tagLetters =
            "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"
            "!-#;/?:@&=+$_.~*'()%";
        const bool isVerbatim = at(m_at + 1) == '<';
        const std::size_t end =
            isVerbatim ? m_text.find('>', m_at) : m_text.find_first_not_of(tagLetters, m_at);
        m_at = std::min(end, m_text.size()) + (isVerbatim ? 1 : 0);
    }

    void startValue()
    {
        if (m_anchor && m_nodeStart)
            m_tally.anchorValue(*m_anchor, *m_nodeStart);
        m_anchor.reset();
        m_nodeStart.reset();
    }

    void startKey()
    {
        if (m_anchor && m_nodeStart)
            m_tally.anchorKey(*m_anchor, *m_nodeStart);
        m_anchor.reset();
        m_nodeStart.reset();
    }

    void readScalarOrAlias()
    {
        const std::size_t start = m_at;
        const char first = at(start);
        const bool isQuoted = first == '"' || first == '\'';
        const bool isBlockText = first == '|' || first == '>';
        if (first == '*')
            readWord();
        else
            m_at = isBlockText ? endOfLine(m_text, start)
                   : isQuoted  ? endOfQuoted(m_text, start)
                               : endOfPlain();
        const std::string_view word = m_text.substr(start, m_at - start);
        while (at(m_at) == ' ' || at(m_at) == '\t')
            ++m_at;
        if (isColon(m_at) || (isQuoted && isInBrackets() && at(m_at) == ':')) {
            readKey();
        } else if (m_open.empty()) {
            return stop();
        } else {
            const std::size_t nodeStart = m_nodeStart.value_or(start);
            const bool leadsWithProperty = nodeStart < start && m_lineOfLastKey != m_lineStart;
            startValue();
            if (first == '*')
                return m_tally.alias(word.substr(1), start);
            if (!isQuoted && !isInBrackets())
                skipLinesOfText(isBlockText, leadsWithProperty ? nodeStart - m_lineStart : 0);
        }
        if (first != '*' && !isBlockText)
            m_tally.addText(leastBytesOf(word));
    }

    void readKey()
    {
        m_lineOfLastKey = m_lineStart;
        const std::size_t start = m_nodeStart.value_or(m_at);
        if (!isInBrackets()) {
            startBlockEntry(Kind::BlockMap, start);
        } else if (isIn(Kind::FlowList)) {
            open(Kind::Pair, start);
            m_tally.startEntry();
        }
        startKey();
        ++m_at;
    }

    [[nodiscard]] std::size_t endOfPlain() const
    {
        const bool hasBrackets = isInBrackets();
        std::size_t end = m_at + 1;
        while (end < m_text.size() && (hasBrackets ? !isBracketOrComma(at(end)) : at(end) != '\n') &&
               !isColon(end) && (at(end) != '#' || !isGap(at(end - 1))))
            ++end;
        return end;
    }

    /// Text goes on over every line that stands right of its key or dash. yaml-cpp 0.7 may also want it
    /// right of an anchor or tag that follows no key.
    void skipLinesOfText(bool isBlockText, std::size_t propertyColumn)
    {
        for (m_at = endOfLine(m_text, m_at); m_at < m_text.size();) {
            const std::size_t content = std::min(m_text.find_first_not_of(" \t\n", m_at), m_text.size());
            const std::size_t column = columnOf(m_text, content);
            if (column <= m_open.back().column)
                return;
            if (column <= propertyColumn)
                return stop();
            m_at = endOfLine(m_text, content);
            const std::string_view line = m_text.substr(content, m_at - content);
            m_tally.addText(isBlockText ? leastBytesOf(line.substr(0, line.find('#'))) : 0);
        }
    }

    std::string_view m_text;
    YamlTally m_tally;
    std::vector<Collection> m_open;
    std::size_t m_at = 0;
    std::size_t m_lineStart = 0;
    std::optional<std::size_t> m_lineOfLastKey;
    /// Where the next key or value starts, with the anchor or tag before it.
    std::optional<std::size_t> m_nodeStart;
    std::optional<std::string_view> m_anchor;
    bool m_hasRoot = false;
    bool m_awaitsFlowEntry = false;
};

} // namespace

Result<void> skimYaml(std::string_view text, const std::string& file, const YamlLimits& limits)
{
    try {
        YamlSkimmer(text, limits).skim();
        return {};
    } catch (const YamlTally::Excess& excess) {
        const auto line = std::ranges::count(text.substr(0, excess.offset), '\n');
        return failure(
            {file, static_cast<int>(line) + 1, static_cast<int>(columnOf(text, excess.offset)) + 1},
            excess.message);
    }
}

} // namespace waywright
