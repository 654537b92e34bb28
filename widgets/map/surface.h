#pragma once

#include "core/level/places.h"
#include "core/navigation/agent.h"
#include "widgets/map/brush.h"
#include "widgets/map/camera_rig.h"
#include "widgets/map/tool.h"
#include <span>

namespace waywright {

class Document;
class Navigator;
class SearchSession;
struct Scenery;

/// All that the map picks and draws differently on each kind of level. It holds its level as it was when it
/// was made.
class Surface {
public:
    /// An NPC or the player.
    struct Body {
        glm::dvec3 foot{0};
        glm::dvec3 size{1};
        double heading = 0;
        glm::vec4 color{1};
        bool isSelected = false;
        bool flies = false;
    };

    explicit Surface(std::shared_ptr<const Level> level) : m_level(std::move(level)) {}
    virtual ~Surface() = default;

    [[nodiscard]] const Level& level() const { return *m_level; }
    [[nodiscard]] glm::dvec3 raised(const glm::dvec3& point, double height) const
    {
        return point + upAt(level(), point) * height;
    }
    /// For `Overlay::figures` and `Overlay::pins`.
    [[nodiscard]] Instance upright(const glm::dvec3& foot, const glm::dvec3& size, const glm::vec4& color,
                                   double heading = 0) const
    {
        return instanceOf(foot, size, axesAt(level(), foot, heading), color);
    }

    /// Where a point of the world is shown, which may be on the ground as it is now, or on the sea.
    [[nodiscard]] virtual glm::dvec3 settled(const glm::dvec3& point) const = 0;
    [[nodiscard]] glm::dvec3 pointOf(const glm::dvec3& place) const
    {
        return settled(worldPointOf(level(), place));
    }
    /// The point under or over `point` that is on the same ground as `feet`.
    [[nodiscard]] virtual glm::dvec3 besideFeet(const glm::dvec3& point, const glm::dvec3& feet) const = 0;
    [[nodiscard]] virtual bool isInSight(const glm::dvec3& point, const glm::dvec3& viewer) const = 0;
    /// The same where a slice has taken off all that is over `ceiling`.
    [[nodiscard]] bool isInSightUnder(double ceiling, const glm::dvec3& point, const glm::dvec3& viewer) const
    {
        const double share = viewer.y > ceiling ? (ceiling - point.y) / (viewer.y - point.y) : 1;
        return point.y < ceiling && isInSight(point, point + (viewer - point) * share);
    }
    [[nodiscard]] virtual CellBox boundsOf(const Zone& zone) const = 0;
    /// A place each, round `centre`, so that a group does not end in one heap.
    [[nodiscard]] virtual std::vector<glm::dvec3> placesRound(const glm::dvec3& centre, std::size_t count,
                                                              const Navigator& navigator) const = 0;

    /// How large an agent is drawn.
    [[nodiscard]] virtual glm::dvec3 sizeOf(const Agent& agent) const;
    virtual void drawBody(Overlay& overlay, const Body& body) const;

    /// Shows how high a point is over the ground, where the view would not.
    virtual void drawStalk(Overlay& /*overlay*/, const glm::dvec3& /*point*/,
                           const glm::vec4& /*color*/) const
    {
    }

    /// It is for use at once, as it refers to the camera and the level.
    [[nodiscard]] virtual std::unique_ptr<CameraRig> rigFor(Camera& camera) const = 0;

    /// What the Select tool takes hold of that only this kind of level has; or null.
    virtual std::unique_ptr<Drag> grab(Document& /*document*/, const ToolInput& /*input*/,
                                       const Brush& /*brush*/) const
    {
        return nullptr;
    }

    /// Marks what `grab` can take hold of.
    virtual void drawGrips(Overlay& /*overlay*/, const Document& /*document*/, const Camera& /*camera*/) const
    {
    }

    /// What the Select tool and the mouse do here.
    [[nodiscard]] virtual QString selectHint(const Subject& selection, bool isRunning) const;

    /// Nothing for the theme's.
    [[nodiscard]] virtual std::optional<QRgb> background() const { return std::nullopt; }

    /// Drags out a new zone. Null if there is no place for one under the mouse.
    virtual std::unique_ptr<Drag> dragZone(Document& document, const ToolInput& input) const = 0;

    /// The cells round something that only this kind of level has; empty for anything else.
    [[nodiscard]] virtual CellBox boundsOfFixture(const Subject& subject) const = 0;

    /// A search's nodes and its path.
    virtual void drawSearch(Overlay& overlay, const SearchSession& session) const = 0;

    /// Fills in what the ray meets, and the entity if there is none yet.
    virtual void aim(ToolInput& input) const = 0;
    /// For the status bar.
    [[nodiscard]] virtual QString describe(const ToolInput& input) const = 0;

    // These lie just over the ground.
    virtual void drawLine(Overlay& overlay, const glm::dvec3& from, const glm::dvec3& to,
                          const glm::vec4& color, float width) const = 0;
    virtual void drawDashes(Overlay& overlay, const glm::dvec3& from, const glm::dvec3& to,
                            const glm::vec4& color, float width) const = 0;
    virtual void drawCircle(Overlay& overlay, const glm::dvec3& centre, double radius,
                            const glm::vec4& color) const = 0;
    /// Covers about one square unit round a place to stand.
    virtual void drawTile(Overlay& overlay, const glm::dvec3& point, const glm::vec4& color,
                          float lift) const = 0;
    virtual void drawCursor(Overlay& overlay, const ToolInput& input, const QColor& color) const = 0;
    /// Marks the terrain that stops a line of sight. Gives a label for it, with no text.
    [[nodiscard]] virtual Label drawBlocker(Overlay& overlay, const glm::ivec3& cell, const glm::dvec3& point,
                                            bool isTerrain) const = 0;

    /// Zones, and what only this kind of level has. `scenery` is a run's, or null.
    virtual void drawFixtures(Overlay& overlay, const Scenery* scenery, const Subject& selection) const = 0;

private:
    std::shared_ptr<const Level> m_level;
};

/// Of the level that is shown, or of an empty one.
std::shared_ptr<const Surface> surfaceOf(const Document& document);

} // namespace waywright
