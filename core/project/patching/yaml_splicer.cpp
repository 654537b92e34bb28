#include "core/project/patching/yaml_splicer.h"

#include "core/base/text.h"
#include "core/storage/yaml/yaml_spans.h"
#include "core/storage/yaml/yaml_writer.h"

#include <algorithm>
#include <set>

namespace waywright {

namespace {

/// A line that becomes a blank one, unless there is one beside it. No text that was read has this character.
constexpr std::string_view spacerLine = "\n\1";

std::string withSpacersResolved(const std::string& text)
{
    const std::vector<std::string_view> lines = splitAt(text, '\n');
    const std::string_view spacer = spacerLine.substr(1);
    std::string resolved;
    for (std::size_t i = 0; i < lines.size(); ++i) {
        const bool isSpacer = lines[i] == spacer;
        if (isSpacer && (resolved.ends_with("\n\n") || (i + 2 < lines.size() && lines[i + 1].empty())))
            continue;
        resolved.append(isSpacer ? "" : lines[i]).append(i + 1 < lines.size() ? "\n" : "");
    }
    return resolved;
}

/// Lines that are to go on where a dash or the top of a file left off.
std::string withoutFirstIndent(const std::string& lines)
{
    return lines.substr(std::min(lines.find_first_not_of("\n "), lines.size()));
}

/// One entry of a collection that is being written.
struct EntrySlot {
    const Data* wanted = nullptr; ///< Null to keep the text as it is.
    FormerEntry former;           ///< Without `written` for a new entry.
    bool isNative = false;        ///< It was in this collection's text.
    bool isGone = false;          ///< Only comments may remain of it.
    std::ptrdiff_t place = 0;
};

class Splicer {
public:
    Splicer(const EntryMatching& matching, std::span<const CommentedText> texts, const SpliceStyle& style)
        : m_matching(matching), m_texts(texts), m_style(style)
    {
    }

    [[nodiscard]] std::optional<std::string> document(const Data& wanted) const
    {
        const EntrySlot root{&wanted, *m_matching.formerOf(wanted)};
        if (root.former.written == nullptr)
            return withSpacersResolved(withoutFirstIndent(block(root, 0)) + "\n");
        const CommentedText& text = m_texts[root.former.document];
        const Data::Source& source = root.former.written->source;
        const auto value = isBlockThatStays(root)
                               ? withoutFirstIndent(block(root, columnOf(text.text(), source.begin)))
                               : valueInPlace(root, false);
        if (!value)
            return std::nullopt;
        return withSpacersResolved(text.between(0, source.begin) + *value +
                                   text.between(source.end, text.text().size()));
    }

private:
    [[nodiscard]] const CommentedText& sourceOf(const EntrySlot& slot) const
    {
        return m_texts[slot.former.document];
    }

    [[nodiscard]] bool isUntouched(const EntrySlot& slot) const
    {
        return slot.wanted == nullptr ||
               (slot.former.meant != nullptr && *slot.former.meant == *slot.wanted &&
                !(m_style.spellsOutAliases && hasAlias(*slot.former.written)));
    }

    static bool keepsShape(const EntrySlot& slot)
    {
        return slot.former.isTransparent() && slot.wanted->kind == slot.former.written->kind &&
               !slot.wanted->children.empty();
    }

    static bool isBlockThatStays(const EntrySlot& slot)
    {
        return keepsShape(slot) && !slot.former.written->isFlow;
    }

    /// Whether something with comments has moved into it, for which brackets have no room.
    [[nodiscard]] bool needsLines(const Data& wanted) const
    {
        const FormerEntry* own = m_matching.formerOf(wanted);
        return std::ranges::any_of(wanted.children, [&](const Data& child) {
            const FormerEntry* former = m_matching.formerOf(child);
            const bool hasMovedIn = former != nullptr && former->written != nullptr &&
                                    (own == nullptr || former->parent != own->written);
            return (hasMovedIn && m_texts[former->document].isCommented(*former->written)) ||
                   needsLines(child);
        });
    }

    /// The comments that stay where an entry was.
    [[nodiscard]] std::string remainsOf(const CommentedText& text, const Data& written, bool isNative) const
    {
        const EntryComments& comments = text.commentsOf(written);
        if (m_matching.isContinued(written) || m_matching.isDeleted(written))
            return isNative ? comments.loose : std::string();
        return comments.all() + remainsInside(text, written);
    }

