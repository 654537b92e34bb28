#include "widgets/map/attempts.h"

#include "widgets/map/figures.h"
#include "widgets/map/play_overlay.h"

#include <QStringList>

namespace waywright {

Attempt attemptOf(const Run& run, EntityId ender, int timesGoneBack)
{
    const bool hasFallen = ender == run.state().player;
    const QString name =
        hasFallen ? "You have fallen" : inPlayersWords(captionOf(*run.state().actors[ender].machine));
    const Happening* last =
        hasFallen ? nullptr : run.history().latest(Happening::Kind::Transition, ender, run.tick());
    return {name.left(1).toUpper() + name.mid(1), hasFallen,
            static_cast<double>(last != nullptr ? last->tick : run.tick()) / run.loaded().tickRate,
            timesGoneBack, tallyOf(run)};
}

QString asClock(double seconds)
{
    const auto whole = static_cast<int>(seconds);
    return QString("%1:%2").arg(whole / 60).arg(whole % 60, 2, 10, QChar('0'));
}

QString describe(const Attempt& attempt)
{
    QStringList parts{asClock(attempt.seconds)};
    const auto add = [&](int count, const char* one, const char* many) {
        if (count > 0)
            parts.append(count == 1 ? one : QString(many).arg(count));
    };
    add(attempt.tally.throws, "1 throw", "%1 throws");
    add(attempt.tally.blows, "1 blow", "%1 blows");
    add(attempt.timesGoneBack, "went back once", "went back %1 times");
    return parts.join(", ");
}

} // namespace waywright
