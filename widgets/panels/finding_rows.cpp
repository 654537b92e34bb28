#include "widgets/panels/finding_rows.h"

#include "core/base/text.h"
#include "core/debugger/query_verdicts.h"
#include "core/level/places.h"
#include "widgets/queries/query_session.h"

namespace waywright {
namespace {

QString termsOf(const Candidate& candidate, const QueryReport& report)
{
    QStringList lines;
    for (std::size_t term = 0; candidate.stands() && term < candidate.values.size(); ++term) {
        const ScoreTerm& source = report.query->terms[term];
        const QueryReport::Span& span = report.spans[term];
        const bool isSameForAll = span.low == span.high && !span.hasLower && !span.hasHigher;
        lines.append(QString(isSameForAll ? "• %1 is %2, as for all, and earns %3 of %4"
                                          : "• %1 is %2, and earns %3 of %4")
                         .arg(qt(source.value.text), qt(formatRounded(candidate.values[term])),
                              qt(formatRounded(report.meritOf(term, candidate.values[term]) * source.weight)),
                              qt(formatRounded(source.weight))));
    }
    return lines.join('\n');
}

} // namespace

void presentFindings(const Page& page, QuerySession& session)
{
    // Always the same rows, so that an answer does not take the cursor out of a field below them.
    const QueryReport* report = session.report();
    page.form.heading(report != nullptr && session.openedTick()
                          ? QString("As %1 asked it at tick %2")
                                .arg(qt(session.loaded().nameOf(report->asker)))
                                .arg(*session.openedTick())
                          : "On the map");
    const QString& fault = session.findings().fault;
    page.form.note(report != nullptr ? qt(summaryOf(*report, session.loaded())) + "."
                   : fault.isEmpty() ? "Asking…"
                                     : fault,
                   "plain");
    if (report == nullptr || !session.spot()) {
        page.form.note("Click a dot for its terms, or anywhere to ask why not there.", "plain");
        return;
    }
    const int chosen = session.chosen();
    const Candidate candidate = chosen >= 0 ? report->candidates[chosen] : Candidate{*session.spot()};
    page.form.note((asSentence(nameOf(candidate, session.loaded())) + ": " +
                    qt(whyNotThere(*session.spot(), *report, session.loaded())) + ".\n" +
                    termsOf(candidate, *report))
                       .trimmed(),
                   "plain");
}

void presentSetup(const Page& page, QuerySession& session)
{
    const Level* level = page.document.level();
    if (level == nullptr)
        return;
    const QuerySession::Setup& setup = session.setup();
    const auto change = [&session](const auto& edit) {
        QuerySession::Setup changed = session.setup();
        edit(changed);
        session.setSetup(changed);
    };
    const auto putBack = [&session] { session.setSetup({session.setup().asker}); };
    page.form.heading("Try it with", {{"undo", "Put the asker and the target back where they are", putBack}});
    page.form.explain("These are only for the map. A behavior gives its own target and range.");
    const std::vector<std::string> actors =
        namesOf(page.document.guests().empty() ? level->spawns : page.document.guests());
    page.form.choice(
        "Asker", setup.asker, actors,
        [change](const std::string& name) {
            change([&](QuerySession::Setup& edited) {
                edited = {name, edited.target, {}, edited.targetAt, edited.range};
            });
        },
        "(any)");
    page.form.choice(
        "Target", setup.target, actors,
        [change](const std::string& name) {
            change([&](QuerySession::Setup& edited) {
                edited = {edited.asker, name, edited.askerAt, {}, edited.range};
            });
        },
        "(the usual one)");
    const double range = session.report() != nullptr ? session.report()->question.range : usualQueryRange;
    page.form.number("Range", setup.range.value_or(range), {0, 1000, 1, "units"}, [change](double typed) {
        change([&](QuerySession::Setup& edited) { edited.range = typed; });
    });
}

} // namespace waywright