    [[nodiscard]] std::string remainsInside(const CommentedText& text, const Data& written) const
    {
        std::string remains;
        for (const Data& child : written.children)
            remains += remainsOf(text, child, true);
        return remains;
    }

    /// The wanted entries. Each sorts by its place in the text, and a new one follows the one before it.
    [[nodiscard]] std::vector<EntrySlot> wantedSlotsOf(const EntrySlot& parent, bool spellsOutDefaults) const
    {
        const Data* written = keepsShape(parent) ? parent.former.written : nullptr;
        std::vector<EntrySlot> slots;
        // The keys that a state takes to the library keep their order there.
        const bool isNewFile = parent.former.written == nullptr &&
                               m_matching.formerOf(*parent.wanted) != nullptr &&
                               parent.former.parent == nullptr;
        std::vector<const Data*> formerOrder;
        std::ptrdiff_t place = -1;
        for (const Data& child : parent.wanted->children) {
            const FormerEntry* found = m_matching.formerOf(child);
            const FormerEntry former = found != nullptr ? *found : FormerEntry();
            const bool isOwn = written != nullptr && former.parent == written;
            if (isOwn && former.meant != nullptr)
                formerOrder.push_back(former.meant);
            if ((isOwn || isNewFile) && former.written != nullptr)
                place = former.written - former.parent->children.data();
            else if (isOwn && !spellsOutDefaults && *former.meant == child)
                continue;
            slots.push_back({&child, former, isOwn && former.written != nullptr, false, place});
        }
        if (!isOrderFree(*parent.wanted) && !std::ranges::is_sorted(formerOrder)) {
            for (EntrySlot& slot : slots)
                slot.place = 0;
        }
        std::ranges::stable_sort(slots, {}, &EntrySlot::place);
        return slots;
    }

    [[nodiscard]] std::vector<EntrySlot> slotsOf(const EntrySlot& parent) const
    {
        if (!keepsShape(parent))
            return wantedSlotsOf(parent, true);
        const Data& written = *parent.former.written;
        std::vector<EntrySlot> slots =
            wantedSlotsOf(parent, m_style.spellsOutAliases && written.find("<<") != nullptr);
        if (slots.empty() && written.find("<<") == nullptr)
            slots = wantedSlotsOf(parent, true);
        std::vector<bool> isPlaced(written.children.size());
        for (const EntrySlot& slot : slots) {
            if (slot.isNative)
                isPlaced[slot.former.written - written.children.data()] = true;
        }
        std::set<std::string_view> meantKeys;
        for (const Data& child : parent.former.meant->children)
            meantKeys.insert(child.key);
        for (std::ptrdiff_t i = 0; i < std::ssize(isPlaced); ++i) {
            const Data& other = written.children[i];
            // What the model leaves out, such as a default or a merge key, stays.
            if (!isPlaced[i])
                slots.push_back(
                    {nullptr,
                     {parent.former.document, &other, nullptr, &written},
                     true,
                     meantKeys.contains(other.key) || (m_style.spellsOutAliases && hasAlias(other)),
                     i});
        }
        std::ranges::stable_sort(slots, {}, &EntrySlot::place);
        return slots;
    }

    /// New text for the bytes of a value, if its key and line can stay as they are.
    [[nodiscard]] std::optional<std::string> valueInPlace(const EntrySlot& slot, bool isInBrackets) const
    {
        const Data& written = *slot.former.written;
        const CommentedText& text = sourceOf(slot);
        if (isUntouched(slot))
            return text.between(written.source.begin, written.source.end);
        const bool wasInline = written.source.isAlias || !written.isCollection() || written.isFlow;
        if (!wasInline || written.source.begin == written.source.end || needsLines(*slot.wanted))
            return std::nullopt;
        if (keepsShape(slot))
            return flow(slot);
        const bool losesComments =
            (text.commentsOf(written).inner + remainsInside(text, written)).find('#') != std::string::npos;
        if (losesComments || !(isInBrackets || fitsOnOneLine(*slot.wanted)))
            return std::nullopt;
        return writeInline(*slot.wanted, isInBrackets);
    }

