#include "core/level/query_questions.h"
#include "widgets/panels/action_rows.h"
#include "widgets/panels/expression_rules.h"
#include "widgets/panels/finding_rows.h"

namespace waywright {
namespace {

/// A standard query becomes the project's own.
auto editorOfQuery(const Page& page)
{
    return [page](const QString& step, const std::function<void(Query&)>& change) {
        page.document.edit(step, [&](Project& project) {
            const Query before = *project.allQueries().at(page.subject.name);
            Query edited = before;
            change(edited);
            if (edited != before)
                project.put(std::move(edited));
        });
    };
}

const Choices& usualFilters()
{
    static const Choices filters{
        {"visible_from(item, target)", "The target could see it there."},
        {"not visible_from(item, target)", "It would be hidden there."},
        {"not visible_from(item, target, crouching = true)", "It would be hidden if it crouched."},
        {"cover_at(item, target) > 0", "There is cover against the target."},
        {"distance_between(item, target) > 4", "Not too near the target."},
        {"distance(item) < range", "Not too far from the asker."},
        {"path_cost(item, limit = 20) <= 20", "The way there is short."},
        {"time_since_visit(item) > 30", "None of its team has been there lately."},
        {"true", "Another, to be typed."}};
    return filters;
}

/// Each with whether it prefers low.
const std::vector<std::pair<Choices::value_type, bool>>& usualTerms()
{
    static const std::vector<std::pair<Choices::value_type, bool>> terms{
        {{"path_cost(item)", "A short way there."}, true},
        {{"path_cost(item, unseen_by = target)", "A way there that the target does not see."}, true},
        {{"distance(item)", "Near to the asker."}, true},
        {{"distance_between(item, target)", "Far from the target."}, false},
        {{"angle_at(target, item, self)", "Round to the target's other side."}, false},
        {{"cover_at(item, target)", "High cover before low."}, false},
        {{"time_since_visit(item)", "Where its team has not been for longest."}, false},
        {{"random", "A little chance."}, false},
        {{"0", "Another, to be typed."}, false}};
    return terms;
}

void presentGenerator(const Page& page, const Action& generator)
{
    const auto edit = editorOfQuery(page);
    page.form.heading("Candidates");
    page.form.choice("Generator", generator.name, namesOf(generatorSpecs()), [edit](const std::string& name) {
        edit("Change Generator", [&](Query& query) {
            query.generator.name = name;
            std::erase_if(query.generator.arguments, [&](const Argument& argument) {
                return !argument.name.empty() &&
                       findNamed(findNamed(generatorSpecs(), name)->parameters, argument.name) == nullptr;
            });
            if (name == "cover" && findNamed(query.generator.arguments, "against") == nullptr)
                query.generator.arguments.push_back({"against", {std::string(targetName)}});
        });
    });
    const ActionSpec* spec = findNamed(generatorSpecs(), generator.name);
    if (spec == nullptr)
        return;
    page.form.note(qt(spec->summary));
    presentArguments(page, generator, *spec, [edit](const std::function<void(Action&)>& change) {
        edit("Change Generator", [&](Query& query) { change(query.generator); });
    });
}

template <typename Item>
RowButton removerOf(const Page& page, std::vector<Item> Query::*items, std::size_t index, const QString& noun)
{
    return {"remove", "Remove this " + noun.toLower(), [edit = editorOfQuery(page), items, index, noun] {
                edit("Remove " + noun, [&](Query& query) {
                    (query.*items).erase((query.*items).begin() + static_cast<std::ptrdiff_t>(index));
                });
            }};
}

TextRules required(TextRules rules)
{
    rules.check = [check = rules.check](const std::string& text) {
        return text.empty() ? TextFault{"this is required"} : check(text);
    };
    return rules;
}

void presentFilters(const Page& page, const Query& query)
{
    const auto edit = editorOfQuery(page);
    const auto add = [edit](const std::string& text) {
        edit("Add Filter", [&](Query& edited) { edited.filters.push_back({text}); });
    };
    page.form.heading("Filters",
                      {{.icon = "add", .tip = "Add a filter", .menu = usualFilters(), .choose = add}});
    page.form.explain("A candidate must pass all of them. In each, 'item' is the candidate.");
    for (std::size_t index = 0; index < query.filters.size(); ++index) {
        const auto commit = [edit, index](const std::string& text) {
            if (!text.empty())
                edit("Change Filter", [&](Query& edited) { edited.filters[index].text = text; });
        };
        page.form.text(QString("Filter %1").arg(index + 1), query.filters[index].text, commit,
                       required(conditionRules({}, page.document)),
                       {removerOf(page, &Query::filters, index, "Filter")});
        page.form.explain(qt(query.filters[index].text));
    }
}

void presentTerms(const Page& page, const Query& query)
{
    const auto editQuery = editorOfQuery(page);
    RowButton adder{"add", "Add a score"};
    for (const auto& term : usualTerms())
        adder.menu.push_back(term.first);
    adder.choose = [editQuery](const std::string& text) {
        const bool prefersLow = std::ranges::find(usualTerms(), qt(text), [](const auto& term) {
                                    return term.first.first;
                                })->second;
        editQuery("Add Score", [&](Query& edited) { edited.terms.push_back({{text}, prefersLow}); });
    };
    page.form.heading("Scores", {adder});
    page.form.explain(
        "Each gives its weight to the best candidate and nothing to the worst. The highest sum wins.");
    for (std::size_t index = 0; index < query.terms.size(); ++index) {
        const ScoreTerm& term = query.terms[index];
        const auto edit = [editQuery, index](const QString& step, const auto& change) {
            editQuery(step, [&](Query& edited) { change(edited.terms[index]); });
        };
        const auto commit = [edit](const std::string& text) {
            if (!text.empty())
                edit("Change Score", [&](ScoreTerm& edited) { edited.value.text = text; });
        };
        page.form.text(QString("Score %1").arg(index + 1), term.value.text, commit,
                       required(expressionRules({}, {}, page.document)),
                       {removerOf(page, &Query::terms, index, "Score")});
        page.form.explain(qt(term.value.text));
        page.choice("Prefer", ScoreTerm::preferenceNames, term.prefersLow ? 1 : 0,
                    set(edit, "Preference", &ScoreTerm::prefersLow));
        page.form.number("Weight", term.weight, {0, ScoreTerm::highestWeight, 0.5},
                         set(edit, "Weight", &ScoreTerm::weight));
    }
}

void presentUsers(const Page& page)
{
    page.form.heading("Asked by");
    const std::vector<Subject> users = usersOfQuery(page.document.project(), page.subject.name);
    if (users.empty() && !standardQueries().contains(page.subject.name))
        page.form.note(QString("Nothing yet. Give a state the action move_to_best, or write best('%1').")
                           .arg(qt(page.subject.name)));
    for (const Subject& user : users)
        page.form.link(qt(user.name.empty() ? user.owner : user.owner + ": " + user.name),
                       [page, user] { page.document.select(user); });
    if (!standardQueries().contains(page.subject.name))
        return;
    page.form.note(QString("The action %1 asks it, so a change here changes that for the whole project.")
                       .arg(qt(page.subject.name)));
    if (page.document.project().queries.contains(page.subject.name))
        page.form.link("Go back to the standard one", [page] {
            page.document.edit("Revert Query",
                               [&](Project& project) { project.queries.erase(page.subject.name); });
        });
}

} // namespace

void presentQuery(const Page& page, QuerySession& session)
{
    const std::shared_ptr<const Query> query = page.document.project().allQueries().at(page.subject.name);
    const auto edit = editorOfQuery(page);
    Form& form = page.form;
    page.introduce(standardQueries().contains(query->name) ? "Query: " + qt(query->name) : "Query");
    presentFindings(page, session);
    presentGenerator(page, query->generator);
    presentFilters(page, *query);
    presentTerms(page, *query);
    presentSetup(page, session);
    form.heading("Answers");
    form.number("Claims", query->claim, {0, Query::widestClaim, 0.5, "units"},
                set(edit, "Claim", &Query::claim));
    form.explain(
        "It picks nothing this near to what another of its team has picked. With 0, two may pick one spot.");
    form.number("Stand for", query->every, {0, Transition::longestTime, 0.5, "s"},
                set(edit, "Interval", &Query::every));
    form.explain("How long an answer is kept before the query is asked again.");
    form.check("Need a path", query->needsPath, set(edit, "Reach", &Query::needsPath));
    form.explain("Otherwise the winner may be out of the asker's reach, as a place to aim at may be.");
    form.text("Note", query->note, set(edit, "Note", &Query::note), {.placeholder = "what it is for"});
    form.explain(qt(query->note));
    presentUsers(page);
    page.problems();
}

} // namespace waywright
