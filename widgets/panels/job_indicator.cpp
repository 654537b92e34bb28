#include "widgets/panels/job_indicator.h"

#include "widgets/document/jobs.h"
#include "widgets/theme/theme.h"

#include <QHBoxLayout>
#include <QLabel>
#include <QProgressBar>
#include <QToolButton>

namespace waywright {

JobIndicator::JobIndicator(JobList& jobs, QWidget* parent)
    : QWidget(parent), m_jobs(jobs), m_title(makeLabel({}, "quiet")), m_bar(new QProgressBar)
{
    auto* cancel = new QToolButton;
    cancel->setText("Cancel");
    cancel->setProperty("role", "small");
    m_bar->setFixedSize(110, 8);
    m_bar->setTextVisible(false);
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins({});
    for (QWidget* part : std::initializer_list<QWidget*>{m_title, m_bar, cancel})
        layout->addWidget(part);
    // Growing the status bar would resize the map in the middle of a stroke.
    setMaximumHeight(fontMetrics().height() + 2);
    hide();

    m_timer.setInterval(250);
    connect(cancel, &QToolButton::clicked, &jobs, &JobList::cancelAll);
    connect(&m_timer, &QTimer::timeout, this, &JobIndicator::refresh);
    connect(&jobs, &JobList::changed, this, [this] {
        if (m_jobs.running().empty())
            refresh();
        else if (!m_timer.isActive())
            m_timer.start();
    });
}

void JobIndicator::refresh()
{
    setVisible(!m_jobs.running().empty());
    if (m_jobs.running().empty()) {
        m_timer.stop();
        return;
    }
    const JobList::Job& job = *m_jobs.running().front();
    const double fraction = job.progress.fraction();
    m_title->setText(job.title + "…");
    m_bar->setRange(0, fraction < 0 ? 0 : 100);
    m_bar->setValue(static_cast<int>(fraction * 100));
}

} // namespace waywright
