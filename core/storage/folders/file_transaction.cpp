#include "core/storage/folders/file_transaction.h"

#include "core/base/text.h"
#include "core/storage/files/disk.h"
#include "core/storage/folders/file_names.h"
#include "core/storage/yaml/yaml_file.h"

#include <algorithm>

namespace waywright {

namespace {

constexpr std::string_view journalName = ".waywright-journal";
constexpr std::string_view putWord = "put ";
constexpr std::string_view removeWord = "remove ";

struct Journal {
    std::vector<std::string> put;
    std::vector<std::string> removed;

    [[nodiscard]] std::string text() const
    {
        std::string lines;
        for (const std::string& relative : put)
            lines.append(putWord).append(relative).append("\n");
        for (const std::string& relative : removed)
            lines.append(removeWord).append(relative).append("\n");
        return lines;
    }
};

/// Says whether paths stay in a folder. It asks the disk once for each folder that they are in.
class Fence {
public:
    explicit Fence(Path folder) : m_folder(std::move(folder)) {}

    bool holds(std::string_view relative)
    {
        if (!staysInside(relative))
            return false;
        const auto [known, isNew] = m_verdicts.try_emplace(pathOf(relative).parent_path());
        if (isNew)
            known->second = isReallyInside(m_folder / known->first, m_folder);
        return known->second;
    }

private:
    Path m_folder;
    std::map<Path, bool> m_verdicts;
};

/// A journal may have come with a project from anywhere, so what leads out of the folder is skipped.
Result<Journal> readJournal(const Path& folder, const Path& file)
{
    constexpr std::size_t largestJournal = 256 << 20;
    return readFile(file, largestJournal).map([&](const std::string& text) {
        Journal journal;
        Fence fence(folder);
        for (const std::string_view line : splitAt(text, '\n')) {
            const std::string_view relative = line.substr(line.find(' ') + 1);
            if (line.starts_with(putWord) && fence.holds(relative))
                journal.put.emplace_back(relative);
            else if (line.starts_with(removeWord) && fence.holds(relative))
                journal.removed.emplace_back(relative);
        }
        return journal;
    });
}

void removeFolderIfEmpty(const Path& folder)
{
    std::error_code inUse;
    if (std::filesystem::is_directory(std::filesystem::symlink_status(folder, inUse)))
        std::filesystem::remove(folder, inUse);
}

/// After a power cut, a later step must not be on the disk without an earlier one.
Result<void> flushFoldersOf(const Path& folder, const std::vector<std::string>& files)
{
    std::set<Path> inner{Path()};
    for (const std::string& relative : files) {
        for (Path parent = pathOf(relative).parent_path(); inner.insert(parent).second;)
            parent = parent.parent_path();
    }
    for (const Path& each : inner) {
        if (const std::error_code error = flushFolder(folder / each))
            return failureIn(folder / each, "cannot write this folder: " + error.message());
    }
    return {};
}

Result<void> removeListedFiles(const Path& folder, const Journal& journal)
{
    std::map<std::string, std::string> putByCase;
    for (const std::string& relative : journal.put)
        putByCase[withCaseFolded(relative)] = relative;
    for (const std::string& relative : journal.removed) {
        const Path path = folder / pathOf(relative);
        std::error_code error;
        // Where case does not count, renaming `Guard` to `guard` has just put the new file here.
        if (const auto twin = putByCase.find(withCaseFolded(relative));
            twin != putByCase.end() &&
            std::filesystem::equivalent(path, folder / pathOf(twin->second), error))
            continue;
        if (isFile(path) && !std::filesystem::remove(path, error) && error)
            return failureIn(path, "cannot remove it: " + error.message());
        if (path.parent_path().extension() == ".chunks" || path.parent_path().extension() == ".terrain")
            removeFolderIfEmpty(path.parent_path());
    }
    return {};
}

/// It may run any number of times: what is already done is skipped.
Result<void> carryOut(const Path& folder, const Journal& journal)
{
    if (auto flushed = flushFoldersOf(folder, {}); !flushed)
        return flushed;
    std::error_code error;
    for (const std::string& relative : journal.put) {
        const Path path = folder / pathOf(relative);
        if (isFile(stagingPathOf(path)))
            std::filesystem::rename(stagingPathOf(path), path, error);
        if (error)
            return failureIn(path, "cannot replace it: " + error.message());
    }
    return flushFoldersOf(folder, journal.put)
        .and_then([&] { return removeListedFiles(folder, journal); })
        .and_then([&] { return flushFoldersOf(folder, journal.removed); })
        .and_then([&]() -> Result<void> {
            // If it stayed, it would put the next save's files in place while they are half written.
            if (std::filesystem::remove(folder / journalName, error); error)
                return failureIn(folder / journalName, "cannot remove it: " + error.message());
            return {};
        });
}

void clearAway(const Path& folder, const Journal& journal)
{
    bool isClear = true;
    for (const std::string& relative : journal.put) {
        const Path staged = stagingPathOf(folder / pathOf(relative));
        std::error_code error;
        if (isFile(staged))
            isClear = std::filesystem::remove(staged, error) && isClear;
        for (Path parent = pathOf(relative).parent_path(); !parent.empty(); parent = parent.parent_path())
            removeFolderIfEmpty(folder / parent);
    }
    if (std::error_code ignored; isClear)
        std::filesystem::remove(stagingPathOf(folder / journalName), ignored);
}

Result<void> recover(const Path& folder, bool mayClearAway)
{
    const Path file = folder / journalName;
    if (isFile(file))
        return readJournal(folder, file).and_then([&](const Journal& journal) {
            return carryOut(folder, journal);
        });
    if (mayClearAway && isFile(stagingPathOf(file)))
        clearAway(folder, readJournal(folder, stagingPathOf(file)).value_or(Journal()));
    return {};
}

Result<void> stageAll(const Path& folder, const Journal& journal, const FileChanges& changes)
{
    // The journal is staged first, so that there is a list of what to clear away if the rest is cut short.
    const Path file = folder / journalName;
    Result<void> outcome =
        flushFoldersOf(folder, {}).and_then([&] { return stageFile(file, journal.text()); });
    if (!outcome && outcome.error().where.file == textOf(file))
        outcome.error().where.file = textOf(folder);
    for (const std::string& relative : journal.put) {
        if (outcome)
            outcome = stageFile(folder / pathOf(relative), changes.written.at(relative));
    }
    return outcome.and_then([&] { return flushFoldersOf(folder, journal.put); })
        .and_then([&]() -> Result<void> {
            std::error_code error;
            if (std::filesystem::rename(stagingPathOf(file), file, error); error)
                return failureIn(folder, "cannot write it: " + error.message());
            return {};
        });
}

} // namespace

Result<void> commitChanges(const Path& folder, const FileChanges& changes,
                           const std::function<Result<void>()>& precondition)
{
    if (changes.written.empty() && changes.removed.empty())
        return finishInterruptedCommit(folder);
    std::error_code error;
    if (!folder.empty() && !isFolder(folder) && !std::filesystem::create_directories(folder, error) && error)
        return failureIn(folder, "cannot make this folder: " + error.message());

    Journal journal{.removed = {changes.removed.begin(), changes.removed.end()}};
    Fence fence(folder);
    for (const auto& [relative, bytes] : changes.written) {
        if (!fence.holds(relative))
            return failureIn(folder / pathOf(relative),
                             "cannot write it: its name or a symbolic link leads out of " + textOf(folder));
        journal.put.push_back(relative);
    }
    std::erase_if(journal.removed, [&](const std::string& relative) { return !fence.holds(relative); });
    // Even to a program that knows of no journal, a YAML file then never lists a file that is not there.
    std::ranges::stable_partition(
        journal.put, [](const std::string& relative) { return !hasYamlExtension(pathOf(relative)); });

    const FolderLock lock(folder, FolderLock::Use::Writing);
    if (lock.outcome() == FolderLock::Outcome::Busy)
        return failureIn(folder, "another program is reading or saving this folder; try again");
    if (auto recovered = recover(folder, true); !recovered)
        return recovered;
    if (auto met = precondition ? precondition() : Result<void>(); !met)
        return met;
    if (auto staged = stageAll(folder, journal, changes); !staged) {
        clearAway(folder, journal);
        return staged;
    }
    return carryOut(folder, journal);
}

Result<void> finishInterruptedCommit(const Path& folder)
{
    if (!isFile(folder / journalName) && !isFile(stagingPathOf(folder / journalName)))
        return {};
    const FolderLock lock(folder, FolderLock::Use::Writing);
    if (lock.outcome() == FolderLock::Outcome::Busy)
        return failureIn(folder, "another program is reading or saving this folder; try again");
    // Without the lock, what is staged may be another program's save that is under way.
    return recover(folder, lock.outcome() == FolderLock::Outcome::Held);
}

Path FolderView::locate(const std::string& relative) const
{
    const auto found = elsewhere.find(relative);
    return found != elsewhere.end() ? found->second : (folder / pathOf(relative)).lexically_normal();
}

std::optional<FolderView> unfinishedCommitIn(const Path& folder)
{
    const auto journal = readJournal(folder, folder / journalName);
    if (!journal)
        return std::nullopt;
    FolderView view{.folder = folder, .gone = {journal->removed.begin(), journal->removed.end()}};
    for (const std::string& relative : journal->put) {
        std::error_code unknown;
        if (const Path staged = stagingPathOf(folder / pathOf(relative)); isFile(staged))
            view.elsewhere[relative] = std::filesystem::absolute(staged, unknown);
    }
    return view;
}

} // namespace waywright
