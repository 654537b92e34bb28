#include "core/formats/file_transaction.h"

#include "core/base/text.h"

namespace waywright {
namespace {

constexpr std::string_view journalName = ".waywright-journal";
constexpr std::string_view putWord = "put ";
constexpr std::string_view removeWord = "remove ";

/// It may run any number of times: what is already done is skipped.
Result<void> replayJournal(const Path& folder, std::string_view journal)
{
    std::error_code error;
    for (const std::string_view line : splitAt(journal, '\n')) {
        const std::string_view relative = line.substr(line.find(' ') + 1);
        if (!staysInside(relative))
            continue;
        const Path path = folder / pathOf(relative);
        if (line.starts_with(putWord) && isFile(stagingPathOf(path))) {
            std::filesystem::rename(stagingPathOf(path), path, error);
            if (error)
                return failureIn(path, "cannot replace it: " + error.message());
        } else if (line.starts_with(removeWord) && std::filesystem::remove(path, error) &&
                   (path.parent_path().extension() == ".chunks" ||
                    path.parent_path().extension() == ".terrain")) {
            std::filesystem::remove(path.parent_path(), error); // Fails, as it should, unless it is empty.
        }
    }
    std::filesystem::remove(folder / journalName, error);
    return {};
}

} // namespace

Result<void> commitChanges(const Path& folder, const FileChanges& changes)
{
    if (changes.written.empty() && changes.removed.empty())
        return {};
    Result<void> outcome = finishInterruptedCommit(folder);
    if (!outcome)
        return outcome;
    std::string journal;
    for (const auto& [relative, bytes] : changes.written) {
        if (outcome)
            outcome = stageFile(folder / pathOf(relative), bytes);
        journal.append(putWord).append(relative).append("\n");
    }
    for (const std::string& relative : changes.removed)
        journal.append(removeWord).append(relative).append("\n");
    if (outcome)
        outcome = replaceFile(folder / journalName, journal);
    if (outcome)
        return replayJournal(folder, journal);

    std::error_code ignored;
    for (const auto& [relative, bytes] : changes.written)
        std::filesystem::remove(stagingPathOf(folder / pathOf(relative)), ignored);
    return outcome;
}

Result<void> finishInterruptedCommit(const Path& folder)
{
    constexpr std::size_t largestJournal = 256 << 20;
    if (!isFile(folder / journalName))
        return {};
    return readFile(folder / journalName, largestJournal).and_then([&](const std::string& journal) {
        return replayJournal(folder, journal);
    });
}

} // namespace waywright
