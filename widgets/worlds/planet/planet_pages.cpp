#include "widgets/worlds/planet/planet_pages.h"

#include "core/base/text.h"
#include "core/worlds/planet/navigation/land_mesh.h"
#include "core/worlds/planet/navigation/planet.h"
#include "widgets/document/subjects.h"
#include "widgets/navmesh/mesh_session.h"
#include "widgets/worlds/planet/planet_dialog.h"
#include "widgets/worlds/planet/shown_planet.h"

#include <QInputDialog>

#include <numbers>

namespace waywright {

namespace {

void askAndResizePlanet(const Page& page)
{
    const double sea = planetIn(*page.document.level())->seaLevel();
    bool isChosen = false;
    const double radius = QInputDialog::getDouble(&page.form, "Resize the Planet",
                                                  "The radius at sea level. An NPC is about 2 tall.\nAll "
                                                  "that stands on it keeps its size and its degrees.",
                                                  sea, 1, std::max(1e7, sea), 2, &isChosen);
    if (!isChosen || !showsPlanet(page.document))
        return;
    editPlanetInBackground(page.document, "Resize Planet", [radius](const Planet& was) {
        return Planet(was.globe().rescaled([&](const glm::dvec3&) { return radius / was.seaLevel(); }),
                      radius);
    });
}

/// The settings that were last used in this window.
PlanetSettings lastSettingsOf(const Document& document)
{
    return document.property("planetSettings").value<PlanetSettings>();
}

std::optional<PlanetChoice> askAndRemember(const PlanetRequest& request, Document& document, QWidget* parent)
{
    auto choice = askForPlanet(request, document.jobs(), parent);
    if (choice)
        document.setProperty("planetSettings", QVariant::fromValue(choice->settings));
    return choice;
}

void askAndRegeneratePlanet(const Page& page)
{
    const SharedPlanet before = planetIn(*page.document.level());
    const auto choice =
        askAndRemember({"Generate the Land Again",
                        "The land is replaced. All that stands on it keeps its latitude and longitude.",
                        {{},
                         {lastSettingsOf(page.document).seed + 1, splitsNearest(before->globe().faceCount()),
                          before->seaLevel()}}},
                       page.document, page.form.window());
    if (choice && showsPlanet(page.document))
        editPlanetInBackground(page.document, "Generate Land", [settings = choice->settings](const Planet&) {
            return generatePlanet(settings);
        });
}

void presentPlanetRows(const Page& page)
{
    const Planet& planet = *planetIn(*page.document.level());
    const double sea = planet.seaLevel();
    Form& form = page.form;
    form.number("Sea level", sea,
                {std::min(planet.lowest() * 0.99, sea), std::max(planet.highest(), sea), 0.1},
                [page](double level) {
                    editPlanetInBackground(page.document, "Change Sea Level",
                                           [level](const Planet& was) { return Planet(was.globe(), level); });
                });
    form.explain("The sea's distance from the centre. Lengths and costs are measured there.");
    form.readOnly("Ground", qt(formatRounded(planet.lowest()) + " to " + formatRounded(planet.highest())));
    form.explain("The least and the greatest distance from the centre.");
    form.readOnly("Faces", QString("%L1").arg(planet.globe().faceCount()));
    form.readOnly("Land masses", QString("%L1").arg(planet.landMassCount()));
    form.explain("Continents and islands. The Navmesh panel counts those that an agent finds.");
    form.link("Resize the planet…", [page] { askAndResizePlanet(page); });
    form.link("Generate the land again…", [page] { askAndRegeneratePlanet(page); });
}

void presentCircleRows(const Page& page, const Zone& zone)
{
    const auto edit = editorOf(page, &Level::zones);
    const double wholePlanet = std::numbers::pi * planetIn(*page.document.level())->seaLevel();
    page.form.degrees("Centre", zone.centre, set(edit, "Zone", &Zone::centre));
    page.form.number("Radius", zone.radius, {Structure::smallest, std::max(wholePlanet, zone.radius)},
                     set(edit, "Zone", &Zone::radius));
    page.form.explain("Measured along the ground, at sea level.");
}

class PlanetPages final : public KindPages {
public:
    [[nodiscard]] QString title() const override { return "Planet"; }

    void presentGround(const Page& page) const override { presentPlanetRows(page); }

    void presentExtent(const Page& page, const Zone& zone) const override { presentCircleRows(page, zone); }

