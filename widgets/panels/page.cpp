#include "widgets/panels/page.h"

#include "core/base/named.h"
#include "core/base/text.h"
#include "core/behavior/tokens.h"
#include "widgets/document/subjects.h"
#include "widgets/panels/kind_pages.h"

#include <QInputDialog>

namespace waywright {

void Page::introduce(const QString& title) const
{
    form.title(title);
    if (!canRename(subject))
        return;
    const auto check = [*this](const std::string& name) {
        const auto fault = faultInName(subject, name, document);
        return fault ? std::optional(TextFault{*fault}) : std::nullopt;
    };
    form.text("Name", nameOf(subject, document),
              [*this](const std::string& name) { renameSubject(subject, name, document); },
              {.check = check, .refusesFaults = true});
}

void Page::problems() const
{
    bool isFirst = true;
    for (const Problem& problem : document.problems()) {
        Subject about = problem.subject;
        if (about.kind == Subject::Kind::Link || about.kind == Subject::Kind::Structure ||
            about.kind == Subject::Kind::Shape)
            about.index = subject.index;
        if (about != subject)
            continue;
        if (std::exchange(isFirst, false))
            form.heading("Problems");
        form.note(qt(problem.error.message), problem.severity == Severity::Error ? "error" : "warning");
    }
}

void Page::choice(const QString& label, std::span<const std::string_view> names, std::size_t chosen,
                  const Form::Commit<std::size_t>& commit) const
{
    const std::vector<std::string> options(names.begin(), names.end());
    form.choice(label, options[chosen], options, [options, commit](const std::string& name) {
        commit(std::ranges::find(options, name) - options.begin());
    });
}

void Page::literal(const QString& label, const Literal& value, const Form::Commit<Literal>& commit,
                   RowButtons buttons) const
{
    const Type type = typeOf(value);
    if (type == Type::Boolean && buttons.empty()) {
        form.check(label, std::get<bool>(value), commit);
        return;
    }
    TextRules rules{.refusesFaults = true};
    rules.check = [type](const std::string& text) {
        return parseLiteral(text, type)
                   ? std::nullopt
                   : std::optional(TextFault{"this needs " + std::string(describe(type))});
    };
    if (type == Type::Boolean)
        rules.words = QStringList{"true", "false"};
    if (type == Type::Entity && document.level() != nullptr) {
        for (const Spawn& spawn : document.level()->spawns)
            rules.words.append(qt(spawn.name));
    }
    form.text(
        label, formatLiteral(value), [=](const std::string& text) { commit(*parseLiteral(text, type)); },
        rules, std::move(buttons));
}

Literal roundedLiteral(Literal value)
{
    const auto rounded = [](double number) { return parseNumber(formatRounded(number)).value_or(number); };
    if (auto* number = std::get_if<double>(&value))
        *number = rounded(*number);
    if (auto* point = std::get_if<glm::dvec3>(&value))
        *point = {rounded(point->x), rounded(point->y), rounded(point->z)};
    return value;
}

void Page::literalInLevel(const QString& label, const Literal& value, const Form::Commit<Literal>& commit,
                          RowButtons buttons) const
{
    const auto* point = std::get_if<glm::dvec3>(&value);
    if (point != nullptr)
        std::ranges::move(placePicker(commit), std::inserter(buttons, buttons.begin()));
    if (const PlaceStyle style = document.traits().placeStyle;
        point != nullptr && style != PlaceStyle::Coordinates)
        form.place(label, style, *point, commit, std::move(buttons));
    else
        literal(label, value, commit, std::move(buttons));
}

RowButtons Page::placePicker(const Form::Commit<glm::dvec3>& commit) const
{
    if (document.level() == nullptr)
        return {};
    return {{"pin", "Pick it on the map", [&shown = document, commit] { Q_EMIT shown.placeWanted(commit); }}};
}

void Page::place(const QString& label, const glm::dvec3& value, const Form::Commit<glm::dvec3>& commit) const
{
    form.place(label, document.traits().placeStyle, value, commit);
}

void Page::facing(double heading, const Form::Commit<double>& commit) const
{
    pagesOf(document.traits()).presentFacing(form, heading, commit);
}

void Page::properties(const Data& values, const Form::Commit<Data>& commit) const
{
    const auto change = [values, commit](const std::string& key, const std::optional<std::string>& text) {
        Data changed = values.kind == Data::Kind::Map ? values : Data::map();
        if (changed.find(key) == nullptr)
            changed.add(key, {});
        const auto entry = std::ranges::find(changed.children, key, &Data::key);
        if (text)
            *entry = {.kind = Data::Kind::Scalar,
                      .isText = !parseNumber(*text) && text != "true" && text != "false",
                      .key = key,
                      .text = *text};
        else
            changed.children.erase(entry);
        commit(changed.children.empty() ? Data() : changed);
    };
    const auto add = [values, change, parent = &form] {
        const std::string key =
            QInputDialog::getText(parent, "Add a Property", "The name that the game reads it by:")
                .trimmed()
                .toStdString();
        if (!key.empty() && key != "<<" && values.find(key) == nullptr)
            change(key, "");
    };
    if (values.kind != Data::Kind::Map && values.kind != Data::Kind::Null)
        return;
    form.heading("Game properties", {{"add", "Add a property", add}});
    form.explain("Values for your game. Waywright exports them and does not read them.");
    for (const Data& entry : values.children) {
        if (entry.isCollection()) {
            form.readOnly(qt(entry.key), qt(counted(entry.children.size(), "value")));
            continue;
        }
        form.text(
            qt(entry.key), entry.text,
            [change, key = entry.key](const std::string& text) { change(key, text); }, {},
            {{"remove", "Remove this property", [change, key = entry.key] { change(key, std::nullopt); }}});
    }
}

TextRules nameRules(std::vector<std::string> taken, const std::string& own, bool mayBeOfTeam)
{
    std::erase(taken, own);
    const auto check = [taken, mayBeOfTeam](const std::string& typed) -> std::optional<TextFault> {
        if (std::ranges::count(taken, typed) > 0)
            return TextFault{"this name is taken"};
        return isVariableName(typed) || (mayBeOfTeam && isTeamVariableName(typed))
                   ? std::nullopt
                   : std::optional(TextFault{"use letters, digits and '_', starting with a letter"});
    };
    return {.check = check, .refusesFaults = true};
}

std::vector<std::string> namesTypedIn(std::string_view text)
{
    std::vector<std::string> names;
    for (const std::string_view name : splitAt(text, ',')) {
        if (!trimmed(name).empty() && std::ranges::count(names, trimmed(name)) == 0)
            names.emplace_back(trimmed(name));
    }
    return names;
}

RowButton typeChooser(const QString& tip, const std::function<void(Type)>& choose)
{
    // In the order of `Type`.
    static const Choices kinds{{"number", "Such as health, or a distance."},
                               {"true or false", "Such as whether it has raised the alarm."},
                               {"text", "Such as a mood, or a route's name."},
                               {"position", "A place in the level."},
                               {"entity", "The player, or an NPC."}};
    return {.icon = "add", .tip = tip, .menu = kinds, .choose = [choose](const std::string& kind) {
                choose(static_cast<Type>(std::ranges::find(kinds, qt(kind), &Choices::value_type::first) -
                                         kinds.begin()));
            }};
}

} // namespace waywright
