#pragma once

#include "widgets/map/tool.h"

namespace waywright {

class ReachSession;

/// Sets the point that a reach starts from, and asks about places that are out of it.
class ReachTool final : public Tool {
public:
    explicit ReachTool(ReachSession& session) : m_session(session) {}

    [[nodiscard]] QString hint() const override;
    std::unique_ptr<Drag> press(const ToolInput& input) override;
    void drawPreview(const ToolInput& input, Overlay& overlay) const override
    {
        previewGround(input, Qt::white, overlay);
    }
    bool escape() override;

private:
    ReachSession& m_session;
};

} // namespace waywright
