#pragma once

#include "widgets/graph/diagram_painter.h"
#include "widgets/graph/graph_drags.h"
#include "widgets/graph/minimap.h"

#include <QWidget>

class QLineEdit;

namespace waywright {

/// Shows a diagram, and turns the mouse into edits of it.
class GraphCanvas : public QWidget {
    Q_OBJECT

public:
    GraphCanvas(GraphEditor& editor, QWidget* parent);

    [[nodiscard]] QPoint pixelOf(const QPointF& point) const { return (point * m_zoom + m_pan).toPoint(); }
    [[nodiscard]] QPointF pointAt(const QPointF& pixel) const { return (pixel - m_pan) / m_zoom; }
    [[nodiscard]] const DiagramMarks& marks() const { return m_marks; }

    void setActivity(Activity activity);

    void fit();
    void centreOn(const QPointF& point, double leastZoom = 0);

    /// Adds a state in a free place, and lets the designer type its name.
    void addState(const std::string& parent, const std::optional<QPointF>& at = {},
                  const State& state = {.name = "state"});

    /// The parent and the point for something new: under the mouse, or else below the graph.
    [[nodiscard]] std::pair<std::string, QPointF> insertionPlace() const;

    /// Opens a field over the selected state's name. False if no state is selected.
    bool renameSelection();

    /// False if nothing was being dragged.
    bool cancelDrag();

Q_SIGNALS:
    /// The designer has made or opened a transition, and will want to type its condition.
    void conditionWanted();

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void leaveEvent(QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    [[nodiscard]] Subject subjectAt(const QPointF& point) const;
    [[nodiscard]] QPointF freePlaceIn(const std::string& parent) const;
    [[nodiscard]] Minimap minimap() const;
    std::unique_ptr<GraphDrag> beginDrag(const QPointF& point, Qt::KeyboardModifiers modifiers);
    void refreshMarks();
    /// The innermost that are shown.
    [[nodiscard]] std::vector<const DiagramNode*> activeNodes() const;
    /// Close enough to read, with as many active states in view as fit. `first` is kept in view, if it is
    /// one.
    void followActivity(const std::string& first);
    void paintActiveOutOfView(QPainter& painter) const;
    [[nodiscard]] QRectF view() const { return {pointAt({}), pointAt(rect().bottomRight())}; }
    void askForNote(const std::string& key, const QPointF& at);
    void reveal(const QRectF& area);
    void showMenu(const QPoint& pixel);
    void finishRenaming();

    GraphEditor& m_editor;
    Document& m_document;
    DiagramMarks m_marks;
    double m_zoom = 1;
    QPointF m_pan;
    std::string m_parentShown; ///< What the behavior extends.
    bool m_keepsFitted = true; ///< Through resizes, until the designer pans or zooms.

    std::unique_ptr<GraphDrag> m_drag;
    QPointF m_pressedAt;
    QPointF m_lastPixel;
    bool m_hasDragged = false;
    bool m_isOnMinimap = false;
    QLineEdit* m_nameField;
    Subject m_renamed;
};

} // namespace waywright
