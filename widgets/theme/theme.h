#pragma once

#include <QColor>
#include <QIcon>

class QLabel;
class QToolButton;
class QWidget;

namespace waywright {

struct Theme {
    QColor window;
    QColor raised;
    QColor field;
    QColor canvas; ///< Behind the map and the graph.
    QColor border;
    QColor text;
    QColor quiet;
    QColor faint;
    QColor accent;
    QColor selection;
    QColor error;
};

void applyTheme(bool isDark);

/// The one last applied, as told by the application's palette.
const Theme& currentTheme();

inline bool isDarkTheme()
{
    return currentTheme().window.lightness() < currentTheme().text.lightness();
}

/// An icon of `resources/icons`, drawn at any size in the theme's text colour.
QIcon themedIcon(const QString& name);
QIcon swatchIcon(const QColor& color);

/// A label that shows plain text, in a `role` of `resources/theme/style.qss`.
QLabel* makeLabel(const QString& text, const char* role, QWidget* parent = nullptr);

/// A button of text that stays down, and takes the width that it is given.
QToolButton* makeToggle(const QString& text, const QString& tip);

/// For a panel with nothing in it: says what would fill it. Call it from a paint event.
void paintEmptyNote(QWidget* surface, const QString& note);

/// The same on the map, in the lists and in the legend, and distinct to colour-blind eyes.
namespace search_colors {
constexpr QRgb open = 0xff56b4e9;
constexpr QRgb closed = 0xff8a72b8;
constexpr QRgb current = 0xffffb000;
constexpr QRgb path = 0xffffffff;
constexpr QRgb rejected = 0xffd55e00;
constexpr QRgb rival = 0xff2fd6a3;
constexpr QRgb detour = 0xfff0e442;
} // namespace search_colors

/// Marks what is running now, in the graph and the timeline.
constexpr QRgb activeColor = 0xffffb000;
constexpr QRgb breakpointColor = 0xffe5484d;

/// The run from before an edit, on the map and in the timeline.
constexpr QRgb ghostColor = 0xff9fd8ff;

/// One of a few distinct colours, for things that are told apart by number.
QColor distinctColor(std::size_t index);

inline QString qt(std::string_view text)
{
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

/// With a capital first letter: the core's messages have none, as they follow a file's name.
QString asSentence(std::string_view text);

} // namespace waywright
