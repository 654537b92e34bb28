#pragma once

#include "core/level/input.h"
#include "widgets/map/attempts.h"
#include "widgets/map/brush.h"
#include "widgets/map/tool.h"

#include <QObject>

#include <set>

namespace waywright {

class Document;
class RunController;

/// Plays the player with the keys. In the play view it also pauses the run when the game is won or lost.
class DriveTool final : public Tool {
public:
    DriveTool(Document& document, RunController& runs, const Brush& brush, std::function<bool()> isInHand);

    [[nodiscard]] QString hint() const override;
    std::unique_ptr<Drag> press(const ToolInput& input) override;
    void drawPreview(const ToolInput& input, Overlay& overlay) const override;
    bool handleKey(const QKeyEvent& event, const ToolInput& input) override;
    void letGo() override;
    [[nodiscard]] bool takesKeysAnywhere() const override { return true; }

    /// While the run is paused with the game won or lost, how it went; or else null.
    [[nodiscard]] const Attempt* ending() const;
    /// Those on this level before the present run, oldest first, but for falls.
    [[nodiscard]] const std::vector<Attempt>& earlierEndings() const { return m_earlierEndings; }

private:
    void followRun();
    void startAnotherAttempt();
    /// Whether Shift is down for sneaking, and not as the first half of a shortcut.
    [[nodiscard]] bool isSneaking() const;
    [[nodiscard]] bool canThrowTo(const glm::dvec3& point) const;
    bool handleRunKey(const QKeyEvent& event);
    void give(Input input);
    void steer(const Camera& camera);
    void throwNoise(const std::optional<glm::dvec3>& to);

    Document& m_document;
    RunController& m_runs;
    const Brush& m_brush;
    std::function<bool()> m_isInHand;
    std::set<int> m_held;
    Input m_gait{.kind = Input::Kind::Stand}; ///< The last that was given.
    std::int64_t m_shiftPressedAt = 0;
    bool m_hasWalkedSneaking = false; ///< Since Shift went down.
    int m_timesGoneBack = 0;
    std::optional<Attempt> m_ended;
    bool m_hasDriven = false; ///< A run that was only watched is no attempt of the designer's.
    std::vector<Attempt> m_earlierEndings;
    QObject m_receiver; ///< Ends its connections with it.
};

} // namespace waywright
