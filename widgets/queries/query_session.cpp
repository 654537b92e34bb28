#include "widgets/queries/query_session.h"

#include "core/base/named.h"
#include "core/debugger/query_verdicts.h"
#include "core/level/query_questions.h"
#include "core/worlds/worlds.h"
#include "widgets/theme/theme.h"

namespace waywright {
namespace {

/// So that a mistake in one, which is no rare thing while it is being written, does not keep the level from
/// loading.
Project withSoundQueries(Project project)
{
    static const auto sound = std::make_shared<Query>(Query{.generator = {"places"}});
    for (auto& entry : project.queries)
        entry.second = sound;
    return project;
}

QuerySession::Findings askIn(const std::shared_ptr<const World>& world,
                             const std::shared_ptr<const Query>& query, const QuerySession::Setup& setup)
{
    const LoadedLevel& loaded = world->loaded();
    QueryTrial trial{.asker = loaded.idOf(setup.asker),
                     .askerAt = setup.askerAt,
                     .range = setup.range,
                     .targetAt = setup.targetAt};
    if (!world->state().isPresent(trial.asker))
        return {world, nullptr, "Place an NPC on the map, to see what it would pick."};
    if (const EntityId target = loaded.idOf(setup.target); world->state().isPresent(target))
        trial.target = Value::ofEntity(target);
    auto report = tryQuery(*world, query, trial);
    // With no player there would be nothing to see, and nothing to drag.
    if (report && !report->targetAt) {
        const Walker& asker = world->state().actors[trial.asker].walker;
        trial.targetAt = asker.footing() + asker.facing() * 5.0;
        report = tryQuery(*world, query, trial);
    }
    if (!report)
        return {world, nullptr, asSentence(report.error().message)};
    return {world, std::make_shared<QueryReport>(std::move(*report))};
}

} // namespace

QuerySession::QuerySession(Document& document, RunController& runs)
    : m_document(document), m_runs(runs), m_job(document.jobs())
{
    connect(&document, &Document::levelSwitched, this, [this] {
        m_setup = {};
        m_findings = {};
        m_query.clear();
        m_start.reset();
    });
    connect(&document, &Document::selectionChanged, this, &QuerySession::followSelection);
    connect(&document, &Document::projectChanged, this, &QuerySession::askAgain);
    connect(&runs, &RunController::changed, this, [this] {
        const bool isAsOpened = m_openedTick && m_runs.isCurrent() && m_runs.run()->tick() == m_openedTick;
        // One that takes longer than a tick would never be seen.
        if (!isAsOpened && !(m_runs.isPlaying() && m_job.isBusy()))
            askAgain();
    });
}

void QuerySession::followSelection()
{
    const std::string query = isShown() ? m_document.selection().name : "";
    if (std::exchange(m_query, query) == query)
        return;
    m_job.abandon();
    m_findings = {};
    m_spot.reset();
    m_setup = {};
    askAgain();
    Q_EMIT changed();
}

std::string QuerySession::usualAsker() const
{
    const std::vector<Subject> users = usersOfQuery(m_document.project(), m_document.selection().name);
    const std::vector<Spawn>& spawns = m_document.level()->spawns;
    const auto best = std::ranges::max_element(spawns, {}, [&](const Spawn& spawn) {
        return std::tuple(std::ranges::count(users, spawn.behavior, &Subject::owner) > 0, !spawn.isPlayer(),
                          spawn.name == m_document.focus().npc);
    });
    return best != spawns.end() ? best->name : "";
}

void QuerySession::setSetup(const Setup& setup)
{
    if (std::exchange(m_setup, setup) != setup || m_openedTick)
        askAgain();
}

void QuerySession::askAgain()
{
    m_openedTick.reset();
    if (!isShown())
        return;
    if (m_document.level() == nullptr) {
        m_findings = {.fault = "This project has no level to try it in."};
        Q_EMIT changed();
        return;
    }
    if (findNamed(m_document.level()->spawns, m_setup.asker) == nullptr &&
        findNamed(m_document.guests(), m_setup.asker) == nullptr)
        m_setup.asker = usualAsker();
    const Project project = withSoundQueries(m_document.project());
    if (std::exchange(m_startedFrom, project) != project)
        m_start.reset();
    const bool isInRun =
        m_runs.run() != nullptr && m_runs.run()->loaded().level->name == m_document.focus().level;
    m_job.start(
        "Asking the query",
        [known = isInRun ? std::make_shared<const World>(m_runs.run()->now()) : m_start, project,
         level = m_document.focus().level, navigators = m_document.navigators(), seed = m_runs.seed(),
         setup = m_setup,
         query = m_document.project().allQueries().at(m_document.selection().name)](Progress& progress) {
            if (known)
                return askIn(known, query, setup);
            const auto loaded = loadLevel(project, level, *navigators, &progress);
            return loaded ? askIn(std::make_shared<World>(*loaded, seed), query, setup)
                          : Findings{.fault = "The level cannot run: " + qt(loaded.error().message)};
        },
        [this, isInRun](Findings findings) {
            m_findings = std::move(findings);
            if (!isInRun)
                m_start = m_findings.world;
            Q_EMIT changed();
        });
}

void QuerySession::open(const Happening& asked)
{
    const Run& run = *m_runs.run();
    auto report = run.reportOf(asked);
    if (!report || !m_document.project().allQueries().contains(report->query->name)) {
        Q_EMIT m_document.remarked("This project no longer has that query.");
        return;
    }
    m_document.select({Subject::Kind::Query, {}, report->query->name});
    m_job.abandon();
    const Value& target = report->question.target;
    m_setup = {.asker = run.loaded().nameOf(asked.actor), .range = report->question.range};
    if (target.type == Type::Position)
        m_setup.targetAt = target.position();
    else if (target.entity() != nobody)
        m_setup.target = run.loaded().nameOf(target.entity());
    m_findings = {std::make_shared<World>(run.now()), std::move(report)};
    m_openedTick = asked.tick;
    m_spot.reset();
    Q_EMIT changed();
}

int QuerySession::chosen() const
{
    return m_spot && report() != nullptr ? candidateNear(*m_spot, *report()) : -1;
}

void QuerySession::chooseSpot(const std::optional<glm::dvec3>& point)
{
    if (std::exchange(m_spot, point) != point)
        Q_EMIT changed();
}

} // namespace waywright
