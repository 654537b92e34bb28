#include "core/debugger/event_trail.h"

#include "core/base/text.h"
#include "core/level/places.h"
#include "core/simulation/standard_vocabulary.h"

#include <fmt/core.h>

namespace waywright {
namespace {

/// The last of a list in order of ticks that is not after `tick`; or null.
template <typename Item>
const Item* latestUpTo(const std::vector<Item>& items, std::int64_t tick)
{
    const auto after = std::ranges::upper_bound(items, tick, {}, &Item::tick);
    return after == items.begin() ? nullptr : &after[-1];
}

/// The first state that raises it in so many words; or -1.
int stateThatRaises(const std::string& event, const Program& program)
{
    for (int state = 0; state < std::ssize(program.states); ++state) {
        for (int index = program.states[state].enter.begin; index < program.states[state].exit.end; ++index) {
            const CompiledAction& action = program.actions[index];
            if (standardNameOf(action) == "raise" &&
                program.constantTextAt(program.operands[action.operands.begin]) == event)
                return state;
        }
    }
    return -1;
}

/// Such as "; Ann and Cid raise it in combat". Empty if no behavior in the level does.
std::string whoWouldRaise(const std::string& event, const LoadedLevel& loaded)
{
    std::string text;
    for (const auto& [name, program] : loaded.programs) {
        const int state = stateThatRaises(event, *program);
        const auto first = std::ranges::find(loaded.roles, program, &Role::program);
        if (state < 0 || first == loaded.roles.end())
            continue;
        const auto others =
            static_cast<std::size_t>(std::ranges::count(loaded.roles, program, &Role::program) - 1);
        text += fmt::format(
            "; {} it in {}",
            others == 0 ? first->spawn->name + " raises"
                        : fmt::format("{} and {} raise", first->spawn->name, counted(others, "other")),
            state == Program::global ? "the global state" : program->statePaths[state]);
    }
    return text;
}

} // namespace

EventTrail::EventTrail(const LoadedLevel& loaded, EntityId npc) : m_npc(npc)
{
    for (const CompiledTransition& transition : loaded.roles[npc].program->transitions) {
        if (transition.event != Symbol::Empty)
            m_courses[transition.event];
    }
}

void EventTrail::note(const Happenings& happenings, const World& world, const glm::dvec3& position)
{
    const Level& level = *world.loaded().level;
    for (const Happening& happening : happenings) {
        if (const auto* raising = std::get_if<Raising>(&happening.detail))
            noteSending(raising->name,
                        {happening.tick, happening.actor, *raising, false, world.state().isPresent(m_npc),
                         distanceBetween(level, position, worldPointOf(level, raising->place))});
        if (happening.actor != m_npc)
            continue;
        const Machine& machine = *world.state().actors[m_npc].machine;
        const auto* event = std::get_if<Event>(&happening.detail);
        const TakenTransition* taken = happening.transition();
        const auto course =
            m_courses.find(taken != nullptr   ? machine.program().transitions[taken->transition].event
                           : event != nullptr ? event->name
                                              : Symbol::Empty);
        if (course == m_courses.end())
            continue;
        if (event != nullptr && happening.kind == Happening::Kind::EventReceived)
            noteSending(event->name, {.tick = happening.tick, .sender = event->sender, .hasReached = true});
        else
            course->second.endings.push_back(
                {happening.tick, happening.kind,
                 taken != nullptr ? taken->transition : machine.innermostState()});
    }
}

/// Of those of one tick it keeps the first that reached the NPC, or else the last.
void EventTrail::noteSending(Symbol event, const Sending& sending)
{
    const auto course = m_courses.find(event);
    if (course == m_courses.end())
        return;
    std::vector<Sending>& sendings = course->second.sendings;
    if (sendings.empty() || sendings.back().tick != sending.tick)
        sendings.push_back(sending);
    else if (sending.hasReached && sendings.back().sender == sending.sender)
        sendings.back().hasReached = true;
    else if (!sendings.back().hasReached)
        sendings.back() = sending;
}

EventTrail::Story EventTrail::storyOf(Symbol event, std::int64_t tick, const LoadedLevel& loaded) const
{
    const Course& course = m_courses.at(event);
    const std::string name = textOf(event, loaded.roles[m_npc].program->texts);
    const Sending* sending = latestUpTo(course.sendings, tick);
    // One that reached it later on this very tick has nothing to do with the decision.
    if (sending != nullptr && sending->tick == tick && sending->hasReached)
        return {fmt::format("{} came later on this tick, and is seen from the next", name), sending->sender,
                tick};
    if (sending == nullptr)
        return {fmt::format("nobody had raised {}{}", name, whoWouldRaise(name, loaded))};
    std::string sentence =
        sending->sender == nobody
            ? fmt::format("{} sent {} at tick {}", loaded.replay ? "the game" : "the designer", name,
                          sending->tick)
            : fmt::format("{} raised {} at tick {}", loaded.nameOf(sending->sender), name, sending->tick);
    if (sending->raising)
        sentence += " " + describeAudience(*sending->raising, sending->sender, loaded);
    if (const Ending* ending = latestUpTo(course.endings, tick); !sending->hasReached)
        sentence += whyMissed(*sending, loaded);
    else if (ending != nullptr && ending->tick >= sending->tick)
        sentence += describeEnding(*ending, loaded);
    return {std::move(sentence), sending->sender, sending->tick};
}

std::string EventTrail::whyMissed(const Sending& sending, const LoadedLevel& loaded) const
{
    using enum Raising::Audience;
    const std::string& npc = loaded.nameOf(m_npc);
    const std::string& team = loaded.roles[m_npc].spawn->team;
    if (!sending.wasPresent)
        return fmt::format("; {} was not in the world", npc);
    if (sending.raising->audience == One || sending.raising->audience == Listeners)
        return "";
    if (sending.sender == m_npc)
        return "; that leaves out the sender";
    if (sending.raising->audience == Team)
        return fmt::format("; {} is in {}", npc, team.empty() ? "none" : "the team " + team);
    const bool isMuffled =
        sending.raising->audience == Earshot && sending.distance <= sending.raising->radius;
    return fmt::format("; {} was {} away{}", npc, formatRounded(sending.distance),
                       isMuffled ? ", behind a wall, which halves it" : "");
}

std::string EventTrail::describeEnding(const Ending& ending, const LoadedLevel& loaded) const
{
    const Program& program = *loaded.roles[m_npc].program;
    switch (ending.kind) {
    case Happening::Kind::Transition:
        return fmt::format("; {} took it at tick {}, for {}", loaded.nameOf(m_npc), ending.tick,
                           program.titleOf(ending.index));
    case Happening::Kind::EventSuperseded:
        return fmt::format("; it was dropped at tick {}, as it would have undone a newer event", ending.tick);
    default:
        return fmt::format("; it expired unheard at tick {}, with {} in {}", ending.tick,
                           loaded.nameOf(m_npc), program.statePaths[ending.index]);
    }
}

} // namespace waywright
