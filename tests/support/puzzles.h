#pragma once

#include "core/playtest/playtest.h"

namespace waywright {

/// `tests/puzzles`: small levels with a planted answer, each with a twin that has none.
class Puzzles {
public:
    Puzzles();

    [[nodiscard]] const Project& project() const { return m_project; }

    /// Of their scenarios, without the twins.
    [[nodiscard]] std::vector<std::string> names() const;

    /// A way to pass where something must be reached, and else a way to fail.
    [[nodiscard]] Aim aimOf(const std::string& name) const;

    Playtest play(const std::string& name, const SearchEffort& effort, const MoveSet& moves = {});

    /// By the code of `waywright test`, on the scenario as it reads back from its file.
    bool passes(const Scenario& scenario);

private:
    Project m_project;
    NavigatorCache m_navigators;
};

} // namespace waywright
