#include "core/level/input_checks.h"
#include "widgets/theme/theme.h"
#include "widgets/timeline/run_controller.h"

namespace waywright {

void RunController::openLive(std::shared_ptr<const Recording> recording, LiveGame game)
{
    stop();
    m_game = std::move(game);
    m_seed = recording->seed;
    m_script = {.seed = m_seed, .recording = std::move(recording), .isLive = true};
    keepUpWithGame();
}

void RunController::followLive(std::shared_ptr<const Recording> recording, LiveGame game)
{
    const auto statusOf = [](const LiveGame& live) {
        return std::tuple(static_cast<bool>(live.ask), live.isPaused, live.lacksEdits);
    };
    const bool hasNewStatus = statusOf(*m_game) != statusOf(game);
    m_game = std::move(game);
    if (isCurrent() && recording->game != m_recording->game) {
        auto grown = grownFor(*recording, m_run->loaded(), *m_document.navigators());
        if (!grown) {
            stop();
            Q_EMIT refused(qt(grown.error().message));
            return;
        }
        m_run->recast(std::move(*grown));
        m_recording = std::move(recording);
        announceGuests();
        followDebugSetup(); // Breakpoints and watches may be about a newcomer.
    } else if (isCurrent()) {
        m_recording = std::move(recording);
    } else if (!isAttached()) {
        // No later call will bring it.
        withRun([this, last = std::move(recording)] { followLive(last, *m_game); });
    }
    if (hasNewStatus) {
        setPace();
        Q_EMIT changed();
    }
}

void RunController::keepUpWithGame()
{
    withRun([this] {
        if (m_run->tick() < m_run->farthestTick())
            moveTo(m_run->farthestTick());
        m_flag.reset();
        setPace();
        m_clock.start();
    });
}

void RunController::giveToGame(Inputs inputs)
{
    if (m_game->isWatchOnly) {
        Q_EMIT m_document.remarked("This game allows only watching.");
        return;
    }
    const LoadedLevel& loaded = m_run->loaded();
    for (Input& input : inputs) {
        input.spellPlaceAs(hasPlace(input) ? loaded.level->traits().placeStyle : PlaceStyle::Coordinates);
        if (const EntityId id = input.isForDoor() ? nobody : loaded.idOf(input.actor); id != nobody)
            input.actor = loaded.roles[id].name;
        m_game->ask(input);
    }
}

void RunController::compareWithGame()
{
    const auto& samples = m_recording->samples;
    const auto sample = std::ranges::lower_bound(samples, m_run->tick(), {}, &Recording::Sample::tick);
    if (!m_difference && sample != samples.end() && sample->tick == m_run->tick() &&
        sample->hash != m_run->state().hash())
        m_difference = {sample->tick, {}, "what is shown is no longer what the game has; attach again"};
}

} // namespace waywright
