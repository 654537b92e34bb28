#pragma once

#include <atomic>
#include <memory>
#include <mutex>

namespace waywright {

/// A shared value that the first thread to need it makes, while any other waits.
template <typename Value>
class Lazy {
public:
    /// `make` may give null, as when it is cancelled. The next call then tries again.
    template <typename Make>
    const Value* get(Make make) const
    {
        if (!m_isMade.load(std::memory_order_acquire)) {
            const std::scoped_lock lock(m_mutex);
            if (!m_value)
                m_value = make();
            if (!m_value)
                return nullptr;
            m_isMade.store(true, std::memory_order_release);
        }
        return m_value.get();
    }

    /// Null until it is made. It never waits.
    [[nodiscard]] std::shared_ptr<const Value> ifMade() const
    {
        return m_isMade.load(std::memory_order_acquire) ? m_value : nullptr;
    }

private:
    mutable std::mutex m_mutex;
    mutable std::atomic<bool> m_isMade = false;
    mutable std::shared_ptr<const Value> m_value;
};

} // namespace waywright
