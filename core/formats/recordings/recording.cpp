#include "core/formats/recordings/recording.h"

#include "core/simulation/archived_fields.h"

namespace waywright {

GameFrame GameLog::frameOf(std::int64_t tick) const
{
    if (tick < 1 || tick > std::ssize(frames))
        return {};
    return ArchiveReader(frames[tick - 1], static_cast<int>(start.actors.size() + arrivals.size()))
        .takeLast<GameFrame>();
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

} // namespace waywright
