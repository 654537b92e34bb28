#include "core/project/patching/yaml_comments.h"

#include "core/base/text.h"
#include "core/storage/yaml/yaml_spans.h"

#include <algorithm>

namespace waywright {

CommentedText::CommentedText(std::string_view text, const Data& root) : m_text(text)
{
    sortOut(root, true);
}

std::string CommentedText::between(std::size_t begin, std::size_t end) const
{
    return begin < end && end <= m_text.size() ? std::string(m_text.substr(begin, end - begin))
                                               : std::string();
}

const EntryComments& CommentedText::commentsOf(const Data& entry) const
{
    static const EntryComments none;
    const auto found = m_comments.find(&entry);
    return found == m_comments.end() ? none : found->second;
}

bool CommentedText::isCommented(const Data& entry) const
{
    return commentsOf(entry).all().find('#') != std::string::npos ||
           std::ranges::any_of(entry.children, [this](const Data& child) { return isCommented(child); });
}

bool CommentedText::startsOnItsLine(const Data& collection) const
{
    return collection.source.begin <= endOfLine(m_text, collection.source.keyEnd);
}

void CommentedText::sortOut(const Data& collection, bool isRoot)
{
    const Data* before = nullptr;
    for (const Data& entry : collection.children) {
        const Data::Source& source = entry.source;
        const bool isBlock = !source.isAlias && !entry.isFlow && !entry.children.empty();
        std::string inner = between(
            source.keyEnd,
            isBlock ? std::min<std::size_t>(source.begin, endOfLine(m_text, source.keyEnd)) : source.begin);
        const std::string first = between(source.begin, std::min<std::size_t>(source.begin + 1, source.end));
        if (first == "|" || first == ">")
            inner += between(source.begin, endOfLine(m_text, source.begin));
        else if (entry.isCollection() && entry.children.empty())
            inner += between(source.begin, source.end);
        if (inner.find('#') != std::string::npos)
            m_comments[&entry].inner = std::move(inner);

        if (collection.isFlow) {
            sortOutInBrackets(
                between(before != nullptr ? before->source.end : collection.source.begin, source.entryBegin),
                before, &entry);
        } else {
            if (std::string beside = between(source.end, endOfLine(m_text, source.end)); !beside.empty())
                m_comments[&entry].beside = std::move(beside);
            // What stands above a file's first entry is about the file.
            if (before != nullptr || !isRoot)
                sortOutLines(between(endOfLine(m_text, before != nullptr ? before->source.end
                                                                         : collection.source.keyEnd),
                                     source.entryBegin),
                             before, entry);
        }
        if (!source.isAlias)
            sortOut(entry, false);
        before = &entry;
    }
    if (collection.isFlow && before != nullptr)
        sortOutInBrackets(between(before->source.end, collection.source.end), before, nullptr);
}

void CommentedText::sortOutLines(const std::string& lines, const Data* before, const Data& after)
{
    const std::size_t end = lines.rfind('\n');
    if (end == 0 || end == std::string::npos)
        return;
    const std::size_t column = columnOf(m_text, after.source.entryBegin);
    std::size_t belowEnd = 0;
    std::size_t looseEnd = 0;
    for (std::size_t start = 0; start < end;) {
        const std::size_t stop = endOfLine(lines, start + 1);
        const std::size_t content = lines.find_first_not_of(" \t", start + 1);
        if (content >= stop)
            looseEnd = stop;
        else if (before != nullptr && belowEnd == start && content - start - 1 > column)
            belowEnd = looseEnd = stop;
        start = stop;
    }
    if (belowEnd > 0)
        m_comments[before].below = lines.substr(0, belowEnd);
    m_comments[&after].loose = lines.substr(belowEnd, looseEnd - belowEnd);
    m_comments[&after].above = lines.substr(looseEnd, end - looseEnd);
}

void CommentedText::sortOutInBrackets(const std::string& gap, const Data* before, const Data* after)
{
    if (gap.find('#') == std::string::npos)
        return;
    const std::size_t firstEnd = before != nullptr ? endOfLine(gap, 0) : 0;
    if (before != nullptr && gap.find('#') < firstEnd)
        m_comments[before].beside = " " + gap.substr(gap.find('#'), firstEnd - gap.find('#'));
    if (after != nullptr)
        m_comments[after].above =
            commentLinesIn(gap.substr(firstEnd), columnOf(m_text, after->source.entryBegin));
    else if (before != nullptr)
        m_comments[before].below =
            commentLinesIn(gap.substr(firstEnd), columnOf(m_text, before->source.entryBegin));
}

std::string commentLinesIn(std::string_view gap, std::size_t column)
{
    std::string lines;
    for (const std::string_view line : splitAt(gap, '\n')) {
        if (const auto hash = line.find('#'); hash != std::string_view::npos)
            lines.append("\n").append(column, ' ').append(line.substr(hash));
    }
    return lines;
}

std::string shiftedLines(std::string_view text, std::ptrdiff_t columns)
{
    if (columns == 0)
        return std::string(text);
    std::string shifted(text.substr(0, endOfLine(text, 0)));
    for (std::size_t start = shifted.size(); start < text.size();) {
        const std::size_t stop = endOfLine(text, start + 1);
        const std::string_view line = text.substr(start + 1, stop - start - 1);
        const auto indent = static_cast<std::ptrdiff_t>(std::min(line.find_first_not_of(' '), line.size()));
        shifted.append("\n")
            .append(line.empty() ? 0 : std::max<std::ptrdiff_t>(indent + columns, 0), ' ')
            .append(line.substr(indent));
        start = stop;
    }
    return shifted;
}

} // namespace waywright
