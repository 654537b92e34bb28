#include "core/project/patching/yaml_matching.h"

#include "core/base/hash.h"

#include <algorithm>
#include <array>
#include <deque>
#include <map>
#include <utility>

namespace waywright {

namespace {

constexpr double leastLikeness = 0.5;

/// Whether its entries are things that a designer adds and deletes, and not the keys of one thing.
bool holdsThings(const Data& collection)
{
    constexpr std::array<std::string_view, 15> namedThings{
        "places", "states", "variables", "layout",  "materials", "routes",     "zones",     "links",
        "seeds",  "plans",  "agents",    "actions", "senses",    "parameters", "properties"};
    return collection.kind == Data::Kind::List || std::ranges::count(namedThings, collection.key) > 0;
}

/// A chunk or a patch is known by its place alone.
bool listsGround(const Data& collection)
{
    return collection.kind == Data::Kind::List && isOrderFree(collection);
}

std::uint64_t hashOfContent(const Data& node)
{
    Hasher hasher;
    hasher.addInteger(static_cast<int>(node.kind)).addBytes(node.text);
    for (const Data& child : node.children)
        hasher.addBytes(child.key).addInteger(static_cast<std::int64_t>(hashOfContent(child)));
    return hasher.value();
}

/// An item's first member is its name, its place or its target.
std::uint64_t hashOfIdentity(const Data& item)
{
    return item.kind == Data::Kind::Map && !item.children.empty()
               ? Hasher()
                     .addBytes(item.children[0].key)
                     .addInteger(static_cast<std::int64_t>(hashOfContent(item.children[0])))
                     .value()
               : hashOfContent(item);
}

void addLeaves(const Data& node, std::string_view key, std::vector<std::uint64_t>& leaves)
{
    const bool isPoint =
        node.kind == Data::Kind::List && std::ranges::none_of(node.children, &Data::isCollection);
    if (node.children.empty() || isPoint) {
        leaves.push_back(
            Hasher().addBytes(key).addInteger(static_cast<std::int64_t>(hashOfContent(node))).value());
        return;
    }
    for (const Data& child : node.children)
        addLeaves(child, child.key, leaves);
}

std::vector<std::uint64_t> leavesOf(const Data& node)
{
    std::vector<std::uint64_t> leaves;
    addLeaves(node, {}, leaves);
    std::ranges::sort(leaves);
    return leaves;
}

/// From 0 to 1.
double shareInCommon(const std::vector<std::uint64_t>& a, const std::vector<std::uint64_t>& b)
{
    std::vector<std::uint64_t> common;
    std::ranges::set_intersection(a, b, std::back_inserter(common));
    return 2 * static_cast<double>(common.size()) / static_cast<double>(a.size() + b.size());
}

std::vector<FormerEntry> formerKeysOf(const FormerEntry& map)
{
    std::map<std::string_view, const Data*> inText;
    for (const Data& child : map.written->children)
        inText[child.key] = &child;
    std::vector<FormerEntry> entries;
    for (const Data& child : map.meant->children) {
        const auto found = inText.extract(child.key);
        entries.push_back({map.document, found ? found.mapped() : nullptr, &child, map.written});
    }
    for (const auto& [key, extra] : inText)
        entries.push_back({map.document, extra, nullptr, map.written});
    return entries;
}

std::vector<FormerEntry> formerItemsOf(const FormerEntry& list)
{
    const std::vector<Data>& meant = list.meant->children;
    std::vector<FormerEntry> items;
    items.reserve(meant.size());
    for (std::size_t i = 0; i < meant.size(); ++i)
        items.push_back({list.document, &list.written->children[i], &meant[i], list.written});
    if (!listsGround(*list.meant))
        return items;
    // Reading sorts these, so the text may have them in another order.
    std::multimap<std::string_view, const Data*> byFile;
    for (const Data& item : list.written->children) {
        if (const Data* file = item.find("file"))
            byFile.emplace(file->text, &item);
    }
    std::vector<FormerEntry> sorted = items;
    for (FormerEntry& item : sorted) {
        const Data* file = item.meant->find("file");
        const auto found = file != nullptr ? byFile.lower_bound(file->text) : byFile.end();
        if (found == byFile.end() || found->first != file->text)
            return items;
        item.written = byFile.extract(found).mapped();
    }
    return sorted;
}

/// In the model's order.
std::vector<FormerEntry> formerChildrenOf(const FormerEntry& former)
{
    if (!former.isTransparent())
        return {};
    return former.written->kind == Data::Kind::Map ? formerKeysOf(former) : formerItemsOf(former);
}

/// The places of nodes are listed by path.
std::string_view lastPartOf(std::string_view key)
{
    return key.substr(key.rfind('/') + 1);
}

} // namespace

bool isOrderFree(const Data& collection)
{
    return collection.kind == Data::Kind::Map ? collection.key == "layout"
                                              : collection.key == "chunks" || collection.key == "patches";
}

bool hasAlias(const Data& node)
{
    return node.source.isAlias || std::ranges::any_of(node.children, hasAlias);
}

bool FormerEntry::isTransparent() const
{
    return written != nullptr && meant != nullptr && !written->source.isAlias && !written->children.empty() &&
           written->kind == meant->kind &&
           (written->kind == Data::Kind::Map || written->children.size() == meant->children.size());
}

EntryMatching::EntryMatching(std::span<const DocumentTrees> documents, bool followsMoves)
    : m_followsMoves(followsMoves)
{
    for (std::size_t i = 0; i < documents.size(); ++i)
        join(*documents[i].wanted, {i, documents[i].written, documents[i].meant});
    // Each pair that is found may leave strays of its own.
    while (joinAlike() || joinInSameGaps()) {
    }
}

const FormerEntry* EntryMatching::formerOf(const Data& wanted) const
{
    const auto found = m_formers.find(&wanted);
    return found == m_formers.end() ? nullptr : &found->second;
}

bool EntryMatching::isDeleted(const Data& written) const
{
    return m_orphanedThings.contains(&written) && !isContinued(written);
}

void EntryMatching::join(const Data& wanted, const FormerEntry& former)
{
    m_formers[&wanted] = former;
    if (former.written != nullptr)
        m_continued.insert(former.written);
    if (former.meant != nullptr && former.meant->key != wanted.key)
        m_renamedKeys.emplace(former.meant->key, wanted.key);
    const bool isSame = former.meant != nullptr && *former.meant == wanted;
    if (isSame && former.written == nullptr)
        return;

    std::vector<FormerEntry> old = formerChildrenOf(former);
    if (!old.empty() && former.meant->kind != wanted.kind)
        old.clear();
    if (wanted.kind == Data::Kind::Map)
        joinKeys(wanted, old);
    else
        joinItems(wanted, former, old);
    if (isSame)
        return;
    for (const FormerEntry& child : old)
        addOrphan(child, *former.meant, 0);
    for (const Data& child : wanted.children)
        addNewcomer(child, wanted, {.document = former.document, .parent = former.written}, 0);
    if (!old.empty() && holdsThings(wanted) && !listsGround(wanted))
        m_unsettled.emplace_back(&wanted, former);
}

void EntryMatching::joinKeys(const Data& wanted, const std::vector<FormerEntry>& old)
{
    std::map<std::string_view, const FormerEntry*> unclaimed;
    for (const FormerEntry& entry : old) {
        if (entry.written == nullptr || !isContinued(*entry.written))
            unclaimed[(entry.meant != nullptr ? entry.meant : entry.written)->key] = &entry;
    }
    for (const Data& child : wanted.children) {
        if (const auto found = unclaimed.extract(child.key); found && formerOf(child) == nullptr)
            join(child, *found.mapped());
    }
    for (std::size_t i = 0; i < std::min(old.size(), wanted.children.size()); ++i) {
        const Data& child = wanted.children[i];
        if (formerOf(child) == nullptr && old[i].meant != nullptr && old[i].written != nullptr &&
            !holdsThings(wanted) && unclaimed.contains(old[i].meant->key) && *old[i].meant == child)
            join(child, old[i]);
    }
}

void EntryMatching::joinItems(const Data& wanted, const FormerEntry& former,
                              const std::vector<FormerEntry>& old)
{
    const auto joinBy = [&](const auto& hashOf) {
        std::unordered_map<std::uint64_t, std::deque<const FormerEntry*>> unclaimed;
        for (const FormerEntry& item : old) {
            if (!isContinued(*item.written))
                unclaimed[hashOf(*item.meant)].push_back(&item);
        }
        for (const Data& item : wanted.children) {
            const auto found = formerOf(item) == nullptr ? unclaimed.find(hashOf(item)) : unclaimed.end();
            if (found != unclaimed.end() && !found->second.empty()) {
                join(item, *found->second.front());
                found->second.pop_front();
            }
        }
    };
    if (old.empty())
        return;
    // Coordinates keep their places.
    if (old.size() == wanted.children.size() && (former.meant->isFlow || *former.meant == wanted)) {
        for (std::size_t i = 0; i < old.size(); ++i) {
            if (formerOf(wanted.children[i]) == nullptr && !isContinued(*old[i].written))
                join(wanted.children[i], old[i]);
        }
        return;
    }
    joinBy(hashOfContent);
    joinBy(hashOfIdentity);
}

void EntryMatching::addOrphan(const FormerEntry& former, const Data& owner, int depth)
{
    if (former.written == nullptr || former.meant == nullptr || isContinued(*former.written))
        return;
    // A node's place may have been both renamed and changed, so its comments are not given up.
    if (holdsThings(owner) && owner.key != "layout")
        m_orphanedThings.insert(former.written);
    if (listsGround(owner))
        return;
    if ((depth == 0 || (holdsThings(owner) && !owner.isFlow)) && m_strays.insert(former.written).second)
        m_orphans.push_back({former, former.meant, &owner, depth, leavesOf(*former.meant)});
    for (const FormerEntry& child : formerChildrenOf(former))
        addOrphan(child, *former.meant, depth + 1);
}

void EntryMatching::addNewcomer(const Data& wanted, const Data& owner, const FormerEntry& place, int depth)
{
    if (formerOf(wanted) != nullptr || listsGround(owner))
        return;
    if (depth == 0 || (holdsThings(owner) && !owner.isFlow))
        m_newcomers.push_back({place, &wanted, &owner, depth, leavesOf(wanted)});
    for (const Data& child : wanted.children)
        addNewcomer(child, wanted, {.document = place.document}, depth + 1);
}

double EntryMatching::likenessOf(const Stray& orphan, const Stray& newcomer) const
{
    const bool isSibling = orphan.former.parent == newcomer.former.parent;
    if (orphan.owner->kind != newcomer.owner->kind ||
        holdsThings(*orphan.owner) != holdsThings(*newcomer.owner) || (!isSibling && !m_followsMoves))
        return 0;
    const double share = shareInCommon(orphan.leaves, newcomer.leaves);
    const std::pair keys(lastPartOf(orphan.entry->key), lastPartOf(newcomer.entry->key));
    // A node's place follows its state's new name.
    const bool hasSameKey = (!keys.first.empty() && keys.first == keys.second) ||
                            (orphan.owner->key == "layout" && m_renamedKeys.contains(keys));
    // The keys of a state move only when it becomes a file of the library.
    if (!holdsThings(*orphan.owner))
        return hasSameKey && newcomer.owner->find("format") != nullptr &&
                       orphan.former.document != newcomer.former.document
                   ? share
                   : 0;
    if (isSibling)
        return share + (hasSameKey ? 1.25 : 0.25);
    if (orphan.owner->kind == Data::Kind::List)
        return share == 1 && orphan.entry->kind == Data::Kind::Map ? share : 0;
    if (orphan.owner->key != newcomer.owner->key)
        return 0;
    return hasSameKey ? share + 1 : share * (orphan.leaves.size() > 1 ? 1 : 0);
}

bool EntryMatching::joinAlike()
{
    // So many at once come from generating or importing, and not from renaming.
    constexpr std::size_t mostComparisons = 1000000;
    std::erase_if(m_orphans, [this](const Stray& stray) { return isContinued(*stray.former.written); });
    std::erase_if(m_newcomers, [this](const Stray& stray) { return formerOf(*stray.entry) != nullptr; });
    if (m_orphans.size() * m_newcomers.size() > mostComparisons)
        return false;

    struct Candidate {
        int depth;
        double likeness;
        const Data* wanted;
        FormerEntry former;
    };
    std::vector<Candidate> candidates;
    for (const Stray& newcomer : m_newcomers) {
        for (const Stray& orphan : m_orphans) {
            if (const double likeness = likenessOf(orphan, newcomer); likeness >= leastLikeness)
                candidates.push_back({newcomer.depth, likeness, newcomer.entry, orphan.former});
        }
    }
    // A state that is found takes what is inside it along, so the outer ones choose first.
    std::ranges::stable_sort(candidates, {}, [](const Candidate& candidate) {
        return std::tuple(candidate.likeness < 2, candidate.depth, -candidate.likeness);
    });
    for (const Candidate& candidate : candidates) {
        if (formerOf(*candidate.wanted) == nullptr && !isContinued(*candidate.former.written))
            join(*candidate.wanted, candidate.former);
    }
    return !candidates.empty();
}

bool EntryMatching::joinInSameGaps()
{
    bool hasJoined = false;
    for (const auto& [wanted, former] : std::exchange(m_unsettled, {})) {
        const std::vector<FormerEntry> old = formerChildrenOf(former);
        std::size_t next = 0;
        for (const Data& child : wanted->children) {
            if (const FormerEntry* known = formerOf(child)) {
                if (known->parent == former.written && known->meant != nullptr)
                    next = known->meant - former.meant->children.data() + 1;
            } else if (next < old.size() && old[next].written != nullptr && old[next].meant != nullptr &&
                       !isContinued(*old[next].written)) {
                join(child, old[next++]);
                hasJoined = true;
            }
        }
    }
    return hasJoined;
}

} // namespace waywright
