#include "core/runtime/game_log.h"

#include "core/behavior/value.h"

#include <cstdio>
#include <utility>

namespace waywright::runtime {

void Log::listen(Listener listener)
{
    // The former one outlasts the lock, since what it captured may call the library as it goes.
    auto held = listener ? std::make_shared<const Listener>(std::move(listener)) : nullptr;
    const std::scoped_lock lock(m_mutex);
    m_isHeard = held != nullptr;
    std::swap(m_listener, held);
}

void Log::write(const Game::LogLine& line)
{
    constexpr std::size_t mostRemembered = 1000;
    std::unique_lock lock(m_mutex);
    const std::shared_ptr<const Listener> listener = m_listener;
    if (line.isFault)
        m_lastFault = line.text;
    if (m_printed.size() == mostRemembered)
        m_printed.clear();
    // One that comes on every tick is printed once.
    const bool prints = !listener && line.isFault && m_printed.insert(line.text).second;
    lock.unlock();
    if (prints)
        std::fputs(("waywright: " + line.text + "\n").c_str(), stderr);
    // A listener that itself makes a fault would never end.
    thread_local bool isInListener = false;
    if (listener && !std::exchange(isInListener, true)) {
        const std::unique_ptr<bool, void (*)(bool*)> guard(&isInListener, [](bool* flag) { *flag = false; });
        (*listener)(line);
    }
}

bool Log::fault(std::string text, Entity entity)
{
    write({true, std::move(text), entity});
    return false;
}

void Log::remember(std::string text)
{
    const std::scoped_lock lock(m_mutex);
    m_lastFault = std::move(text);
}

std::string Log::lastFault() const
{
    const std::scoped_lock lock(m_mutex);
    return m_lastFault;
}

std::string describeType(Value::Type type)
{
    return type == Value::Type::Nothing
               ? "nothing"
               : std::string(describe(static_cast<Type>(static_cast<int>(type) - 1)));
}

} // namespace waywright::runtime
