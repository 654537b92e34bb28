#pragma once

#include "core/worlds/planet/navigation/structure_shapes.h"
#include "widgets/map/scene/drawables.h"

#include <memory>
#include <span>

namespace waywright {

class Document;
class RunController;

/// Those of the planet that is shown; during a run, as that has them.
std::shared_ptr<const std::vector<Structure>> structuresShown(const Document& document,
                                                              const RunController& runs);

Overlay drawStructures(std::span<const Structure> structures, const Planet& planet);

/// Its outline on the ground, or its line, and the edges of a building's or a tree's box.
void outlineStructure(Overlay& overlay, const Structure& structure, const Planet& planet,
                      const QColor& color);

/// The nearest that a ray meets before the surface, or else the road within `slack` of where it meets that.
const Structure* pickStructure(std::span<const Structure> structures, const Planet& planet, const Ray& ray,
                               double slack);

} // namespace waywright
