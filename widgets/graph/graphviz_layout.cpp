#include "widgets/graph/graphviz_layout.h"

#include "core/base/text.h"

#include <QRectF>
#include <graphviz/gvc.h>

#include <cmath>
#include <memory>
#include <mutex>

namespace waywright {
namespace {

constexpr double pointsInInch = 72;

/// Graphviz takes its strings as writable.
void setAttribute(void* object, std::string name, std::string value)
{
    std::string unset;
    agsafeset(object, name.data(), value.data(), unset.data());
}

/// Graphviz is told only sizes, never names, so no name can upset it.
Agnode_t* addBox(Agraph_t* graph, const QSizeF& size)
{
    Agnode_t* node = agnode(graph, std::to_string(agnnodes(graph)).data(), 1);
    setAttribute(node, "shape", "box");
    setAttribute(node, "label", "");
    setAttribute(node, "fixedsize", "true");
    setAttribute(node, "width", formatNumber(size.width() / pointsInInch));
    setAttribute(node, "height", formatNumber(size.height() / pointsInInch));
    return node;
}

} // namespace

std::vector<QPointF> layOutWithGraphviz(const std::vector<QSizeF>& boxes, const std::vector<Link>& links)
{
    // Beyond this, dot takes minutes, and it cannot be cancelled.
    constexpr std::size_t mostParts = 1500;
    constexpr std::size_t mostPartsLaidOutWithCare = 150;
    if (boxes.size() < 2 || links.empty() || boxes.size() + links.size() > mostParts)
        return layOutInRows(boxes);

    // Graphviz keeps its state in globals.
    static std::mutex turn;
    const std::scoped_lock lock(turn);
    static const std::unique_ptr<GVC_t, decltype(&gvFreeContext)> context(gvContext(), gvFreeContext);
    const std::unique_ptr<Agraph_t, decltype(&agclose)> graph(
        agopen(std::string("behavior").data(), Agdirected, nullptr), agclose);
    setAttribute(graph.get(), "nodesep", "0.55");
    setAttribute(graph.get(), "ranksep", "0.36");
    setAttribute(graph.get(), "splines", "none");
    if (boxes.size() + links.size() > mostPartsLaidOutWithCare) {
        for (const char* effort : {"nslimit", "nslimit1", "mclimit"})
            setAttribute(graph.get(), effort, "0.2");
    }
    std::vector<Agnode_t*> nodes(boxes.size());
    std::ranges::transform(boxes, nodes.begin(),
                           [&](const QSizeF& size) { return addBox(graph.get(), size); });
    for (const Link& link : links) {
        if (link.from == link.to)
            continue;
        // A label is a box halfway along. Edges run from the earlier box, so that two between a pair lie side
        // by side.
        Agnode_t* label = addBox(graph.get(), link.label);
        agedge(graph.get(), nodes[std::min(link.from, link.to)], label, nullptr, 1);
        agedge(graph.get(), label, nodes[std::max(link.from, link.to)], nullptr, 1);
    }
    if (gvLayout(context.get(), graph.get(), "dot") != 0)
        return layOutInRows(boxes);

    std::vector<QPointF> corners;
    corners.reserve(boxes.size());
    for (std::size_t i = 0; i < boxes.size(); ++i) {
        const pointf middle = ND_coord(nodes[i]);
        corners.emplace_back(middle.x - boxes[i].width() / 2,
                             GD_bb(graph.get()).UR.y - middle.y - boxes[i].height() / 2);
    }
    gvFreeLayout(context.get(), graph.get());
    return corners;
}

std::vector<QPointF> layOutInRows(const std::vector<QSizeF>& boxes)
{
    constexpr double gap = 70;
    const auto inRow = static_cast<std::size_t>(std::sqrt(static_cast<double>(boxes.size())));
    std::vector<QPointF> corners;
    QRectF row;
    for (const QSizeF& size : boxes) {
        const bool startsRow = corners.size() % inRow == 0;
        corners.push_back(startsRow ? QPointF(0, corners.empty() ? 0 : row.bottom() + gap)
                                    : row.topRight() + QPointF(gap, 0));
        row = (startsRow ? QRectF() : row) | QRectF(corners.back(), size);
    }
    return corners;
}

} // namespace waywright
