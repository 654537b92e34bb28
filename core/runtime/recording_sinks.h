#pragma once

#include "core/formats/recordings/recording_format.h"
#include "core/link/link_server.h"

namespace waywright::runtime {

/// Where a world's recording goes.
class RecordingSink {
public:
    virtual ~RecordingSink() = default;

    /// Whether it wants each tick at once.
    [[nodiscard]] virtual bool isLive() const = 0;

    /// `project` is null if the export is that of the part before. `start.project` is the export's own path.
    virtual Result<void> startPart(const Project* project, RecordingStart start) = 0;
    /// `size` is about how many bytes they hold.
    virtual Result<void> add(TickBlock ticks, std::size_t size) = 0;
};

/// It writes nothing of a part until that has ticks.
Result<std::unique_ptr<RecordingSink>> sinkToFile(const waywright::Path& file);

/// The server must outlive it.
std::unique_ptr<RecordingSink> sinkToEditor(LinkServer& server, LinkServer::Visit visit);

} // namespace waywright::runtime
