#pragma once

#include "core/base/progress.h"

#include <string>
#include <thread>

namespace waywright {

/// While it lives, shows how far some work has come, if standard error is a terminal and the work is slow.
class ProgressLine {
public:
    explicit ProgressLine(std::string title);

    [[nodiscard]] Progress* progress() { return &m_progress; }

private:
    Progress m_progress;
    std::jthread m_painter;
};

} // namespace waywright
