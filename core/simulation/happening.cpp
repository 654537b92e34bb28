#include "core/simulation/happening.h"

#include "core/base/text.h"
#include "core/level/places.h"
#include "core/simulation/loaded_level.h"

#include <fmt/core.h>

namespace waywright {

void noteOfLevel(Happenings* happenings, std::int64_t tick, std::string text)
{
    if (happenings != nullptr)
        happenings->emplace_back(tick, nobody, Happening::Kind::Message, std::move(text));
}

std::string describeAudience(const Raising& raising, EntityId sender, const LoadedLevel& loaded)
{
    const std::string& team = loaded.roles[sender].spawn->team;
    switch (raising.audience) {
    case Raising::Audience::Team: return team.empty() ? "to those with no team" : "to the team " + team;
    case Raising::Audience::Nearby: return "to those within " + formatRounded(raising.radius);
    case Raising::Audience::Earshot: return "as a sound that carried " + formatRounded(raising.radius);
    case Raising::Audience::Listeners: return "to all who await it";
    case Raising::Audience::One: break;
    }
    return raising.target == sender ? "to itself alone" : "to " + loaded.nameOf(raising.target) + " alone";
}

std::string describe(const Happening& happening, const LoadedLevel& loaded)
{
    const Program* program =
        happening.actor != nobody ? loaded.roles[happening.actor].program.get() : nullptr;
    if (const TakenTransition* taken = happening.transition())
        return fmt::format("{} → {}: {}", program->statePaths[taken->from], program->statePaths[taken->to],
                           program->transitionLabels[taken->transition]);
    if (const PathRequest* request = happening.request())
        return fmt::format("found {} path to {}", request->found ? "a" : "no",
                           describePoint(*loaded.level, request->to));
    if (const QueryAnswer* answer = happening.answer())
        return fmt::format("asked {}, and picked {} of {}", textOf(answer->query, loaded.texts),
                           answer->point ? describePoint(*loaded.level, *answer->point) + " out" : "none",
                           counted(answer->candidates, "candidate"));
    if (const auto* hit = std::get_if<Hit>(&happening.detail))
        return fmt::format("hit {} for {}, leaving {}", loaded.nameOf(hit->target),
                           formatRounded(hit->damage), formatRounded(hit->healthLeft));
    if (const auto* raising = std::get_if<Raising>(&happening.detail))
        return fmt::format("raised {} {}", textOf(raising->name, loaded.texts),
                           describeAudience(*raising, happening.actor, loaded));
    if (const auto* failed = std::get_if<FailedStep>(&happening.detail))
        return fmt::format("step {} of {}, {}, failed{}{}", failed->step + 1,
                           program->statePaths[failed->state],
                           program->states[failed->state].stepList[failed->step].name,
                           failed->reason.empty() ? "" : ": ", failed->reason);
    const auto* event = std::get_if<Event>(&happening.detail);
    if (event == nullptr)
        return std::get<std::string>(happening.detail);

    const std::string name = textOf(event->name, loaded.texts);
    const std::string which = fmt::format("{} from {}", name.empty() ? "an event" : "the event " + name,
                                          event->sender != nobody ? loaded.nameOf(event->sender)
                                          : loaded.replay         ? "the game"
                                                                  : "the designer");
    if (happening.kind == Happening::Kind::EventReceived) {
        std::string text = "got " + which;
        for (const Datum& datum : event->data)
            text += fmt::format("; {} is {}", textOf(datum.name, loaded.texts),
                                formatLiteral(loaded.literalOf(datum.value)));
        return text;
    }
    if (happening.kind == Happening::Kind::EventExpired)
        return which + " expired unheard: no transition took it";
    if (happening.kind == Happening::Kind::EventSuperseded)
        return which + " was dropped: it would have undone a newer event";
    if (happening.kind == Happening::Kind::EventPushedOut)
        return fmt::format("{} was dropped: {} newer ones of that name were waiting", which,
                           Machine::mostEvents);
    return which + " went unheard: no transition is waiting for it";
}

} // namespace waywright
