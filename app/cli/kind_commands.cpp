#include "app/cli/kind_commands.h"

#include <algorithm>

namespace waywright {

// Each is in a file of its name.
KindCommands voxelCommands();
KindCommands planetCommands();
KindCommands sideCommands();

const KindCommands& commandsFor(const Level& level)
{
    static const std::array all{voxelCommands(), planetCommands(), sideCommands()};
    return *std::ranges::find(all, level.traits().key, &KindCommands::key);
}

} // namespace waywright
