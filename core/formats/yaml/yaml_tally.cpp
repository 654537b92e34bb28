#include "core/formats/yaml/yaml_tally.h"

#include <algorithm>
#include <utility>

namespace waywright {

void YamlTally::open(std::size_t offset)
{
    if (m_open.size() > m_limits.nesting)
        throw Excess{offset, m_limits.tooDeep()};
    m_open.emplace_back();
}

void YamlTally::close()
{
    endValue();
    const std::size_t depth = m_open.back().deepestValue + 1;
    m_open.pop_back();
    m_open.back().valueDepth = depth;
}

void YamlTally::startEntry()
{
    endValue();
    ++m_seen.nodes;
    m_open.back().valueDepth = 1;
}

void YamlTally::endValue()
{
    Collection& parent = m_open.back();
    parent.deepestValue = std::max(parent.deepestValue, parent.valueDepth);
    if (const auto anchor = std::exchange(parent.valueAnchor, std::nullopt)) {
        const TreeSize size{m_seen.nodes - anchor->seenBefore.nodes + 1,
                            m_seen.bytes - anchor->seenBefore.bytes, parent.valueDepth};
        spend(size, anchor->offset);
        if (Anchored& latest = m_anchored[anchor->name]; latest.offset == anchor->offset)
            latest.size = size;
    }
    parent.valueDepth = 0;
}

void YamlTally::anchorValue(std::string_view name, std::size_t offset)
{
    m_open.back().valueAnchor = {name, offset, m_seen};
    m_anchored[name] = {offset};
}

void YamlTally::anchorKey(std::string_view name, std::size_t offset)
{
    spend(TreeSize(), offset);
    m_anchored[name] = {offset};
}

void YamlTally::alias(std::string_view name, std::size_t offset)
{
    const auto found = m_anchored.find(name);
    const TreeSize size = found == m_anchored.end() ? TreeSize() : found->second.size;
    spend(size, offset);
    if (m_open.size() - 1 + size.depth > m_limits.nesting)
        throw Excess{offset, m_limits.tooDeep()};
    m_seen.nodes += size.nodes - 1;
    m_seen.bytes += size.bytes;
    m_open.back().valueDepth = size.depth;
}

void YamlTally::spend(const TreeSize& size, std::size_t offset)
{
    if (!m_limits.allowsAdding(size, m_copied))
        throw Excess{offset, m_limits.tooManyCopies()};
}

} // namespace waywright
