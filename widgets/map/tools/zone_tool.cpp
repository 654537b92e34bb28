#include "widgets/map/tools/zone_tool.h"

#include "core/base/named.h"
#include "core/base/text.h"
#include "widgets/document/document.h"
#include "widgets/map/surface.h"

namespace waywright {
void addZone(Document& document, const CellBox& box)
{
    document.editLevel("Add Zone", [&](Level& level) {
        level.zones.push_back({unusedName("zone", namesOf(level.zones)), box});
        document.select({Subject::Kind::Zone, level.name, level.zones.back().name});
    });
}

std::unique_ptr<Drag> ZoneTool::press(const ToolInput& input)
{
    return input.surface->dragZone(m_document, input);
}

} // namespace waywright
