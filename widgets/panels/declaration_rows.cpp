#include "widgets/panels/declaration_rows.h"

#include "core/base/named.h"
#include "core/base/text.h"
#include "core/level/project_edits.h"

namespace waywright {
namespace {

/// Applies a change to one list of the settings, as one undo step.
template <typename Item>
using ListEdit = std::function<void(const QString&, const std::function<void(std::vector<Item>&)>&)>;

template <typename Item>
auto itemEditorOf(const ListEdit<Item>& edit, std::size_t index)
{
    return [edit, index](const QString& step, const auto& change) {
        edit(step, [&](std::vector<Item>& items) { change(items[index]); });
    };
}

template <typename Item>
void presentNameOf(Form& form, const QString& label, const std::vector<Item>& items, std::size_t index,
                   const ListEdit<Item>& edit, RowButtons buttons = {})
{
    std::vector<std::string> taken = namesOf(items);
    taken.emplace_back(setAction);
    buttons.push_back({"remove", "Remove this " + label.trimmed().toLower(), [edit, index] {
                           edit("Remove Declaration", [&](std::vector<Item>& edited) {
                               edited.erase(edited.begin() + static_cast<std::ptrdiff_t>(index));
                           });
                       }});
    form.text(label, items[index].name, set(itemEditorOf(edit, index), "Name", &Item::name),
              nameRules(std::move(taken), items[index].name), buttons);
}

void presentParameters(Form& form, const std::vector<ParameterSpec>& parameters,
                       const ListEdit<ParameterSpec>& editAll)
{
    const std::vector<std::string> kinds(ParameterSpec::kindNames.begin(),
                                         ParameterSpec::kindNames.end() - 1);
    for (std::size_t index = 0; index < parameters.size(); ++index) {
        const ParameterSpec& parameter = parameters[index];
        const auto edit = itemEditorOf(editAll, index);
        presentNameOf(form, "   Parameter", parameters, index, editAll);
        form.choice(
            "      Type", std::string(ParameterSpec::kindNames[static_cast<std::size_t>(parameter.kind)]),
            kinds, [edit](const std::string& kind) {
                set(edit, "Type", &ParameterSpec::kind)(std::ranges::find(ParameterSpec::kindNames, kind) -
                                                        ParameterSpec::kindNames.begin());
            });
        form.text("      Default", parameter.fallback.value_or(""),
                  [edit](const std::string& text) {
                      set(edit, "Default",
                          &ParameterSpec::fallback)(text.empty() ? std::nullopt : std::optional(text));
                  },
                  {.placeholder = "none: it is required"});
        if (parameter.kind == ParameterSpec::Kind::Number)
            form.text("      Unit", parameter.unit, set(edit, "Unit", &ParameterSpec::unit));
    }
}

template <typename Item>
ListEdit<Item> listEditorOf(const Page& page, std::vector<Item> ProjectSettings::*list)
{
    return [page, list](const QString& step, const auto& change) {
        page.document.edit(step, [&](Project& project) {
            change(project.settings.*list);
            followRenamedDeclarations(project, page.document.project().settings);
        });
    };
}

template <typename Item>
void presentDeclared(const Page& page, const QString& label, std::vector<Item> ProjectSettings::*list,
                     std::size_t index)
{
    const std::vector<Item>& items = page.document.project().settings.*list;
    const auto edit = itemEditorOf(listEditorOf(page, list), index);
    const ListEdit<ParameterSpec> editParameters = [edit](const QString& step, const auto& change) {
        edit(step, [&](Item& item) { change(item.parameters); });
    };
    const auto addParameter = [editParameters] {
        editParameters("Add Parameter", [](std::vector<ParameterSpec>& parameters) {
            if (parameters.size() < mostParameters)
                parameters.push_back({unusedName("amount", namesOf(parameters))});
        });
    };
    presentNameOf(page.form, label, items, index, listEditorOf(page, list),
                  {{"add", "Add a parameter", addParameter}});
    page.form.text("   Summary", items[index].summary, set(edit, "Summary", &Item::summary));
    presentParameters(page.form, items[index].parameters, editParameters);
}

} // namespace

void presentDeclarations(const Page& page)
{
    const ProjectSettings& settings = page.document.project().settings;
    const auto editActions = listEditorOf(page, &ProjectSettings::actions);
    const auto editSenses = listEditorOf(page, &ProjectSettings::senses);
    const auto addAction = [editActions] {
        editActions("Declare Action", [](std::vector<ActionSpec>& actions) {
            actions.push_back({unusedName("action", namesOf(actions))});
        });
    };
    page.form.heading("The game's actions", {{"add", "Declare an action", addAction}});
    page.form.explain("Behaviors can use them and the export lists them. In a run they are only logged.");
    for (std::size_t index = 0; index < settings.actions.size(); ++index)
        presentDeclared(page, "Action", &ProjectSettings::actions, index);

    page.form.heading(
        "The game's senses", {typeChooser("Declare a sense", [editSenses](Type type) {
            editSenses("Declare Sense", [&](std::vector<DeclaredSense>& senses) {
                senses.push_back({.name = unusedName("sense", namesOf(senses)), .value = blankLiteral(type)});
            });
        })});
    for (std::size_t index = 0; index < settings.senses.size(); ++index) {
        presentDeclared(page, "Sense", &ProjectSettings::senses, index);
        page.literal("   In a run", settings.senses[index].value,
                     set(itemEditorOf(editSenses, index), "Sense", &DeclaredSense::value));
    }

    page.form.heading("The game's events");
    page.form.text("Events", joined(settings.events, ", "),
                   [edit = listEditorOf(page, &ProjectSettings::events)](const std::string& text) {
                       edit("Declare Events", [&](std::vector<std::string>& events) {
                           events.clear();
                           for (const std::string_view name : splitAt(text, ',')) {
                               if (!trimmed(name).empty())
                                   events.emplace_back(trimmed(name));
                           }
                       });
                   },
                   {.placeholder = "such as: dawn, dusk"});

    const auto editData = listEditorOf(page, &ProjectSettings::eventData);
    page.form.heading("What its events carry", {typeChooser("Declare event data", [editData](Type type) {
                          editData("Declare Event Data", [&](std::vector<Variable>& data) {
                              data.push_back({unusedName("value", namesOf(data)), blankLiteral(type)});
                          });
                      })});
    page.form.explain(
        "A behavior reads each as event.NAME. What behaviors raise themselves needs no entry here.");
    for (std::size_t index = 0; index < settings.eventData.size(); ++index) {
        presentNameOf(page.form, "Datum", settings.eventData, index, editData);
        page.form.readOnly("   Type", qt(describe(typeOf(settings.eventData[index].value))));
    }
}

} // namespace waywright
