#include "widgets/search/settings_row.h"

#include <QComboBox>
#include <QDoubleSpinBox>
#include <QHBoxLayout>

namespace waywright {

SettingsRow::SettingsRow(const QString& prefix, const std::function<void(const SearchSettings&)>& changed)
    : m_algorithm(new QComboBox), m_heuristic(new QComboBox), m_weight(new QDoubleSpinBox)
{
    m_algorithm->setObjectName(prefix + "algorithm");
    m_algorithm->addItems({"A*", "Dijkstra", "Greedy", "JPS", "Funnel", "Any-angle", "Octree"});
    m_algorithm->setToolTip("A* orders cells by g + h, Dijkstra by g alone, and greedy by h alone.\n"
                            "JPS, jump point search, is A* that skips across flat ground of one cost.\n"
                            "Funnel is A* over the navmesh's polygons, pulled straight afterwards.\n"
                            "Any-angle finds the shortest line over the navmesh.\n"
                            "Octree is for an agent that flies: A* over free boxes, pulled straight");
    m_heuristic->setObjectName(prefix + "heuristic");
    m_heuristic->addItems({"Octile", "Euclidean"});
    m_heuristic->setToolTip("How h estimates the cost that is left");
    m_weight->setObjectName(prefix + "weight");
    m_weight->setPrefix("Weight ");
    m_weight->setRange(0, SearchSettings::highestWeight);
    m_weight->setSingleStep(0.1);
    m_weight->setValue(1);
    m_weight->setKeyboardTracking(false);
    m_weight->setMinimumWidth(60);
    m_weight->setToolTip("Multiplies h. Above 1, A* closes fewer cells and may miss the cheapest path");
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(4);
    layout->addWidget(m_algorithm);
    layout->addWidget(m_heuristic);
    layout->addWidget(m_weight, 1);

    const auto apply = [this, changed] {
        m_heuristic->setEnabled(chosen().algorithm != Algorithm::Dijkstra && !chosen().usesMesh());
        m_weight->setEnabled(chosen().algorithm == Algorithm::AStar);
        if (!m_isPresenting)
            changed(chosen());
    };
    connect(m_algorithm, &QComboBox::currentIndexChanged, this, apply);
    connect(m_heuristic, &QComboBox::currentIndexChanged, this, apply);
    connect(m_weight, &QDoubleSpinBox::valueChanged, this, apply);
}

SearchSettings SettingsRow::chosen() const
{
    return {static_cast<Algorithm>(m_algorithm->currentIndex()),
            static_cast<Heuristic>(m_heuristic->currentIndex()), m_weight->value()};
}

void SettingsRow::present(const SearchSettings& settings)
{
    if (settings == chosen())
        return;
    m_isPresenting = true;
    m_algorithm->setCurrentIndex(static_cast<int>(settings.algorithm));
    m_heuristic->setCurrentIndex(static_cast<int>(settings.heuristic));
    m_weight->setValue(settings.weight);
    m_isPresenting = false;
}

} // namespace waywright
