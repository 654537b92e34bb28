#pragma once

#include "core/formats/yaml/yaml_limits.h"

#include <optional>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace waywright {

/// Adds up a document's depth and copies as its parts go by, and throws the first `Excess`.
class YamlTally {
public:
    struct Excess {
        std::size_t offset;
        std::string message;
    };

    explicit YamlTally(const YamlLimits& limits) : m_limits(limits), m_open(1) {}

    void open(std::size_t offset);
    void close();
    void startEntry();
    void endValue();
    void addText(std::size_t bytes) { m_seen.bytes += bytes; }

    void anchorValue(std::string_view name, std::size_t offset);
    void anchorKey(std::string_view name, std::size_t offset);
    void alias(std::string_view name, std::size_t offset);

private:
    struct Anchor {
        std::string_view name;
        std::size_t offset = 0;
        TreeSize seenBefore;
    };

    struct Anchored {
        std::size_t offset = 0; ///< Tells it from an earlier anchor of the same name.
        TreeSize size;
    };

    struct Collection {
        std::optional<Anchor> valueAnchor;
        std::size_t valueDepth = 0;
        std::size_t deepestValue = 0;
    };

    void spend(const TreeSize& size, std::size_t offset);

    YamlLimits m_limits;
    std::vector<Collection> m_open; ///< The first is the document.
    std::unordered_map<std::string_view, Anchored> m_anchored;
    TreeSize m_seen;
    TreeSize m_copied;
};

} // namespace waywright
