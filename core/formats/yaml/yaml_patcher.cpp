#include "core/formats/yaml/yaml_patcher.h"

#include "core/base/text.h"
#include "core/formats/yaml/yaml_parser.h"
#include "core/formats/yaml/yaml_spans.h"
#include "core/formats/yaml/yaml_writer.h"

#include <algorithm>
#include <map>

namespace waywright {
namespace {

/// One entry of a patched collection, in its three forms.
struct Pairing {
    const Data* written = nullptr; ///< In the text; null for a new entry.
    const Data* meant =
        nullptr; ///< What the text meant; null if the model leaves it out, as it does defaults.
    const Data* wanted = nullptr; ///< Null to keep the text as it is.
};

bool hasAlias(const Data& node)
{
    return node.source.isAlias || std::ranges::any_of(node.children, hasAlias);
}

std::vector<Pairing> pairItems(const Data& written, const Data& meant, const Data& wanted)
{
    std::vector<Pairing> pairs(wanted.children.size());
    std::vector<bool> taken(meant.children.size());
    const auto pairWhere = [&](auto matches) {
        std::size_t firstFree = 0;
        for (std::size_t i = 0; i < pairs.size(); ++i) {
            pairs[i].wanted = &wanted.children[i];
            while (firstFree < taken.size() && taken[firstFree])
                ++firstFree;
            for (std::size_t old = firstFree; old < taken.size() && pairs[i].written == nullptr; ++old) {
                if (!taken[old] && matches(meant.children[old], wanted.children[i])) {
                    taken[old] = true;
                    pairs[i] = {&written.children[old], &meant.children[old], &wanted.children[i]};
                }
            }
        }
    };
    // Identity first: an entry's first member is its name, its place or its target.
    const auto sameIdentity = [](const Data& a, const Data& b) {
        return a.kind == Data::Kind::Map && !a.children.empty() && !b.children.empty() &&
               a.children[0].key == b.children[0].key && a.children[0] == b.children[0];
    };
    if (meant.isFlow && meant.children.size() == wanted.children.size()) {
        pairWhere([](const Data&, const Data&) { return true; }); // Coordinates keep their places.
        return pairs;
    }
    pairWhere(std::equal_to<Data>());
    pairWhere(sameIdentity);
    pairWhere([](const Data&, const Data&) { return true; });
    return pairs;
}

using KeyIndex = std::map<std::string_view, const Data*>;

KeyIndex indexByKey(const Data& map)
{
    KeyIndex index;
    for (const Data& child : map.children)
        index[child.key] = &child;
    return index;
}

const Data* lookUpKey(const KeyIndex& index, std::string_view key)
{
    const auto found = index.find(key);
    return found == index.end() ? nullptr : found->second;
}

/// The wanted entries in their order, each with the entry that it continues under the same or an older key.
std::vector<Pairing> pairWantedKeys(const Data& written, const Data& meant, const Data& wanted)
{
    const KeyIndex inWritten = indexByKey(written);
    const KeyIndex inMeant = indexByKey(meant);
    const KeyIndex inWanted = indexByKey(wanted);
    std::vector<Pairing> pairs;
    for (std::size_t i = 0; i < wanted.children.size(); ++i) {
        std::string_view key = wanted.children[i].key;
        const bool isRename =
            !inMeant.contains(key) && !inWritten.contains(key) && i < meant.children.size() &&
            !inWanted.contains(meant.children[i].key) && meant.children[i].kind == wanted.children[i].kind &&
            (meant.children[i] == wanted.children[i] || meant.children.size() == wanted.children.size());
        if (isRename)
            key = meant.children[i].key;
        pairs.push_back({lookUpKey(inWritten, key), lookUpKey(inMeant, key), &wanted.children[i]});
    }
    return pairs;
}

std::vector<Pairing> pairKeys(const Data& written, const Data& meant, const Data& wanted, bool dropsMerges)
{
    std::vector<Pairing> pairs = pairWantedKeys(written, meant, wanted);
    std::vector<const Data*> formerOrder;
    for (const Pairing& pair : pairs) {
        if (pair.meant != nullptr)
            formerOrder.push_back(pair.meant);
    }
    const bool wasReordered = !std::ranges::is_sorted(formerOrder);
    const bool needsAll = dropsMerges && written.find("<<") != nullptr;
    std::erase_if(pairs, [&](const Pairing& pair) {
        return !needsAll && !pair.written && pair.meant && pair.meant->key == pair.wanted->key &&
               *pair.meant == *pair.wanted;
    });

    // Each entry sorts by its place in the text; a new one follows the wanted entry before it.
    std::vector<std::pair<std::ptrdiff_t, Pairing>> placed;
    std::vector<bool> isPaired(written.children.size());
    std::ptrdiff_t place = -1;
    for (const Pairing& pair : pairs) {
        if (pair.written != nullptr) {
            place = pair.written - written.children.data();
            isPaired[place] = true;
        }
        placed.emplace_back(wasReordered ? 0 : place, pair);
    }
    const KeyIndex inMeant = indexByKey(meant);
    for (std::size_t i = 0; i < isPaired.size(); ++i) {
        const Data& extra = written.children[i];
        if (!isPaired[i] && !inMeant.contains(extra.key) && !(dropsMerges && hasAlias(extra)))
            placed.emplace_back(i, Pairing{&extra});
    }
    std::ranges::stable_sort(placed, {}, [](const auto& entry) { return entry.first; });
    pairs.resize(placed.size());
    std::ranges::transform(placed, pairs.begin(), [](const auto& entry) { return entry.second; });
    return pairs;
}

class Patcher {
public:
    /// With `spellsOutAliases`, an edit to an anchored value no longer reaches the places that share it.
    Patcher(std::string_view text, bool spellsOutAliases) : m_text(text), m_spellsOutAliases(spellsOutAliases)
    {
    }

