#include "widgets/panels/navmesh_panel.h"

#include "core/base/named.h"
#include "core/base/text.h"
#include "widgets/navmesh/mesh_session.h"
#include "widgets/panels/audit_section.h"
#include "widgets/panels/form.h"
#include "widgets/panels/kind_pages.h"
#include "widgets/theme/theme.h"

#include <QButtonGroup>
#include <QCheckBox>
#include <QGridLayout>
#include <QLabel>
#include <QToolButton>

namespace waywright {
namespace {

/// In the order of `MeshView::Stage`: its name, and what the map then shows.
constexpr std::array<std::pair<const char*, const char*>, 6> stageTexts{
    {{"1 Flood", "The cells that the agent can reach from the spawns and seeds."},
     {"2 Surfaces", "Ground in pieces that do not lie over themselves, a colour each."},
     {"3 Edges", "White lines that the agent's middle cannot cross: walls, held back by its radius."},
     {"4 Polygons", "Convex pieces. White portals join them, and dark edges are walls."},
     {"5 Links", "Orange arrows are ledges. Your own links are named if this agent can take them."},
     {"Regions", "Places of one colour can all reach each other."}}};

} // namespace

NavmeshPanel::NavmeshPanel(Document& document, MeshSession& session, QWidget* parent)
    : QScrollArea(parent), m_document(document), m_session(session), m_agent(makeBareForm()),
      m_stages(new QButtonGroup(this)), m_meaning(makeLabel({}, "quiet")), m_leftOut(new QCheckBox),
      m_keeps(new QCheckBox("Keep it on the map behind other panels")), m_fills(new QButtonGroup(this)),
      m_settings(makeBareForm()), m_audit(new AuditSection(document, session))
{
    m_settings->setObjectName("meshSettings");
    m_meaning->setWordWrap(true);
    m_meaning->setAlignment(Qt::AlignTop);
    // A fixed height, so that what is below does not jump from stage to stage.
    m_meaning->setFixedHeight(2 * fontMetrics().lineSpacing() + 2);
    m_leftOut->setToolTip("Ground that no spawn or seed can reach, such as a roof");
    m_leftOut->setIcon(swatchIcon(leftOutColor));

    auto* content = new QWidget;
    auto* layout = new QVBoxLayout(content);
    layout->setContentsMargins(8, 6, 8, 6);
    layout->setSpacing(4);
    layout->addWidget(m_agent);
    auto* stages = new QVBoxLayout(m_stageRows);
    stages->setContentsMargins({});
    stages->addLayout(buildStages());
    stages->addWidget(m_meaning);
    stages->addWidget(m_leftOut);
    auto* fills = new QVBoxLayout(m_fillRows);
    fills->setContentsMargins(0, 6, 0, 0);
    fills->addWidget(makeLabel("Fill", "heading"));
    fills->addLayout(buildFills());
    layout->addWidget(m_stageRows);
    for (const KindPages* kind : allKindPages()) {
        if (QWidget* rows = kind->makeNavigationRows(document, session))
            layout->addWidget(rows);
    }
    for (QWidget* row : std::initializer_list<QWidget*>{m_keeps, m_fillRows, m_settings})
        layout->addWidget(row);
    layout->addSpacing(6);
    layout->addWidget(m_audit);
    layout->addStretch(1);
    setWidget(content);
    setWidgetResizable(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);

    connect(m_leftOut, &QCheckBox::clicked, &session, &MeshSession::showLeftOut);
    connect(m_keeps, &QCheckBox::clicked, this, [this] { setInFront(m_isInFront); });
    connect(&session, &MeshSession::changed, this, &NavmeshPanel::refresh);
    connect(&document, &Document::projectChanged, this, &NavmeshPanel::refresh);
}

void NavmeshPanel::setInFront(bool isInFront)
{
    m_isInFront = isInFront;
    m_session.setShown(isInFront || m_keeps->isChecked());
    refresh();
}

QLayout* NavmeshPanel::buildStages()
{
    auto* grid = new QGridLayout;
    for (int stage = 0; stage < std::ssize(stageTexts); ++stage) {
        m_stages->addButton(makeToggle(stageTexts[stage].first, stageTexts[stage].second), stage);
        grid->addWidget(m_stages->button(stage), stage / 3, stage % 3);
        grid->setColumnStretch(stage % 3, 1);
    }
    connect(m_stages, &QButtonGroup::idClicked, this,
            [this](int stage) { m_session.setStage(static_cast<MeshView::Stage>(stage)); });
    return grid;
}

QLayout* NavmeshPanel::buildFills()
{
    auto* row = new QHBoxLayout;
    m_fills->addButton(makeToggle({}, "Triangles, merged into convex polygons"), 0);
    m_fills->addButton(makeToggle({}, "The largest rectangles first"), 1);
    for (QAbstractButton* button : m_fills->buttons())
        row->addWidget(button, 1);
    connect(m_fills, &QButtonGroup::idClicked, this, [this](int fill) {
        m_document.editLevel(
            "Change Fill", [&](Level& level) { level.navmesh.fill = static_cast<MeshSettings::Fill>(fill); });
    });
    return row;
}

void NavmeshPanel::refresh()
{
    if (!m_isInFront)
        return;
    const Level* level = m_document.level();
    const MeshCounts* counts = m_session.counts();
    widget()->setEnabled(level != nullptr);
    m_agent->begin(false);
    m_agent->choice("Agent", m_session.agent().name, namesOf(m_document.project().settings.allAgents()),
                    [this](const std::string& name) { m_session.setAgent(name); });
    m_agent->explain("Each agent has a navmesh of its own, for its size and reach.");
    m_agent->end();

    m_stageRows->setVisible(level == nullptr || level->hasVoxels());
    m_fillRows->setVisible(level == nullptr || level->hasVoxels());
    if (!m_document.traits().hasVoxels) {
        presentOtherNavigation();
        return;
    }
    const auto stage = static_cast<int>(m_session.view().stage);
    m_stages->button(stage)->setChecked(true);
    m_meaning->setText(stageTexts[stage].second);
    m_leftOut->setText("Show what is left out" +
                       (counts != nullptr ? qt(" (" + counted(counts->regionsLeftOut, "region") + ")") : ""));
    for (int fill = 0; fill < 2; ++fill) {
        const auto polygons = m_session.polygonsWith(static_cast<MeshSettings::Fill>(fill));
        m_fills->button(fill)->setText(asSentence(MeshSettings::fillNames[fill]) + '\n' +
                                       (polygons ? qt(counted(*polygons, "polygon")) : "…"));
    }
    m_fills->button(static_cast<int>(level != nullptr ? level->navmesh.fill : MeshSettings().fill))
        ->setChecked(true);
    presentSettings();
}

void NavmeshPanel::presentWaiting()
{
    if (m_document.level() == nullptr)
        m_settings->note("This project has no level.");
    else if (m_session.isBuilding())
        m_settings->note("Building…");
    else
        m_settings->link("Cancelled. Build it again", [this] { m_session.rebuild(); });
}

void NavmeshPanel::presentOtherNavigation()
{
    m_settings->begin(false);
    if (m_session.navigator() != nullptr)
        pagesOf(m_document.traits()).presentNavigation(*m_settings, m_session);
    else
        presentWaiting();
    if (m_session.picture().detailReach)
        m_settings->note(
            "It is too large to draw whole, so the map shows the part round the middle of the view.");
    m_settings->end();
}

void NavmeshPanel::presentSettings()
{
    const Level* level = m_document.level();
    const MeshCounts* counts = m_session.counts();
    Form& form = *m_settings;
    form.begin(false);
    form.number("Tolerance", level != nullptr ? level->navmesh.tolerance : 0,
                {0, MeshSettings::highestTolerance, 0.25, "units"}, [this](double tolerance) {
                    m_document.editLevel("Change Tolerance",
                                         [&](Level& edited) { edited.navmesh.tolerance = tolerance; });
                });
    form.explain(
        "How far an edge may move away from an obstacle, for fewer polygons. It never moves into one.");
    if (counts != nullptr && counts->polygons == 0)
        form.note("This agent has nowhere to stand. Add walkable ground, or make the agent smaller.");
    else if (counts != nullptr)
        form.note(qt(joined({counted(counts->surfaces, "surface"), counted(counts->regions, "region"),
                             counted(counts->ledges, "ledge"), counted(counts->links, "link")},
                            ", ")),
                  "plain");
    else
        presentWaiting();
    if (m_session.picture().detailReach)
        form.note("It is too large to draw whole. Detail follows the middle of the view; farther out, hills "
                  "may hide it.");
    form.end();
}

} // namespace waywright
