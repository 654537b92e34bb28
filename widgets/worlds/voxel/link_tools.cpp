#include "widgets/worlds/voxel/link_tools.h"

#include "core/base/named.h"
#include "core/base/text.h"
#include "widgets/document/document.h"
#include "widgets/map/link_overlay.h"
#include "widgets/theme/theme.h"

namespace waywright {

/// Places the link where it is let go, unless that is still its first end.
class LinkTool::FarEndDrag final : public Drag {
public:
    FarEndDrag(LinkTool& tool, const glm::dvec3& end) : m_tool(tool), m_link(tool.linkTo(end)) {}

    void move(const ToolInput& input) override { m_link.to = input.ground.value_or(m_link.to); }
    void draw(Overlay& overlay) const override { drawLink(overlay, m_link, true); }
    void cancel() override { m_tool.escape(); }

    void finish() override
    {
        if (m_link.to == m_link.from)
            return;
        m_tool.escape();
        Document& document = m_tool.m_document;
        document.editLevel("Add " + asSentence(m_link.name), [&](Level& level) {
            m_link.name = unusedName(m_link.name, namesOf(level.links));
            level.links.push_back(m_link);
            document.select({Subject::Kind::Link, level.name, m_link.name});
        });
    }

private:
    LinkTool& m_tool;
    NavLink m_link;
};

NavLink LinkTool::linkTo(const glm::dvec3& end) const
{
    return {.name = std::string(NavLink::kindNames[m_brush.linkKind]),
            .kind = static_cast<NavLink::Kind>(m_brush.linkKind),
            .from = m_from.value_or(end),
            .to = end,
            .isTwoWay = m_brush.isLinkTwoWay};
}

QString LinkTool::hint() const
{
    return QString(m_from ? "Click where the %1 ends. Esc cancels."
                          : "Click where the %1 starts, then where it ends.")
        .arg(qt(NavLink::kindNames[m_brush.linkKind]));
}

std::unique_ptr<Drag> LinkTool::press(const ToolInput& input)
{
    if (!input.ground)
        return nullptr;
    m_from = m_from.value_or(*input.ground);
    return std::make_unique<FarEndDrag>(*this, *input.ground);
}

void LinkTool::drawPreview(const ToolInput& input, Overlay& overlay) const
{
    previewGround(input, colorOf(static_cast<NavLink::Kind>(m_brush.linkKind)), overlay);
    if (m_from)
        drawLink(overlay, linkTo(input.ground.value_or(*m_from)), true);
}

bool LinkTool::escape()
{
    return std::exchange(m_from, std::nullopt).has_value();
}

std::unique_ptr<Drag> SeedTool::press(const ToolInput& input)
{
    if (input.ground)
        m_document.editLevel("Place Seed", [&](Level& level) {
            level.seeds.push_back({unusedName("seed", namesOf(level.seeds)), *input.ground});
            m_document.select({Subject::Kind::Seed, level.name, level.seeds.back().name});
        });
    return nullptr;
}

void SeedTool::drawPreview(const ToolInput& input, Overlay& overlay) const
{
    previewGround(input, seedColor, overlay);
}

} // namespace waywright
