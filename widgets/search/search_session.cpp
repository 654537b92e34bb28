#include "widgets/search/search_session.h"

namespace waywright {
namespace {

auto rowOrderOf(const glm::ivec3& cell)
{
    return std::tuple(cell.y, cell.z, cell.x);
}

auto rowOrderOfNode(const PlacedNode& placed)
{
    return rowOrderOf(placed.cell);
}

} // namespace

SearchSession::SearchSession(Document& document) : m_document(document), m_job(document.jobs())
{
    m_timer.setInterval(25);
    connect(&m_timer, &QTimer::timeout, this, &SearchSession::advance);
    connect(&document, &Document::levelSwitched, this, [this] {
        m_agentName.clear();
        clear();
    });
    connect(&document, &Document::terrainChanged, this, &SearchSession::searchAgain);
    connect(&document, &Document::projectChanged, this, [this] {
        if (m_goal && !agent().fitsLike(m_searchedAgent))
            searchAgain();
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
        m_timer.stop();
        m_outcome.reset();
    }
    searchAgain();
    Q_EMIT changed();
}

void SearchSession::setSettings(const SearchSettings& settings)
{
    m_settings = settings;
    searchAgain();
}

Agent SearchSession::agent() const
{
    const ProjectSettings& settings = m_document.project().settings;
    const Agent levels =
        settings.findAgent(m_document.level() != nullptr ? m_document.level()->agent : "").value_or(Agent());
    return settings.findAgent(m_agentName).value_or(levels);
}

void SearchSession::setAgent(const std::string& name)
{
    m_agentName = name;
    searchAgain();
}

SearchSession::Outcome SearchSession::search(const Navigator& navigator, PathQuery query)
{
    auto trace = std::make_shared<Trace>();
    query.trace = trace.get();
    Outcome outcome{navigator.findPath(query)};
    if (trace->events.empty() || query.progress->cancelled())
        return outcome;
    for (TraceIndex node = 0; node < trace->nodes.size(); ++node) {
        if (trace->nodes[node].id != noNode)
            outcome.cells.push_back({std::get<CellShape>(trace->nodes[node].shape).cell, node});
    }
    std::ranges::sort(outcome.cells, {}, rowOrderOfNode);
    outcome.cursor.emplace(trace).seek(trace->stepCount());
    return outcome;
}

void SearchSession::searchAgain()
{
    if (!m_start || !m_goal || m_document.level() == nullptr)
        return;
    m_searchedAgent = agent();
    m_job.start(
        "Searching",
        [navigators = m_document.navigators(),
         level = m_document.project().levels.at(m_document.focus().level), body = m_searchedAgent,
         query = PathQuery{*m_start, *m_goal, m_settings}](Progress& progress) {
            const auto navigator = navigators->navigatorFor(*level, body, &progress);
            progress.report(-1);
            return navigator ? search(*navigator, {query.from, query.to, query.settings, nullptr, &progress})
                             : Outcome{{.reason = "the search was cancelled"}};
        },
        [this](Outcome outcome) {
            m_timer.stop();
            m_outcome = std::move(outcome);
            m_selected = noIndex;
            Q_EMIT changed();
        });
}

std::span<const PlacedNode> SearchSession::cellsInRows() const
{
    return m_outcome ? std::span(m_outcome->cells) : std::span<const PlacedNode>();
}

void SearchSession::seek(std::int64_t step)
{
    if (cursor() == nullptr)
        return;
    m_outcome->cursor->seek(std::max<std::int64_t>(step, 0));
    if (cursor()->step() == cursor()->trace().stepCount())
        m_timer.stop();
    Q_EMIT changed();
}

void SearchSession::stepBy(int steps)
{
    m_timer.stop();
    if (cursor() != nullptr)
        seek(static_cast<std::int64_t>(cursor()->step()) + steps);
}

void SearchSession::setPlaying(bool plays)
{
    m_timer.stop();
    if (plays && cursor() != nullptr) {
        if (cursor()->step() == cursor()->trace().stepCount())
            seek(0);
        m_stepsDue = 0;
        m_clock.start();
        m_timer.start();
    }
    Q_EMIT changed();
}

void SearchSession::advance()
{
    m_stepsDue += static_cast<double>(m_clock.restart()) / 1000 * m_stepsASecond;
    const auto steps = static_cast<std::int64_t>(m_stepsDue);
    m_stepsDue -= static_cast<double>(steps);
    if (steps > 0)
        seek(static_cast<std::int64_t>(cursor()->step()) + steps);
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
    const auto cells = cellsInRows();
    const auto found = std::ranges::lower_bound(cells, rowOrderOf(cell), {}, rowOrderOfNode);
    selectNode(found != cells.end() && found->cell == cell ? found->node : noIndex);
    return selectedNode() != noIndex;
}

} // namespace waywright
