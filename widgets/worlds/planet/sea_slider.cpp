#include "widgets/worlds/planet/sea_slider.h"

#include "core/base/text.h"
#include "core/worlds/planet/navigation/planet.h"
#include "widgets/document/document.h"
#include "widgets/theme/theme.h"
#include "widgets/worlds/planet/shown_planet.h"

#include <QHBoxLayout>
#include <QLabel>
#include <QSlider>

namespace waywright {

SeaSlider::SeaSlider(Document& document)
    : m_document(document), m_slider(new QSlider(Qt::Horizontal)), m_value(makeLabel({}, ""))
{
    m_slider->setObjectName("seaSlider");
    m_slider->setFocusPolicy(Qt::TabFocus);
    m_slider->setMinimumWidth(70);
    m_slider->setMaximumWidth(260);
    m_value->setMinimumWidth(fontMetrics().horizontalAdvance("888.88"));
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);

    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(10, 0, 4, 0);
    layout->addWidget(makeLabel("Sea level", "quiet"));
    layout->addWidget(m_slider, 1);
    layout->addWidget(m_value);
    layout->addStretch();

    connect(m_slider, &QSlider::sliderPressed, this, [this] { m_gesture = m_document.newGesture(); });
    connect(m_slider, &QSlider::valueChanged, this, &SeaSlider::apply);
    connect(&document, &Document::terrainChanged, this, &SeaSlider::present);
}

void SeaSlider::present()
{
    if (!showsPlanet(m_document))
        return;
    const Planet& planet = *planetIn(*m_document.level());
    m_value->setText(qt(formatRounded(planet.seaLevel(), 4)));
    if (m_slider->isSliderDown())
        return;
    const double low = std::min(planet.lowest() * 0.995, planet.seaLevel());
    const double high = std::max(planet.highest(), planet.seaLevel());
    m_step = std::pow(10, std::floor(std::log10(high - low)) - 2);
    const QSignalBlocker isNotMoved(m_slider);
    m_slider->setRange(std::max(static_cast<int>(std::floor(low / m_step)), 1),
                       static_cast<int>(std::ceil(high / m_step)));
    m_slider->setPageStep(std::max((m_slider->maximum() - m_slider->minimum()) / 40, 1));
    m_slider->setValue(static_cast<int>(std::lround(planet.seaLevel() / m_step)));
}

void SeaSlider::apply(int steps)
{
    if (!showsPlanet(m_document))
        return;
    // Dividing by a whole number gives 100.1 where multiplying would give 100.10000000000001.
    const double seaLevel = m_step < 1 ? steps / std::round(1 / m_step) : steps * m_step;
    m_document.editLevel({"Change Sea Level", m_slider->isSliderDown() ? m_gesture : 0}, [&](Level& level) {
        level.ground = planetGround(SharedPlanet(Planet(planetIn(level)->globe(), seaLevel)));
    });
}

} // namespace waywright