    [[nodiscard]] std::optional<std::string> patchDocument(const Pairing& root) const
    {
        const auto value = patchValue(root, false);
        if (!value)
            return std::nullopt;
        return between(0, root.written->source.begin) + *value +
               between(root.written->source.end, m_text.size());
    }

private:
    [[nodiscard]] std::string between(std::size_t begin, std::size_t end) const
    {
        return begin < end && end <= m_text.size() ? std::string(m_text.substr(begin, end - begin))
                                                   : std::string();
    }

    /// The new text for the bytes of the value, or nothing if its whole entry has to be written anew.
    [[nodiscard]] std::optional<std::string> patchValue(const Pairing& pair, bool isInBrackets) const
    {
        const Data& written = *pair.written;
        const bool isSame = pair.wanted == nullptr || (pair.meant != nullptr && *pair.meant == *pair.wanted);
        if (isSame && !(m_spellsOutAliases && pair.wanted != nullptr && hasAlias(written)))
            return between(written.source.begin, written.source.end);

        const Data& wanted = *pair.wanted;
        const bool hasSameShape = pair.meant != nullptr && !written.source.isAlias &&
                                  !written.children.empty() && !wanted.children.empty() &&
                                  written.kind == wanted.kind && pair.meant->kind == wanted.kind;
        if (hasSameShape &&
            (wanted.kind == Data::Kind::Map || written.children.size() == pair.meant->children.size())) {
            const auto pairs = wanted.kind == Data::Kind::Map
                                   ? pairKeys(written, *pair.meant, wanted, m_spellsOutAliases)
                                   : pairItems(written, *pair.meant, wanted);
            if (!pairs.empty())
                return written.isFlow ? patchFlow(written, pairs) : patchBlock(written, pairs);
        }
        const bool wasInline = written.source.isAlias || !written.isCollection() || written.isFlow;
        if (wasInline && written.source.begin < written.source.end && (isInBrackets || fitsOnOneLine(wanted)))
            return writeInline(wanted, isInBrackets);
        return std::nullopt;
    }

