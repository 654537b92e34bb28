#include "app/cli/progress_line.h"

#include <condition_variable>
#include <iostream>
#include <mutex>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace waywright {

ProgressLine::ProgressLine(std::string title)
{
    if (isatty(fileno(stderr)) == 0)
        return;
    m_painter = std::jthread([this, title = std::move(title)](const std::stop_token& stop) {
        std::mutex mutex;
        std::unique_lock lock(mutex);
        std::condition_variable_any timer;
        bool hasPainted = false;
        while (!timer.wait_for(lock, stop, std::chrono::milliseconds(250),
                               [&] { return stop.stop_requested(); })) {
            const int percent = static_cast<int>(m_progress.fraction() * 100);
            std::cerr << '\r' << title << (percent < 0 ? "..." : " " + std::to_string(percent) + "% ")
                      << std::flush;
            hasPainted = true;
        }
        if (hasPainted)
            std::cerr << '\r' << std::string(title.size() + 6, ' ') << '\r' << std::flush;
    });
}

} // namespace waywright
