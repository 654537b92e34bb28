#pragma once

#include "widgets/document/document.h"
#include "widgets/map/scene/drawables.h"

namespace waywright {

class MeshSession;
class RunController;
class Scene;

/// Keeps the scene's planet, its structures and its overlays in step with the level, off the UI thread.
class GlobeUpdater : public QObject {
public:
    /// The overlays are for the agent that `mesh` has.
    GlobeUpdater(Document& document, const RunController& runs, const MeshSession& mesh, Scene& scene);

    void showLandMasses(bool isShown);
    void showShores(bool isShown);

private:
    struct Content {
        SharedPlanet planet;
        std::shared_ptr<const std::vector<Structure>> structures;
        std::shared_ptr<const std::vector<Bytes4>> tints;
    };

    void redraw();
    void survey();

    Document& m_document;
    const RunController& m_runs;
    const MeshSession& m_mesh;
    Scene& m_scene;
    bool m_showsLandMasses = false;
    bool m_showsShores = false;
    double m_surveyedRadius = 0;
    std::shared_ptr<const std::vector<Bytes4>> m_tints;
    Content m_shown;
    JobSlot m_drawing;
    JobSlot m_surveying;
};

} // namespace waywright
