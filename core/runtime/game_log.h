#pragma once

#include "waywright/runtime.h"

#include <atomic>
#include <mutex>
#include <set>

namespace waywright::runtime {

/// Where a game hears of its faults and of what its NPCs log. Any threads may use it at once.
class Log {
public:
    using Listener = std::function<void(const Game::LogLine&)>;

    void listen(Listener listener);
    [[nodiscard]] bool isHeard() const { return m_isHeard; }
    void write(const Game::LogLine& line);

    /// Gives false, for the function that fails to return.
    bool fault(std::string text, Entity entity = {});
    /// Only for `lastFault`: the caller is told in another way, or may well have expected it.
    void remember(std::string text);
    [[nodiscard]] std::string lastFault() const;

private:
    mutable std::mutex m_mutex;
    std::shared_ptr<const Listener> m_listener;
    std::atomic<bool> m_isHeard = false;
    std::string m_lastFault;
    std::set<std::string> m_printed;
};

/// Such as "a number".
std::string describeType(Value::Type type);

} // namespace waywright::runtime
