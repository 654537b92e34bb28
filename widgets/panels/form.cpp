#include "widgets/panels/form.h"

#include "core/base/text.h"
#include "core/behavior/value.h"
#include "widgets/theme/plain_text.h"
#include "widgets/theme/theme.h"

#include <QCheckBox>
#include <QColorDialog>
#include <QComboBox>
#include <QDoubleSpinBox>
#include <QGridLayout>
#include <QLabel>
#include <QMenu>
#include <QPushButton>
#include <QToolButton>
#include <QWheelEvent>

namespace waywright {
namespace {

/// Lets the wheel scroll the form, instead of changing whatever field passes under the mouse.
template <typename Field>
class WithoutWheel : public Field {
public:
    WithoutWheel() { Field::setFocusPolicy(Qt::StrongFocus); }

protected:
    void wheelEvent(QWheelEvent* event) override { event->ignore(); }
};

class NumberField final : public WithoutWheel<QDoubleSpinBox> {
public:
    NumberField()
    {
        setLocale(QLocale::c());
        setKeyboardTracking(false);
    }

    [[nodiscard]] QString textFromValue(double number) const override
    {
        return qt(formatRounded(number, decimals()));
    }
};

/// Two numbers, each no farther from 0 than its limit.
std::optional<glm::dvec2> parsePair(QString typed, const glm::dvec2& limits)
{
    const auto pair = parsePoint(typed.remove('[').remove(']').toStdString() + ", 0");
    if (!pair || std::abs(pair->x) > limits.x || std::abs(pair->y) > limits.y)
        return std::nullopt;
    return glm::dvec2(*pair);
}

std::optional<glm::dvec2> parseDegrees(const std::string& typed)
{
    return parsePair(qt(typed).remove("°"), {90, 180});
}

/// One that is cut short gives its whole text in its tip.
QLabel* makeRowLabel(const QString& text, const QFontMetrics& metrics)
{
    QLabel* label = makeLabel(metrics.elidedText(text, Qt::ElideRight, 130), "quiet");
    if (label->text() != text) {
        label->setProperty("whole", asToolTip(text));
        label->setToolTip(asToolTip(text));
    }
    return label;
}

QLabel* makeWrappedLabel(const char* role)
{
    QLabel* label = makeLabel({}, role);
    label->setWordWrap(true);
    return label;
}

} // namespace

Form::Form(QWidget* parent) : QWidget(parent), m_grid(new QGridLayout)
{
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(10, 4, 8, 10);
    layout->addLayout(m_grid);
    layout->addStretch();
    m_grid->setHorizontalSpacing(6);
    m_grid->setVerticalSpacing(4);
    m_grid->setColumnStretch(1, 1);
    m_grid->setColumnMinimumWidth(0, 70);
}

Form* makeBareForm()
{
    auto* form = new Form;
    form->layout()->setContentsMargins({});
    return form;
}

void Form::begin(bool isAnotherPage)
{
    m_next = 0;
    m_isAnotherPage = isAnotherPage;
    m_isPresenting = true;
}

void Form::end()
{
    dropRowsFrom(m_next);
    m_isPresenting = false;
}

void Form::dropRowsFrom(std::size_t first)
{
    for (; m_rows.size() > first; m_rows.pop_back()) {
        for (QWidget* widget : {m_rows.back().label, m_rows.back().field, m_rows.back().buttons}) {
            if (widget == nullptr)
                continue;
            if (auto* field = dynamic_cast<TextField*>(widget))
                field->line().setModified(false); // Or losing the focus would commit it.
            // Or Qt would pass the focus on to the map, whose native window takes it back from whoever is
            // next.
            if (widget == window()->focusWidget() || widget->isAncestorOf(window()->focusWidget()))
                setFocus();
            m_grid->removeWidget(widget);
            widget->setObjectName({});
            widget->hide();
            widget->deleteLater(); // It may be the one whose signal led here.
        }
    }
}

void Form::notify(const QWidget* field) const
{
    const auto row = std::ranges::find(m_rows, field, &Row::field);
    if (const auto changed = row == m_rows.end() || m_isPresenting ? nullptr : row->changed)
        changed();
}

template <typename Field, typename Make>
Field* Form::nextRow(const QString& kind, const QString& label, RowButtons buttons, Make make)
{
    const auto presentLabel = std::exchange(m_presentLabel, {});
    QString key = kind + '\n' + (presentLabel ? "\n" : label);
    for (const RowButton& button : buttons)
        key += '\n' + button.tip;
    if (m_next >= m_rows.size() || m_rows[m_next].key != key) {
        dropRowsFrom(m_next);
        Row row{.key = key, .field = make(), .buttons = makeButtons(m_next, buttons)};
        const auto line = static_cast<int>(m_next);
        const int firstColumn = label.isEmpty() ? 0 : 1;

        row.field->setSizePolicy(QSizePolicy::Ignored, row.field->sizePolicy().verticalPolicy());
        if (presentLabel) {
            row.label = new TextField;
            row.label->setFixedWidth(120);
            m_grid->addWidget(row.label, line, 0, Qt::AlignTop);
        } else if (!label.isEmpty()) {
            row.label = makeRowLabel(label, fontMetrics());
            row.label->setFixedHeight(fontMetrics().height() + 7);
            m_grid->addWidget(row.label, line, 0, Qt::AlignTop);
        }
        m_grid->addWidget(row.field, line, firstColumn, 1, (row.buttons != nullptr ? 2 : 3) - firstColumn);
        if (row.buttons != nullptr)
            m_grid->addWidget(row.buttons, line, 2,
                              Qt::AlignRight | (label.isEmpty() ? Qt::AlignBottom : Qt::AlignTop));
        // At once, or rows that change on every tick of a run would never be seen.
        for (QWidget* widget : {row.label, row.field, row.buttons}) {
            if (widget != nullptr)
                widget->show();
        }
        m_rows.push_back(std::move(row));
    }
    Row& row = m_rows[m_next++];
    row.actions = std::move(buttons);
    row.field->setObjectName(label);
    if (presentLabel)
        presentLabel(*static_cast<TextField*>(row.label));
    return static_cast<Field*>(row.field);
}

QWidget* Form::makeButtons(std::size_t row, const RowButtons& buttons)
{
    if (buttons.empty())
        return nullptr;
    auto* box = new QWidget;
    auto* layout = new QHBoxLayout(box);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    for (std::size_t index = 0; index < buttons.size(); ++index) {
        auto* button = new QToolButton;
        button->setProperty("role", "small");
        button->setIcon(themedIcon(buttons[index].icon));
        button->setToolTip(buttons[index].tip);
        button->setAccessibleName(buttons[index].tip);
        layout->addWidget(button);
        connect(button, &QToolButton::clicked, this, [this, row, index, box, button] {
            if (row >= m_rows.size() || m_rows[row].buttons != box)
                return;
            const RowButton action = m_rows[row].actions[index];
            if (action.choose)
                popUpChoices(button->mapToGlobal(button->rect().bottomLeft()), action.menu, action.choose,
                             this);
            else
                action.press();
        });
    }
    return box;
}

void Form::title(const QString& text)
{
    nextRow<QLabel>("title", {}, {}, [] { return makeWrappedLabel("title"); })->setText(text);
}

void Form::heading(const QString& text, RowButtons buttons)
{
    auto* label = nextRow<QLabel>("heading", {}, std::move(buttons), [] { return makeLabel({}, "heading"); });
    label->setAlignment(Qt::AlignBottom);
    label->setFixedHeight(fontMetrics().height() + 12);
    label->setText(text);
}

void Form::note(const QString& text, const char* role)
{
    nextRow<QLabel>(role, {}, {}, [role] { return makeWrappedLabel(role); })->setText(text);
}

void Form::item(const QString& text, RowButtons buttons)
{
    nextRow<QLabel>("item", {}, std::move(buttons), [] { return makeLabel({}, "item"); })->setText(text);
}

void Form::link(const QString& text, const std::function<void()>& follow, RowButtons buttons)
{
    auto* label = nextRow<QLabel>("link", {}, std::move(buttons), [this] {
        QLabel* made = makeWrappedLabel("");
        made->setTextFormat(Qt::RichText);
        made->setTextInteractionFlags(Qt::LinksAccessibleByMouse | Qt::LinksAccessibleByKeyboard);
        connect(
            made, &QLabel::linkActivated, this, [this, made] { notify(made); }, Qt::QueuedConnection);
        return made;
    });
    label->setText(QString("<a href='#' style='text-decoration: none; color: %1'>%2</a>")
                       .arg(currentTheme().accent.name(), text.toHtmlEscaped()));
    lastRow().changed = follow;
}

void Form::verdict(const VerdictRow::Part& part, const Commit<bool>& point)
{
    nextRow<VerdictRow>("verdict", {}, {}, [] { return new VerdictRow; })->present(part, point);
}

void Form::readOnly(const QString& label, const QString& value)
{
    nextRow<QLabel>("readOnly", label, {}, [] { return makeLabel({}, ""); })->setText(value);
}

void Form::text(const QString& label, const std::string& value, Commit<std::string> commit, TextRules rules,
                RowButtons buttons)
{
    nextRow<TextField>("text", label, std::move(buttons), [] {
        return new TextField;
    })->present(value, std::move(rules), std::move(commit), m_isAnotherPage);
}

void Form::number(const QString& label, double value, const NumberRules& rules, const Commit<double>& commit)
{
    auto* box = nextRow<NumberField>("number" + rules.unit, label, {}, [&] {
        auto* made = new NumberField;
        made->setDecimals(rules.isWhole ? 0 : 4);
        made->setSuffix(rules.unit.isEmpty() ? "" : " " + rules.unit);
        made->setSingleStep(rules.step);
        connect(made, &QDoubleSpinBox::valueChanged, this, [this, made] { notify(made); });
        return made;
    });
    if (box->minimum() != rules.lowest || box->maximum() != rules.highest)
        box->setRange(rules.lowest, rules.highest);
    // The box rounds what it is given, and setting it again would wipe what is being typed.
    if (box->textFromValue(box->value()) != box->textFromValue(value) || m_isAnotherPage)
        box->setValue(value);
    lastRow().changed = [box, commit] { commit(box->value()); };
}

void Form::point(const QString& label, const glm::dvec3& value, const Commit<glm::dvec3>& commit)
{
    const auto check = [](const std::string& typed) {
        const auto parsed = parsePoint(typed);
        const bool isNear =
            parsed && std::max({std::abs(parsed->x), std::abs(parsed->y), std::abs(parsed->z)}) <= 1e6;
        return isNear ? std::nullopt : std::optional(TextFault{"a position is three numbers: x, y, z"});
    };
    text(label, formatLiteral(value), [commit](const std::string& typed) { commit(*parsePoint(typed)); },
         {.check = check, .refusesFaults = true});
}

void Form::place(const QString& label, PlaceStyle style, const glm::dvec3& value,
                 const Commit<glm::dvec3>& commit, RowButtons buttons)
{
    const auto commitPair = [commit](const glm::dvec2& pair) { commit({pair, 0}); };
    switch (style) {
    case PlaceStyle::Coordinates: point(label, value, commit); break;
    case PlaceStyle::Degrees: degrees(label, glm::dvec2(value), commitPair, std::move(buttons)); break;
    case PlaceStyle::Flat: flatPoint(label, glm::dvec2(value), commitPair, std::move(buttons)); break;
    }
}

void Form::flatPoint(const QString& label, const glm::dvec2& value, const Commit<glm::dvec2>& commit,
                     RowButtons buttons)
{
    const auto parse = [](const std::string& typed) {
        return parsePair(qt(typed), glm::dvec2(farthestFlatPlace));
    };
    const auto check = [parse](const std::string& typed) {
        return parse(typed) ? std::nullopt
                            : std::optional(TextFault{"this needs two numbers, x and y, within " +
                                                      formatRounded(farthestFlatPlace) + " of 0"});
    };
    text(
        label, formatRounded(value.x, 6) + ", " + formatRounded(value.y, 6),
        [commit, parse](const std::string& typed) { commit(*parse(typed)); },
        {.placeholder = "x, y", .check = check, .refusesFaults = true}, std::move(buttons));
}

void Form::degrees(const QString& label, const glm::dvec2& value, const Commit<glm::dvec2>& commit,
                   RowButtons buttons)
{
    const auto check = [](const std::string& typed) {
        return parseDegrees(typed) ? std::nullopt
                                   : std::optional(TextFault{"a place is a latitude from -90 to 90, then a "
                                                             "longitude from -180 to 180"});
    };
    text(
        label, formatRounded(value.x, 6) + "°, " + formatRounded(value.y, 6) + "°",
        [commit](const std::string& typed) { commit(*parseDegrees(typed)); },
        {.placeholder = "latitude, longitude", .check = check, .refusesFaults = true}, std::move(buttons));
    explain("Latitude, then longitude. North and east are positive.");
}

void Form::check(const QString& label, bool value, const Commit<bool>& commit)
{
    auto* box = nextRow<QCheckBox>("check", label, {}, [this] {
        auto* made = new QCheckBox;
        connect(made, &QCheckBox::clicked, this, [this, made] { notify(made); });
        return made;
    });
    box->setChecked(value);
    lastRow().changed = [box, commit] { commit(box->isChecked()); };
}

void Form::color(const QString& label, QRgb value, const Commit<QRgb>& commit)
{
    auto* button = nextRow<QPushButton>("color", label, {}, [this] {
        auto* made = new QPushButton;
        connect(made, &QPushButton::clicked, this, [this, made] { notify(made); });
        return made;
    });
    button->setIcon(swatchIcon(value));
    button->setText(QColor(value).name());
    lastRow().changed = [this, value, commit] {
        if (const QColor chosen = QColorDialog::getColor(value, this); chosen.isValid())
            commit(chosen.rgb() & RGB_MASK);
    };
}

void Form::choice(const QString& label, const std::string& value, std::vector<std::string> options,
                  const Commit<std::string>& commit, const QString& emptyName)
{
    auto* box = nextRow<QComboBox>("choice", label, {}, [this] {
        auto* made = new WithoutWheel<QComboBox>;
        made->setMaxVisibleItems(20);
        connect(made, &QComboBox::activated, this, [this, made] { notify(made); });
        return made;
    });
    QStringList names;
    if (!emptyName.isEmpty())
        options.insert(options.begin(), std::string());
    for (const std::string& option : options)
        names.append(option.empty() ? emptyName : qt(option));
    const auto chosen = static_cast<int>(std::ranges::find(options, value) - options.begin());
    if (chosen == std::ssize(options)) {
        options.push_back(value);
        names.append(value.empty() ? "(not set)" : qt(value) + " (missing)");
    }
    if (box->property("names") != names) {
        box->setProperty("names", names);
        box->clear();
        box->addItems(names);
    }
    box->setCurrentIndex(chosen);
    lastRow().changed = [box, options, commit] { commit(options[box->currentIndex()]); };
}

void Form::beside(const std::string& name, Commit<std::string> commit, TextRules rules)
{
    m_presentLabel = [this, name, commit = std::move(commit), rules = std::move(rules)](TextField& field) {
        field.present(name, rules, commit, m_isAnotherPage);
    };
}

void Form::explain(const QString& tip)
{
    for (QWidget* widget : {lastRow().label, lastRow().field}) {
        if (widget != nullptr)
            widget->setToolTip(widget->property("whole").toString() + asToolTip(tip));
    }
}

bool Form::focusOn(const QString& label)
{
    for (const Row& row : m_rows) {
        auto* field =
            dynamic_cast<TextField*>(dynamic_cast<TextField*>(row.label) != nullptr ? row.label : row.field);
        if (field != nullptr && row.field->objectName() == label) {
            field->show();
            field->setFocus();
            field->line().selectAll();
            return true;
        }
    }
    return false;
}

} // namespace waywright
