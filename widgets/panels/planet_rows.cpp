#include "widgets/panels/planet_rows.h"

#include "core/base/text.h"
#include "core/navigation/planet/planet.h"

#include <QInputDialog>

#include <numbers>

namespace waywright {

namespace {

void askAndResizePlanet(const Page& page)
{
    const double sea = page.document.level()->planet->seaLevel();
    bool isChosen = false;
    const double radius = QInputDialog::getDouble(&page.form, "Resize the Planet",
                                                  "The radius at sea level. An NPC is about 2 tall.\nAll "
                                                  "that stands on it keeps its size and its degrees.",
                                                  sea, 1, std::max(1e7, sea), 2, &isChosen);
    if (!isChosen || !page.document.showsPlanet())
        return;
    page.document.editPlanetInBackground("Resize Planet", [radius](const Planet& was) {
        return Planet(was.globe().rescaled([&](const glm::dvec3&) { return radius / was.seaLevel(); }),
                      radius);
    });
}

} // namespace

void presentPlanetRows(const Page& page)
{
    const Planet& planet = *page.document.level()->planet;
    const double sea = planet.seaLevel();
    Form& form = page.form;
    form.number("Sea level", sea,
                {std::min(planet.lowest() * 0.99, sea), std::max(planet.highest(), sea), 0.1},
                [page](double level) {
                    page.document.editPlanetInBackground("Change Sea Level", [level](const Planet& was) {
                        return Planet(was.globe(), level);
                    });
                });
    form.explain("The sea's distance from the centre. Lengths and costs are measured there.");
    form.readOnly("Ground", qt(formatRounded(planet.lowest()) + " to " + formatRounded(planet.highest())));
    form.explain("The least and the greatest distance from the centre.");
    form.readOnly("Faces", QString("%L1").arg(planet.globe().faceCount()));
    form.readOnly("Land masses", QString("%L1").arg(planet.landMassCount()));
    form.explain("Continents and islands. The Navmesh panel counts those that an agent finds.");
    form.link("Resize the planet…", [page] { askAndResizePlanet(page); });
    form.link("Generate the land again…", [page] { Q_EMIT page.document.newLandWanted(); });
}

void presentCircleRows(const Page& page, const Zone& zone)
{
    const auto edit = editorOf(page, &Level::zones);
    const double wholePlanet = std::numbers::pi * page.document.level()->planet->seaLevel();
    page.form.degrees("Centre", zone.centre, set(edit, "Zone", &Zone::centre));
    page.form.number("Radius", zone.radius, {Structure::smallest, std::max(wholePlanet, zone.radius)},
                     set(edit, "Zone", &Zone::radius));
    page.form.explain("Measured along the ground, at sea level.");
}

} // namespace waywright
