#include "widgets/map/scene/drawables.h"

namespace waywright {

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
