#include "widgets/document/jobs.h"

namespace waywright {

namespace {

/// What stopped the work, if anything did.
std::optional<QString> attempt(const std::function<void(Progress&)>& work, Progress& progress)
{
    try {
        work(progress);
        return std::nullopt;
    } catch (const std::bad_alloc&) {
        return "there is not enough memory";
    } catch (const std::exception& error) {
        return QString::fromUtf8(error.what());
    } catch (...) {
        return "the cause is unknown";
    }
}

} // namespace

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
    const auto finish = [this, job](const std::optional<QString>& fault) {
        std::erase(m_running, job);
        if (const auto deliver = std::exchange(job->deliver, {}); deliver && !fault) {
            deliver();
        } else if (deliver) {
            job->forget();
            Q_EMIT failed(job->title, *fault);
        }
        Q_EMIT changed();
    };
    m_pool.start([this, job, finish, work = std::move(work)] {
        QMetaObject::invokeMethod(
            this, [finish, fault = attempt(work, job->progress)] { finish(fault); }, Qt::QueuedConnection);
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
