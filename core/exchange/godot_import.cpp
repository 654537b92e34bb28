#include "core/exchange/godot_import.h"

#include "core/base/text.h"

#include <glm/common.hpp>

namespace waywright {

namespace {

/// `water_wheel` becomes `water wheel`.
void disarmName(std::string& name)
{
    constexpr std::array<std::string_view, 15> orders{
        "noimp", "col",       "colonly", "convcol", "convcolonly", "occ",  "occonly", "navmesh",
        "rigid", "rigidonly", "vehicle", "wheel",   "alpha",       "vcol", "loop"};
    std::ranges::replace(name, '$', '_');
    const std::size_t end = name.find_last_not_of("0123456789_. ") + 1;
    if (const std::size_t mark = name.substr(0, end).find_last_of("_-.:@/\"%");
        mark != std::string::npos &&
        std::ranges::count(orders, lowerCased(name.substr(mark + 1, end - mark - 1))) > 0)
        name[mark] = ' ';
}

/// Godot rounds each material's vertices to 16 bits within its own bounds, and so parts them by a crack.
/// Two triangles of no size give all the same bounds.
void shareBounds(SurfaceMesh::Object& object)
{
    glm::vec3 lowest(HUGE_VALF);
    glm::vec3 highest(-HUGE_VALF);
    for (const SurfaceMesh::Part& part : object.parts) {
        for (const SurfaceMesh::Face& face : part.faces) {
            for (const glm::vec3& corner : face.outline()) {
                lowest = glm::min(lowest, corner);
                highest = glm::max(highest, corner);
            }
        }
    }
    for (SurfaceMesh::Part& part : object.parts) {
        for (const glm::vec3& corner : {lowest, highest})
            part.faces.push_back({{corner, corner, corner}, {0, 1, 0}, 3});
    }
}

void fitObjectToGodot(SurfaceMesh::Object& object)
{
    using enum SurfaceMesh::Object::Collision;
    if (object.parts.size() > 1)
        shareBounds(object);
    // It obeys only the last order, and then takes that off the name.
    if (object.collision == None) {
        disarmName(object.name);
    } else {
        std::ranges::replace(object.name, '$', '_');
        object.name += object.collision == Convex ? "-convcol" : "-col";
    }
    std::ranges::for_each(object.children, fitObjectToGodot);
}

} // namespace

void fitToGodot(SurfaceMesh& mesh)
{
    std::ranges::for_each(mesh.objects, fitObjectToGodot);
    std::ranges::for_each(mesh.markers, fitObjectToGodot);
    for (SurfaceMesh::Paint& paint : mesh.paints)
        disarmName(paint.name);
}

} // namespace waywright
