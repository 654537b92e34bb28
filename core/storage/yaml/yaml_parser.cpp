#include "core/storage/yaml/yaml_parser.h"

#include "core/base/text.h"
#include "core/storage/yaml/yaml_spans.h"

#include <fmt/core.h>
#include <yaml-cpp/depthguard.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/null.h>
#include <yaml-cpp/parser.h>

#include <algorithm>
#include <array>
#include <bit>
#include <map>
#include <set>
#include <span>
#include <sstream>

namespace waywright {
namespace {

/// yaml-cpp gets through a text this short soon enough, and names an earlier mistake first.
constexpr std::size_t longestUncountedText = 64 << 10;

TreeSize sizeOf(const Data& data)
{
    TreeSize size{.bytes = data.key.size() + data.text.size()};
    for (const Data& child : data.children) {
        const TreeSize inner = sizeOf(child);
        size = {size.nodes + inner.nodes, size.bytes + inner.bytes, std::max(size.depth, inner.depth + 1)};
    }
    return size;
}

/// yaml-cpp 0.7 reads `\_` and `\N` as single bytes, which are not UTF-8. Other tools write both.
std::string withWholeCharacters(const std::string& scalar)
{
    std::string text;
    int awaited = 0;
    for (const char letter : scalar) {
        const int ones = std::countl_one(static_cast<unsigned char>(letter));
        if (ones == 1 && awaited == 0)
            text += '\xc2';
        awaited = std::max(ones > 1 ? ones - 1 : awaited - 1, 0);
        text += letter;
    }
    return text;
}

/// yaml-cpp's own nodes take 130 times the file's size and hide duplicate keys, so this takes its events.
class TreeBuilder final : public YAML::EventHandler {
public:
    TreeBuilder(const std::string& text, const std::string& file, const YamlLimits& limits)
        : m_text(text), m_file(file), m_limits(limits)
    {
    }

    Data takeRoot() { return std::move(m_root); }

    void OnDocumentStart(const YAML::Mark& /*mark*/) override {}
    void OnDocumentEnd() override { m_hasEnded = true; }
    void OnSequenceEnd() override { close(); }
    void OnMapEnd() override { close(); }

    void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override
    {
        if (!m_hasEnded)
            add(nodeAt(mark, Data::Kind::Null), anchor);
    }

    void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                  const std::string& value) override
    {
        Data node = nodeAt(mark, Data::Kind::Scalar);
        const bool isStandardTag = std::ranges::any_of(std::array{":str", ":int", ":float", ":bool"},
                                                       [&](const char* type) { return tag.ends_with(type); });
        if (m_text[std::min<std::size_t>(mark.pos, m_text.size())] == '!' && !isStandardTag)
            fail(node,
                 "YAML takes a leading '!' for a tag; write 'not' in a condition, or put text in quotes");
        node.text = tag == "?" ? value : withWholeCharacters(value);
        // Only a tag makes a scalar of `~`, which would be saved as nothing unless it counts as text.
        node.isText = tag == "!" || tag.ends_with(":str") || YAML::IsNullString(value);
        add(std::move(node), anchor);
    }

    void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override
    {
        Data place = nodeAt(mark, Data::Kind::Null);
        const auto found = m_anchored.find(anchor);
        if (found == m_anchored.end())
            fail(place, "this alias stands inside its own anchor");
        const TreeSize size = sizeOf(found->second);
        spend(size, place);
        if (m_open.size() + size.depth > m_limits.nesting)
            fail(place, m_limits.tooDeep());
        Data copy = found->second;
        copy.source = place.source;
        copy.source.isAlias = true;
        add(std::move(copy), YAML::NullAnchor);
    }

    void OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                         YAML::EmitterStyle::value style) override
    {
        open(nodeAt(mark, Data::Kind::List), anchor, style);
    }

    void OnMapStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                    YAML::EmitterStyle::value style) override
    {
        open(nodeAt(mark, Data::Kind::Map), anchor, style);
    }

