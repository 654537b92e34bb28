#pragma once

#include <cstdint>

// Only GCC, which builds the benchmarks, knows `noipa`.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wattributes"

namespace waywright {

/// The castle guard's senses and actions as stubs: a player who comes and goes, and actions that only count.
/// They are never inlined, as a game's would not be.
struct GuardStubs {
    std::uint32_t clock = 0;
    double work = 0;

    [[nodiscard]] double range() const
    {
        return static_cast<double>(clock % 512 < 256 ? clock % 256 : 255 - clock % 256) / 8;
    }

    [[gnu::noipa]] bool canSee(int /*target*/, double sight, double /*view*/) const
    {
        return range() < sight;
    }
    [[gnu::noipa]] bool canHear(int /*target*/, double reach) const { return range() < reach; }
    [[gnu::noipa]] double distance(int /*target*/) const { return range(); }
    [[gnu::noipa]] bool arrived() const { return clock % 16 == 0; }
    [[gnu::noipa]] double lastKnownX(int /*target*/) const { return range(); }

    [[gnu::noipa]] void followRoute(double pace) { work += pace; }
    [[gnu::noipa]] void investigate(double pace) { work += 2 * pace; }
    [[gnu::noipa]] void moveTo(double x, double pace) { work += x * pace; }
    [[gnu::noipa]] void attack(int /*target*/, double damage) { work += damage; }
    [[gnu::noipa]] void fleeFrom(int /*target*/, double pace) { work += 3 * pace; }
};

} // namespace waywright

#pragma GCC diagnostic pop