    /// From the key or dash to the end of the value.
    [[nodiscard]] std::optional<std::string> patchEntry(const Pairing& pair, bool isInBrackets) const
    {
        const auto value = pair.written != nullptr ? patchValue(pair, isInBrackets) : std::nullopt;
        if (!value)
            return std::nullopt;
        const Data::Source& source = pair.written->source;
        const bool isRenamed = pair.wanted != nullptr && pair.wanted->key != pair.written->key;
        return (isRenamed ? writeKey(pair.wanted->key) : between(source.entryBegin, source.keyEnd)) +
               between(source.keyEnd, source.begin) + *value;
    }

    [[nodiscard]] std::string patchFlow(const Data& written, const std::vector<Pairing>& pairs) const
    {
        const std::vector<Data>& old = written.children;
        const bool gainsBraces = written.source.begin == old.front().source.entryBegin && pairs.size() > 1;
        std::string text = gainsBraces ? "{" : between(written.source.begin, old.front().source.entryBegin);
        for (std::size_t i = 0; i < pairs.size(); ++i) {
            const Pairing& pair = pairs[i];
            if (i > 0) {
                const bool hadSeparator = pair.written != nullptr && pair.written != old.data();
                text += hadSeparator
                            ? between((pair.written - 1)->source.end, pair.written->source.entryBegin)
                            : ", ";
            }
            if (const auto entry = patchEntry(pair, true))
                text += *entry;
            else
                text += (written.kind == Data::Kind::Map ? writeKey(pair.wanted->key) + ": " : "") +
                        writeInline(*pair.wanted, true);
        }
        return text + (gainsBraces ? "}" : between(old.back().source.end, written.source.end));
    }

    /// The comments and blank lines above an entry, and the comment beside it, go where it goes.
    [[nodiscard]] std::string patchBlock(const Data& written, const std::vector<Pairing>& pairs) const
    {
        const std::size_t column = columnOf(m_text, written.source.begin);
        std::string text;
        for (const Pairing& pair : pairs) {
            std::string above = "\n" + std::string(column, ' ');
            std::string beside;
            if (pair.written != nullptr) {
                const Data::Source& source = pair.written->source;
                if (pair.written != written.children.data())
                    above = between(endOfLine(m_text, (pair.written - 1)->source.end), source.entryBegin);
                beside = between(source.end, endOfLine(m_text, source.end));
            }
            text += text.empty() ? above.substr(std::min(above.find('#'), above.size())) : above;
            if (const auto entry = patchEntry(pair, false)) {
                text += *entry + beside;
            } else {
                std::string fresh = writeEntry(*pair.wanted, written.kind, column);
                text += fresh.insert(endOfLine(fresh, 0), beside);
            }
        }
        return text;
    }

    std::string_view m_text;
    bool m_spellsOutAliases;
};

/// For a layout too unusual to patch: the comments are at least kept, at the top.
std::string rewriteKeepingComments(const std::string& text, const Data& wanted)
{
    std::string comments;
    for (const std::string_view line : splitAt(text, '\n')) {
        const auto hash = line.starts_with('#') ? 0 : line.find(" #");
        if (hash != std::string_view::npos)
            comments.append(trimmed(line.substr(hash))).append("\n");
    }
    return comments + writeYaml(wanted);
}

} // namespace

std::string patchYaml(const std::string& text, const Data& wanted, const Canonicalizer& canonical)
{
    const auto meaningOf = [&](const std::string& yaml) {
        const auto parsed = parseYaml(yaml, {});
        return parsed ? canonical(*parsed) : std::nullopt;
    };
    const auto meant = meaningOf(text);
    if (meant == wanted)
        return text;
    if (const auto written = parseYamlLayout(text); written && meant) {
        for (const bool spellsOutAliases : {false, true}) {
            const auto patched = Patcher(text, spellsOutAliases).patchDocument({&*written, &*meant, &wanted});
            if (patched && meaningOf(*patched) == wanted)
                return *patched;
        }
    }
    return rewriteKeepingComments(text, wanted);
}

} // namespace waywright
