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
        connect(&runs, &RunController::rewritten, this, &LogModel::dropRewritten);
        connect(&runs, &RunController::changed, this, &LogModel::follow);
    }

    [[nodiscard]] int rowCount(const QModelIndex& parent) const override
    {
        return parent.isValid() ? 0 : static_cast<int>(m_places.size());
    }
    [[nodiscard]] int columnCount(const QModelIndex& /*parent*/) const override { return 3; }
    [[nodiscard]] const Happening& happeningAt(int row) const
    {
        return m_runs.run()->history().all()[m_places[row]];
    }

    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override
    {
        const Run* run = m_runs.run();
        if (run == nullptr || m_places[index.row()] >= run->history().all().size())
            return {};
        const Happening& happening = happeningAt(index.row());
        if (role == Qt::ForegroundRole && happening.tick > run->tick())
            return currentTheme().faint;
        if (role != Qt::DisplayRole)
            return {};
        if (index.column() == 0)
            return QString::number(static_cast<double>(happening.tick) / run->loaded().tickRate, 'f', 2) +
                   " s";
        return qt(index.column() == 1 ? run->loaded().nameOf(happening.actor)
                                      : describe(happening, run->loaded()));
    }

private:
    void dropRewritten(qint64 tick)
    {
        m_read = tick < 0 ? 0 : std::min(m_read, m_runs.run()->history().all().size());
        if (const auto kept = std::ranges::lower_bound(m_places, m_read); kept != m_places.end()) {
            beginRemoveRows({}, static_cast<int>(kept - m_places.begin()), rowCount({}) - 1);
            m_places.erase(kept, m_places.end());
            endRemoveRows();
        }
    }

    void follow()
    {
        if (m_runs.run() == nullptr)
            return;
        const History& history = m_runs.run()->history();
        if (std::exchange(m_timesThinned, history.timesThinned()) != history.timesThinned())
            dropRewritten(-1);
        std::vector<std::size_t> added;
        for (; m_read < history.all().size(); ++m_read) {
            if (history.all()[m_read].isNews())
                added.push_back(m_read);
        }
        if (added.empty())
            return;
        beginInsertRows({}, rowCount({}), rowCount({}) + static_cast<int>(added.size()) - 1);
        m_places.insert(m_places.end(), added.begin(), added.end());
        endInsertRows();
    }

    RunController& m_runs;
    std::vector<std::size_t> m_places; ///< Of its rows, in the history.
    std::size_t m_read = 0;
    int m_timesThinned = 0;
};

} // namespace

LogPanel::LogPanel(Document& document, RunController& runs, QWidget* parent) : QTreeView(parent)
{
    auto* rows = new LogModel(runs, this);
    setModel(rows);
    setHeaderHidden(true);
    setRootIsDecorated(false);
    setUniformRowHeights(true);
    setColumnWidth(0, 70);
    connect(&runs, &RunController::changed, viewport(), qOverload<>(&QWidget::update));
    connect(verticalScrollBar(), &QScrollBar::rangeChanged, this, [this, &runs](int, int last) {
        if (runs.isPlaying())
            verticalScrollBar()->setValue(last);
    });
    connect(this, &QTreeView::activated, this, [&document, &runs, rows](const QModelIndex& index) {
        const Happening happening = rows->happeningAt(index.row());
        document.select(
            {Subject::Kind::Spawn, document.focus().level, runs.run()->loaded().nameOf(happening.actor)});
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
