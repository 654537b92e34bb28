#include "widgets/graph/graph_canvas.h"

#include "core/behavior/state_path.h"
#include "widgets/document/debug_setup.h"
#include "widgets/document/subjects.h"
#include "widgets/theme/plain_text.h"
#include "widgets/theme/theme.h"

#include <QInputDialog>
#include <QLineEdit>
#include <QMenu>
#include <QMouseEvent>
#include <QPainter>
#include <QPlainTextEdit>
#include <QToolTip>

namespace waywright {
namespace {

constexpr double portSlack = 10;

} // namespace

GraphCanvas::GraphCanvas(GraphEditor& editor, QWidget* parent)
    : QWidget(parent), m_editor(editor), m_document(editor.document()), m_nameField(new QLineEdit(this))
{
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    setMinimumSize(200, 160);
    setContextMenuPolicy(Qt::PreventContextMenu);
    m_nameField->hide();
    m_nameField->installEventFilter(this);
    connect(m_nameField, &QLineEdit::returnPressed, this, &GraphCanvas::finishRenaming);
    connect(&m_document.debugging(), &DebugSetup::changed, this, &GraphCanvas::refreshMarks);
    connect(&editor, &GraphEditor::changed, this, &GraphCanvas::refreshMarks);
    connect(&editor, &GraphEditor::replaced, this, [this] {
        fit();
        followActivity({});
    });
    connect(&m_document, &Document::behaviorChanged, this, [this] {
        if (m_keepsFitted && m_marks.activity.leaves.empty() && !view().contains(m_editor.diagram().bounds))
            fit();
    });
    // Another parent brings other states, which could all lie out of view.
    connect(&editor, &GraphEditor::changed, this, [this] {
        const Behavior* shown = m_document.project().findBehavior(m_document.focus().behavior);
        if (shown != nullptr && std::exchange(m_parentShown, shown->extends.text) != shown->extends.text)
            fit();
    });
    connect(&m_document, &Document::projectChanged, this, &GraphCanvas::refreshMarks);
    connect(&m_document, &Document::problemsChanged, this, &GraphCanvas::refreshMarks);
    connect(&m_document, &Document::behaviorChanged, this, [this] { m_drag.reset(); });
    connect(&m_document, &Document::selectionChanged, this, [this] {
        if (isInBehavior(m_document.selection()))
            m_editor.expandTo(m_document.selection().name);
        refreshMarks();
        if (const DiagramNode* node = m_marks.selection.kind >= Subject::Kind::State
                                          ? m_editor.diagram().findNode(m_marks.selection.name)
                                          : nullptr)
            reveal(node->rect);
    });
}

void GraphCanvas::refreshMarks()
{
    m_marks.selection = m_document.selection();
    m_marks.chosen = m_editor.chosen();
    m_marks.breakpoints.clear();
    for (const Breakpoint& breakpoint : m_document.debugging().breakpoints()) {
        const Behavior* behavior = m_document.resolvedBehavior();
        if (const auto subject =
                behavior != nullptr && breakpoint.isEnabled ? subjectOf(breakpoint, *behavior) : std::nullopt)
            m_marks.breakpoints.push_back(*subject);
    }
    m_marks.faulty.clear();
    for (const Problem& problem : m_document.problems()) {
        if (problem.severity == Severity::Error && isInBehavior(problem.subject) &&
            problem.subject.owner == m_document.focus().behavior)
            m_marks.faulty.push_back(problem.subject);
    }
    update();
}

bool GraphCanvas::event(QEvent* event)
{
    if (event->type() != QEvent::ToolTip)
        return QWidget::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    const DiagramEdge* edge = m_editor.diagram().edgeAt(pointAt(help->pos()), 5 / m_zoom);
    QToolTip::showText(help->globalPos(), edge != nullptr ? asToolTip(edge->trigger) : QString(), this);
    return true;
}

void GraphCanvas::askForNote(const std::string& key, const QPointF& at)
{
    const Layout& layout = m_document.resolvedBehavior()->layout;
    QInputDialog dialog(this);
    dialog.setOption(QInputDialog::UsePlainTextEditForTextInput);
    dialog.setWindowTitle("Note");
    dialog.setLabelText("Text:");
    dialog.setTextValue(key.empty() ? QString() : qt(layout.at(key).note));
    dialog.findChild<QPlainTextEdit*>()->setLineWrapMode(QPlainTextEdit::WidgetWidth);
    const bool isAccepted = dialog.exec() == QDialog::Accepted;
    const std::string text = dialog.textValue().trimmed().toStdString();
    if (isAccepted && !key.empty())
        m_editor.setNote(key, text);
    else if (isAccepted && !text.empty())
        m_editor.addNote(at, text);
}

void GraphCanvas::fit()
{
    const QRectF bounds = m_editor.diagram().bounds.adjusted(-24, -20, 20, 20);
    m_zoom = std::clamp(std::min(width() / bounds.width(), height() / bounds.height()), 0.02, 1.1);
    m_pan = QRectF(rect()).center() - bounds.center() * m_zoom;
    m_keepsFitted = true;
    update();
}

void GraphCanvas::reveal(const QRectF& area)
{
    if (!view().intersects(area))
        centreOn(area.center());
}

QPointF GraphCanvas::freePlaceIn(const std::string& parent) const
{
    const Diagram& diagram = m_editor.diagram();
    const DiagramNode* group = parent.empty() ? nullptr : diagram.findNode(parent);
    const QRectF taken = group != nullptr ? group->rect.adjusted(0, 0, 0, -20) : diagram.bounds;
    return {taken.center().x(), taken.bottom() + 70};
}

void GraphCanvas::addState(const std::string& parent, const std::optional<QPointF>& at, const State& state)
{
    if (m_document.resolvedBehavior() == nullptr)
        return;
    m_editor.addState(parent, at.value_or(freePlaceIn(parent)), {}, state);
    if (!at)
        fit();
    renameSelection();
}

bool GraphCanvas::renameSelection()
{
    const Subject& selection = m_document.selection();
    const DiagramNode* node = selection.kind == Subject::Kind::State && canRename(selection)
                                  ? m_editor.diagram().findNode(selection.name)
                                  : nullptr;
    if (node == nullptr || !isVisible())
        return false;
    m_renamed = selection;
    m_nameField->setText(qt(nameOf(selection, m_document)));
    m_nameField->setGeometry(
        QRect(pixelOf(node->rect.topLeft() + QPointF(4, 4)),
              QSize(std::max(qRound(112 * m_zoom), 100), m_nameField->sizeHint().height())));
    m_nameField->show();
    m_nameField->selectAll();
    m_nameField->setFocus();
    return true;
}

void GraphCanvas::finishRenaming()
{
    const Subject subject = std::exchange(m_renamed, {});
    if (m_nameField->hasFocus())
        setFocus();
    m_nameField->hide();
    if (subject.kind == Subject::Kind::None || !exists(subject, m_document))
        return;
    const std::string name = m_nameField->text().trimmed().toStdString();
    if (const auto fault = faultInName(subject, name, m_document))
        Q_EMIT m_document.remarked(QString("Not renamed: %1.").arg(qt(*fault)));
    else
        renameSubject(subject, name, m_document);
}

bool GraphCanvas::eventFilter(QObject* /*watched*/, QEvent* event)
{
    const bool isEscape =
        event->type() == QEvent::ShortcutOverride && static_cast<QKeyEvent*>(event)->key() == Qt::Key_Escape;
    if (isEscape) {
        m_renamed = {};
        event->accept();
    }
    if (isEscape || (event->type() == QEvent::FocusOut &&
                     static_cast<QFocusEvent*>(event)->reason() != Qt::PopupFocusReason))
        finishRenaming();
    return isEscape;
}

bool GraphCanvas::cancelDrag()
{
    const auto drag = std::move(m_drag);
    if (drag)
        drag->cancel();
    update();
    return drag != nullptr;
}

void GraphCanvas::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.fillRect(rect(), currentTheme().canvas);
    if (m_document.resolvedBehavior() == nullptr) {
        painter.end();
        const bool hasUnreadable =
            std::ranges::count(m_document.problems(), "unreadable", &Problem::code) > 0;
        paintEmptyNote(this, hasUnreadable
                                 ? "A file of this project could not be read. Problems says where and why."
                                 : "This project has no behavior yet. Choose Behavior > New Behavior.");
        return;
    }
    painter.setRenderHint(QPainter::Antialiasing);
    painter.translate(m_pan);
    painter.scale(m_zoom, m_zoom);
    paintDiagram(painter, m_editor.diagram(), m_marks, view());
    if (m_drag)
        m_drag->paint(painter);
    painter.resetTransform();
    minimap().paint(painter);
    paintActiveOutOfView(painter);
}

