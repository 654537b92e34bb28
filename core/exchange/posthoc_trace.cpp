#include "core/exchange/posthoc_trace.h"

#include "core/base/text.h"
#include "core/geometry/box.h"
#include "core/storage/files/file_start.h"
#include "core/storage/files/output_files.h"
#include "core/voxel/voxel_scale.h"
#include "core/worlds/planet/navigation/globe.h"

#include <fmt/core.h>

namespace waywright {
namespace {

// The start and the goal are told by id, or later events would paint over them.
constexpr std::string_view posthocHeader = R"(version: 1.4.0
views:
  main:
    - $: rect
      x: ${{ $.x }}
      y: ${{ $.y }}
      width: 1
      height: 1
      fill: '${{ $.id === events[0].id ? "#009e73" : $.id === events[1].id ? "#d55e00" : ({expanding: "#ffb000", closing: "#8a72b8"})[$.type] ?? "#56b4e9" }}'
pivot:
  x: ${{ $.x + 0.5 }}
  "y": ${{ $.y + 0.5 }}
  scale: 1
events:
)";

std::string posthocPlaceOf(const Shape& shape, PlaceStyle style, const VoxelScale& scale)
{
    const glm::dvec3 point = anchorOf(shape);
    if (style == PlaceStyle::Degrees) {
        const glm::dvec2 degrees = degreesOf(point);
        return fmt::format("x: {}, y: {}", formatRounded(degrees.y, 4), formatRounded(-degrees.x, 4));
    }
    // The viewer's y is down.
    if (style == PlaceStyle::Flat)
        return fmt::format("x: {}, y: {}", formatRounded(point.x, 4), formatRounded(0.0 - point.y, 4));
    // The viewer draws squares of 1, so it is given voxels.
    const glm::ivec3 cell =
        figureOf(shape) != nullptr ? scale.voxelAt(point) : std::get<CellShape>(shape).cell;
    return fmt::format("x: {}, y: {}, level: {}", cell.x, cell.z, cell.y);
}

} // namespace

std::string writePosthocTrace(const Trace& trace, PlaceStyle style)
{
    // Written line by line, since a tree of a million events would take ten times the memory.
    std::string text(posthocHeader);
    const auto addLine = [&](std::string_view type, std::size_t id, const Shape& shape,
                             const std::string& more) {
        text += fmt::format("  - {{type: {}, id: {}, {}{}}}\n", type, id,
                            posthocPlaceOf(shape, style, {trace.limits.voxelSize}), more);
    };
    const auto addEvent = [&](std::string_view type, const TraceEvent& event) {
        const Rank rank = trace.rankOf(event);
        addLine(type, event.node + 1, trace.nodes[event.node].shape,
                fmt::format(", pId: {}, f: {}, g: {}, h: {}",
                            event.parent == noIndex ? "null" : std::to_string(event.parent + 1),
                            formatRounded(rank.f, 6), formatRounded(event.g, 6), formatRounded(rank.h, 6)));
    };
    if (trace.events.empty())
        return text.insert(text.size() - 1, " []");

    const TraceEvent& last = trace.eventsOf(trace.stepCount()).front();
    addEvent("source", trace.events.front());
    addLine("destination", trace.found ? last.node + 1 : trace.nodes.size() + 1, trace.goal, {});
    for (std::size_t step = 1; step <= trace.stepCount(); ++step) {
        const auto events = trace.eventsOf(step);
        addEvent("expanding", events.front());
        for (const TraceEvent& event : events.subspan(1)) {
            if (event.kind != TraceEvent::Kind::Rejected)
                addEvent(event.kind == TraceEvent::Kind::Opened ? "generating" : "updating", event);
        }
        addEvent("closing", events.front());
    }
    if (trace.found)
        addEvent("end", last);
    return text;
}

Result<void> savePosthocTrace(const Trace& trace, PlaceStyle style, const Path& file)
{
    const auto isTrace = [](const Path& earlier) {
        return readFileStart(earlier, posthocHeader.size() - 1) + "\n" == posthocHeader;
    };
    return writeOutput(file, writePosthocTrace(trace, style), {"a search trace", isTrace});
}

} // namespace waywright
