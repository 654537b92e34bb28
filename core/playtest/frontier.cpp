#include "core/playtest/frontier.h"

namespace waywright {
namespace {

constexpr double leastGain = 0.03;

std::size_t timingsKeptIn(Chapter::Kind kind)
{
    return kind == Chapter::Kind::Story ? 6 : 2;
}

double squared(double value)
{
    return value * value;
}

} // namespace

Inputs inputsOf(const Played* last, std::int64_t after)
{
    Inputs inputs;
    for (; last != nullptr && last->input.tick > after; last = last->before.get())
        inputs.push_back(last->input);
    std::ranges::reverse(inputs);
    return inputs;
}

bool Frontier::lacksTiming(const Cell& cell, Chapter::Kind kind, std::int64_t tick) const
{
    const auto isAlike = [&](const auto& kept) { return kept->tick / m_ticksApart == tick / m_ticksApart; };
    return std::ranges::none_of(cell.earliest, isAlike) &&
           (cell.earliest.size() < timingsKeptIn(kind) || tick < cell.earliest.back()->tick);
}

bool Frontier::wants(std::uint64_t cell, Chapter::Kind kind, std::int64_t tick, double miss) const
{
    const auto known = m_cellsByKey.find(cell);
    return known == m_cellsByKey.end() || lacksTiming(m_cells[known->second], kind, tick) ||
           miss < m_cells[known->second].nearest->miss - leastGain;
}

void Frontier::add(const Footfall& footfall)
{
    const auto [group, isNewGroup] = m_groupsByKey.try_emplace(footfall.chapter.key, m_groups.size());
    if (isNewGroup)
        m_groups.push_back({footfall.chapter.kind});
    const auto [place, isNew] = m_cellsByKey.try_emplace(footfall.cell, m_cells.size());
    if (isNew)
        m_cells.push_back({.group = group->second, .nearest = footfall.foothold});
    Cell& cell = m_cells[place->second];
    ++cell.visits;
    const std::shared_ptr<const Foothold>& foothold = footfall.foothold;
    if (!foothold)
        return;

    const bool isNearer = foothold->miss < cell.nearest->miss - leastGain;
    const bool isSooner = !isNew && foothold->tick + m_ticksApart < cell.earliest.front()->tick;
    if (isNearer || isSooner)
        cell.picks = 0;
    if (isNearer || (isSooner && foothold->miss < cell.nearest->miss + leastGain))
        cell.nearest = foothold;
    if (lacksTiming(cell, footfall.chapter.kind, foothold->tick)) {
        cell.earliest.insert(std::ranges::upper_bound(cell.earliest, foothold->tick, {}, &Foothold::tick),
                             foothold);
        if (cell.earliest.size() > timingsKeptIn(footfall.chapter.kind))
            cell.earliest.pop_back();
        else
            ++m_footholdCount;
    } else if (!std::exchange(cell.other, foothold)) {
        ++m_footholdCount;
    }
    m_groups[cell.group].miss = std::min(m_groups[cell.group].miss, foothold->miss);
    m_leastMiss = std::min(m_leastMiss, foothold->miss);
}

std::vector<double> Frontier::weighByRarity() const
{
    // However many chapters there are of one kind, they take no time from the others.
    constexpr std::array<double, Chapter::kindCount> sharesOfKinds{0.6, 0.3, 0.1};
    const auto rarityOf = [](const Cell& cell) { return 1 / (1 + cell.visits + 2 * cell.picks); };
    const auto promiseOf = [this](const Group& group) {
        return 1 / (squared(1 + 2 * (group.miss - m_leastMiss)) * std::sqrt(10 + group.picks));
    };
    std::vector<double> rarities(m_groups.size());
    for (const Cell& cell : m_cells)
        rarities[cell.group] += rarityOf(cell);
    std::array<double, Chapter::kindCount> promises{};
    for (const Group& group : m_groups)
        promises[static_cast<std::size_t>(group.kind)] += promiseOf(group);
    std::vector<double> factors(m_groups.size());
    for (std::size_t index = 0; index < m_groups.size(); ++index) {
        const auto kind = static_cast<std::size_t>(m_groups[index].kind);
        factors[index] =
            sharesOfKinds[kind] * promiseOf(m_groups[index]) / (promises[kind] * rarities[index]);
    }
    std::vector<double> totals;
    totals.reserve(m_cells.size());
    double total = 0;
    for (const Cell& cell : m_cells) {
        total += factors[cell.group] * rarityOf(cell);
        totals.push_back(total);
    }
    return totals;
}

std::vector<double> Frontier::weighByMiss() const
{
    constexpr double halvingMiss = 0.03;
    std::vector<double> totals;
    totals.reserve(m_cells.size());
    double total = 0;
    for (const Cell& cell : m_cells) {
        total += 1 / ((1 + cell.picks) * (1 + squared((cell.nearest->miss - m_leastMiss) / halvingMiss)));
        totals.push_back(total);
    }
    return totals;
}

std::vector<std::shared_ptr<const Foothold>> Frontier::pick(std::size_t count, Random& random)
{
    const std::vector<double> byRarity = weighByRarity();
    const std::vector<double> byMiss = weighByMiss();
    std::vector<std::shared_ptr<const Foothold>> picked;
    while (picked.size() < count) {
        const bool isGreedy = picked.size() % 3 == 0;
        const std::vector<double>& totals = isGreedy ? byMiss : byRarity;
        Cell& cell =
            m_cells[std::ranges::lower_bound(totals, random.unit() * totals.back()) - totals.begin()];
        ++cell.picks;
        ++m_groups[cell.group].picks;
        const double lot = random.unit();
        if (lot < (isGreedy ? 0.5 : 0.1))
            picked.push_back(cell.nearest);
        else if (lot > 0.9 && cell.other)
            picked.push_back(cell.other);
        else
            picked.push_back(cell.earliest[static_cast<std::size_t>(
                squared(random.unit()) * static_cast<double>(cell.earliest.size()))]);
    }
    return picked;
}

} // namespace waywright
