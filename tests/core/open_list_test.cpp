#include "core/search/best_first_search.h"
#include "tests/support/property.h"
#include "tests/support/suite.h"

#include <cmath>
#include <map>
#include <set>

namespace waywright {
namespace {

/// Steps of f as searches make them: ties, one size, sizes far apart, and falls.
class RiseMaker {
public:
    explicit RiseMaker(Random& random)
        : m_unit(pickFrom(units, random)), m_grain(random.between(0, 1) == 0 ? 4 : 1 << 20),
          m_fallShare(pickFrom(shares, random)), m_leapShare(pickFrom(shares, random)),
          m_tieShare(pickFrom(shares, random))
    {
    }

    double next(Random& random) const
    {
        if (random.unit() < m_tieShare)
            return 0;
        const double size = m_unit * random.between(0, m_grain) / m_grain;
        const double leap = random.unit() < m_leapShare ? std::pow(10, random.between(1, 6)) : 1;
        return (random.unit() < m_fallShare ? -size : size) * leap;
    }

private:
    static constexpr std::array units{1e-310, 1e-13, 0.01, 1.0, 10000.0, 1e100};
    static constexpr std::array shares{0.0, 0.0, 0.01, 0.3, 0.9};

    double m_unit;
    int m_grain;
    double m_fallShare;
    double m_leapShare;
    double m_tieShare;
};

/// Random edges, with a heuristic that is anything but consistent.
struct TangledSpace {
    explicit TangledSpace(Random& random) : edges(random.between(1, 600))
    {
        const int decades = random.between(0, 6);
        const auto cost = [&] {
            return random.between(1, 4) * 0.01 * std::pow(10, random.between(0, decades));
        };
        for (auto& from : edges) {
            estimates.push_back(cost());
            for (int count = random.between(0, 8); count > 0; --count)
                from.emplace_back(random.between(0, static_cast<int>(edges.size()) - 1), cost());
        }
    }

    [[nodiscard]] std::size_t nodeCount() const { return edges.size(); }
    [[nodiscard]] bool isGoal(NodeId /*node*/) const { return false; }
    [[nodiscard]] double heuristic(NodeId node) const { return estimates[node]; }

    template <typename Visit>
    void forEachSuccessor(NodeId node, Visit visit) const
    {
        for (const auto& [to, cost] : edges[node])
            visit(to, cost);
    }

    std::vector<std::vector<std::pair<NodeId, double>>> edges;
    std::vector<double> estimates;
};

struct StepLog {
    void opened(NodeId node, NodeId parent, double g, double /*h*/)
    {
        steps.emplace_back('o', node, parent, g);
    }
    void improved(NodeId node, NodeId parent, double g) { steps.emplace_back('i', node, parent, g); }
    void notImproved(NodeId node, NodeId parent, double g) { steps.emplace_back('n', node, parent, g); }
    void closed(NodeId node) { steps.emplace_back('c', node, noNode, 0); }
    void expanded(NodeId /*node*/) {}

    std::vector<std::tuple<char, NodeId, NodeId, double>> steps;
};

StepLog searchByTheBook(const TangledSpace& space, const Priority& priority)
{
    StepLog log;
    std::map<NodeId, double> costs{{0, 0}};
    const auto rankOf = [&](NodeId node) { return priority.rank(node, costs[node], space.heuristic(node)); };
    std::set<Rank> open{rankOf(0)};
    log.opened(0, noNode, 0, 0);
    while (!open.empty()) {
        const NodeId current = open.extract(open.begin()).value().node;
        log.closed(current);
        space.forEachSuccessor(current, [&](NodeId node, double cost) {
            const double g = costs[current] + cost;
            if (costs.try_emplace(node, g).second) {
                open.insert(rankOf(node));
                log.opened(node, current, g, 0);
            } else if (open.erase(rankOf(node)) == 1) {
                if (g < costs[node])
                    log.improved(node, current, g);
                else
                    log.notImproved(node, current, g);
                costs[node] = std::min(costs[node], g);
                open.insert(rankOf(node));
            }
        });
    }
    return log;
}

} // namespace

class OpenListTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void nodesComeOutAsFromASortedSet()
    {
        // One list for all cases, and half of them leave it full.
        OpenList list;
        QVERIFY(holdsForRandom(300, [&](Random& random) {
            list.clear();
            std::set<Rank> sorted;
            std::vector<bool> isOpen(random.between(1, 4000), true);
            double lastF = random.between(0, 1) * 1000;
            const auto popBoth = [&] {
                while (!sorted.empty() && !isOpen[sorted.begin()->node])
                    sorted.erase(sorted.begin());
                const NodeId node = list.pop([&](NodeId asked) -> bool { return isOpen[asked]; });
                RC_ASSERT(node == (sorted.empty() ? noNode : sorted.begin()->node));
                if (node != noNode) {
                    isOpen[node] = false;
                    lastF = std::isinf(sorted.begin()->f) ? lastF : sorted.begin()->f;
                }
                return node != noNode;
            };
            for (int phase = 0; phase < 3; ++phase) {
                const RiseMaker rises(random);
                const int mostPushes = random.between(1, 6);
                for (int step = random.between(0, 600); step > 0; --step) {
                    for (int count = random.between(0, mostPushes); count > 0; --count) {
                        const Rank rank{random.unit() < 0.001 ? std::numeric_limits<double>::infinity()
                                                              : lastF + rises.next(random),
                                        random.between(-1, 5) * 0.5,
                                        static_cast<NodeId>(random.next() % isOpen.size())};
                        list.push(rank);
                        sorted.insert(rank);
                    }
                    popBoth();
                }
            }
            for (bool goesOn = random.between(0, 1) == 0; goesOn;)
                goesOn = popBoth();
        }));
    }

    void aSearchTakesTheStepsOfTheTextbook()
    {
        BestFirstSearch search;
        QVERIFY(holdsForRandom(150, [&](Random& random) {
            constexpr std::array<Priority, 5> priorities{{{1, 1}, {1, 0}, {0, 1}, {1, 1.1}, {1, 100}}};
            const Priority priority = pickFrom(priorities, random);
            const TangledSpace space(random);
            StepLog log;
            search.run(space, 0, priority, log);
            const bool isAlike = log.steps == searchByTheBook(space, priority).steps;
            RC_ASSERT(isAlike);
        }));
    }
};

const bool hasOpenListSuite = addSuite<OpenListTest>("open_list");

} // namespace waywright

#include "open_list_test.moc"
