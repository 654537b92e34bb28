#include "core/formats/yaml/yaml_limits.h"

#include <fmt/core.h>

namespace waywright {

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