    [[nodiscard]] std::string keyOf(const EntrySlot& slot) const
    {
        const Data* written = slot.former.written;
        return written == nullptr || (slot.wanted != nullptr && slot.wanted->key != written->key)
                   ? writeKey(slot.wanted->key)
                   : sourceOf(slot).between(written->source.entryBegin, written->source.keyEnd);
    }

    /// An entry in brackets. Comments for which it has no room are added to `remains`.
    [[nodiscard]] std::string flowEntry(const EntrySlot& slot, bool isInMap, std::string& remains) const
    {
        if (slot.isNative) {
            const CommentedText& text = sourceOf(slot);
            const Data& written = *slot.former.written;
            if (const auto value = valueInPlace(slot, true))
                return keyOf(slot) + text.between(written.source.keyEnd, written.source.begin) + *value;
            remains += '\n' + text.commentsOf(written).inner + remainsInside(text, written);
        }
        return (isInMap ? writeKey(slot.wanted->key) + ": " : "") + writeInline(*slot.wanted, true);
    }

    [[nodiscard]] std::string flow(const EntrySlot& parent) const
    {
        const CommentedText& text = sourceOf(parent);
        const Data& written = *parent.former.written;
        const std::vector<Data>& old = written.children;
        const bool isMap = written.kind == Data::Kind::Map;
        const std::size_t column = columnOf(text.text(), old.front().source.entryBegin);
        const std::string indent = "\n" + std::string(column, ' ');

        // With comments between them, entries that change places need a line each.
        std::string inOneRun;
        std::string inLines;
        std::size_t count = 0;
        bool staysInOrder = true;
        for (const EntrySlot& slot : slotsOf(parent)) {
            std::string remains = slot.isGone ? remainsOf(text, *slot.former.written, true) : "";
            if (!slot.isGone) {
                const Data* former = slot.isNative ? slot.former.written : nullptr;
                const EntryComments comments = former != nullptr ? text.commentsOf(*former) : EntryComments();
                const std::string entry = flowEntry(slot, isMap, remains);
                const std::string separator =
                    former != nullptr && former != old.data()
                        ? text.between((former - 1)->source.end, former->source.entryBegin)
                        : ", ";
                inOneRun.append(count > 0 ? separator : "").append(entry);
                inLines.append(commentLinesIn(comments.above, column))
                    .append(indent)
                    .append(entry)
                    .append(",");
                inLines.append(comments.beside).append(commentLinesIn(comments.below, column));
                staysInOrder = staysInOrder && count < old.size() && former == &old[count];
                ++count;
            }
            inLines += commentLinesIn(remains, column);
            staysInOrder = staysInOrder && !slot.isGone && remains.find('#') == std::string::npos;
        }
        if (!staysInOrder &&
            std::ranges::any_of(old, [&](const Data& entry) { return text.isCommented(entry); }))
            return (isMap ? "{" : "[") + inLines + indent + (isMap ? "}" : "]");
        // `[set: {a: 1}]` holds a map without braces.
        if (written.source.begin == old.front().source.entryBegin && count != 1)
            return "{" + inOneRun + "}";
        return text.between(written.source.begin, old.front().source.entryBegin) + inOneRun +
               text.between(old.back().source.end, written.source.end);
    }

    [[nodiscard]] bool isSpaced(const EntrySlot& parent) const
    {
        const Data& wanted = *parent.wanted;
        const bool holdsStates = wanted.key == "states" && wanted.kind == Data::Kind::Map;
        if (!m_style.spacesEntries || !(holdsStates || (isOrderFree(wanted) && wanted.key != "patches")))
            return false;
        if (!isBlockThatStays(parent) || parent.former.written->children.size() == 1)
            return true;
        return std::ranges::any_of(parent.former.written->children, [&](const Data& entry) {
            return !sourceOf(parent).commentsOf(entry).loose.empty();
        });
    }

