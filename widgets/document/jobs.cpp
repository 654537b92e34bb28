#include "widgets/document/jobs.h"

namespace waywright {

JobList::JobList()
{
    // More threads than cores, so that a long search never keeps a brush stroke waiting.
    m_pool.setMaxThreadCount(std::max(6, QThread::idealThreadCount()));
}

JobList::~JobList()
{
    cancelAll();
    m_pool.waitForDone();
}

void JobList::start(const std::shared_ptr<Job>& job, std::function<void(Progress&)> work)
{
    m_running.push_back(job);
    const auto finish = [this, job] {
        std::erase(m_running, job);
        if (const auto deliver = std::exchange(job->deliver, {}))
            deliver();
        Q_EMIT changed();
    };
    m_pool.start([this, job, finish, work = std::move(work)] {
        work(job->progress);
        QMetaObject::invokeMethod(this, finish, Qt::QueuedConnection);
    });
    Q_EMIT changed();
}

void JobList::cancelAll()
{
    for (const auto& job : m_running)
        job->progress.cancel();
}

void JobSlot::abandon()
{
    if (const auto job = std::exchange(m_job, nullptr)) {
        job->deliver = {};
        job->progress.cancel();
    }
}

} // namespace waywright
