#include "widgets/map/marks.h"

namespace waywright {

QColor colorAlong(std::span<const glm::vec3> stops, double share)
{
    const float place =
        static_cast<float>(std::clamp(share, 0.0, 1.0)) * static_cast<float>(stops.size() - 1);
    const auto below = std::min(static_cast<std::size_t>(place), stops.size() - 2);
    const glm::vec3 color = glm::mix(stops[below], stops[below + 1], place - static_cast<float>(below));
    return QColor::fromRgbF(color.x, color.y, color.z);
}

QColor colorOfAlertness(double share)
{
    constexpr std::array<glm::vec3, 3> stops{{{1.0, 0.945, 0.66}, {1.0, 0.62, 0.15}, {1.0, 0.2, 0.2}}};
    return colorAlong(stops, share);
}

void drawDot(Overlay& overlay, const glm::dvec3& point, const QColor& color, float size)
{
    overlay.lines.push_back({point, point, rgba(dotBorderColor), size + 2});
    overlay.lines.push_back({point, point, rgba(color), size});
}

void drawPolyline(Overlay& overlay, std::span<const glm::dvec3> points, const glm::vec4& color, float width)
{
    for (std::size_t end = 1; end < points.size(); ++end)
        overlay.lines.push_back({points[end - 1], points[end], color, width});
}

void drawPolyline(Overlay& overlay, std::span<const glm::dvec2> points, const glm::vec4& color, float width)
{
    for (std::size_t end = 1; end < points.size(); ++end)
        overlay.lines.push_back({{points[end - 1], 0}, {points[end], 0}, color, width});
}

void drawLoop(Overlay& overlay, std::span<const glm::dvec2> points, const glm::vec4& color, float width)
{
    drawPolyline(overlay, points, color, width);
    if (points.size() > 2)
        overlay.lines.push_back({{points.back(), 0}, {points.front(), 0}, color, width});
}

void fillRectangle(Overlay& overlay, const glm::dvec2& low, const glm::dvec2& high, const glm::vec4& color)
{
    overlay.faces.push_back({{low, 0}, {high.x, low.y, 0}, {high, 0}, color});
    overlay.faces.push_back({{low, 0}, {high, 0}, {low.x, high.y, 0}, color});
}

} // namespace waywright
