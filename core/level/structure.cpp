#include "core/level/structure.h"

#include "core/base/text.h"

#include <cmath>
#include <fmt/core.h>

namespace waywright {

Structure Structure::ofKind(Kind kind)
{
    switch (kind) {
    case Kind::Tree: return {.kind = kind, .width = 1.6, .height = 3.2, .color = 0x3f7a45};
    case Kind::Wall: return {.kind = kind, .width = 0.6, .height = 2.5, .color = 0x9a968e};
    case Kind::Road: return {.kind = kind, .width = 1, .color = 0xc9b183};
    default: return {.kind = kind, .color = 0xd9c7a3};
    }
}

std::optional<std::string> faultInShapeOf(const Structure& structure)
{
    if (structure.points.empty() || (!structure.isLine() && structure.points.size() > 1))
        return structure.isLine() ? "it has no points" : "it needs just one place";
    for (const glm::dvec2& point : structure.points) {
        if (!(std::abs(point.x) <= 90 && std::isfinite(point.y)))
            return fmt::format("{}, {} is no place, as a latitude is from -90 to 90", formatNumber(point.x),
                               formatNumber(point.y));
    }
    for (const auto& [name, size] :
         {std::pair("length", structure.length), {"width", structure.width}, {"height", structure.height}}) {
        if (!(size >= Structure::smallest && size <= Structure::largest))
            return fmt::format("its {} is {}, and must be from {} to {}", name, formatNumber(size),
                               formatNumber(Structure::smallest), formatNumber(Structure::largest));
    }
    if (structure.kind == Structure::Kind::Road &&
        !(structure.cost >= Structure::lowestCost && structure.cost <= 1))
        return fmt::format("its cost is {}, and must be from {} to 1", formatNumber(structure.cost),
                           formatNumber(Structure::lowestCost));
    if (!std::isfinite(structure.facing))
        return "its facing is not a number";
    return std::nullopt;
}

} // namespace waywright
