#include "widgets/playtest/playtest_session.h"

#include "core/level/runs_alike.h"
#include "widgets/document/document.h"

#include <mutex>

namespace waywright {

struct PlaytestSession::Mailbox {
    std::mutex mutex;
    std::optional<InquiryAnswer> news;
};

PlaytestSession::PlaytestSession(Document& document) : m_document(document), m_job(document.jobs())
{
    m_timer.setInterval(200);
    connect(&m_timer, &QTimer::timeout, this, &PlaytestSession::collectNews);
    connect(&document, &Document::opened, this, [this] {
        m_job.abandon();
        m_inquiry.reset();
        m_answer = {};
        announce();
    });
    connect(&document, &Document::levelSwitched, this, &PlaytestSession::pictureChanged);
}

void PlaytestSession::ask(Inquiry inquiry)
{
    m_inquiry = std::move(inquiry);
    m_lastWhole.reset();
    start(std::nullopt);
}

void PlaytestSession::askAgain(const std::optional<Scenario>& scenario)
{
    if (!m_inquiry)
        return;
    m_inquiry->scenario = scenario.value_or(m_inquiry->scenario);
    start(m_lastWhole);
}

void PlaytestSession::start(const std::optional<InquiryAnswer>& before)
{
    m_asked = m_document.project();
    m_answer = {};
    m_chosen = -1;
    m_mailbox = std::make_shared<Mailbox>();
    m_job.start(
        "Playtesting",
        [project = m_asked, inquiry = *m_inquiry, before, mailbox = m_mailbox,
         navigators = m_document.navigators(),
         ground = m_document.files().checkGround()](Progress& progress) {
            auto answer = ground.and_then([&] {
                return answerInquiry(project, inquiry, before ? &*before : nullptr, *navigators, &progress,
                                     [&](const InquiryAnswer& news) {
                                         const std::scoped_lock lock(mailbox->mutex);
                                         mailbox->news = news;
                                     });
            });
            return std::pair(std::move(answer), !progress.cancelled());
        },
        [this](const std::pair<Result<InquiryAnswer>, bool>& outcome) {
            const auto& [answer, isWhole] = outcome;
            m_answer =
                answer ? *answer : InquiryAnswer{.summary = "Not run: " + answer.error().message + "."};
            if (answer && isWhole)
                m_lastWhole = m_answer;
            announce();
        });
    m_timer.start();
    announce();
}

void PlaytestSession::collectNews()
{
    if (!isBusy()) {
        m_timer.stop();
    } else if (const std::scoped_lock lock(m_mailbox->mutex); m_mailbox->news) {
        m_answer = *std::exchange(m_mailbox->news, std::nullopt);
    }
    announce();
}

void PlaytestSession::announce()
{
    Q_EMIT changed();
    Q_EMIT pictureChanged();
}

bool PlaytestSession::isStale() const
{
    return m_inquiry && !runsAlike(m_document.project(), m_asked);
}

void PlaytestSession::show(bool Shown::*part, bool isShown)
{
    if (std::exchange(m_shown.*part, isShown) != isShown)
        Q_EMIT pictureChanged();
}

bool PlaytestSession::isOnMap() const
{
    return m_shown.isInFront && m_inquiry && m_inquiry->scenario.level.text == m_document.focus().level &&
           m_document.level() != nullptr && !(m_answer.tracks.visited.empty() && m_answer.entries.empty());
}

void PlaytestSession::choose(int entry)
{
    if (std::exchange(m_chosen, entry) != entry)
        Q_EMIT pictureChanged();
}

} // namespace waywright
