#pragma once

#include "core/base/named.h"
#include "widgets/document/document.h"
#include "widgets/panels/form.h"
#include "widgets/theme/theme.h"

namespace waywright {

class QuerySession;
class RunController;

/// What one of the inspector's pages is written with. The functions that it hands to the form copy it.
struct Page {
    Form& form;
    Document& document;
    RunController& runs;
    Subject subject;

    /// The title, and the name field if it can be renamed.
    void introduce(const QString& title) const;

    /// Those of the subject, and of a link, a structure or a shape those of all its points.
    void problems() const;

    /// One of an enumeration's values, by their names in order.
    void choice(const QString& label, std::span<const std::string_view> names, std::size_t chosen,
                const Form::Commit<std::size_t>& commit) const;

    /// A field for a value of a fixed type.
    void literal(const QString& label, const Literal& value, const Form::Commit<Literal>& commit,
                 RowButtons buttons = {}) const;

    /// The same, for a value in the level shown: a position is typed as that level's places are.
    void literalInLevel(const QString& label, const Literal& value, const Form::Commit<Literal>& commit,
                        RowButtons buttons = {}) const;

    /// Takes a place from a click on the map. None if no level is shown.
    [[nodiscard]] RowButtons placePicker(const Form::Commit<glm::dvec3>& commit) const;

    /// A place of the level shown, as places.h has it.
    void place(const QString& label, const glm::dvec3& value, const Form::Commit<glm::dvec3>& commit) const;
    void facing(double heading, const Form::Commit<double>& commit) const;

    /// The game's own values. Those that are lists or maps are kept, and shown but not edited.
    void properties(const Data& values, const Form::Commit<Data>& commit) const;
};

/// Reaches a state, of a behavior or of the library.
using StateEdit = std::function<void(const QString& step, const std::function<void(State&)>& change)>;

/// Refuses a name that is one of `taken`, or that an expression could not use.
TextRules nameRules(std::vector<std::string> taken, const std::string& own, bool mayBeOfTeam = false);

/// Edits one member of the thing that `edit` reaches: `set(edit, "Cost", &Material::cost)`.
template <typename Edit, typename Owner, typename Member>
auto set(const Edit& edit, const QString& what, Member Owner::*member)
{
    return [=](const auto& value) {
        edit("Change " + what, [&](Owner& owner) { owner.*member = static_cast<Member>(value); });
    };
}

/// Reaches the level's item that the page is about.
template <typename Item>
auto editorOf(const Page& page, std::vector<Item> Level::*items)
{
    return [page, items](const QString& step, const auto& change) {
        page.document.editLevel(step,
                                [&](Level& level) { change(*findNamed(level.*items, page.subject.name)); });
    };
}

/// Reaches the agent that the page is about.
using AgentEdit = std::function<void(const QString& step, const std::function<void(Agent&)>& change)>;

/// How fast an agent turns and speeds up, where bodies walk in a crowd.
void presentRates(const Page& page, const Agent& agent, const AgentEdit& edit);

/// What has been typed with commas between.
std::vector<std::string> namesTypedIn(std::string_view text);

/// A button that offers the five types of value.
RowButton typeChooser(const QString& tip, const std::function<void(Type)>& choose);

void presentProject(const Page& page);
void presentAgent(const Page& page);
void presentScenario(const Page& page);
void presentLevel(const Page& page);
void presentMaterial(const Page& page);
void presentSpawn(const Page& page);
void presentZone(const Page& page);
void presentPlace(const Page& page);
void presentProp(const Page& page);
void presentPlan(const Page& page);
void presentLink(const Page& page);
void presentSeed(const Page& page);

/// Several of a level's things.
void presentThings(const Page& page);
void presentStamp(const Page& page);
void presentLibraryState(const Page& page);
void presentQuery(const Page& page, QuerySession& session);
void presentRoute(const Page& page);
void presentBehavior(const Page& page);
void presentState(const Page& page);
void presentTransition(const Page& page);

/// For a value that a run has worked out, whose last digits mean nothing.
Literal roundedLiteral(Literal value);

} // namespace waywright
