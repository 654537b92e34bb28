#pragma once

#include <map>
#include <set>
#include <string>

namespace waywright {

/// Gives the names that `unusedName` would, without going through all that are taken for each.
class DistinctNames {
public:
    std::string take(const std::string& stem)
    {
        std::string name = stem;
        while (!m_taken.insert(name).second)
            name = stem + "_" + std::to_string(++m_repeats[stem] + 1);
        return name;
    }

private:
    std::set<std::string> m_taken;
    std::map<std::string, int> m_repeats;
};

} // namespace waywright