private:
    struct OpenNode {
        Data node;
        YAML::anchor_t anchor;
        std::optional<Data> key;
        std::map<std::string, int> keyLines;
    };

    [[noreturn]] void fail(const Data& at, std::string message) const
    {
        throw Error{{m_file, at.source.line, at.source.column}, std::move(message)};
    }

    [[nodiscard]] Data nodeAt(const YAML::Mark& mark, Data::Kind kind) const
    {
        Data node{.kind = kind,
                  .source = {.line = mark.line + 1,
                             .column = mark.column + 1,
                             .begin = static_cast<std::uint32_t>(mark.pos)}};
        if (m_hasEnded)
            fail(node,
                 "a second document starts here; a file holds one, with one level of indentation at the top");
        return node;
    }

    void spend(const TreeSize& size, const Data& at)
    {
        if (!m_limits.allowsAdding(size, m_copied))
            fail(at, m_limits.tooManyCopies());
    }

    void open(Data node, YAML::anchor_t anchor, YAML::EmitterStyle::value style)
    {
        if (m_open.size() >= m_limits.nesting)
            fail(node, m_limits.tooDeep());
        node.isFlow = style == YAML::EmitterStyle::Flow;
        m_open.push_back({std::move(node), anchor});
    }

    void close()
    {
        OpenNode finished = std::move(m_open.back());
        m_open.pop_back();
        add(std::move(finished.node), finished.anchor);
    }

    void add(Data node, YAML::anchor_t anchor)
    {
        if (anchor != YAML::NullAnchor) {
            spend(sizeOf(node), node);
            m_anchored[anchor] = node;
        }
        if (m_open.empty()) {
            m_root = std::move(node);
            return;
        }
        OpenNode& parent = m_open.back();
        if (parent.node.kind == Data::Kind::List) {
            parent.node.append(std::move(node));
        } else if (!parent.key) {
            takeKey(parent, std::move(node));
        } else {
            const Data::Source& key = parent.key->source;
            node.source.keyLine = key.line;
            node.source.keyColumn = key.column;
            node.source.entryBegin = key.begin;
            parent.node.add(std::move(parent.key->text), std::move(node));
            parent.key.reset();
        }
    }

    void takeKey(OpenNode& map, Data key) const
    {
        if (key.isCollection())
            fail(key, "a key must be a name, not a list or a map");
        if (key.kind == Data::Kind::Null)
            key.text = nullWordAt(m_text, key.source.begin);
        if (const auto [first, isNew] = map.keyLines.try_emplace(key.text, key.source.line); !isNew)
            fail(key, fmt::format("the key '{}' is already on line {}; keep one of the two", key.text,
                                  first->second));
        map.key = std::move(key);
    }

    const std::string& m_text;
    const std::string& m_file;
    YamlLimits m_limits;
    Data m_root;
    std::vector<OpenNode> m_open;
    std::map<YAML::anchor_t, Data> m_anchored;
    TreeSize m_copied;
    bool m_hasEnded = false;
};

/// Someone who mends a conflict by hand may leave any one of them.
bool isConflictMarker(std::string_view line)
{
    const std::string_view word = line.substr(0, line.find(' '));
    return word.size() >= 7 && std::string_view("<|=>").find(word[0]) != std::string_view::npos &&
           word.find_first_not_of(word[0]) == std::string_view::npos;
}

/// Whether it ends in a `|` or `>`, under which the lines are text.
bool opensBlockText(std::string_view line)
{
    line = trimmed(line.substr(0, line.find(" #")));
    const std::string_view last = line.substr(line.rfind(' ') + 1);
    return !line.starts_with('#') && (last.starts_with('|') || last.starts_with('>')) &&
           last.find_first_not_of("+-123456789", 1) == std::string_view::npos;
}

/// Finds the mistakes that yaml-cpp would misread, or report as something else.
void checkLines(const std::string& text, const std::string& file)
{
    const bool isJson = trimmed(text).starts_with('{');
    int number = 0;
    std::size_t textIsRightOf = std::string_view::npos;
    for (const std::string_view line : splitAt(text, '\n')) {
        ++number;
        const std::size_t indent = line.find_first_not_of(' ');
        if (indent == std::string_view::npos || indent > textIsRightOf)
            continue;
        textIsRightOf = opensBlockText(line) ? indent : std::string_view::npos;
        if (isConflictMarker(line))
            throw Error{{file, number, 1}, "this is a marker left by a git conflict; finish the merge first"};
        if (line.starts_with("```"))
            throw Error{{file, number, 1}, "this is a Markdown fence, left from pasting; delete the line"};
        if (const auto colon = line.find(':'); colon != std::string_view::npos &&
                                               colon < line.find_first_of("#\"'") &&
                                               line.substr(colon + 1).starts_with("\xc2\xa0"))
            throw Error{{file, number, static_cast<int>(colon) + 2},
                        "this is a no-break space, left from pasting; type an ordinary one"};
        const auto content = line.find_first_not_of(" \t");
        const auto tab = line.find('\t');
        if (!isJson && content != std::string_view::npos && tab < content && line[content] != '#')
            throw Error{{file, number, static_cast<int>(tab) + 1},
                        "this line is indented with a tab; YAML needs spaces"};
    }
}

