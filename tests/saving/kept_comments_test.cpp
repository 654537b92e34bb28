#include "core/base/named.h"
#include "core/base/text.h"
#include "core/behavior/behavior_edits.h"
#include "core/behavior/clipping.h"
#include "core/level/library_edits.h"
#include "core/level/project_edits.h"
#include "core/project/patching/yaml_patcher.h"
#include "core/storage/yaml/yaml_parser.h"
#include "core/storage/yaml/yaml_writer.h"
#include "core/worlds/side/side_ground.h"
#include "tests/saving/projects.h"
#include "tests/saving/random_edits.h"
#include "tests/support/property.h"
#include "tests/support/suite.h"

#include <fmt/core.h>

namespace waywright {

namespace {

bool listsByName(const Data& map)
{
    return mentions(" states variables materials routes zones links seeds plans agents actions senses "
                    "parameters properties with ",
                    " " + map.key + " ");
}

/// Puts keys, chunks and the places of nodes in the opposite of the order that the editor writes.
void reverseKeys(Data& node)
{
    if ((node.kind == Data::Kind::Map && !node.isFlow && !listsByName(node)) || node.key == "chunks")
        std::ranges::reverse(node.children);
    if (node.key != "properties")
        std::ranges::for_each(node.children, reverseKeys);
}

/// Each line gets `# aN;` above it and `# bN;` beside it, and N counts up through all files.
FolderFiles commentedThroughout(FolderFiles files)
{
    int number = 0;
    for (auto& [name, text] : files) {
        if (!name.ends_with(".yaml"))
            continue;
        Data root = parseYaml(text, name).value();
        reverseKeys(root);
        const std::string plain = writeYaml(root);
        text.clear();
        for (const std::string_view line : splitAt(plain, '\n')) {
            if (!line.empty())
                text += fmt::format("{0}# a{1};\n{2}  # b{1};\n", line.substr(0, line.find_first_not_of(' ')),
                                    ++number, line);
        }
    }
    return files;
}

/// For each comment, such as `b12`, what stands before it on each line that has it.
std::map<std::string, std::vector<std::string>> commentsIn(const FolderFiles& files)
{
    std::map<std::string, std::vector<std::string>> comments;
    for (const auto& [name, text] : files) {
        for (const std::string_view line :
             splitAt(name.ends_with(".yaml") ? std::string_view(text) : "", '\n')) {
            for (auto hash = line.find("# "); hash != std::string_view::npos;
                 hash = line.find("# ", hash + 1))
                comments[std::string(line.substr(hash + 2, line.find(';', hash) - hash - 2))].emplace_back(
                    trimmed(line.substr(0, line.find("# "))));
        }
    }
    return comments;
}

std::string firstKeyOf(const std::string& line)
{
    const std::size_t start = line.find_first_not_of("- ");
    return start == std::string::npos || line[start] == '[' || line[start] == '{'
               ? ""
               : line.substr(start, line.find(':') - start);
}

/// Whether the keys of every map that have comments beside them still come in the order of their numbers.
bool keepsKeyOrder(const Data& node, const std::vector<std::string_view>& lines)
{
    std::vector<int> numbers;
    for (const Data& child : node.children) {
        const std::string_view line = node.kind == Data::Kind::Map ? lines[child.source.keyLine - 1] : "";
        if (const auto hash = line.find("# b");
            hash != std::string_view::npos && !listsByName(node) && node.key != "layout" && !node.isFlow)
            numbers.push_back(std::stoi(std::string(line.substr(hash + 3))));
    }
    return std::ranges::is_sorted(numbers) &&
           std::ranges::all_of(node.children, [&](const Data& child) { return keepsKeyOrder(child, lines); });
}

/// The comments on and above the entry that starts on `line`, and all inside it.
std::set<std::string> commentsOfEntry(const std::string& text, int line)
{
    const std::vector<std::string_view> lines = splitAt(text, '\n');
    const auto indentOf = [&](std::size_t index) { return lines[index].find_first_not_of(' '); };
    std::string entry = fmt::format("{}\n{}\n", lines[line - 2], lines[line - 1]);
    for (std::size_t i = line; i + 1 < lines.size() && indentOf(i) > indentOf(line - 1); ++i)
        entry.append(lines[i]).append("\n");
    const std::vector<std::string> names = keysOf(commentsIn({{"entry.yaml", entry}}));
    return {names.begin(), names.end()};
}

std::string patchedText(const std::string& text, const std::string& wanted)
{
    return patchYaml(text, parseYaml(wanted, {}).value(), [](const Data& parsed) { return parsed; });
}

} // namespace

class KeptCommentsTest : public QObject {
    Q_OBJECT

    Scratch m_scratch;
    FolderFiles m_files;
    Opened m_opened;

