// The one place where the map chooses by the kind of level.

#include "widgets/document/document.h"
#include "widgets/worlds/planet/globe_surface.h"
#include "widgets/worlds/side/side_surface.h"
#include "widgets/worlds/voxel/voxel_surface.h"

namespace waywright {

std::shared_ptr<const Surface> surfaceOf(const Document& document)
{
    if (document.level() == nullptr)
        return surfaceOfVoxels(std::make_shared<Level>());
    const std::shared_ptr<const Level> level = document.project().levels.at(document.focus().level);
    if (level->isSideView)
        return surfaceOfSideView(level);
    return level->planet ? surfaceOfGlobe(level) : surfaceOfVoxels(level);
}

} // namespace waywright
