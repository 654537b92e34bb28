#pragma once

#include "core/geometry/box_tree.h"
#include "core/level/prop.h"

namespace waywright {

/// What a line between two places can be asked to carry.
using Blocks = bool Prop::*;

struct PropHit {
    const Prop* prop = nullptr;
    double distance = 0;
};

/// Some props, ready for rays.
class PropSet {
public:
    PropSet() = default;
    explicit PropSet(std::vector<Prop> props);
    /// Each takes up the box that is given for it, and not its own.
    PropSet(std::vector<Prop> props, std::vector<Obb> boxes);

    [[nodiscard]] const std::vector<Prop>& props() const { return m_props; }
    [[nodiscard]] const std::vector<Obb>& boxes() const { return m_boxes; }

    /// The nearest within one length of the ray. One that the ray starts in does not count: from inside a
    /// bush there is a view out.
    [[nodiscard]] std::optional<PropHit> firstHit(const Ray& ray, Blocks blocks) const;

private:
    std::vector<Prop> m_props;
    std::vector<Obb> m_boxes;
    BoxTree m_tree;
};

} // namespace waywright