    [[nodiscard]] FolderFiles filesAfterSaving(const Project& project) const
    {
        FolderFiles files = m_files;
        const FileChanges changes = m_opened.store->changesToSave(project);
        for (const auto& [name, bytes] : changes.written)
            files[name] = bytes;
        std::erase_if(files, [&](const auto& file) { return changes.removed.contains(file.first); });
        return files;
    }

    /// What saving `guard.yaml` with this text gives after an edit.
    FileChanges savedAfter(const std::string& text, const std::function<void(Project&)>& edit)
    {
        Opened opened = openForEditing(writeFolder(
            m_scratch, {{"waywright.yaml", "format: 1\n"}, {"behaviors/guard.yaml", text}}, "small"));
        edit(opened.project);
        return opened.store->changesToSave(opened.project);
    }

private Q_SLOTS:
    void initTestCase()
    {
        Project project = openForEditing(frozenProjectFolder()).project;
        const BehaviorLibrary castle = openForEditing(castleFolder()).project.library;
        project.library.behaviors.insert(castle.behaviors.begin(), castle.behaviors.end());
        project.library.states.insert(castle.states.begin(), castle.states.end());
        setVoxel(project, "yard", {70, 0, 2}, 1);
        m_files = commentedThroughout(filesOfModel(project));
        m_opened = openForEditing(writeFolder(m_scratch, m_files));
        QVERIFY(m_opened.unreadable.empty() && filesAfterSaving(m_opened.project) == m_files);
    }

    void everyCommentAndTheOrderOfKeysSurviveAnyEditsThatDeleteNothing()
    {
        const auto before = commentsIn(m_files);
        QVERIFY(holdsForRandom(150, [&](Random& random) {
            Project project = m_opened.project;
            const int count = random.between(1, 5);
            for (int i = 0; i < count; ++i)
                RC_LOG() << editWithoutDeleting(project, random) << "\n";
            const FolderFiles files = filesAfterSaving(project);
            for (const auto& [name, text] : files) {
                if (name.ends_with(".yaml") && (!m_files.contains(name) || m_files.at(name) != text)) {
                    RC_LOG() << name << "\n";
                    RC_ASSERT(keepsKeyOrder(parseYaml(text, name).value(), splitAt(text, '\n')));
                }
            }
            auto after = commentsIn(files);
            for (const auto& [comment, lines] : before) {
                const std::string key = after[comment].empty() ? "" : firstKeyOf(after[comment][0]);
                // After several edits a comment may be left on a line of its own, but never on another key's.
                const bool isInPlace = key == firstKeyOf(lines[0]) || key.empty() ||
                                       mentions(key, "renamed") ||
                                       mentions(key + "/", lastNameOf(firstKeyOf(lines[0])));
                if (after[comment].size() != 1 || !isInPlace)
                    RC_FAIL(comment + " of '" + lines[0] + "' is now on: " + joined(after[comment], " | ") +
                            fmt::format(" ({})", after[comment].size()));
            }
            RC_ASSERT(filesOfModel(openForEditing(writeFolder(m_scratch, files, "saved")).project) ==
                      filesOfModel(project));
        }));
    }

    void deletingAnEntryTakesItsOwnCommentsAndNoOthers()
    {
        const auto check = [&](const Project& project, const Origin& origin) {
            auto lost = commentsIn(m_files);
            const auto kept = commentsIn(filesAfterSaving(project));
            std::erase_if(lost, [&](const auto& comment) { return kept.contains(comment.first); });
            const std::set<std::string> own =
                commentsOfEntry(readFile(origin.file, largestYamlFile).value(), origin.line);
            QCOMPARE(joined(keysOf(lost), " "), joined({own.begin(), own.end()}, " "));
        };
        for (const auto& [name, level] : m_opened.project.levels) {
            const auto checkEach = [&, &levelName = name, &whole = *level](auto member) {
                for (const auto& item : whole.*member) {
                    Project project = m_opened.project;
                    changeLevel(project, levelName,
                                [&](Level& edited) { eraseNamed(edited.*member, item.name); });
                    check(project, item.origin);
                }
            };
            checkEach(&Level::spawns);
            checkEach(&Level::props);
            for (const SideShape& shape : shapesIn(*level)) {
                Project project = m_opened.project;
                changeLevel(project, name,
                            [&](Level& edited) { eraseNamed(shapesToEdit(edited), shape.name); });
                check(project, shape.origin);
            }
        }
        const Behavior& guard = *m_opened.project.findBehavior("guard");
        forEachState(guard.global, [&](const State& state, const std::string& path) {
            const auto checkWithout = [&](const Origin& origin,
                                          const std::function<void(Behavior&)>& remove) {
                Project project = m_opened.project;
                editResolved(project, "guard", remove);
                check(project, origin);
            };
            for (int i = 0; i < std::ssize(state.transitions); ++i)
                checkWithout(state.transitions[i].origin,
                             [&](Behavior& edited) { removeTransition(*findState(edited.global, path), i); });
            if (!path.empty())
                checkWithout(state.origin, [&](Behavior& edited) {
                    eraseNamed(findState(edited.global, parentPath(path))->states, state.name);
                });
        });
    }

