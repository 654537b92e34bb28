#include "widgets/worlds/side/side_pages.h"

#include "core/base/named.h"
#include "core/base/text.h"
#include "widgets/navmesh/mesh_session.h"
#include "widgets/theme/theme.h"
#include "widgets/worlds/side/move_kind_rows.h"
#include "widgets/worlds/side/shown_side_view.h"

namespace waywright {

namespace {

template <typename Part>
auto editorOfPart(const AgentEdit& edit, Part Agent::*part)
{
    return [edit, part](const QString& step, const auto& change) {
        edit(step, [&](Agent& agent) { change(agent.*part); });
    };
}

void presentShare(Form& form, const QString& label, double share, const Form::Commit<double>& commit)
{
    form.number(label, share * 100, {0, 100, 5, "%"}, [commit](double percent) { commit(percent / 100); });
}

void presentGait(const Page& page, const Gait& gait, const AgentEdit& editAgent)
{
    const auto edit = editorOfPart(editAgent, &Agent::gait);
    Form& form = page.form;
    form.check("Flies", gait.flies, set(edit, "Flight", &Gait::flies));
    form.explain("A flyer takes the shortest way round solids and hazards.");
    if (gait.flies)
        return;
    form.number("Jump height", gait.jumpHeight, {0, Gait::highestJump, 0.25},
                set(edit, "Jump Height", &Gait::jumpHeight));
    form.explain("The highest ledge that it gets onto. With 0 it does not jump.");
    form.number("Gravity", gait.gravity, {Gait::lowestGravity, Gait::highestGravity},
                set(edit, "Gravity", &Gait::gravity));
    form.explain("With less, a jump of the same height lasts longer and goes farther.");
    presentShare(form, "Air control", gait.airControl, set(edit, "Air Control", &Gait::airControl));
    form.explain("How much it can steer in the air. With none, it keeps the speed of its take-off.");
    form.number("Steepest slope", gait.steepestSlope, {0, Gait::steepestLimit, 5, "°"},
                set(edit, "Steepest Slope", &Gait::steepestSlope));
    form.explain("It slides down anything steeper.");
    form.number("Safe fall", gait.safeFall, {0, Gait::longestFall}, set(edit, "Safe Fall", &Gait::safeFall));
    form.explain("The longest fall that it takes, from the top of the arc.");
    form.number("Climb speed", gait.climbSpeed, {0, Agent::highestSpeed, 0.5, "a second"},
                set(edit, "Climb Speed", &Gait::climbSpeed));
    form.explain("With 0 it does not use ladders.");
}

void presentPursuit(const Page& page, const Pursuit& pursuit, const AgentEdit& editAgent)
{
    const auto edit = editorOfPart(editAgent, &Agent::pursuit);
    Form& form = page.form;
    page.choice("Strategy", Pursuit::strategyNames, static_cast<std::size_t>(pursuit.strategy),
                set(edit, "Strategy", &Pursuit::strategy));
    if (pursuit.strategy == Pursuit::Strategy::Quickest) {
        form.note("A* finds the quickest moves, even if they lead away at first.");
        return;
    }
    form.number("Looks ahead", pursuit.lookAhead, {1, Pursuit::farthestLookAhead, 1, "moves", true},
                set(edit, "Look-Ahead", &Pursuit::lookAhead));
    presentShare(form, "Randomness", pursuit.randomness, set(edit, "Randomness", &Pursuit::randomness));
    form.explain("The chance, at each choice, that it takes any move at all.");
    form.note("It takes the move that gets closest, and so can strand itself. For enemies that are meant to "
              "be dim.");
}

void presentSideViewRows(const Page& page)
{
    const Level& level = *page.document.level();
    FlatSegment box = SideShape().bounds();
    for (const SideShape& shape : shapesIn(level)) {
        const FlatSegment own = shape.bounds();
        box = {glm::min(box.from, own.from), glm::max(box.to, own.to)};
    }
    const glm::dvec2 size = glm::max(box.to - box.from, 0.0);
    page.form.readOnly("Size", qt(formatRounded(size.x) + " × " + formatRounded(size.y)));
    page.form.readOnly("Shapes", QString("%L1").arg(shapesIn(level).size()));
    if (page.document.project().settings.findAgent(level.agent))
        page.form.link("Edit how " + qt(level.agent) + " moves", [page, agent = level.agent] {
            page.document.select({Subject::Kind::Agent, {}, agent});
        });
}

void presentRectangleRows(const Page& page, const Zone& zone)
{
    const auto place = [setBox = set(editorOf(page, &Level::zones), "Zone", &Zone::box)](
                           const glm::dvec2& corner, const glm::dvec2& size) {
        const glm::ivec2 least = VoxelMap::limits.min;
        const glm::ivec2 most = VoxelMap::limits.max;
        const glm::ivec2 low = glm::clamp(glm::ivec2(glm::round(corner)), least, most - 1);
        setBox(CellBox{{low, -1}, {glm::clamp(low + glm::ivec2(glm::round(size)), low + 1, most), 1}});
    };
    const glm::dvec2 corner = zone.box.min;
    const glm::dvec2 size = zone.box.size();
    page.form.flatPoint("Corner", corner, [place, size](const glm::dvec2& typed) { place(typed, size); });
    page.form.explain("Its bottom left, in whole units.");
    page.form.flatPoint("Size", size, [place, corner](const glm::dvec2& typed) { place(corner, typed); });
    page.form.explain("Its width and height, in whole units.");
}

void presentBodyInSideView(const Page& page, const Agent& agent, const AgentEdit& edit)
{
    Form& form = page.form;
    form.number("Width", 2 * agent.radius, {0, 2 * Agent::largestRadius, 0.1},
                [change = set(edit, "Width", &Agent::radius)](double width) { change(width / 2); });
    form.explain("Its body is an upright box. Other kinds of level take half of this as its radius.");
    form.number("Height", agent.height, {Agent::lowestHeight, Agent::largestReach, 0.1},
                set(edit, "Height", &Agent::height));
    form.number("Speed", agent.speed, {0, Agent::highestSpeed, 0.5, "a second"},
                set(edit, "Speed", &Agent::speed));
}

void presentGaitAndPursuit(const Page& page, const Agent& agent, const AgentEdit& edit)
{
    const QString where = showsSideView(page.document) ? "" : " in a side view";
    page.form.heading("Gait" + where);
    presentGait(page, agent.gait, edit);
    if (agent.gait.flies)
        return;
    page.form.heading("Pursuit" + where);
    presentPursuit(page, agent.pursuit, edit);
}

class SideViewPages final : public KindPages {
public:
    [[nodiscard]] QString title() const override { return "Side view"; }

