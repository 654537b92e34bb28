#include "widgets/worlds/voxel/voxel_pages.h"
#include "core/navigation/flight/flight_body.h"
#include "core/worlds/ground_changes.h"
#include "core/worlds/voxel/voxel_navigation.h"

namespace waywright {

namespace {

/// The corner that is typed stays as typed, and pushes the other if it passes it.
void presentCorners(Form& form, const CellBox& box, const std::function<void(const CellBox&)>& change)
{
    form.point("From", box.min, [=](const glm::dvec3& corner) {
        change({cellAt(corner), glm::max(box.max, cellAt(corner) + 1)});
    });
    form.point("To", box.max - 1, [=](const glm::dvec3& corner) {
        change({glm::min(box.min, cellAt(corner)), cellAt(corner) + 1});
    });
}

void presentAirspace(const Page& page)
{
    const auto change =
        set([page](const QString& step, const auto& edit) { page.document.editLevel(step, edit); },
            "Airspace", &Level::airspace);
    const std::optional<CellBox>& airspace = page.document.level()->airspace;
    page.form.check("Limits flight", airspace.has_value(), [page, change](bool limits) {
        const Level& level = *page.document.level();
        change(limits ? std::optional(level.scale.unitsRound(airspaceOf(navSourceOf(level, {}))))
                      : std::nullopt);
    });
    page.form.explain("To a box. Otherwise flyers may go over all its voxels, and well above them.");
    if (!airspace)
        return;
    presentCorners(page.form, *airspace, [change](const CellBox& box) {
        const auto within = [](const glm::ivec3& cell) {
            return glm::clamp(cell, VoxelMap::limits.min, VoxelMap::limits.max - 1);
        };
        change(CellBox::spanning(within(box.min), within(box.max - 1)));
    });
}

void presentHeights(Form& form, const Agent& agent, const AgentEdit& edit)
{
    const auto present = [&](const QString& what, std::optional<double> Agent::*limit, double usual,
                             const NumberRules& rules) {
        const auto change = set(edit, "Height", limit);
        form.check("Has a " + what.toLower(), (agent.*limit).has_value(),
                   [change, usual](bool has) { change(has ? std::optional(usual) : std::nullopt); });
        if (agent.*limit) {
            form.number(what, *(agent.*limit), rules, change);
            form.explain("The y of its feet, in the level.");
        }
    };
    const double least = agent.minHeight.value_or(-Agent::farthestHeight);
    const double greatest = agent.maxHeight.value_or(Agent::farthestHeight);
    present("Least height", &Agent::minHeight, std::min(2.0, greatest),
            {-Agent::farthestHeight, greatest, 0.5, "units"});
    present("Top height", &Agent::maxHeight, std::max(12.0, least),
            {least, Agent::farthestHeight, 0.5, "units"});
}

class VoxelPages final : public KindPages {
public:
    [[nodiscard]] QString title() const override { return "Level"; }

    void presentGround(const Page& page) const override
    {
        const VoxelMap& voxels = page.document.level()->voxels;
        const glm::dvec3 size = page.document.scale().toUnits(glm::dvec3(voxels.bounds().size()));
        page.form.readOnly("Size", QString("%1 × %2 × %3").arg(size.x).arg(size.y).arg(size.z));
        page.form.readOnly("Voxels", QString("%L1").arg(voxels.solidCount()));
        page.form.number("Voxel size", page.document.scale().size,
                         {VoxelScale::finest, VoxelScale::coarsest, 0.25, "units"}, [page](double side) {
                             page.document.editLevel("Change Voxel Size",
                                                     [&](Level& level) { setVoxelSize(level, side); });
                         });
        page.form.explain(
            "Places, agents and behaviors are in units. What stands in the level moves with its voxels.");
        presentAirspace(page);
    }

    void presentExtent(const Page& page, const Zone& zone) const override
    {
        const auto edit = editorOf(page, &Level::zones);
        Form& form = page.form;
        presentCorners(form, zone.box, set(edit, "Zone", &Zone::box));
        form.number("Cost", zone.cost, {Material::lowestCost, Material::highestCost, 0.5, "×"},
                    set(edit, "Cost", &Zone::cost));
        form.explain("Multiplies the cost of a move into it. Paths go round a dear zone.");
    }

    void presentBody(const Page& page, const Agent& agent, const AgentEdit& edit) const override
    {
        Form& form = page.form;
        form.number("Radius", agent.radius, {0, Agent::largestRadius, 0.1, "units"},
                    set(edit, "Radius", &Agent::radius));
        form.explain("Up to 0.5, it fits through a gap of 1.");
        form.number("Height", agent.height, {Agent::lowestHeight, Agent::largestReach, 1, "units"},
                    set(edit, "Height", &Agent::height));
        form.check("Flies", agent.gait.flies, [edit](bool flies) {
            edit("Change Flight", [&](Agent& edited) { edited.gait.flies = flies; });
        });
        form.explain("Through the free space between voxels, props and doors.");
        if (agent.gait.flies) {
            presentHeights(form, agent, edit);
        } else {
            form.number("Steps up", agent.stepUp, {0, Agent::largestReach, 1, "units"},
                        set(edit, "Step", &Agent::stepUp));
            form.number("Drops", agent.drop, {0, Agent::largestReach, 1, "units"},
                        set(edit, "Drop", &Agent::drop));
        }
        form.number("Speed", agent.speed, {0, Agent::highestSpeed, 0.5, "units/s"},
                    set(edit, "Speed", &Agent::speed));
        presentRates(page, agent, edit);
        if (agent.gait.flies)
            return;
        // In the order of `Agent::Search`.
        constexpr std::array<std::string_view, 4> searches{"Automatic", "A*", "Funnel", "Any-angle"};
        constexpr std::array notes{"Any-angle, unless that line crosses dearer ground.",
                                   "From cell to cell, in eight directions.",
                                   "Over the navmesh's polygons, then pulled straight. It weighs costs.",
                                   "The shortest line over the navmesh, whatever the ground costs."};
        const auto search = static_cast<std::size_t>(agent.search);
        page.choice("Search", searches, search, set(edit, "Search", &Agent::search));
        form.explain("How its NPCs find their way.");
        form.note(notes[search]);
    }

    void presentFacing(Form& form, double heading, const Form::Commit<double>& commit) const override
    {
        form.number("Facing", heading, {-360, 360, 15, "°"}, commit);
        form.explain("0 looks along +X, and 90 along -Z.");
    }

    [[nodiscard]] AuditWords auditWords() const override
    {
        return {"Checks random paths against the voxels", "off the ground", "spawn, waypoint, seed or link"};
    }
};

} // namespace

const KindPages& voxelPages()
{
    static const VoxelPages pages;
    return pages;
}

} // namespace waywright
