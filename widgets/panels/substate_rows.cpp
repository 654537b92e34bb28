#include "widgets/panels/substate_rows.h"

#include "core/behavior/behavior_edits.h"
#include "widgets/panels/expression_rules.h"

namespace waywright {
namespace {

void presentRegionOrder(const Page& page, const State& state, const StateEdit& edit)
{
    for (std::size_t index = 0; index < state.states.size(); ++index) {
        RowButtons buttons;
        if (index > 0)
            buttons.push_back({"up", "List it earlier", [edit, index] {
                                   edit("Reorder Regions", [&](State& edited) {
                                       std::swap(edited.states[index], edited.states[index - 1]);
                                   });
                               }});
        page.form.item(QString("Region %1: %2").arg(index + 1).arg(qt(state.states[index].name)),
                       std::move(buttons));
        page.form.explain(
            "An earlier region runs first, and wins where two would walk or leave the same state.");
    }
}

} // namespace

void presentSubstateRule(const Page& page, const State& state, const StateEdit& edit, const QString& label)
{
    // The first three are in the order of `Selection`.
    constexpr std::array<std::string_view, 4> rules{"one at a time", "best score", "random, by score",
                                                    "all at once"};
    constexpr std::size_t allAtOnce = 3;
    page.choice(label, rules, state.isParallel ? allAtOnce : static_cast<std::size_t>(state.selection),
                [edit](std::size_t rule) {
                    edit("Change How Substates Run", [&](State& edited) {
                        setSubstateRule(edited, rule == allAtOnce,
                                        rule == allAtOnce ? Selection::Initial
                                                          : static_cast<Selection>(rule));
                    });
                });
    page.form.explain("Transitions lead from one to the next; or scores choose one; or each is a region, and "
                      "all run side by side.");
    if (state.isParallel) {
        presentRegionOrder(page, state, edit);
        return;
    }
    if (state.selection == Selection::Best) {
        page.form.number("Margin", state.margin.value_or(State::usualMargin), {.step = 0.05},
                         set(edit, "Margin", &State::margin));
        page.form.explain("Another score must beat that of the active substate by more than this.");
    }
    if (state.selection != Selection::Initial) {
        page.form.number("Least time", state.leastTime.value_or(State::usualLeastTime),
                         {0, Transition::longestTime, 0.5, "s"}, set(edit, "Least Time", &State::leastTime));
        page.form.explain("A choice stands for at least this long.");
    }
}

void presentScore(const Page& page, const State& state, const StateEdit& edit)
{
    page.form.text(
        "Score", state.score.text,
        [edit](const std::string& text) { set(edit, "Score", &State::score)(Phrase{text}); },
        expressionRules(Type::Number, "none: never chosen", page.document));
    page.form.explain("A number, such as: hunger / 100");
}

} // namespace waywright
