#include "widgets/worlds/side/side_grid.h"
#include "widgets/theme/theme.h"

#include <QPainter>

namespace waywright {

namespace {

/// The least of 1, 5, 10, 50 and so on that covers so many pixels.
int unitsCovering(double pixels, const Camera& camera)
{
    const double least = std::min(pixels * camera.pixelSizeAt(camera.target), 1e8);
    int units = 1;
    for (bool isFive = true; units < least; isFive = !isFive)
        units *= isFive ? 5 : 2;
    return units;
}

int unitsBetweenNumbers(const Camera& camera)
{
    return unitsCovering(48, camera);
}

glm::dvec3 halfViewOf(const Camera& camera)
{
    return {camera.viewport * camera.pixelSizeAt(camera.target) / 2.0, 0};
}

/// The multiples of `step` that are in view along an axis.
std::vector<double> marksAlong(int axis, int step, const Camera& camera)
{
    const double half = halfViewOf(camera)[axis];
    std::vector<double> marks;
    for (auto count = std::llround(std::ceil((camera.target[axis] - half) / step));
         static_cast<double>(count * step) <= camera.target[axis] + half; ++count)
        marks.push_back(static_cast<double>(count * step));
    return marks;
}

} // namespace

Overlay drawSideGrid(const Camera& camera)
{
    Overlay overlay;
    for (const int axis : {0, 1}) {
        for (const double mark : marksAlong(axis, unitsCovering(9, camera), camera)) {
            Line line{camera.target - halfViewOf(camera), camera.target + halfViewOf(camera), glm::vec4(1),
                      1};
            line.from[axis] = line.to[axis] = static_cast<float>(mark);
            line.color.a = mark == 0                                           ? 0.16F
                           : std::fmod(mark, unitsBetweenNumbers(camera)) == 0 ? 0.085F
                                                                               : 0.035F;
            overlay.lines.push_back(line);
        }
    }
    return overlay;
}

void paintRulers(QPainter& painter, const Camera& camera)
{
    QFont font = painter.font();
    font.setPixelSize(10);
    font.setBold(false);
    painter.setFont(font);
    painter.setPen(QColor(isDarkTheme() ? 0xaab2c0 : 0x27324a));
    for (const int axis : {0, 1}) {
        for (const double mark : marksAlong(axis, unitsBetweenNumbers(camera), camera)) {
            const glm::dvec2 pixel = camera.pixelOf({mark, mark, 0}).value_or(glm::dvec2(0));
            if (pixel[axis] > 26) // The corner belongs to neither.
                painter.drawText(axis == 0 ? QPointF(pixel.x + 3, 11) : QPointF(3, pixel.y - 3),
                                 QString::number(mark, 'f', 0));
        }
    }
}

} // namespace waywright
