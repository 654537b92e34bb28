#pragma once

#include "widgets/map/scene/camera.h"
#include "widgets/map/scene/drawables.h"

#include <QFont>
#include <QRect>

class QPainter;

namespace waywright {

/// Places each label on the screen where it covers no other, and no figure. One with no such place is left
/// out.
class LabelPainter {
public:
    LabelPainter(const Camera& camera, const QFont& font);

    /// Before any are added.
    void keepOffFiguresOf(const std::vector<Label>& labels);
    void add(const std::vector<Label>& labels);

    [[nodiscard]] bool isEmpty() const { return m_placed.empty(); }
    void paint(QPainter& painter) const;

private:
    [[nodiscard]] QSize sizeOf(const Label& label) const;

    const Camera& m_camera;
    std::vector<QRect> m_figures;
    QFont m_font;
    QFont m_boldFont;
    std::vector<std::pair<QRect, Label>> m_placed;
};

} // namespace waywright