void GraphCanvas::leaveEvent(QEvent* /*event*/)
{
    m_marks.hovered.reset();
    m_marks.hoveredEdge = {};
    update();
}

void GraphCanvas::resizeEvent(QResizeEvent* /*event*/)
{
    if (m_keepsFitted)
        fit();
    followActivity({});
}

void GraphCanvas::wheelEvent(QWheelEvent* event)
{
    finishRenaming();
    const QPointF anchor = pointAt(event->position());
    m_zoom = std::clamp(m_zoom * std::pow(1.15, event->angleDelta().y() / 120.0), 0.02, 3.0);
    m_pan = event->position() - anchor * m_zoom;
    m_keepsFitted = false;
    update();
}

Subject GraphCanvas::subjectAt(const QPointF& point) const
{
    if (const DiagramEdge* edge = m_editor.diagram().edgeAt(point, 5 / m_zoom))
        return m_editor.subjectOf(*edge);
    if (const DiagramNode* node = m_editor.diagram().nodeAt(point))
        return m_editor.subjectOf(*node);
    return {Subject::Kind::Behavior, m_document.focus().behavior};
}

Minimap GraphCanvas::minimap() const
{
    return {m_editor.diagram(), size(), view(), activeNodes()};
}

void GraphCanvas::centreOn(const QPointF& point, double leastZoom)
{
    m_zoom = std::max(m_zoom, leastZoom);
    m_pan = QRectF(rect()).center() - point * m_zoom;
    m_keepsFitted = false;
    update();
}

