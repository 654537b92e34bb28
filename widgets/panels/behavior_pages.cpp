#include "core/behavior/behavior_edits.h"
#include "core/behavior/compiler.h"
#include "core/behavior/state_path.h"
#include "core/level/library_edits.h"
#include "core/level/project_edits.h"
#include "widgets/panels/action_rows.h"
#include "widgets/panels/expression_rules.h"
#include "widgets/panels/knowledge_rows.h"
#include "widgets/panels/sharing_rows.h"
#include "widgets/panels/substate_rows.h"

namespace waywright {
namespace {

auto stateEditorOf(const Page& page)
{
    return [page](const QString& step, const auto& change) {
        page.document.editState(step, page.subject.name, change);
    };
}

/// Like `set`, for an expression or a name.
template <typename Edit, typename Owner>
auto setPhrase(const Edit& edit, const QString& what, Phrase Owner::*member)
{
    return [=](const std::string& text) { set(edit, what, member)(Phrase{text}); };
}

const State& stateAt(const Page& page, const std::string& path)
{
    return *findState(page.document.resolvedBehavior()->global, path);
}

std::vector<std::string> targetsFrom(const Page& page)
{
    std::vector<std::string> targets = namesOf(stateAt(page, parentPath(page.subject.name)).states);
    const std::string group = parentPath(page.subject.name);
    if (!stateAt(page, group).isParallel)
        targets.emplace_back(previousTarget);
    forEachState(stateAt(page, ""), [&](const State&, const std::string& path) {
        if (!path.empty() && parentPath(path) != group)
            targets.push_back("/" + path);
    });
    return targets;
}

/// As `targetsFrom` lists it.
std::string listedTarget(const Page& page, const Phrase& target)
{
    return target.empty() ? ""
                          : spellingOfTarget(page.subject.name, pathOfTarget(page.subject.name, target.text));
}

void presentOutgoing(const Page& page, const State& state)
{
    const auto edit = stateEditorOf(page);
    RowButton add{"add", "Add a transition"};
    for (const std::string& target : targetsFrom(page))
        add.menu.emplace_back(qt(target),
                              target == previousTarget ? "Back to the state left last, as it was left." : "");
    add.choose = [page, edit](const std::string& target) {
        edit("Add Transition", [&](State& edited) {
            page.document.select({Subject::Kind::Transition, page.subject.owner, page.subject.name,
                                  static_cast<int>(edited.transitions.size())});
            edited.transitions.push_back({.to = {target}});
        });
    };
    page.form.heading("Transitions", {add});
    page.form.explain("The first that holds is taken. Drag from a state's round handle to add one.");
    for (int i = 0; i < std::ssize(state.transitions); ++i) {
        const Transition& transition = state.transitions[i];
        RowButtons buttons;
        if (i > 0)
            buttons.push_back({"up", "Test it earlier", [edit, i] {
                                   edit("Change Priority", [&](State& edited) {
                                       std::swap(edited.transitions[i], edited.transitions[i - 1]);
                                   });
                               }});
        page.form.link(
            QString("%1. to %2: %3").arg(i + 1).arg(qt(transition.to.text), qt(describeTrigger(transition))),
            [page, i] {
                page.document.select({Subject::Kind::Transition, page.subject.owner, page.subject.name, i});
            },
            buttons);
    }
}

void presentFinishing(const Page& page, const State& state)
{
    const auto edit = stateEditorOf(page);
    page.form.text("When", state.criteria.text, setPhrase(edit, "Criteria", &State::criteria),
                   conditionRules(!state.steps.empty() ? "its steps are done"
                                  : state.hasRegions() ? "all its regions are"
                                                       : "never",
                                  page.document));
    page.form.explain("The state's criteria: it is finished while this holds.");
    page.form.choice("Then go to", listedTarget(page, state.next), targetsFrom(page),
                     setPhrase(edit, "Next State", &State::next), "(stay)");
    if (!state.next.empty() && state.next.text != previousTarget) {
        page.form.check("Resume it", state.resume, set(edit, "Resume", &State::resume));
        page.form.explain("If the NPC has been there before, it carries on where it left off.");
    }
    if (!state.next.empty() && !state.canFinish())
        page.form.note("Say when it is finished, or it cannot go there.", "error");
}

} // namespace

void presentBehavior(const Page& page)
{
    Document& document = page.document;
    const Behavior& behavior = *document.resolvedBehavior();
    const Behavior& source = *document.project().findBehavior(behavior.name);
    const auto editSource = [page](const QString& step, const auto& change) {
        page.document.edit(step, [&](Project& project) {
            Behavior edited = *project.findBehavior(page.subject.owner);
            change(edited);
            if (edited != *project.findBehavior(page.subject.owner))
                project.put(std::move(edited));
        });
    };
    page.introduce("Behavior");
    presentSubstateRule(page, behavior.global, stateEditorOf(page), "States");
    if (behavior.global.usesInitial())
        page.form.choice("Starts in", behavior.global.initial.text, namesOf(behavior.global.states),
                         setPhrase(stateEditorOf(page), "Initial State", &State::initial));

    std::vector<std::string> parents = keysOf(document.project().library.behaviors);
    std::erase_if(parents, [&](const std::string& name) {
        return std::ranges::count(ancestryOf(document.project(), name), behavior.name) > 0;
    });
    page.form.choice(
        "Extends", source.extends.text, parents,
        [page](const std::string& parent) {
            page.document.edit("Change Parent Behavior", [&](Project& project) {
                setParentBehavior(project, page.subject.owner, parent);
            });
        },
        "(nothing)");
    page.form.explain("Starts from another behavior. What you then change here overrides it.");
    presentKnowledge(page);
    presentOverriddenParts(page, behavior.global);
    page.properties(source.properties, set(editSource, "Properties", &Behavior::properties));
}

void presentState(const Page& page)
{
    const std::string& path = page.subject.name;
    if (lastNameOf(path) == previousTarget) {
        page.form.title("Previous");
        page.form.note("A transition to here goes back to the state that was left last, which carries on "
                       "where it left off.");
        return;
    }
    const State& state = stateAt(page, path);
    const auto edit = stateEditorOf(page);
    page.introduce(path.empty()                                 ? "Any state"
                   : stateAt(page, parentPath(path)).isParallel ? "Region"
                                                                : "State");
    if (path.empty()) {
        page.form.note("The global state. Its actions run, and its transitions are tested first, whatever "
                       "state the NPC is in.");
    } else {
        const State& parent = stateAt(page, parentPath(path));
        if (parent.usesInitial()) {
            page.form.check("Initial", parent.initial.text == state.name, [page](bool) {
                page.document.editState(
                    "Set Initial State", parentPath(page.subject.name),
                    [&](State& group) { group.initial.text = lastNameOf(page.subject.name); });
            });
            page.form.explain("Whether the NPC starts here. To change it, mark another state.");
        }
        if (parent.chooses() || !state.score.empty())
            presentScore(page, state, edit);
        page.form.check("Final", state.isFinal, set(edit, "Final", &State::isFinal));
        page.form.explain(
            "After a final top-level state the NPC does nothing more. A final substate counts as finished.");
    }
    page.form.text("Note", state.note, set(edit, "Note", &State::note));
    page.form.explain(qt(state.note));
    if (!path.empty() && state.states.empty()) {
        page.form.color("Colour", page.document.colorsOf(page.subject.owner).of(path).rgb(),
                        [page](QRgb color) { Q_EMIT page.document.lookWanted(page.subject, {}, color); });
        page.form.explain("In the graph, the timeline and the map.");
    }
    if (!path.empty() && !state.states.empty())
        presentSubstateRule(page, state, edit, "Substates");
    presentOverriddenParts(page, state);
    presentActions(page, state, edit, path.empty());
    presentOutgoing(page, state);
    if (path.empty())
        return;
    page.form.heading("Finished");
    presentFinishing(page, state);
    presentLibraryUse(page);
    page.properties(state.properties, set(edit, "Properties", &State::properties));
}

void presentTransition(const Page& page)
{
    const State& state = stateAt(page, page.subject.name);
    const int index = page.subject.index;
    Form& form = page.form;
    form.title("Transition");
    form.link("from " + (state.name.empty() ? "any state" : qt(state.name)), [page] {
        page.document.select({Subject::Kind::State, page.subject.owner, page.subject.name});
    });
    Layout layout = page.document.resolvedBehavior()->layout;
    form.text("Label",
              layout[layoutKeyOf(page.subject.name)].edges[edgeKeyOf(state, page.subject.name, index)].label,
              [page](const std::string& label) { Q_EMIT page.document.lookWanted(page.subject, label, {}); },
              {.placeholder = "from its condition"});
    form.explain("A short name for it in the graph.");
    if (index == Subject::nextEdge) {
        presentFinishing(page, state);
        form.note("Taken when the state is finished, after its other transitions have been tested.");
        return;
    }
    const Transition& transition = state.transitions[index];
    const auto edit = [editState = stateEditorOf(page), index](const QString& step, const auto& change) {
        editState(step, [&](State& edited) { change(edited.transitions[index]); });
    };
    const NumberRules seconds{0, Transition::longestTime, 0.5, "s"};
    form.choice("To", listedTarget(page, transition.to), targetsFrom(page),
                setPhrase(edit, "Target", &Transition::to));
    form.text("When", transition.when.text, setPhrase(edit, "Condition", &Transition::when),
              conditionRules("always", page.document));
    form.explain("A condition, such as: health < 25 and can_see(player)");
    form.text("On event", transition.event, set(edit, "Event", &Transition::event),
              {.placeholder = "none needed"});
    form.number("Delay", transition.delay, seconds, set(edit, "Delay", &Transition::delay));
    form.explain("It is taken this long after its event, if the NPC is still in this state.");
    form.number("Held for", transition.holdFor, seconds, set(edit, "Hold Time", &Transition::holdFor));
    form.explain("The condition must have held this long without a break.");
    form.number("Cooldown", transition.cooldown, seconds, set(edit, "Cooldown", &Transition::cooldown));
    form.explain("After it is taken, it rests this long.");
    const NumberRules places{
        .lowest = 1, .highest = static_cast<double>(state.transitions.size()), .isWhole = true};
    form.number("Priority", index + 1, places, [page, index](double place) {
        stateEditorOf(page)("Change Priority", [&](State& edited) {
            const int moved = static_cast<int>(place) - 1;
            const Transition taken = edited.transitions[index];
            removeTransition(edited, index);
            edited.transitions.insert(edited.transitions.begin() + moved, taken);
            page.document.select({Subject::Kind::Transition, page.subject.owner, page.subject.name, moved});
        });
    });
    form.explain("A state's transitions are tested in this order, from 1.");
    if (transition.to.text != previousTarget) {
        form.check("Resume it", transition.resume, set(edit, "Resume", &Transition::resume));
        form.explain("If the NPC has been in the target before, it carries on where it left off.");
    }
}

} // namespace waywright
