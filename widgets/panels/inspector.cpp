#include "widgets/panels/inspector.h"

#include "core/base/text.h"
#include "widgets/panels/kind_pages.h"
#include "widgets/panels/live_rows.h"
#include "widgets/panels/page.h"
#include "widgets/queries/query_session.h"
#include "widgets/timeline/run_controller.h"

#include <QEvent>

namespace waywright {
namespace {

void presentOwnThing(const Page& page)
{
    pagesOf(page.document.traits()).presentOwnThing(page);
}

void presentNothing(const Page& page)
{
    if (!page.document.things().empty()) {
        presentThings(page);
        return;
    }
    if (const std::string& npc = page.document.focus().npc; page.document.showsGuest()) {
        page.form.title(qt(npc));
        page.form.note("The game made this NPC. The level has no spawn for it.");
        presentLiveValues(
            {page.form, page.document, page.runs, {Subject::Kind::Spawn, page.document.focus().level, npc}});
        return;
    }
    page.form.title("Nothing selected");
    page.form.note(
        "Click an NPC or a waypoint on the map, a state in the graph, or anything in the outline.");
    page.form.note("F5 plays and pauses the NPCs.");
    page.form.note("Press P, then click a start and a goal, to step through a search.");
}

} // namespace

Inspector::Inspector(Document& document, RunController& runs, QuerySession& query, QWidget* parent)
    : QScrollArea(parent), m_document(document), m_runs(runs), m_query(query), m_form(new Form)
{
    setWidget(m_form);
    setWidgetResizable(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setMinimumWidth(260);
    connect(&document, &Document::projectChanged, this, &Inspector::present);
    connect(&document, &Document::selectionChanged, this, &Inspector::present);
    connect(&document, &Document::problemsChanged, this, &Inspector::present);
    connect(&runs, &RunController::changed, this, [this] {
        if (m_shown.kind == Subject::Kind::Spawn || m_shown.kind == Subject::Kind::Place ||
            m_document.showsGuest())
            present();
    });
    connect(&query, &QuerySession::changed, this, [this] {
        if (m_query.isShown())
            present();
    });
}

void Inspector::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::StyleChange)
        present();
    QScrollArea::changeEvent(event);
}

void Inspector::present()
{
    // In the order of `Subject::Kind`. A query's needs more than a page.
    constexpr std::array pages{presentNothing,  presentProject,      presentAgent,   presentScenario,
                               presentStamp,    presentLibraryState, presentNothing, presentLevel,
                               presentMaterial, presentSpawn,        presentZone,    presentPlace,
                               presentProp,     presentPlan,         presentLink,    presentSeed,
                               presentOwnThing, presentOwnThing,     presentRoute,   presentBehavior,
                               presentState,    presentTransition};
    static_assert(pages.size() == static_cast<std::size_t>(Subject::Kind::Transition) + 1);
    const Subject subject = m_document.selection();
    m_form->begin(std::exchange(m_shown, subject) != subject);
    if (const Page page{*m_form, m_document, m_runs, subject}; subject.kind == Subject::Kind::Query)
        presentQuery(page, m_query);
    else
        pages[static_cast<std::size_t>(subject.kind)](page);
    m_form->end();
}

} // namespace waywright
