#include "core/runtime/recording_sinks.h"

#include <fstream>

namespace waywright::runtime {

namespace {

class FileSink final : public RecordingSink {
public:
    explicit FileSink(const waywright::Path& file)
        : m_file(file), m_stream(file, std::ios::binary | std::ios::app)
    {
    }

    [[nodiscard]] bool isLive() const override { return false; }

    Result<void> startPart(const Project* project, RecordingStart start) override
    {
        if (project != nullptr) {
            const auto files = exportForRecording(*project, start.level);
            if (!files)
                return failureIn(m_file, "the recording ends here: " + files.error().message);
            m_export = blockOf(*files);
        }
        start.project = pathFromRecording(m_file, pathOf(start.project));
        m_start = blockOf(start);
        return {};
    }

    Result<void> add(TickBlock ticks, std::size_t /*size*/) override
    {
        if (!(m_stream << std::exchange(m_export, {}) + std::exchange(m_start, {}) + blockOf(ticks)).flush())
            return failureIn(m_file, "cannot write it, so the recording ends here: " +
                                         std::generic_category().message(errno));
        return {};
    }

private:
    waywright::Path m_file;
    std::ofstream m_stream;
    std::string m_export;
    std::string m_start;
};

/// It leaves the packing to the link's thread.
class EditorSink final : public RecordingSink {
public:
    EditorSink(LinkServer& server, LinkServer::Visit visit) : m_server(server), m_visit(visit) {}

    [[nodiscard]] bool isLive() const override { return true; }

    Result<void> startPart(const Project* project, RecordingStart start) override
    {
        if (project != nullptr)
            m_server.send(m_visit, 0, [copy = *project, level = start.level] {
                return exportForRecording(copy, level).map([](const ExportFiles& files) {
                    return blockOf(files);
                });
            });
        start.project.clear();
        const std::size_t size = start.snapshot.size();
        m_server.send(m_visit, size, [held = std::move(start)] { return blockOf(held); });
        return {};
    }

    Result<void> add(TickBlock ticks, std::size_t size) override
    {
        m_server.send(m_visit, size, [held = std::move(ticks)] { return blockOf(held); });
        return {};
    }

private:
    LinkServer& m_server;
    LinkServer::Visit m_visit;
};

} // namespace

Result<std::unique_ptr<RecordingSink>> sinkToFile(const waywright::Path& file)
{
    if (const auto made = writeOutput(file, recordingHeader(), recordingOutput()); !made)
        return failure(made.error());
    return std::make_unique<FileSink>(file);
}

std::unique_ptr<RecordingSink> sinkToEditor(LinkServer& server, LinkServer::Visit visit)
{
    return std::make_unique<EditorSink>(server, visit);
}

} // namespace waywright::runtime
