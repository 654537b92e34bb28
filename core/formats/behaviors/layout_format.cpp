#include "core/formats/behaviors/layout_format.h"

#include "core/storage/fields/value_format.h"

#include <glm/common.hpp>

namespace waywright {
namespace {

glm::ivec2 readGraphPoint(const Field& at)
{
    constexpr double farthest = 1e7;
    const std::vector<Field> parts = at.items();
    if (parts.size() != 2)
        at.fail("a node's place is two numbers, as in [x, y]");
    return glm::round(
        glm::dvec2(parts[0].number(0, -farthest, farthest), parts[1].number(0, -farthest, farthest)));
}

Data writeGraphPoint(const glm::ivec2& at)
{
    return Data::flowList().append(Data::ofNumber(at.x)).append(Data::ofNumber(at.y));
}

NodeLook readNodeLook(const Field& entry)
{
    if (entry.data().kind == Data::Kind::List)
        return {readGraphPoint(entry)};
    entry.allowKeys({"at", "color", "collapsed", "note", "edges"});
    NodeLook look{readGraphPoint(entry.required("at"))};
    if (entry.has("color"))
        look.color = readColor(entry.required("color"), 0);
    look.isCollapsed = entry["collapsed"].boolean();
    look.note = entry["note"].text();
    for (const Field& edge : entry["edges"].entries()) {
        edge.allowKeys({"label", "bend"});
        look.edges[edge.key()] = {edge["label"].text(), edge.has("bend")
                                                            ? std::optional(readGraphPoint(edge["bend"]))
                                                            : std::nullopt};
    }
    return look;
}

} // namespace

Layout readLayout(const Field& map)
{
    Layout layout;
    for (const Field& entry : map.entries())
        layout[entry.key()] = readNodeLook(entry);
    return layout;
}

Data writeLayout(const Layout& layout)
{
    // A line that never changes stands between any two places, so that git merges moves of neighbours.
    Data map = Data::map();
    for (const auto& [path, look] : layout) {
        Data entry = Data::map().add("at", writeGraphPoint(look.at));
        if (look.color)
            entry.add("color", writeColor(*look.color));
        if (look.isCollapsed)
            entry.add("collapsed", Data::ofBoolean(true));
        Data edges = Data::map();
        for (const auto& [target, edge] : look.edges) {
            Data own = Data::flowMap().addUnlessEmpty("label", Data::ofText(edge.label));
            edges.add(target, edge.bend ? own.add("bend", writeGraphPoint(*edge.bend)) : own);
        }
        map.add(
            path,
            entry.addUnlessEmpty("note", Data::ofText(look.note)).addUnlessEmpty("edges", std::move(edges)));
    }
    return map;
}

} // namespace waywright
