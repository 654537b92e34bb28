#pragma once

#include "core/level/level.h"
#include "widgets/map/scene/drawables.h"

namespace waywright {

struct Scenery;

void outlineProp(Overlay& overlay, const Prop& prop, const glm::vec4& color, float width);
void drawProp(Overlay& overlay, const Prop& prop, bool isOpen, bool isSelected);

/// The level's props. With the `scenery` of a run, its doors are as that has them.
void drawProps(Overlay& overlay, const Level& level, const Scenery* scenery, std::string_view selected);

/// The nearest that a ray meets within `farthest`, of those that begin under `ceiling`; or null.
const Prop* pickProp(std::span<const Prop> props, const Ray& ray, double farthest, double ceiling = HUGE_VAL);

} // namespace waywright
