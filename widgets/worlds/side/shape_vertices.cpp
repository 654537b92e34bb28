#include "widgets/worlds/side/shape_vertices.h"

namespace waywright {

int vertexCountIn(const SideShape& shape)
{
    std::size_t count = 0;
    for (const Ring& ring : shape.rings)
        count += ring.size();
    return static_cast<int>(count);
}

VertexPlace placeOfVertex(const SideShape& shape, int index)
{
    VertexPlace place{0, static_cast<std::size_t>(index)};
    while (place.point >= shape.rings[place.ring].size())
        place.point -= shape.rings[place.ring++].size();
    return place;
}

int eraseVertex(SideShape& shape, int index)
{
    const VertexPlace place = placeOfVertex(shape, index);
    Ring& ring = shape.rings[place.ring];
    if (place.ring > 0 && ring.size() <= 3) {
        shape.rings.erase(shape.rings.begin() + static_cast<std::ptrdiff_t>(place.ring));
        return -1;
    }
    ring.erase(ring.begin() + static_cast<std::ptrdiff_t>(place.point));
    return place.point > 0 ? index - 1 : index;
}

} // namespace waywright
