#pragma once

#include "core/level/ground.h"
#include "widgets/panels/choice_popup.h"
#include "widgets/panels/text_field.h"
#include "widgets/panels/verdict_row.h"

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

class QGridLayout;

namespace waywright {

struct NumberRules {
    double lowest = 0;
    double highest = 1e6;
    double step = 1;
    QString unit;
    bool isWhole = false;
};

/// A small button at the end of a row.
struct RowButton {
    QString icon;
    QString tip;
    std::function<void()> press;
    Choices menu; ///< Offered if there is a `choose`, which then replaces `press`.
    std::function<void(const std::string&)> choose;
};

using RowButtons = std::vector<RowButton>;

/// Rows of labelled fields. A page lists all its rows with their present values whenever anything
/// changes; the form keeps the widgets that still match, so focus and typing are not disturbed.
class Form : public QWidget {
public:
    template <typename T>
    using Commit = std::function<void(const T&)>;

    explicit Form(QWidget* parent = nullptr);

    /// `isAnotherPage` drops what was being typed.
    void begin(bool isAnotherPage);
    void end();

    void title(const QString& text);
    void heading(const QString& text, RowButtons buttons = {});
    void note(const QString& text, const char* role = "quiet");
    void item(const QString& text, RowButtons buttons);
    void link(const QString& text, const std::function<void()>& follow, RowButtons buttons = {});
    /// A row of a tree, with a tick or a cross. `point` hears when the mouse comes and goes.
    void verdict(const VerdictRow::Part& part, const Commit<bool>& point);
    void readOnly(const QString& label, const QString& value);

    void text(const QString& label, const std::string& value, Commit<std::string> commit,
              TextRules rules = {}, RowButtons buttons = {});
    void number(const QString& label, double value, const NumberRules& rules, const Commit<double>& commit);
    void point(const QString& label, const glm::dvec3& value, const Commit<glm::dvec3>& commit);
    /// With as many numbers as its style has.
    void place(const QString& label, PlaceStyle style, const glm::dvec3& value,
               const Commit<glm::dvec3>& commit, RowButtons buttons = {});
    /// An x and a y, within the limits of a flat place.
    void flatPoint(const QString& label, const glm::dvec2& value, const Commit<glm::dvec2>& commit,
                   RowButtons buttons = {});

    /// A latitude and a longitude.
    void degrees(const QString& label, const glm::dvec2& value, const Commit<glm::dvec2>& commit,
                 RowButtons buttons = {});
    void check(const QString& label, bool value, const Commit<bool>& commit);
    void color(const QString& label, QRgb value, const Commit<QRgb>& commit);

    /// With `emptyName`, the empty value is offered too, under that name. A value that is not listed shows as
    /// missing.
    void choice(const QString& label, const std::string& value, std::vector<std::string> options,
                const Commit<std::string>& commit, const QString& emptyName = {});

    /// Makes the label of the next row a field, for a value whose name can change.
    void beside(const std::string& name, Commit<std::string> commit, TextRules rules);

    /// Explains the row added last.
    void explain(const QString& tip);

    /// Puts the cursor in the text field of this label. False if there is none.
    bool focusOn(const QString& label);

private:
    struct Row {
        QString key;
        QWidget* label = nullptr;
        QWidget* field = nullptr;
        QWidget* buttons = nullptr;
        std::function<void()> changed;
        RowButtons actions;
    };

    /// The next row's field: the one that is there if it matches, or else a new one from `make`.
    template <typename Field, typename Make>
    Field* nextRow(const QString& kind, const QString& label, RowButtons buttons, Make make);

    QWidget* makeButtons(std::size_t row, const RowButtons& buttons);
    void dropRowsFrom(std::size_t first);
    void notify(const QWidget* field) const;
    [[nodiscard]] Row& lastRow() { return m_rows[m_next - 1]; }

    std::function<void(TextField&)> m_presentLabel;
    QGridLayout* m_grid;
    std::vector<Row> m_rows;
    std::size_t m_next = 0;
    bool m_isAnotherPage = false;
    bool m_isPresenting = false;
};

/// With no margins, to be a part of a panel.
Form* makeBareForm();

} // namespace waywright
