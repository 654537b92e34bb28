#include "widgets/worlds/side/reach_session.h"

#include "core/worlds/side/navigation/out_of_reach.h"
#include "widgets/map/marks.h"
#include "widgets/search/search_session.h"
#include "widgets/theme/theme.h"
#include "widgets/worlds/side/shown_side_view.h"

namespace waywright {

ReachSession::ReachSession(Document& document, const SearchSession& search, QObject* parent)
    : QObject(parent), m_document(document), m_search(search), m_job(document.jobs()),
      m_whyJob(document.jobs())
{
    connect(&document, &Document::levelSwitched, this, [this] { setStart({}); });
    connect(&document, &Document::projectChanged, this, &ReachSession::follow);
    connect(&search, &SearchSession::agentChosen, this, &ReachSession::follow);
}

void ReachSession::setStart(const std::optional<glm::dvec2>& start)
{
    m_start = start;
    if (!m_start) {
        m_job.abandon();
        m_question.reset();
        m_reach.reset();
        ask({});
    }
    follow();
}

void ReachSession::ask(const std::optional<glm::dvec2>& point)
{
    m_asked = point;
    findAnswer();
    Q_EMIT changed();
}

// Each job runs to its end and the next catches up, so that the picture changes during a drag.
void ReachSession::follow()
{
    if (!m_start || m_job.isBusy() || !showsSideView(m_document))
        return;
    std::pair question(*m_start, SideSource::of(shapesIn(*m_document.level()), m_search.agent()));
    if (question == m_question)
        return;
    m_question = std::move(question);
    m_whyJob.abandon();
    m_job.start(
        "Finding what is in reach",
        [start = *m_start, navigators = m_document.navigators(), agent = m_search.agent(),
         level = m_document.project().levels.at(m_document.focus().level)](Progress& progress) {
            return Reach::from(start, sideNavigatorFor(*level, agent, *navigators), progress);
        },
        [this](std::optional<Reach> reach) {
            m_reach = std::move(reach);
            follow();
            findAnswer();
            Q_EMIT changed();
        });
}

void ReachSession::findAnswer()
{
    m_whyJob.abandon();
    m_answer = {};
    if (!m_asked || !m_reach || !m_reach->hasStart())
        return;
    const Result<bool> isIncluded = m_reach->includes(*m_asked);
    m_answer = {{*m_asked, 0},
                "Out of reach",
                isIncluded ? "finding out why…" : qt(isIncluded.error().message),
                QColor(search_colors::rejected).lighter(120)};
    if (isIncluded && *isIncluded)
        m_answer = {m_answer.anchor, "In reach", {}, search_colors::rival};
    if (!isIncluded || *isIncluded || m_job.isBusy())
        return;
    m_whyJob.start(
        "Finding out why",
        [navigator = m_reach->navigator(), from = *m_start, to = *m_asked](Progress& progress) {
            return whyOutOfReach(*navigator, from, to, &progress);
        },
        [this](const std::optional<std::string>& why) {
            m_answer.detail = qt(why.value_or(""));
            Q_EMIT changed();
        });
}

Overlay ReachSession::picture() const
{
    Overlay overlay = m_reach ? m_reach->picture() : Overlay();
    if (!m_answer.text.isEmpty()) {
        drawDot(overlay, m_answer.anchor, m_answer.color, 8);
        overlay.labels.insert(overlay.labels.begin(), m_answer);
    }
    return overlay;
}

} // namespace waywright
