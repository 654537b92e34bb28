#pragma once

#include "widgets/document/document.h"

namespace waywright {

class Scene;

bool hasSourceMesh(const Level* level);

/// Gives the scene the mesh that the level was imported from, read off the UI thread when it is first wanted.
class SourceMeshUpdater : public QObject {
public:
    SourceMeshUpdater(Document& document, Scene& scene);

    void setWanted(bool isWanted);

private:
    void refresh();

    Document& m_document;
    Scene& m_scene;
    bool m_isWanted = false;
    std::tuple<std::string, std::string, Data, double> m_shown; ///< All that the picture depends on.
    JobSlot m_reading;
};

} // namespace waywright
