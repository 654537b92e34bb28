#pragma once

#include <QTimer>
#include <QWidget>

class QLabel;
class QProgressBar;

namespace waywright {

class JobList;

/// The progress of background work, with Cancel. Quick work never shows it.
class JobIndicator : public QWidget {
public:
    explicit JobIndicator(JobList& jobs, QWidget* parent = nullptr);

private:
    void refresh();

    JobList& m_jobs;
    QLabel* m_title;
    QProgressBar* m_bar;
    QTimer m_timer;
};

} // namespace waywright
