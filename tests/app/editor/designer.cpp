#include "tests/app/editor/designer.h"

#include "core/behavior/state_path.h"
#include "widgets/panels/form.h"
#include "widgets/panels/inspector.h"

#include <QAbstractButton>
#include <QApplication>
#include <QLabel>
#include <QMenuBar>
#include <QScreen>
#include <QSettings>
#include <QWindow>

namespace waywright {
namespace {

void clickWidget(QWidget* widget)
{
    QTest::mouseClick(widget->window()->windowHandle(), Qt::LeftButton, {},
                      widget->mapTo(widget->window(), widget->rect().center()));
}

} // namespace

Designer::Designer(const QString& path)
{
    QSettings().clear();
    m_window.setWindowState(Qt::WindowNoState);
    m_window.setGeometry(0, 0, 1500, 950);
    m_window.show();
    m_window.activateWindow();
    QVERIFY(QTest::qWaitForWindowActive(&m_window, 30000));
    m_window.files().openAtStart(path);
    settle();
}

const State* Designer::state(const std::string& path)
{
    return findState(document().resolvedBehavior()->global, path);
}

void Designer::settle()
{
    // Twice, since what a job delivers is shown, and may start another job, only afterwards.
    for (int round = 0; round < 2; ++round) {
        QTest::qWait(15);
        QTRY_VERIFY_WITH_TIMEOUT(document().jobs().running().empty(), 60000);
    }
}

void Designer::press(Qt::Key key, Qt::KeyboardModifiers modifiers)
{
    QTest::keyClick(QGuiApplication::focusWindow(), key, modifiers);
    settle();
}

void Designer::type(const QString& text)
{
    for (const QChar letter : text)
        QTest::keyClick(QGuiApplication::focusWindow(), letter == '\n' ? '\r' : letter.toLatin1());
    settle();
}

void Designer::fillIn(const QString& label, const QString& text)
{
    const QList<QWidget*> fields = m_window.inspector().form().findChildren<QWidget*>(label);
    QVERIFY2(!fields.isEmpty(), qPrintable(label));
    auto* line = fields.last()->findChild<QLineEdit*>();
    m_window.inspector().ensureWidgetVisible(line);
    settle();
    clickWidget(line);
    // The keyboard comes back from the map's own window only when the display says so.
    QTRY_VERIFY(line->hasFocus() && QGuiApplication::focusWindow() == m_window.windowHandle());
    press(Qt::Key_A, Qt::ControlModifier);
    type(text + "\n");
}

void Designer::clickButton(const QString& tip, const QString& choice)
{
    const QList<QAbstractButton*> buttons = m_window.findChildren<QAbstractButton*>();
    const auto found = std::ranges::find_if(buttons, [&](const QAbstractButton* button) {
        return button->isVisible() && (button->toolTip() == tip || button->text() == tip);
    });
    QVERIFY2(found != buttons.end(), qPrintable(tip));
    clickWidget(*found);
    settle();
    if (!choice.isEmpty())
        type(choice + "\n");
}

void Designer::chooseInMenu(const QString& text)
{
    auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
    for (QMenu* each : menu != nullptr ? QList<QMenu*>{menu} : m_window.menuBar()->findChildren<QMenu*>()) {
        for (QAction* action : each->actions()) {
            if (action->text().remove('&') != text)
                continue;
            each->close();
            action->trigger();
            settle();
            return;
        }
    }
    QFAIL(qPrintable("no menu has " + text));
}

void Designer::click(QWidget* widget, const QPoint& pixel)
{
    QTest::mouseClick(m_window.windowHandle(), Qt::LeftButton, {}, widget->mapTo(&m_window, pixel));
    settle();
}

void Designer::followLink(const QString& text)
{
    const QList<QLabel*> labels = m_window.findChildren<QLabel*>();
    const auto found = std::ranges::find_if(labels, [&](const QLabel* label) {
        return !label->visibleRegion().isEmpty() && label->text().startsWith("<a") &&
               label->text().contains(text);
    });
    QVERIFY2(found != labels.end(), qPrintable(text));
    click(*found, {16, (*found)->hasHeightForWidth() ? 8 : (*found)->height() / 2});
}

QString Designer::shownIn(const QString& name)
{
    auto* widget = m_window.findChild<QWidget*>(name);
    QStringList lines;
    for (const QLabel* label : widget->findChildren<QLabel*>() + QList{qobject_cast<QLabel*>(widget)}) {
        if (label != nullptr && label->isVisible())
            lines.append(label->text());
    }
    return lines.join('\n');
}

void Designer::hoverMap(const glm::dvec3& point)
{
    QTest::mouseMove(m_window.map().scene().window(), pixelOf(point));
    settle();
}

QPoint Designer::pixelOf(const glm::dvec3& point)
{
    const glm::dvec2 pixel = m_window.map().camera().pixelOf(point).value();
    return QPointF(pixel.x, pixel.y).toPoint();
}

void Designer::drag(QWindow* window, const QPoint& from, const QPoint& to, Qt::KeyboardModifiers modifiers)
{
    QTest::mousePress(window, Qt::LeftButton, modifiers, from);
    for (int step = 1; step <= 4; ++step)
        QTest::mouseEvent(QTest::MouseMove, window, Qt::NoButton, modifiers,
                          from + (to - from) * (step / 4.0));
    QTest::mouseRelease(window, Qt::LeftButton, modifiers, to);
    settle();
}

void Designer::clickMap(const glm::dvec3& point)
{
    dragMap(point, point);
}

void Designer::dragMap(const glm::dvec3& from, const glm::dvec3& to, Qt::KeyboardModifiers modifiers)
{
    drag(m_window.map().scene().window(), pixelOf(from), pixelOf(to), modifiers);
}

QPoint Designer::inWindow(const QPointF& graphPoint)
{
    const GraphCanvas& canvas = m_window.graph().canvas();
    return canvas.mapTo(&m_window, canvas.pixelOf(graphPoint));
}

void Designer::clickGraph(const QPointF& point, Qt::MouseButton button)
{
    QTest::mouseClick(m_window.windowHandle(), button, {}, inWindow(point));
    settle();
}

void Designer::doubleClickGraph(const QPointF& point)
{
    QTest::mouseDClick(m_window.windowHandle(), Qt::LeftButton, {}, inWindow(point));
    settle();
}

void Designer::dragGraph(const QPointF& from, const QPointF& to, Qt::KeyboardModifiers modifiers)
{
    drag(m_window.windowHandle(), inWindow(from), inWindow(to), modifiers);
}

QPointF Designer::titleOf(const std::string& path)
{
    const DiagramNode* node = diagram().findNode(path);
    return node != nullptr ? node->rect.topLeft() + QPointF(40, 14) : QPointF(-1e4, -1e4);
}

QColor Designer::colorAt(const glm::dvec3& point)
{
    const QPoint pixel = m_window.map().scene().window()->mapToGlobal(pixelOf(point));
    return m_window.screen()->grabWindow(0, pixel.x(), pixel.y(), 1, 1).toImage().pixelColor(0, 0);
}

void Designer::answerNextDialog(const QString& button, const QString& text)
{
    auto* timer = new QTimer(&m_window);
    QObject::connect(timer, &QTimer::timeout, [this, timer, button, text] {
        QWidget* dialog = QApplication::activeModalWidget();
        if (dialog == nullptr)
            return;
        timer->stop();
        // All at once: while a path is typed, a file dialog's completer may cut it down to the file's name.
        if (auto* line = dialog->findChild<QLineEdit*>(); line != nullptr && !text.isEmpty())
            line->setText(text);
        for (QAbstractButton* each : dialog->findChildren<QAbstractButton*>()) {
            if (each->text().remove('&').contains(button))
                each->click();
        }
        if (dialog->isVisible()) {
            qWarning("The dialog '%s' did not take '%s'", qPrintable(dialog->windowTitle()),
                     qPrintable(button));
            dialog->close();
        }
        m_window.activateWindow(); // With no window manager, nothing else would.
    });
    timer->start(30);
}

bool looksLike(const QColor& seen, const QColor& expected)
{
    return std::max({std::abs(seen.red() - expected.red()), std::abs(seen.green() - expected.green()),
                     std::abs(seen.blue() - expected.blue())}) < 30;
}

} // namespace waywright
