#pragma once

#include "widgets/map/scene/scene.h"

#include <QObject>

class QPainter;

namespace waywright {

class Document;
class MeshSession;
class RunController;
class SearchSession;
class ToolBox;

struct MapParts {
    Document& document;
    RunController& runs;
    SearchSession& search;
    MeshSession& mesh;
    Scene& scene;
    ToolBox& tools;
};

/// What one kind of level adds to a map: its tools, and what it keeps drawn. It lives as long as the map, and
/// shows nothing while a level of another kind is shown.
class MapExtension : public QObject {
    Q_OBJECT

public:
    using Show = std::function<void(Scene::Layer, const Overlay&)>;

    /// Shows those of its layers that have changed.
    virtual void redraw(const Camera& /*camera*/, bool /*hasCameraMoved*/, const Show& /*show*/) {}

    /// Whether it has anything to `paint` over the map, under the labels.
    [[nodiscard]] virtual bool paints() const { return false; }

    virtual void paint(QPainter& /*painter*/, const Camera& /*camera*/, const QSize& /*size*/) const {}

Q_SIGNALS:
    void changed();
};

/// Each kind gives its own in `widgets/worlds`.
std::vector<std::unique_ptr<MapExtension>> makeMapExtensions(const MapParts& parts);

} // namespace waywright
