#include "widgets/worlds/planet/world_map.h"

namespace waywright {

namespace {

constexpr QSize worldMapSize{400, 200};

QImage worldMapOf(const Planet& planet)
{
    const double relief = std::max(planet.highest() - planet.lowest(), planet.highest() / 100);
    QImage picture(worldMapSize, QImage::Format_RGB32);
    for (int y = 0; y < picture.height(); ++y) {
        for (int x = 0; x < picture.width(); ++x) {
            const glm::dvec2 place{90 - 180 * (y + 0.5) / picture.height(),
                                   360 * (x + 0.5) / picture.width() - 180};
            const double share =
                std::clamp(planet.groundAt(directionAt(place)).elevation / relief, -1.0, 1.0);
            const QColor color(share > 0 ? 0x5f9048 : 0x3f86b8);
            picture.setPixelColor(x, y, color.lighter(static_cast<int>(100 + 70 * share)));
        }
    }
    return picture;
}

} // namespace

WorldMap::WorldMap(JobList& jobs) : m_job(jobs)
{
    setObjectName("worldMap");
    setFixedSize(worldMapSize);
    setToolTip("The whole planet, with north at the top and longitude 0 in the middle");
}

void WorldMap::draw(std::function<Planet()> make)
{
    if (m_job.isBusy()) {
        m_waiting = std::move(make);
        return;
    }
    m_job.start(
        "Drawing a map", [make](Progress&) { return worldMapOf(make()); },
        [this](const QImage& picture) {
            setPixmap(QPixmap::fromImage(picture));
            if (m_waiting)
                draw(std::exchange(m_waiting, {}));
        });
}

} // namespace waywright
