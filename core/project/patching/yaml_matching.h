#pragma once

#include "core/base/data.h"

#include <set>
#include <span>
#include <unordered_map>
#include <unordered_set>

namespace waywright {

/// One file before and after an edit. A new file has only `wanted`.
struct DocumentTrees {
    const Data* written = nullptr; ///< As the text has it.
    const Data* meant = nullptr;   ///< As the model would have written that.
    const Data* wanted = nullptr;
};

/// An entry as it was before the edit.
struct FormerEntry {
    std::size_t document = 0;
    const Data* written = nullptr; ///< Null if the text leaves it out, as it may a default.
    const Data* meant = nullptr;   ///< Null if the model does.
    const Data* parent = nullptr;  ///< In the text.

    /// Whether its children in the text can be told from those in the model.
    [[nodiscard]] bool isTransparent() const;
};

/// Finds what became of each entry of some files: it stayed, was renamed, moved, or was deleted. A save sees
/// only the outcome of many edits, so this goes by keys where it can, and otherwise by likeness.
class EntryMatching {
public:
    explicit EntryMatching(std::span<const DocumentTrees> documents, bool followsMoves = true);

    /// Null for a new entry.
    [[nodiscard]] const FormerEntry* formerOf(const Data& wanted) const;
    [[nodiscard]] bool isContinued(const Data& written) const { return m_continued.contains(&written); }
    /// Only a thing counts as deleted, such as a state or a spawn; a key whose value was cleared does not.
    [[nodiscard]] bool isDeleted(const Data& written) const;

private:
    /// An entry of either side that has no partner yet.
    struct Stray {
        FormerEntry former;          ///< For a new entry: only its document, and its parent's text.
        const Data* entry = nullptr; ///< In the model.
        const Data* owner = nullptr; ///< Its parent there.
        int depth = 0;               ///< How many of its ancestors are strays too.
        std::vector<std::uint64_t> leaves;
    };

    void join(const Data& wanted, const FormerEntry& former);
    void joinKeys(const Data& wanted, const std::vector<FormerEntry>& old);
    void joinItems(const Data& wanted, const FormerEntry& former, const std::vector<FormerEntry>& old);
    void addOrphan(const FormerEntry& former, const Data& owner, int depth);
    void addNewcomer(const Data& wanted, const Data& owner, const FormerEntry& place, int depth);
    [[nodiscard]] double likenessOf(const Stray& orphan, const Stray& newcomer) const;
    bool joinAlike();
    bool joinInSameGaps();

    bool m_followsMoves;
    std::unordered_map<const Data*, FormerEntry> m_formers;
    std::unordered_set<const Data*> m_continued;
    std::unordered_set<const Data*> m_orphanedThings;
    std::unordered_set<const Data*> m_strays;
    std::set<std::pair<std::string_view, std::string_view>> m_renamedKeys;
    std::vector<Stray> m_orphans;
    std::vector<Stray> m_newcomers;
    std::vector<std::pair<const Data*, FormerEntry>> m_unsettled; ///< Collections that lost entries.
};

/// Whether the order of a collection's entries in a file means nothing.
bool isOrderFree(const Data& collection);

bool hasAlias(const Data& node);

} // namespace waywright
