#include "widgets/worlds/side/reach_tool.h"

#include "widgets/worlds/side/reach_session.h"

namespace waywright {

namespace {

class ReachDrag final : public Drag {
public:
    explicit ReachDrag(ReachSession& session) : m_session(session) {}

    void move(const ToolInput& input) override { m_session.setStart(*input.ground); }

private:
    ReachSession& m_session;
};

} // namespace

QString ReachTool::hint() const
{
    return m_session.start() ? "Click a ledge that is out of reach to ask why. Click one in reach, or "
                               "Shift+click any, to start there. Esc clears."
                             : "Click a place to see everything that the agent can reach from it.";
}

std::unique_ptr<Drag> ReachTool::press(const ToolInput& input)
{
    const glm::dvec2 point = *input.ground;
    if (const Reach* reach = m_session.reach(); reach != nullptr && reach->hasStart() && !input.isShiftDown &&
                                                !reach->includes(point).value_or(false)) {
        m_session.ask(point);
        return nullptr;
    }
    m_session.setStart(point);
    return std::make_unique<ReachDrag>(m_session);
}

bool ReachTool::escape()
{
    const bool hadReach = m_session.start().has_value();
    if (m_session.asked())
        m_session.ask({});
    else
        m_session.setStart({});
    return hadReach;
}

} // namespace waywright
