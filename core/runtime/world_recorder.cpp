#include "core/runtime/world_recorder.h"

namespace waywright::runtime {

namespace {

constexpr std::int64_t ticksBetweenSamples = 32;

constexpr std::size_t mostBytesHeld = 4 << 20;
constexpr std::size_t mostArrivalsInPart = 4096;
/// A game may go on giving them while an editor has its world paused.
constexpr std::size_t mostCommandsInFrame = 1 << 17;

} // namespace

void WorldRecorder::startPart(const std::shared_ptr<const LoadedExport>& loadedExport,
                              const RecordingStart& start, const waywright::World& simulation)
{
    assert(m_ticks.frames.empty());
    const bool isKnown = std::exchange(m_export, loadedExport).lock() == loadedExport;
    if (m_outcome)
        m_outcome = m_sink->startPart(isKnown ? nullptr : &loadedExport->project, start);
    m_firstTick = simulation.tick();
    m_commands.clear();
    m_arrivalsOfFrame.clear();
    m_ticks = {.samples = {sampleOf(simulation.loaded(), simulation.state(), 0)}};
    m_bytesInPart = m_arrivalsInPart = 0;
    m_textsInPart.clear();
    if (m_sink->isLive())
        write(simulation.loaded());
}

bool WorldRecorder::isPartFull() const
{
    return m_arrivalsInPart >= mostArrivalsInPart || m_commands.size() >= mostCommandsInFrame ||
           m_bytesInPart >= largestRecordingPart / 4;
}

void WorldRecorder::add(const GameCommand& command, const LoadedLevel& world)
{
    if (const auto* arrival = std::get_if<Arrival>(&command)) {
        m_arrivalsOfFrame.push_back(*world.roles[arrival->actor].spawn);
        ++m_arrivalsInPart;
    }
    m_commands.push_back(command);
}

void WorldRecorder::endTick(GameFrame& ofTick, const Happenings& happenings,
                            const waywright::World& simulation)
{
    const LoadedLevel& world = simulation.loaded();
    const std::int64_t tick = m_ticks.through = simulation.tick() - m_firstTick;
    ofTick.commands = std::exchange(m_commands, {});
    std::size_t size = m_ticks.frames.emplace_back(encodeFrame(ofTick)).size() + sizeof(std::string);
    ofTick.commands.clear();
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
    if (m_sink->isLive())
        write(world);
    else if (tick == 1 || tick % ticksBetweenSamples == 0 || m_heldBytes >= mostBytesHeld)
        flush(simulation);
}

void WorldRecorder::flush(const waywright::World& simulation, bool isLast)
{
    if (m_ticks.frames.empty() && (m_hasPart || !isLast))
        return;
    const LoadedLevel& world = simulation.loaded();
    // Only if the world is still as its last tick left it.
    const bool isSampled = !m_ticks.samples.empty() && m_ticks.samples.back().tick == m_ticks.through;
    if (!isSampled && m_commands.empty() && simulation.tick() - m_firstTick == m_ticks.through)
        m_ticks.samples.push_back(sampleOf(world, simulation.state(), m_ticks.through));
    write(world);
}

void WorldRecorder::write(const LoadedLevel& world)
{
    // Within a part, texts are only added.
    if (m_textsInPart.size() < world.texts.size()) {
        for (const auto& [symbol, text] : world.texts) {
            if (m_textsInPart.insert(symbol).second)
                m_ticks.texts.push_back(text);
        }
    }
    TickBlock held = std::exchange(m_ticks, {.through = m_ticks.through});
    if (m_outcome)
        m_outcome = m_sink->add(std::move(held), m_heldBytes);
    m_heldBytes = 0;
    m_hasPart = true;
}

} // namespace waywright::runtime
