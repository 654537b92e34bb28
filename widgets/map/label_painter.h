#pragma once

#include "widgets/map/scene/camera.h"
#include "widgets/map/scene/drawables.h"

#include <QFont>
#include <QRect>

class QPainter;

namespace waywright {

/// Places labels on the screen, moving each up until it covers no other.
class LabelPainter {
public:
    LabelPainter(const Camera& camera, const QFont& font);

    void add(const std::vector<Label>& labels);

    [[nodiscard]] bool isEmpty() const { return m_placed.empty(); }
    void paint(QPainter& painter) const;

private:
    const Camera& m_camera;
    QFont m_font;
    QFont m_boldFont;
    std::vector<std::pair<QRect, Label>> m_placed;
};

} // namespace waywright
