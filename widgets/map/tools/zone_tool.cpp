#include "widgets/map/tools/zone_tool.h"

#include "core/base/named.h"
#include "core/base/text.h"
#include "core/voxel/sculpting/floods.h"
#include "widgets/document/document.h"
#include "widgets/map/entity_overlay.h"
#include "widgets/map/planet/globe_drags.h"
#include "widgets/map/side/side_drags.h"

namespace waywright {
namespace {

class ZoneDrag final : public Drag {
public:
    ZoneDrag(Document& document, const glm::ivec3& first)
        : m_document(document), m_first(first), m_box(boxTo(first))
    {
    }

    void move(const ToolInput& input) override
    {
        m_box = input.ground ? boxTo(cellAt(*input.ground)) : m_box;
    }
    void draw(Overlay& overlay) const override
    {
        outlineBox(overlay, m_box.min, m_box.max, glm::vec4(1));
        labelSize(m_box, overlay);
    }

    void finish() override { addZone(m_document, m_box); }

private:
    [[nodiscard]] CellBox boxTo(const glm::ivec3& last) const
    {
        const CellBox feet = groundBetween(m_document.level()->voxels, m_first, last);
        return {feet.min, feet.max + glm::ivec3(0, 2, 0)};
    }

    Document& m_document;
    glm::ivec3 m_first;
    CellBox m_box;
};

} // namespace

void addZone(Document& document, const CellBox& box)
{
    document.editLevel("Add Zone", [&](Level& level) {
        level.zones.push_back({unusedName("zone", namesOf(level.zones)), box});
        document.select({Subject::Kind::Zone, level.name, level.zones.back().name});
    });
}

std::unique_ptr<Drag> ZoneTool::press(const ToolInput& input)
{
    if (m_document.showsSideView())
        return drawZoneInSideView(m_document, input);
    if (input.ground && m_document.showsPlanet())
        return drawZoneOnGlobe(m_document, input);
    return input.ground ? std::make_unique<ZoneDrag>(m_document, cellAt(*input.ground)) : nullptr;
}

} // namespace waywright
