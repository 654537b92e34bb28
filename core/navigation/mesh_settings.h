#pragma once

#include <array>
#include <string_view>

namespace waywright {

struct MeshSettings {
    enum class Fill { Triangles, Rectangles };
    static constexpr std::array<std::string_view, 2> fillNames{"triangles", "rectangles"};
    static constexpr double highestTolerance = 4;

    Fill fill = Fill::Triangles;
    double tolerance = 0; ///< How far an edge may move away from an obstacle: 0 to `highestTolerance`.

    bool operator==(const MeshSettings&) const = default;
};

} // namespace waywright
