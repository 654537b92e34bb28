#include "core/base/text.h"
#include "core/level/level_places.h"
#include "core/level/linked_stamps.h"
#include "widgets/map/plan_images.h"
#include "widgets/panels/kind_pages.h"

#include <QInputDialog>

namespace waywright {
namespace {

glm::dvec3 within(const glm::dvec3& point, double lowest, double highest)
{
    return glm::clamp(point, lowest, highest);
}

void presentDoor(const Page& page, const Door& door)
{
    const auto edit = [editProp = editorOf(page, &Level::props)](const QString& step, const auto& change) {
        editProp(step, [&](Prop& prop) { change(*prop.door); });
    };
    Form& form = page.form;
    form.check("Starts open", door.startsOpen, set(edit, "Door", &Door::startsOpen));
    form.explain("While it is open it blocks nothing. A wall that appears is a door that starts open.");
    form.text("Opens on", door.opensOn, set(edit, "Door", &Door::opensOn), {.placeholder = "no event"});
    form.explain("An event that any NPC, waypoint or zone raises. If it also closes on it, it toggles.");
    form.text("Closes on", door.closesOn, set(edit, "Door", &Door::closesOn), {.placeholder = "no event"});
    form.text("Admits", joined(door.admits, ", "),
              [edit](const std::string& teams) {
                  edit("Change Door", [&](Door& edited) { edited.admits = namesTypedIn(teams); });
              },
              {.placeholder = "no team"});
    form.explain("Teams that open it for themselves, with commas between.");
}

void offerShaping(const Page& page, const Plan& plan, const QString& text, bool fillsOutlines)
{
    page.form.link(text, [page, plan, fillsOutlines] {
        bool isAccepted = false;
        const int amount = QInputDialog::getInt(&page.form, "Shape the Ground",
                                                "Voxels to raise it by; below zero, to carve:", 3, -256, 256,
                                                1, &isAccepted);
        if (isAccepted)
            page.document.editVoxelsInBackground(
                "Shape the Ground",
                [=, scale = page.document.scale()](const VoxelMap& voxels, Progress& progress) {
                    Plan inVoxels = plan;
                    inVoxels.corner /= scale.size;
                    inVoxels.size /= scale.size;
                    return shapeGroundBy(inVoxels, voxels, fillsOutlines, amount, &progress);
                });
    });
}

} // namespace

void presentProp(const Page& page)
{
    const Prop& prop = *findNamed(page.document.level()->props, page.subject.name);
    const auto edit = editorOf(page, &Level::props);
    Form& form = page.form;
    page.introduce(prop.door ? "Door" : "Prop");
    form.point("Centre", prop.at, [change = set(edit, "Position", &Prop::at)](const glm::dvec3& at) {
        change(within(at, VoxelMap::limits.min.x, VoxelMap::limits.max.x));
    });
    form.point("Size", prop.size, [change = set(edit, "Size", &Prop::size)](const glm::dvec3& size) {
        change(within(size, Prop::thinnest, Prop::largest));
    });
    form.point("Rotation", prop.rotation,
               [change = set(edit, "Rotation", &Prop::rotation)](const glm::dvec3& degrees) {
                   change(within(degrees, -360, 360));
               });
    form.explain("Degrees about x, y and z. The middle one turns it as seen from above.");
    form.color("Colour", prop.color, set(edit, "Colour", &Prop::color));
    if (!prop.door) {
        form.check("Walkable", prop.isWalkable, set(edit, "Walkable", &Prop::isWalkable));
        form.explain("NPCs can stand on it, as on a bridge or a ramp.");
    }
    form.heading("Blocks");
    form.check("Movement", prop.blocksMovement, set(edit, "Blocking", &Prop::blocksMovement));
    form.check("Sight", prop.blocksSight, set(edit, "Blocking", &Prop::blocksSight));
    form.explain("Whoever is inside it can still see out.");
    form.check("Sound", prop.blocksSound, set(edit, "Blocking", &Prop::blocksSound));
    form.explain("Like a wall, it halves how far a sound carries.");
    form.heading("Places");
    for (const NamedPlace& place : prop.places)
        form.link(qt(place.name), [page, name = nameInLevel(prop.name, place.name)] {
            page.document.select({Subject::Kind::Place, page.subject.owner, name});
        });
    if (prop.places.empty())
        form.note("Press A and click it, to give it a place that goes where it does.");
    form.heading("Coming and going");
    form.check("Is a door", prop.door.has_value(), [edit](bool isDoor) {
        edit("Change Door", [&](Prop& edited) {
            edited.door = isDoor ? std::optional(Door()) : std::nullopt;
            edited.isWalkable = false;
        });
    });
    if (prop.door)
        presentDoor(page, *prop.door);
    page.properties(prop.properties, set(edit, "Properties", &Prop::properties));
}

void presentZone(const Page& page)
{
    const Zone& zone = *findNamed(page.document.level()->zones, page.subject.name);
    const auto edit = editorOf(page, &Level::zones);
    Form& form = page.form;
    const Level& level = *page.document.level();
    page.introduce("Zone");
    pagesOf(level.traits()).presentExtent(page, zone);
    form.text("Entering raises", zone.event, set(edit, "Event", &Zone::event), {.placeholder = "no event"});
    if (!zone.event.empty()) {
        form.text("Only for team", zone.team, set(edit, "Team", &Zone::team), {.placeholder = "anyone"});
        form.check("Tells everyone", zone.tellsEveryone, set(edit, "Audience", &Zone::tellsEveryone));
        form.explain(QString("Otherwise only the one who entered gets the event.%1")
                         .arg(level.hasVoxels() ? " Doors hear it either way." : ""));
    }
    form.note(QString("A condition asks about it with in_zone('%1'), or in_zone('%1', player).%2")
                  .arg(qt(page.subject.name), level.hasVoxels() ? " File > Export can write it alone." : ""));
    page.properties(zone.properties, set(edit, "Properties", &Zone::properties));
    page.problems();
}

void presentPlan(const Page& page)
{
    constexpr double farthest = 65536;
    const Plan& plan = *findNamed(page.document.level()->plans, page.subject.name);
    const auto edit = editorOf(page, &Level::plans);
    const auto part = [&](const QString& label, glm::dvec2 Plan::*member, int axis, double lowest) {
        page.form.number(label, (plan.*member)[axis], {lowest, farthest}, [=](double value) {
            edit("Place Plan", [&](Plan& edited) { (edited.*member)[axis] = value; });
        });
    };
    page.introduce("Plan");
    if (!plan.image)
        page.form.note(qt("Its picture, " + plan.file + ", cannot be read."), "error");
    page.form.check("Shown", plan.isShown, set(edit, "Plan", &Plan::isShown));
    page.form.number(
        "Opacity", plan.opacity * 100, {0, 100, 10, "%", true},
        [change = set(edit, "Opacity", &Plan::opacity)](double percent) { change(percent / 100); });
    part("Left at x", &Plan::corner, 0, -farthest);
    part("Top at z", &Plan::corner, 1, -farthest);
    part("Width", &Plan::size, 0, 1);
    part("Depth", &Plan::size, 1, 1);
    if (&plan != &page.document.level()->plans.back())
        page.form.link("Lay it on top", [page] {
            page.document.editLevel("Reorder Plans", [&](Level& level) {
                std::ranges::stable_partition(
                    level.plans, [&](const Plan& other) { return other.name != page.subject.name; });
            });
        });
    page.form.heading("Raise or carve the ground");
    offerShaping(page, plan, "Where it is dark…", false);
    offerShaping(page, plan, "Inside its outlines…", true);
}

void presentStamp(const Page& page)
{
    const VoxelMap& voxels = page.document.project().stamps.at(page.subject.name)->voxels;
    const glm::ivec3 size = voxels.bounds().size();
    page.introduce("Stamp");
    page.form.readOnly("Size", QString("%1 × %2 × %3").arg(size.x).arg(size.y).arg(size.z));
    page.form.readOnly("Voxels", QString("%L1").arg(voxels.solidCount()));
    page.form.link("Place it on the map",
                   [page] { Q_EMIT page.document.stampWanted(qt(page.subject.name)); });
    page.form.note("A double click in the outline does the same. Any level of this project can use it.");
    if (page.document.project().stamps.at(page.subject.name)->arrangement.stamps.empty())
        return;
    std::ptrdiff_t copies = 0;
    for (const auto& [name, level] : page.document.project().levels)
        copies += std::ranges::count(level->arrangement.stamps, page.subject.name, &StampLink::stamp);
    page.form.heading("Linked");
    page.form.note(
        QString("Copies: %1. What you change inside the blue box of one changes in all of them.").arg(copies),
        "plain");
    page.form.link("Unlink its copies", [page] {
        page.document.edit("Unlink Stamp",
                           [&](Project& project) { renameStampLinks(project, page.subject.name, {}); });
    });
}

} // namespace waywright
