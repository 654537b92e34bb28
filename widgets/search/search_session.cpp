#include "widgets/search/search_session.h"

#include "core/worlds/voxel/voxel_navigation.h"
#include "widgets/document/debug_setup.h"
#include "widgets/navmesh/stage_overlay.h"
#include "widgets/search/figure_picking.h"
#include "widgets/theme/theme.h"

namespace waywright {

SearchSession::SearchSession(Document& document)
    : m_document(document), m_clock([this](std::int64_t steps) { runTo(m_step + steps); }),
      m_job(document.jobs()), m_detourJob(document.jobs()), m_whyJob(document.jobs())
{
    connect(&document, &Document::levelSwitched, this, [this] {
        m_agentName.clear();
        clear();

        if (!hasSettings()) {
            m_settings = {};
            m_rivalSettings.reset();
        } else if (agent().gait.flies != (m_settings.algorithm == Algorithm::Octree)) {
            m_settings.algorithm = agent().gait.flies ? Algorithm::Octree : Algorithm::AStar;
        }
        Q_EMIT agentChosen();
        Q_EMIT changed();
    });
    connect(&document, &Document::navigationChanged, this, &SearchSession::leaveRequest);
    connect(&document, &Document::projectChanged, this, [this] {
        const Agent now = agent();
        const bool movesAlike = !m_document.traits().hasGaits ||
                                (now.gait == m_searchedAgent.gait && now.speed == m_searchedAgent.speed);
        if (m_goal && (!now.fitsLike(m_searchedAgent) || !movesAlike))
            leaveRequest();
    });
}

void SearchSession::setEnds(std::optional<glm::dvec3> start, std::optional<glm::dvec3> goal)
{
    if (start == m_start && goal == m_goal)
        return;
    m_start = start;
    m_goal = goal;
    if (!m_goal) {
        m_job.abandon();
        m_clock.stop();
        m_outcome.reset();
        m_whyJob.abandon();
        Q_EMIT outcomeChanged();
        setVia({});
        m_request.reset();
    }
    searchAgain();
    Q_EMIT changed();
}

void SearchSession::openRequest(const Happening& happening, const LoadedLevel& loaded)
{
    clear();
    const Role& role = loaded.roles[happening.actor];
    m_start = happening.request()->from;
    m_goal = happening.request()->to;
    m_settings = {hasSettings() ? happening.request()->algorithm : Algorithm::AStar};
    m_agentName = role.agent.name;
    Q_EMIT agentChosen();
    const QString npc = qt(role.spawn->name);
    const QString tick = QString::number(happening.tick);
    m_request = {
        QString("%1's search at tick %2").arg(npc, tick),
        QString("In the level as %1 had it at tick %2").arg(npc, tick),
        happening.request()->navigator,
        m_agentName,
        {.from = *m_start, .to = *m_goal, .settings = m_settings, .toll = happening.request()->toll}};
    if (m_request->query.toll) {
        m_request->title += ", with ground in sight made dearer";
        m_request->titleOnceChanged += ", with ground in sight made dearer";
    }
    searchAgain();
    Q_EMIT changed();
}

void SearchSession::openAudited(const PathQuery& query, const std::string& agent)
{
    clear();
    m_start = query.from;
    m_goal = query.to;
    m_settings = hasSettings() ? query.settings : SearchSettings();
    m_agentName = agent;
    Q_EMIT agentChosen();
    m_request = {hasSettings() ? "From the audit, with every door open" : "From the audit",
                 hasSettings() ? "With every door open" : "",
                 nullptr,
                 agent,
                 {query.from, query.to, m_settings}};
    searchAgain();
    Q_EMIT changed();
}

QString SearchSession::origin() const
{
    if (!m_request)
        return {};
    const PathQuery& query = m_request->query;
    const bool isAsOpened = m_start == query.from && m_goal == query.to && m_settings == query.settings &&
                            m_agentName == m_request->agent;
    return isAsOpened ? m_request->title : m_request->titleOnceChanged;
}

void SearchSession::leaveRequest()
{
    m_request.reset();
    searchAgain();
}

void SearchSession::setSettings(const SearchSettings& settings)
{
    m_settings = settings;
    searchAgain();
}

void SearchSession::setRival(const std::optional<SearchSettings>& settings)
{
    m_rivalSettings = settings;
    searchAgain();
    Q_EMIT changed();
}

void SearchSession::setVia(const std::optional<glm::dvec3>& via)
{
    if (std::exchange(m_via, via) == via)
        return;
    tryVia();
    Q_EMIT changed();
}

void SearchSession::setAgent(const std::string& name)
{
    m_agentName = name;
    const bool flies = agent().gait.flies;
    if (hasSettings() && flies != (m_settings.algorithm == Algorithm::Octree))
        m_settings.algorithm = flies ? Algorithm::Octree : Algorithm::AStar;
    searchAgain();
    Q_EMIT agentChosen();
}

SearchSession::NavigatorSource SearchSession::navigatorSource() const
{
    return [request = m_request, navigators = m_document.navigators(),
            level = m_document.project().levels.at(m_document.focus().level),
            body = agent()](Progress& progress) {
        std::shared_ptr<const Navigator> navigator;
        if (!request)
            navigator = navigators->navigatorFor(*level, body);
        else if (!request->navigator)
            navigator = navigators->doorlessNavigatorFor(*level, body);
        else if (request->agent == body.name)
            navigator = request->navigator;
        else
            navigator = navigators->navigatorLike(*request->navigator, *level, body);
        progress.report(-1);
        return navigator;
    };
}

void SearchSession::searchAgain()
{
    if (!m_start || !m_goal || m_document.level() == nullptr)
        return;
    m_searchedAgent = agent();
    m_whyJob.abandon();

    m_job.start(
        "Searching",
        [source = navigatorSource(),
         query = PathQuery{.from = *m_start,
                           .to = *m_goal,
                           .settings = m_settings,
                           .toll = m_request ? m_request->query.toll : Toll()},
         rival = m_rivalSettings, navigators = m_document.navigators(),
         level = m_document.project().levels.at(m_document.focus().level),
         body = m_searchedAgent](Progress& progress) {
            const auto navigator = source(progress);
            if (!navigator)
                return Outcome{{.result = {.reason = "the search was cancelled"}}, {}};
            const auto search = [&](const SearchSettings& settings) {
                return searchAndRecord(*navigator,
                                       {query.from, query.to, settings, nullptr, &progress, query.toll});
            };
            Outcome outcome{search(query.settings), rival ? std::optional(search(*rival)) : std::nullopt,
                            level->voxels};
            if (const FloodedMesh flooded = query.settings.usesMesh() && !body.gait.flies
                                                ? meshFor(*level, body, *navigators, &progress)
                                                : FloodedMesh();
                flooded.mesh) {
                Overlay outlines{
                    .lines = drawFaintly(flooded, level->scale.toVoxels((query.from + query.to) / 2.0))};
                outlines.scale(level->scale.size);
                outcome.meshLines = std::move(outlines.lines);
            }
            outcome.style = &searchStyleOf(level->traits());
            outcome.navigator = navigator;
            if (outcome.first.result.found)
                outcome.moves = outcome.style->listMoves(
                    *navigator, {.from = query.from, .to = query.to, .progress = &progress});
            return outcome;
        },
        [this](Outcome outcome) {
            m_clock.stop();
            m_outcome = std::move(outcome);
            m_step = lastStep();
            m_selected = noIndex;
            tryVia();
            Q_EMIT outcomeChanged();
            findOutWhy();
            Q_EMIT changed();
        });
}

void SearchSession::findOutWhy()
{
    if (hasSettings() || !navigator() || cursor() == nullptr || result()->found)
        return;
    m_whyJob.start(
        "Finding out why",
        [&kind = style(), searched = navigator(), from = *m_start, to = *m_goal](Progress& progress) {
            return kind.whyNoPath(*searched, {.from = from, .to = to, .progress = &progress});
        },
        [this](const std::string& why) {
            m_outcome->why = why;
            Q_EMIT changed();
        });
}

void SearchSession::tryVia()
{
    if (!m_via || result() == nullptr) {
        m_detourJob.abandon();
        m_detour.reset();
        return;
    }
    m_detourJob.start(
        "Searching",
        [source = navigatorSource(), from = *m_start, to = *m_goal, via = *m_via, settings = m_settings,
         direct = *result()](Progress& progress) {
            const auto navigator = source(progress);
            return navigator
                       ? tryDetour(*navigator,
                                   {.from = from, .to = to, .settings = settings, .progress = &progress}, via,
                                   direct)
                       : Detour();
        },
        [this](Detour detour) {
            m_detour = std::move(detour);
            Q_EMIT changed();
        });
}

std::size_t SearchSession::lastStep() const
{
    return std::max(searched() != nullptr ? searched()->stepCount() : 0,
                    rival() != nullptr ? rival()->stepCount() : 0);
}

void SearchSession::seek(std::int64_t step)
{
    if (cursor() == nullptr)
        return;
    m_step = std::min<std::size_t>(std::max<std::int64_t>(step, 0), lastStep());
    m_outcome->first.cursor->seek(m_step);
    if (rival() != nullptr && rival()->cursor)
        m_outcome->second->cursor->seek(m_step);
    if (m_step == lastStep())
        m_clock.stop();
    Q_EMIT changed();
}

void SearchSession::stepBy(int steps)
{
    m_clock.stop();
    seek(static_cast<std::int64_t>(m_step) + steps);
}

void SearchSession::runTo(std::size_t step)
{
    if (cursor() == nullptr)
        return;
    const auto hit = findSearchHit(m_document.debugging().breakpoints(), cursor()->trace(), m_step, step);
    if (hit) {
        m_clock.stop();
        Q_EMIT m_document.remarked(
            QString("Breakpoint at step %L1: %2.").arg(hit->first).arg(qt(hit->second)));
    }
    seek(static_cast<std::int64_t>(hit ? hit->first : step));
}

void SearchSession::setPlaying(bool plays)
{
    m_clock.stop();
    if (plays && cursor() != nullptr) {
        if (m_step == lastStep())
            seek(0);
        m_clock.start();
    }
    Q_EMIT changed();
}

TraceIndex SearchSession::selectedNode() const
{
    const bool isShown = cursor() != nullptr && m_selected != noIndex &&
                         cursor()->statusOf(m_selected) != TraceCursor::Status::Unseen;
    return isShown ? m_selected : noIndex;
}

void SearchSession::selectNode(TraceIndex node)
{
    m_selected = node;
    Q_EMIT selectionChanged();
}

bool SearchSession::selectCell(const glm::ivec3& cell)
{
    selectNode(searched() != nullptr ? searched()->nodeAt(cell) : noIndex);
    return selectedNode() != noIndex;
}

bool SearchSession::selectInAir(const Ray& ray)
{
    selectNode(pickInAir(*cursor(), ray));
    return selectedNode() != noIndex;
}

bool SearchSession::selectFigure(const glm::dvec3& point, double slack)
{
    selectNode(pickFigure(*cursor(), point, slack));
    return selectedNode() != noIndex;
}

} // namespace waywright
