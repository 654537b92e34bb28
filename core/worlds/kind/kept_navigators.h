#pragma once

#include "core/navigation/navigator.h"

#include <algorithm>
#include <map>
#include <mutex>
#include <typeindex>

namespace waywright {

/// The latest few navigators, so that the next one rebuilds only what an edit has touched. Any thread may use
/// it.
class KeptNavigators {
public:
    /// Gives `renew` the kept one for which `isOfLine` holds, or null, and keeps what that gives in its
    /// place.
    template <typename Kind, typename IsOfLine, typename Renew>
    std::shared_ptr<const Kind> renewed(IsOfLine isOfLine, Renew renew)
    {
        constexpr std::size_t mostKept = 8;
        const std::scoped_lock lock(m_mutex);
        auto& kept = m_kept[typeid(Kind)];
        auto known = std::ranges::find_if(
            kept, [&](const auto& each) { return isOfLine(static_cast<const Kind&>(*each)); });
        std::shared_ptr<const Kind> made =
            renew(known != kept.end() ? std::static_pointer_cast<const Kind>(*known) : nullptr);
        if (known != kept.end())
            *known = made;
        else
            kept.push_back(made);
        if (kept.size() > mostKept)
            kept.erase(kept.begin());
        return made;
    }

private:
    std::mutex m_mutex;
    std::map<std::type_index, std::vector<std::shared_ptr<const Navigator>>> m_kept;
};

} // namespace waywright
