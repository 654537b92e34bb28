#include "core/storage/yaml/yaml_spans.h"

#include <algorithm>

namespace waywright {
namespace {

class SpanMeasurer {
public:
    explicit SpanMeasurer(std::string_view text) : m_text(text) {}

    /// `from` is just past the node's colon or dash.
    void measure(Data& node, std::size_t from) const
    {
        std::size_t begin = node.source.isAlias ? node.source.begin : pastProperties(node.source.begin);
        std::size_t end = 0;
        if (node.source.isAlias) {
            end = firstOf(" \t\n,]}", begin);
        } else if (node.kind == Data::Kind::Null) {
            const std::size_t word = std::min(m_text.find_first_not_of(" \t", from), m_text.size());
            const std::size_t length = nullWordAt(m_text, word).size();
            begin = length > 0 ? word : from;
            end = begin + length;
        } else if (node.kind == Data::Kind::Scalar) {
            end = endOfScalar(begin, node.text);
        } else {
            end = measureChildren(node, begin);
        }
        node.source.begin = static_cast<std::uint32_t>(begin);
        node.source.end = static_cast<std::uint32_t>(std::clamp(end, begin, m_text.size()));
    }

private:
    [[nodiscard]] char at(std::size_t offset) const { return offset < m_text.size() ? m_text[offset] : '\0'; }

    [[nodiscard]] std::size_t firstOf(std::string_view letters, std::size_t from) const
    {
        return std::min(m_text.find_first_of(letters, from), m_text.size());
    }

    /// Past blanks and comments, and any of `also`.
    [[nodiscard]] std::size_t pastBlanks(std::size_t offset, char also = ' ') const
    {
        for (;;) {
            if (at(offset) == '#')
                offset = endOfLine(m_text, offset);
            else if (at(offset) == ' ' || at(offset) == '\t' || at(offset) == '\n' || at(offset) == also)
                ++offset;
            else
                return std::min(offset, m_text.size());
        }
    }

    [[nodiscard]] std::size_t pastProperties(std::size_t offset) const
    {
        while (at(offset) == '&' || at(offset) == '!')
            offset = pastBlanks(firstOf(" \t\n", offset));
        return std::min(offset, m_text.size());
    }

    [[nodiscard]] std::size_t endOfScalar(std::size_t begin, std::string_view value) const
    {
        const char first = at(begin);
        if (first == '"' || first == '\'')
            return endOfQuoted(m_text, begin);
        std::size_t end = begin;
        if (first == '|' || first == '>')
            end = endOfLine(m_text, begin);
        // Folding changes only blanks, so the text ends where the value's other characters run out.
        for (const char letter : value) {
            if (letter != ' ' && letter != '\t' && letter != '\n')
                end = std::min(m_text.find(letter, end), m_text.size() - 1) + 1;
        }
        return end;
    }

    std::size_t measureChildren(Data& node, std::size_t& begin) const
    {
        const bool isMap = node.kind == Data::Kind::Map;
        // `[set: {a: 1}]` holds a map without braces.
        const bool hasBrackets = node.isFlow && at(begin) == (isMap ? '{' : '[');
        std::size_t cursor = begin + (hasBrackets ? 1 : 0);
        for (Data& child : node.children) {
            Data::Source& source = child.source;
            if (isMap) {
                source.keyEnd =
                    static_cast<std::uint32_t>(endOfScalar(pastProperties(source.entryBegin), child.key));
                cursor = pastBlanks(source.keyEnd);
                cursor = at(cursor) == ':' ? cursor + 1 : source.keyEnd;
            } else {
                source.entryBegin = static_cast<std::uint32_t>(pastBlanks(cursor, ','));
                cursor = std::min<std::size_t>(source.entryBegin + (node.isFlow ? 0 : 1), m_text.size());
                source.keyEnd = static_cast<std::uint32_t>(cursor);
            }
            measure(child, cursor);
            cursor = source.end;
        }
        if (hasBrackets)
            return pastBlanks(cursor, ',') + 1;
        if (!node.children.empty())
            begin = node.children.front().source.entryBegin;
        return node.isFlow ? cursor : endOfLine(m_text, cursor);
    }

    std::string_view m_text;
};

} // namespace

void measureSpans(Data& root, std::string_view text)
{
    SpanMeasurer(text).measure(root, 0);
}

std::string_view nullWordAt(std::string_view text, std::size_t offset)
{
    for (const std::string_view word : {"~", "null", "Null", "NULL"}) {
        if (text.substr(std::min(offset, text.size())).starts_with(word))
            return word;
    }
    return {};
}

std::size_t endOfQuoted(std::string_view text, std::size_t offset)
{
    const char quote = text[offset];
    for (std::size_t end = offset + 1; end < text.size(); ++end) {
        if (quote == '"' ? text[end] == '\\' : text.substr(end).starts_with("''"))
            ++end;
        else if (text[end] == quote)
            return end + 1;
    }
    return text.size();
}

std::size_t endOfLine(std::string_view text, std::size_t offset)
{
    return std::min(text.find('\n', offset), text.size());
}

std::size_t columnOf(std::string_view text, std::size_t offset)
{
    return offset - (text.substr(0, offset).rfind('\n') + 1);
}

} // namespace waywright
