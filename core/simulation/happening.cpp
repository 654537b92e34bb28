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
    if (const auto* hit = std::get_if<Hit>(&happening.detail))
        return fmt::format("hit {} for {}, leaving {}", loaded.nameOf(hit->target),
                           formatRounded(hit->damage), formatRounded(hit->healthLeft));
    const auto* event = std::get_if<Event>(&happening.detail);
    if (event == nullptr)
        return std::get<std::string>(happening.detail);

    const std::string name = textOf(event->name, loaded.texts);
    const std::string which = fmt::format("{} from {}", name.empty() ? "an event" : "the event " + name,
                                          event->sender != nobody ? loaded.nameOf(event->sender)
                                          : loaded.replay         ? "the game"
                                                                  : "the designer");
    if (happening.kind == Happening::Kind::EventReceived)
        return "got " + which;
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
