#include "core/runtime/track_writer.h"

namespace waywright {

bool TrackWriter::admit(const std::string& behavior)
{
    const std::scoped_lock lock(m_mutex);
    if (m_track.behavior.empty())
        m_track.behavior = behavior;
    return m_track.behavior == behavior && m_writers == 0;
}

void TrackWriter::write(const TapeCue& cue)
{
    constexpr std::size_t mostForItsFrame = 8;
    const std::scoped_lock lock(m_mutex);
    const auto* pose = std::get_if<TapePose>(&cue);
    if (!isOpen() || (pose != nullptr && std::exchange(m_pose, *pose) == *pose))
        return;
    const std::size_t before = m_track.cues.size();
    m_track.append(m_clock->tick, cue, m_mentioned);
    m_clock->bytes += m_track.cues.size() - before + mostForItsFrame;
}

void TrackWriter::addWriters(int count)
{
    const std::scoped_lock lock(m_mutex);
    m_writers += count;
    m_track.lastTick = m_clock->tick;
}

TapeTrack TrackWriter::track(std::set<EntityId>& mentioned) const
{
    const std::scoped_lock lock(m_mutex);
    mentioned.insert(m_mentioned.begin(), m_mentioned.end());
    TapeTrack track = m_track;
    if (m_writers > 0 || track.behavior.empty())
        track.lastTick = m_clock->tick;
    return track;
}

void TrackLease::take(std::shared_ptr<TrackWriter> writer)
{
    if (writer)
        writer->addWriters(1);
    if (const auto former = std::exchange(m_writer, std::move(writer)))
        former->addWriters(-1);
}

bool TrackLease::isOpen()
{
    if (m_writer && !m_writer->isOpen())
        take(nullptr);
    return m_writer != nullptr;
}

void TrackLease::write(const TapeCue& cue)
{
    if (m_writer)
        m_writer->write(cue);
}

} // namespace waywright
