#include "widgets/debugger/why_panel.h"

#include "core/base/text.h"
#include "core/behavior/state_path.h"
#include "core/debugger/waiting.h"
#include "widgets/panels/form.h"
#include "widgets/theme/theme.h"
#include "widgets/timeline/insights.h"

#include <QScrollBar>

namespace waywright {

WhyPanel::WhyPanel(Document& document, RunController& runs, Insights& insights, QWidget* parent)
    : QScrollArea(parent), m_document(document), m_runs(runs), m_insights(insights), m_form(new Form)
{
    setObjectName("why");
    setWidget(m_form);
    setWidgetResizable(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    connect(&insights, &Insights::changed, this, &WhyPanel::present);
    connect(&document, &Document::selectionChanged, this, [this] { verticalScrollBar()->setValue(0); });
}

void WhyPanel::setInFront(bool isInFront)
{
    m_insights.show(&Insights::Shown::reasons, isInFront);
}

void WhyPanel::present()
{
    if (!m_insights.shown().reasons)
        return;
    m_form->begin(false);
    const EntityId actor = m_runs.watched();
    if (actor == nobody) {
        m_form->title("Why, and why not");
        m_form->note(
            m_runs.run() == nullptr
                ? "Press Play (F5), pause, and click an NPC. Each of its transitions says here why it "
                  "fired on that tick, or why not."
                : "Click an NPC on the map or in the timeline.");
    } else {
        presentDecision();
    }
    m_form->end();
}

void WhyPanel::presentDecision()
{
    const Run& run = *m_runs.run();
    const EntityId actor = m_runs.watched();
    const Program* program = run.loaded().roles[actor].program.get();
    const Decision* decision = m_insights.decision();
    m_form->title(QString("%1 at tick %2")
                      .arg(qt(run.loaded().nameOf(actor)),
                           QString::number(decision != nullptr ? decision->tick : run.tick())));
    if (const auto& flag = m_runs.flag(); flag && flag->tick == run.tick())
        m_form->note(flag->text, "error");
    const bool isHeldUp = awaitedBy(run.state().actors[actor]) != nobody;
    if (isHeldUp || decision == nullptr)
        presentWaits(actor);
    if (decision == nullptr) {
        m_form->note(program == nullptr ? "It has no behavior, and so decides nothing."
                     : run.tick() == 0  ? "Nothing is decided before tick 1. Step (F10), or play."
                                        : "Replaying this tick…");
        presentRequests(actor);
        return;
    }
    if (isHeldUp)
        m_form->heading("What it decided");
    m_form->note(qt("As it decided in " + decision->state + ", before it moved"));
    const Follower<Approaches>& past = m_insights.approaches();
    const Decision whole = past.study() != nullptr && past.tick() >= decision->tick
                               ? past.study()->withBackstory(*decision, run.loaded())
                               : *decision;
    presentNotes(*program, whole);

    // The selected one, the one that fired, and then the others in the order that they are tested.
    const int selected = program->findTransition(m_document.selection());
    std::vector<int> tested;
    std::vector<int> untested;
    for (int index = 0; index < std::ssize(decision->verdicts); ++index)
        (decision->verdicts[index].outcome != TransitionTest::Outcome::Inactive || index == selected
             ? tested
             : untested)
            .push_back(index);
    std::ranges::stable_sort(tested, {}, [&](int index) {
        return std::pair(index != selected,
                         decision->verdicts[index].outcome != TransitionTest::Outcome::Fires);
    });
    if (tested.empty())
        m_form->note("No transition leads out of this state.");
    for (const int index : tested) {
        presentTransition(*program, whole, index);
        if (index == tested.front() && decision->verdicts[index].outcome == TransitionTest::Outcome::Fires)
            presentRequests(actor);
    }
    if (tested.empty() || decision->verdicts[tested.front()].outcome != TransitionTest::Outcome::Fires)
        presentRequests(actor);
    if (!isHeldUp)
        presentWaits(actor);
    if (!untested.empty())
        m_form->link(QString("%1 In states that were not active (%2)")
                         .arg(m_listsUntested ? "▾" : "▸")
                         .arg(untested.size()),
                     [this] {
                         m_listsUntested = !m_listsUntested;
                         present();
                     });
    for (const int index : m_listsUntested ? untested : std::vector<int>())
        m_form->link(qt(program->titleOf(index) + ": " + program->transitionLabels[index]),
                     [this, subject = program->subjectOf(index)] { m_document.select(subject); });
}

void WhyPanel::presentNotes(const Program& program, const Decision& decision)
{
    for (const StateNote& note : decision.notes) {
        const std::string& path = program.statePaths[note.state];
        m_form->heading((note.kind == StateNote::Kind::Choice ? "Choice of " : "Steps of ") +
                        qt(path.empty() ? program.name : path));
        m_form->note(asSentence(note.sentence), note.kind == StateNote::Kind::FailedStep ? "error" : "plain");
    }
}

void WhyPanel::presentTransition(const Program& program, const Decision& decision, int index)
{
    const Verdict& verdict = decision.verdicts[index];
    const Subject subject = program.subjectOf(index);
    RowButtons buttons{
        {"behavior", "Select this transition", [this, subject] { m_document.select(subject); }}};
    if (const Behavior* behavior = m_document.resolvedBehavior();
        m_runs.isOfProject() && behavior != nullptr && behavior->name == program.name &&
        findState(behavior->global, subject.name) != nullptr) {
        const Breakpoint breakpoint = breakpointOn(subject, *behavior);
        const bool isSet = m_document.debugging().has(breakpoint);
        buttons.push_back({isSet ? "breakpoint" : "breakpoint_off",
                           isSet ? "Remove its breakpoint" : "Pause when it fires",
                           [this, breakpoint] { m_document.debugging().toggle(breakpoint); }});
    }
    const bool hasFired = verdict.outcome == TransitionTest::Outcome::Fires;
    const std::string& source = program.statePaths[program.transitions[index].source];
    m_form->heading(
        qt((source.empty() ? "any state" : lastNameOf(source)) + " → " + program.targetName(index)), buttons);
    m_form->explain(qt(program.titleOf(index) + ": " + verdict.sentence));
    if (verdict.parts.empty())
        m_form->note(qt(verdict.sentence), hasFired ? "fired" : "plain");
    else if (hasFired)
        m_form->note("It fired.", "fired");
    presentParts(verdict.parts, 0);
    if (verdict.sender != nobody && !m_runs.isPlaying()) {
        const std::string sender = m_runs.run()->loaded().nameOf(verdict.sender);
        m_form->link(QString("Go to %1 at tick %2").arg(qt(sender), QString::number(verdict.raisedAt)),
                     [this, sender, tick = verdict.raisedAt] {
                         m_runs.seek(tick);
                         m_document.select({Subject::Kind::Spawn, m_document.focus().level, sender});
                         Q_EMIT momentPicked();
                     });
    }

    const Approaches* approaches = m_insights.approaches().study();
    if (hasFired || verdict.isActiveOption() || m_runs.isPlaying() || approaches == nullptr ||
        m_insights.approaches().tick() == 0)
        return;
    const Approaches::Approach& approach = approaches->of(index);
    const std::int64_t best = approach.bestTickNear(decision.tick);
    // That it never came closer adds nothing to the tree.
    if (!approach.firings.empty() || approach.lastActiveTick != 0 ||
        (approach.hasVaried && best != decision.tick)) {
        const QString whole = qt(approach.describeNear(decision.tick));
        m_form->link(whole.section(':', 0, 0), [this, best] {
            m_runs.seek(best);
            Q_EMIT momentPicked();
        });
        m_form->explain(whole);
    }
}

void WhyPanel::presentParts(const std::vector<ConditionPart>& parts, int depth)
{
    for (const ConditionPart& part : parts) {
        m_form->verdict(
            {depth, part.holds, qt(part.text), qt(part.value), qt(joined(part.reasons, "; "))},
            [this, part](bool isOn) { m_insights.pointAt(isOn ? std::optional(part) : std::nullopt); });
        presentParts(part.parts, depth + 1);
    }
}

void WhyPanel::presentWaits(EntityId actor)
{
    constexpr std::size_t mostShown = 12;
    const Run& run = *m_runs.run();
    const std::vector<Wait> waits = whyNotMoving(run.loaded(), run.state(), actor);
    const std::string ofPlace = describeOccupancy(run.loaded(), run.state(), actor);
    if (waits.empty() || run.tick() == 0 || (!ofPlace.empty() && waits.front().sentence.ends_with(ofPlace)))
        return;
    m_form->heading("Why is it not moving?");
    m_form->note(qt(waits.front().sentence), "plain");
    for (const Wait& wait : std::span(waits).first(std::min(waits.size(), mostShown)).subspan(1))
        m_form->link(qt(wait.sentence), [this, name = run.loaded().nameOf(wait.actor)] {
            m_document.select({Subject::Kind::Spawn, m_document.focus().level, name});
        });
    if (waits.size() > mostShown)
        m_form->note(QString("and %1 more, as far as %2")
                         .arg(waits.size() - mostShown)
                         .arg(qt(run.loaded().nameOf(waits.back().actor))));
}

void WhyPanel::presentRequests(EntityId actor)
{
    const Run& run = *m_runs.run();
    if (const std::string doing = describeOccupancy(run.loaded(), run.state(), actor); !doing.empty()) {
        m_form->heading("Its place");
        m_form->note(qt(run.loaded().nameOf(actor) + " " + doing + "."), "plain");
    }
    if (const Happening* asked = run.history().latest(Happening::Kind::QueryAsked, actor, run.tick())) {
        m_form->heading(asked->tick == run.tick() ? "Asked on this tick"
                                                  : QString("Last asked at tick %1").arg(asked->tick));
        m_form->link(asSentence(describe(*asked, run.loaded())) + ": open the query",
                     [this, happening = *asked] { Q_EMIT requestPicked(happening); });
    }
    const Happening* latest = run.history().latest(Happening::Kind::PathSought, actor, run.tick());
    if (latest == nullptr)
        return;
    m_form->heading(latest->tick == run.tick() ? "Searched on this tick"
                                               : QString("Last searched at tick %1").arg(latest->tick));
    for (const std::uint32_t place : run.history().laneOf(actor, latest->tick, latest->tick)) {
        if (const Happening& happening = run.history().all()[place]; happening.request() != nullptr)
            m_form->link(asSentence(describe(happening, run.loaded())) + ": open the search",
                         [this, happening] { Q_EMIT requestPicked(happening); });
    }
}

} // namespace waywright
