#include "widgets/timeline/log_panel.h"

#include "widgets/theme/theme.h"
#include "widgets/timeline/run_controller.h"

#include <QAbstractTableModel>
#include <QScrollBar>

namespace waywright {
namespace {

class LogModel final : public QAbstractTableModel {
public:
    LogModel(RunController& runs, QObject* parent) : QAbstractTableModel(parent), m_runs(runs)
    {
        connect(&runs, &RunController::changed, this, &LogModel::follow);
    }

    [[nodiscard]] int rowCount(const QModelIndex& parent) const override
    {
        return parent.isValid() ? 0 : m_rows;
    }
    [[nodiscard]] int columnCount(const QModelIndex& /*parent*/) const override { return 3; }

    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override
    {
        const Run* run = m_runs.run();
        if (run == nullptr || index.row() >= std::ssize(run->happenings()))
            return {};
        const Happening& happening = run->happenings()[index.row()];
        if (role == Qt::ForegroundRole && happening.tick > run->tick())
            return currentTheme().faint;
        if (role != Qt::DisplayRole)
            return {};
        if (index.column() == 0)
            return QString::number(static_cast<double>(happening.tick) / run->world().tickRate, 'f', 2) +
                   " s";
        return qt(index.column() == 1 ? run->world().roles[happening.actor].spawn->name
                                      : describe(happening, run->world()));
    }

private:
    void follow()
    {
        const int rows = m_runs.run() != nullptr ? static_cast<int>(m_runs.run()->happenings().size()) : 0;
        if (rows > m_rows) {
            beginInsertRows({}, m_rows, rows - 1);
            m_rows = rows;
            endInsertRows();
        } else if (rows < m_rows) {
            beginRemoveRows({}, rows, m_rows - 1);
            m_rows = rows;
            endRemoveRows();
        }
    }

    RunController& m_runs;
    int m_rows = 0;
};

} // namespace

LogPanel::LogPanel(Document& document, RunController& runs, QWidget* parent) : QTreeView(parent)
{
    setModel(new LogModel(runs, this));
    setHeaderHidden(true);
    setRootIsDecorated(false);
    setUniformRowHeights(true);
    setColumnWidth(0, 70);
    connect(&runs, &RunController::changed, viewport(), qOverload<>(&QWidget::update));
    connect(verticalScrollBar(), &QScrollBar::rangeChanged, this, [this, &runs](int, int last) {
        if (runs.isPlaying())
            verticalScrollBar()->setValue(last);
    });
    connect(this, &QTreeView::activated, this, [&document, &runs](const QModelIndex& index) {
        const Happening happening = runs.run()->happenings()[index.row()];
        document.select({Subject::Kind::Spawn, document.focus().level,
                         runs.run()->world().roles[happening.actor].spawn->name});
        runs.seek(happening.tick);
    });
}

void LogPanel::paintEvent(QPaintEvent* event)
{
    QTreeView::paintEvent(event);
    if (model()->rowCount() == 0)
        paintEmptyNote(viewport(), "During a run, transitions, hits and failed paths are listed here.");
}

} // namespace waywright
