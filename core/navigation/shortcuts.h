#pragma once

#include <algorithm>
#include <vector>

namespace waywright {

/// Lowers the `rest` of each link that is cheaper than walking, where others lead on from it. It is
/// Dijkstra's algorithm from the goal, as if nothing stood between them. `between` is a bound from the start
/// of one to the start of another.
template <typename Shortcut, typename Between>
void settleShortcuts(std::vector<Shortcut>& shortcuts, Between between)
{
    for (auto settled = shortcuts.begin(); settled != shortcuts.end(); ++settled) {
        std::iter_swap(settled, std::ranges::min_element(settled, shortcuts.end(), {}, &Shortcut::rest));
        for (auto other = settled + 1; other != shortcuts.end(); ++other)
            other->rest = std::min(other->rest, between(*other, *settled) + settled->rest);
    }
}

} // namespace waywright
