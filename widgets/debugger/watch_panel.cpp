#include "widgets/debugger/watch_panel.h"

#include "core/level/places.h"

#include "core/behavior/state_path.h"
#include "core/level/project_edits.h"
#include "widgets/panels/expression_rules.h"
#include "widgets/panels/form.h"
#include "widgets/theme/theme.h"
#include "widgets/timeline/insights.h"

namespace waywright {
namespace {

/// Reaches one item of a list that is replaced whole.
template <typename Item>
auto changerOf(DebugSetup& setup, const std::vector<Item>& items,
               void (DebugSetup::*replace)(std::vector<Item>), std::size_t index)
{
    return [&setup, &items, replace, index]<typename Member>(Member Item::*member) {
        return [&setup, &items, replace, index, member](const auto& value) {
            std::vector<Item> changed = items;
            changed.at(index).*member = static_cast<Member>(value);
            (setup.*replace)(std::move(changed));
        };
    };
}

template <typename Item>
std::vector<Item> without(std::vector<Item> items, std::size_t index)
{
    items.erase(items.begin() + static_cast<std::ptrdiff_t>(index));
    return items;
}

} // namespace

WatchPanel::WatchPanel(Document& document, const Insights& insights, QWidget* parent)
    : QScrollArea(parent), m_document(document), m_insights(insights), m_form(new Form)
{
    setWidget(m_form);
    setWidgetResizable(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    connect(&insights, &Insights::changed, this, &WatchPanel::present);
    connect(&document, &Document::projectChanged, this, &WatchPanel::present);
}

std::vector<std::string> WatchPanel::spawnNames() const
{
    if (!m_document.guests().empty())
        return namesOf(m_document.guests());
    return m_document.level() != nullptr ? namesOf(m_document.level()->spawns) : std::vector<std::string>();
}

std::string WatchPanel::likelyNpc() const
{
    if (m_document.selection().kind == Subject::Kind::Spawn)
        return m_document.selection().name;
    return m_document.focus().npc.empty() && !spawnNames().empty() ? spawnNames().front()
                                                                   : m_document.focus().npc;
}

void WatchPanel::addWatch()
{
    std::vector<Watch> watches = m_document.debugging().watches();
    watches.push_back({likelyNpc(), "health"});
    m_document.debugging().setWatches(watches);
    m_form->focusOn(QString("Watch %1").arg(watches.size()));
}

void WatchPanel::addBreakpoint(Breakpoint::Kind kind)
{
    const Subject& selection = m_document.selection();
    const Behavior* behavior = m_document.resolvedBehavior();
    Breakpoint added{.kind = kind};
    if (kind == Breakpoint::Kind::Transition && selection.kind != Subject::Kind::Transition) {
        Q_EMIT m_document.remarked("Click a transition in the graph, then press F9.");
        return;
    }
    if (kind == Breakpoint::Kind::Transition) {
        added = breakpointOn(selection, *behavior);
    } else if (kind < Breakpoint::Kind::Transition && behavior != nullptr) {
        added.behavior = behavior->name;
        added.state = selection.kind == Subject::Kind::State && !selection.name.empty()
                          ? selection.name
                          : behavior->global.initial.text;
    } else if (kind == Breakpoint::Kind::Expression) {
        added.expression = "health < 50";
    }
    std::vector<Breakpoint> all = m_document.debugging().breakpoints();
    all.push_back(added);
    m_document.debugging().setBreakpoints(std::move(all));
}

void WatchPanel::present()
{
    // In the order of `Breakpoint::Kind`.
    static const Choices kinds{
        {"entering a state", "Also F9 on a state in the graph."},
        {"leaving a state", "Also Shift+F9 on a state in the graph."},
        {"the selected transition", "Also F9 on a transition in the graph."},
        {"a condition", "When it turns true, such as health < 50."},
        {"a failed path", "When a search finds no way."},
        {"a stuck NPC", "When one has had somewhere to go for 2 s, and has not moved."},
        {"a cell in a search", "Also F9 on a selected cell."},
        {"an f in a search", "When the cell that is closed first has at least this f."}};
    const DebugSetup& setup = m_document.debugging();
    m_form->begin(false);
    m_form->heading("Watches", {{"add", "Add a watch", [this] { addWatch(); }}});
    if (setup.watches().empty())
        m_form->note("A watch plots a value in the timeline, such as health or distance(player).");
    for (std::size_t index = 0; index < setup.watches().size(); ++index)
        presentWatch(index);
    m_form->heading(
        "Breakpoints",
        {{.icon = "add", .tip = "Add a breakpoint", .menu = kinds, .choose = [this](const std::string& kind) {
              addBreakpoint(static_cast<Breakpoint::Kind>(
                  std::ranges::find(kinds, qt(kind), &Choices::value_type::first) - kinds.begin()));
          }}});
    if (setup.breakpoints().empty())
        m_form->note("A breakpoint pauses the run. Select a state or a transition and press F9, or click + "
                     "for other kinds.");
    for (std::size_t index = 0; index < setup.breakpoints().size(); ++index)
        presentBreakpoint(index);
    m_form->end();
}

void WatchPanel::presentWatch(std::size_t index)
{
    DebugSetup& setup = m_document.debugging();
    const Watch& watch = setup.watches()[index];
    const auto change = changerOf(setup, setup.watches(), &DebugSetup::setWatches, index);
    m_form->text(QString("Watch %1").arg(index + 1), watch.expression, change(&Watch::expression),
                 probeRules(m_document, m_document.focus().level, watch.npc, false, m_insights.inputs()),
                 {{"remove", "Remove this watch",
                   [&setup, index] { setup.setWatches(without(setup.watches(), index)); }}});
    m_form->choice("For", watch.npc, spawnNames(), change(&Watch::npc));
    m_form->readOnly("Now", qt(m_insights.valueOf(watch).value_or("")));
}

void WatchPanel::presentBreakpoint(std::size_t index)
{
    using enum Breakpoint::Kind;
    DebugSetup& setup = m_document.debugging();
    const Breakpoint& breakpoint = setup.breakpoints()[index];
    const auto change = changerOf(setup, setup.breakpoints(), &DebugSetup::setBreakpoints, index);
    const bool isOn = breakpoint.isEnabled;
    m_form->item(qt(setup.describeHere(breakpoint)),
                 {{isOn ? "breakpoint" : "breakpoint_off", isOn ? "Turn it off" : "Turn it on",
                   [set = change(&Breakpoint::isEnabled), isOn] { set(!isOn); }},
                  {"remove", "Remove this breakpoint",
                   [&setup, index] { setup.setBreakpoints(without(setup.breakpoints(), index)); }}});
    const Project& project = m_document.project();
    const Behavior resolved = project.findBehavior(breakpoint.behavior) != nullptr
                                  ? resolvedIn(project, breakpoint.behavior)
                                  : Behavior();
    if (breakpoint.kind == Enter || breakpoint.kind == Leave) {
        std::vector<std::string> paths;
        forEachState(resolved.global, [&](const State&, const std::string& path) { paths.push_back(path); });
        m_form->choice("State", breakpoint.state, {paths.begin() + 1, paths.end()},
                       change(&Breakpoint::state));
    } else if (breakpoint.kind == Transition && !subjectOf(breakpoint, resolved)) {
        m_form->note("This transition no longer exists.", "error");
    } else if (breakpoint.kind == Expression) {
        m_form->text(
            "When", breakpoint.expression, change(&Breakpoint::expression),
            probeRules(m_document, m_document.focus().level, breakpoint.npc, true, m_insights.inputs()));
    } else if (breakpoint.kind == SearchCell && !m_document.traits().hasVoxels) {
        m_form->place("Near", m_document.traits().placeStyle,
                      levelPlaceOf(*m_document.level(), glm::dvec3(breakpoint.cell) + 0.5),
                      [this, set = change(&Breakpoint::cell)](const glm::dvec3& place) {
                          set(cellAt(worldPointOf(*m_document.level(), place)));
                      });
    } else if (breakpoint.kind == SearchCell) {
        const VoxelScale scale = m_document.scale();
        m_form->point(
            "Cell", scale.toUnits(glm::dvec3(breakpoint.cell)),
            [scale, set = change(&Breakpoint::cell)](const glm::dvec3& point) { set(scale.voxelAt(point)); });
    } else if (breakpoint.kind == SearchF) {
        m_form->number("f", breakpoint.f, {.highest = 1e9}, change(&Breakpoint::f));
    }
    if (!breakpoint.isInSearch())
        m_form->choice("For", breakpoint.npc, spawnNames(), change(&Breakpoint::npc), "any NPC");
}

} // namespace waywright
