#include "core/debugger/why.h"

#include "core/base/text.h"
#include "core/behavior/state_path.h"
#include "core/behavior/tokens.h"
#include "core/debugger/reading.h"
#include "core/debugger/state_notes.h"

#include <fmt/core.h>

namespace waywright {
namespace {

using Fate = TransitionTest::Outcome;

constexpr double hopeless = std::numeric_limits<double>::infinity();

std::string nameOfRival(const Program& program, int rival)
{
    const int source = program.transitions[rival].source;
    if (program.transitions[rival].isOption())
        return "the choice of " + program.statePaths[program.transitions[rival].target];
    return source == Program::global ? "the global transition to " + program.targetName(rival)
                                     : fmt::format("the transition from {} to {}", program.statePaths[source],
                                                   program.targetName(rival));
}

/// With what each of its named expressions stands for.
std::string spelledOut(const std::string& condition, const Program& program)
{
    return replaceNames(condition, [&](std::string_view name) {
        const Argument* definition = findNamed(program.definitions, name);
        return definition != nullptr ? std::optional(fmt::format("{} ({})", name, definition->value.text))
                                     : std::nullopt;
    });
}

/// Such as "the event alarm and health > 50 for 2 s".
std::string describeNeed(const Program& program, int index)
{
    const CompiledTransition& transition = program.transitions[index];
    const auto inSeconds = [&](int ticks) { return formatRounded(ticks / program.tickRate) + " s"; };
    std::vector<std::string> parts;
    if (transition.event != Symbol::Empty)
        parts.push_back(
            "the event " + textOf(transition.event, program.texts) +
            (transition.delayTicks > 1 ? " and a delay of " + inSeconds(transition.delayTicks) : ""));
    if (transition.when >= 0)
        parts.push_back(spelledOut(program.conditionTexts[index], program));
    if (transition.holdTicks > 0 && transition.when < 0)
        parts.push_back(inSeconds(transition.holdTicks) + " in its state");
    else if (transition.holdTicks > 0)
        parts.back() += " for " + inSeconds(transition.holdTicks);
    return parts.empty() ? "no condition" : joined(parts, " and ");
}

/// One NPC's tests of one tick, made on a copy of its machine.
class Examination {
public:
    Examination(const SenseContext& context, decltype(readCondition)& read)
        : m_context(context), m_machine(*context.actor().machine), m_program(m_machine.program()),
          m_readings(m_program.transitions.size())
    {
        SensePreview preview = SensePreview::after(context);
        m_tests = m_machine.examine(preview, [&](int index) {
            m_readings[index] = read(m_machine, m_program.transitions[index].when, preview);
            return m_readings[index].isTrue;
        });
    }

    [[nodiscard]] std::vector<Verdict> misses() const
    {
        std::vector<Verdict> verdicts(m_tests.size());
        for (int index = 0; index < std::ssize(m_tests); ++index) {
            verdicts[index].outcome = m_tests[index].outcome;
            verdicts[index].miss = missOf(index);
        }
        return verdicts;
    }

    void explain(int index, Verdict& verdict) const
    {
        if (m_program.transitions[index].isOption()) {
            explainOption(index, verdict);
            return;
        }
        std::vector<std::string> facts = m_readings[index].facts;
        if (std::string obstacle = obstacleTo(index); !obstacle.empty())
            facts.insert(facts.begin(), std::move(obstacle));
        verdict.cause = joined(facts, "; ");
        verdict.sentence =
            fmt::format("{} {} {}{}{}", m_program.targetName(index),
                        verdict.outcome == Fate::Fires ? "fired on" : "needs", describeNeed(m_program, index),
                        facts.empty() ? "" : "; ", verdict.cause);
        verdict.lines = m_readings[index].lines;
        verdict.parts = partsOf(index);
    }

private:
    [[nodiscard]] std::vector<ConditionPart> partsOf(int index) const
    {
        const CompiledTransition& transition = m_program.transitions[index];
        const Fate fate = m_tests[index].outcome;
        const auto inSeconds = [&](double ticks) { return formatRounded(ticks / m_program.tickRate) + " s"; };
        std::vector<ConditionPart> parts;
        if (fate >= Fate::Inactive)
            return parts;
        const bool lacksEvent = fate == Fate::NoEvent || fate == Fate::EventTooNew || fate == Fate::Delayed;
        if (transition.event != Symbol::Empty) {
            parts.push_back({"the event " + textOf(transition.event, m_program.texts), !lacksEvent});
            if (lacksEvent)
                parts.back().reasons = {obstacleTo(index)};
        }
        if (const ConditionPart& tree = m_readings[index].tree; tree.text == "all of")
            parts.insert(parts.end(), tree.parts.begin(), tree.parts.end());
        else if (!tree.text.empty() || !tree.parts.empty())
            parts.push_back(tree);
        for (ConditionPart& part : parts)
            part.text = part.text.empty() ? m_program.conditionTexts[index] : part.text;
        if (transition.holdTicks > 0 && !lacksEvent)
            parts.push_back({"for " + inSeconds(transition.holdTicks),
                             fate != Fate::TooBrief && fate != Fate::ConditionFails,
                             fate == Fate::TooBrief ? inSeconds(m_tests[index].ticks) + " so far" : ""});
        if (fate == Fate::Resting)
            parts.push_back({"its cooldown is over", false, inSeconds(m_tests[index].ticks) + " to go"});
        else if (fate == Fate::Outranked || fate == Fate::Dropped || fate == Fate::AlreadyThere)
            parts.push_back({"nothing stands in its way", false, {}, {obstacleTo(index)}});
        std::ranges::stable_partition(parts, [](const ConditionPart& part) { return !part.holds; });
        return parts;
    }

