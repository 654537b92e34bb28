#include "core/runtime/world_recorder.h"

namespace waywright::runtime {

namespace {

constexpr std::int64_t ticksBetweenSamples = 32;

constexpr std::size_t mostBytesHeld = 4 << 20;
constexpr std::size_t mostArrivalsInPart = 4096;

} // namespace

Result<std::unique_ptr<WorldRecorder>> WorldRecorder::open(const waywright::Path& file)
{
    if (const auto made = writeOutput(file, recordingHeader(), recordingOutput()); !made)
        return failure(made.error());
    auto recorder = std::make_unique<WorldRecorder>();
    recorder->m_file = file;
    recorder->m_stream.open(file, std::ios::binary | std::ios::app);
    return recorder;
}

void WorldRecorder::startPart(const std::optional<ExportFiles>& files, const RecordingStart& start,
                              const waywright::World& simulation)
{
    assert(m_ticks.frames.empty());
    if (files)
        m_export = blockOf(*files);
    m_start = blockOf(start);
    m_firstTick = simulation.tick();
    m_frame = {};
    m_arrivalsOfFrame.clear();
    m_ticks = {.samples = {sampleOf(simulation.loaded(), simulation.state(), 0)}};
    m_bytesInPart = m_arrivalsInPart = 0;
    m_textsInPart.clear();
}

bool WorldRecorder::isPartFull() const
{
    return m_arrivalsInPart >= mostArrivalsInPart || m_bytesInPart >= largestRecordingPart / 4;
}

void WorldRecorder::add(const GameCommand& command, const LoadedLevel& world)
{
    if (const auto* arrival = std::get_if<Arrival>(&command)) {
        m_arrivalsOfFrame.push_back(*world.roles[arrival->actor].spawn);
        ++m_arrivalsInPart;
    }
    m_frame.commands.push_back(command);
}

void WorldRecorder::endTick(std::vector<GameFrame::OfActor> calls, const Happenings& happenings,
                            const waywright::World& simulation)
{
    const LoadedLevel& world = simulation.loaded();
    const std::int64_t tick = m_ticks.through = simulation.tick() - m_firstTick;
    m_frame.calls = std::move(calls);
    std::size_t size =
        m_ticks.frames.emplace_back(encodeFrame(std::exchange(m_frame, {}))).size() + sizeof(std::string);
    std::ranges::move(std::exchange(m_arrivalsOfFrame, {}), std::back_inserter(m_ticks.arrivals));
    for (const Happening& happening : happenings) {
        if (const TakenTransition* taken = happening.transition()) {
            const Role& role = world.roles[happening.actor];
            m_ticks.transitions.push_back({tick, role.name, role.program->statePaths[taken->from],
                                           role.program->statePaths[taken->to]});
            size += sizeof(Recording::Step);
        }
    }
    if (tick % ticksBetweenSamples == 0)
        size += m_ticks.samples.emplace_back(sampleOf(world, simulation.state(), tick)).positions.size() *
                sizeof(std::pair<std::string, glm::dvec3>);
    m_bytesInPart += size;
    m_heldBytes += size;
    // The last moments before a crash are the ones that are wanted.
    if (tick == 1 || tick % ticksBetweenSamples == 0 || m_heldBytes >= mostBytesHeld)
        flush(simulation);
}

void WorldRecorder::flush(const waywright::World& simulation, bool isLast)
{
    if (m_ticks.frames.empty() && (m_hasPart || !isLast))
        return;
    const LoadedLevel& world = simulation.loaded();
    // Only if the world is still as its last tick left it.
    const bool isSampled = !m_ticks.samples.empty() && m_ticks.samples.back().tick == m_ticks.through;
    if (!isSampled && m_frame.commands.empty() && simulation.tick() - m_firstTick == m_ticks.through)
        m_ticks.samples.push_back(sampleOf(world, simulation.state(), m_ticks.through));
    for (const auto& [symbol, text] : world.texts) {
        if (m_textsInPart.insert(symbol).second)
            m_ticks.texts.push_back(text);
    }
    write(std::exchange(m_export, {}) + std::exchange(m_start, {}) + blockOf(m_ticks));
    m_ticks = {.through = m_ticks.through};
    m_heldBytes = 0;
    m_hasPart = true;
}

void WorldRecorder::write(const std::string& bytes)
{
    if (m_outcome && !m_stream.write(bytes.data(), std::ssize(bytes)).flush())
        m_outcome = failureIn(m_file, "cannot write it, so the recording ends here: " +
                                          std::generic_category().message(errno));
}

} // namespace waywright::runtime
