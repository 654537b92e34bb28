#pragma once

#include "core/navigation/grid/nav_grid.h"

#include <unordered_map>

namespace waywright {

/// A space over a grid's cells, with each move's cost multiplied by the toll of the cell that it ends in.
template <typename Plain>
class TolledSpace : public Plain {
public:
    TolledSpace(const Plain& plain, const NavGrid& cells, const Toll& toll)
        : Plain(plain), m_cells(cells), m_toll(toll)
    {
    }

    template <typename Visit>
    void forEachSuccessor(NodeId node, Visit visit) const
    {
        Plain::forEachSuccessor(node, [&](NodeId next, double cost) {
            const auto [known, isNew] = m_known.try_emplace(next);
            if (isNew)
                known->second = m_toll(footOf(m_cells.cellOf(next).position));
            visit(next, cost * known->second);
        });
    }

private:
    const NavGrid& m_cells;
    const Toll& m_toll;
    mutable std::unordered_map<NodeId, double> m_known;
};

} // namespace waywright
