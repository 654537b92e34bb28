#include "widgets/panels/audit_section.h"

#include "core/base/named.h"
#include "core/base/text.h"
#include "core/level/places.h"
#include "core/worlds/worlds.h"
#include "widgets/document/subjects.h"
#include "widgets/navmesh/mesh_session.h"
#include "widgets/panels/form.h"
#include "widgets/panels/kind_pages.h"
#include "widgets/theme/theme.h"

#include <QBoxLayout>
#include <QLabel>
#include <QProgressBar>
#include <QSpinBox>
#include <QToolButton>

namespace waywright {

namespace {

/// What an audit means on one kind of level.
AuditWords auditWordsFor(const Document& document)
{
    return pagesOf(document.traits()).auditWords();
}

} // namespace

AuditSection::AuditSection(Document& document, const MeshSession& session)
    : m_document(document), m_session(session), m_queries(new QSpinBox), m_seed(new QSpinBox),
      m_run(makeToggle({}, "Search between random places, and check each path against the ground")),
      m_bar(new QProgressBar), m_form(makeBareForm()), m_job(document.jobs())
{
    m_queries->setObjectName("auditQueries");
    m_queries->setRange(1, 1'000'000);
    m_queries->setSingleStep(1000);
    m_queries->setValue(static_cast<int>(AuditOptions().queries));
    m_queries->setSuffix(" queries");
    m_seed->setRange(0, std::numeric_limits<int>::max());
    m_seed->setValue(static_cast<int>(AuditOptions().seed));
    m_seed->setPrefix("Seed ");
    m_seed->setToolTip("The same number picks the same random places");
    m_run->setCheckable(false);
    m_bar->setFixedHeight(8);
    m_bar->setTextVisible(false);
    m_form->setObjectName("auditReport");

    auto* row = new QHBoxLayout;
    for (const auto& [field, share] : {std::pair<QWidget*, int>(m_queries, 5), {m_seed, 4}, {m_run, 3}}) {
        field->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        row->addWidget(field, share);
    }
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(4);
    layout->addWidget(makeLabel("Audit", "heading"));
    layout->addLayout(row);
    layout->addWidget(m_bar);
    layout->addWidget(m_form);

    m_timer.setInterval(100);
    connect(&m_timer, &QTimer::timeout, this,
            [this] { m_bar->setValue(static_cast<int>(100 * std::max(m_job.fraction(), 0.0))); });
    connect(m_run, &QToolButton::clicked, this, &AuditSection::runOrCancel);
    const auto age = [this] {
        if (!std::exchange(m_isStale, true))
            refresh();
    };
    connect(&document, &Document::navigationChanged, this, age);
    connect(&document, &Document::entitiesChanged, this, age);
    connect(&document.jobs(), &JobList::failed, this, &AuditSection::refresh);
    connect(&session, &MeshSession::changed, this, [this, age] {
        if (m_session.agent() != m_agent)
            age();
    });
    connect(&document, &Document::levelSwitched, this, [this] {
        m_job.abandon();
        m_report.reset();
        refresh();
    });
    refresh();
}

void AuditSection::present(AuditReport report)
{
    m_report = std::move(report);
    m_agent = m_session.agent();
    m_isStale = false;
    refresh();
}

void AuditSection::runOrCancel()
{
    if (m_job.isBusy()) {
        m_job.abandon();
        refresh();
        return;
    }
    m_report.reset();
    m_agent = m_session.agent();
    m_isStale = false;
    m_bar->setValue(0);
    const AuditOptions options{static_cast<std::uint64_t>(m_queries->value()),
                               static_cast<std::uint64_t>(m_seed->value())};
    m_job.start(
        "Auditing",
        [level = m_document.project().levels.at(m_document.focus().level),
         settings = m_document.project().settings, agent = m_agent, options,
         navigators = m_document.navigators()](Progress& progress) {
            return auditLevel(*level, settings, agent, options, *navigators, &progress);
        },
        [this](std::optional<AuditReport> report) {
            m_report = std::move(report);
            refresh();
        });
    refresh();
}

void AuditSection::refresh()
{
    m_run->setText(m_job.isBusy() ? "Cancel" : "Run");
    m_bar->setVisible(m_job.isBusy());
    if (m_job.isBusy())
        m_timer.start();
    else
        m_timer.stop();
    m_form->begin(false);
    if (m_report)
        presentReport();
    else if (!m_job.isBusy())
        m_form->note(QString("%1, and lists the spawns and waypoints that cannot be reached.")
                         .arg(auditWordsFor(m_document).checks));
    m_form->end();
}

void AuditSection::presentReport()
{
    const AuditReport& report = *m_report;
    Form& form = *m_form;
    if (m_isStale)
        form.note("The level or the agent has changed since. Run it again.", "item");
    if (report.queries == 0)
        form.note("The agent can stand nowhere in this level.", "error");
    else
        form.note(QString("%L1 of %L2 paths are sound.").arg(report.succeeded).arg(report.queries),
                  report.succeeded == report.queries ? "plain" : "error");
    form.note(QString("%L1 not found, %L2 %3, %L4 timed out. A search took %5 ms on average, and "
                      "%6 ms at most.")
                  .arg(report.noPath)
                  .arg(report.leftSurface)
                  .arg(auditWordsFor(m_document).strayed)
                  .arg(report.timedOut)
                  .arg(qt(formatRounded(report.meanMilliseconds, 3)),
                       qt(formatRounded(report.maxMilliseconds, 3))));
    if (report.stranded.empty())
        form.note(QString("No %1 is stranded.").arg(auditWordsFor(m_document).placed), "plain");
    else
        form.heading(QString("Stranded (%L1)").arg(report.stranded.size()));
    for (const AuditReport::Stranded& stranded :
         std::span(report.stranded).first(std::min(report.stranded.size(), AuditReport::mostListed)))
        form.link(stranded.what.starts_with(stranded.name) ? qt(stranded.what) : asSentence(stranded.what),
                  [this, stranded] { pick(stranded); });
    if (!report.failures.empty())
        form.heading(QString("Failed paths (%L1)").arg(report.queries - report.succeeded));
    for (const AuditReport::Failure& failure : report.failures) {
        form.link(asSentence(failure.what), [this, failure] {
            Q_EMIT failurePicked({failure.from, failure.to, AuditOptions().settings}, m_agent.name);
        });
        form.explain(qt("From " + describePoint(*m_document.level(), failure.from) + " to " +
                        describePoint(*m_document.level(), failure.to) +
                        ". Click to open it in the path debugger."));
    }
}

void AuditSection::pick(const AuditReport::Stranded& stranded)
{
    using Kind = Subject::Kind;
    const Level& level = *m_document.level();
    Subject subject{
        std::array{Kind::Spawn, Kind::Route, Kind::Seed, Kind::Link}[static_cast<std::size_t>(stranded.kind)],
        level.name, stranded.name};
    if (subject.kind == Kind::Route)
        subject.index = stranded.index;
    if (const NavLink* link = subject.kind == Kind::Link ? findNamed(level.links, stranded.name) : nullptr)
        subject.index = stranded.at == link->to ? 1 : 0;
    if (!exists(subject, m_document)) {
        Q_EMIT m_document.remarked(qt(stranded.name) + " has been renamed or removed since the audit.");
        return;
    }
    m_document.select(subject);
    Q_EMIT strandedPicked();
}

} // namespace waywright
