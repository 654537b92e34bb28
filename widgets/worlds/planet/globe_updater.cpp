#include "widgets/worlds/planet/globe_updater.h"

#include "core/worlds/planet/navigation/planet_navigator.h"
#include "widgets/map/scene/scene.h"
#include "widgets/navmesh/mesh_session.h"
#include "widgets/timeline/run_controller.h"
#include "widgets/worlds/planet/globe_meshing.h"
#include "widgets/worlds/planet/shown_planet.h"
#include "widgets/worlds/planet/structure_art.h"

namespace waywright {

GlobeUpdater::GlobeUpdater(Document& document, const RunController& runs, const MeshSession& mesh,
                           Scene& scene)
    : m_document(document), m_runs(runs), m_mesh(mesh), m_scene(scene), m_drawing(document.jobs()),
      m_surveying(document.jobs())
{
    connect(&document, &Document::levelSwitched, this, [this] {
        m_drawing.abandon();
        m_shown = {};
        m_tints.reset();
        m_scene.setGlobe({});
        m_scene.setOverlay(Scene::Layer::Structures, {});
        m_scene.setOverlay(Scene::Layer::Shores, {});
    });
    const auto followAgent = [this] {
        if (m_mesh.agent().radius != m_surveyedRadius)
            survey();
    };
    connect(&document, &Document::navigationChanged, this, &GlobeUpdater::survey);
    connect(&document, &Document::terrainChanged, this, &GlobeUpdater::redraw);
    connect(&document, &Document::projectChanged, this, &GlobeUpdater::redraw);
    connect(&document, &Document::projectChanged, this, followAgent);
    connect(&mesh, &MeshSession::changed, this, followAgent);
    connect(&runs, &RunController::changed, this, &GlobeUpdater::redraw);
}

void GlobeUpdater::showLandMasses(bool isShown)
{
    m_showsLandMasses = isShown;
    m_tints.reset();
    survey();
    redraw();
}

void GlobeUpdater::showShores(bool isShown)
{
    m_showsShores = isShown;
    m_scene.setOverlay(Scene::Layer::Shores, {});
    survey();
}

// During a stroke, edits come faster than meshes. Each job runs to its end and the next catches up.
void GlobeUpdater::redraw()
{
    if (m_drawing.isBusy() || !showsPlanet(m_document))
        return;
    const Content wanted{planetIn(*m_document.level()), structuresShown(m_document, m_runs), m_tints};
    const bool isNewGround = wanted.planet.get() != m_shown.planet.get();
    const bool needsMesh = isNewGround || wanted.tints != m_shown.tints;
    const bool needsStructures =
        isNewGround || (wanted.structures != m_shown.structures && *wanted.structures != *m_shown.structures);
    const SharedPlanet drawn = wanted.tints == m_shown.tints ? m_shown.planet : SharedPlanet();
    m_shown = wanted;
    if (!needsMesh && !needsStructures)
        return;
    struct Drawing {
        std::optional<GlobeMesh> mesh;
        std::optional<Overlay> structures;
    };
    m_drawing.start(
        "Meshing",
        [wanted, drawn, needsMesh, needsStructures](Progress&) {
            Drawing drawing;
            if (needsMesh)
                drawing.mesh = meshOfGlobe(
                    *wanted.planet, wanted.tints ? *wanted.tints : std::span<const Bytes4>(), drawn.get());
            if (needsStructures)
                drawing.structures = drawStructures(*wanted.structures, *wanted.planet);
            return drawing;
        },
        [this](const Drawing& drawing) {
            if (drawing.mesh)
                m_scene.setGlobe(*drawing.mesh);
            if (drawing.structures)
                m_scene.setOverlay(Scene::Layer::Structures, *drawing.structures);
            redraw();
        });
}

void GlobeUpdater::survey()
{
    m_surveying.abandon();
    m_surveyedRadius = m_mesh.agent().radius;
    if (!showsPlanet(m_document) || (!m_showsLandMasses && !m_showsShores))
        return;
    struct Survey {
        std::shared_ptr<const std::vector<Bytes4>> tints;
        Overlay shores;
    };
    m_surveying.start(
        "Finding the shores",
        [navigator = planetNavigatorFor(*m_document.level(), m_mesh.agent(), *m_document.navigators()),
         wantsTints = m_showsLandMasses, wantsShores = m_showsShores](Progress& progress) {
            const auto land = navigator->mesh(&progress);
            return Survey{land && wantsTints ? std::make_shared<std::vector<Bytes4>>(tintsOfLandMasses(*land))
                                             : nullptr,
                          land && wantsShores ? drawShores(*land) : Overlay()};
        },
        [this](const Survey& found) {
            m_tints = found.tints;
            m_scene.setOverlay(Scene::Layer::Shores, found.shores);
            redraw();
        });
}

} // namespace waywright
