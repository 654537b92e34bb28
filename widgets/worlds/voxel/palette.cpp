#include "widgets/worlds/voxel/palette.h"

#include "widgets/theme/theme.h"

#include <QMouseEvent>
#include <QPainter>
#include <QToolTip>

namespace waywright {

Palette::Palette(std::function<void(MaterialId)> choose, std::function<void(MaterialId)> open)
    : m_choose(std::move(choose)), m_open(std::move(open))
{
    setObjectName("palette");
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    setMinimumWidth(40);
}

void Palette::present(const Materials& materials, MaterialId chosen)
{
    m_materials = materials;
    m_chosen = chosen;
    update();
}

QRect Palette::swatchAt(int index) const
{
    constexpr int mostRows = 4;
    const auto count = static_cast<int>(m_materials.size());
    int rows = 1;
    while (rows < mostRows && (count + rows - 1) / rows * (height() / rows) * 3 / 4 > width())
        ++rows;
    const int columns = std::max((count + rows - 1) / rows, 1);
    const int side = std::max(std::min(height() / rows, width() / columns), 1);
    return {index % columns * side, index / columns * (height() / rows), side, height() / rows};
}

const Material* Palette::materialAt(const QPoint& pixel) const
{
    for (int index = 0; index < std::ssize(m_materials); ++index) {
        if (swatchAt(index).contains(pixel))
            return &m_materials[index];
    }
    return nullptr;
}

bool Palette::event(QEvent* event)
{
    if (event->type() == QEvent::ToolTip) {
        const auto* help = static_cast<QHelpEvent*>(event);
        const Material* material = materialAt(help->pos());
        QToolTip::showText(help->globalPos(),
                           material != nullptr
                               ? "<b>" + qt(material->name).toHtmlEscaped() + "</b><br>Double-click to edit"
                               : "",
                           this);
        return true;
    }
    if (event->type() != QEvent::MouseButtonPress && event->type() != QEvent::MouseButtonDblClick)
        return QWidget::event(event);
    if (const Material* material = materialAt(static_cast<QMouseEvent*>(event)->position().toPoint()))
        (event->type() == QEvent::MouseButtonPress ? m_choose : m_open)(material->id);
    return true;
}

void Palette::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.setOpacity(isEnabled() ? 1 : 0.3);
    for (int index = 0; index < std::ssize(m_materials); ++index) {
        const QRect swatch = swatchAt(index);
        const bool isChosen = m_materials[index].id == m_chosen;
        if (isChosen)
            painter.fillRect(swatch, currentTheme().text);
        const int inset = isChosen && swatch.width() > 8 ? 2 : 1;
        painter.fillRect(swatch.adjusted(inset, inset, -inset, -inset), QColor(m_materials[index].color));
    }
}

} // namespace waywright
