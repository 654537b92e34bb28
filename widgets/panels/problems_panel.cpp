#include "widgets/panels/problems_panel.h"

#include "widgets/document/document.h"
#include "widgets/document/subjects.h"
#include "widgets/theme/plain_text.h"
#include "widgets/theme/theme.h"

#include <QDesktopServices>
#include <QHeaderView>
#include <QUrl>

namespace waywright {
namespace {

QString placeOf(const Problem& problem)
{
    const Subject& subject = problem.subject;
    if (subject.kind == Subject::Kind::None)
        return QString("%1:%2")
            .arg(qt(textOf(pathOf(problem.error.where.file).filename())))
            .arg(problem.error.where.line);
    if (subject.owner.empty() && !subject.name.empty())
        return qt(subject.name);
    return qt(subject.owner) + (subject.name.empty() || isInLevel(subject) ? "" : " › " + qt(subject.name));
}

} // namespace

ProblemsPanel::ProblemsPanel(Document& document, QWidget* parent) : QTreeWidget(parent), m_document(document)
{
    setColumnCount(2);
    setHeaderHidden(true);
    setRootIsDecorated(false);

    header()->setSectionResizeMode(0, QHeaderView::ResizeToContents);
    connect(&document, &Document::projectChanged, this, &ProblemsPanel::refresh);
    connect(&document, &Document::problemsChanged, this, &ProblemsPanel::refresh);
    connect(this, &QTreeWidget::activated, this, [this](const QModelIndex& index) {
        const Problem problem = m_document.problems()[index.row()];
        if (problem.subject.kind == Subject::Kind::None) {
            // A file that could not be read has nothing in the editor to go to.
            QDesktopServices::openUrl(QUrl::fromLocalFile(qt(problem.error.where.file)));
            return;
        }
        m_document.select(problem.subject);
        Q_EMIT opened();
    });
}

void ProblemsPanel::refresh()
{
    clear();
    for (const Problem& problem : m_document.problems()) {
        QString message =
            isInLevel(problem.subject) ? qt(problem.error.message) : asSentence(problem.error.message);
        // The fix gets a line of its own, or a narrow window would cut off the useful half.
        if (const auto fix = message.lastIndexOf("; "); fix >= 0)
            message = message.left(fix) + ".\n" + asSentence(message.mid(fix + 2).toStdString());
        auto* item = new QTreeWidgetItem(this, {placeOf(problem) + "  ", message});
        item->setIcon(0, themedIcon(problem.severity == Severity::Error ? "error" : "warning"));
        item->setToolTip(1, asToolTip(qt(problem.error.toString() + " [" + problem.code + "]")));
    }
}

void ProblemsPanel::paintEvent(QPaintEvent* event)
{
    QTreeWidget::paintEvent(event);
    if (topLevelItemCount() == 0)
        paintEmptyNote(viewport(),
                       "No problems. Mistakes in levels and behaviors are listed here as you make them.");
}

} // namespace waywright
