#include "core/project/patching/yaml_patcher.h"

#include "core/base/text.h"
#include "core/project/patching/yaml_splicer.h"
#include "core/storage/yaml/yaml_parser.h"
#include "core/storage/yaml/yaml_writer.h"

#include <deque>

namespace waywright {

namespace {

std::optional<Data> meaningOfText(const std::string& text, const Canonicalizer& canonical)
{
    const auto parsed = parseYaml(text, {});
    return parsed ? canonical(*parsed) : std::nullopt;
}

/// For a layout too unusual to patch: the comments are at least kept, at the top.
std::string rewriteKeepingComments(const YamlEdit& edit)
{
    std::string comments;
    for (const std::string_view line : splitAt(edit.text, '\n')) {
        const auto hash = line.starts_with('#') ? 0 : line.find(" #");
        if (hash != std::string_view::npos)
            comments.append(trimmed(line.substr(hash))).append("\n");
    }
    return comments + writeYaml(edit.wanted);
}

/// Tries ever plainer ways, until one means what is wanted.
std::string patchOne(const YamlEdit& edit, const DocumentTrees& trees, const EntryMatching& matching,
                     std::span<const CommentedText> texts, std::size_t index)
{
    const auto isRight = [&](const std::optional<std::string>& text) {
        return text && meaningOfText(*text, edit.canonical) == edit.wanted;
    };
    for (const bool spellsOutAliases : {false, true}) {
        if (const auto text = spliceYaml(edit.wanted, matching, texts, {spellsOutAliases}); isRight(text))
            return *text;
    }
    const auto text = spliceYaml(edit.wanted, EntryMatching({&trees, 1}, false), texts.subspan(index, 1),
                                 {.spellsOutAliases = true, .spacesEntries = false});
    return isRight(text) ? *text : rewriteKeepingComments(edit);
}

} // namespace

std::string patchYaml(const std::string& text, const Data& wanted, const Canonicalizer& canonical)
{
    const YamlEdit edit{text, wanted, canonical};
    return patchYaml({&edit, 1}).front();
}

std::vector<std::string> patchYaml(std::span<const YamlEdit> edits)
{
    std::vector<std::string> results(edits.size());
    std::deque<Data> parsed;
    std::vector<std::size_t> changed;
    std::vector<DocumentTrees> trees;
    std::vector<CommentedText> texts;
    for (std::size_t i = 0; i < edits.size(); ++i) {
        const YamlEdit& edit = edits[i];
        results[i] = edit.text;
        if (edit.text.empty()) {
            trees.push_back({.wanted = &edit.wanted});
            texts.emplace_back(edit.text, Data());
        } else {
            auto meant = meaningOfText(results[i], edit.canonical);
            if (meant == edit.wanted)
                continue;
            auto written = parseYamlLayout(results[i]);
            if (!meant || !written) {
                results[i] = rewriteKeepingComments(edit);
                continue;
            }
            const Data& layout = parsed.emplace_back(std::move(*written));
            trees.push_back({&layout, &parsed.emplace_back(std::move(*meant)), &edit.wanted});
            texts.emplace_back(edit.text, layout);
        }
        changed.push_back(i);
    }
    const EntryMatching matching(trees);
    for (std::size_t i = 0; i < changed.size(); ++i)
        results[changed[i]] = patchOne(edits[changed[i]], trees[i], matching, texts, i);
    return results;
}

} // namespace waywright
