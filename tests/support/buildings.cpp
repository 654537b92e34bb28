#include "tests/support/buildings.h"
#include "core/exchange/importers.h"
#include "core/level/templates.h"
#include "tests/support/worlds.h"

#include <fmt/core.h>

namespace waywright {

std::string objOfBoxes(const std::vector<Obb>& boxes)
{
    std::string text = "mtllib paints.mtl\nusemtl brick\n";
    for (const Obb& box : boxes) {
        for (const glm::dvec3& corner : box.corners())
            text += fmt::format("v {:.7f} {:.7f} {:.7f}\n", corner.x, corner.y, corner.z);
        text += "f -8 -4 -2 -6\nf -7 -5 -1 -3\nf -8 -7 -3 -4\nf -6 -2 -1 -5\nf -8 -6 -5 -7\nf -4 -3 -1 -2\n";
    }
    return text;
}

std::vector<Obb> officeBlock(int roomsAlong, int storeys)
{
    constexpr int steps = 17;
    const double side = 10.0 * roomsAlong;
    std::vector<Obb> boxes;
    const auto add = [&](const glm::dvec3& low, const glm::dvec3& high) {
        boxes.push_back(Obb::of({low, high}));
    };
    const auto addBothWays = [&](const glm::dvec3& low, const glm::dvec3& high) {
        add(low, high);
        add({low.z, low.y, low.x}, {high.z, high.y, high.x});
    };
    for (int storey = 0; storey <= storeys; ++storey) {
        const double y = 3.0 * storey;
        // Round the well of the stairs.
        add({0, y - 0.25, 1.7}, {side, y, side});
        add({0, y - 0.25, 0}, {2, y, 1.7});
        add({storey == 0 || storey == storeys ? 2 : 2 + 0.28 * steps, y - 0.25, 0}, {side, y, 1.7});
        for (int step = 0; step < steps && storey + 1 < storeys; ++step)
            add({2 + 0.28 * step, y + 3.0 * step / steps - 0.1, 0.2},
                {2.28 + 0.28 * step, y + 3.0 * (step + 1) / steps, 1.7});
        for (int line = 0; line <= roomsAlong && storey < storeys; ++line) {
            const double x = 10.0 * line - 0.075;
            for (int room = 0; room < roomsAlong; ++room) {
                const double z = 10.0 * room;
                addBothWays({x, y, z}, {x + 0.15, y + 2.75, z + 4.53});
                addBothWays({x, y, z + 5.43}, {x + 0.15, y + 2.75, z + 10});
                addBothWays({x, line % roomsAlong == 0 ? y : y + 2.1, z + 4.53},
                            {x + 0.15, y + 2.75, z + 5.43});
            }
        }
    }
    return boxes;
}

Run walkThrough(Level level, const glm::dvec3& from, const glm::dvec3& to)
{
    level.spawns = {{.name = "npc", .behavior = "walker", .at = from, .route = "through"}};
    level.routes = {{"through", Route::Mode::Once, {{to}}}};
    Project project = starterProject("walk");
    project.levels.clear();
    addAgentOf(level, project.settings);
    project.put(std::move(level));
    return runOf(project);
}

} // namespace waywright
