#include "widgets/map/tools/group_drags.h"

#include "widgets/document/things.h"
#include "widgets/map/entity_overlay.h"
#include "widgets/map/surface.h"
#include "widgets/map/tools/editing_drag.h"
#include "widgets/timeline/run_controller.h"

namespace waywright {
namespace {

class SelectionBox final : public Drag {
public:
    SelectionBox(Document& document, const RunController& runs, const ToolInput& input)
        : m_document(document), m_runs(runs),
          m_before(input.isShiftDown ? chosenThings(document) : ThingNames()),
          m_box(input.pixel.x, input.pixel.y, 0, 0)
    {
    }

    void move(const ToolInput& input) override
    {
        m_box.setBottomRight({input.pixel.x, input.pixel.y});
        const Level& level = input.surface->level();
        const auto isInBox = [&](const glm::dvec3& point) {
            const auto pixel = input.camera->pixelOf(point);
            const bool isBehindGlobe = level.traits().placeStyle == PlaceStyle::Degrees &&
                                       glm::dot(point, input.camera->eye() - point) < 0;
            return pixel && m_box.normalized().contains(pixel->x, pixel->y) && !input.hides(point) &&
                   !isBehindGlobe;
        };
        ThingNames things;
        for (std::string& name : spawnsWithin(m_document, m_runs.run(), input, m_box.normalized()))
            things.insert({Subject::Kind::Spawn, std::move(name)});
        for (const ThingName& thing : m_runs.run() == nullptr ? thingsIn(level) : ThingNames()) {
            if (const std::vector<glm::dvec3> points = pointsOf(thing, level);
                thing.kind != Subject::Kind::Spawn && !points.empty() && std::ranges::all_of(points, isInBox))
                things.insert(thing);
        }
        std::erase_if(things, [&](const ThingName& thing) { return level.arrangement.holdsFast(thing); });
        things.insert(m_before.begin(), m_before.end());
        m_document.selectThings(std::move(things));
    }

    void cancel() override { m_document.selectThings(m_before); }
    void draw(Overlay& overlay) const override { overlay.rubberBand = m_box.normalized(); }

private:
    Document& m_document;
    const RunController& m_runs;
    ThingNames m_before;
    QRectF m_box;
};

class ThingsDrag final : public EditingDrag {
public:
    ThingsDrag(Document& document, const ToolInput& input)
        : EditingDrag(document, {},
                      {input.isShiftDown ? "Turn Selection" : "Move Selection", document.newGesture()}),
          m_start(*document.level()), m_things(document.things()), m_turns(input.isShiftDown),
          m_held(input.entity), m_pixel(input.pixel),
          m_height(middleOf({ThingName::of(input.entity)}, m_start).y), m_from(pointUnder(input))
    {
    }

    void move(const ToolInput& input) override
    {
        constexpr double pixelsAStep = 12;
        constexpr double degreesAStep = 15;
        std::optional<glm::dvec3> to = pointUnder(input);
        m_isClick = m_isClick && glm::distance(m_pixel, input.pixel) < 4;
        if (m_isClick || (!m_turns && !(m_from && to)))
            return;
        // A zone keeps to whole units, and the rest must keep their places in it.
        const double step = std::ranges::count(m_things, Subject::Kind::Zone, &ThingName::kind) > 0 ? 1 : 0.5;
        if (!m_turns && m_start.traits().placeStyle != PlaceStyle::Degrees)
            to = *m_from + glm::round((*to - *m_from) / step) * step;
        const Motion motion =
            m_turns ? motionAbout(m_start, middleOf(m_things, m_start),
                                  std::round((m_pixel.x - input.pixel.x) / pixelsAStep) * degreesAStep)
                    : motionBetween(m_start, *m_from, *to);
        edit([&](const Subject&, Level& level) {
            level = m_start;
            moveThings(level, m_things, motion);
        });
    }

    void finish() override
    {
        if (m_isClick && !m_turns)
            document().select(m_held);
    }

private:
    /// Among voxels they keep their heights, and do not climb what the mouse passes over.
    [[nodiscard]] std::optional<glm::dvec3> pointUnder(const ToolInput& input) const
    {
        if (!m_start.hasVoxels())
            return input.pointed;
        const auto distance = distanceToPlane(input.ray, 1, m_height);
        return distance ? std::optional(input.ray.at(*distance)) : std::nullopt;
    }

    Level m_start;
    ThingNames m_things;
    bool m_turns;
    Subject m_held;
    bool m_isClick = true;
    glm::dvec2 m_pixel;
    double m_height;
    std::optional<glm::dvec3> m_from;
};

} // namespace

std::unique_ptr<Drag> dragSelectionBox(Document& document, const RunController& runs, const ToolInput& input)
{
    return std::make_unique<SelectionBox>(document, runs, input);
}

std::unique_ptr<Drag> dragThings(Document& document, const ToolInput& input)
{
    return std::make_unique<ThingsDrag>(document, input);
}

} // namespace waywright