    void aStateTakesItsTextIntoAnotherStateTheLibraryOrAnotherBehavior()
    {
        const std::string text =
            "format: 1\ninitial: a\nstates:\n  a: {final: true} # the end\n"
            "  # Why b.\n  b:\n    next: a   # then\n    # Long enough.\n    criteria: 'time_in_state > 2'\n";
        const auto moved = savedAfter(text, [](Project& project) {
            editResolved(project, "guard", [](Behavior& guard) { moveState(guard, "b", "a"); });
        });
        QCOMPARE(
            moved.written.at("behaviors/guard.yaml"),
            "format: 1\ninitial: a\nstates:\n  a: # the end\n    final: true\n    initial: b\n    states:\n  "
            "    # Why b.\n      b:\n"
            "        next: /a   # then\n        # Long enough.\n        criteria: 'time_in_state > 2'\n\n");
        const auto shared = savedAfter(text, [](Project& project) { shareState(project, "guard", "b"); });
        QCOMPARE(shared.written.at("states/b.yaml"),
                 "format: 1\nname: b\n# Long enough.\ncriteria: 'time_in_state > 2'\n");
        QVERIFY(shared.written.at("behaviors/guard.yaml")
                    .ends_with("  # Why b.\n  b:\n    use: b\n    next: a   # then\n"));
        const auto cut = savedAfter(text, [](Project& project) {
            Behavior other{.name = "other"};
            pasteStates(other, {}, clipStates(*project.findBehavior("guard"), {"b"}, false), {});
            project.put(other);
            editResolved(project, "guard", [](Behavior& guard) { removeState(guard, "b"); });
        });
        QVERIFY(mentions(cut.written.at("behaviors/other.yaml"), "  # Why b.\n  b:\n"));
    }

    void aPlaceKeepsItsCommentThroughARenameAndAMove()
    {
        const auto saved =
            savedAfter("format: 1\ninitial: a\nstates:\n  a: {next: b}\n  b: {next: a}\n  c: {final: true}\n"
                       "layout:\n  a: {at: [0, 0]} # top left\n  b: {at: [1, 1]}\n  c: {at: [2, 2]}\n",
                       [](Project& project) {
                           editResolved(project, "guard", [](Behavior& guard) {
                               renameState(guard, "a", "z");
                               guard.layout["z"].at = {9, 9};
                           });
                       });
        const std::string& text = saved.written.at("behaviors/guard.yaml");
        QVERIFY2(mentions(text, "  z: {at: [9, 9]} # top left\n"), text.c_str());
    }

    void aHeadingKeepsItsBlankLinesWhenTheEntryUnderItGoes()
    {
        const std::string start = "format: 1\ninitial: a\nstates:\n  a: {}\n\n  # The rest.\n\n";
        const auto saved = savedAfter(start + "  b: {}\n\n  c: {final: true}\n", [](Project& project) {
            editResolved(project, "guard", [](Behavior& guard) { removeState(guard, "b"); });
        });
        QCOMPARE(saved.written.at("behaviors/guard.yaml"), start + "  c: {final: true}\n");
    }

    void commentsInBracketsAndBetweenEntriesStay()
    {
        const std::string points =
            "a: [ # corners\n  [0, 0], # first\n  [4, 0], # second\n  [4, 2] # third\n  ]\n";
        QCOMPARE(patchedText(points, "a: [[0, 0], [4, 1], [4, 2]]"),
                 "a: [ # corners\n  [0, 0], # first\n  [4, 1], # second\n  [4, 2] # third\n  ]\n");
        QCOMPARE(patchedText(points, "a: [[0, 0], [4, 2]]"),
                 "a: [\n  # corners\n  [0, 0], # first\n  [4, 2], # third\n  ]\n");
        QCOMPARE(patchedText("a:\n  - x: 1\n    # y: 2\n\n  # Section.\n\n  # About z.\n  - z\n  - w\n",
                             "a: [{x: 1}, w]"),
                 "a:\n  - x: 1\n    # y: 2\n\n  # Section.\n\n  - w\n");
        QCOMPARE(patchedText("a: | # why\n  long\nb: 1 # cleared\nc: 2\n", "{a: short, c: 2}"),
                 "a: short # why\n# cleared\n\nc: 2\n");
    }
};

const bool hasKeptCommentsSuite = addSuite<KeptCommentsTest>("kept_comments");

} // namespace waywright

#include "kept_comments_test.moc"
