#pragma once

#include "core/behavior/value.h"

#include <vector>

namespace waywright {

/// One named value that an event carries.
struct Datum {
    Symbol name = Symbol::Empty;
    Value value;

    bool operator==(const Datum&) const = default;
};

constexpr std::size_t mostData = 8;

struct Event {
    Symbol name = Symbol::Empty;
    EntityId sender = nobody;
    glm::dvec3 position{0};
    std::int64_t raisedAt = 0;   ///< It is seen from the tick after this one,
    std::int64_t lastSeenAt = 0; ///< until a transition takes it or this tick has passed.
    std::vector<Datum> data;

    /// A transition with a delay keeps a copy for itself, with both ticks put off. This is that one's key.
    Symbol keeper = Symbol::Empty;

    bool operator==(const Event&) const = default;
};

} // namespace waywright
