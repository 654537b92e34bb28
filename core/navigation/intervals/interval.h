#pragma once

namespace waywright {

/// The part of an edge between two rays. All four are directions from one root.
template <typename Point>
struct Interval {
    Point rightRay;
    Point leftRay;
    Point rightEnd; ///< Of the whole edge.
    Point leftEnd;
};

} // namespace waywright