std::pair<std::string, QPointF> GraphCanvas::insertionPlace() const
{
    if (!underMouse())
        return {{}, freePlaceIn({})};
    const QPointF point = pointAt(mapFromGlobal(QCursor::pos()));
    const DiagramNode* node = m_editor.diagram().nodeAt(point);
    return {node == nullptr ? "" : node->hasSubstates ? node->path : parentPath(node->path), point};
}

void GraphCanvas::mousePressEvent(QMouseEvent* event)
{
    m_pressedAt = m_lastPixel = event->position();
    m_hasDragged = false;
    m_isOnMinimap = minimap().contains(event->position());
    if (m_isOnMinimap)
        centreOn(minimap().pointAt(event->position()));
    else if (event->button() == Qt::LeftButton && m_document.resolvedBehavior() != nullptr)
        m_drag = beginDrag(pointAt(event->position()), event->modifiers());
}

std::unique_ptr<GraphDrag> GraphCanvas::beginDrag(const QPointF& point, Qt::KeyboardModifiers modifiers)
{
    const Diagram& diagram = m_editor.diagram();
    const double slack = portSlack / std::max(m_zoom, 0.6);
    if (const DiagramNode* source = diagram.portAt(point, slack))
        return dragNewTransition(m_editor, *source);
    for (const DiagramEdge& edge : diagram.edges) {
        if (QLineF(edge.curve.currentPosition(), point).length() <= slack) {
            m_document.select(m_editor.subjectOf(edge));
            return dragEdgeTip(m_editor, edge);
        }
    }
    if (const DiagramNote* note = diagram.noteAt(point))
        return dragNote(m_editor, note->key, point);
    const Subject subject = subjectAt(point);
    const DiagramNode* node = subject.kind == Subject::Kind::State ? diagram.findNode(subject.name) : nullptr;
    if (node == nullptr || (node->hasSubstates && point.y() > node->rect.top() + node->head)) {
        m_editor.choose({});
        m_document.select(subject);
        if (subject.kind != Subject::Kind::Transition)
            return dragBand(m_editor, subject.name, point);
        const DiagramEdge* edge = diagram.findEdge(subject.name, subject.index);
        return edge != nullptr ? dragBend(m_editor, *edge) : nullptr;
    }
    if (node->foldButton().contains(point)) {
        m_editor.toggleCollapsed(subject.name);
        return nullptr;
    }
    std::vector<std::string> chosen = m_editor.chosen();
    const bool wasChosen = std::erase(chosen, subject.name) > 0;
    const bool toggles = (modifiers & (Qt::ControlModifier | Qt::ShiftModifier)) != 0;
    std::erase_if(chosen, [&](const std::string& path) {
        return !(wasChosen || toggles) || parentPath(path) != parentPath(subject.name);
    });
    if (!(wasChosen && toggles))
        chosen.push_back(subject.name);
    m_editor.choose(chosen);
    return toggles ? nullptr : dragNodes(m_editor, chosen, point);
}

void GraphCanvas::mouseMoveEvent(QMouseEvent* event)
{
    const QPointF point = pointAt(event->position());
    if (event->buttons() == Qt::NoButton) {
        const DiagramNode* port = m_editor.diagram().portAt(point, portSlack / std::max(m_zoom, 0.6));
        const DiagramNode* node = port != nullptr ? port : m_editor.diagram().nodeAt(point);
        setCursor(port != nullptr ? Qt::CrossCursor : Qt::ArrowCursor);
        const DiagramEdge* edge = port == nullptr ? m_editor.diagram().edgeAt(point, 5 / m_zoom) : nullptr;
        DiagramMarks marks = m_marks;
        marks.hoveredEdge = edge != nullptr ? m_editor.subjectOf(*edge) : Subject();
        marks.hovered = node != nullptr && edge == nullptr ? std::optional(node->path) : std::nullopt;
        if (std::exchange(m_marks, marks) != marks)
            update();
        return;
    }
    m_hasDragged = m_hasDragged || (event->position() - m_pressedAt).manhattanLength() > 4;
    if (!m_hasDragged)
        return;
    if (m_drag) {
        m_drag->move(point);
    } else if (m_isOnMinimap) {
        centreOn(minimap().contains(event->position()) ? minimap().pointAt(event->position())
                                                       : pointAt(rect().center()));
    } else {
        m_pan += event->position() - m_lastPixel;
        m_keepsFitted = false;
    }
    m_lastPixel = event->position();
    update();
}