std::optional<std::size_t> questionMarkInBrackets(std::string_view line)
{
    const std::size_t mark = line.find_first_of("?#\"'", line.find_first_of("{["));
    return mark != std::string_view::npos && line[mark] == '?' ? std::optional(mark) : std::nullopt;
}

std::string explained(const std::string& message)
{
    if (message.starts_with("illegal map value"))
        return "unexpected ':'; check this line's indentation, or put text that holds ': ' in quotes";
    if (message.starts_with("end of map flow"))
        return "a '{' before this place is not closed, or a ',' is missing";
    if (message.starts_with("end of sequence flow"))
        return "a '[' before this place is not closed, or a ',' is missing";
    if (message.starts_with("end of map not") || message.starts_with("end of sequence not"))
        return "this does not line up with the lines above; check its indentation, and that no text follows "
               "a closing quote";
    return "this is not valid YAML: " + message;
}

Result<Data> parseTree(const std::string& text, const std::string& file, const YamlLimits& limits)
{
    if (text.size() > longestUncountedText) {
        if (const auto counted = checkYamlLimits(text, file, limits); !counted)
            return failure(counted.error());
    }
    const auto at = [&](const YAML::Mark& mark) {
        return SourceLocation{file, mark.line + 1, mark.column + 1};
    };
    try {
        checkLines(text, file);
        std::istringstream stream(text);
        YAML::Parser parser(stream);
        TreeBuilder builder(text, file, limits);
        // A second call finds text after the document. No third: yaml-cpp never gets past a stray comma.
        if (parser.HandleNextDocument(builder))
            parser.HandleNextDocument(builder);
        return builder.takeRoot();
    } catch (const Error& error) {
        return failure(error);
    } catch (const YAML::DeepRecursion& error) {
        return failure(at(error.mark), limits.tooDeep());
    } catch (const YAML::Exception& error) {
        // `key:value` is one word to YAML, which then trips over the line after it.
        const auto lines = splitAt(text, '\n');
        const std::string_view before =
            error.mark.line > 0 && error.mark.line < std::ssize(lines) ? lines[error.mark.line - 1] : "";
        if (const auto colon = before.find(':');
            colon < before.find_first_of("#\"'") && colon + 1 < before.size() && before[colon + 1] != ' ')
            return failure({file, error.mark.line, static_cast<int>(colon) + 1},
                           "a key's ':' needs a space after it");
        if (const auto mark = questionMarkInBrackets(
                error.mark.line < std::ssize(lines) && error.mark.line >= 0 ? lines[error.mark.line] : ""))
            return failure({file, error.mark.line + 1, static_cast<int>(*mark) + 1},
                           "inside brackets, text with a '?' needs quotes");
        return failure(at(error.mark), explained(error.msg));
    }
}

/// In quotes, `<<` is a name like any other, unless an alias follows it.
bool isMergeKey(const Data& entry, std::string_view text)
{
    const bool isQuoted = entry.source.entryBegin < text.size() &&
                          (text[entry.source.entryBegin] == '"' || text[entry.source.entryBegin] == '\'');
    return entry.key == "<<" && (!isQuoted || entry.source.isAlias);
}

Result<void> applyMerges(Data& node, std::string_view text, const std::string& file)
{
    for (Data& child : node.children) {
        if (auto applied = applyMerges(child, text, file); !applied)
            return applied;
    }
    const auto place =
        std::ranges::find_if(node.children, [&](const Data& entry) { return isMergeKey(entry, text); });
    if (place == node.children.end())
        return {};
    Data merge = std::move(*place);
    const auto after = node.children.erase(place);
    std::set<std::string> keys;
    for (const Data& entry : node.children)
        keys.insert(entry.key);
    std::vector<Data> merged;
    const Data::Source source = merge.source;
    for (Data& map : merge.kind == Data::Kind::List ? std::span(merge.children) : std::span(&merge, 1)) {
        if (map.kind != Data::Kind::Map)
            return failure({file, source.keyLine, source.keyColumn}, "'<<' merges a map, or a list of maps");
        for (Data& entry : map.children) {
            if (keys.insert(entry.key).second)
                merged.push_back(std::move(entry));
        }
    }
    node.children.insert(after, std::make_move_iterator(merged.begin()),
                         std::make_move_iterator(merged.end()));
    return {};
}

} // namespace

Result<Data> parseYaml(const std::string& text, const std::string& file, const YamlLimits& limits)
{
    auto root = parseTree(text, file, limits);
    if (const auto applied = root ? applyMerges(*root, text, file) : Result<void>(); !applied)
        return failure(applied.error());
    return root;
}

Result<Data> parseYamlLayout(const std::string& text)
{
    auto root = parseTree(text, {}, {});
    if (root)
        measureSpans(*root, text);
    return root;
}

} // namespace waywright
