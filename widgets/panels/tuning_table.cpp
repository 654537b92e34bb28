#include "widgets/panels/tuning_table.h"

#include "core/base/named.h"
#include "core/level/project_edits.h"
#include "widgets/document/document.h"
#include "widgets/theme/theme.h"

#include <QHeaderView>

namespace waywright {

TuningTable::TuningTable(Document& document, QWidget* parent) : QTableWidget(parent), m_document(document)
{
    verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 8);
    horizontalHeader()->setDefaultAlignment(Qt::AlignLeft);
    setCornerButtonEnabled(false);
    setToolTip("Double-click a value to change it. Clear one to inherit it again.");
    // Queued, since a refresh replaces the cell that is being committed.
    connect(&document, &Document::projectChanged, this, &TuningTable::refresh, Qt::QueuedConnection);
    connect(this, &QTableWidget::itemChanged, this, &TuningTable::commit);
}

void TuningTable::refresh()
{
    const QSignalBlocker isNotAnEdit(this);
    const Project& project = m_document.project();
    QStringList rows;
    QStringList columns;
    clearContents();
    setRowCount(static_cast<int>(project.library.behaviors.size()));
    for (const auto& [name, source] : project.library.behaviors) {
        for (const Variable& variable : resolvedIn(project, name).variables) {
            if (!columns.contains(qt(variable.name)))
                columns.append(qt(variable.name));
            setColumnCount(std::max(columnCount(), static_cast<int>(columns.size())));
            const bool isOwn = findNamed(source->variables, variable.name) != nullptr;
            auto* cell = new QTableWidgetItem(qt(formatLiteral(variable.value)));
            QFont cellFont = font();
            cellFont.setBold(isOwn);
            cell->setFont(cellFont);
            if (!isOwn)
                cell->setForeground(QColor(Qt::gray));
            setItem(static_cast<int>(rows.size()), static_cast<int>(columns.indexOf(qt(variable.name))),
                    cell);
        }
        rows.append(qt(name));
    }
    setColumnCount(static_cast<int>(columns.size()));
    setHorizontalHeaderLabels(columns);
    setVerticalHeaderLabels(rows);
}

void TuningTable::commit(const QTableWidgetItem* cell)
{
    const std::string behavior = verticalHeaderItem(cell->row())->text().toStdString();
    const std::string name = horizontalHeaderItem(cell->column())->text().toStdString();
    const std::string text = cell->text().trimmed().toStdString();
    const Project& project = m_document.project();
    // A type that lacks the variable gets it as the others have it.
    Type type = Type::Number;
    std::vector<std::string> candidates = keysOf(project.library.behaviors);
    candidates.push_back(behavior);
    for (const std::string& each : candidates) {
        if (const Behavior resolved = resolvedIn(project, each);
            const Variable* variable = findNamed(resolved.variables, name))
            type = typeOf(variable->value);
    }
    if (text.empty()) {
        m_document.edit("Remove " + qt(name),
                        [&](Project& edited) { removeVariable(edited, behavior, name); });
    } else if (const auto value = parseLiteral(text, type)) {
        m_document.edit("Change " + qt(name), [&](Project& edited) {
            editResolved(edited, behavior, [&](Behavior& resolved) {
                putNamed(resolved.variables, {name, *value});
            });
        });
    } else {
        Q_EMIT m_document.remarked(QString("'%1' needs %2.").arg(qt(name), qt(describe(type))));
    }
    QMetaObject::invokeMethod(this, &TuningTable::refresh, Qt::QueuedConnection);
}

} // namespace waywright