    void presentGround(const Page& page) const override { presentSideViewRows(page); }

    void presentExtent(const Page& page, const Zone& zone) const override
    {
        presentRectangleRows(page, zone);
    }

    void presentBody(const Page& page, const Agent& agent, const AgentEdit& edit) const override
    {
        presentBodyInSideView(page, agent, edit);
    }

    void presentAbilities(const Page& page, const Agent& agent, const AgentEdit& edit) const override
    {
        presentGaitAndPursuit(page, agent, edit);
    }

    void presentFacing(Form& form, double heading, const Form::Commit<double>& commit) const override
    {
        form.choice("Facing", std::cos(glm::radians(heading)) < 0 ? "left" : "right", {"left", "right"},
                    [commit](const std::string& way) { commit(way == "left" ? 180 : 0); });
    }

    void presentOwnThing(const Page& page) const override { presentShape(page); }

    [[nodiscard]] std::vector<OutlineGroup> outlineOf(const Level& level) const override
    {
        constexpr Subject::Kind kind = Subject::Kind::Shape;
        // In the order of `SideShape::Kind`.
        std::vector<OutlineGroup> groups{{"Solids", kind, "Press B, then drag"},
                                         {"Platforms", kind},
                                         {"Ladders", kind},
                                         {"Hazards", kind},
                                         {"Backdrops", kind}};
        for (const SideShape& shape : shapesIn(level))
            groups[static_cast<std::size_t>(shape.kind)].entries.push_back(
                {{kind, level.name, shape.name}, qt(shape.name), QColor(shape.color).name()});
        for (OutlineGroup& group : groups) {
            group.isListed = isSideView(level) && (!group.entries.empty() || !group.whenEmpty.isEmpty());
            group.foldsAbove = 20;
        }
        return groups;
    }

    [[nodiscard]] QWidget* makeNavigationRows(Document& document, MeshSession& session) const override
    {
        return makeMoveKindRows(document, session);
    }

    void presentNavigation(Form& form, const MeshSession& session) const override
    {
        const MoveGraph* graph = moveGraphOf(session);
        if (graph == nullptr) {
            form.note("This agent flies. Its feet keep outside the green lines, which are the solids and "
                      "hazards grown by its body.");
        } else if (graph->space().spans().empty()) {
            form.note("This agent has nowhere to stand. Draw some ground, or make the agent smaller.");
        } else {
            form.note(qt(counted(graph->space().spans().size(), "span") + ", " +
                         counted(graph->moves().size(), "move")),
                      "plain");
            form.note("Green spans are where it can stand or climb. From one span to another, the map draws "
                      "the briefest move of each kind.");
        }
    }

    [[nodiscard]] AuditWords auditWords() const override
    {
        return {"Performs random paths under the physics", "not performed as planned"};
    }

    [[nodiscard]] std::vector<ControlRow> controls() const override
    {
        return {{"In a side view"},
                {"Pan", "Right or middle drag"},
                {"Draw a shape", "Drag a rectangle, or click corners, then Enter"},
                {"Edit its vertices", "Drag one, or a blue dot to add one"},
                {"Do without snapping", "Hold Shift"},
                {"Ask why not", "With Reach (M), click a ledge out of reach"},
                {"Play (F6)", "A D run, W S climb, Space jumps, X attacks"}};
    }

    [[nodiscard]] std::pair<QString, QString> commandsForNew() const override
    {
        return {"New Side &View", "New Side-&View Project"};
    }

    std::optional<LevelRecipe> askForNew(Document& /*document*/, QWidget* /*parent*/,
                                         bool isForNewProject) const override
    {
        return LevelRecipe{"New Side View", [isForNewProject] {
                               return starterSideView(isForNewProject ? "main" : "side_view");
                           }};
    }
};

} // namespace

const KindPages& sideViewPages()
{
    static const SideViewPages pages;
    return pages;
}

} // namespace waywright
