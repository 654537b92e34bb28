#include "core/formats/recordings/recording.h"

#include "core/simulation/archived_fields.h"

namespace waywright {

void GameFrames::add(std::string encoded, std::size_t castSize)
{
    const std::scoped_lock lock(m_mutex);
    m_frames.emplace_back(std::move(encoded), castSize);
}

GameFrame GameFrames::at(std::int64_t tick, std::size_t castSize) const
{
    const std::scoped_lock lock(m_mutex);
    return tick < 1 || tick > std::ssize(m_frames) || m_frames[tick - 1].second > castSize
               ? GameFrame()
               : decodeFrame(m_frames[tick - 1].first, castSize);
}

Recording::Sample sampleOf(const LoadedLevel& loaded, const WorldState& state, std::int64_t tick)
{
    Recording::Sample sample{tick, state.hash()};
    for (std::size_t id = 0; id < state.actors.size(); ++id) {
        if (state.actors[id].isPresent)
            sample.positions.emplace_back(loaded.roles[id].name, state.actors[id].walker.position());
    }
    return sample;
}

std::string encodeFrame(const GameFrame& frame)
{
    return archived(frame);
}

GameFrame decodeFrame(std::string_view encoded, std::size_t castSize)
{
    return ArchiveReader(encoded, static_cast<int>(castSize)).takeLast<GameFrame>();
}

} // namespace waywright