void GraphCanvas::mouseReleaseEvent(QMouseEvent* event)
{
    if (event->button() == Qt::RightButton && !m_hasDragged && !m_drag)
        showMenu(event->position().toPoint());
    if (event->button() != Qt::LeftButton || !m_drag)
        return;
    const GraphDrag::FollowUp followUp = std::exchange(m_drag, nullptr)->finish();
    update();
    if (followUp == GraphDrag::FollowUp::TypeName)
        renameSelection();
    else if (followUp == GraphDrag::FollowUp::TypeCondition)
        Q_EMIT conditionWanted();
}

void GraphCanvas::mouseDoubleClickEvent(QMouseEvent* event)
{
    if (event->button() != Qt::LeftButton || m_isOnMinimap)
        return;
    m_drag.reset();
    const QPointF point = pointAt(event->position());
    if (const DiagramNote* note = m_editor.diagram().noteAt(point)) {
        askForNote(std::string(note->key), point);
        return;
    }
    const Subject subject = subjectAt(point);
    const DiagramNode* node = m_editor.diagram().nodeAt(point);
    m_document.select(subject);
    if (subject.kind == Subject::Kind::Transition)
        Q_EMIT conditionWanted();
    else if (node == nullptr || (node->hasSubstates && point.y() > node->rect.top() + node->head))
        addState(subject.name, point);
    else
        renameSelection();
}

void GraphCanvas::showMenu(const QPoint& pixel)
{
    if (m_document.resolvedBehavior() == nullptr)
        return;
    const QPointF point = pointAt(pixel);
    const Subject subject = subjectAt(point);
    m_document.select(subject);
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    if (const DiagramNote* note = m_editor.diagram().noteAt(point)) {
        menu->addAction("Edit Note…", this, [this, key = note->key] { askForNote(key, {}); });
        menu->addAction("Delete Note", this, [this, key = note->key] { m_editor.setNote(key, {}); });
    } else if (const DiagramEdge* edge = m_editor.diagram().edgeAt(point, 5 / m_zoom)) {
        menu->addAction("Straighten", this, [this, bent = *edge] { m_editor.straighten(bent); })
            ->setEnabled(edge->bend.has_value());
    } else if (subject.kind == Subject::Kind::Behavior) {
        menu->addAction("Add State", this, [this, point] { addState({}, point); });
        menu->addAction("Add Note…", this, [this, point] { askForNote({}, point); });
        menu->addAction("Paste", this, [this, point] { m_editor.paste({}, point); });
        menu->addAction("Arrange States", &m_editor, &GraphEditor::arrange);
    } else if (canRename(subject)) {
        const State& group = *findState(m_document.resolvedBehavior()->global, parentPath(subject.name));
        menu->addAction("Start Here", this, [this, subject] { m_editor.makeInitial(subject.name); })
            ->setEnabled(group.usesInitial());
        menu->addAction("Add Substate", this, [this, subject] { addState(subject.name); });
        menu->addAction("Add Transition to Previous", this,
                        [this, subject] {
                            m_editor.addTransition(subject.name, pathOfTarget(subject.name, previousTarget));
                            Q_EMIT conditionWanted();
                        })
            ->setEnabled(!group.isParallel);
        menu->addSeparator();
        menu->addAction("Rename", this, &GraphCanvas::renameSelection);
        menu->addAction("Copy", &m_editor, &GraphEditor::copy);
        menu->addAction("Duplicate", &m_editor, &GraphEditor::duplicateChosen);
    }
    if (subject.kind == Subject::Kind::Transition ||
        (subject.kind == Subject::Kind::State && canRename(subject)))
        menu->addAction("Toggle Breakpoint", this, [this, subject] {
            m_document.debugging().toggle(breakpointOn(subject, *m_document.resolvedBehavior()));
        });
    if (subject.kind != Subject::Kind::Behavior && canRemove(subject, m_document))
        menu->addAction("Delete", this, [this, subject] { removeSubject(subject, m_document); });
    if (menu->isEmpty())
        delete menu;
    else
        menu->popup(mapToGlobal(pixel));
}

} // namespace waywright
