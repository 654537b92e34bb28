#pragma once

#include "core/debugger/player_standing.h"

#include <QString>

namespace waywright {

/// A play of a level that came to an end.
struct Attempt {
    QString ending;
    bool hasFallen = false; ///< If not, an ally has ended it, for better or worse.
    double seconds = 0;
    int timesGoneBack = 0;
    PlayTally tally;
};

/// The play must have ended: `ender` is as `whoHasEndedPlay` gives it.
Attempt attemptOf(const Run& run, EntityId ender, int timesGoneBack);

/// "3:07"
QString asClock(double seconds);

/// "3:07, 2 throws, went back once"
QString describe(const Attempt& attempt);

} // namespace waywright
