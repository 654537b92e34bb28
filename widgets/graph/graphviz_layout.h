#pragma once

#include <QPointF>
#include <QSizeF>

#include <vector>

namespace waywright {

/// An edge between two boxes of a list, and the room that its label needs.
struct Link {
    std::size_t from;
    std::size_t to;
    QSizeF label;
};

/// The top left corner of each box, in ranks from top to bottom.
std::vector<QPointF> layOutWithGraphviz(const std::vector<QSizeF>& boxes, const std::vector<Link>& links);

/// The same, in rows, for boxes whose links are not known.
std::vector<QPointF> layOutInRows(const std::vector<QSizeF>& boxes);

} // namespace waywright
