#pragma once

#include "core/behavior/value.h"
#include "widgets/map/scene/camera.h"
#include "widgets/viewport/tool_box.h"

namespace waywright {

class Run;

/// In a run, the height in voxels at which to slice the level, if a roof hides what is of interest: the one
/// who is followed, or what it searched for or picked.
std::optional<int> cutawayFor(const Run& run, const Document& document, ToolBox::ToolId tool,
                              const SearchSession& search, const QuerySession& query, EntityId followed);

/// The same for the play view, where what stands between the camera and the player goes too.
std::optional<int> cutawayInPlay(const Run& run, const Camera& camera);

} // namespace waywright
