#pragma once

#include "core/debugger/replay/recorded_run.h"
#include "core/link/messages.h"
#include "widgets/document/debug_setup.h"
#include "widgets/document/document.h"
#include "widgets/document/play_clock.h"

namespace waywright {

/// Plays the shown level. After an edit it replays the run with the same seed and inputs, and compares it
/// with the run that was played last.
class RunController : public QObject {
    Q_OBJECT

public:
    /// A run to be made, or made again.
    struct Script {
        std::uint64_t seed = 1;
        Inputs inputs;
        std::int64_t ticks = 0;
        std::int64_t shownTick = 0;
        std::shared_ptr<const Recording> recording; ///< What it should match, if anything.
        bool isLive =
            false; ///< The recording comes from a running game, and plays in that game's own export.
    };

    /// Gives the project that a run plays in place of the document's.
    using Variation = std::function<Result<Project>(Project)>;

    /// A moment that the timeline points out.
    struct Flag {
        std::int64_t tick = 0;
        QString text;
    };

    /// The running game that a live run comes from.
    struct LiveGame {
        QString name;
        std::function<void(const LinkRequest&)> ask; ///< Empty once the link has ended.
        bool isWatchOnly = false;
        bool isPaused = false;
        bool lacksEdits = false; ///< It runs another version of the project.
    };

    explicit RunController(Document& document);

    /// Null while the NPCs are on their spawns.
    [[nodiscard]] const Run* run() const { return m_run.get(); }

    /// Whether there is a run, and it is not being made again.
    [[nodiscard]] bool isCurrent() const { return m_run && !m_script; }

    /// Whether its behaviors are the project's, as they are now.
    [[nodiscard]] bool isOfProject() const { return isCurrent() && !(m_game && m_game->lacksEdits); }

    // In run_controller_live.cpp.
    [[nodiscard]] const std::optional<LiveGame>& liveGame() const { return m_game; }
    /// In place of the present run. It keeps up with the game until it is taken to another tick.
    void openLive(std::shared_ptr<const Recording> recording, LiveGame game);
    /// `recording` is the same part, as far as it has now come.
    void followLive(std::shared_ptr<const Recording> recording, LiveGame game);

    /// Whether the run is a game's recording, which cannot be steered and has an end.
    [[nodiscard]] bool showsGame() const { return m_run && m_run->loaded().replay; }

    /// The recording that the run was opened from, until it is given inputs or another seed; or null.
    [[nodiscard]] const Recording* recording() const { return m_recording.get(); }

    /// Whether the project differs from the one that the recording ran.
    [[nodiscard]] bool replaysInOtherProject() const
    {
        return m_recording &&
               !(m_recording->exported && m_recording->exported->library == m_builtFrom.library &&
                 m_recording->exported->levels == m_builtFrom.levels);
    }

    /// The run from before an edit, at the same tick; null unless the two differ somewhere.
    [[nodiscard]] const Run* oldRun() const { return m_difference ? m_oldRun.get() : nullptr; }
    [[nodiscard]] bool isCompared() const { return m_oldRun || m_difference; }
    [[nodiscard]] const std::optional<Difference>& difference() const { return m_difference; }
    void forgetOldRun();

    /// A breakpoint that was hit, or an expectation that failed.
    [[nodiscard]] const std::optional<Flag>& flag() const { return m_flag; }

    /// The selected actor, or else the NPC that the graph shows; or nobody.
    [[nodiscard]] EntityId watched() const;

    /// The machine of the NPC that the graph shows, or null.
    [[nodiscard]] const Machine* watchedMachine() const;

    /// Among that machine's transitions, or -1.
    [[nodiscard]] int lastTransitionOfWatched() const;

    [[nodiscard]] std::uint64_t seed() const { return m_seed; }
    void setSeed(std::uint64_t seed);

    /// In place of the present run.
    void open(Script script, std::optional<Flag> flag = {}, Variation variation = {});
    void open(const Scenario& scenario, std::uint64_t seed, std::int64_t tick, std::optional<Flag> flag = {},
              Variation variation = {});

    /// Whether it was opened with a variation. That lasts until the next edit or seed.
    [[nodiscard]] bool isVaried() const { return m_variation != nullptr; }

    /// Starts a run first, if there is none, and waits for a replay.
    void withRun(std::function<void()> action);

    [[nodiscard]] bool isPlaying() const
    {
        return m_clock.isRunning() && !(isAttached() && m_game->isPaused);
    }
    void setPlaying(bool plays);
    void setSpeed(double factor);
    void stepBy(int ticks);
    void seek(std::int64_t tick);
    void stop();

    /// Of the watched NPC. Past the end of the run it plays on at full speed until one comes.
    void goToNextTransition();
    void goToPreviousTransition();

    /// They apply on the next tick.
    void give(Inputs inputs);

Q_SIGNALS:
    void changed();

    /// What came after `tick` is no longer what it was. -1 stands for another run altogether.
    void rewritten(qint64 tick);
    void breakpointHit();

    /// The run cannot start or go on until this is mended.
    void refused(const QString& reason);

private:
    [[nodiscard]] bool isAttached() const { return m_game && m_game->ask; }
    [[nodiscard]] bool commandsGame() const { return isAttached() && !m_game->isWatchOnly; }
    void keepUpWithGame();
    void giveToGame(Inputs inputs);
    void compareWithGame();
    void announceGuests();

    [[nodiscard]] Script scriptOfRun() const;
    [[nodiscard]] EntityId steppedActor() const;
    void followEdit();
    void followLevelSwitch();
    void followDebugSetup();
    void rebuild(bool isSameRun = false);
    void moveTo(std::int64_t tick);
    void bringOldRunAlong();
    void setPace();
    void advance(std::int64_t ticks);
    [[nodiscard]] bool stopsOn(const Happenings& happenings);

    Document& m_document;
    std::uint64_t m_seed = 1;
    std::shared_ptr<Run> m_run;
    Project m_builtFrom;
    Variation m_variation;
    std::shared_ptr<const Recording> m_recording;
    std::optional<LiveGame> m_game;
    std::optional<Script> m_script; ///< Until the run has been made from it.
    std::vector<std::function<void()>> m_waiting;
    std::map<std::string, Script> m_parked; ///< The runs of levels that are not shown.

    std::shared_ptr<Run> m_oldRun;
    std::optional<Difference> m_difference;
    bool m_hasPlayedSinceEdit = false;
    std::optional<Flag> m_flag;

    std::optional<ArmedBreakpoints> m_armed;
    std::optional<std::int64_t> m_huntsUntil; ///< While it looks for the next transition.
    double m_speed = 1;
    PlayClock m_clock;
    JobSlot m_job;
};

} // namespace waywright
