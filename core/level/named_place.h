#pragma once

#include "core/base/data.h"
#include "core/base/result.h"

#include <glm/vec3.hpp>

#include <algorithm>
#include <array>
#include <optional>

namespace waywright {

/// A spot that behaviors name or occupy, such as a seat.
struct NamedPlace {
    static constexpr int largestCapacity = 1000;
    /// How far from it an occupant may stand, if it lies in a prop or a building.
    static constexpr std::array reachesBeside{0.5, 1.0, 1.5, 2.0, 3.0};

    std::string name;
    glm::dvec3 at{0};
    std::optional<double> facing; ///< The heading to which an occupant turns.
    std::vector<std::string> tags;
    int capacity = 1;
    Data properties;
    Origin origin;

    /// Any place has the empty tag.
    [[nodiscard]] bool hasTag(std::string_view tag) const
    {
        return tag.empty() || std::ranges::count(tags, tag) > 0;
    }
    bool operator==(const NamedPlace&) const = default;
};

} // namespace waywright
