#pragma once

#include "core/worlds/planet/navigation/planet.h"
#include "widgets/document/jobs.h"

#include <QLabel>

namespace waywright {

/// A flat map of a whole planet, for a dialog. It draws off the UI thread, one map at a time.
class WorldMap final : public QLabel {
public:
    explicit WorldMap(JobList& jobs);

    /// `make` must hold copies of all that it reads. Of those that come while it is busy, only the last is
    /// drawn.
    void draw(std::function<Planet()> make);

private:
    std::function<Planet()> m_waiting;
    JobSlot m_job;
};

} // namespace waywright
