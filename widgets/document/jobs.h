#pragma once

#include "core/base/progress.h"

#include <QObject>
#include <QThreadPool>

#include <functional>
#include <memory>
#include <optional>

namespace waywright {

/// Work that runs off the UI thread. Destroying the list cancels all of it and waits.
class JobList : public QObject {
    Q_OBJECT

public:
    struct Job {
        QString title;
        Progress progress;
        std::function<void()> deliver; ///< Called on the UI thread afterwards, unless it has been cleared.
        std::function<void()> forget;  ///< Called in its place if the work threw.
    };

    JobList();
    ~JobList() override;

    void start(const std::shared_ptr<Job>& job, std::function<void(Progress&)> work);
    void cancelAll();
    [[nodiscard]] const std::vector<std::shared_ptr<Job>>& running() const { return m_running; }

Q_SIGNALS:
    void changed();
    /// The work threw. Its slot is free again, and gets no result.
    void failed(const QString& title, const QString& cause);

private:
    std::vector<std::shared_ptr<Job>> m_running;
    QThreadPool m_pool;
};

/// One job at a time: starting another abandons the one before, and so does destroying the slot.
class JobSlot {
public:
    explicit JobSlot(JobList& list) : m_list(list) {}
    JobSlot(const JobSlot&) = delete;
    JobSlot& operator=(const JobSlot&) = delete;
    ~JobSlot() { abandon(); }

    /// `work` must hold copies of all that it reads. `done` gets its result, also after the user's Cancel.
    template <typename Work, typename Done>
    void start(const QString& title, const Work& work, const Done& done)
    {
        abandon();
        auto result = std::make_shared<std::optional<std::invoke_result_t<Work, Progress&>>>();
        m_job = std::make_shared<JobList::Job>();
        m_job->title = title;
        m_job->deliver = [this, result, done] {
            m_job.reset();
            done(std::move(**result));
        };
        m_job->forget = [this] { m_job.reset(); };
        m_list.start(m_job, [result, work](Progress& progress) { result->emplace(work(progress)); });
    }

    /// As the user's Cancel does: its result is still delivered.
    void cancel()
    {
        if (m_job)
            m_job->progress.cancel();
    }
    void abandon();
    [[nodiscard]] bool isBusy() const { return m_job != nullptr; }

    /// As `Progress::fraction` gives it.
    [[nodiscard]] double fraction() const { return m_job ? m_job->progress.fraction() : -1; }

private:
    JobList& m_list;
    std::shared_ptr<JobList::Job> m_job;
};

} // namespace waywright
