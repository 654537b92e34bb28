#include "widgets/timeline/run_controller.h"

#include "core/level/runs_alike.h"
#include "widgets/theme/theme.h"

namespace waywright {
namespace {

struct Replayed {
    std::shared_ptr<Run> run;
    std::optional<Difference> difference;
};

Result<Replayed> replay(const std::shared_ptr<const LoadedLevel>& loaded, const RunController::Script& script,
                        const std::vector<Watch>& watches, const std::vector<Breakpoint>& breakpoints,
                        std::optional<World> old, Progress& progress)
{
    Replayed replayed{std::make_shared<Run>(loaded, script.seed, script.inputs)};
    Run& run = *replayed.run;
    run.setObservers(observersFor(watches, breakpoints, run.now()));
    for (; old && proceed(&progress, run.tick(), script.ticks); run.step(), old->step()) {
        replayed.difference = differenceBetween(*old, run.now());
        if (replayed.difference || run.tick() == script.ticks)
            break;
    }
    run.seek(script.ticks, &progress);
    if (script.recording && !script.isLive && run.tick() == script.ticks && !replayed.difference)
        replayed.difference = differenceFrom(*script.recording, run);
    run.seek(std::min(script.shownTick, run.tick()));
    return replayed;
}

} // namespace

RunController::RunController(Document& document)
    : m_document(document), m_clock([this](std::int64_t ticks) { advance(ticks); }), m_job(document.jobs())
{
    connect(&document, &Document::levelSwitched, this, &RunController::followLevelSwitch);
    connect(&document, &Document::opened, this, [this] {
        stop();
        m_parked.clear();
    });
    connect(&document, &Document::projectChanged, this, &RunController::followEdit);
    connect(&document.debugging(), &DebugSetup::changed, this, &RunController::followDebugSetup);
}

EntityId RunController::watched() const
{
    const Subject& selection = m_document.selection();
    return m_run ? m_run->loaded().idOf(selection.kind == Subject::Kind::Spawn ? selection.name
                                                                               : m_document.focus().npc)
                 : nobody;
}

const Machine* RunController::watchedMachine() const
{
    const EntityId id = m_run ? m_run->loaded().idOf(m_document.focus().npc) : nobody;
    return id != nobody && m_run->state().actors[id].machine ? &*m_run->state().actors[id].machine : nullptr;
}

int RunController::lastTransitionOfWatched() const
{
    const Happening* latest = m_run->history().latest(
        Happening::Kind::Transition, m_run->loaded().idOf(m_document.focus().npc), m_run->tick());
    return latest == nullptr ? -1 : latest->transition()->transition;
}

RunController::Script RunController::scriptOfRun() const
{
    if (m_script)
        return *m_script;
    return m_run ? Script{m_seed,
                          m_run->inputs(),
                          m_run->farthestTick(),
                          m_run->tick(),
                          showsGame() ? m_recording : nullptr,
                          m_game.has_value()}
                 : Script{m_seed};
}

void RunController::withRun(std::function<void()> action)
{
    if (isCurrent()) {
        action();
        Q_EMIT changed();
    } else if (m_document.level() != nullptr) {
        m_waiting.push_back(std::move(action));
        if (!m_job.isBusy())
            rebuild();
    }
}

void RunController::followLevelSwitch()
{
    if (m_run && m_run->farthestTick() > 0 && !m_game)
        m_parked[m_run->loaded().level->name] = scriptOfRun();
    stop();
    if (auto parked = m_parked.extract(m_document.focus().level))
        open(std::move(parked.mapped()));
}

void RunController::followEdit()
{
    if (m_game || (!m_run && !m_job.isBusy()) ||
        runsAlike(m_document.project(), m_builtFrom, m_document.focus().level))
        return;
    if (isCurrent() && m_run->farthestTick() > 0 && (!m_oldRun || m_hasPlayedSinceEdit)) {
        m_oldRun = m_run;
        m_difference.reset();
    }
    m_hasPlayedSinceEdit = false;
    m_flag.reset();
    m_variation = {};
    rebuild();
}

void RunController::followDebugSetup()
{
    m_armed.reset();
    // After an edit, `followEdit` is about to replay the run anyway.
    if (!isCurrent() || !(m_game || runsAlike(m_document.project(), m_builtFrom, m_document.focus().level)))
        return;
    const DebugSetup& setup = m_document.debugging();
    if (!m_run->observers().covers(observersFor(setup.watches(), setup.breakpoints(), m_run->now())))
        rebuild(true);
}

void RunController::rebuild(bool isSameRun)
{
    m_script = scriptOfRun();
    m_builtFrom = m_script->isLive ? *m_script->recording->exported : m_document.project();
    m_job.start(
        m_run ? "Replaying" : "Starting the run",
        [project = m_builtFrom, level = m_document.focus().level, navigators = m_document.navigators(),
         watches = m_document.debugging().watches(), breakpoints = m_document.debugging().breakpoints(),
         script = *m_script, variation = m_variation,
         ground =
             m_script->isLive ? Result<void>() : m_document.files().checkGround(m_document.focus().level),
         old = m_oldRun ? std::optional(m_oldRun->replayFrom(0)) : std::nullopt](Progress& progress) {
            const Recording none;
            const Recording& recording = script.recording ? *script.recording : none;
            return ground.and_then([&] { return variation ? variation(project) : project; })
                .and_then([&](const Project& played) {
                    return loadLevelFor(recording, played, level, *navigators, &progress);
                })
                .and_then([&](const std::shared_ptr<const LoadedLevel>& loaded) {
                    return replay(loaded, script, watches, breakpoints, old, progress);
                });
        },
        [this, isSameRun](Result<Replayed> replayed) {
            const auto waiting = std::exchange(m_waiting, {});
            if (replayed) {
                m_run = std::move(replayed->run);
                if (!isSameRun)
                    m_difference = std::move(replayed->difference);
                if (m_script->recording)
                    m_recording = m_script->recording;
                announceGuests();
                m_script.reset();
                moveTo(m_run->tick());
                Q_EMIT rewritten(-1);
                followDebugSetup(); // It may have changed meanwhile.
                for (const auto& action : waiting)
                    withRun(action);
            } else {
                m_clock.stop();
                Q_EMIT refused(qt(replayed.error().message));
            }
            Q_EMIT changed();
        });
}

void RunController::announceGuests()
{
    std::vector<Spawn> guests;
    if (showsGame())
        std::ranges::transform(m_run->loaded().roles, std::back_inserter(guests),
                               [](const Role& role) { return *role.spawn; });
    m_document.setGuests(std::move(guests));
}

void RunController::open(Script script, std::optional<Flag> flag, Variation variation)
{
    stop();
    m_variation = std::move(variation);
    m_seed = script.seed;
    m_script = std::move(script);
    m_flag = std::move(flag);
    withRun([] {});
}

void RunController::open(const Scenario& scenario, std::uint64_t seed, std::int64_t tick,
                         std::optional<Flag> flag, Variation variation)
{
    if (m_document.focus().level != scenario.level.text)
        m_document.select({Subject::Kind::Level, scenario.level.text});
    const std::int64_t ticks = Program::ticksIn(scenario.seconds, m_document.project().settings.tickRate);
    open({seed, scenario.inputs, std::max(ticks, tick), tick}, std::move(flag), std::move(variation));
}

void RunController::setSeed(std::uint64_t seed)
{
    if (seed == m_seed || showsGame())
        return;
    Script script = scriptOfRun();
    script.seed = m_seed = seed;
    script.recording.reset();
    if (m_run || m_script)
        open(std::move(script));
    Q_EMIT changed();
}

void RunController::forgetOldRun()
{
    m_oldRun.reset();
    m_difference.reset();
    Q_EMIT changed();
}

void RunController::setSpeed(double factor)
{
    m_speed = factor;
    setPace();
}

void RunController::setPace()
{
    constexpr double flatOut = 1e6;
    m_clock.setStepsASecond(m_huntsUntil || isAttached() ? flatOut
                                                         : m_speed * m_document.project().settings.tickRate);
}

void RunController::setPlaying(bool plays)
{
    m_huntsUntil.reset();
    if (commandsGame())
        m_game->ask(Pause{!plays});
    if (isAttached() && (plays || commandsGame())) {
        if (plays)
            keepUpWithGame();
        return;
    }
    if (plays) {
        withRun([this] {
            setPace();
            m_clock.start();
        });
        return;
    }
    m_waiting.clear();
    m_clock.stop();
    Q_EMIT changed();
}

void RunController::moveTo(std::int64_t tick)
{
    m_armed.reset();
    m_run->seek(showsGame() ? std::min(tick, m_recording->ticks) : tick);
    bringOldRunAlong();
}

void RunController::bringOldRunAlong()
{
    if (!m_oldRun)
        return;
    m_oldRun->seek(m_run->tick());
    if (!m_difference)
        m_difference = differenceBetween(m_oldRun->now(), m_run->now());
}

void RunController::stepBy(int ticks)
{
    withRun([this, ticks] {
        if (ticks > 0 && commandsGame() && (m_clock.isRunning() || m_run->tick() == m_recording->ticks)) {
            m_game->ask(SingleStep());
            keepUpWithGame();
            return;
        }
        m_clock.stop();
        moveTo(m_run->tick() + ticks);
    });
}

void RunController::seek(std::int64_t tick)
{
    withRun([this, tick] {
        m_clock.stop();
        moveTo(tick);
    });
}

void RunController::stop()
{
    m_job.abandon();
    m_game.reset();
    m_run.reset();
    m_variation = {};
    m_recording.reset();
    m_document.setGuests({});
    m_script.reset();
    m_oldRun.reset();
    m_difference.reset();
    m_flag.reset();
    Q_EMIT rewritten(-1);
    setPlaying(false);
}

EntityId RunController::steppedActor() const
{
    return watched() != nobody && m_run->loaded().roles[watched()].program ? watched() : nobody;
}

void RunController::goToNextTransition()
{
    withRun([this] {
        constexpr double patientSeconds = 300;
        m_clock.stop();
        const Happening* next =
            m_run->history().next(Happening::Kind::Transition, steppedActor(), m_run->tick());
        moveTo(next != nullptr ? next->tick : m_run->farthestTick());
        if (next != nullptr || showsGame())
            return;
        m_huntsUntil = m_run->tick() + m_run->loaded().ticksIn(patientSeconds);
        setPace();
        m_clock.start();
    });
}

void RunController::goToPreviousTransition()
{
    withRun([this] {
        m_clock.stop();
        const Happening* previous =
            m_run->history().latest(Happening::Kind::Transition, steppedActor(), m_run->tick() - 1);
        moveTo(previous != nullptr ? previous->tick : 0);
    });
}

void RunController::give(Inputs inputs)
{
    withRun([this, inputs = std::move(inputs)] {
        if (isAttached()) {
            giveToGame(inputs);
            return;
        }
        if (showsGame()) {
            Q_EMIT m_document.remarked(
                "A game's recording cannot be steered. Stop it to start a run of your own.");
            return;
        }
        m_run->give(inputs);
        m_recording.reset();
        followDebugSetup(); // A condition may name a wall that has only now been put up.
        if (m_oldRun)
            m_oldRun->followInputsOf(*m_run);
        if (m_difference && m_difference->tick > m_run->tick())
            m_difference.reset();
        if (m_flag && m_flag->tick > m_run->tick())
            m_flag.reset();
        Q_EMIT rewritten(m_run->tick());
    });
}

void RunController::advance(std::int64_t ticks)
{
    if (!isCurrent() || (isAttached() && m_run->tick() >= m_recording->ticks))
        return;
    if (!m_armed)
        m_armed.emplace(m_document.debugging().breakpoints(), *m_run);
    m_hasPlayedSinceEdit = true;
    // A run that cannot keep up slows down, instead of freezing the window.
    do {
        if (showsGame() && m_run->tick() >= m_recording->ticks) {
            if (!isAttached())
                m_clock.stop();
            break;
        }
        const Happenings& happenings = m_run->step();
        bringOldRunAlong();
        if (m_game)
            compareWithGame();
        if (stopsOn(happenings))
            break;
    } while (--ticks > 0 && !m_clock.isOutOfTime());
    Q_EMIT changed();
}

bool RunController::stopsOn(const Happenings& happenings)
{
    if (const auto hit = m_armed->check(*m_run, happenings)) {
        m_clock.stop();
        if (commandsGame())
            m_game->ask(Pause());
        m_flag = {m_run->tick(), "Breakpoint: " + qt(hit->text)};
        m_document.select(
            {Subject::Kind::Spawn, m_document.focus().level, m_run->loaded().nameOf(hit->actor)});
        Q_EMIT breakpointHit();
        return true;
    }
    const auto isHunted = [this](const Happening& happening) {
        return happening.transition() != nullptr &&
               (steppedActor() == nobody || happening.actor == steppedActor());
    };
    if (!m_huntsUntil || (m_run->tick() < *m_huntsUntil && std::ranges::none_of(happenings, isHunted)))
        return false;
    if (m_run->tick() == *m_huntsUntil)
        Q_EMIT m_document.remarked("No transition came in five minutes of play.");
    m_clock.stop();
    return true;
}

} // namespace waywright
