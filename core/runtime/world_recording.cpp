#include "core/runtime/world_impl.h"

namespace waywright::runtime {

Result<void> World::Impl::startRecording(const waywright::Path& file)
{
    auto sink =
        checkIdle().and_then([&] { return m_recorder ? stopRecording() : Result<void>(); }).and_then([&] {
            return sinkToFile(file);
        });
    if (!sink)
        return failure(sink.error());
    m_recorder = std::make_unique<WorldRecorder>(std::move(*sink));
    startParts(m_recorder.get());
    return m_recorder ? Result<void>() : failure({}, game->log.lastFault());
}

Result<void> World::Impl::stopRecording()
{
    if (m_isBusy)
        return checkIdle();
    const std::unique_ptr<WorldRecorder> recorder = std::move(m_recorder);
    if (!recorder)
        return failure({}, "the world is not being recorded");
    recorder->flush(*m_simulation, true);
    return recorder->outcome();
}

void World::Impl::flushRecorders()
{
    forEachRecorder([this](WorldRecorder& recorder) { recorder.flush(*m_simulation); });
}

void World::Impl::startParts(const WorldRecorder* first)
{
    std::vector<WorldRecorder*> due;
    const auto noteIf = [&](bool isForAll) {
        due.clear();
        forEachRecorder([&](WorldRecorder& recorder) {
            if (isForAll || &recorder == first || recorder.isPartFull())
                due.push_back(&recorder);
        });
    };
    noteIf(std::exchange(m_needsNewPart, false));
    if (due.empty())
        return;
    // Closing the gaps gives actors other ids, which no part can go on with.
    if (m_entities.size() != m_members.size())
        noteIf(true);
    for (WorldRecorder* recorder : due)
        recorder->flush(*m_simulation);
    closeGaps();
    const RecordingStart start{.project = textOf(loadedExport().file),
                               .level = level->name,
                               .seed = m_seed,
                               .snapshot = encodeSnapshot(snapshot()),
                               .replacements = m_loaded->replacements,
                               .isFromLevelsStart = m_isAsItOpened};
    for (WorldRecorder* recorder : due)
        recorder->startPart(m_build.loadedExport, start, *m_simulation);
    checkRecorder();
}

void World::Impl::checkRecorder()
{
    if (const Result<void> outcome = m_recorder ? m_recorder->outcome() : Result<void>(); !outcome) {
        m_recorder.reset();
        game->log.fault(outcome.error().toString());
    }
}

} // namespace waywright::runtime
