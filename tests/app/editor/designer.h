#pragma once

#include "app/editor/main_window.h"
#include "widgets/graph/graph_view.h"
#include "widgets/viewport/map_view.h"

#include <QTest>

namespace waywright {

/// Works the real window with mouse and keys.
class Designer {
public:
    /// As at a first start. With no `path`, that opens the sample.
    explicit Designer(const QString& path = {});

    [[nodiscard]] MainWindow& window() { return m_window; }
    [[nodiscard]] Document& document() { return m_window.document(); }
    [[nodiscard]] const Level& level() { return *document().level(); }
    [[nodiscard]] const State* state(const std::string& path);
    [[nodiscard]] const Diagram& diagram() { return m_window.graph().editor().diagram(); }

    /// Waits until no background work is left.
    void settle();

    /// To whichever window has the focus.
    void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {});
    void type(const QString& text);

    /// Clicks a field of the inspector, replaces its text, and presses Enter.
    void fillIn(const QString& label, const QString& text);

    /// Clicks the button with this tip or name; then, if it offers choices, types one.
    void clickButton(const QString& tip, const QString& choice = {});
    void chooseInMenu(const QString& text);

    void click(QWidget* widget, const QPoint& pixel);

    /// Follows the first link in view that has this text in it.
    void followLink(const QString& text);

    /// The text of all the labels in view inside the widget of this name, or of that label itself.
    [[nodiscard]] QString shownIn(const QString& name);

    void dragPixels(const QPoint& from, const QPoint& to)
    {
        drag(m_window.map().scene().window(), from, to, {});
    }
    void hoverMap(const glm::dvec3& point);
    void clickMap(const glm::dvec3& point);
    void dragMap(const glm::dvec3& from, const glm::dvec3& to, Qt::KeyboardModifiers modifiers = {});
    void clickGraph(const QPointF& point, Qt::MouseButton button = Qt::LeftButton);
    void doubleClickGraph(const QPointF& point);
    void dragGraph(const QPointF& from, const QPointF& to, Qt::KeyboardModifiers modifiers = {});

    /// The middle of a node's title.
    [[nodiscard]] QPointF titleOf(const std::string& path);

    /// What the screen shows of a point of the map.
    [[nodiscard]] QColor colorAt(const glm::dvec3& point);

    /// Answers the next dialog: types `text` into its field, if any, and clicks the button named `button`.
    void answerNextDialog(const QString& button, const QString& text = {});

private:
    [[nodiscard]] QPoint pixelOf(const glm::dvec3& point);
    void drag(QWindow* window, const QPoint& from, const QPoint& to, Qt::KeyboardModifiers modifiers);
    [[nodiscard]] QPoint inWindow(const QPointF& graphPoint);

    MainWindow m_window;
};

/// Within what lighting and the ground under a tile can change.
bool looksLike(const QColor& seen, const QColor& expected);

} // namespace waywright