    /// The entries of a collection as lines, each with a line end in front.
    [[nodiscard]] std::string block(const EntrySlot& parent, std::size_t column) const
    {
        const bool wantsSpacers = isSpaced(parent);
        std::string lines;
        for (const EntrySlot& slot : slotsOf(parent)) {
            const Data* written = slot.former.written;
            if (slot.isGone) {
                const std::string remains = commentLinesIn(remainsOf(sourceOf(slot), *written, true), column);
                if (!remains.empty() && !lines.empty() &&
                    sourceOf(slot).commentsOf(*written).loose.starts_with("\n\n"))
                    lines += spacerLine;
                // The blank line keeps them from being taken for the next entry's.
                lines += remains.empty() ? remains : remains + std::string(spacerLine);
                continue;
            }
            const bool wasFirst = slot.isNative && written == slot.former.parent->children.data();
            if (wantsSpacers && !lines.empty() && (!slot.isNative || wasFirst))
                lines += spacerLine;
            const EntryComments comments =
                written != nullptr ? sourceOf(slot).commentsOf(*written) : EntryComments();
            const std::ptrdiff_t shift =
                written != nullptr ? static_cast<std::ptrdiff_t>(
                                         column - columnOf(sourceOf(slot).text(), written->source.entryBegin))
                                   : 0;
            if (slot.isNative &&
                (wasFirst || !lines.empty() || comments.loose.find('#') != std::string::npos))
                lines += shiftedLines(comments.loose, shift);
            lines.append(shiftedLines(comments.above, shift)).append("\n").append(column, ' ');
            lines += blockEntry(slot, parent.wanted->kind == Data::Kind::Map, column, shift);
            lines += shiftedLines(comments.below, shift);
            if (wantsSpacers && !slot.isNative)
                lines += spacerLine;
        }
        return lines;
    }

    /// From the key or dash to the end of the last line. `shift` is how far to the right it has moved.
    [[nodiscard]] std::string blockEntry(const EntrySlot& slot, bool isInMap, std::size_t column,
                                         std::ptrdiff_t shift) const
    {
        const std::string head = isInMap ? keyOf(slot) : "-";
        if (slot.former.written == nullptr)
            return head + freshValue(slot, isInMap, column);
        const CommentedText& text = sourceOf(slot);
        const Data& written = *slot.former.written;
        const Data::Source& source = written.source;
        const EntryComments& comments = text.commentsOf(written);
        if (const auto value = valueInPlace(slot, false)) {
            const std::string gap = slot.former.parent->isFlow ? (isInMap ? ": " : " ")
                                                               : text.between(source.keyEnd, source.begin);
            return head + shiftedLines(gap + *value, shift) + comments.beside;
        }
        if (isBlockThatStays(slot)) {
            // After a `?`, a key can stand further right than what it holds.
            const auto inner = static_cast<std::ptrdiff_t>(columnOf(text.text(), source.begin)) + shift;
            const std::string lines = block(slot, std::max<std::ptrdiff_t>(inner, 0));
            return text.startsOnItsLine(written)
                       ? head + text.between(source.keyEnd, source.begin) + withoutFirstIndent(lines)
                       : head + text.between(source.keyEnd, endOfLine(text.text(), source.keyEnd)) + lines;
        }
        std::string beside = comments.beside;
        std::string remains = comments.inner;
        if (const auto hash = remains.find('#'); beside.empty() && hash != std::string::npos) {
            beside = " " + remains.substr(hash, endOfLine(remains, hash) - hash);
            remains.erase(0, endOfLine(remains, hash));
        }
        if (!keepsShape(slot))
            remains += remainsInside(text, written);
        std::string fresh = head + freshValue(slot, isInMap, column);
        return fresh.insert(endOfLine(fresh, 0), beside + commentLinesIn(remains, column + 2));
    }

    /// What follows a key or a dash.
    [[nodiscard]] std::string freshValue(const EntrySlot& slot, bool isInMap, std::size_t column) const
    {
        if (fitsOnOneLine(*slot.wanted) && !needsLines(*slot.wanted))
            return (isInMap ? ": " : " ") + writeInline(*slot.wanted, false);
        const std::string lines = block(slot, column + 2);
        return isInMap ? ":" + lines : " " + withoutFirstIndent(lines);
    }

    const EntryMatching& m_matching;
    std::span<const CommentedText> m_texts;
    SpliceStyle m_style;
};

} // namespace

std::optional<std::string> spliceYaml(const Data& wanted, const EntryMatching& matching,
                                      std::span<const CommentedText> texts, const SpliceStyle& style)
{
    return Splicer(matching, texts, style).document(wanted);
}

} // namespace waywright
