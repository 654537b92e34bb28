#include "core/storage/yaml/yaml_limits.h"

#include <algorithm>
#include <fmt/core.h>
#include <map>
#include <memory>
#include <optional>
#include <vector>
#include <yaml.h>

namespace waywright {

namespace {

/// Adds up the sizes of a document's values as their events go by.
class LimitCounter {
public:
    explicit LimitCounter(const YamlLimits& limits) : m_limits(limits) {}

    /// The limit that it passes, if any.
    std::optional<Error> count(const yaml_event_t& event)
    {
        const SourceLocation place{
            {}, static_cast<int>(event.start_mark.line) + 1, static_cast<int>(event.start_mark.column) + 1};
        switch (event.type) {
        case YAML_SEQUENCE_START_EVENT: return open({place, nameOf(event.data.sequence_start.anchor)});
        case YAML_MAPPING_START_EVENT:
            return open({place, nameOf(event.data.mapping_start.anchor), {}, true});
        case YAML_SEQUENCE_END_EVENT:
        case YAML_MAPPING_END_EVENT: {
            const Node closed = std::move(m_open.back());
            m_open.pop_back();
            return add(closed);
        }
        case YAML_SCALAR_EVENT:
            return add({place, nameOf(event.data.scalar.anchor), {.bytes = event.data.scalar.length}});
        case YAML_ALIAS_EVENT: return copy(nameOf(event.data.alias.anchor), place);
        default: return std::nullopt;
        }
    }

private:
    struct Node {
        SourceLocation place;
        std::string anchor;
        TreeSize size;
        bool isMap = false;
        std::size_t children = 0;
    };

    static std::string nameOf(const yaml_char_t* anchor)
    {
        return anchor != nullptr ? reinterpret_cast<const char*>(anchor) : std::string();
    }

    std::optional<Error> open(Node node)
    {
        if (m_open.size() >= m_limits.nesting)
            return Error{node.place, m_limits.tooDeep()};
        m_open.push_back(std::move(node));
        return std::nullopt;
    }

    std::optional<Error> copy(const std::string& anchor, const SourceLocation& place)
    {
        const auto found = m_anchored.find(anchor);
        if (found == m_anchored.end())
            return add({place});
        if (!m_limits.allowsAdding(found->second, m_copied))
            return Error{place, m_limits.tooManyCopies()};
        if (m_open.size() + found->second.depth > m_limits.nesting)
            return Error{place, m_limits.tooDeep()};
        return add({place, {}, found->second});
    }

    std::optional<Error> add(const Node& node)
    {
        if (!node.anchor.empty()) {
            m_anchored[node.anchor] = node.size;
            if (!m_limits.allowsAdding(node.size, m_copied))
                return Error{node.place, m_limits.tooManyCopies()};
        }
        if (m_open.empty())
            return std::nullopt;
        Node& parent = m_open.back();
        parent.size.bytes += node.size.bytes;
        if (const bool isKey = parent.isMap && parent.children++ % 2 == 0; !isKey) {
            parent.size.nodes += node.size.nodes;
            parent.size.depth = std::max(parent.size.depth, node.size.depth + 1);
        }
        return std::nullopt;
    }

    YamlLimits m_limits;
    std::vector<Node> m_open;
    std::map<std::string, TreeSize> m_anchored;
    TreeSize m_copied;
};

} // namespace

Result<void> checkYamlLimits(std::string_view text, const std::string& file, const YamlLimits& limits)
{
    yaml_parser_t parser;
    yaml_parser_initialize(&parser);
    const std::unique_ptr<yaml_parser_t, decltype(&yaml_parser_delete)> owner(&parser, yaml_parser_delete);
    yaml_parser_set_input_string(&parser, reinterpret_cast<const unsigned char*>(text.data()), text.size());
    LimitCounter counter(limits);
    for (yaml_event_t event;
         yaml_parser_parse(&parser, &event) != 0 && event.type != YAML_STREAM_END_EVENT;) {
        std::optional<Error> passed = counter.count(event);
        yaml_event_delete(&event);
        if (passed)
            return failure({file, passed->where.line, passed->where.column}, passed->message);
    }
    return {};
}

bool YamlLimits::allowsAdding(const TreeSize& size, TreeSize& copied) const
{
    copied.nodes += size.nodes;
    copied.bytes += size.bytes;
    return copied.nodes <= copiedNodes && copied.bytes <= copiedBytes;
}

std::string YamlLimits::tooDeep() const
{
    return fmt::format("lists and maps nest at most {} deep", nesting);
}

std::string YamlLimits::tooManyCopies() const
{
    return fmt::format("anchors and aliases may stand for at most {} values or {} bytes in all", copiedNodes,
                       copiedBytes);
}

} // namespace waywright
