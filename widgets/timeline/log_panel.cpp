#include "widgets/timeline/log_panel.h"

#include "widgets/theme/theme.h"
#include "widgets/timeline/run_controller.h"

#include <QAbstractTableModel>
#include <QLineEdit>
#include <QToolBar>
#include <QTreeView>
#include <QVBoxLayout>

namespace waywright {
namespace {

struct LogFilter {
    static constexpr std::array topics{"Transitions", "Fights", "Trouble", "Others"};

    QString text; ///< In who or what.
    std::array<bool, topics.size()> showsTopic{true, true, true, true};

    [[nodiscard]] bool passes(const Happening& happening, const LoadedLevel& loaded) const
    {
        using enum Happening::Kind;
        const Happening::Kind kind = happening.kind;
        const std::size_t topic = kind == Transition                                   ? 0
                                  : kind == Attack                                     ? 1
                                  : kind == Message || kind == Logged || kind == Input ? 3
                                                                                       : 2;
        return happening.isNews() && showsTopic[topic] &&
               (text.isEmpty() || qt(loaded.nameOf(happening.actor) + " " + describe(happening, loaded))
                                      .contains(text, Qt::CaseInsensitive));
    }
};

class LogView final : public QTreeView {
protected:
    void showEvent(QShowEvent* event) override
    {
        QTreeView::showEvent(event);
        scrollTo(currentIndex(), PositionAtCenter);
    }

    void paintEvent(QPaintEvent* event) override
    {
        QTreeView::paintEvent(event);
        if (model()->rowCount() == 0)
            paintEmptyNote(
                viewport(),
                "During a run, the transitions, hits and failed paths that pass the filter are listed here.");
    }
};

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

    void changeFilter(const std::function<void(LogFilter&)>& change)
    {
        change(m_filter);
        dropRewritten(-1);
        follow();
    }

    /// The last that is not after the present tick.
    [[nodiscard]] QModelIndex presentRow() const
    {
        const Run* run = m_runs.run();
        const auto next = std::ranges::partition_point(m_places, [run](std::size_t place) {
            return run != nullptr && place < run->history().all().size() &&
                   run->history().all()[place].tick <= run->tick();
        });
        return index(std::max(static_cast<int>(next - m_places.begin()) - 1, 0), 0);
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
            if (m_filter.passes(history.all()[m_read], m_runs.run()->loaded()))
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
    LogFilter m_filter;
    std::size_t m_read = 0;
    int m_timesThinned = 0;
};

} // namespace

LogPanel::LogPanel(Document& document, RunController& runs, QWidget* parent) : QWidget(parent)
{
    auto* rows = new LogModel(runs, this);
    auto* view = new LogView;
    view->setObjectName("log");
    view->setModel(rows);
    view->setHeaderHidden(true);
    view->setRootIsDecorated(false);
    view->setUniformRowHeights(true);
    view->setColumnWidth(0, 70);
    view->setMinimumHeight(40);
    const auto followPlayhead = [view, rows] {
        view->setCurrentIndex(rows->presentRow());
        view->scrollTo(rows->presentRow(), QAbstractItemView::PositionAtCenter);
        view->viewport()->update();
    };
    connect(&runs, &RunController::changed, view, followPlayhead);

    auto* bar = new QToolBar;
    bar->setProperty("role", "slim");
    auto* field = new QLineEdit;
    field->setObjectName("logFilter");
    field->setPlaceholderText("An NPC, a state or any word");
    field->setClearButtonEnabled(true);
    field->setMaximumWidth(240);
    bar->addWidget(field);
    connect(field, &QLineEdit::textChanged, rows, [=](const QString& text) {
        rows->changeFilter([&](LogFilter& filter) { filter.text = text.trimmed(); });
        followPlayhead();
    });
    for (std::size_t topic = 0; topic < LogFilter::topics.size(); ++topic) {
        QAction* toggle = bar->addAction(LogFilter::topics[topic]);
        toggle->setCheckable(true);
        toggle->setChecked(true);
        connect(toggle, &QAction::toggled, rows, [=](bool isShown) {
            rows->changeFilter([&](LogFilter& filter) { filter.showsTopic[topic] = isShown; });
            followPlayhead();
        });
    }
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(bar);
    layout->addWidget(view);
    connect(view, &QTreeView::activated, this, [&document, &runs, rows](const QModelIndex& index) {
        const Happening happening = rows->happeningAt(index.row());
        document.select(
            {Subject::Kind::Spawn, document.focus().level, runs.run()->loaded().nameOf(happening.actor)});
        runs.seek(happening.tick);
    });
}

} // namespace waywright