    void presentBody(const Page& page, const Agent& agent, const AgentEdit& edit) const override
    {
        Form& form = page.form;
        form.number("Radius", agent.radius, {0, Agent::largestRadius, 0.1},
                    set(edit, "Radius", &Agent::radius));
        form.explain("How far it keeps from shores and structures, measured at sea level.");
        form.number("Height", agent.height, {Agent::lowestHeight, Agent::largestReach},
                    set(edit, "Height", &Agent::height));
        form.number("Speed", agent.speed, {0, Agent::highestSpeed, 0.5, "a second"},
                    set(edit, "Speed", &Agent::speed));
        presentRates(page, agent, edit);
        form.note("On a planet it climbs any slope, and takes the cheapest way.");
    }

    void presentFacing(Form& form, double heading, const Form::Commit<double>& commit) const override
    {
        form.number("Facing", heading, {-360, 360, 15, "°"}, commit);
        form.explain("0 looks east, and 90 north.");
    }

    void presentOwnThing(const Page& page) const override { presentStructure(page); }

    [[nodiscard]] std::vector<OutlineGroup> outlineOf(const Level& level) const override
    {
        constexpr Subject::Kind kind = Subject::Kind::Structure;
        // In the order of `Structure::Kind`.
        std::vector<OutlineGroup> groups{{"Buildings", kind, "Press B, then click"},
                                         {"Trees", kind, "Press T, then drag"},
                                         {"Walls", kind, "Press E, then click"},
                                         {"Roads", kind, "Press O, then click"}};
        for (const Structure& structure : level.structures)
            groups[static_cast<std::size_t>(structure.kind)].entries.push_back(
                {{kind, level.name, structure.name}, qt(structure.name), QColor(structure.color).name()});
        for (OutlineGroup& group : groups) {
            group.isListed = isPlanet(level);
            group.foldsAbove = 0; // An empty list says how to fill it.
        }
        return groups;
    }

    void presentNavigation(Form& form, const MeshSession& session) const override
    {
        const auto land = static_cast<const PlanetNavigator*>(session.navigator())->mesh();
        const auto& graph = land->graph();
        form.note("The land, in convex pieces. White portals join them, and dark edges are shores and "
                  "structures, held back by the agent's radius.");
        if (graph.sides.empty())
            form.note(
                "This agent has nowhere to stand. Lower the sea, raise land, or make the agent smaller.");
        else
            form.note(QString("%L1 land %2, %3, %4")
                          .arg(graph.islandStarts.size())
                          .arg(graph.islandStarts.size() == 1 ? "mass" : "masses",
                               qt(counted(graph.firstEdges.size() - 1, "polygon")),
                               qt(counted(graph.corners.size(), "corner"))),
                      "plain");
    }

    [[nodiscard]] AuditWords auditWords() const override
    {
        return {"Checks random paths against the terrain and the structures",
                "in water or through a structure"};
    }

    [[nodiscard]] std::vector<ControlRow> controls() const override
    {
        return {{"On a planet"},
                {"Turn the planet", "Middle drag; from space, also right drag"},
                {"Put north up", "1, or 2 to look straight down"},
                {"Turn a building", "Shift + drag it"},
                {"Draw a wall or road", "Click point by point; Esc ends it"}};
    }

    [[nodiscard]] std::pair<QString, QString> commandsForNew() const override
    {
        return {"New Pla&net…", "New &Planet Project…"};
    }

    std::optional<LevelRecipe> askForNew(Document& document, QWidget* parent,
                                         bool isForNewProject) const override
    {
        const auto faultInLevelName = [&document](const std::string& name) {
            return faultInName({Subject::Kind::Level}, name, document);
        };
        const auto choice = askAndRemember(
            isForNewProject ? PlanetRequest{"New Planet Project",
                                            "The project starts with this planet.",
                                            {"planet", lastSettingsOf(document)},
                                            faultInFileName}
                            : PlanetRequest{"New Planet",
                                            "The planet becomes a new level.",
                                            {unusedName("planet", keysOf(document.project().levels)),
                                             lastSettingsOf(document)},
                                            faultInLevelName},
            document, parent);
        if (!choice)
            return std::nullopt;
        return LevelRecipe{"Generate " + qt(choice->name),
                           [chosen = *choice] { return starterPlanet(chosen.name, chosen.settings); },
                           "Generating the planet"};
    }
};

} // namespace

const KindPages& planetPages()
{
    static const PlanetPages pages;
    return pages;
}

} // namespace waywright