    [[nodiscard]] bool isWeighed(int option) const
    {
        const TransitionTest& test = m_tests[option];
        const int source = m_program.transitions[option].source;
        return test.outcome < Fate::Inactive && (test.outcome == Fate::Dropped || test.rival < 0 ||
                                                 (m_program.transitions[test.rival].isOption() &&
                                                  m_program.transitions[test.rival].source == source));
    }

    [[nodiscard]] bool waitsInVain(int index) const
    {
        return std::ranges::count(m_machine.events(), m_program.transitions[index].event, &Event::name) > 0;
    }

    [[nodiscard]] double missOf(int index) const
    {
        const TransitionTest& test = m_tests[index];
        const CompiledTransition& transition = m_program.transitions[index];
        switch (test.outcome) {
        case Fate::Fires:
        case Fate::Outranked:
        case Fate::Dropped: return 0;
        case Fate::Outscored: return isWeighed(index) ? 1 + shortfallOf(transition) : hopeless;
        case Fate::Delayed: return 1 + 1.0 * test.ticks / transition.delayTicks;
        case Fate::Resting: return 0.25 * test.ticks / transition.cooldownTicks;
        case Fate::TooBrief: return 1 - 0.75 * test.ticks / transition.holdTicks;
        case Fate::EventTooNew: return transition.delayTicks > 1 ? 2 : 1;
        case Fate::NoEvent: return 1000;
        case Fate::ConditionFails: return 1 + m_readings[index].margin;
        case Fate::Inactive: return waitsInVain(index) ? 999 : hopeless;
        default: return hopeless;
        }
    }

    /// By how much the best of the others scored more.
    [[nodiscard]] double shortfallOf(const CompiledTransition& option) const
    {
        const IndexRange options = m_program.states[option.source].options;
        double most = 0;
        for (int other = options.begin; other < options.end; ++other)
            most = std::fmax(most, m_machine.scoreOf(m_program.transitions[other].target) -
                                       m_machine.scoreOf(option.target));
        return most;
    }

    /// What stood in the way, apart from the condition's values.
    [[nodiscard]] std::string obstacleTo(int index) const
    {
        const TransitionTest& test = m_tests[index];
        const std::string& source = m_program.statePaths[m_program.transitions[index].source];
        const std::string seconds = formatRounded(test.ticks / m_program.tickRate) + " s";
        const std::string& npc = m_context.role().spawn->name;
        switch (test.outcome) {
        case Fate::Fires:
        case Fate::Outscored: return "";
        case Fate::Outranked:
            return fmt::format("true, but {} came first", nameOfRival(m_program, test.rival));
        case Fate::Dropped:
            return fmt::format(
                "true, but it was dropped: {}, in an earlier region, leaves a state that it would leave too",
                nameOfRival(m_program, test.rival));
        case Fate::Delayed: return fmt::format("the event has come, and the delay had {} to go", seconds);
        case Fate::AlreadyThere:
            return fmt::format("true, but {} was already in {}", npc, m_machine.describeState());
        case Fate::Resting: return fmt::format("true, but its cooldown had {} to go", seconds);
        case Fate::TooBrief: return "true, but for only " + seconds;
        case Fate::EventTooNew: return "the event came on this tick, and is seen from the next";
        case Fate::NoEvent: return "no such event was waiting";
        case Fate::ConditionFails: return m_readings[index].facts.empty() ? "it was false" : "";
        case Fate::Inactive:
            return fmt::format("{} {} was in {}, not {}",
                               waitsInVain(index) ? "its event was waiting, but" : "not tested:", npc,
                               m_machine.describeState(), source);
        case Fate::Stopped: break;
        }
        return fmt::format("not tested: {} had stopped in {}", npc, m_machine.describeState());
    }

