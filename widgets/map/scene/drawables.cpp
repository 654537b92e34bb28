#include "widgets/map/scene/drawables.h"

namespace waywright {

void Overlay::dropAbove(double height)
{
    // Marks lie a little over their ground, and labels hang over heads.
    constexpr double lift = 0.3;
    constexpr double head = 2.1;
    for (std::vector<Instance>* instances : {&tiles, &boxes, &solids, &figures, &pins})
        std::erase_if(*instances, [&](const Instance& each) { return each.position.y > height + lift; });
    std::erase_if(lines, [&](const Line& line) { return std::min(line.from.y, line.to.y) > height + lift; });
    std::erase_if(faces, [&](const Face& face) {
        return std::min({face.a.y, face.b.y, face.c.y}) > height + lift;
    });
    std::erase_if(labels, [&](const Label& label) {
        return label.foot ? label.foot->y > height + lift : label.anchor.y > height + head;
    });
}

void Overlay::add(const Overlay& other)
{
    for (const auto instances : {&Overlay::tiles, &Overlay::boxes, &Overlay::solids, &Overlay::figures,
                                 &Overlay::pins, &Overlay::roofs, &Overlay::trees})
        std::ranges::copy(other.*instances, std::back_inserter(this->*instances));
    std::ranges::copy(other.faces, std::back_inserter(faces));
    std::ranges::copy(other.lines, std::back_inserter(lines));
    std::ranges::copy(other.labels, std::back_inserter(labels));
}

void Overlay::scale(double factor)
{
    if (factor == 1)
        return;
    const auto times = static_cast<float>(factor);
    for (std::vector<Instance>* instances : {&tiles, &boxes, &solids, &figures, &pins, &roofs, &trees}) {
        for (Instance& instance : *instances) {
            instance.position *= times;
            instance.scale *= times;
        }
    }
    for (Face& face : faces)
        face = {face.a * times, face.b * times, face.c * times, face.color};
    for (Line& line : lines)
        line = {line.from * times, line.to * times, line.color, line.width};
    for (Label& label : labels)
        label.anchor *= factor;
}

} // namespace waywright
