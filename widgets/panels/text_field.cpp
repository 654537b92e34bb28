#include "widgets/panels/text_field.h"

#include "core/behavior/tokens.h"
#include "widgets/theme/theme.h"

#include <QAbstractItemView>
#include <QApplication>
#include <QCompleter>
#include <QKeyEvent>
#include <QLabel>
#include <QPointer>
#include <QStringListModel>
#include <QStyle>
#include <QTextCharFormat>
#include <QVBoxLayout>

namespace waywright {
namespace {

/// A line edit styles part of its text only for an input method, so this poses as one.
void underlineFrom(QLineEdit& line, std::optional<int> start)
{
    QList<QInputMethodEvent::Attribute> attributes;
    if (start && !line.text().isEmpty()) {
        QTextCharFormat format;
        format.setUnderlineStyle(QTextCharFormat::WaveUnderline);
        format.setUnderlineColor(currentTheme().error);
        const QString text = line.text();
        const int first = std::min(*start, static_cast<int>(text.size()) - 1);
        int end = first + 1;
        while (end < text.size() && (text[end].isLetterOrNumber() || text[end] == '_'))
            ++end;
        attributes.append(
            {QInputMethodEvent::TextFormat, first - line.cursorPosition(), end - first, format});
    }
    QInputMethodEvent event({}, attributes);
    const QSignalBlocker isNotAnEdit(line);
    QCoreApplication::sendEvent(&line, &event);
}

} // namespace

void commitTyping()
{
    if (const QPointer<QWidget> focused = QApplication::focusWidget();
        focused && (focused->inherits("QLineEdit") || focused->inherits("QAbstractSpinBox"))) {
        focused->clearFocus();
        focused->setFocus();
    }
}

TextField::TextField(QWidget* parent)
    : QWidget(parent), m_line(new QLineEdit(this)), m_fault(makeLabel({}, "error", this))
{
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(2);
    layout->addWidget(m_line);
    layout->addWidget(m_fault);
    m_fault->setWordWrap(true);
    m_fault->hide();
    m_line->installEventFilter(this);
    setFocusProxy(m_line);
    connect(m_line, &QLineEdit::editingFinished, this, &TextField::commit);
    connect(m_line, &QLineEdit::cursorPositionChanged, this, &TextField::showHint);
    connect(m_line, &QLineEdit::textEdited, this, [this] {
        showFault();
        showHint();
        offerWords();
    });
}

void TextField::present(const std::string& value, TextRules rules,
                        std::function<void(const std::string&)> commit, bool isAnotherValue)
{
    m_rules = std::move(rules);
    m_commit = std::move(commit);
    m_line->setPlaceholderText(m_rules.placeholder);
    if (std::exchange(m_value, value) != value || isAnotherValue ||
        (!m_line->isModified() && m_line->text() != qt(value))) {
        m_line->setText(qt(value));
        if (!m_line->hasFocus())
            m_line->setCursorPosition(0);
    }
    showFault();
}

void TextField::showFault()
{
    const auto fault = m_rules.check ? m_rules.check(typed()) : std::nullopt;
    if (!fault && m_fault->isHidden())
        return;
    m_fault->setText(fault ? asSentence(fault->message) : QString());
    m_fault->setVisible(fault.has_value());
    m_line->setProperty("wrong", fault.has_value());
    m_line->style()->polish(m_line);
    const bool hasPlace = fault && !m_rules.refusesFaults;
    underlineFrom(*m_line, hasPlace
                               ? std::optional(static_cast<int>(qt(typed().substr(0, fault->offset)).size()))
                               : std::nullopt);
}

void TextField::showHint()
{
    const QString text = m_line->text();
    const QString hint =
        m_rules.hint && m_line->hasFocus()
            ? m_rules.hint(text.toStdString(), text.left(m_line->cursorPosition()).toUtf8().size())
            : QString();
    if (m_hint == nullptr && hint.isEmpty())
        return;
    if (m_hint == nullptr) {
        m_hint = makeLabel({}, "quiet", this);
        m_hint->setObjectName("signature");
        m_hint->setTextFormat(Qt::RichText);
        m_hint->setWordWrap(true);
        static_cast<QVBoxLayout*>(layout())->insertWidget(1, m_hint);
    }
    m_hint->setText(hint);
    m_hint->setVisible(!hint.isEmpty());
}

int TextField::startOfWord() const
{
    const QString text = m_line->text();
    int start = m_line->cursorPosition();
    while (start > 0 && (text[start - 1].isLetterOrNumber() || text[start - 1] == '_'))
        --start;
    for (const std::string_view prefix : {teamPrefix, eventPrefix}) {
        if (text.left(start).endsWith(qt(prefix)))
            return start - static_cast<int>(prefix.size());
    }
    return start;
}

void TextField::offerWords()
{
    if (m_completer == nullptr) {
        m_completer = new QCompleter(new QStringListModel(this), this);
        m_completer->setWidget(m_line);
        connect(m_completer, qOverload<const QString&>(&QCompleter::activated), this, &TextField::insertWord);
    }
    const QString word = m_line->text().mid(startOfWord(), m_line->cursorPosition() - startOfWord());
    static_cast<QStringListModel*>(m_completer->model())->setStringList(m_rules.words);
    m_completer->setCompletionPrefix(word);
    // A sense whose parameters can all be left out is whole without them.
    const bool isWhole =
        m_rules.words.contains(word) || (m_rules.check && !m_rules.check(typed()) &&
                                         std::ranges::any_of(m_rules.words, [&](const QString& each) {
                                             return each.startsWith(word + '(');
                                         }));
    if (word.isEmpty() || m_completer->completionCount() == 0 || isWhole) {
        m_completer->popup()->hide();
        return;
    }
    // Below the hint, which is for the same moment.
    const bool hasHint = m_hint != nullptr && !m_hint->isHidden();
    m_completer->complete(
        m_line->rect().adjusted(0, 0, 0, hasHint ? m_hint->heightForWidth(width()) + 4 : 0));
    m_completer->popup()->setCurrentIndex(m_completer->completionModel()->index(0, 0));
}

void TextField::insertWord(const QString& word)
{
    m_line->setSelection(startOfWord(), m_line->cursorPosition() - startOfWord());
    // A sense is offered with its parameters, which are for reading, not for inserting.
    m_line->insert(word.contains('(') ? word.left(word.indexOf('(') + 1) : word);
    m_completer->popup()->hide();
}

bool TextField::eventFilter(QObject* /*watched*/, QEvent* event)
{
    if (event->type() == QEvent::FocusOut &&
        static_cast<QFocusEvent*>(event)->reason() != Qt::PopupFocusReason && m_hint != nullptr)
        m_hint->hide();
    const bool isEscape =
        event->type() == QEvent::ShortcutOverride && static_cast<QKeyEvent*>(event)->key() == Qt::Key_Escape;
    if (!isEscape || !m_line->isModified())
        return false;
    m_line->setText(qt(m_value));
    showFault();
    event->accept();
    return true;
}

void TextField::commit()
{
    // Enter on an offered word takes the word, and the typing goes on.
    if (!m_line->isModified() || (m_completer != nullptr && m_completer->popup()->isVisible()))
        return;
    const std::string text = typed();
    if (m_rules.refusesFaults && m_rules.check && m_rules.check(text))
        return;
    m_line->setModified(false);
    // The commit presents the form again, which replaces the function while it runs.
    if (const auto apply = m_commit; text != m_value)
        apply(text);
}

} // namespace waywright