    void explainOption(int index, Verdict& verdict) const
    {
        const CompiledTransition& option = m_program.transitions[index];
        const TransitionTest& test = m_tests[index];
        const std::string name = m_program.targetName(index);
        if (!isWeighed(index)) {
            verdict.cause = test.outcome >= Fate::Inactive ? obstacleTo(index)
                                                           : fmt::format("not weighed: {} came first",
                                                                         nameOfRival(m_program, test.rival));
            verdict.sentence =
                fmt::format("{} scores {}; {}", name, m_program.conditionTexts[index], verdict.cause);
            return;
        }
        const int node = m_program.states[option.target].score;
        verdict.score = m_machine.scoreOf(option.target);
        std::vector<std::string> facts{"scored " + formatRounded(*verdict.score, 3)};
        if (m_program.nodes[node].op != Op::Constant)
            facts.front() += " by " + m_program.conditionTexts[index];
        // A score that was drawn would come out otherwise if it were worked out again.
        if (SensePreview aside = SensePreview::after(m_context);
            m_machine.evaluate(node, aside).number() == verdict.score)
            std::ranges::move(factsBehind(m_machine, node, m_context), std::back_inserter(facts));
        facts.push_back(test.outcome == Fate::Fires     ? "it was chosen"
                        : test.outcome == Fate::Dropped ? obstacleTo(index)
                        : test.rival >= 0               ? m_program.targetName(test.rival) + " was chosen"
                        : test.outcome == Fate::AlreadyThere ? "it was active"
                                                             : whyChoiceStands(m_machine, option.source));
        verdict.sentence = name + " " + joined(facts, "; ");
        verdict.cause = "it " + joined(facts, "; ");
    }

    const SenseContext& m_context;
    Machine m_machine;
    const Program& m_program;
    std::vector<Reading> m_readings;
    std::vector<TransitionTest> m_tests;
};

Decision untestedDecision(const World& world, EntityId npc)
{
    const Actor& actor = world.state().actors[npc];
    const std::string& name = world.loaded().nameOf(npc);
    const std::string cause =
        !actor.isPresent ? fmt::format("not tested: {} was not in the world", name)
        : actor.game.thinkInterval > 1
            ? fmt::format("not tested: {} thought only every {} ticks", name, actor.game.thinkInterval)
            : "not tested: the game did not tick " + name;
    Decision decision{world.tick(), actor.machine->describeState()};
    decision.verdicts.assign(actor.machine->program().transitions.size(),
                             {Fate::Inactive, cause, cause, hopeless});
    return decision;
}

} // namespace

std::vector<Verdict> weighDecision(const SenseContext& context)
{
    return Examination(context, weighCondition).misses();
}

Decision explainDecision(const SenseContext& context)
{
    const Examination examination(context, readCondition);
    Decision decision{context.state().tick - context.loaded().firstTick,
                      context.actor().machine->describeState(), examination.misses()};
    for (int index = 0; index < std::ssize(decision.verdicts); ++index)
        examination.explain(index, decision.verdicts[index]);
    return decision;
}

Decision stepAndExplain(World& world, EntityId npc)
{
    Decision decision;
    std::vector<StateNote> before;
    world.step(nullptr, {npc, [&](const SenseContext& context) {
                             decision = explainDecision(context);
                             before = notesOnStates(*context.actor().machine);
                         }});
    if (decision.tick != world.tick())
        return untestedDecision(world, npc);
    // The steps of a state that it has just left are often why it left.
    const Machine& machine = *world.state().actors[npc].machine;
    std::ranges::copy_if(before, std::back_inserter(decision.notes), [&](const StateNote& note) {
        return note.kind != StateNote::Kind::Choice &&
               (!machine.isActive(note.state) || machine.ticksIn(note.state) == 0);
    });
    std::ranges::move(notesOnStates(machine), std::back_inserter(decision.notes));
    return decision;
}

} // namespace waywright
