#include "core/playtest/shrinking.h"

#include "core/base/workers.h"
#include "core/playtest/repertoire.h"

namespace waywright {
namespace {

class Shrinker {
public:
    Shrinker(const Quest& quest, Play play, int threads, const Progress* progress)
        : m_quest(quest), m_play(std::move(play)), m_threads(threads), m_progress(progress),
          m_lastTick(quest.aim == Aim::Roam ? m_play.tick + quest.start.world().loaded().ticksIn(10)
                                            : quest.start.lastTick())
    {
    }

    Play run() &&
    {
        const bool maySend = m_quest.moves.walks && !m_quest.start.world().loaded().level->traits().hasGaits;
        for (std::size_t length = std::bit_floor(m_play.inputs.size()); length > 1; length /= 2) {
            sweep(length, Edit::Drop);
            if (maySend)
                sweep(length, Edit::Straighten);
        }
        while (sweep(1, Edit::Drop) ||
               (maySend && (sweep(3, Edit::Straighten) || sweep(2, Edit::Straighten)))) {
        }
        return std::move(m_play);
    }

private:
    enum class Edit : std::uint8_t { Drop, Straighten };

    /// Runs up to just before `tick`, or to the clue. `next` is the first of the inputs that it has not had.
    std::optional<Clue> playOn(JudgedRun& run, const Inputs& inputs, std::size_t& next,
                               std::int64_t tick) const
    {
        Happenings happenings;
        std::vector<Clue> clues;
        while (run.tick() + 1 < tick && !m_quest.isOver(run) &&
               (m_progress == nullptr || !m_progress->cancelled())) {
            for (; next < inputs.size() && inputs[next].tick == run.tick() + 1; ++next)
                run.give(inputs[next]);
            run.step(happenings);
            clues.clear();
            m_quest.lookout(run, happenings, clues);
            if (const auto found = std::ranges::find(clues, m_play.clue); found != clues.end())
                return *found;
        }
        return std::nullopt;
    }

    /// One from before each input, and one from the end.
    [[nodiscard]] std::vector<JudgedRun> takeSnapshots() const
    {
        std::vector<JudgedRun> snapshots;
        snapshots.reserve(m_play.inputs.size() + 1);
        JudgedRun run = m_quest.start;
        std::size_t next = 0;
        for (const Input& input : m_play.inputs) {
            playOn(run, m_play.inputs, next, input.tick);
            snapshots.push_back(run);
        }
        playOn(run, m_play.inputs, next, m_play.tick + 1);
        snapshots.push_back(run);
        return snapshots;
    }

    [[nodiscard]] std::optional<Play> attempt(std::size_t first, std::size_t length, Edit edit,
                                              const std::vector<JudgedRun>& snapshots) const
    {
        Inputs inputs = m_play.inputs;
        const auto begin = inputs.begin() + static_cast<std::ptrdiff_t>(first);
        if (edit == Edit::Straighten) {
            const World& then = snapshots[first + length].world();
            *begin = Repertoire::inputTo(Input::Kind::Send,
                                         then.state().actors[then.loaded().player].walker.footing(),
                                         *then.loaded().level, begin->tick);
        }
        inputs.erase(begin + (edit == Edit::Straighten ? 1 : 0), begin + static_cast<std::ptrdiff_t>(length));
        JudgedRun run = snapshots[first];
        const std::optional<Clue> clue = playOn(run, inputs, first, m_lastTick + 1);
        inputs.resize(first);
        return clue ? std::optional(Play{inputs, run.tick(), *clue}) : std::nullopt;
    }

    /// Tries the edit on stretches of `length` inputs. It goes from the last to the first, so that the
    /// snapshots before an edit still hold. True if any was kept.
    bool sweep(std::size_t length, Edit edit)
    {
        if (m_play.inputs.size() < length)
            return false;
        const std::size_t before = m_play.inputs.size();
        const std::size_t stride = std::max<std::size_t>(length / 2, 1);
        const std::vector<JudgedRun> snapshots = takeSnapshots();
        for (std::size_t end = before; end >= length;) {
            std::vector<std::optional<Play>> tried(
                std::min(workersFor(m_threads), (end - length) / stride + 1));
            shareOut(tried.size(), m_threads, [&](std::size_t index) {
                tried[index] = attempt(end - length - index * stride, length, edit, snapshots);
            });
            // The first in order, however many were tried at once.
            const auto kept = std::ranges::find_if(tried, [](const auto& play) { return play.has_value(); });
            end -= static_cast<std::size_t>(kept - tried.begin()) * stride;
            if (kept != tried.end()) {
                m_play = **kept;
                end -= length;
            }
        }
        return m_play.inputs.size() < before;
    }

    const Quest& m_quest;
    Play m_play;
    int m_threads;
    const Progress* m_progress;
    std::int64_t m_lastTick;
};

} // namespace

Play shrink(const Quest& quest, Play play, int threads, const Progress* progress)
{
    return Shrinker(quest, std::move(play), threads, progress).run();
}

} // namespace waywright
